package flood

import (
	"fmt"
	"image"
	"math"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// perCell times work, and reports the time divided by the number of cells.
func perCell(b *testing.B, cells int, work func()) {
	work()
	for b.Loop() {
		work()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(cells), "ns/cell")
}

// benchPaint labels and paints a square of blocks.
func benchPaint(b *testing.B, side, workers int) {
	g, l := grid.Graph{Open: gridtest.Blocks(1, side, side, 0.5, image.Pt(16, 16))}, Labeler{Workers: workers}
	perCell(b, side*side, func() {
		labels, err := l.Label(g)
		if err != nil {
			b.Fatal(err)
		}
		labels.Grid()
	})
}

// BenchmarkStrips shows from what size a second strip pays, for cellsPerStrip.
func BenchmarkStrips(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, side := range []int{512, 1024, 1448, 2048} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("side=%d/workers=%d", side, workers), func(b *testing.B) { benchPaint(b, side, workers) })
		}
	}
}

// BenchmarkPaintSize has sizes on both sides of where painting goes past the cache.
func BenchmarkPaintSize(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, side := range []int{1024, 1440, 1456, 2048, 4096} {
		b.Run(fmt.Sprint("side=", side), func(b *testing.B) { benchPaint(b, side, 1) })
	}
}

// BenchmarkSmallRegion reaches a whole grid in both ways. The ratio of their
// times is what smallRegion divides by.
func BenchmarkSmallRegion(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	const side = 512
	sub, seeds := whole(grid.Graph{Walls: grid.New[grid.Walls](side, side)}, image.Pt(side, side)), []image.Point{{}}
	b.Run("by=cell", func(b *testing.B) {
		perCell(b, side*side, func() { reachByCell(bitplane.New(side, side), sub, seeds, math.MaxInt) })
	})
	b.Run("by=label", func(b *testing.B) {
		perCell(b, side*side, func() { reachByLabel(bitplane.New(side, side), sub, seeds, 1) })
	})
}
