package independent

import (
	"cmp"
	"math/big"
	"slices"
	"sync/atomic"

	"example.com/gridsearch.git/internal/work/budget"
)

// Count returns the number of placements of k pieces.
func (p *Problem) Count(k int) *big.Int {
	switch {
	case k > p.cells:
		return new(big.Int)
	case k == 0:
		return big.NewInt(1)
	case k == 1:
		return big.NewInt(int64(p.cells))
	case p.movesLikeRook():
		return p.countRooks(k)
	}
	c := p.conflictGraph()
	if k > c.covers[0].Len() {
		return new(big.Int)
	}
	return c.engine(k).count(c, k)
}

// An engine is a way to count the placements of k > 1 pieces.
type engine struct {
	cost float64 // roughly, in nanoseconds; +Inf if it cannot run. See BenchmarkEngines.

	// prepare takes the engine's memory and returns the rest of its work, so that
	// it can still stand in for a transfer that has used up the budget.
	prepare func(c *conflictGraph, k int) func() *big.Int
}

func (e engine) count(c *conflictGraph, k int) *big.Int { return e.prepare(c, k)() }

// These decide between the engines. BenchmarkEngines set them. TestPlacingAndFindingOptions
// crosses manyAttacks, and TestPublishedPlacements the others.
const (
	fewAttacks  = 32   // the most cells that a slider may attack, on average, to be treated as a leaper
	manyAttacks = 150  // the same for the expansion alone; past it, the lists are large and the gain small
	quickCost   = 1e6  // below it, listing a slider's attacks does not pay
	planCost    = 1000 // about the least that a transfer costs for each cell
)

// patience is the highest cost, about a quarter of an hour, at which an engine may
// stand in for one that does not fit in memory. It is a policy, not a measurement.
// TestPublishedPlacements crosses it.
const patience = 1e12

// engine picks the quickest engine for k pieces. The cost of the transfer is hard to
// foresee, so it is tried first wherever it might win.
func (c *conflictGraph) engine(k int) engine {
	best := cheapest(c.searchEngine(k), c.queensEngine(k), c.triplesEngine(k))
	if c.slides && (c.degree() > manyAttacks || best.cost <= quickCost) {
		return best
	}
	dense := c.slides && c.degree() > fewAttacks // too much so for the transfer
	if dense && best.cost <= c.expansionCost(k) {
		return best
	}
	c.listAttacks()
	best = cheapest(best, c.expansionEngine(k))
	switch {
	case dense || best.cost < planCost*float64(c.cells):
		return best
	case best.cost <= patience || c.slides:
		return transferOr(best)
	}
	return engine{prepare: (*conflictGraph).prepareTransfer}
}

func cheapest(engines ...engine) engine {
	return slices.MinFunc(engines, func(e, f engine) int { return cmp.Compare(e.cost, f.cost) })
}

// transferOr returns the transfer-matrix engine, which gives way to standIn as soon
// as it looks dearer or runs out of memory.
func transferOr(standIn engine) engine {
	return engine{standIn.cost, func(c *conflictGraph, k int) func() *big.Int {
		countInstead := standIn.prepare(c, k)
		return func() (n *big.Int) {
			if c.budget.Try(func() { n = c.transferWithin(k, standIn.cost) }) != nil {
				return countInstead()
			}
			return n
		}
	}}
}

// runTasks runs tasks on all the workers, and reports each as an equal share.
func runTasks(b *budget.Budget, tasks int, do func(worker, task int)) {
	var done atomic.Int64
	b.Each(b.Workers(), tasks, func(worker, task int) {
		do(worker, task)
		b.Report(float64(done.Add(1)) / float64(tasks))
	})
}
