package backtrack_test

// These are the benchmarks of tours and placements that run without -slow.

import (
	"fmt"
	"image"
	"math/big"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// benchmarkAnswer times a count, and checks its answer.
func benchmarkAnswer(b *testing.B, name string, want int64, count func() (*big.Int, error)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if got, err := count(); err != nil || got.Int64() != want {
				b.Fatalf("got %v, %v; want %d", got, err, want)
			}
		}
	})
}

// BenchmarkKnightProblem counts the knight's tours from a corner (OpenJudge 4123).
// The first board is the judge's sample. Past 5×6 the textbook's search takes too long.
func BenchmarkKnightProblem(b *testing.B) {
	for _, c := range []struct {
		w, h  int
		tours int64
	}{{4, 5, 32}, {5, 5, 304}, {5, 6, 4542}, {6, 6, 524486}} {
		g, size := fullBoard(c.w, c.h, grid.Knight), fmt.Sprintf("%dx%d/", c.w, c.h)
		benchmarkAnswer(b, size+"CountTours", c.tours, func() (*big.Int, error) { return backtrack.CountTours(b.Context(), g, image.Point{}, nil) })
		if c.w*c.h <= 30 {
			search, n := newTextbookTours(g), new(big.Int)
			benchmarkAnswer(b, size+"textbook", c.tours, func() (*big.Int, error) { return n.SetInt64(search.count(0, c.w*c.h-1)), nil })
		}
	}
}

// textbookTours is the textbook's search for tours, with each cell's moves listed beforehand.
type textbookTours struct {
	moves [][]int
	seen  []bool
}

func newTextbookTours(g grid.Graph) *textbookTours {
	size := g.Bounds().Max
	s := &textbookTours{make([][]int, size.X*size.Y), make([]bool, size.X*size.Y)}
	for p := range g.Open.All() {
		for q := range g.Neighbors(p) {
			s.moves[p.Y*size.X+p.X] = append(s.moves[p.Y*size.X+p.X], q.Y*size.X+q.X)
		}
	}
	return s
}

func (s *textbookTours) count(at, left int) (tours int64) {
	if left == 0 {
		return 1
	}
	s.seen[at] = true
	for _, next := range s.moves[at] {
		if !s.seen[next] {
			tours += s.count(next, left-1)
		}
	}
	s.seen[at] = false
	return tours
}

// BenchmarkRooksProblem counts the ways to place k rooks (POJ 1321), whose judge
// allows boards up to 8×8. The first board is the judge's sample.
func BenchmarkRooksProblem(b *testing.B) {
	for _, c := range []struct {
		name  string
		board *grid.Mask
		k     int
	}{
		{"4-rooks-4x4-diagonal", diagonalBoard(4), 4},
		{"5-rooks-8x8-half-filled", gridtest.Noise(1, 8, 8, 0.5), 5},
		{"6-rooks-8x8-full", squareBoard(8), 6},
	} {
		rows, n := make([][]int, c.board.Bounds().Dy()), new(big.Int)
		for p := range c.board.All() {
			rows[p.Y] = append(rows[p.Y], p.X)
		}
		want := textbookRooks(rows, c.k, 0)
		benchmarkAnswer(b, c.name+"/CountPlacements", want, func() (*big.Int, error) {
			return backtrack.CountPlacements(b.Context(), c.board, backtrack.Rook, c.k, nil)
		})
		benchmarkAnswer(b, c.name+"/textbook", want, func() (*big.Int, error) { return n.SetInt64(textbookRooks(rows, c.k, 0)), nil })
	}
}

// textbookRooks picks the next row that gets a rook. A row lists the columns of its
// squares, and taken has a bit for each column that is in use.
func textbookRooks(rows [][]int, k int, taken uint) (ways int64) {
	if k == 0 {
		return 1
	}
	for ; len(rows) >= k; rows = rows[1:] {
		for _, x := range rows[0] {
			if taken&(1<<x) == 0 {
				ways += textbookRooks(rows[1:], k-1, taken|1<<x)
			}
		}
	}
	return ways
}

func BenchmarkToursAndPaths(b *testing.B) {
	benchmarkCalls(b,
		findingCall("FindTour/knight-8x8", fullBoard(8, 8, grid.Knight), &image.Point{}),
		findingCall("FindTour/knight-1000x1000", fullBoard(1000, 1000, grid.Knight), &image.Point{}),
		findingCall("FindTour/knight-100x100-20-holes", boardWithHoles(1, 100, 10, grid.Knight), &image.Point{}))
	benchmarkTourWork(b, nil, nil,
		tourWork{"CountClosedTours", fullBoard(6, 7, grid.Knight)},
		tourWork{"CountPaths", fullBoard(10, 10, grid.Four)},
		tourWork{"LongestPathTo", fullBoard(30, 30, grid.Four)})
}

func BenchmarkPlacements(b *testing.B) {
	benchmarkCalls(b,
		polynomialCall("RookPolynomial/20x20-half-filled", gridtest.Noise(1, 20, 20, 0.5)),
		placingCall("CountPlacements/12-queens-12x12", squareBoard(12), backtrack.Queen, 12),
		placingCall("CountPlacements/8-knights-8x8", squareBoard(8), backtrack.Knight, 8),
		findPlacementCall("FindPlacement/1000-queens-1000x1000", squareBoard(1000), backtrack.Queen, 1000))
}
