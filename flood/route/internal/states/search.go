// Package states finds cheapest routes over nodes, each a cell in a state.
//
// A search takes a node, tests it for a goal, and offers each move from it. How it
// keeps and orders its nodes depends on the rules and on the costs that it meets:
//
//	nodes      order                when
//	planes.go  by level, in bfs.go  every move costs 0 or one other price, and the nodes are dense
//	tiles.go   A*, in martelli.go   otherwise; with an Estimate; for every cheapest route (ties.go)
//	labels.go  A*, in martelli.go   with Dominates
//
// A search that begins on planes moves to tiles at the first move that does not suit them.
package states

import (
	"fmt"
	"image"
	"math"
	"unsafe"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/work/budget"
)

// Rules are the fields of route.Rules. Dominates must be nil for AllRoutes.
type Rules[S comparable] struct {
	Step      func(from, to image.Point, s S) (next S, cost float64, ok bool)
	Extra     func(at image.Point, s S, move func(to image.Point, next S, cost float64))
	Goal      func(at image.Point, s S) bool
	Estimate  func(at image.Point, s S) float64
	Dominates func(a, b S) bool
	Open      func(at image.Point) bool
}

// A Search is one call.
type Search[S comparable] struct {
	Rules[S]
	*scratch

	state    S   // of the node in hand
	states   []S // numbered in the order in which they are met
	stateIDs map[S]int32
	labels   pages[label[S]]
	labeled  nodeID // the number of labels
	ties     *ties  // nil unless every cheapest route is wanted

	move    func(image.Point, S, float64) // extraMove, bound once
	extras  int                           // its calls for this node
	stopped error                         // in one of those calls
}

// A scratch is the part of a search that does not depend on the type of its states.
type scratch struct {
	search interface{ Release() } // serves again if the next search has the same type of state
	budget *budget.Budget
	pacer  budget.Pacer
	board  board

	// The node in hand. Its id is an index of the planes' log, the tiles or the labels.
	id      nodeID
	at      image.Point
	stateID int32  // without Dominates
	cell    nodeID // with Dominates: its cell in the tiles
	cost    sum

	onPlanes bool
	planes   planes
	nodes    nodeStore
	queue    queue

	// A move of one kind from one state mostly leads to the state that it led to last
	// time, and a comparison is far quicker than the map. See TestSearchWithManyStates.
	guesses [1024]int32
}

var scratches pool.Of[scratch]

// New returns a search with no starts. The graph is valid, or else it has neither Open
// nor Walls and is endless. AllRoutes needs keepTies.
func New[S comparable](b *budget.Budget, g *grid.Graph, rules *Rules[S], keepTies bool) *Search[S] {
	const size = unsafe.Sizeof(scratch{})
	b.Need(float64(size)) // a budget that is too small fails, whatever is in the pool
	kept := scratches.Get()
	s, ok := kept.search.(*Search[S])
	if !ok {
		b.Spend(1, int64(size))
		s = &Search[S]{scratch: kept}
		kept.search, s.move = s, s.extraMove
	}
	s.Rules, s.budget, s.pacer = *rules, b, b.Pacer()
	s.id, s.cost = noNode, sum{}
	s.board.reset(b, g, rules.Open)
	s.onPlanes = rules.Estimate == nil && rules.Dominates == nil && !keepTies
	if s.onPlanes {
		s.planes.reset(b, &s.board)
		if rules.Step == nil {
			s.planes.unit = 1
		}
	} else {
		s.useTiles()
	}
	if keepTies {
		s.queue.byCostOnly = true // ties need each node's least cost
		s.ties = &ties{scratch: s.scratch, moves: budget.Make[arrival](b, 1), least: sum{rounded: math.Inf(1)}}
	}
	return s
}

func (s *scratch) useTiles() {
	s.onPlanes = false
	s.nodes.reset(s.budget)
	s.queue.reset(s.budget)
}

// keptBytes is the most memory that a search leaves to the next. Of the tiles it leaves one
// page at most, since they count toward a small budget. See TestShortSearchesShareTheirMemory.
const keptBytes = 16 << 20

// Release ends the use of s, and drops all that points to the caller's data.
func (s *Search[S]) Release() {
	if s.budget.Limit()-s.budget.Left() > keptBytes || s.planes.bytes() > keptBytes || len(s.nodes.pages) > 1 {
		return
	}
	clear(s.states)
	*s = Search[S]{scratch: s.scratch, states: s.states[:0], move: s.move}
	s.board = board{near: s.board.near}
	scratches.Put(s.scratch)
}

// Start adds a start that is on the board, or stops the search if it is not valid.
// All starts come before Run.
func (s *Search[S]) Start(at image.Point, state S, cost float64) {
	s.pacer.Tick(budget.CallWork)
	if !s.board.has(at) {
		s.budget.Stop(fmt.Errorf("route: start %v: %w", at, grid.ErrBlocked))
	}
	if !(cost >= 0) {
		s.budget.Stop(fmt.Errorf("route: the start at %v in state %v costs %v; want 0 or more", at, state, cost))
	}
	if !s.admits(at, cost) {
		return
	}
	s.state = state
	if s.Dominates == nil {
		s.stateID = s.number(state)
	}
	if s.onPlanes {
		if s.planes.size == 0 {
			s.cost.rounded = math.Abs(cost) // not -0
		}
		if cost == s.cost.rounded && s.planes.start(at, s.stateID) {
			return
		}
		s.leavePlanes()
		s.cost = sum{}
	}
	s.offer(at, state, cost, 0)
}

// Run visits the nodes in order. With a nil yield, it stops at the first goal. Otherwise
// it yields each node until it is told to stop. It returns false if the nodes run out.
func (s *Search[S]) Run(yield func(image.Point, S, float64) bool) bool {
	if s.onPlanes {
		if stopped := s.breadthFirst(yield); stopped || s.onPlanes {
			return stopped
		}
	}
	for s.next() {
		if yield != nil && !yield(s.at, s.state, s.cost.rounded) {
			return true
		}
		switch {
		case s.Goal == nil || !s.Goal(s.at, s.state):
			s.expand()
		case yield == nil:
			return true
		}
	}
	return false
}

// next takes the node to visit, or returns false if there is none.
func (s *Search[S]) next() bool {
	s.pacer.Tick(budget.CallWork)
	for !s.queue.empty() {
		if id := s.queue.pop(); s.Dominates == nil && s.takeFromTiles(id) || s.Dominates != nil && s.takeLabel(id) {
			return true
		}
		s.pacer.Tick(1)
	}
	return false
}

// Route returns the route to the node in hand.
func (s *Search[S]) Route() (cells []image.Point, states []S, cost float64) {
	if s.Estimate != nil && s.Dominates == nil {
		s.refresh()
	}
	n := 0
	for id := s.id; id != noNode; _, _, id = s.node(id) {
		s.pacer.Tick(1)
		n++
	}
	cells, states = budget.Make[image.Point](s.budget, n), budget.Make[S](s.budget, n)
	for id := s.id; id != noNode; {
		s.pacer.Tick(1)
		n--
		cells[n], states[n], id = s.node(id)
	}
	return cells, states, s.cost.rounded
}

func (s *Search[S]) node(id nodeID) (at image.Point, state S, parent nodeID) {
	switch {
	case s.onPlanes:
		e := s.planes.log.at(id)
		return e.at(), s.states[e.state], e.parent
	case s.Dominates != nil:
		l := s.labels.at(id)
		return s.nodes.point(l.cell), l.state, l.parent
	}
	return s.nodes.point(id), s.states[s.nodes.tile(id).state], s.nodes.parent(id)
}
