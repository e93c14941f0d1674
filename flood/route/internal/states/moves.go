package states

import (
	"fmt"
	"image"
	"math"
	"unsafe"

	"example.com/gridsearch.git/internal/work/budget"
)

// expand offers every move from the node in hand.
func (s *Search[S]) expand() {
	s.offerSteps()
	if s.Extra != nil {
		s.offerExtras()
	}
}

func (s *Search[S]) offerSteps() {
	from, state := s.at, s.state
	origin, moves, mask := from, s.board.Moves, s.board.mask
	if mask == nil {
		origin, moves = image.Point{}, s.board.neighbors(from)
	}
	for _, d := range moves {
		to := origin.Add(d)
		if mask != nil && !mask.Has(to.X, to.Y) {
			continue
		}
		s.pacer.Tick(budget.CallWork)
		next, price, ok := state, 1.0, true
		if s.Step != nil {
			next, price, ok = s.Step(from, to, state)
		}
		if ok {
			s.offer(to, next, price, to.X-from.X+3*(to.Y-from.Y)) // adjacent cells are kinds -4 to 4
		}
	}
}

func (s *Search[S]) offerExtras() {
	s.extras = 0
	s.Extra(s.at, s.state, s.move)
	if s.stopped != nil {
		s.budget.Stop(s.stopped)
	}
}

// extraMove is called by the caller's code, so it only notes a stop.
func (s *Search[S]) extraMove(to image.Point, next S, price float64) {
	s.extras++
	if s.stopped == nil {
		s.stopped = s.budget.Catch(func() {
			s.pacer.Tick(budget.CallWork)
			if s.board.has(to) {
				s.offer(to, next, price, 8+s.extras)
			}
		})
	}
}

// offer queues the node that a move leads to, unless it has a route that is no
// dearer. Moves that are alike should have the same kind, but only for speed.
func (s *Search[S]) offer(to image.Point, next S, price float64, kind int) {
	if (!(price >= 0 && price <= math.MaxFloat64) || s.board.endless) && !s.admits(to, price) {
		return
	}
	cost := sum{rounded: s.cost.rounded + price}
	if !s.cost.addsPlainly(price) { // spares most moves a call
		cost = s.cost.plus(price)
	}
	if s.Dominates != nil {
		s.offerLabel(to, next, cost)
		return
	}
	state := s.stateID
	if next != s.state {
		guess := &s.guesses[(uint(state)*17+uint(kind))%uint(len(s.guesses))]
		if int(*guess) >= len(s.states) || s.states[*guess] != next {
			*guess = s.number(next)
		}
		state = *guess
	}
	if s.onPlanes {
		if s.planes.offer(to, state, price, s.id) {
			return
		}
		s.leavePlanes()
	}
	id := s.id.sibling(to)
	if state != s.stateID || !sameTile(to, s.at) || s.id == noNode {
		id = s.nodes.find(to, state)
	}
	if s.ties != nil {
		s.ties.addMove(s.id, id, price, cost)
	}
	if s.nodes.improves(id, cost) {
		s.nodes.reach(id, s.id, cost)
		s.enqueue(id, to, next, cost)
	}
}

// admits returns false for a forbidden move, and stops the search at one that is not valid.
func (s *Search[S]) admits(to image.Point, price float64) bool {
	if !(price >= 0) {
		s.budget.Stop(fmt.Errorf("route: the move from %v in state %v to %v costs %v; want 0 or more, or +Inf to forbid it", s.at, s.state, to, price))
	}
	if price > math.MaxFloat64 {
		return false
	}
	if !to.In(s.board.bounds) {
		s.budget.Refuse(fmt.Sprintf("a route reaches %v, and the endless plane ends at ±2³⁰", to))
	}
	return true
}

// enqueue queues a node by its cost and its estimate, unless it is a dead end.
func (s *Search[S]) enqueue(id nodeID, at image.Point, state S, cost sum) {
	if s.Estimate == nil {
		s.queue.push(id, cost, cost)
		return
	}
	switch estimate := s.Estimate(at, state); {
	case math.IsNaN(estimate):
		s.budget.Stop(fmt.Errorf("route: the estimate at %v in state %v is NaN", at, state))
	case estimate <= math.MaxFloat64:
		s.queue.push(id, cost, cost.plus(max(estimate, 0)))
	}
}

// number returns the number of a state. Each has a node, and nodes run out first.
func (s *Search[S]) number(state S) int32 {
	if len(s.states) == 0 {
		s.states = budget.Append(s.budget, s.states, state)
	}
	if s.states[0] == state { // so a search in one state needs no map
		return 0
	}
	id, ok := s.stateIDs[state]
	if !ok {
		// A map may be under half full, and has left as much again as garbage.
		const mapOverhead = 5
		s.budget.Spend(mapOverhead, int64(unsafe.Sizeof(state))+8)
		if s.stateIDs == nil {
			s.stateIDs = map[S]int32{}
		}
		id = int32(len(s.states))
		s.stateIDs[state], s.states = id, budget.Append(s.budget, s.states, state)
	}
	return id
}
