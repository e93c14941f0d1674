package tiling

import (
	"math/bits"

	"example.com/gridsearch.git/backtrack/internal/wide"
	"example.com/gridsearch.git/internal/work/budget"
)

// A table is a hash table of records, each a key and then the limbs of a number.
// It has linear probing, and is at most half full.
type table struct {
	keyWords, recordWords int
	room, len             int      // in records
	records               []uint64 // end to end, in the order that they came
	slots                 []uint32 // a record's number from 1, or 0
}

// maxTableRoom keeps the sizes of a table within an int32. It takes too much memory for a test to reach.
const maxTableRoom = 1 << 26

func (t *table) isFull() bool { return t.len == t.room }

// bytesFor returns the most that a reset to the given room allocates.
func (t *table) bytesFor(room int) (bytes int64) {
	if words := int64(room) * int64(t.recordWords); words > int64(cap(t.records)) {
		bytes += 8 * max(words, 2*int64(cap(t.records)))
	}
	if slotsFor(room) > cap(t.slots) {
		bytes += 4 * int64(slotsFor(room))
	}
	return bytes
}

func slotsFor(room int) int { return 2 << bits.Len(uint(room-1)) }

// reset empties t, and gives it room for a positive number of records.
func (t *table) reset(b *budget.Budget, room int) {
	t.room, t.len = room, 0
	t.records = budget.Grow(b, t.records[:0], room*t.recordWords)
	t.slots = budget.Grow(b, t.slots[:0], slotsFor(room))[:slotsFor(room)]
	budget.Clear(b, t.slots)
}

// hash mixes well enough that its high half can pick a shard, and its low half a slot.
func hash(key []uint64) (h uint64) {
	for _, word := range key {
		hi, lo := bits.Mul64(h^word^0x243f6a8885a308d3, 0x9e3779b97f4a7c15)
		h = hi ^ lo
	}
	return h
}

// find returns the slot of key, and its record, which is nil if it has none.
func (t *table) find(key []uint64) (slot *uint32, record []uint64) {
probing:
	for i := hash(key); ; i++ {
		slot = &t.slots[i&uint64(len(t.slots)-1)]
		if *slot == 0 {
			return slot, nil
		}
		record = t.records[int(*slot-1)*t.recordWords:][:t.recordWords]
		for j, word := range key {
			if record[j] != word {
				continue probing
			}
		}
		return slot, record
	}
}

// has reports whether a table that has been reset has key.
func (t *table) has(key []uint64) bool {
	_, record := t.find(key)
	return record != nil
}

// add adds a record to a table that is not full, or its number to the one with the same key.
func (t *table) add(record []uint64) {
	slot, old := t.find(record[:t.keyWords])
	if old != nil {
		wide.Add(old[t.keyWords:], record[t.keyWords:])
		return
	}
	t.len++
	*slot, t.records = uint32(t.len), append(t.records, record...)
}
