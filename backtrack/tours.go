package backtrack

import (
	"context"
	"image"
	"iter"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/dfs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// Tours yields every tour of g from start. A tour is a Hamiltonian path: it
// visits every open cell once, and lists them in order. With [grid.Knight] it is
// a knight's tour. Tours that happen to end a step away from start are included,
// and a board of one cell has one tour.
//
// Each slice belongs to the caller. An error comes once, last, with a nil
// slice: [grid.ErrInvalidGraph], [grid.ErrOutside] or [grid.ErrBlocked] for bad
// input, [ErrTooLarge], or the context's.
//
// The search runs on the caller's goroutine, in memory linear in the board. The
// wait for a tour can be exponential, so to get just one, use [FindTour].
func Tours(ctx context.Context, g grid.Graph, start image.Point, opt *Options) iter.Seq2[[]image.Point, error] {
	return tours(ctx, g, opt, start)
}

// ToursTo is like [Tours], but yields only the tours that end at to. If from and to
// are the same cell, only a board of one cell has a tour; for a tour that returns to
// its start, see [FindClosedTour].
func ToursTo(ctx context.Context, g grid.Graph, from, to image.Point, opt *Options) iter.Seq2[[]image.Point, error] {
	return tours(ctx, g, opt, from, to)
}

func tours(ctx context.Context, g grid.Graph, opt *Options, ends ...image.Point) iter.Seq2[[]image.Point, error] {
	return func(yield func([]image.Point, error) bool) {
		sequence(ctx, opt, yield, func(b *budget.Budget) bool {
			lists, goal := tourGoal(b, g, ends...)
			return goal == nil || emitAll(b, lists, dfs.NewWalker(b, lists, goal).Next, yield)
		})
	}
}

// Paths yields every simple path of g between two cells: it visits no cell twice.
// Both ends are listed, and from a cell to itself there is one path, of that
// cell alone. Slices and errors are as for [Tours].
//
// The search runs on the caller's goroutine. Its memory, and the wait for each
// path, are at most linear in the cells that from leads to; the number of paths can be
// exponential.
func Paths(ctx context.Context, g grid.Graph, from, to image.Point, opt *Options) iter.Seq2[[]image.Point, error] {
	return func(yield func([]image.Point, error) bool) {
		sequence(ctx, opt, yield, func(b *budget.Budget) bool {
			lists := reachable(b, g, from, to)
			return lists == nil || emitAll(b, lists, dfs.NewPathWalker(b, lists, lists.Index(from), lists.Index(to)).Next, yield)
		})
	}
}

// emitAll reports whether the caller's loop took every path.
func emitAll(b *budget.Budget, g *adjacency.Graph, next func(limit int64) []int32, yield func([]image.Point, error) bool) bool {
	for path := next(dfs.NoLimit); path != nil; path = next(dfs.NoLimit) {
		if !emit(b, yield, g.AppendPoints(make([]image.Point, 0, len(path)), path)) {
			return false
		}
	}
	return true
}
