package frontier

// A plan says which edges each step decides, and where in a pattern each cell
// is kept while it is on the frontier. A pattern has a slot of two bits for each
// such cell, holding how many edges the cell has from the front of the plan: 0,
// 1 or 2. A slot that is not in use holds 0.
//
// The half from the back runs the same steps in reverse, so its patterns say
// what the front must supply, and two states fit only if their patterns are
// equal. In both halves the loose ends are the slots that hold 1.

import (
	"image"
	"math"
	"math/bits"

	"example.com/gridsearch.git/internal/work/budget"
)

const (
	maxWidth   = 31                    // slots in a pattern; TestHopelessCountsAreRefusedEarly needs more
	patternEnd = int64(1) << (2 * 31)  // above every pattern
	lowBits    = 0x1555_5555_5555_5555 // the lower bit of every slot
)

func looseEnds(pattern int64) int { return bits.OnesCount64(uint64(pattern & lowBits)) }

// slotOf returns the lowest slot that has a bit in set.
func slotOf(set int64) uint8 { return uint8(bits.TrailingZeros64(uint64(set))/2) & 31 }

// endSlots returns the slot of each loose end of a pattern, and their number.
func endSlots(pattern int64) (slots [maxWidth]uint8, ends int) {
	for rest := pattern & lowBits; rest != 0; rest &= rest - 1 {
		slots[ends] = slotOf(rest)
		ends++
	}
	return slots, ends
}

type plan struct {
	*problem
	order    []int32     // the cells, without the hub
	position []int32     // of each cell in order
	depth    []int32     // of each cell: its position, before any slanting
	along    image.Point // the direction of a straight order; zero for the greedy one
	slot     []uint8     // of each cell
	width    int         // the slots used
	steps    int         // those that have something to do
	mirrored bool        // see mirror.go
	peak     float64     // a guess, on the high side, at the states in the fullest level
	cost     float64     // a guess at the states in all levels; +Inf if too wide
}

func newPlan(b *budget.Budget, p *problem) *plan {
	position := budget.Make[int32](b, len(p.degrees))
	return &plan{
		problem:  p,
		order:    budget.Make[int32](b, p.graph.Len()),
		position: position,
		depth:    position,
		slot:     budget.Make[uint8](b, len(p.degrees)),
	}
}

// turns returns the number of turns: one for each cell, and one for each edge
// that ties the hub to the start or the finish. A turn is a step unless its cell
// has nothing left to decide.
func (p *plan) turns() int {
	n := len(p.order)
	for _, v := range []int32{p.start, p.finish} {
		if v != none {
			n++
		}
	}
	return n
}

// edges appends the cell that turn i is about, and then the other ends of the
// edges that it decides.
func (p *plan) edges(dst []int32, i int) []int32 {
	if p.start != none {
		i--
	}
	switch i {
	case -1:
		return append(dst, p.hub(), p.start)
	case len(p.order):
		return append(dst, p.hub(), p.finish)
	}
	v := p.order[i]
	dst = append(dst, v)
	for _, u := range p.graph.Near.Of(v) {
		// An edge of a tour belongs to whichever cell is nearer to an end of the
		// order, so that both halves finish with cells as early as they can.
		inFront := p.optional || int(p.depth[v])+int(p.depth[u]) < len(p.order)-1
		if (i < int(p.position[u])) == inFront {
			dst = append(dst, u)
		}
	}
	if p.ends != nil && p.ends[v] {
		dst = append(dst, p.hub())
	}
	return dst
}

// layOut completes a plan whose order is set, using s as scratch. It gives up,
// with an endless cost, on one that is wider than widest.
func (p *plan) layOut(b *budget.Budget, s *cursor, widest int) {
	for i, v := range p.order {
		p.position[v] = int32(i)
	}
	const unplaced = math.MaxUint8
	for v := range p.slot {
		p.slot[v] = unplaced
	}
	s.plan = p
	s.rewind()
	p.width, p.steps, p.peak, p.cost = 0, 0, 0, 0
	var used uint64
	var choices [maxWidth]float64 // how many things each slot may hold; an end counts twice
	pace := b.Pacer()
	for touches := s.next(); touches != nil; touches = s.next() {
		for _, t := range touches {
			if p.slot[t.cell] == unplaced {
				slot := bits.TrailingZeros64(^used)
				if slot == widest {
					p.cost = math.Inf(1)
					return
				}
				p.slot[t.cell], p.width, used = uint8(slot), max(p.width, slot+1), used|1<<slot
			}
		}
		for _, t := range touches {
			slot := p.slot[t.cell]
			choices[slot] = float64(bits.OnesCount8(uint8(t.after)) + int(t.after>>1&1))
			if t.leaves {
				used &^= 1 << slot
			}
		}
		states := 1.0
		for rest := used; rest != 0; rest &= rest - 1 {
			states *= choices[bits.TrailingZeros64(rest)]
		}
		p.steps, p.peak, p.cost = p.steps+1, max(p.peak, states), p.cost+states
		pace.Tick(4 * maxWidth)
	}
	p.mirrored = p.isMirrored(b)
	if p.mirrored {
		p.cost /= mirrorGain
	}
}
