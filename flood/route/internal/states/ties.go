package states

// SearchAll counts the paths of the shortest-path graph: the moves that arrive at a
// node at its least cost. The search notes each move that does so for the time
// being. A walk back from the goals then keeps those that still do, and so finds
// the nodes on cheapest routes. A second walk takes those in topological order
// (Kahn's algorithm), and hands each node's count of routes to the nodes before it.
// If it cannot take them all, there is a loop, and such a loop costs nothing.

import (
	"math"
	"math/big"

	"example.com/gridsearch.git/flood/route/internal/radix"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// ties holds the moves that may be on a cheapest route.
type ties struct {
	*scratch
	least sum // the cost of the cheapest goal so far

	// The moves into a node are a linked list, which move 0 ends.
	moves []arrival
	heads []int32 // by node
}

type arrival struct {
	from  nodeID // noNode for a start
	next  int32
	price float64
}

// A tally is what the walks know of a node.
type tally struct {
	onward int32    // moves out of it whose counts are still to come; the end of a route is one
	usedBy nodeID   // one more than the node that last kept a move from it
	routes *big.Int // from it to a goal
}

// roundingShare is the part of a sum of costs that may be due to rounding.
// See TestSearchAllForgivesOnlyRounding.
const roundingShare = 1e-12

// rounding returns how far above cost a sum may be, and yet count as equal.
func rounding(cost sum) float64 { return min(float64(cost.rounded*roundingShare), 0.5) }

// addMove notes a move that arrives at a cost, before the search has acted on it.
func (t *ties) addMove(from, to nodeID, price float64, cost sum) {
	if known := t.nodes.cost(to); cost.minus(known) > rounding(known) {
		return
	}
	if missing := int(t.nodes.size) - len(t.heads); missing > 0 {
		t.heads = budget.Grow(t.budget, t.heads, missing)[:t.nodes.size]
	}
	radix.CheckCount(t.budget, int64(len(t.moves)))
	t.moves = budget.Append(t.budget, t.moves, arrival{from, t.heads[to], price})
	t.heads[to] = int32(len(t.moves) - 1)
}

// pastGoals reports whether cost is above that of the cheapest goal so far.
func (t *ties) pastGoals(cost sum) bool { return cost.minus(t.least) > rounding(t.least) }

// AllRoutes runs the search, and sums up the cheapest routes as route.SearchAll does.
func (s *Search[S]) AllRoutes() (cost float64, cells *grid.Mask, count *big.Int) {
	t := s.ties
	var goals, order []nodeID
	for s.next() && !t.pastGoals(s.queue.bound()) {
		if !s.Goal(s.at, s.state) {
			s.expand()
			continue
		}
		goals = budget.Append(t.budget, goals, s.id)
		if s.cost.less(t.least) {
			t.least = s.cost
		}
		if math.IsInf(t.least.rounded, 1) {
			t.budget.Refuse("the cost of the cheapest route overflows a float64")
		}
	}
	cells = grid.NewMask(s.board.W, s.board.H)
	if goals == nil {
		return t.least.rounded, cells, new(big.Int) // and spend nothing on tallies
	}
	tallies := budget.Make[tally](t.budget, int(t.nodes.size))
	for _, id := range goals {
		t.pacer.Tick(1)
		if tallies[id].onward == 0 && !t.pastGoals(t.nodes.cost(id)) {
			tallies[id].onward = 1
			order = budget.Append(t.budget, order, id)
		}
	}
	ends := len(order)
	for i := 0; i < len(order); i++ {
		id := order[i]
		cells.Set(t.nodes.point(id), true)
		order = t.prune(id, tallies, order)
	}
	return t.least.rounded, cells, t.count(order[:ends], len(order), tallies)
}

// prune keeps one move into id from each node that is before it on a cheapest
// route, and appends those that are new to found.
func (t *ties) prune(id nodeID, tallies []tally, found []nodeID) []nodeID {
	started := false
	for link := &t.heads[id]; *link != 0; {
		t.pacer.Tick(1)
		m := &t.moves[*link]
		isStart := m.from == noNode
		if isStart && started || !isStart && tallies[m.from].usedBy == id+1 || !t.cheapest(m, id) {
			*link = m.next
			continue
		}
		link = &m.next
		if isStart {
			started = true
			continue
		}
		before := &tallies[m.from]
		if before.onward == 0 {
			found = budget.Append(t.budget, found, m.from)
		}
		before.onward++
		before.usedBy = id + 1
	}
	return found
}

// cheapest reports whether m arrives at id at its least cost. A price that is as
// small as the rounding is not forgiven, or a loop of such would seem to be free.
func (t *ties) cheapest(m *arrival, id nodeID) bool {
	if m.from == t.nodes.parent(id) {
		return true
	}
	before, cost := sum{}, t.nodes.cost(id)
	if m.from != noNode {
		before = t.nodes.cost(m.from)
	}
	excess := before.plus(m.price).minus(cost)
	return excess <= rounding(cost) && (m.price == 0 || excess < m.price/2)
}

// count returns the number of routes to the goals in ready, over the given number
// of nodes, or nil if they are endless. A node holds a number only from the first count
// that it is handed until it has handed that on.
func (t *ties) count(ready []nodeID, nodes int, tallies []tally) *big.Int {
	total, one := new(big.Int), big.NewInt(1)
	var spare []*big.Int
	hand := func(id nodeID, routes *big.Int) {
		to := &tallies[id]
		if to.routes == nil {
			if len(spare) == 0 {
				spare = budget.Append(t.budget, spare, budget.Alloc[big.Int](t.budget))
			}
			to.routes, spare = spare[len(spare)-1].SetInt64(0), spare[:len(spare)-1]
		}
		t.add(to.routes, routes)
		to.onward--
	}
	for _, id := range ready {
		hand(id, one)
	}
	for i := 0; i < len(ready); i++ {
		routes := tallies[ready[i]].routes
		for link := t.heads[ready[i]]; link != 0; link = t.moves[link].next {
			from := t.moves[link].from
			if from == noNode {
				t.add(total, routes)
				continue
			}
			hand(from, routes)
			if tallies[from].onward == 0 {
				ready = budget.Append(t.budget, ready, from)
			}
		}
		spare = budget.Append(t.budget, spare, routes)
	}
	if len(ready) < nodes {
		return nil
	}
	return total
}

// add adds n to total, in memory that the budget has paid for.
func (t *ties) add(total, n *big.Int) {
	words := max(len(total.Bits()), len(n.Bits())) + 1
	t.pacer.Tick(words)
	total.SetBits(budget.Grow(t.budget, total.Bits(), words-len(total.Bits())))
	total.Add(total, n)
}
