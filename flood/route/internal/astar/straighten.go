package astar

// Over open ground many routes are equally cheap, and which of them a search comes
// upon is a matter of rounding and of the order of its queue. Under Four, Eight and
// EightNoCut, one of them has at most one turn, and that is the one to return.
// This file puts it in the place of what A* found.

import (
	"cmp"
	"image"
	"slices"

	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/step"
)

// compassMoves are the moves whose routes are straightened.
const compassMoves = feature.Four | feature.Eight | feature.EightNoCut

// straighten rewrites a cheapest route whose cells all cost the same as the route with
// at most one turn, if that can be walked in as many steps, and enters no dearer cell.
func (m *Map) straighten(cells []image.Point) {
	last, paid := cells[len(cells)-1], cells[1:]
	if m.Mean {
		paid = cells
	}
	price := m.Cost(m.Index(last))
	if !m.Features.Has(compassMoves) || slices.ContainsFunc(paid, func(p image.Point) bool { return m.Cost(m.Index(p)) != price }) {
		return
	}
	d, steps := m.Metric.ShortWay(last.Sub(cells[0])), 0
	for p, rest := cells[0], d; rest != (image.Point{}); steps++ {
		move := m.firstMove(rest)
		q, ok := m.Stepper.Step(p, slices.Index(m.Metric.Moves, move))
		if !ok || m.Cost(m.Index(q)) > price {
			return
		}
		p, rest = q, rest.Sub(move)
	}
	if steps != len(cells)-1 {
		return
	}
	for k := range steps {
		move := m.firstMove(d)
		cells[k+1], d = step.WrapPoint(cells[k].Add(move), m.Metric.Period), d.Sub(move)
	}
}

// firstMove returns how a route with at most one turn sets out to go by d.
func (m *Map) firstMove(d image.Point) image.Point {
	if d.Y != 0 && m.Features.Has(feature.Four) {
		d.X = 0
	}
	return image.Pt(cmp.Compare(d.X, 0), cmp.Compare(d.Y, 0))
}

// preferredMoves lead from a cell of a tree towards its origin.
var preferredMoves = [...]image.Point{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}

// straightLink returns the cell that the reached cell i should link to: by the first
// of preferredMoves that lies on a cheapest route, or else to its parent. Over open
// ground, once a move has stopped leading towards the origin, it never does so again on
// that route, and where none does, the rest is one diagonal. So the route repeats one
// move and then another, and turns once at most.
func (s *search) straightLink(t *Tree, i int32) int32 {
	n := &s.nodes[i]
	if n.price != s.nodes[n.parent].price || n.parent == i || !s.Features.Has(compassMoves) {
		return n.parent // where the cost changes, the ground is not open
	}
	p, total := s.Point(i), n.cost
	for _, d := range preferredMoves {
		q := p.Add(d)
		if uint(q.X) >= uint(s.Stepper.W) || uint(q.Y) >= uint(s.Stepper.H) {
			wrapped, ok := s.Stepper.Take(p, d)
			if !ok {
				continue
			}
			q = wrapped
		}
		j := int32(s.Index(q))
		if j == n.parent {
			break
		}
		if s.nodes[j].state < s.epoch || s.nodes[j].cost >= n.cost {
			continue // a link must lower the cost, or the links might form a loop
		}
		// A step that is tiny beside the total is no tie for being lost in its rounding.
		cost := s.way.stepCost(s.Metric.Length(d), s.nodes[j].price, n.price)
		if s.nodes[j].cost+cost-total > min(t.magnitude(total)*roundingShare, cost*tieOfStep) {
			continue
		}
		if !s.way.backward {
			d = d.Mul(-1)
		}
		if _, ok := s.step(q, slices.Index(s.Metric.Moves, d), s.way.backward); ok {
			return j
		}
	}
	return n.parent
}
