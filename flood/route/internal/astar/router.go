package astar

// A Router's key adds an estimate of the cost to the nearest goal:
//
//	S . # G      S is 0 + 3, and so is the cell beside it, at 1 + 2.
//	. . . .      All that is left then is at 5, and so is the route.
//
// The ring keeps the order of such keys only roughly. So a cell that gets a better route
// is queued again, even after it was expanded. The invariant is that some cell of a
// cheapest route is queued at its true cost. The search thus ends when no key is below
// the cost of the best goal so far.
//
// Over open ground, a vast number of routes tie. So a cell whose key equals its parent's
// goes on a stack, which is emptied first. The search then follows a few of those routes
// to the goal, and drops the rest.

import (
	"image"
	"math"

	"example.com/gridsearch.git/internal/cells/bitplane"
)

// A Router finds a route to the nearest of some goals.
type Router struct {
	*search
	goals *bitplane.Plane // one row, by index
	aim   aim

	best  int32   // the goal with the cheapest route so far, or none
	limit float64 // no higher key can lead to a better one
	ties  []entry
	slack float64 // keys this close tie
	depth int     // about the steps to the goal
}

// reopenShare is the part of the expansions that may be undone before the ring is given up, as it is where
// costs are nearly but not quite even; see BenchmarkOpenGround and TestNearlyEvenCostsAreNotRelived.
const reopenShare = 3

// Find returns a cheapest route to any of the goals, with its cost, or nil if none fits
// the budget. It may reorder the goals. If spend is not nil, it is told of the work as that
// is done, and returns false to end the search with no route.
func (r *Router) Find(from image.Point, goals []image.Point, budget float64, spend func(work int) bool) ([]image.Point, float64) {
	if r.goals == nil {
		r.goals = bitplane.New(len(r.nodes), 1)
	}
	for _, p := range goals {
		r.goals.Set(r.Index(p), 0)
	}
	defer func() {
		for _, p := range goals {
			r.goals.Clear(r.Index(p), 0)
		}
	}()

	start := int32(r.Index(from))
	near, reach := nearGoals(r.Map, from, goals)
	r.best = none
	if len(near) < len(goals) && reach < budget && !r.seek(start, near, reach, false, spend) {
		return nil, 0
	}
	if r.best == none && (!r.seek(start, goals, budget, false, spend) || r.best == none) {
		return nil, 0
	}
	if r.absorbs(r.nodes[r.best].cost) {
		r.aim.at(r.Map, goals)
		r.best = r.exact.run(treeFrom(start, math.Inf(1)), &r.aim, r.isGoal)
	}
	return r.trace(r.best)
}

func (r *Router) isGoal(i int32) bool { return r.goals.Has(int(i), 0) }

// seek sets r.best to the goal that is cheapest to reach, if one fits the budget.
// It returns false if spend has ended the search.
func (r *Router) seek(start int32, goals []image.Point, budget float64, strict bool, spend func(work int) bool) bool {
	r.begin(false, budget)
	r.aim.at(r.Map, goals)
	key := r.aim.estimate(r.Map, r.Point(start))
	r.seed(start, start, 0, key)
	if r.isGoal(start) {
		r.best = start
		return true
	}
	r.best, r.limit, r.ties = none, budget, r.ties[:0]
	r.depth = int(min(key/r.Cheapest, 1<<20)) + 1
	r.queueSeeds(strict)
	for batch := r.take(); len(batch) > 0; batch = r.take() {
		r.expand(batch, r.limit)
		r.enqueue()
		if spend != nil && !spend(CellWork*len(batch)) {
			return false
		}
		if r.reopened > maxBatch+len(r.reached)/reopenShare {
			return r.seek(start, goals, budget, true, spend)
		}
	}
	return true
}

// take returns the next cells to expand, or none if the search is over.
func (r *Router) take() []entry {
	// A batch of n tied cells follows n routes to the goal. So it grows only as that
	// waste becomes small beside the work that is done already.
	mostTied := min(1+len(r.reached)/r.depth/4, maxBatch)
	if len(r.ties) > 0 {
		rest := max(len(r.ties)-mostTied, 0)
		batch := r.ties[rest:] // which is expanded before the stack grows again
		r.ties = r.ties[:rest]
		return batch
	}
	batch, floor := r.queue.take(mostTied)
	if floor > r.limit {
		return nil
	}
	r.slack = r.Tie(floor)
	if r.queue == &r.ring {
		r.leastGain = r.slack
	}
	return batch
}

// enqueue notes the improved cells that are goals, and stacks or queues the others.
func (r *Router) enqueue() {
	nodes, improved, later := r.nodes, r.improved, 0
	norm, width, goal := r.aim.norm, uint32(r.Stepper.W), r.aim.goals[0]
	for _, e := range improved {
		p := image.Pt(int(uint32(e.cell)%width), int(uint32(e.cell)/width))
		estimate := norm.Of(p.X-goal.X, p.Y-goal.Y)
		if estimate == 0 { // p is the goal, or the aim has no norm
			if r.isGoal(e.cell) {
				r.offerGoal(e.cell)
				continue
			}
			estimate = r.aim.estimate(r.Map, p)
		}
		key := nodes[e.cell].cost + estimate
		if key <= e.key+r.slack {
			r.ties = append(r.ties, entry{min(key, e.key), e.cell}) // so that no drift adds up
			continue
		}
		improved[later].key, improved[later].cell = key, e.cell
		later++
	}
	r.queue.add(improved[:later])
}

func (r *Router) offerGoal(i int32) {
	if cost := r.nodes[i].cost; r.best == none || cost <= r.nodes[r.best].cost {
		r.best, r.limit = i, cost-r.slack
	}
}
