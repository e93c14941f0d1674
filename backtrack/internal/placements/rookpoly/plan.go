package rookpoly

import (
	"math"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/placements/poly"
	"example.com/gridsearch.git/backtrack/internal/wide"
)

// maxWidth is the widest frontier that is planned. No machine holds its table.
// TestEnginesAgreeOnLargerBoards crosses it.
const maxWidth = 48

// A shape is the layout of the subset DP's table.
type shape struct {
	width   int // lines on the frontier; the table has an entry for each subset
	degrees int // coefficients in an entry
	limbs   int // words in a coefficient
}

func (s shape) entry() int     { return s.degrees * s.limbs }
func (s shape) words() float64 { return math.Ldexp(float64(s.entry()), s.width) }

// A step takes one line.
type step struct {
	shape          // of the table afterwards
	slot    int    // of the line on the frontier before, or -1
	crossed uint64 // the slots, afterwards, of the lines that cross it
	cost    float64
}

// A plan is a run of the subset DP, worked out and priced before any table is made.
type plan struct {
	steps []step
	cost  float64    // +Inf if it does not fit
	words [2]float64 // of the two tables that take turns
}

// tooWide stands for any plan whose frontier passes maxWidth.
var tooWide = plan{cost: math.Inf(1), words: [2]float64{1 << maxWidth}}

func (p plan) bytes() float64 { return 8 * (p.words[0] + p.words[1]) }

// plan plans the subset DP in p.order, for up to k rooks. The plan keeps p.steps.
func (p *planner) plan(k int, available float64) plan {
	clear(p.reached)
	var (
		steps      = p.steps[:0]
		frontier   = make([]int, 0, maxWidth+1)
		taken      = p.reached
		rows, cols int     // taken
		cells      int     // on the taken lines
		choices    float64 // log2 of the product of the choices at each step
		degrees    = 1
		total      = p.byRow.cells()
	)
	for _, line := range p.order {
		if cells == total {
			break
		}
		p.budget.Check()
		v := int(line)
		taken[v] = true
		if p.isRow(v) {
			rows++
		} else {
			cols++
		}
		s := step{slot: slices.Index(frontier, v)}
		if s.slot >= 0 {
			frontier = slices.Delete(frontier, s.slot, s.slot+1)
			degrees = min(degrees, k, rows, cols) + 1
		}
		others, offset := p.crossing(v)
		for _, other := range others {
			u := int(other) + offset
			if taken[u] {
				continue
			}
			slot := slices.Index(frontier, u)
			if slot < 0 {
				slot, frontier = len(frontier), append(frontier, u)
			}
			if slot >= maxWidth {
				return tooWide
			}
			s.crossed |= 1 << slot
		}
		n := bits.OnesCount64(s.crossed)
		cells += n
		choices += math.Log2(float64(1 + n))
		s.shape = shape{len(frontier), degrees, wide.Limbs(min(choices, poly.Subsets(cells, degrees-1+len(frontier))))}
		steps = append(steps, s)
	}
	return price(steps, available)
}

// price settles the limbs of each step, and adds up the time and the memory.
func price(steps []step, available float64) plan {
	// Numbers never narrow, and widen only when the table is copied anyway.
	for i := 1; i < len(steps); i++ {
		steps[i].limbs = max(steps[i].limbs, steps[i-1].limbs)
	}
	for i := len(steps) - 1; i > 0; i-- {
		if steps[i].slot < 0 {
			steps[i-1].limbs = steps[i].limbs
		}
	}
	p, turn := plan{steps: steps}, 0
	for i := range steps {
		s := &steps[i]
		passes := float64(bits.OnesCount64(s.crossed)) / 2
		if s.slot >= 0 {
			turn, passes = 1-turn, passes+3
		}
		s.cost = passes * (s.words() + math.Ldexp(1, s.width))
		p.cost += s.cost
		p.words[turn] = max(p.words[turn], s.words())
	}
	if p.bytes() > available {
		p.cost = math.Inf(1)
	}
	return p
}
