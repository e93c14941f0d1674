package jump

// Jump-point search (Harabor and Grastien, "Online graph pruning for
// pathfinding on grid maps", AAAI 2011) applies when all open cells cost the
// same, the moves are Four, Eight or EightNoCut, and only the mask can stop them.
//
// Many routes then tie, and it looks only at those that take their
// diagonal steps as early as they can. Such a route leaves a straight run only
// at the corner of an obstacle, so those cells, the jump points, are all that
// A* has to queue:
//
//	S . . . . . .      From S the search scans the diagonal, and runs
//	. \ - - - J .      east and south from each cell of it. One run stops
//	. . . # # . \      at the jump point J, just past the obstacle, where
//	. . . # # . G      a route may turn.
//
// Four is the same, with vertical steps in the part of the diagonal ones.
//
// A cell is expanded once, for the first cheapest route that reaches it. That is
// enough, whatever its heading: a step is skipped only if the cell that it
// enters has a cheaper route, or an equal one that ends in a run, and a step
// that is part of a run is skipped only for a cheaper route.
//
// The scans and runs know nothing of the goal; see jumpgraph.go. Instead, each
// jump point near enough to a goal tries the one scan and run that lead there.

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/gridsearch.git/flood/route/internal/metric"
)

// The lengths of a straight and a diagonal step. Their ratio is so close to √2
// that two routes of up to 5·10⁸ steps compare just as their true lengths do.
const (
	straightUnits = 543339720
	diagonalUnits = 768398401

	// With UnitSteps a diagonal is still the least bit longer. So the pruning
	// holds, and of the routes with the fewest steps the straightest wins.
	unitDiagonalUnits = straightUnits + 1
)

// A jumper is one jump-point search.
type jumper struct {
	*Search
	Query

	targets  []image.Point // the goals that it looks for
	diagonal uint64        // the units of a diagonal step; under Four, of two straight ones
	scanStep uint64        // the units of a step of a scan
	nearest  uint64        // the distance from the start to the nearest goal
	looks    int64         // at a target, so far
	ended    bool          // by the caller
}

// fewJumpGoals is the most goals that jump looks for all at once. With more, it
// looks first for those within a bound, which it doubles until a route fits in
// it. BenchmarkManyGoals set it, and TestEachEngineAgreesWithDijkstra crosses it.
const fewJumpGoals = 4

// The time of a cell of Dijkstra's algorithm and of a call to isClear, in that
// of a look at one target; see BenchmarkGoalRegion, TestManyGoalsAreLeftToDijkstra and
// TestManyGoalsAreServedWhereThatIsQuick.
const (
	looksPerCell  = 8
	looksPerClear = 8
	manyTargets   = 16 // no search for this number or fewer is outrun
)

// Jump returns a shortest route by jump-point search, or one with no cells if there
// is none. It returns false if it gave up, because Dijkstra's algorithm is quicker.
// Spend, if not nil, is told of the work as that is done, and returns false to end the search with no route.
func (s *Search) Jump(ls *Lanes, q Query, spend func(work int) bool) (Route, bool) {
	s.prepare(ls)
	j := jumper{Search: s, Query: q, targets: q.Goals, diagonal: diagonalUnits, scanStep: diagonalUnits}
	switch {
	case !j.diagonals:
		j.diagonal, j.scanStep = 2*straightUnits, straightUnits
	case q.UnitSteps:
		j.diagonal, j.scanStep = unitDiagonalUnits, unitDiagonalUnits
	}
	j.nearest = j.estimate(q.From)
	longest := uint64(min(q.Longest, 1<<31)+3) * straightUnits
	bound := longest
	if len(q.Goals) > fewJumpGoals {
		bound = min(j.nearest+j.nearest/4+2*straightUnits, longest)
	}
	for ; j.nearest <= longest; bound = min(2*bound, longest) {
		j.aim(q.From, bound)
		if len(j.targets) == len(q.Goals) {
			bound = longest
		}
		s.nextEpoch()
		s.queue.Reset()
		switch end, ok := j.search(q.From, bound, spend); {
		case ok:
			return s.trace(end), true
		case j.ended:
			return Route{}, true
		case j.outrun():
			return Route{}, false
		case bound == longest:
			return Route{}, true
		}
	}
	return Route{}, true
}

// outrun reports whether the targets are so many that Dijkstra's algorithm would
// have come as far as the search has, in the time spent on looking at them.
func (j *jumper) outrun() bool {
	if len(j.targets) <= manyTargets {
		return false
	}
	steps := float64(max(j.queue.Floor, j.nearest)) / straightUnits
	return float64(j.looks) > looksPerCell*min(2*steps*steps, float64(j.OpenCells))
}

// aim sets the targets to the goals that a route no longer than bound might reach.
func (j *jumper) aim(from image.Point, bound uint64) {
	near := 0
	for i, goal := range j.Goals {
		if j.distance(from, goal) <= bound {
			j.Goals[near], j.Goals[i] = goal, j.Goals[near]
			near++
		}
	}
	j.targets = j.Goals[:near]
}

// search returns the id of the nearest target, unless the route to it is longer
// than bound, or the search is outrun.
func (j *jumper) search(from image.Point, bound uint64, spend func(work int) bool) (int32, bool) {
	start := j.id(from)
	j.points[start].node = node{0, start, j.epoch | isSettled}
	for _, goal := range j.targets {
		if j.distance(from, goal) == j.nearest && j.isClear(from, goal) {
			j.offerTarget(start, goal)
			return j.id(goal), true
		}
	}
	for _, h := range j.scanHeadings() {
		if j.outrun() {
			return 0, false
		}
		j.offerEdges(start, h)
	}
	j.offerTargets(start)

	for known := len(j.edges); !j.queue.Empty(); {
		if spend != nil && !spend(jumpWork+edgeWork*(len(j.edges)-known)) {
			j.ended = true
			break
		}
		known = len(j.edges)
		id := j.queue.Pop()
		p := &j.points[id]
		switch {
		case j.queue.Floor > bound:
			return 0, false
		case p.state&isSettled != 0:
			continue
		case slices.Contains(j.targets, p.at()):
			return id, true
		case j.outrun():
			return 0, false
		}
		p.state |= isSettled
		j.offerEdges(id, heading(p.state&headingMask))
		j.offerTargets(id)
	}
	return 0, false
}

// offerEdges offers the jump points that follow a settled one.
func (j *jumper) offerEdges(id int32, arrived heading) {
	if j.points[id].firstEdge[arrived&7] == 0 {
		j.expand(id, arrived)
	}
	points, soFar := j.points, j.points[id].cost
	for _, e := range j.edges[j.points[id].firstEdge[arrived&7]:] {
		if e.to == 0 {
			return
		}
		length := soFar + uint64(e.scanned)*j.scanStep + uint64(e.ran)*straightUnits
		if q := &points[e.to]; q.state < j.epoch || length < q.cost {
			q.node = node{length, id, j.epoch | uint32(e.arrived)}
			j.queue.Push(length+j.estimate(q.at()), e.to)
		}
	}
}

// offerTargets offers the targets that a scan and a run from a settled jump point might pass.
func (j *jumper) offerTargets(id int32) {
	p := j.points[id].at()
	j.looks += int64(len(j.targets))
	for _, goal := range j.targets {
		dx, dy := metric.Abs(p.X-goal.X), metric.Abs(p.Y-goal.Y)
		if min(dx, dy) > scanLimit || max(dx, dy) > scanLimit+longestRun {
			continue
		}
		j.looks += looksPerClear
		if j.isClear(p, goal) {
			j.offerTarget(id, goal)
		}
	}
}

// offerTarget queues a target that is clear from a jump point, unless it already
// has a route that is no longer.
func (j *jumper) offerTarget(parent int32, goal image.Point) {
	id := j.id(goal)
	length := j.points[parent].cost + j.distance(j.points[parent].at(), goal)
	if q := &j.points[id]; q.state < j.epoch || length < q.cost {
		q.node = node{length, parent, j.epoch}
		j.queue.Push(length, id)
	}
}

// distance returns the length from p to q over open ground.
func (j *jumper) distance(p, q image.Point) uint64 {
	dx, dy := metric.Abs(p.X-q.X), metric.Abs(p.Y-q.Y)
	return uint64(metric.Abs(dx-dy))*straightUnits + uint64(min(dx, dy))*j.diagonal
}

// estimate returns the distance from p to the nearest target.
func (j *jumper) estimate(p image.Point) uint64 {
	least := uint64(math.MaxUint64)
	j.looks += int64(len(j.targets))
	for _, goal := range j.targets {
		least = min(least, j.distance(p, goal))
	}
	return least
}

// trace returns the route that a jump found to end. From each node to the
// next it is a scan and then a run, so going backwards the run comes first.
func (s *Search) trace(end int32) Route {
	points, straight, diagonal := s.points, 0, 0
	for id := end; points[id].parent != id; id = points[id].parent {
		d := points[points[id].parent].at().Sub(points[id].at())
		both := 0
		if s.diagonals {
			both = min(metric.Abs(d.X), metric.Abs(d.Y))
		}
		straight, diagonal = straight+metric.Abs(d.X)+metric.Abs(d.Y)-2*both, diagonal+both
	}

	cells := make([]image.Point, straight+diagonal+1)
	p, rest := points[end].at(), cells
	for id := points[end].parent; len(rest) > 1; id = points[id].parent {
		d := points[id].at().Sub(p)
		dx, dy, sign := metric.Abs(d.X), metric.Abs(d.Y), image.Pt(cmp.Compare(d.X, 0), cmp.Compare(d.Y, 0))
		both := 0
		if s.diagonals {
			both = min(dx, dy)
		}
		rest, p = walkBack(rest, p, image.Pt(sign.X, 0), dx-both)
		rest, p = walkBack(rest, p, image.Pt(0, sign.Y), dy-both)
		rest, p = walkBack(rest, p, sign, both)
	}
	cells[0] = p
	return Route{cells, diagonal}
}

// walkBack fills the end of cells, last first, with some steps of d from p.
// It returns what is left to fill, and where the steps led.
func walkBack(cells []image.Point, p, d image.Point, steps int) ([]image.Point, image.Point) {
	rest, end := cells[:len(cells)-steps], cells[len(cells)-steps:]
	for k := len(end) - 1; k >= 0; k-- {
		end[k], p = p, p.Add(d)
	}
	return rest, p
}
