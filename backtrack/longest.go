package backtrack

import (
	"context"
	"image"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/knight"
	"example.com/gridsearch.git/backtrack/internal/paths/longest"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// LongestPath returns a path of g from start that visits no cell twice, and as
// many cells as any such path does. It is a tour if there is one, and start
// alone if no step leads on. Errors are as for [Tours].
//
// The result is always a proved maximum. That takes linear time on a maze
// without loops, and on a one-way graph with no way back to any cell, and a tour
// of a two-way graph comes as quickly as from [FindTour]. Otherwise the
// biconnected components, which are the parts of the board that meet only at single
// cells, are solved one by one. The time can be exponential in the width of such a
// part, or in its size if it has one-way steps. The search runs on the caller's
// goroutine, and looks only at the cells that start leads to.
func LongestPath(ctx context.Context, g grid.Graph, start image.Point, opt *Options) ([]image.Point, error) {
	return longestPath(ctx, g, opt, start)
}

// LongestPathTo is like [LongestPath], but the path must end at to. If from and to
// are the same cell, the path is that cell alone. If no path leads to it, the error
// is [ErrNoSolution].
func LongestPathTo(ctx context.Context, g grid.Graph, from, to image.Point, opt *Options) ([]image.Point, error) {
	return longestPath(ctx, g, opt, from, to)
}

func longestPath(ctx context.Context, g grid.Graph, opt *Options, ends ...image.Point) ([]image.Point, error) {
	return find(ctx, opt, func(b *budget.Budget) []image.Point {
		lists := reachable(b, g, ends...)
		if lists == nil {
			return nil
		}
		start, end, most := lists.Index(ends[0]), lastCell(lists, ends), lists.Len()
		// The engines that find a tour are far stronger than the general search.
		if lists.TwoWay {
			if tour := spanningPath(b, g, lists, lists.OpenGoal(b, start, end), len(ends) == 1); tour != nil {
				return tour
			}
			most--
		}
		return points(b, lists, longest.Path(b, lists, start, end, most))
	})
}

// spanningPath returns a path through all the cells of lists, or nil if none meets goal.
func spanningPath(b *budget.Budget, g grid.Graph, lists *adjacency.Graph, goal *adjacency.Goal, anyEnd bool) []image.Point {
	// A knight's rectangle is looked for only if the call has visited enough
	// cells to pay for a scan of the mask.
	if size := g.Bounds().Max; goal != nil && anyEnd && lists.Len() > size.X*size.Y/64 {
		if r, ok := knight.Rectangle(g); ok && r.Dx()*r.Dy() == lists.Len() {
			return knight.Tour(b, r, lists.Cells[goal.Start], false)
		}
	}
	return points(b, lists, anyTour(b, lists, goal))
}
