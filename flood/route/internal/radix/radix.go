// Package radix is a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, "Faster
// algorithms for the shortest path problem", 1990). It needs no bound on the
// costs, and the fewer distinct keys it holds, the closer it comes to a plain
// array of buckets.
//
// No key lies below the floor, which is the key last taken. An entry's level is
// the highest digit in which its key differs from the floor, and its bucket is
// that digit. In decimal, with a floor of 352:
//
//	level 0:  [352 352] [357]      keys in one bucket are equal
//	level 1:  [368 361] [390]
//	level 2:  [415 470 402]
//
// So the least key is in the first bucket of the lowest level. When it becomes
// the floor, that bucket's entries move to lower levels, and no others move.
//
// A bucket lists its roundest key (360, or 400) apart from the rest. Searches have
// many such entries, and they move down in one piece.
package radix

import (
	"math/bits"

	"example.com/gridsearch.git/internal/work/budget"
)

// A digit has as many values as a word has bits, so a word maps a level's buckets.
const (
	digitBits = 6
	radix     = 1 << digitBits
	levels    = (64 + digitBits - 1) / digitBits
)

// A Queue hands out items, lowest key first. An item may be in it more than once.
// It must be reset before its first use.
//
// A key below the floor counts as the floor. Items that are pushed at the floor
// come back newest first, so that of the many equally good routes over open
// ground a search follows one to its end, rather than all of them a little way.
type Queue[T any] struct {
	Floor uint64
	size  int

	// Each bucket is a linked list, and so are the free entries. Entry 0 ends a list.
	entries []entry[T]
	free    int32

	Budget *budget.Budget // pays for the entries; nil is no limit

	usedLevels  uint           // a bit for each word of usedBuckets that is not 0
	usedBuckets [levels]uint64 // a bit for each bucket with entries, and perhaps for the floor's
	buckets     [levels * radix]bucket
}

// A bucket has the heads of two lists.
type bucket [2]int32

const (
	rounded   = iota // the keys that are 0 past the bucket's digit, and so equal
	unrounded        // the others
)

type entry[T any] struct {
	key  uint64
	item T
	next int32
}

// Reset empties the queue, and keeps its memory.
func (q *Queue[T]) Reset() {
	for ; q.usedLevels != 0; q.usedLevels &= q.usedLevels - 1 {
		level := bits.TrailingZeros(q.usedLevels)
		q.usedBuckets[level] = 0
		clear(q.buckets[level*radix:][:radix])
	}
	q.Floor, q.size, q.free = 0, 0, 0
	q.entries = append(q.entries[:0], entry[T]{})
}

// Empty reports whether the queue has no items.
func (q *Queue[T]) Empty() bool { return q.size == 0 }

// AtFloor reports whether some item has the floor as its key.
func (q *Queue[T]) AtFloor() bool { return q.buckets[q.Floor%radix][rounded] != 0 }

// Push adds an item.
func (q *Queue[T]) Push(key uint64, item T) {
	if q.free == 0 {
		q.grow()
	}
	i := q.free
	e := &q.entries[i]
	q.free = e.next
	e.key, e.item = max(key, q.Floor), item
	e.next = q.link(e.key, i)
	q.size++
}

// grow adds a free entry.
func (q *Queue[T]) grow() {
	if q.Budget != nil {
		CheckCount(q.Budget, int64(len(q.entries)))
		q.entries = budget.Grow(q.Budget, q.entries, 1)
	}
	q.free = int32(len(q.entries))
	q.entries = append(q.entries, entry[T]{})
}

// link puts entry i at the head of its key's bucket, and returns the old head.
func (q *Queue[T]) link(key uint64, i int32) (next int32) {
	level := uint(bits.Len64(key^q.Floor|1)-1) / digitBits
	shift := level * digitBits % 64
	digit := uint(key >> shift % radix)
	q.usedLevels |= 1 << (level % 32)
	q.usedBuckets[level] |= 1 << digit
	head := &q.buckets[level*radix+digit][min(key&(1<<shift-1), unrounded)]
	next, *head = *head, i
	return next
}

// Pop takes an item whose key is the least, and leaves that key in q.Floor.
func (q *Queue[T]) Pop() T {
	if !q.AtFloor() {
		q.raiseFloor()
	}
	head := &q.buckets[q.Floor%radix][rounded]
	i := *head
	e := &q.entries[i]
	*head, e.next, q.free = e.next, q.free, i
	q.size--
	return e.item
}

// PopEqual is like Pop, but takes as many items with that key as fit in room.
func (q *Queue[T]) PopEqual(room []T) []T {
	if !q.AtFloor() {
		q.raiseFloor()
	}
	head := &q.buckets[q.Floor%radix][rounded]
	entries, i, free, n := q.entries, *head, q.free, 0
	for ; i != 0 && n < len(room); n++ {
		e := &entries[i]
		room[n] = e.item
		i, e.next, free = e.next, free, i
	}
	*head, q.free = i, free
	q.size -= n
	return room[:n]
}

// raiseFloor makes the least key the floor, once the floor's bucket is empty.
func (q *Queue[T]) raiseFloor() {
	q.unmark(0, uint(q.Floor%radix))
	level := uint(bits.TrailingZeros(q.usedLevels))
	digit := uint(bits.TrailingZeros64(q.usedBuckets[level]))
	q.unmark(level, digit)
	b := q.buckets[level*radix+digit]
	q.buckets[level*radix+digit] = bucket{}

	entries, first := q.entries, b[unrounded]
	if b[rounded] != 0 {
		q.Floor = entries[b[rounded]].key
		q.link(q.Floor, b[rounded]) // the whole list follows its head
	} else {
		least, most := entries[first].key, entries[first].key
		for i, n := entries[first].next, 1; i != 0; i, n = entries[i].next, n+1 {
			least, most = min(least, entries[i].key), max(most, entries[i].key)
			q.pace(n)
		}
		q.Floor = least
		if least == most {
			q.link(least, first)
			return
		}
	}
	for i, n := first, 1; i != 0; n++ {
		e := &entries[i]
		i, e.next = e.next, q.link(e.key, i)
		q.pace(n)
	}
}

func (q *Queue[T]) unmark(level, digit uint) {
	q.usedBuckets[level] &^= 1 << (digit % radix)
	if q.usedBuckets[level] == 0 {
		q.usedLevels &^= 1 << (level % 32)
	}
}

// pace checks the budget now and then in a long list, at its nth entry.
// See TestLongBucketHeedsTheContext.
func (q *Queue[T]) pace(n int) {
	if n&0xfff == 0 && q.Budget != nil {
		q.Budget.Check()
	}
}

// CheckCount stops a search whose next number, n, would not fit an int32.
// See TestLargestCount, and TestTooManyNodes in package states.
func CheckCount(b *budget.Budget, n int64) {
	if n >= 1<<31-1 {
		b.Refuse("more than 2³¹ nodes or moves")
	}
}
