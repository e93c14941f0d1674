package flood_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// checkOften runs a property on five times rapid's usual number of cases.
func checkOften(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	t.Parallel()
	for range gridtest.Fewer(5) {
		rapid.Check(t, property)
	}
}

func anyGraph(t *rapid.T) grid.Graph {
	w, h := gridtest.Size(t)
	return gridtest.Graph(t, w, h)
}

func drawn(text string) *grid.Mask { return grid.Select(grid.MustParse(text), '#') }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// plainLabels lists every step in both directions, and floods from each
// unlabeled cell in reading order.
func plainLabels(g grid.Graph) (labels *grid.Grid[int32], count int) {
	size := g.Bounds().Max
	joined := grid.New[[]image.Point](size.X, size.Y)
	for _, p := range oracle.Cells(g) {
		for _, q := range oracle.Neighbors(g, p) {
			joined.Set(p, append(joined.At(p), q))
			joined.Set(q, append(joined.At(q), p))
		}
	}
	labels = grid.New[int32](size.X, size.Y)
	for _, p := range oracle.Cells(g) {
		if labels.At(p) != 0 {
			continue
		}
		count++
		for queue := []image.Point{p}; len(queue) > 0; queue = queue[1:] {
			if q := queue[0]; labels.At(q) == 0 {
				labels.Set(q, int32(count))
				queue = append(queue, joined.At(q)...)
			}
		}
	}
	return labels, count
}

func plainReach(g grid.Graph, seeds ...image.Point) *grid.Mask {
	reached := grid.NewMask(g.Bounds().Dx(), g.Bounds().Dy())
	for queue := append([]image.Point(nil), seeds...); len(queue) > 0; queue = queue[1:] {
		if p := queue[0]; !reached.Has(p) {
			reached.Set(p, true)
			queue = append(queue, oracle.Neighbors(g, p)...)
		}
	}
	return reached
}

// restricted returns g with a further veto on its steps.
func restricted(g grid.Graph, also func(from, to image.Point) bool) grid.Graph {
	allow := g.Allow
	g.Allow = func(from, to image.Point) bool { return (allow == nil || allow(from, to)) && also(from, to) }
	return g
}
