package backtrack

import (
	"context"
	"image"
	"math/big"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/dag"
	"example.com/gridsearch.git/backtrack/internal/paths/dfs"
	"example.com/gridsearch.git/backtrack/internal/paths/frontier"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// CountTours returns the number of tours that [Tours] would yield, exactly.
//
// On a graph whose every step can be taken back, frontier search crosses the board
// instead of visiting the tours. Time and memory are then exponential in the
// board's shorter side alone, and wrapping along the longer side counts as doubling
// the shorter. On a board that is not much longer than wide, it trades time
// for memory if it must, so that a knight's tours of 8×8 fit in the default
// MaxMemory of a 64-bit system. A count that does not fit is [ErrTooLarge], soon if
// it is far too large, as 9×9 is. The error then estimates the memory that would
// do, and [EstimateTours] serves for such boards.
//
// On a graph with one-way steps it searches, in little memory and in time that
// grows at least with the count, so give ctx a deadline.
//
// The other errors are as for [Tours].
func CountTours(ctx context.Context, g grid.Graph, start image.Point, opt *Options) (*big.Int, error) {
	return countTours(ctx, g, opt, start)
}

// CountToursTo returns the number of tours that [ToursTo] would yield. Costs and
// errors are as for [CountTours], though a fixed end is several times cheaper.
func CountToursTo(ctx context.Context, g grid.Graph, from, to image.Point, opt *Options) (*big.Int, error) {
	return countTours(ctx, g, opt, from, to)
}

// CountClosedTours returns the number of closed tours of g: its Hamiltonian
// cycles, the loops that visit every open cell once. A loop has at least 3 cells.
// Two are the same if they join the same pairs of cells, whatever their start or
// direction, but a loop and its mirror image are two.
//
// Costs and errors are as for [CountTours], though closed tours are several times
// cheaper.
func CountClosedTours(ctx context.Context, g grid.Graph, opt *Options) (*big.Int, error) {
	return countTours(ctx, g, opt)
}

func countTours(ctx context.Context, g grid.Graph, opt *Options, ends ...image.Point) (*big.Int, error) {
	return run(ctx, opt, func(b *budget.Budget) *big.Int {
		lists, goal := tourGoal(b, g, ends...)
		if goal == nil {
			return new(big.Int)
		}
		return count(b, lists,
			func(limit int64) (uint64, bool) { return dfs.CountTours(b, lists, goal, limit) },
			func() *big.Int { return frontier.CountTours(b, lists, goal) })
	})
}

// CountPaths returns the number of paths that [Paths] would yield: 1 from a cell
// to itself, and 0 if none leads from one to the other.
//
// Costs and errors are as for [CountTours], but only the cells that can be reached
// from the start matter. One-way steps that never lead back to a cell, such as right
// and down, need no search: the count takes one addition for each step.
func CountPaths(ctx context.Context, g grid.Graph, from, to image.Point, opt *Options) (*big.Int, error) {
	return run(ctx, opt, func(b *budget.Budget) *big.Int {
		lists := reachable(b, g, from, to)
		if lists == nil {
			return new(big.Int)
		}
		u, v := lists.Index(from), lists.Index(to)
		if !lists.TwoWay {
			if n := dag.CountPaths(b, lists, u, v); n != nil {
				return n
			}
		}
		return count(b, lists,
			func(limit int64) (uint64, bool) { return dfs.CountPaths(b, lists, u, v, limit) },
			func() *big.Int { return frontier.CountPaths(b, lists, u, v) })
	})
}

// The steps that a depth-first search may take on a two-way board: before a frontier
// search, for about as long as that takes to set up, and in place of one that is too
// large, in case the board is wide but has little to count. BenchmarkCountSmall varies
// little with the first, from an eighth of it to eight times; the second bounds
// what a refusal adds to BenchmarkCountRefusal. TestCountsOnLongBoards crosses the first,
// and TestCountFallsBackToAShortSearch needs the second.
const (
	stepsBeforeFrontier = 1 << 13
	stepsInstead        = 1 << 20
)

// count picks the engine. Depth-first search is quickest when there is little to
// count, and is all there is for a one-way board.
func count(b *budget.Budget, g *adjacency.Graph, bySearch func(limit int64) (uint64, bool), byFrontier func() *big.Int) (n *big.Int) {
	search := func(limit int64) {
		if found, ok := bySearch(limit); ok {
			n = new(big.Int).SetUint64(found)
		}
	}
	if !g.TwoWay {
		search(dfs.NoLimit)
		return n
	}
	search(stepsBeforeFrontier)
	if n != nil {
		return n
	}
	refusal := b.Try(func() { n = byFrontier() })
	if refusal != nil && (b.Try(func() { search(stepsInstead) }) != nil || n == nil) {
		b.Stop(refusal)
	}
	return n
}
