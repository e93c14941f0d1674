package backtrack

import (
	"context"
	"fmt"
	"image"
	"iter"
	"math/big"

	"example.com/gridsearch.git/backtrack/internal/choices/tiling"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// A Tile is a shape, which may be turned and flipped over. Its copies are alike, so
// swapping two gives no new tiling. Nor does turning a symmetric one in its place.
type Tile struct {
	// Shape holds its cells, which need not touch. The margin does not matter.
	// A Shape that is nil or has no cell is an error.
	Shape *grid.Mask

	// Times is how many copies a tiling has, such as [Once], [Optional], [Any]
	// or [Exactly]. Leaving it out is an error.
	Times Times

	OneSided bool // it is not flipped
	Fixed    bool // it is neither flipped nor turned

	_ struct{}
}

// A Placed is one copy of tiles[Tile] on the board.
type Placed struct {
	Tile  int
	Cells []image.Point // in reading order

	_ struct{}
}

// Tilings yields every way to cover each cell of board once with copies of tiles. To
// allow gaps, add a tile of one cell with Times: [Any]. Tilings that are turned or
// mirrored images of each other all come. A tiling lists its tiles in no promised order.
//
// Each tiling belongs to the caller. An error comes once, last, with a nil slice: for a
// nil board ([grid.ErrInvalidGraph]) or a tile that is not valid; [ErrTooLarge]; or the
// context's.
//
// The search runs on the caller's goroutine. It fills the first free cell along the
// board's short side, and remembers its dead ends as far as the budget allows. The wait
// for a tiling can be exponential in that side: if one will do, use [FindTiling].
func Tilings(ctx context.Context, board *grid.Mask, tiles []Tile, opt *Options) iter.Seq2[[]Placed, error] {
	return func(yield func([]Placed, error) bool) {
		sequence(ctx, opt, yield, func(b *budget.Budget) bool {
			return tilingProblem(b, board, tiles).List(func(found []tiling.Placed) bool { return emit(b, yield, placed(found)) })
		})
	}
}

// FindTiling returns one of the tilings that [Tilings] would yield, always the same one,
// or [ErrNoSolution] once it has proved that there is none. Its other errors are those
// of Tilings.
//
// Area and coloring arguments refute many boards at once, and parts of the board that no
// tile joins are solved apart. Where gaps are allowed, tiles whose boxes would fit side by
// side are placed quickly. In general the problem is NP-complete, so give a call on a wide
// board a deadline. For dominoes alone, flood.Dominoes takes polynomial time.
func FindTiling(ctx context.Context, board *grid.Mask, tiles []Tile, opt *Options) ([]Placed, error) {
	return find(ctx, opt, func(b *budget.Budget) []Placed { return placed(tilingProblem(b, board, tiles).Find()) })
}

// CountTilings returns the number of tilings that [Tilings] would yield, or the same errors.
//
// It merges the partial tilings that have the same frontier and the same tiles left (the
// broken-profile method). So the number of its steps is linear in the board's length,
// and exponential in its shorter side and in the number of tiles whose Times limit them.
// Parts of the board that no tile joins are counted apart, unless a tile whose Times limit
// it fits in several. Where the search of [CountCovers] promises to be quicker, that is used.
//
// A count whose partial tilings do not fit the budget returns [ErrTooLarge]. One that
// only just fits can take many minutes, so set a deadline.
func CountTilings(ctx context.Context, board *grid.Mask, tiles []Tile, opt *Options) (*big.Int, error) {
	return run(ctx, opt, func(b *budget.Budget) *big.Int { return tilingProblem(b, board, tiles).Count() })
}

// tilingProblem checks the arguments of a call that tiles.
func tilingProblem(b *budget.Budget, board *grid.Mask, tiles []Tile) *tiling.Problem {
	if board == nil {
		b.Stop(errNilBoard)
	}
	own := budget.Make[tiling.Tile](b, len(tiles))
	for i, t := range tiles {
		if t.Shape == nil || t.Shape.Count() == 0 {
			b.Stop(fmt.Errorf("backtrack: tiles[%d].Shape has no cell", i))
		}
		if err := t.Times.check(); err != nil {
			b.Stop(fmt.Errorf("backtrack: tiles[%d].Times: %w", i, err))
		}
		own[i] = tiling.Tile{Shape: t.Shape, Min: t.Times.Min, Max: t.Times.Max, Symmetries: 8}
		if t.Fixed {
			own[i].Symmetries = 1
		} else if t.OneSided {
			own[i].Symmetries = 4
		}
	}
	return tiling.New(b, board, own)
}

// placed keeps a nil, which means that there is no tiling.
func placed(found []tiling.Placed) []Placed {
	if found == nil {
		return nil
	}
	tiles := make([]Placed, len(found))
	for i, t := range found {
		tiles[i] = Placed{Tile: t.Tile, Cells: t.Cells}
	}
	return tiles
}
