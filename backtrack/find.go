package backtrack

import (
	"context"
	"image"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/dfs"
	"example.com/gridsearch.git/backtrack/internal/paths/frontier"
	"example.com/gridsearch.git/backtrack/internal/paths/knight"
	"example.com/gridsearch.git/backtrack/internal/paths/twofactor"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// FindTour returns one of the tours that [Tours] would yield, always the same one,
// or [ErrNoSolution] once it has proved that there is none. Its other errors are
// those of Tours.
//
// A knight on a full rectangle takes linear time and 20 bytes a cell, from any
// start. Any other graph takes 200 to 500 bytes a cell with eight moves. Most, holes
// and all, take little more than linear time, whether they have a tour or not. The
// problem is NP-complete, though, and the time can be exponential, above all where
// some of the steps between adjacent cells are one-way: give such a board a
// deadline. The search runs on the caller's goroutine.
func FindTour(ctx context.Context, g grid.Graph, start image.Point, opt *Options) ([]image.Point, error) {
	return findTour(ctx, g, opt, start)
}

// FindTourTo returns one of the tours that [ToursTo] would yield. Costs and errors
// are as for [FindTour], but there is no short cut for a knight on a rectangle.
func FindTourTo(ctx context.Context, g grid.Graph, from, to image.Point, opt *Options) ([]image.Point, error) {
	return findTour(ctx, g, opt, from, to)
}

// FindClosedTour returns a tour of g whose last cell is a step before its first,
// which is not repeated. It has at least 3 cells, and may begin at any of them.
// Costs and errors are as for [FindTour].
func FindClosedTour(ctx context.Context, g grid.Graph, opt *Options) ([]image.Point, error) {
	return findTour(ctx, g, opt)
}

func findTour(ctx context.Context, g grid.Graph, opt *Options, ends ...image.Point) ([]image.Point, error) {
	return find(ctx, opt, func(b *budget.Budget) []image.Point {
		check(b, g, ends...)
		if r, ok := knight.Rectangle(g); ok && len(ends) < 2 {
			start, _ := firstCell(g, ends)
			return knight.Tour(b, r, start, len(ends) == 0)
		}
		lists, goal := tourGoal(b, g, ends...)
		return points(b, lists, anyTour(b, lists, goal))
	})
}

// twoFactorHeadStart is the work for each step of the graph that branching on
// 2-factors does alone. No board of BenchmarkFindTour takes more, and some of
// TestNoStalls do.
const twoFactorHeadStart = 64

// anyTour returns a tour that meets goal, or nil if there is none. Each engine is
// complete, but they stall on different boards, so they take turns.
func anyTour(b *budget.Budget, g *adjacency.Graph, goal *adjacency.Goal) (tour []int32) {
	if goal == nil {
		return nil
	}
	hasFrontier := g.TwoWay && g.Len() >= 3
	settle := func(result []int32) bool {
		tour = result
		return true
	}
	b.Race(twoFactorHeadStart*int64(len(g.Out.Items)),
		func() bool { return settle(twofactor.Tour(b, g, goal)) },
		func() bool { return settle(dfs.NewWalker(b, g, goal).Next(dfs.NoLimit)) },
		func() bool { return hasFrontier && settle(frontier.FindTour(b, g, goal)) },
		func() bool { return hasFrontier && frontier.CountTours(b, g, goal).Sign() == 0 })
	return tour
}

// points returns the cells of path, or nil if that is nil.
func points(b *budget.Budget, g *adjacency.Graph, path []int32) []image.Point {
	if path == nil {
		return nil
	}
	return g.AppendPoints(budget.Make[image.Point](b, len(path))[:0], path)
}
