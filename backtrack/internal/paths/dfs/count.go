package dfs

// Counting by search takes a step or more for each thing counted, so 64 bits
// hold any count that it could finish.

import (
	"math"
	"slices"
	"sync/atomic"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/internal/work/budget"
)

// A branch is the tours that begin with path and then a move.
type branch struct {
	path []int32
	move
}

// CountTours counts the tours that meet goal. With NoLimit it shares them among
// the workers; otherwise it gives up after about limit steps, and ok is false.
func CountTours(b *budget.Budget, g *adjacency.Graph, goal *adjacency.Goal, limit int64) (n uint64, ok bool) {
	walkers := perWorker(b, tasksWithin(limit), func() *Walker { return NewWalker(b, g, goal) })
	branches := []branch{{move: move{goal.Start, adjacency.Anywhere}}}
	if limit == NoLimit {
		branches = walkers[0].split(branches[0], branchesWanted(b))
	}
	return sum(b, len(walkers), len(branches), func(worker, i int) (uint64, bool) {
		if g.Len() <= bitsetCells && !goal.Closed {
			s := newBitsetSearch(b, g, limit)
			return s.countBranch(goal, branches[i])
		}
		return walkers[worker].countBranch(branches[i], limit)
	})
}

// tasksWithin returns the most branches that a search with a limit is split into.
func tasksWithin(limit int64) int {
	if limit == NoLimit {
		return math.MaxInt
	}
	return 1
}

// perWorker makes the scratch memory of each worker, but of no more than there
// are tasks. Those after the first take at most half of the budget that is left.
func perWorker[T any](b *budget.Budget, tasks int, newScratch func() T) []T {
	before := b.Left()
	scratch := []T{newScratch()}
	affordable := 1 + b.Left()/2/max(before-b.Left(), 1)
	for range min(int64(tasks), int64(b.Workers()), affordable) - 1 {
		scratch = append(scratch, newScratch())
	}
	return scratch
}

// A search is split no deeper than this, so a branch takes little memory.
// TestToursOfLongCorridors reaches that depth.
const splitDepth = 64

// branchesWanted returns enough branches to keep the workers busy and the
// progress smooth, unless memory is short.
func branchesWanted(b *budget.Budget) int {
	return int(min(int64(256*b.Workers()), b.Left()>>16))
}

// sum adds up count over the branches, and reports whether it finished them all.
func sum(b *budget.Budget, workers, branches int, count func(worker, branch int) (uint64, bool)) (n uint64, ok bool) {
	var total, finished atomic.Uint64
	b.Each(workers, branches, func(worker, i int) {
		if n, ok := count(worker, i); ok {
			total.Add(n)
			b.Report(float64(finished.Add(1)) / float64(branches))
		}
	})
	return total.Load(), finished.Load() == uint64(branches)
}

// divide replaces the oldest branch with its parts until there are want
// branches, or the oldest is at the given depth.
func divide(b *budget.Budget, root branch, want, depth int, parts func(path []int32, last int32) []move) []branch {
	queue := []branch{root}
	for splits := 0; splits < 4*want && 0 < len(queue) && len(queue) < want && len(queue[0].path) < depth; splits++ {
		oldest := queue[0]
		path := append(budget.Make[int32](b, len(oldest.path)+1)[:0], oldest.path...)
		path = append(path, oldest.cell)
		queue = queue[1:]
		for _, m := range parts(path, oldest.last) {
			queue = budget.Append(b, queue, branch{path, m})
		}
	}
	return queue
}

func (w *Walker) split(root branch, want int) []branch {
	return divide(w.budget, root, want, min(splitDepth, w.graph.Len()-1), func(path []int32, last int32) []move {
		w.restart(path, move{})
		return w.appendMoves(w.moves[:0], last)
	})
}

func (w *Walker) countBranch(br branch, limit int64) (n uint64, ok bool) {
	w.quiet = true
	w.restart(br.path, br.move)
	for start := w.steps; ; {
		tour := w.Next(limit - (w.steps - start))
		if tour == nil {
			return n, w.Done()
		}
		if !w.goal.Closed || !w.mirrorsAnother(tour) {
			n++
		}
	}
}

// mirrorsAnother reports whether a closed tour is the second of two that join
// the same cells in opposite directions.
func (w *Walker) mirrorsAnother(tour []int32) bool {
	prev := tour[len(tour)-1]
	if tour[1] < prev {
		return false
	}
	if w.graph.TwoWay {
		return true
	}
	for _, v := range tour {
		if !w.graph.Leads(v, prev) {
			return false
		}
		prev = v
	}
	return true
}

// CountPaths is like CountTours for the paths between two cells.
func CountPaths(b *budget.Budget, g *adjacency.Graph, from, to int32, limit int64) (n uint64, ok bool) {
	walkers := perWorker(b, tasksWithin(limit), func() *PathWalker { return NewPathWalker(b, g, from, to) })
	branches, arrived := []branch{{move: move{cell: from}}}, uint64(0)
	if limit == NoLimit {
		var moves []move
		branches = divide(b, branches[0], branchesWanted(b), splitDepth, func(path []int32, _ int32) []move {
			moves = moves[:0]
			head := path[len(path)-1]
			if head == to {
				arrived++
				return nil
			}
			for _, v := range g.Out.Of(head) {
				if !slices.Contains(path, v) {
					moves = budget.Append(b, moves, move{cell: v})
				}
			}
			return moves
		})
	}
	n, ok = sum(b, len(walkers), len(branches), func(worker, i int) (uint64, bool) {
		return walkers[worker].countBranch(branches[i], limit)
	})
	return n + arrived, ok
}

func (w *PathWalker) countBranch(br branch, limit int64) (n uint64, ok bool) {
	w.quiet = true
	w.restart(br.path, br.cell)
	for start := w.steps; ; n++ {
		if path := w.Next(limit - (w.steps - start)); path == nil {
			return n, w.Done()
		}
	}
}
