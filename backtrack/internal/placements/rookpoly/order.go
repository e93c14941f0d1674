package rookpoly

import (
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// The width of an order is its vertex separation, and the least over all orders is
// the graph's pathwidth. The planner seeks a narrow order greedily, from a
// pseudo-peripheral vertex, as profile reduction does for sparse matrices.

// These bound the time spent on orders; see BenchmarkOrders. TestRooksWithOneLongRow
// crosses lookAhead, and TestEnginesAgreeOnLargerBoards both limits on tries.
const (
	maxTries    = 64
	hopeless    = 8   // tries, after which it gives up if all were too wide
	costPerCell = 200 // of one try, in the units of a plan's cost
	lookAhead   = 256 // candidates compared at each end of the queue; a long line brings in too many
)

// A planner tries orders for the subset DP, all in the same scratch memory.
type planner struct {
	bigraph
	budget  *budget.Budget
	order   []int32
	steps   []step
	reached []bool  // taken, or on the frontier
	listed  []bool  // taken, or in the queue
	growth  []int32 // of the frontier, if the line were taken now
	queue   []int32
}

// bestPlan tries orders for the subset DP, for as long as that is cheap beside the
// best plan so far. Taking all the rows first is the classic dynamic programme
// over subsets of the columns. The greedy orders find the length of a band,
// however it has been shuffled.
func (s *solver) bestPlan(g bigraph, k int) plan {
	bud, n := s.Budget, g.len()
	p := planner{
		g, bud, budget.Make[int32](bud, n), budget.Make[step](bud, n), budget.Make[bool](bud, n),
		budget.Make[bool](bud, n), budget.Make[int32](bud, n), budget.Make[int32](bud, n),
	}
	spare := budget.Make[step](bud, n)
	best := tooWide
	try := func() {
		if q := p.plan(k, s.available()); q.cost < best.cost || q.cost == best.cost && q.bytes() < best.bytes() {
			best, p.steps, spare = q, spare, p.steps
		}
	}
	for v := range p.order {
		p.order[v] = int32(v)
	}
	try()

	start, tryCost := 0, costPerCell*float64(g.byRow.cells())
	for i := 0; i < maxTries && float64(i+1)*tryCost < best.cost; i++ {
		if i < 2 {
			start = p.farthest(start)
		} else {
			start = int(int64(i-2) * int64(n) / (maxTries - 2))
		}
		p.orderGreedily(start)
		if len(p.order) == n {
			try()
		} else if i >= hopeless && best.steps == nil {
			break // no order comes close
		}
	}
	return best
}

// farthest returns a line with the fewest cells among those farthest from start, or
// start itself if the board is not connected.
func (p *planner) farthest(start int) int {
	clear(p.listed)
	p.listed[start] = true
	queue := append(p.queue[:0], int32(start))
	level := queue
	for len(queue) < p.len() {
		end := len(queue)
		for i := 0; i < len(level) && len(queue) < p.len(); i++ {
			p.budget.Check()
			others, offset := p.crossing(int(level[i]))
			for _, other := range others {
				if u := int(other) + offset; !p.listed[u] {
					p.listed[u], queue = true, append(queue, int32(u))
				}
			}
		}
		level = queue[end:]
		if len(level) == 0 {
			return start
		}
	}
	return int(slices.MinFunc(level, func(u, v int32) int { return p.size(int(u)) - p.size(int(v)) }))
}

// orderGreedily begins the order with start, and goes on with whichever line
// widens the frontier least. It stops short if the frontier passes maxWidth.
func (p *planner) orderGreedily(start int) {
	clear(p.reached)
	clear(p.listed)
	for v := range p.growth {
		p.growth[v] = int32(p.size(v))
	}
	queue := append(p.queue[:0], int32(start))
	p.listed[start], p.order = true, p.order[:0]
	reach := func(v int) {
		if p.reached[v] {
			return
		}
		p.reached[v] = true
		p.growth[v]--
		others, offset := p.crossing(v)
		for _, other := range others {
			u := int(other) + offset
			p.growth[u]--
			if !p.listed[u] {
				p.listed[u], queue = true, append(queue, int32(u))
			}
		}
	}
	for width := int32(0); len(queue) > 0; {
		p.budget.Check()
		best := 0
		for i := 0; i < len(queue); i++ {
			if i == lookAhead { // skip to the newest, which cross the lines just reached
				i = max(i, len(queue)-lookAhead)
			}
			if p.growth[queue[i]] < p.growth[queue[best]] {
				best = i
			}
		}
		v := queue[best]
		width += p.growth[v]
		if width > maxWidth {
			return
		}
		p.order = append(p.order, v)
		if best < lookAhead { // close the gap from the nearer end
			copy(queue[1:], queue[:best])
			queue = queue[1:]
		} else {
			queue = slices.Delete(queue, best, best+1)
		}
		reach(int(v))
		others, offset := p.crossing(int(v))
		for _, other := range others {
			reach(int(other) + offset)
		}
	}
}
