package backtrack_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// pocket returns an open n×n board whose first 11×5 cells are walled off.
func pocket(n int) grid.Graph {
	g := fullBoard(n, n, grid.Four)
	for i := range 12 {
		g.Open.Set(image.Pt(i, 5), false)
		g.Open.Set(image.Pt(11, min(i, 5)), false)
	}
	return g
}

func firstError[T any](seq func(func(T, error) bool)) error {
	for _, err := range seq {
		return err
	}
	return nil
}

func pocketCalls(tb testing.TB, g grid.Graph) map[string]func() error {
	ctx, from, to := tb.Context(), image.Pt(0, 0), image.Pt(10, 4)
	return map[string]func() error{
		"CountPaths":    func() error { return errorOnly(backtrack.CountPaths(ctx, g, from, to, nil)) },
		"CountTours":    func() error { return errorOnly(backtrack.CountTours(ctx, g, from, nil)) },
		"LongestPath":   func() error { return errorOnly(backtrack.LongestPath(ctx, g, from, nil)) },
		"LongestPathTo": func() error { return errorOnly(backtrack.LongestPathTo(ctx, g, from, to, nil)) },
		"Paths":         func() error { return firstError(backtrack.Paths(ctx, g, from, to, nil)) },
		"Search":        func() error { return firstError(backtrack.Search(ctx, g, backtrack.Rules[int]{}, from, 0, nil)) },
	}
}

func TestASearchCostsWhatItVisits(t *testing.T) {
	const n = 4096
	g := pocket(n)
	g.Allow = func(from, _ image.Point) bool {
		if from.X > 10 || from.Y > 4 {
			t.Fatalf("a step from %v is looked at", from)
		}
		return true
	}
	for name, call := range pocketCalls(t, g) {
		var err error
		if took := bytesTaken(func() { err = call() }); err != nil || took >= n*n/8 {
			t.Errorf("%s: error %v after %d bytes; want less than a bit for each cell", name, err, took)
		}
	}
}

func BenchmarkSmallPocket(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, n := range []int{16, 1024} {
		calls := pocketCalls(b, pocket(n))
		for _, name := range slices.Sorted(maps.Keys(calls)) {
			b.Run(fmt.Sprintf("call=%s/side=%d", name, n), func(b *testing.B) {
				for b.Loop() {
					if err := calls[name](); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
