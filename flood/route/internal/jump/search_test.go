package jump

import (
	"image"
	"math"
	"slices"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// checkSteps compares the routes between some cells of g with a breadth-first search.
// It calls between before each query.
func checkSteps(t *testing.T, g grid.Graph, find func(Query) Route, between func()) {
	t.Helper()
	cells := slices.Collect(g.Open.All())
	for i := 0; i < len(cells); i += 7 {
		field, err := flood.Distances(g, cells[i])
		if err != nil {
			t.Fatal(err)
		}
		for k := i % 5; k < len(cells); k += 5 {
			between()
			got := find(Query{Longest: math.Inf(1), From: cells[i], Goals: []image.Point{cells[k]}, OpenCells: len(cells)})
			if want := field.Path(cells[k]); len(got.Cells) != len(want) {
				t.Fatalf("from %v to %v: got %v; want as long as %v", cells[i], cells[k], got.Cells, want)
			}
		}
	}
}

func goOn(int) bool { return true }

func (s *Search) jumpOn(ls *Lanes) func(Query) Route {
	return func(q Query) Route {
		route, _ := s.Jump(ls, q, goOn)
		return route
	}
}

func TestEpochWrapsRound(t *testing.T) {
	g := grid.Graph{Open: gridtest.Noise(1, 12, 12, 0.8)}
	var s Search
	var d Detours
	for _, find := range []func(Query) Route{s.jumpOn(NewLanes(g)), func(q Query) Route { return d.Hadlock(raw.Plane(g.Open), &q, goOn) }} {
		queries := 0
		checkSteps(t, g, find, func() {
			queries++
			if queries%9 == 0 {
				s.epoch, d.epoch = max(s.epoch, math.MaxUint32-2*epochStep+1), max(d.epoch, math.MaxUint32-1)
			}
		})
	}
}

// TestJumpPointsAreFewAndKept goes round a wall on open ground, twice.
func TestJumpPointsAreFewAndKept(t *testing.T) {
	open := grid.FullMask(100, 100)
	for x := range 90 {
		open.Set(image.Pt(x, 90), false)
	}
	var s Search
	var work [2]int
	lanes := NewLanes(grid.Graph{Open: open, Moves: grid.EightNoCut})
	for i := range work {
		s.Jump(lanes, Query{Longest: math.Inf(1), Goals: []image.Point{{0, 99}}}, func(w int) bool { work[i] += w; return true })
	}
	if len(s.points) > 50 || work[1] >= work[0] {
		t.Errorf("%d jump points, and the searches did %v work", len(s.points), work)
	}
}

func TestRoomyDoubles(t *testing.T) {
	allocs := testing.AllocsPerRun(1, func() {
		var edges []edge
		for len(edges) < 128<<5 {
			edges = append(roomy(edges), edge{})
		}
	})
	if allocs > 6 {
		t.Errorf("%v allocations; want 6 at most", allocs)
	}
}

func TestEdgesAreKeptUpToALimit(t *testing.T) {
	defer func(limit int) { maxEdges = limit }(maxEdges)
	g, most := grid.Graph{Open: gridtest.Noise(1, 24, 24, 0.8)}, map[int]int{}
	for _, maxEdges = range []int{maxEdges, 100} {
		var s Search
		lanes := NewLanes(g)
		checkSteps(t, g, s.jumpOn(lanes), func() {
			s.prepare(lanes)
			most[maxEdges] = max(most[maxEdges], len(s.edges))
		})
	}
	if most[100] > 100 || most[100] < 50 || most[1<<21] < 500 {
		t.Errorf("by limit, the most edges that a search inherited: %v", most)
	}
}

func TestRunsKeepToTheirBound(t *testing.T) {
	longest := 0
	for end := runLimit; end < 3*runLimit; end++ {
		open := grid.FullMask(3*runLimit, 1)
		open.Set(image.Pt(end, 0), false)
		l := NewLanes(grid.Graph{Open: open}).along(east)
		for x := range 64 {
			steps, _ := l.run(l.bit(image.Pt(x, 0)), runLimit)
			longest = max(longest, steps)
		}
	}
	if longest != longestRun {
		t.Errorf("the longest run has %d steps, and the bound is %d", longest, longestRun)
	}
}

// TestManyGoalsAreLeftToDijkstra has goals all round a ring, behind a wall with one gap.
func TestManyGoalsAreLeftToDijkstra(t *testing.T) {
	open, from := gridtest.Noise(1, 60, 60, 0.9), image.Pt(30, 30)
	var rim []image.Point
	for p := range open.Clone().All() {
		if p.X == 0 || p.Y == 0 {
			rim = append(rim, p)
		}
	}
	for i := range 59 {
		open.Set(image.Pt(i, 1), false)
		open.Set(image.Pt(1, i), false)
	}
	open.Set(from, true)
	rim = slices.DeleteFunc(rim, func(p image.Point) bool { return !open.Has(p) })
	var s Search
	lanes := NewLanes(grid.Graph{Open: open, Moves: grid.EightNoCut})
	for goals, want := range map[int]bool{manyTargets: true, len(rim): false} {
		if _, finished := s.Jump(lanes, Query{Longest: math.Inf(1), From: from, Goals: slices.Clone(rim[:goals]), OpenCells: open.Count()}, goOn); finished != want {
			t.Errorf("%d goals: finished is %t", goals, finished)
		}
	}
}

// Many goals are no reason to give up if they are far over open ground, or if one is much the nearest.
func TestManyGoalsAreServedWhereThatIsQuick(t *testing.T) {
	open := grid.FullMask(200, 200)
	for x := range 20 {
		open.Set(image.Pt(x, 3), false)
	}
	var far []image.Point
	for p := range grid.FullMask(200, 10).All() {
		far = append(far, p.Add(image.Pt(0, 190)))
	}
	var s Search
	lanes := NewLanes(grid.Graph{Open: open, Moves: grid.EightNoCut})
	for _, goals := range [][]image.Point{far[:2*manyTargets], append(far, image.Pt(0, 5))} {
		if route, finished := s.Jump(lanes, Query{Longest: math.Inf(1), Goals: goals, OpenCells: open.Count()}, goOn); !finished || route.Cells == nil {
			t.Errorf("%d goals: got %v, and finished is %t", len(goals), route, finished)
		}
	}
}
