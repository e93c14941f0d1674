package backtrack_test

// Each test here has boards on both sides of a constant, whose comment names it.

import (
	"fmt"
	"image"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// A tour of a ladder from a corner zigzags for a while, and then runs to the far end and back.
func TestCountToursOfVeryLongLadders(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, n := range []int{1<<15 - 1, 1<<15 + 1} {
		for _, size := range []image.Point{{n, 2}, {2, n}} {
			wantCount(t, size.String(), n)(backtrack.CountTours(t.Context(), fullBoard(size.X, size.Y, grid.Four), image.Point{}, nil))
		}
	}
}

// A ladder of 2×8 cells lies on ever larger boards, with and without a stray cell.
func TestToursOfASmallPartOfTheBoard(t *testing.T) {
	for _, side := range []int{10, 31, 32, 33, 100} {
		g := grid.Graph{Open: grid.NewMask(side, side)}
		g.Open.Paste(image.Point{}, grid.FullMask(8, 2))
		wantCount(t, fmt.Sprint("alone on ", side), 8)(backtrack.CountTours(t.Context(), g, image.Point{}, nil))
		g.Open.Set(farCorner(g), true)
		wantCount(t, fmt.Sprint("with a stray cell on ", side), 0)(backtrack.CountTours(t.Context(), g, image.Point{}, nil))
	}
}

// Hexagons meet in triangles, so the quick search for an alternating walk often meets an odd cycle.
func TestFindAmongManyOddCycles(t *testing.T) {
	for _, seed := range []uint64{1, 3} {
		wantFound(t.Context(), t, boardWithHoles(seed, 20, 33, grid.Hex), &image.Point{}, true)
	}
}
