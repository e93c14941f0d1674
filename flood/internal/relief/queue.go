package relief

// A radix heap in base 256: a priority queue for keys that never fall below the
// last one taken, the level. An entry waits in the bucket named by the highest
// byte in which its key differs from the level, and by its value there:
//
//	level  12 34
//	key    12 34  byte 0, bucket 34
//	       12 9A  byte 0, bucket 9A
//	       56 78  byte 1, bucket 56
//
// So the buckets are in the order of their keys, and one of byte 0 holds a single
// key. When the first bucket is of a higher byte, the level rises to its least
// key, and its entries are dealt into buckets of lower bytes. An entry moves at
// most once for each byte of its key but the last: for 8-bit keys, never.
//
// Equal keys always share a bucket, and dealing keeps their order, so they leave
// first in, first out.

import "math/bits"

// An entry is a cell that waits for the flood to rise to its key.
type entry[K key] struct {
	key       K
	cell, tag int32
}

// BenchmarkWatershed changes little from 16 to 64. TestShoresOfEveryLength crosses it.
const chunkSize = 32

// A chunk is a piece of a bucket. Spent ones are used again, so the queue's
// memory follows the most entries that it has held at once.
type chunk[K key] struct {
	next    *chunk[K]
	n       int
	entries [chunkSize]entry[K]
}

type bucket[K key] struct{ head, tail *chunk[K] }

type queue[K key] struct {
	level   K
	buckets []bucket[K]
	spare   *chunk[K]

	filled      [8 * 256 / 64]uint64 // a bit for each bucket that has entries
	filledWords uint32               // a bit for each word of filled that is not 0
}

func newQueue[K key]() *queue[K] {
	return &queue[K]{buckets: make([]bucket[K], bits.Len64(uint64(^K(0)))/8*256)}
}

// push adds entries, whose keys are no less than the level.
func (q *queue[K]) push(entries []entry[K]) {
	level, buckets := q.level, q.buckets
	for _, e := range entries {
		shift := uint(bits.Len64(uint64(e.key^level)|1)-1) & 56
		i := shift*32 + uint(uint8(uint64(e.key)>>shift))
		c := buckets[i].tail
		if c == nil || c.n >= chunkSize {
			c = q.extend(i)
		}
		c.entries[c.n] = e
		c.n++
	}
}

// extend adds an empty chunk to bucket i.
func (q *queue[K]) extend(i uint) *chunk[K] {
	c := q.spare
	if c == nil {
		c = new(chunk[K])
	}
	q.spare, c.next, c.n = c.next, nil, 0
	b := &q.buckets[i]
	if b.tail == nil {
		b.head = c
		q.filled[i/64] |= 1 << (i % 64)
		q.filledWords |= 1 << (i / 64 % 32)
	} else {
		b.tail.next = c
	}
	b.tail = c
	return c
}

// take raises the level to the least key, and removes all the entries that have
// it. It returns their first chunk, or nil if the queue is empty.
func (q *queue[K]) take() *chunk[K] {
	for q.filledWords != 0 {
		word := bits.TrailingZeros32(q.filledWords)
		i := word*64 + bits.TrailingZeros64(q.filled[word])
		q.filled[word] &= q.filled[word] - 1
		if q.filled[word] == 0 {
			q.filledWords &= q.filledWords - 1
		}
		head := q.buckets[i].head
		q.buckets[i] = bucket[K]{}
		q.level = head.entries[0].key
		if i < 256 || head.n == 1 {
			return head
		}
		for c := head; c != nil; c = c.next {
			for _, e := range c.entries[:c.n] {
				q.level = min(q.level, e.key)
			}
		}
		for c := head; c != nil; c = q.release(c) {
			q.push(c.entries[:c.n])
		}
	}
	return nil
}

// release keeps a spent chunk for later use, and returns the one after it.
func (q *queue[K]) release(c *chunk[K]) *chunk[K] {
	next := c.next
	c.next, q.spare = q.spare, c
	return next
}
