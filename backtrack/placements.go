package backtrack

import (
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"math/big"

	"example.com/gridsearch.git/backtrack/internal/placements/independent"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// A Piece attacks along its moves: once, or any number of times in a line if it
// slides. Holes do not block it. Two pieces conflict if either attacks the other,
// so a one-way move counts as if it went both ways.
//
// The zero Piece attacks the four cells beside it. [grid.EightNoCut] is an error
// here, because it lets holes block a move.
type Piece struct {
	Moves  grid.Neighborhood
	Slides bool

	_ struct{}
}

// The pieces of chess.
var (
	Rook   = Piece{Moves: grid.Four, Slides: true}
	Bishop = Piece{Moves: grid.Leaper(1, 1), Slides: true}
	Queen  = Piece{Moves: grid.Eight, Slides: true}
	King   = Piece{Moves: grid.Eight}
	Knight = Piece{Moves: grid.Knight}
)

// Placements yields every way to stand k identical pieces on the cells of board so
// that none attacks another. Each lists its cells in reading order. For k = 0
// there is one way, on any board, and it is an empty slice.
//
// Each slice belongs to the caller. An error comes once, last, with a nil slice:
// for a nil board, a negative k or [grid.EightNoCut]; [ErrTooLarge]; or the
// context's.
//
// The search runs on the caller's goroutine, in memory linear in
// the board. For rooks and bishops it never meets a dead end. For other pieces the
// wait for a placement can be exponential: if one will do, use [FindPlacement].
func Placements(ctx context.Context, board *grid.Mask, piece Piece, k int, opt *Options) iter.Seq2[[]image.Point, error] {
	if err := checkPlacing(board, piece, k); err != nil {
		return func(yield func([]image.Point, error) bool) { yield(nil, err) }
	}
	return func(yield func([]image.Point, error) bool) {
		sequence(ctx, opt, yield, func(b *budget.Budget) bool {
			return piece.on(b, board).List(k, func(cells []image.Point) bool { return emit(b, yield, cells) })
		})
	}
}

// FindPlacement returns one of the placements that [Placements] would yield, always
// the same one, or [ErrNoSolution] once it has proved that there is none. Its other
// errors are those of Placements. It runs on the caller's goroutine, and its cost
// depends on the piece:
//
//   - Rooks and bishops, and knights or any other piece that leaps by one
//     [grid.Leaper], take polynomial time on any board, for any k.
//   - Kings take linear time on a rectangle. With holes, the most that fit are
//     within reach up to about 30×30.
//   - Queens take about linear time in the board if there are many placements, as
//     of n queens on n×n with a few holes.
//
// In general the problem is NP-complete. Outside the first case, a k close to the
// most that fit can take exponential time, above all if it is just too large: give
// such a call a deadline.
func FindPlacement(ctx context.Context, board *grid.Mask, piece Piece, k int, opt *Options) ([]image.Point, error) {
	if err := checkPlacing(board, piece, k); err != nil {
		return nil, err
	}
	return find(ctx, opt, func(b *budget.Budget) []image.Point { return piece.on(b, board).Find(k) })
}

// CountPlacements returns the number of placements that [Placements] would yield,
// or the same errors. Its cost depends on the piece:
//
//   - Rooks, bishops and other pieces that slide in two directions cost no more
//     than [RookPolynomial], and far less if k is small. Up to three take linear
//     time on any board, and up to five polynomial time.
//   - Kings, knights and other leapers take time and memory exponential in the
//     board's shorter side, or else time linear in the board and exponential in k,
//     whichever is less. If neither is within reach the error is [ErrTooLarge].
//   - Queens and other sliding pieces are searched for, in little memory and in
//     time that grows with the answer: near 16 queens on 16×16, about sevenfold
//     with each one more. Up to three are counted by formula, and pieces that
//     attack few cells are counted as leapers are.
func CountPlacements(ctx context.Context, board *grid.Mask, piece Piece, k int, opt *Options) (*big.Int, error) {
	if err := checkPlacing(board, piece, k); err != nil {
		return nil, err
	}
	return run(ctx, opt, func(b *budget.Budget) *big.Int { return piece.on(b, board).Count(k) })
}

// RookPolynomial returns, at index k, the number of ways to stand k rooks on board
// with no two in a row or column. It has no trailing zeros, so its last index is
// the most rooks that fit, and a board with no cell gives [1]. A nil board is an
// error.
//
// It takes polynomial time on a staircase (a Ferrers board), a band of a fixed number
// of diagonals, the complement of such a board, and any number of those that share
// no row or column. The order of the rows and columns does not matter. A band of d
// diagonals on n×n takes time about 2^d·n³, so at n = 1000 up to four diagonals
// are quick. On a board with no structure, time and memory double with each line of
// the shorter side, and past 26 the default budget ends in [ErrTooLarge].
func RookPolynomial(ctx context.Context, board *grid.Mask, opt *Options) ([]*big.Int, error) {
	if err := checkPlacing(board, Rook, 0); err != nil {
		return nil, err
	}
	return run(ctx, opt, func(b *budget.Budget) []*big.Int { return Rook.on(b, board).RookPolynomial() })
}

var errNilBoard = fmt.Errorf("backtrack: %w: the board is nil", grid.ErrInvalidGraph)

// checkPlacing checks the arguments of a call that places pieces.
func checkPlacing(board *grid.Mask, piece Piece, k int) error {
	switch {
	case board == nil:
		return errNilBoard
	case k < 0:
		return fmt.Errorf("backtrack: k is %d; want 0 or more pieces", k)
	case piece.Moves.Equal(grid.EightNoCut):
		return errors.New("backtrack: holes do not block a Piece, so its Moves cannot be EightNoCut; use Eight")
	}
	return nil
}

// on returns the problem of standing p on board.
func (p Piece) on(b *budget.Budget, board *grid.Mask) *independent.Problem {
	return independent.New(b, board, p.Moves.Steps(), p.Slides)
}
