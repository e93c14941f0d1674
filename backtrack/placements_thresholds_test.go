package backtrack_test

// Each test here has boards on both sides of a constant, whose comment names it.

import (
	"image"
	"math/big"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// The first row meets n columns. Each of those meets one more row, which also has a
// column of its own. With no rook in the first row, each other row has two choices. A
// rook there has n, and leaves one row with a single choice.
func TestRooksWithOneLongRow(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, n := range []int{200, 300, 600} {
		board := grid.NewMask(2*n, n+1)
		for i := range n {
			for _, p := range []image.Point{{i, 0}, {i, i + 1}, {n + i, i + 1}} {
				board.Set(p, true)
			}
		}
		got, err := backtrack.CountPlacements(t.Context(), board, backtrack.Rook, n+1, nil)
		if want := new(big.Int).Lsh(big.NewInt(int64(n)), uint(n-1)); err != nil || got.Cmp(want) != 0 {
			t.Errorf("n = %d: got %v, %v; want %v", n, got, err, want)
		}
	}
}
