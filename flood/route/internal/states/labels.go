package states

// Under Dominates, a search is label setting, as for routes with several criteria. A
// label is one arrival at a cell. Each cell lists the labels that no other there beats,
// by a state that dominates at no more cost. States are thus compared and never
// numbered, and a tile only gives its cells their places among the lists.

import (
	"image"

	"example.com/gridsearch.git/flood/route/internal/radix"
	"example.com/gridsearch.git/internal/work/budget"
)

type label[S comparable] struct {
	state   S
	cost    sum
	cell    nodeID // in the tiles
	parent  nodeID // noNode for a start
	next    nodeID // in the list; noNode ends it
	visited bool
	dropped bool
}

// list returns the head of a cell's list of labels, which a tile keeps in place of a parent.
func (n *nodeStore) list(cell nodeID) *nodeID { return &n.tile(cell).parents[cell.cell()] }

func (s *Search[S]) beats(a, b S) bool {
	s.pacer.Tick(budget.CallWork)
	return a == b || s.Dominates(a, b)
}

// offerLabel queues an arrival unless it is beaten, and drops those that it beats.
func (s *Search[S]) offerLabel(to image.Point, next S, cost sum) {
	cell := s.cell.sibling(to)
	if !sameTile(to, s.at) || s.id == noNode {
		cell = s.nodes.find(to, 0)
	}
	head := s.nodes.list(cell)
	for link := head; *link != noNode; {
		switch l := s.labels.at(*link); {
		case !cost.less(l.cost) && s.beats(l.state, next):
			return
		case l.visited && l.state == next:
			s.queue.repeats++
			*link = l.next
		case !l.visited && !l.cost.less(cost) && s.beats(next, l.state):
			l.dropped, *link = true, l.next
		default:
			link = &l.next
		}
	}
	radix.CheckCount(s.budget, int64(s.labeled))
	s.labels.reach(s.budget, s.labeled)
	l := s.labels.at(s.labeled)
	l.state, l.cost, l.cell = next, cost, cell
	l.parent, l.next, l.visited, l.dropped = s.id, *head, false, false
	*head = s.labeled
	s.labeled++
	s.enqueue(*head, to, next, cost)
}

// takeLabel makes id the node in hand, unless it has been visited or dropped.
func (s *Search[S]) takeLabel(id nodeID) bool {
	l := s.labels.at(id)
	if l.visited || l.dropped {
		return false
	}
	// With no estimate, no later arrival costs less than l. So l will turn away whatever
	// the labels that it dominates would, and the list can do without them.
	for link := s.nodes.list(l.cell); s.Estimate == nil && *link != noNode; {
		if old := s.labels.at(*link); old.visited && s.beats(l.state, old.state) {
			*link = old.next
		} else {
			link = &old.next
		}
	}
	l.visited, s.cell = true, l.cell
	s.queue.noteVisit(s.queue.visits - s.queue.repeats)
	s.id, s.at, s.state, s.cost = id, s.nodes.point(l.cell), l.state, l.cost
	return true
}
