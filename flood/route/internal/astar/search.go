package astar

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// A search is what the jobs share: the best routes so far, and the means to extend them.
type search struct {
	*Map
	nodes []node   // by index
	epoch uint32   // a node with a lower one is left from an earlier search
	exits [2]exits // forwards and backwards
	ring  ring
	heap  *heap // nil until it is needed
	exact exactSearch

	// The search in hand.
	way      *exits
	budget   float64 // no dearer route is kept
	queue    queue   // the ring or the heap
	seeds    []entry
	improved []entry // by the last batch, each with its parent's key
	reached  []int32 // the cells that have been expanded, in order

	leastGain float64 // a route must save more than this to reopen a cell that has been expanded
	reopened  int
}

// A node is what a search knows about a cell.
type node struct {
	cost   float64 // of the best route so far
	price  float64 // the cell's own cost, once a neighbor's exits are known
	parent int32   // the cell before it on that route; an origin is its own parent
	state  uint32  // the search's epoch, plus the flags
}

const (
	isExpanded = 1      // at its present cost
	skipShift  = 1      // to a byte of the exits that are of no use
	epochStep  = 1 << 9 // see TestEpochWrapsRound

	none = -1 // no cell

	// CellWork is the work of expanding a cell, in about the time that labeling takes
	// for a word of the mask; see BenchmarkCutOff.
	CellWork = 12
)

// begin starts a search. A backward one finds routes to its seeds.
func (s *search) begin(backward bool, budget float64) {
	if s.epoch > math.MaxUint32-epochStep {
		for i := range s.nodes {
			s.nodes[i].state = 0
		}
		s.epoch = 0
	}
	s.epoch += epochStep
	s.way, s.budget = s.exitsOf(backward), budget
	s.seeds, s.reached = s.seeds[:0], s.reached[:0]
	s.leastGain, s.reopened = math.Inf(1), 0
}

// seed gives cell i a route before the search starts, unless that is no better or over the budget.
func (s *search) seed(i, parent int32, cost, key float64) {
	if n := &s.nodes[i]; (n.state < s.epoch || cost < n.cost) && cost <= s.budget {
		*n = node{cost, s.Cost(int(i)), parent, s.epoch}
		s.seeds = append(s.seeds, entry{key, i})
	}
}

// expand offers routes to the neighbors of the batch, and lists those that improve.
// It skips the cells whose keys are over the limit.
func (s *search) expand(batch []entry, limit float64) {
	s.improved = slices.Grow(s.improved[:0], len(batch)*len(moves{}))
	nodes, way := s.nodes, s.way
	for _, e := range batch {
		n := &nodes[e.cell]
		state := n.state
		if state&isExpanded != 0 || e.key > limit {
			continue
		}
		n.state |= isExpanded
		s.reached = append(s.reached, e.cell)
		if legal := way.legal[e.cell]; legal != 0 {
			s.relax(e, legal&^uint8(state>>skipShift), &way.moves)
		} else {
			s.learn(e)
		}
	}
	prefetch(s.improved, &nodes[0], &way.legal[0], s.Stepper.W)
}

// relax takes those of the legal steps from a cell that improve on the best routes to its neighbors.
// s.improved has room for them, since a call of append would slow the loop.
func (s *search) relax(e entry, legal uint8, moves *moves) {
	nodes, epoch, count := s.nodes, s.epoch, len(s.improved)
	improved := s.improved[:cap(s.improved)]
	soFar, own, other := nodes[e.cell].cost, float64(s.way.own*nodes[e.cell].price), s.way.other
	for rest := uint(legal); rest != 0; rest &= rest - 1 {
		move := &moves[bits.TrailingZeros(rest)%8]
		j := e.cell + move.offset
		n := &nodes[j]
		cost := soFar + float64(move.length*(own+float64(other*n.price)))
		switch {
		case n.state < epoch:
			if cost > s.budget {
				continue
			}
		case cost >= n.cost:
			continue
		case n.state&isExpanded != 0:
			if n.cost-cost <= s.leastGain {
				continue
			}
			s.reopened++
		}
		n.cost, n.parent, n.state = cost, e.cell, epoch|move.skip
		improved[count] = entry{e.key, j}
		count++
	}
	s.improved = s.improved[:count]
}

// trace returns the route that the last search found to the cell with index end, and its cost.
func (s *search) trace(end int32) ([]image.Point, float64) {
	steps := 0
	for i := end; s.nodes[i].parent != i; i = s.nodes[i].parent {
		steps++
	}
	cells := make([]image.Point, steps+1)
	for i := end; steps >= 0; i, steps = s.nodes[i].parent, steps-1 {
		cells[steps] = s.Point(i)
	}
	s.straighten(cells)
	return cells, s.nodes[end].cost
}
