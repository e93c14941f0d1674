package backtrack_test

import (
	"cmp"
	"errors"
	"image"
	"iter"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func fullBoard(w, h int, moves grid.Neighborhood) grid.Graph {
	return grid.Graph{Open: grid.FullMask(w, h), Moves: moves}
}

// wantCount returns a function that checks the results of a count.
func wantCount(t rapid.TB, what string, want int) func(*big.Int, error) {
	return func(got *big.Int, err error) {
		t.Helper()
		if err != nil || got.Cmp(big.NewInt(int64(want))) != 0 {
			t.Fatalf("%s = %v, %v; want %d", what, got, err, want)
		}
	}
}

// wantPaths checks that seq yields the paths of want, in any order.
func wantPaths(t rapid.TB, what string, seq iter.Seq2[[]image.Point, error], want [][]image.Point) {
	t.Helper()
	var got [][]image.Point
	for path, err := range seq {
		if err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		got = append(got, path)
	}
	order := func(a, b []image.Point) int {
		return slices.CompareFunc(a, b, func(p, q image.Point) int { return cmp.Or(p.Y-q.Y, p.X-q.X) })
	}
	slices.SortFunc(got, order)
	slices.SortFunc(want, order)
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestToursAndPathsAgainstTextbook(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		c := drawPlainCase(t)
		opt := &backtrack.Options{Workers: rapid.IntRange(0, 2).Draw(t, "workers")}
		wantPaths(t, "Tours", backtrack.Tours(ctx, c.g, c.from, opt), c.tours)
		wantPaths(t, "Paths", backtrack.Paths(ctx, c.g, c.from, c.to, opt), c.paths)
		wantCount(t, "CountTours", len(c.tours))(backtrack.CountTours(ctx, c.g, c.from, opt))
		wantCount(t, "CountClosedTours", c.closed)(backtrack.CountClosedTours(ctx, c.g, opt))
		wantCount(t, "CountPaths", len(c.paths))(backtrack.CountPaths(ctx, c.g, c.from, c.to, opt))
	})
}

func TestAFixedEndAgainstTextbook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx, c := t.Context(), drawPlainCase(t)
		if len(c.tours) > 0 && rapid.Bool().Draw(t, "an end that has tours") {
			tour := rapid.SampledFrom(c.tours).Draw(t, "tour")
			c, _ = solvePlainly(c.g, c.from, tour[len(tour)-1])
		}
		wantPaths(t, "ToursTo", backtrack.ToursTo(ctx, c.g, c.from, c.to, nil), c.toursTo())
		wantCount(t, "CountToursTo", len(c.toursTo()))(backtrack.CountToursTo(ctx, c.g, c.from, c.to, nil))
		wantFound := func(what string, want [][]image.Point) func([]image.Point, error) {
			return func(got []image.Point, err error) {
				if len(want) > 0 && err != nil || len(want) == 0 && !errors.Is(err, backtrack.ErrNoSolution) {
					t.Fatalf("%s: error %v, with %d to find", what, err, len(want))
				}
				wantOneOf(t, what, got, want)
			}
		}
		wantFound("FindTourTo", c.toursTo())(backtrack.FindTourTo(ctx, c.g, c.from, c.to, nil))
		most := 0
		for _, path := range c.paths {
			most = max(most, len(path))
		}
		longest := slices.DeleteFunc(c.paths, func(path []image.Point) bool { return len(path) < most })
		wantFound("LongestPathTo", longest)(backtrack.LongestPathTo(ctx, c.g, c.from, c.to, nil))
	})
}

func TestABadEndIsNamed(t *testing.T) {
	_, err := backtrack.FindTourTo(t.Context(), fullBoard(3, 3, grid.Four), image.Pt(0, 0), image.Pt(3, 1), nil)
	if !errors.Is(err, grid.ErrOutside) || !strings.Contains(err.Error(), "goal (3,1)") {
		t.Errorf("error %v, want ErrOutside for the goal (3,1)", err)
	}
}

func TestToursOverAllStartsEitherWayRound(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, c := range []struct {
		w, h  int
		moves grid.Neighborhood
		want  int
	}{
		{5, 6, grid.Knight, 37568}, {6, 5, grid.Knight, 37568},
		{5, 2, grid.Four, 44}, {2, 5, grid.Four, 44},
		{1, 1, grid.Knight, 1},
	} {
		g := fullBoard(c.w, c.h, c.moves)
		for range 2 {
			counted, listed := new(big.Int), 0
			for start := range g.Open.All() {
				n, err := backtrack.CountTours(t.Context(), g, start, nil)
				if err != nil {
					t.Fatal(err)
				}
				counted.Add(counted, n)
				if start.X == 0 && start.Y == 0 {
					for range backtrack.Tours(t.Context(), g, start, nil) {
						listed++
					}
					wantCount(t, "CountTours beside Tours", listed)(n, nil)
				}
			}
			wantCount(t, "tours of "+g.Bounds().Max.String(), c.want)(counted, nil)
		}
		if !g.Open.Equal(grid.FullMask(c.w, c.h)) {
			t.Errorf("the searches left the board as\n%v", g.Open)
		}
	}
}
