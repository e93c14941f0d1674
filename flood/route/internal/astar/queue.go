package astar

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/flood/route/internal/radix"
)

// An entry is a cell and a key, which is never negative.
type entry struct {
	key  float64
	cell int32
}

// A queue hands out entries, those with low keys first.
type queue interface {
	add(entries []entry)

	// take returns the next entries, or none if it is empty, and a key that no entry is
	// below. They are valid until the next call. If all must tie, they are at most mostTied.
	take(mostTied int) (batch []entry, floor float64)
}

const (
	// maxBatch is the most cells that are expanded together; see BenchmarkTerrain and TestFullBatches.
	maxBatch = 128

	// maxBuckets is enough for costs from 1 to 256 and diagonal steps; see BenchmarkCosts and TestRingOrHeap.
	maxBuckets = 1024
)

// queueSeeds picks a queue, and puts the seeds in it. That is the ring, unless the
// order must be strict, or the costs are too uneven or too large for its buckets.
func (s *search) queueSeeds(strict bool) {
	slices.SortFunc(s.seeds, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	scale := 2 / s.Cheapest
	span := s.Metric.Longest*(s.Dearest+2*s.Cheapest)*scale + 2 // a step pays for a cell, and an estimate may rise by two steps more
	if !strict && span <= maxBuckets && s.Dearest < 0x1p900 && (len(s.seeds) == 0 || s.seeds[len(s.seeds)-1].key*scale < 0x1p40) {
		s.ring.reset(scale, int(span), s.seeds)
		s.queue = &s.ring
		return
	}
	if s.heap == nil {
		s.heap = &heap{search: s}
	}
	s.heap.cells.Reset()
	s.heap.add(s.seeds)
	s.queue = s.heap
}

// A ring is a queue of buckets (Dial, "Algorithm 360", 1969), each half the cheapest
// step wide, and first in, first out. The ring spans the dearest step, so no key laps it.
// With no goals, no cell can improve on another in its bucket, and the order is as good as strict.
type ring struct {
	buckets [][]entry               // a power of two
	used    [maxBuckets / 64]uint64 // a bit for each bucket with entries
	scale   float64                 // takes a key to its bucket's number
	floor   int64                   // the number of the bucket in hand
	taken   int                     // of its entries
	waiting []entry                 // the seeds that the floor has not come to, lowest first
}

func (r *ring) reset(scale float64, span int, seeds []entry) {
	for k, word := range r.used {
		for ; word != 0; word &= word - 1 {
			b := 64*k + bits.TrailingZeros64(word)
			r.buckets[b] = r.buckets[b][:0]
		}
	}
	size := 1 << bits.Len(uint(span)-1)
	*r = ring{buckets: slices.Grow(r.buckets[:0], size)[:size], scale: scale, waiting: seeds}
}

func (r *ring) add(entries []entry) {
	buckets, last := r.buckets, int64(len(r.buckets)-1)
	floor, scale := r.floor, r.scale
	for _, e := range entries {
		n := int64(e.key * scale)
		if uint64(n-floor) > uint64(last) {
			n = min(max(n, floor), floor+last) // a key outside the span counts as the nearer end
		}
		b := uint(n & last)
		buckets[b] = append(buckets[b], e)
		r.used[b/64%uint(len(r.used))] |= 1 << (b % 64)
	}
}

func (r *ring) take(int) ([]entry, float64) {
	last := int64(len(r.buckets) - 1)
	if b := r.floor & last; r.taken == len(r.buckets[b]) {
		r.buckets[b], r.taken = r.buckets[b][:0], 0
		r.used[b/64] &^= 1 << (b % 64)
		r.raiseFloor(last)
	}
	batch := r.buckets[r.floor&last][r.taken:]
	batch = batch[:min(len(batch), maxBatch)]
	r.taken += len(batch)
	return batch, float64(r.floor) / r.scale
}

// raiseFloor moves on to the next bucket that has entries or seeds, if there is one.
func (r *ring) raiseFloor(last int64) {
	next := int64(math.MaxInt64)
	for n := r.floor; n <= r.floor+last; n = n | last&63 + 1 {
		if word := r.used[n&last/64] >> (n & last & 63); word != 0 {
			next = n + int64(bits.TrailingZeros64(word))
			r.floor = next
			break
		}
	}
	for ; len(r.waiting) > 0 && int64(r.waiting[0].key*r.scale) <= next; r.waiting = r.waiting[1:] {
		next = int64(r.waiting[0].key * r.scale)
		r.floor = next
		r.add(r.waiting[:1])
	}
}

// A heap is a queue in strict order: a cell's cost is final when it is taken.
type heap struct {
	*search
	cells radix.Queue[int32]
	tied  [maxBatch]int32
	batch [maxBatch]entry
}

// A key in the heap is rounded down by up to one part in earlyShare of what its
// cell costs above the cheapest; see BenchmarkCosts and TestUnevenCosts.
const earlyShare = 4

// add rounds each key down to the number with the most trailing zero bits that is within
// its room. Every step into a cell raises the key by that room, so the cell's cost is final
// by then (Goldberg, "A simple shortest path algorithm with linear average time", 2001).
// Rounding makes many keys equal, which spares the heap their sorting.
func (h *heap) add(entries []entry) {
	for _, e := range entries {
		room := (h.nodes[e.cell].price - h.Cheapest) / earlyShare
		bottom, top := math.Float64bits(max(e.key-room, 0)), math.Float64bits(e.key)
		h.cells.Push(top&(math.MaxUint64<<(bits.Len64(bottom^top|1)-1)), e.cell)
	}
}

func (h *heap) take(mostTied int) ([]entry, float64) {
	if h.cells.Empty() {
		return nil, 0
	}
	tied := h.cells.PopEqual(h.tied[:mostTied])
	key := math.Float64frombits(h.cells.Floor)
	for k, i := range tied {
		h.batch[k] = entry{key, i}
	}
	prefetch(h.batch[:len(tied)], &h.nodes[0], &h.way.legal[0], h.Stepper.W) // that of expand was too long ago
	return h.batch[:len(tied)], key
}
