package backtrack_test

import (
	"image"
	"strconv"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func benchmarkCalls(b *testing.B, calls ...engineCall) {
	for _, c := range calls {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c.call(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func largePlacingCalls() []engineCall {
	return []engineCall{
		polynomialCall("half-filled-24", gridtest.Noise(1, 24, 24, 0.5)),
		polynomialCall("staircase-1000", staircaseBoard(1000)),
		polynomialCall("band-1000", bandBoard(1000)),
		polynomialCall("derangements-1000", derangementBoard(1000)),
		polynomialCall("menages-1000", menageBoard(1000)),
		polynomialCall("blocks-1000", shuffledBoard(1000, func(x, y int) bool { return x/10 == y/10 && (x*y+x/3+y)%3 != 0 })),
		placingCall("3-rooks-4000", gridtest.Noise(1, 4000, 4000, 0.5), backtrack.Rook, 3),
		placingCall("5-rooks-4000", gridtest.Noise(1, 4000, 4000, 0.5), backtrack.Rook, 5),
		placingCall("6-rooks-60", gridtest.Noise(1, 60, 60, 0.5), backtrack.Rook, 6),
		placingCall("200-bishops-200", squareBoard(200), backtrack.Bishop, 200),
		placingCall("8-kings-8", squareBoard(8), backtrack.King, 8),
		placingCall("8-knights-8", squareBoard(8), backtrack.Knight, 8),
		placingCall("20-kings-20", squareBoard(20), backtrack.King, 20),
		placingCall("12-knights-12", squareBoard(12), backtrack.Knight, 12),
		placingCall("4-knights-1000", squareBoard(1000), backtrack.Knight, 4),
		placingCall("3-queens-1000", squareBoard(1000), backtrack.Queen, 3),
		placingCall("16-queens-16", squareBoard(16), backtrack.Queen, 16),
		firstPlacementCall("first-1000-rooks", gridtest.Noise(1, 1000, 1000, 0.5), backtrack.Rook, 1000),
		firstPlacementCall("first-60-queens", squareBoard(60), backtrack.Queen, 60),
	}
}

func largeFindingCalls() []engineCall {
	corner := &image.Point{}
	return []engineCall{
		findingCall("1000x1000", fullBoard(1000, 1000, grid.Knight), &image.Point{333, 500}),
		findingCall("1000x1000-closed", fullBoard(1000, 1000, grid.Knight), nil),
		findingCall("999x999", fullBoard(999, 999, grid.Knight), &image.Point{333, 501}),
		findingCall("3163x3163", fullBoard(3163, 3163, grid.Knight), corner),
		findingCall("3x333333", fullBoard(3, 333333, grid.Knight), &image.Point{1, 1001}),
		findingCall("4x250000", fullBoard(4, 250000, grid.Knight), &image.Point{0, 1001}),
		findingCall("200000x5", fullBoard(200000, 5, grid.Knight), &image.Point{1001, 2}),
		findingCall("40x40-6-holes", boardWithHoles(1, 40, 3, grid.Knight), corner),
		findingCall("40x40-6-holes-closed", boardWithHoles(1, 40, 3, grid.Knight), nil),
		findingCall("40x40-6-holes-zebra", boardWithHoles(1, 40, 3, grid.Leaper(2, 3)), corner),
		findingCall("1000x1000-20-holes", boardWithHoles(1, 1000, 10, grid.Knight), corner),
		findingCall("1000x1000-king-2000-holes", boardWithHoles(1, 1000, 1000, grid.Eight), corner),
	}
}

func BenchmarkCountPlacements(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	benchmarkCalls(b, largePlacingCalls()...)
}

func BenchmarkFindTour(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	benchmarkCalls(b, largeFindingCalls()...)
}

// BenchmarkBands shows how narrow a band must be for RookPolynomial.
func BenchmarkBands(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for diagonals := 3; diagonals <= 8; diagonals++ {
		benchmarkCalls(b, polynomialCall(strconv.Itoa(diagonals)+"-diagonals", wideBandBoard(1000, diagonals)))
	}
	benchmarkCalls(b, polynomialCall("all-but-4", shuffledBoard(1000, func(x, y int) bool { return x-y < -2 || x-y > 1 })))
}
