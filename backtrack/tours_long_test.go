package backtrack_test

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/dfs"
	"example.com/gridsearch.git/backtrack/internal/paths/frontier"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
	"example.com/gridsearch.git/internal/work/budget"
)

// Corridors have so few paths that the textbook search can often list them all,
// however long they are. Where it gives up, the graph is left out.
func TestPathsOnLongBoards(t *testing.T) {
	t.Parallel()
	solved := 0
	for name, g := range gridtest.LongGraphs(1, 3) {
		cells := oracle.Cells(g)
		if c, ok := solvePlainly(g, cells[0], cells[len(cells)-1]); ok {
			solved++
			t.Run(name, func(t *testing.T) { checkEveryPathCall(t, c) })
		}
	}
	if solved == 0 || solved < 20 && !testing.Short() {
		t.Errorf("the textbook search solved only %d graphs", solved)
	}
}

// These boards have tours: a hairpin from its tip, and a closed one once its tips are joined.
func TestToursOfLongCorridors(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	for i, n := range []int{63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, gridtest.Longest} {
		way, hairpin := gridtest.Ways()[i%4], gridtest.Hairpin(n)
		loop := hairpin.Clone()
		loop.Set(image.Pt(n-1, 1), true)
		for name, m := range map[string]*grid.Mask{"hairpin": hairpin, "loop": loop} {
			t.Run(fmt.Sprintf("%s-%d-%v", name, n, way), func(t *testing.T) {
				c, ok := solvePlainly(grid.Graph{Open: way.Turn(m)}, way.Point(m, image.Pt(n-1, 0)), way.Point(m, image.Pt(n-1, 2)))
				if !ok || len(c.tours) == 0 {
					t.Fatalf("the textbook search found %d tours, and finished is %t", len(c.tours), ok)
				}
				checkEveryPathCall(t, c)
			})
		}
	}
}

// checkEveryPathCall compares each call on tours and paths, and each counting
// engine alone, with what the textbook search found.
func checkEveryPathCall(t *testing.T, c plainCase) {
	ctx := t.Context()
	wantPaths(t, "Tours", backtrack.Tours(ctx, c.g, c.from, nil), c.tours)
	wantPaths(t, "ToursTo", backtrack.ToursTo(ctx, c.g, c.from, c.to, nil), c.toursTo())
	wantPaths(t, "Paths", backtrack.Paths(ctx, c.g, c.from, c.to, nil), c.paths)
	wantCount(t, "CountTours", len(c.tours))(backtrack.CountTours(ctx, c.g, c.from, nil))
	wantCount(t, "CountToursTo", len(c.toursTo()))(backtrack.CountToursTo(ctx, c.g, c.from, c.to, nil))
	wantCount(t, "CountClosedTours", c.closed)(backtrack.CountClosedTours(ctx, c.g, nil))
	wantCount(t, "CountPaths", len(c.paths))(backtrack.CountPaths(ctx, c.g, c.from, c.to, nil))
	wantFound(ctx, t, c.g, &c.from, len(c.tours) > 0)
	wantFound(ctx, t, c.g, nil, c.closed > 0)
	wantLongest(t, c.g, c.from, c.longest)

	wantAny := func(what string, want [][]image.Point) func([]image.Point, error) {
		return func(got []image.Point, err error) {
			if len(want) > 0 && err != nil || len(want) == 0 && !errors.Is(err, backtrack.ErrNoSolution) {
				t.Fatalf("%s: error %v, with %d to find", what, err, len(want))
			}
			wantOneOf(t, what, got, want)
		}
	}
	wantAny("FindTourTo", c.toursTo())(backtrack.FindTourTo(ctx, c.g, c.from, c.to, nil))
	most := 0
	for _, path := range c.paths {
		most = max(most, len(path))
	}
	longest := slices.DeleteFunc(slices.Clone(c.paths), func(path []image.Point) bool { return len(path) < most })
	wantAny("LongestPathTo", longest)(backtrack.LongestPathTo(ctx, c.g, c.from, c.to, nil))

	want := map[string]int{"tours": len(c.tours), "closed tours": c.closed, "paths": len(c.paths), "tours to": len(c.toursTo())}
	counts, twoWay := forcedCounts(ctx, c.g, c.from, c.to, 2)
	for name, count := range counts {
		wantCount(t, name+" by search", want[name])(count.bySearch(dfs.NoLimit))
		if twoWay {
			wantCount(t, name+" by frontier", want[name])(count.byFrontier())
		}
	}
	checkBeam(t, c)
}

// checkBeam runs the beam search alone, since it seldom wins a race along a corridor.
func checkBeam(t *testing.T, c plainCase) {
	b := budget.New(t.Context(), budget.Terms{})
	g := adjacency.Reachable(b, c.g, c.from)
	if !g.TwoWay || g.Len() < 3 {
		return
	}
	var longest []image.Point
	known := frontier.Bounds{Least: -1, Most: int32(g.Len())}
	frontier.Longest(b, g, g.Index(c.from), make([]int32, g.Len()), &known, func(path []int32) { longest = g.AppendPoints(nil, path) })
	if len(longest) != c.longest || longest[0] != c.from {
		t.Fatalf("the beam's longest path has %d cells, want %d from %v", len(longest), c.longest, c.from)
	}
	wantSimplePath(t, c.g, longest)
	if g.Len() == len(oracle.Cells(c.g)) {
		var tour []image.Point
		if goal := g.OpenGoal(b, g.Index(c.from), adjacency.Anywhere); goal != nil {
			tour = g.AppendPoints(nil, frontier.FindTour(b, g, goal))
		}
		wantOneOf(t, "the beam's tour", tour, c.tours)
	}
}
