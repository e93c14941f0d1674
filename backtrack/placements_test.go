package backtrack_test

import (
	"context"
	"errors"
	"image"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var chessPieces = []backtrack.Piece{backtrack.Rook, backtrack.Bishop, backtrack.Queen, backtrack.King, backtrack.Knight}

func drawPiece(t *rapid.T) backtrack.Piece {
	piece := backtrack.Piece{Moves: gridtest.Moves(t), Slides: rapid.Bool().Draw(t, "slides")}
	if piece.Moves.Equal(grid.EightNoCut) || rapid.IntRange(0, 3).Draw(t, "chess") == 3 {
		return rapid.SampledFrom(chessPieces).Draw(t, "piece")
	}
	return piece
}

func TestPlacementsAgainstTextbook(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(0, 6).Draw(t, "w"), rapid.IntRange(0, 4).Draw(t, "h")
		if rapid.Bool().Draw(t, "tall") {
			w, h = h, w
		}
		board := gridtest.Mask(t, w, h)
		if rapid.Bool().Draw(t, "wide and sparse") {
			w, h = gridtest.Size(t)
			board = gridtest.Noise(rapid.Uint64().Draw(t, "seed"), w, h, 14/float64(w*h))
		}
		before, piece := board.Clone(), drawPiece(t)
		opt := &backtrack.Options{Workers: rapid.IntRange(0, 2).Draw(t, "workers")}
		for k, ways := 0, 1; ways > 0 && ways < 1000; k++ {
			var want [][]image.Point
			plainPlacements(board, piece, k, func(cells []image.Point) { want = append(want, slices.Clone(cells)) })
			ways = len(want)
			wantPaths(t, "Placements", backtrack.Placements(ctx, board, piece, k, opt), want)
			wantCount(t, "CountPlacements", ways)(backtrack.CountPlacements(ctx, board, piece, k, opt))
			wantPlacement(t, board, piece, k, ways > 0)
		}
		if !board.Equal(before) {
			t.Fatalf("the board was left as\n%v", board)
		}
	})
}

func TestRooksAgainstBothTextbookSearches(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(0, 7).Draw(t, "w"), rapid.IntRange(0, 7).Draw(t, "h")
		board := gridtest.Mask(t, w, h)
		p, err := backtrack.RookPolynomial(ctx, board, nil)
		if err != nil || p[len(p)-1].Sign() == 0 {
			t.Fatalf("RookPolynomial = %v, %v", p, err)
		}
		for k, got := range append(p, new(big.Int)) {
			wantCount(t, "coefficient", rooksByNextRow(board, k, 0, make([]bool, w)))(got, nil)
			wantCount(t, "CountPlacements", rooksByPlaceOrSkip(board, k, 0, make([]bool, w)))(
				backtrack.CountPlacements(ctx, board, backtrack.Rook, k, nil))
		}
	})
}

func TestPlacementsOfKnownBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, c := range []struct {
		name    string
		board   *grid.Mask
		piece   backtrack.Piece
		k, want int
	}{
		{"4 queens", grid.FullMask(4, 4), backtrack.Queen, 4, 2},
		{"8 queens", grid.FullMask(8, 8), backtrack.Queen, 8, 92},
		{"nothing on no board", new(grid.Mask), backtrack.Queen, 0, 1},
		{"nothing on no cell", grid.NewMask(3, 3), backtrack.Rook, 0, 1},
		{"a rook on no cell", grid.NewMask(3, 3), backtrack.Rook, 1, 0},
		{"32 rooks on a diagonal", diagonalBoard(32), backtrack.Rook, 32, 1},
		{"130 rooks on a diagonal", diagonalBoard(130), backtrack.Rook, 130, 1},
		{"rooks on 5x2", grid.FullMask(5, 2), backtrack.Rook, 2, 20},
		{"rooks on 2x5", grid.FullMask(2, 5), backtrack.Rook, 2, 20},
		{"kings on 5x2", grid.FullMask(5, 2), backtrack.King, 3, 8},
		{"kings on 2x5", grid.FullMask(2, 5), backtrack.King, 3, 8},
		{"32 knights", grid.FullMask(8, 8), backtrack.Knight, 32, 2},
		{"14 bishops", grid.FullMask(8, 8), backtrack.Bishop, 14, 256},
		{"25 kings on 81 cells", grid.FullMask(9, 9), backtrack.King, 25, 1},
		{"more than fit", grid.FullMask(500, 500), backtrack.Queen, 501, 0},
		{"the largest k", grid.FullMask(3, 3), backtrack.King, math.MaxInt, 0},
		{"the longest move", grid.FullMask(2, 2), backtrack.Piece{Moves: grid.Leaper(1, math.MaxInt), Slides: true}, 2, 6},
	} {
		wantCount(t, c.name, c.want)(backtrack.CountPlacements(t.Context(), c.board, c.piece, c.k, nil))
		wantPlacement(t, c.board, c.piece, c.k, c.want > 0)
		listed := int64(0)
		for cells, err := range backtrack.Placements(t.Context(), c.board, c.piece, c.k, nil) {
			listed++
			if err != nil || cells == nil || len(cells) != c.k {
				t.Fatalf("%s: got %v, %v", c.name, cells, err)
			}
		}
		wantCount(t, c.name+", listed", c.want)(big.NewInt(listed), nil)
	}
}

func TestPlacementsRefuseBadInput(t *testing.T) {
	board := grid.FullMask(3, 3)
	for _, c := range []struct {
		board *grid.Mask
		piece backtrack.Piece
		k     int
		opt   *backtrack.Options
		want  string
	}{
		{nil, backtrack.Rook, 0, nil, "board is nil"},
		{board, backtrack.Rook, -1, nil, "k is -1"},
		{board, backtrack.Piece{Moves: grid.EightNoCut}, 0, nil, "EightNoCut"},
		{board, backtrack.Rook, 1, &backtrack.Options{Workers: -1}, "Workers"},
	} {
		_, err := backtrack.CountPlacements(t.Context(), c.board, c.piece, c.k, c.opt)
		_, findErr := backtrack.FindPlacement(t.Context(), c.board, c.piece, c.k, c.opt)
		errs := []error{err, findErr}
		for _, err := range backtrack.Placements(t.Context(), c.board, c.piece, c.k, c.opt) {
			errs = append(errs, err)
		}
		if len(errs) != 3 || slices.ContainsFunc(errs, func(err error) bool { return err == nil || !strings.Contains(err.Error(), c.want) }) {
			t.Errorf("got %v, want three errors with %q", errs, c.want)
		}
	}
	if _, err := backtrack.RookPolynomial(t.Context(), nil, nil); !errors.Is(err, grid.ErrInvalidGraph) {
		t.Errorf("RookPolynomial of a nil board: got %v, want grid.ErrInvalidGraph", err)
	}
}

func TestPlacementsStopEarly(t *testing.T) {
	for _, k := range []int{0, 1, 5} {
		for _, leave := range []bool{true, false} {
			ctx, cancel := context.WithCancel(t.Context())
			var errs []error
			for _, err := range backtrack.Placements(ctx, grid.FullMask(9, 9), backtrack.Rook, k, nil) {
				errs = append(errs, err)
				cancel()
				if leave {
					break
				}
			}
			cancel()
			if !leave && (len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled)) {
				t.Errorf("k = %d: got %v, want a placement and then the context's error", k, errs)
			}
		}
	}
}
