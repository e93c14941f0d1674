package route

import (
	"cmp"
	"image"
	"math"
	"math/bits"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/step"
)

// Approach returns a cheapest route to the cell closest to the goal among those
// that can be reached. That is the goal itself if there is a route to it, and
// may be the start. The goal need not be open: a unit sent into a lake walks to
// the shore. The error wraps [grid.ErrOutside] for an end off the grid, or
// [grid.ErrBlocked] for a start that is not open; it is never [ErrNoPath].
//
// Closeness ignores obstacles and costs. It is measured in a straight line,
// round the edge of a wrapped grid if that is shorter, or for [grid.Hex] in
// steps. Of equally close cells, the one cheapest to reach is taken.
//
// It takes the time of a Find, and of a look at the cells that are closer to the goal, up to 64
// at once. At worst it searches all that can be reached; [Finder.ApproachWithin] sets a limit.
// It allocates only the path.
func (f *Finder) Approach(from, goal image.Point) (Path, error) {
	if err := cmp.Or(f.check("start", from), f.checkInside("goal", goal)); err != nil {
		return Path{}, err
	}
	f.begin(from, math.Inf(1))
	for { // each turn rules out a pocket, or all other components
		area := f.openCells
		if f.labels != nil {
			area = f.labels.Component(f.labels.At(from)).Area
		}
		looks := f.setClosestGoals(goal, area)
		if cells, cost := f.findGoal(); cells != nil {
			return Path{Cells: cells, Cost: cost}, nil
		}
		f.patience -= looks
		// Unless the goals were ruled out, the start's component is small, or one-way steps cut them off.
		if !f.cutOff && f.jobs().Grower.Explore(from, f.budget, f.watchForCutOff) {
			return f.closestExplored(goal), nil
		}
	}
}

// nearLooks is how long ApproachWithin looks for the open cells that are closest to a closed
// goal, before it searches the whole range instead; see TestApproachWithinAgreesWithDijkstra.
const nearLooks = 256

// ApproachWithin is [Finder.Approach] among the cells that Within(from, budget) holds: as far
// towards the goal as a unit gets in one turn, or with the work that a frame can spare for it.
//
// Once the Finder has its working memory, the time follows the number of those cells at worst,
// whatever the map's size and whatever has been edited. A goal that is in range takes about
// as long as [Finder.Find]. Its errors are those of Approach and [Finder.Within].
func (f *Finder) ApproachWithin(from, goal image.Point, budget float64) (Path, error) {
	if err := cmp.Or(f.check("start", from), f.checkInside("goal", goal), checkBudget(budget)); err != nil {
		return Path{}, err
	}
	f.begin(from, budget)
	f.setClosestGoals(goal, nearLooks)
	if len(f.goals) > 0 {
		if cells, cost := f.searchBy(f.engine(), f.watchRange, nil); cells != nil {
			return Path{Cells: cells, Cost: cost}, nil
		}
	}
	f.jobs().Grower.Explore(from, f.budget, nil)
	return f.closestExplored(goal), nil
}

// watchRange is told of the work of a search of the mask, which cannot see that dear cells
// make the range small. Each time that the work doubles, watchRange tries to explore the whole
// range with a fraction of it, and ends the search if it can.
func (f *Finder) watchRange(work int) bool {
	before := f.credit
	f.credit += work
	if f.cheapestCells == f.openCells || f.credit < leastPatience || bits.Len(uint(before)) == bits.Len(uint(f.credit)) {
		return true
	}
	left := f.credit / 8
	return !f.jobs().Grower.Explore(f.from, f.budget, func(work int) bool {
		left -= work
		return left > 0
	})
}

func (f *Finder) closestExplored(goal image.Point) Path {
	cells, cost := f.jobs().Grower.Closest(goal)
	return Path{Cells: cells, Cost: cost}
}

// setClosestGoals sets f.goals to the cells closest to goal among those that may be
// joined to f.from. It looks within a radius, which it doubles. It leaves f.goals
// empty once its looks outnumber the area of those cells, which are then quicker to search.
func (f *Finder) setClosestGoals(goal image.Point, area int) (looks int) {
	f.goals = f.goals[:0]
	if f.graph.Open.Has(goal) && f.joined(goal) {
		f.goals = append(f.goals, goal)
	}
	for radius := int64(1); len(f.goals) == 0 && looks <= area; radius *= 2 {
		least := radius * radius
		for dy := 0; dy < f.ground.Stepper.H && int64(dy)*int64(dy) <= least; dy++ {
			looks += f.lookAlong(goal, image.Pt(0, dy), 1, &least) + f.lookAlong(goal, image.Pt(-1, dy), -1, &least)
			if dy > 0 {
				looks += f.lookAlong(goal, image.Pt(0, -dy), 1, &least) + f.lookAlong(goal, image.Pt(-1, -dy), -1, &least)
			}
		}
	}
	return looks
}

// lookAlong goes east (1) or west (-1) from goal+d, where the gap to the goal can only
// grow, until that passes least. It keeps the closest cells in f.goals, and returns
// the number of its looks.
func (f *Finder) lookAlong(goal, d image.Point, way int, least *int64) (looks int) {
	for ; metric.Abs(d.X) < f.ground.Stepper.W && f.ground.Metric.Gap(d) <= *least; looks++ {
		p := step.WrapPoint(goal.Add(d), f.ground.Metric.Period)
		switch {
		case !p.In(f.graph.Open.Bounds()):
			return looks
		case !f.graph.Open.Has(p) || !f.joined(p):
			d.X += way * f.alike(p, way)
			continue
		case f.ground.Metric.Gap(d) < *least:
			f.goals, *least = f.goals[:0], f.ground.Metric.Gap(d)
		}
		f.goals, d.X = append(f.goals, p), d.X+way
	}
	return looks
}

// alike returns how many cells of p's word, from p on to the east (1) or west (-1),
// are all closed or surely all in one component.
func (f *Finder) alike(p image.Point, way int) int {
	differ := f.ground.Stepper.Open.Row(p.Y)[p.X/64]
	if f.graph.Open.Has(p) {
		if !f.ground.Features.Within(feature.Adjacent | feature.Wrap) {
			return 1
		}
		differ = ^differ
	}
	if way > 0 {
		return min(bits.TrailingZeros64(differ>>(p.X%64)), 64-p.X%64, f.ground.Stepper.W-p.X)
	}
	return min(bits.LeadingZeros64(differ<<(63-p.X%64)), p.X%64+1)
}
