package states

// While every move costs 0 or one other price, the unit, a search is breadth first, and
// needs neither a heap nor a cost for each node. Nodes go into a log as they are reached,
// and are visited in that order, a level of equal cost at a time. A node that a free move
// reaches belongs to the level in hand, so it also goes on a stack that is emptied first.

import (
	"image"

	"example.com/gridsearch.git/internal/work/budget"
)

// breadthFirst is Run, for as long as the search stays on the planes.
func (s *Search[S]) breadthFirst(yield func(image.Point, S, float64) bool) (stopped bool) {
	p := &s.planes
	sweeps := yield == nil && s.Step == nil && s.Extra == nil && s.board.mask != nil
	work := budget.CallWork * max(1, (len(p.offsets)+3)/4*4) // of a node, so that 16 calls are whole nodes
	for s.onPlanes {
		if sweeps && s.sweep() {
			return true
		}
		id := p.head
		switch top := len(p.stack) - 1; {
		case top >= 0:
			id, p.stack = p.stack[top], p.stack[:top]
		case id == p.size:
			return false
		case id == p.levelEnd:
			p.levelEnd, s.cost = p.size, s.cost.plus(p.unit)
			fallthrough
		default:
			p.head++
		}
		e := p.log.at(id)
		at, state := e.at(), s.states[e.state]
		place := p.place(at, e.state)
		if p.marks[place] == visited {
			continue
		}
		p.marks[place] = visited
		s.id, s.at, s.stateID, s.state = id, at, e.state, state
		s.pacer.Tick(work)
		if yield != nil && !yield(at, state, s.cost.rounded) {
			return true
		}
		switch {
		case s.Goal != nil && s.Goal(at, state):
			if yield == nil {
				return true
			}
			continue
		case s.Step != nil && s.at.In(p.inner):
			s.priceSteps(place)
		case s.Step != nil || p.spread(p.run(id, id+1), id) == 0:
			s.offerSteps()
		}
		if s.Extra != nil {
			s.offerExtras()
		}
	}
	return false
}

// sweep serves rules that have only a Goal. It asks Goal about a run of nodes, and then
// steps from them all in a loop that makes no calls. It returns true at a goal, and false
// at a node that spread cannot step from.
func (s *Search[S]) sweep() bool {
	for p := &s.planes; p.head < p.size; {
		if p.head == p.levelEnd {
			p.levelEnd, s.cost = p.size, s.cost.plus(1)
		}
		run := p.run(p.head, p.levelEnd)
		for i := int(max(p.tested, p.head) - p.head); i < len(run); i++ {
			s.pacer.Tick(budget.CallWork)
			if s.Goal(run[i].at(), s.states[run[i].state]) {
				s.id = p.head + nodeID(i)
				return true
			}
		}
		p.tested = p.head + nodeID(len(run))
		p.head += p.spread(run, p.head)
		if p.head < p.tested {
			break
		}
	}
	return false
}

// spread takes every step at a cost of 1 from a run of entries, whose first is id. It
// returns how many it has done, since it stops at one that is not inner, or if the log's
// last page is nearly full.
func (p *planes) spread(run []entry, id nodeID) (done nodeID) {
	page, size := p.log[(p.room-1)/pageEntries], p.size
	for _, e := range run {
		if size+nodeID(len(p.offsets)) > p.room || !e.at().In(p.inner) {
			break
		}
		marks, place := p.marks, p.place(e.at(), e.state)
		marks[place] = visited
		for _, d := range p.offsets {
			if mark := &marks[place+int(d.place)]; *mark == unseen {
				*mark, page[size%pageEntries] = reached, entry{e.x + d.x, e.y + d.y, e.state, id + done}
				size++
			}
		}
		done++
	}
	p.size = size
	return done
}

// priceSteps is offerSteps for an inner node whose mark is at place. It acts by itself
// on a step that keeps the state and suits the planes.
func (s *Search[S]) priceSteps(place int) {
	p := &s.planes
	for i := range p.offsets {
		d := p.offsets[i]
		mark := &p.marks[place+int(d.place)]
		if *mark == closed {
			continue
		}
		next, price, ok := s.Step(s.at, s.at.Add(d.move()), s.state)
		switch rank, suits := p.rank(price); {
		case !ok:
		case next != s.state || !suits || p.size >= p.room:
			s.offer(s.at.Add(p.offsets[i].move()), next, price, i)
		case *mark < rank:
			*mark = rank
			p.push(s.at.Add(p.offsets[i].move()), s.stateID, rank, s.id)
		}
	}
}

// leavePlanes moves the search to tiles. No route can improve a node that has been
// visited, so its cost there is 0.
func (s *scratch) leavePlanes() {
	s.useTiles()
	p := &s.planes
	p.room = 0
	find := func(id nodeID) nodeID {
		if id == noNode {
			return noNode
		}
		return s.nodes.find(p.log.at(id).at(), p.log.at(id).state)
	}
	for i := range p.size {
		s.pacer.Tick(8)
		e, id, cost := p.log.at(i), find(i), s.cost
		switch mark := p.marks[p.place(e.at(), e.state)]; {
		case mark == visited:
			s.nodes.reach(id, find(e.parent), sum{})
			s.nodes.visit(id)
			continue
		case mark == reached && i >= p.levelEnd:
			cost = cost.plus(p.unit)
		}
		s.nodes.reach(id, find(e.parent), cost)
		s.queue.push(id, cost, cost)
	}
	s.id = find(s.id)
}
