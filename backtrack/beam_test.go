package backtrack_test

// A race hides an engine that never wins it, so these tests run each alone.

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/frontier"
	"example.com/gridsearch.git/internal/work/budget"
)

func TestBeamFindsATourIfThereIsOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, b := drawPlainCase(t), budget.New(t.Context(), budget.Terms{})
		g := adjacency.New(b, c.g)
		if !g.TwoWay || g.Len() < 3 {
			return
		}
		for end, want := range map[int32][][]image.Point{adjacency.Anywhere: c.tours, g.Index(c.to): c.toursTo()} {
			var tour []image.Point
			if goal := g.OpenGoal(b, g.Index(c.from), end); goal != nil {
				tour = g.AppendPoints(nil, frontier.FindTour(b, g, goal))
			}
			wantOneOf(t, "a tour", tour, want)
		}
		var loop []int32
		if goal := g.ClosedGoal(b); goal != nil {
			loop = frontier.FindTour(b, g, goal)
		}
		if (loop != nil) != (c.closed > 0) || loop != nil && (len(loop) != g.Len() || !g.Leads(loop[g.Len()-1], loop[0])) {
			t.Fatalf("the closed tour is %v, and there are %d", loop, c.closed)
		}
		if loop != nil {
			wantSimplePath(t, c.g, g.AppendPoints(nil, loop))
		}
	})
}

func TestBeamFindsTheBestScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, b := drawPlainCase(t), budget.New(t.Context(), budget.Terms{})
		g := adjacency.Reachable(b, c.g, c.from)
		if !g.TwoWay || g.Len() < 3 {
			return
		}
		bonus := rapid.SliceOfN(rapid.Int32Range(-2, 4), g.Len(), g.Len()).Draw(t, "bonus")
		score := func(path []image.Point) int32 {
			if len(path) < 2 || bonus[g.Index(path[len(path)-1])] < 0 {
				return -1
			}
			return int32(len(path)-1) + bonus[g.Index(path[len(path)-1])]
		}
		want := int32(-1)
		plainWalk(c.g, c.from, func(path []image.Point) bool {
			want = max(want, score(path))
			return true
		})
		best, known := []image.Point{c.from}, frontier.Bounds{Least: -1, Most: 1000}
		frontier.Longest(b, g, g.Index(c.from), bonus, &known, func(path []int32) { best = g.AppendPoints(nil, path) })
		wantSimplePath(t, c.g, best)
		if best[0] != c.from || score(best) != want || known != (frontier.Bounds{Least: want, Most: want}) {
			t.Fatalf("%v scores %d, with the bounds %v; want %d", best, score(best), known, want)
		}
	})
}

// wantOneOf checks that got is among the paths of want, or empty if there are none.
func wantOneOf(t rapid.TB, what string, got []image.Point, want [][]image.Point) {
	t.Helper()
	if len(got)+len(want) > 0 && !slices.ContainsFunc(want, func(path []image.Point) bool { return slices.Equal(path, got) }) {
		t.Fatalf("%s is %v, want one of %v", what, got, want)
	}
}
