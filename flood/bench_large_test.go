package flood_test

import (
	"image"
	"math"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func BenchmarkLabelAndLargestArea(b *testing.B) {
	const side = 1024
	open, plain := gridtest.Noise(1, side, side, 0.6), gridtest.NewPlain(side)
	rimmed := plain.Rimmed(open)
	gridtest.Versus(b, "1024x1024", func(int) { largestArea(open) }, func(int) { plain.Largest(rimmed) })
}

func BenchmarkDistances(b *testing.B) {
	const side = 512
	open, middle, plain := gridtest.Noise(1, side, side, 0.9), image.Pt(side/2, side/2), gridtest.NewPlain(side)
	open.Set(middle, true)
	rimmed := plain.Rimmed(open)
	gridtest.Versus(b, "512x512", func(int) { must(flood.Distances(grid.Graph{Open: open}, middle)) }, func(int) { plain.Flood(rimmed, middle) })
	if gridtest.Slow() {
		for _, moves := range []grid.Neighborhood{grid.Eight, grid.EightNoCut, grid.Hex} {
			gridtest.Time(b, "512x512/"+moves.String(), func(int) { must(flood.Distances(grid.Graph{Open: open, Moves: moves}, middle)) })
		}
	}
}

// Plain code asks Sees about each cell.
func BenchmarkVisible(b *testing.B) {
	m, from := gridtest.Noise(1, 81, 81, 0.95), image.Pt(40, 40)
	gridtest.Versus(b, "81x81", func(int) { must(flood.Visible(m, from, 40)) }, func(int) { plainVisible(m, from, 40) })
}

// Plain code recurses.
func BenchmarkCutCells(b *testing.B) {
	const side = 512
	g, open := grid.Graph{Open: gridtest.Noise(1, side, side, 0.7)}, make([]bool, side*side)
	for p := range g.Open.All() {
		open[p.Y*side+p.X] = true
	}
	gridtest.Versus(b, "512x512", func(int) { must(flood.CutCells(g)) }, func(int) { plainCutCells(open, side) })
}

// Plain code floods from the edges with container/heap.
func BenchmarkFillSinks(b *testing.B) {
	const side = 512
	g, heights, edges := grid.Graph{Open: grid.FullMask(side, side)}, gridtest.Terrain(1, side, 128, 1), grid.New[int32](side, side)
	for p := range g.Open.Shrink(grid.Four).Invert().All() {
		edges.Set(p, 1)
	}
	gridtest.Versus(b, "512x512", func(int) { must(flood.FillSinks(g, heights, nil)) }, func(int) { plainWatershed(g, heights, edges) })
}

// Plain code floods with container/heap.
func BenchmarkWatershed(b *testing.B) {
	const side = 512
	g := grid.Graph{Open: grid.FullMask(side, side)}
	heights := grid.Map(gridtest.Terrain(1, side, 128, 1), func(v float32) uint8 { return uint8(v * 255) })
	markers := must(flood.Minima(g, heights)).Grid()
	gridtest.Versus(b, "512x512", func(int) { must(flood.Watershed(g, heights, markers)) }, func(int) { plainWatershed(g, heights, markers) })
}

func BenchmarkClearance(b *testing.B) {
	m := gridtest.Blocks(1, 512, 512, 0.9, image.Pt(4, 4))
	gridtest.Versus(b, "512x512", func(int) { flood.Clearance(m) }, func(int) { searchClearance(m) })
}

// searchClearance looks round each cell in growing squares, until none can be nearer.
func searchClearance(m *grid.Mask) *grid.Grid[float64] {
	out, obstacles := grid.New[float64](m.Bounds().Dx(), m.Bounds().Dy()), m.Invert()
	for p := range m.All() {
		square := math.MaxInt
		for r := 1; r*r < square; r++ {
			for i := -r; i < r; i++ {
				if obstacles.Has(p.Add(image.Pt(i, -r))) || obstacles.Has(p.Add(image.Pt(r, i))) ||
					obstacles.Has(p.Add(image.Pt(-i, r))) || obstacles.Has(p.Add(image.Pt(-r, -i))) {
					square = min(square, r*r+i*i)
				}
			}
		}
		out.Set(p, math.Sqrt(float64(square)))
	}
	return out
}
