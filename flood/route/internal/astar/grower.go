package astar

import (
	"image"
	"math"
	"slices"
)

// A Grower finds every route from some seeds, or to them, that fits a budget.
type Grower struct{ *search }

// Grow fills t with its routes.
func (g Grower) Grow(t *Tree) {
	g.spread(t, nil)
	g.fill(t, true)
	if g.absorbs(t.largest) {
		g.exact.run(t, &aim{}, nil)
		g.fill(t, false)
	}
}

// Explore searches all that a budget reaches. It returns false if spend, which is
// as in [Router.Find], has ended the search.
func (g Grower) Explore(from image.Point, budget float64, spend func(work int) bool) bool {
	return g.spread(treeFrom(int32(g.Index(from)), budget), spend)
}

// Closest returns a cheapest route to one of the cells with the least Gap to the goal,
// of those that Explore has just reached.
func (g Grower) Closest(goal image.Point) ([]image.Point, float64) {
	gap := func(i int32) int64 { return g.Metric.Gap(g.Metric.ShortWay(goal.Sub(g.Point(i)))) }
	start := g.reached[0]
	best, least := start, gap(start)
	for _, i := range g.reached {
		if d := gap(i); d < least || d == least && g.nodes[i].cost < g.nodes[best].cost {
			best, least = i, d
		}
	}
	if g.absorbs(g.nodes[best].cost) {
		best = g.exact.run(treeFrom(start, math.Inf(1)), &aim{}, func(i int32) bool { return gap(i) <= least })
	}
	return g.trace(best)
}

// spread expands every cell that the open seeds of t reach within its budget, once each.
func (g Grower) spread(t *Tree, spend func(work int) bool) bool {
	g.begin(t.backward, t.budget)
	for _, seed := range t.seeds {
		if g.Stepper.Has(g.Point(seed.Cell)) {
			g.seed(seed.Cell, seed.Cell, seed.Cost, g.key(t, seed.Cost, g.Cost(int(seed.Cell))))
		}
	}
	g.queueSeeds(false)
	for n := g.expandNext(); n > 0; n = g.expandNext() {
		g.enqueue(t)
		if spend != nil && !spend(CellWork*n) {
			return false
		}
	}
	return true
}

// key returns the key of a cell of t. It adds the least that a step onward pays for the cell itself.
func (g Grower) key(t *Tree, cost, price float64) float64 {
	return cost + t.lift + float64(g.way.own*price)
}

// expandNext expands the next batch, and returns its size.
func (g Grower) expandNext() int {
	batch, _ := g.queue.take(maxBatch)
	g.expand(batch, math.Inf(1))
	return len(batch)
}

func (g Grower) enqueue(t *Tree) {
	for k, e := range g.improved {
		n := &g.nodes[e.cell]
		g.improved[k].key = g.key(t, n.cost, n.price)
	}
	g.queue.add(g.improved)
}

// fill replaces the routes of t with those of the last search.
func (g Grower) fill(t *Tree, straighten bool) {
	slots := len(g.nodes)
	t.size, t.Sparse, t.largest = len(g.reached), len(g.reached) < slots/sparseShare, 0
	if t.Sparse {
		slots, t.cells = t.size, append(t.cells[:0], g.reached...)
		slices.Sort(t.cells)
	}
	t.Costs, t.Links = resized(t.Costs, slots), resized(t.Links, slots)
	for slot := range slots {
		switch i := t.Cell(slot); {
		case g.nodes[i].state < g.epoch:
			t.Links[slot] = none
		case straighten:
			t.set(slot, g.nodes[i].cost, g.straightLink(t, i))
		default:
			t.set(slot, g.nodes[i].cost, g.nodes[i].parent)
		}
	}
}
