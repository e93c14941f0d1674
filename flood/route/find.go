package route

import (
	"image"
	"math"
	"slices"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/flood/route/internal/jump"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/steps/feature"
)

// Find returns a cheapest route. From a cell to itself that is the one cell,
// at cost 0. Which of several equally cheap routes it returns is not specified.
//
// If there is none, the error is [ErrNoPath]. Where either end is shut in a small pocket,
// that takes time for the pocket alone. Otherwise it takes about as long as [flood.Label], after
// which ends in different components are refused with no search until the next edit.
// For an end that is not an open cell, the error wraps [grid.ErrOutside] or [grid.ErrBlocked].
//
// At worst Find takes O(n log n) time for the n cells that are cheaper to reach
// than the goal, and usually far less. Once the Finder's working memory has
// grown to the query's size, it allocates only the path.
func (f *Finder) Find(from, to image.Point) (Path, error) {
	return f.FindNearest(from, to)
}

// FindNearest returns a cheapest route to whichever of the goals is cheapest to
// reach; that goal is the path's last cell. Its errors and costs are those of
// [Finder.Find], except that the time grows with the number of goals that are
// about as near as the nearest, up to a few times that of a [Finder.Within] that
// reaches them. With no goals, or none that can be reached, the error is [ErrNoPath].
func (f *Finder) FindNearest(from image.Point, goals ...image.Point) (Path, error) {
	if err := f.check("start", from); err != nil {
		return Path{}, err
	}
	if err := f.check("goal", goals...); err != nil {
		return Path{}, err
	}
	f.begin(from, math.Inf(1))
	for _, p := range goals {
		if f.joined(p) {
			f.goals = append(f.goals, p)
		}
	}
	if cells, cost := f.findGoal(); cells != nil {
		return Path{Cells: cells, Cost: cost}, nil
	}
	return Path{}, ErrNoPath
}

// begin starts a query, with no goals yet.
func (f *Finder) begin(from image.Point, budget float64) {
	if f.goals == nil {
		f.goals = f.oneGoal[:]
	}
	f.from, f.goals, f.budget = from, f.goals[:0], astar.Stretch(budget)
	f.patience -= f.pocket.empty() / patienceShare // so floods alone bring labels only once they have cost as much
	f.credit = -headStart
}

// findGoal returns a route from f.from to the nearest of f.goals, and its cost, or nil.
func (f *Finder) findGoal() ([]image.Point, float64) {
	f.cutOff = false
	if len(f.goals) == 0 {
		return nil, 0
	}
	if f.cheapestCells == 0 { // edits have removed them all
		f.unshare()
		f.surveyCosts()
	}
	if f.labels != nil {
		return f.searchBy(f.engine(), nil, nil)
	}
	patience := f.patience
	cells, cost := f.searchBy(f.engine(), f.watchForCutOff, f.watchForCutOff)
	if cells != nil {
		f.patience = patience // labels would have saved none of that work
	}
	return cells, cost
}

// An engine is a way to find a route.
type engine int

const (
	byAStar engine = iota
	byJumpPoints
	byHadlock
)

const (
	// dearShare is the most of a map, as one part in this number, that may be dearer
	// than the rest for a search of the mask alone to be worth a try; see BenchmarkPonds and TestPond.
	dearShare = 16

	// smallMap is the most cells on which lanes would not repay laying them; see BenchmarkSmallBoard and TestEngineChoice.
	smallMap = 32 * 32
)

func (t *terrain) isSmall() bool { return t.ground.Stepper.W*t.ground.Stepper.H <= smallMap }

// spareDetours lends working memory to the Finders of small maps, which often serve only one query.
var spareDetours pool.Of[jump.Detours]

// engine picks the quickest engine that can serve f.goals.
func (f *Finder) engine() engine {
	hadlockServes := len(f.goals) == 1 && f.ground.Features == feature.Four
	switch {
	case f.openCells-f.cheapestCells > f.openCells/dearShare:
		return byAStar
	case hadlockServes && f.isSmall():
		return byHadlock
	case f.laidLanes() == nil:
		return byAStar
	case hadlockServes && f.lanes.Cluttered(f.openCells):
		return byHadlock
	}
	return byJumpPoints
}

// searchBy returns a cheapest route that fits f.budget and its cost, or nil. The engines that read
// only the mask find a shortest route. If that pays only for the cheapest cells, no route costs
// less; otherwise A* takes over. Those engines tell spendOnMask of their work as it is done, and
// A* tells spend. Either may be nil, or return false to end the search with no route.
func (f *Finder) searchBy(by engine, spendOnMask, spend func(work int) bool) ([]image.Point, float64) {
	q := jump.Query{From: f.from, Goals: f.goals, Longest: f.budget / f.cheapest, UnitSteps: f.ground.Metric.Unit, OpenCells: f.openCells}
	route, finished := jump.Route{}, false
	switch by {
	case byHadlock:
		memory := f.detours
		if memory == nil {
			memory = spareDetours.Get()
		}
		route, finished = memory.Hadlock(f.ground.Stepper.Open, &q, spendOnMask), true
		if f.isSmall() {
			spareDetours.Put(memory)
		} else {
			f.detours = memory
		}
	case byJumpPoints:
		if f.jumps == nil {
			f.jumps = new(jump.Search)
		}
		route, finished = f.jumps.Jump(f.laidLanes(), q, spendOnMask)
	}
	if !finished || route.Cells != nil && f.paysMore(route.Cells) {
		// A* takes a few cells for each step even of a clear route, and until then needs no flood.
		f.credit -= pocketWork * int(min(f.ground.Metric.Estimate(f.from, f.goals[0]), 1<<16))
		return f.jobs().Router.Find(f.from, f.goals, f.budget, spend)
	}
	length := float64(len(route.Cells)-1-route.Diagonals) + float64(float64(route.Diagonals)*f.ground.Metric.Longest)
	if route.Cells == nil || length*f.cheapest > f.budget {
		return nil, 0
	}
	return route.Cells, length * f.cheapest
}

// paysMore reports whether a route pays for a cell that is not among the cheapest.
func (f *Finder) paysMore(cells []image.Point) bool {
	if !f.ground.Mean {
		cells = cells[1:]
	}
	return f.cheapestCells < f.openCells && slices.ContainsFunc(cells, func(p image.Point) bool { return f.Cost(p) > f.cheapest })
}
