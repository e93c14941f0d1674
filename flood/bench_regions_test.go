package flood_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// classMap has five classes in patches of about the given side, whose borders
// wander from row to row.
func classMap(n, patch int) *grid.Grid[uint8] {
	rng := rand.New(rand.NewPCG(1, 1))
	classes := grid.Map(grid.New[uint8](n/patch+2, n/patch+2), func(uint8) uint8 { return uint8(rng.IntN(5)) })
	drift := make([]int, n)
	for i := 1; i < n; i++ {
		drift[i] = min(max(drift[i-1]+rng.IntN(3)-1, 0), patch-1)
	}
	values := grid.New[uint8](n, n)
	for p := range values.All() {
		values.Set(p, classes.At(p.Add(image.Pt(drift[p.Y], drift[p.X])).Div(patch)))
	}
	return values
}

// textbookRegions is the four-way search that a programmer would write.
func textbookRegions(values *grid.Grid[uint8]) (count int32) {
	marks, steps := grid.New[int32](values.Bounds().Dx(), values.Bounds().Dy()), grid.Four.Steps()
	var stack []image.Point
	for first, v := range values.All() {
		if marks.At(first) != 0 {
			continue
		}
		count++
		marks.Set(first, count)
		for stack = append(stack, first); len(stack) > 0; {
			p := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, d := range steps {
				if q := p.Add(d); q.In(values.Bounds()) && marks.At(q) == 0 && values.At(q) == v {
					marks.Set(q, count)
					stack = append(stack, q)
				}
			}
		}
	}
	return count
}

func BenchmarkRegions(b *testing.B) {
	values := classMap(1024, 8)
	gridtest.Versus(b, "1024x1024", func(int) { must(flood.Regions(grid.Graph{}, values)) }, func(int) { textbookRegions(values) })
}
