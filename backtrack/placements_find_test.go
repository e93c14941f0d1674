package backtrack_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// wantPlacement checks that FindPlacement gives a valid placement if one exists,
// and ErrNoSolution if not.
func wantPlacement(t rapid.TB, board *grid.Mask, piece backtrack.Piece, k int, exists bool) {
	t.Helper()
	cells, err := backtrack.FindPlacement(context.Background(), board, piece, k, nil)
	if !exists {
		if cells != nil || !errors.Is(err, backtrack.ErrNoSolution) {
			t.Fatalf("%d pieces on %v: got %v, %v; want ErrNoSolution", k, board.Bounds(), cells, err)
		}
		return
	}
	taken := grid.NewMask(board.Bounds().Dx(), board.Bounds().Dy())
	for _, p := range cells {
		taken.Set(p, board.Has(p))
	}
	inOrder := slices.IsSortedFunc(cells, func(p, q image.Point) int { return cmp.Or(p.Y-q.Y, p.X-q.X) })
	if err != nil || cells == nil || len(cells) != k || taken.Count() != k || !inOrder {
		t.Fatalf("%d pieces on %v: got %v, %v", k, board.Bounds(), cells, err)
	}
	for _, d := range piece.Moves.Steps() {
		for _, p := range cells {
			for at := p.Add(d); at.In(board.Bounds()); at = at.Add(d) {
				if taken.Has(at) {
					t.Fatalf("%d pieces on %v: %v attacks %v", k, board.Bounds(), p, at)
				}
				if !piece.Slides {
					break
				}
			}
		}
	}
}

func wantMost(t rapid.TB, board *grid.Mask, piece backtrack.Piece, most int) {
	t.Helper()
	wantPlacement(t, board, piece, most, true)
	wantPlacement(t, board, piece, most+1, false)
}

// pittedBoard is n×n, with at most the given number of holes.
func pittedBoard(n, holes int) *grid.Mask {
	board, rng := squareBoard(n), rand.New(rand.NewPCG(uint64(n), 2))
	for range holes {
		board.Set(image.Pt(rng.IntN(n), rng.IntN(n)), false)
	}
	return board
}

func TestFindQueens(t *testing.T) {
	gridtest.SkipIfShort(t)
	for n := 1; n <= 100; n++ {
		wantPlacement(t, squareBoard(n), backtrack.Queen, n, n != 2 && n != 3)
		if n >= 8 {
			wantMost(t, pittedBoard(n, 5), backtrack.Queen, n)
		}
	}
}

// The walls' rows and columns have few cells, which crowd onto few diagonals. A
// search that looks only at rows stalls.
func TestFindQueensInRooms(t *testing.T) {
	for n, exists := range map[int]bool{40: false, 48: true} {
		board := squareBoard(n)
		for p := range squareBoard(n).All() {
			x, y := p.X%10, p.Y%10
			board.Set(p, (x != 9 || y == 5) && (y != 9 || x == 5))
		}
		wantPlacement(t, board, backtrack.Queen, n, exists)
	}
}

func TestFindTheMostOnRectangles(t *testing.T) {
	for _, w := range []int{3, 4, 5, 8, 17, 18, 30, 65} {
		for _, h := range []int{3, 6, 7, 18, 30} {
			board := grid.FullMask(w, h)
			wantMost(t, board, backtrack.Knight, (w*h+1)/2)
			wantMost(t, board, backtrack.Piece{}, (w*h+1)/2)
			wantMost(t, board, backtrack.King, (w+1)/2*((h+1)/2))
			wantMost(t, board, backtrack.Rook, min(w, h))
		}
		wantMost(t, squareBoard(w), backtrack.Bishop, 2*w-2)
	}
}

// These boards are past brute force, and large enough to branch deeply. The count
// comes from the transfer-matrix method.
func TestFindTheMostAsCounted(t *testing.T) {
	for seed := range uint64(gridtest.Fewer(250)) {
		rng := rand.New(rand.NewPCG(seed, 9))
		board := gridtest.Noise(seed, 5+rng.IntN(3), 8+rng.IntN(8), 0.75+0.25*rng.Float64())
		var moves []image.Point
		for range 3 + rng.IntN(4) {
			if d := image.Pt(rng.IntN(5)-2, rng.IntN(3)); d != (image.Point{}) {
				moves = append(moves, d)
			}
		}
		piece := backtrack.Piece{Moves: grid.Offsets(moves...)}
		refused := sort.Search(board.Count()+1, func(k int) bool {
			_, err := backtrack.FindPlacement(t.Context(), board, piece, k, nil)
			return err != nil
		})
		wantMost(t, board, piece, refused-1)
		wantCount(t, fmt.Sprint("seed ", seed), 0)(backtrack.CountPlacements(t.Context(), board, piece, refused, nil))
	}
}

// plainMostLeapers is the cells less a maximum matching, by Kőnig's theorem. It
// matches each attack both ways, which doubles the matching and needs no coloring.
func plainMostLeapers(board *grid.Mask, moves grid.Neighborhood) int {
	mate, steps := map[image.Point]image.Point{}, moves.Steps()
	var augment func(p image.Point, seen map[image.Point]bool) bool
	augment = func(p image.Point, seen map[image.Point]bool) bool {
		for _, d := range steps {
			if q := p.Add(d); board.Has(q) && !seen[q] {
				seen[q] = true
				if other, matched := mate[q]; !matched || augment(other, seen) {
					mate[q] = p
					return true
				}
			}
		}
		return false
	}
	for p := range board.All() {
		augment(p, map[image.Point]bool{})
	}
	return board.Count() - len(mate)/2
}

func TestFindTheMostLeapersAmongHoles(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, moves := range []grid.Neighborhood{grid.Knight, grid.Four, grid.Leaper(1, 1), grid.Leaper(1, 3), grid.Leaper(2, 3), grid.Leaper(0, 2)} {
		for seed, density := range []float64{1, 0.98, 0.9, 0.7, 0.5} {
			board := gridtest.Noise(uint64(seed), 18+seed, 19, density)
			wantMost(t, board, backtrack.Piece{Moves: moves}, plainMostLeapers(board, moves))
		}
	}
}

func largeFindPlacementCalls() []engineCall {
	holed := gridtest.Noise(1, 1000, 1000, 0.9)
	return []engineCall{
		findPlacementCall("88-queens", squareBoard(88), backtrack.Queen, 88),
		findPlacementCall("1000-queens", squareBoard(1000), backtrack.Queen, 1000),
		findPlacementCall("1000-queens-50-holes", pittedBoard(1000, 50), backtrack.Queen, 1000),
		findPlacementCall("162-knights-18", squareBoard(18), backtrack.Knight, 162),
		findPlacementCall("163-knights-18", squareBoard(18), backtrack.Knight, 163),
		findPlacementCall("450-knights-30", squareBoard(30), backtrack.Knight, 450),
		findPlacementCall("451-knights-30", squareBoard(30), backtrack.Knight, 451),
		findPlacementCall("500000-knights-1000", squareBoard(1000), backtrack.Knight, 500000),
		findPlacementCall("500001-knights-1000", squareBoard(1000), backtrack.Knight, 500001),
		findPlacementCall("too-many-knights-1000-holes", holed, backtrack.Knight, holed.Count()/2+250),
		findPlacementCall("250000-kings-1000", squareBoard(1000), backtrack.King, 250000),
		findPlacementCall("250001-kings-1000", squareBoard(1000), backtrack.King, 250001),
		findPlacementCall("1998-bishops-1000", squareBoard(1000), backtrack.Bishop, 1998),
		findPlacementCall("1999-bishops-1000", squareBoard(1000), backtrack.Bishop, 1999),
		findPlacementCall("999-rooks-staircase", staircaseBoard(1000), backtrack.Rook, 999),
	}
}

func BenchmarkFindPlacement(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	benchmarkCalls(b, largeFindPlacementCalls()...)
}

// BenchmarkFindMost bisects for the most pieces that fit, so it ends with the two
// hardest questions about each board.
func BenchmarkFindMost(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range []struct {
		name  string
		board *grid.Mask
		piece backtrack.Piece
	}{
		{"knights-300", gridtest.Noise(1, 300, 300, 0.9), backtrack.Knight},
		{"kings-30", gridtest.Noise(1, 30, 30, 0.9), backtrack.King},
		{"hexes-20", pittedBoard(20, 8), backtrack.Piece{Moves: grid.Hex}},
		{"nightriders-12", squareBoard(12), backtrack.Piece{Moves: grid.Knight, Slides: true}},
	} {
		b.Run(c.name, func(b *testing.B) {
			tooMany := func(k int) bool {
				_, err := backtrack.FindPlacement(b.Context(), c.board, c.piece, k, nil)
				if err != nil && !errors.Is(err, backtrack.ErrNoSolution) {
					b.Fatal(err)
				}
				return err != nil
			}
			for b.Loop() {
				sort.Search(c.board.Count()+1, tooMany)
			}
		})
	}
}
