package dfs

// The pruned search lists Hamiltonian paths on a board of any size. It is a
// depth-first search with its own stack, pruned by degree and connectivity as in
// Rubin, "A search procedure for Hamilton paths and circuits" (1974). It keeps one
// invariant: every unvisited cell has two neighbors that are unvisited or the
// head, except the cell that must be last. A step can break that only for the
// neighbors of the cell that it leaves:
//
//	. H a .      With the head at H, cell a has one other way out. Either the
//	. . # .      next step goes to a, or the tour must end there.
//
// So two such cells force a move, and three end the branch. An end must also be
// one that the goal allows, which takes care of color counts. Now and then the
// search checks that the unvisited cells still hang together.

import (
	"math"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/internal/work/budget"
)

// NoLimit allows a search any number of steps.
const NoLimit = math.MaxInt64

// A Walker lists the tours that meet a goal. It takes about 45 bytes a cell and
// 8 a step.
type Walker struct {
	graph  *adjacency.Graph
	budget *budget.Budget
	pace   budget.Pacer
	goal   *adjacency.Goal
	blocks *adjacency.Biconnected

	path    []int32
	visited []bool
	free    []int32 // each cell's unvisited neighbors, in either direction
	ends    int     // the unvisited cells where a tour may end
	entries []int32 // on a one-way board, the unvisited cells that step to each

	forks []fork // one for each step that the search may undo, and one for the next
	moves []move // the untried moves of all the forks, the next on top
	quiet bool   // it has only a part of the work, so it reports no progress

	steps, checked int64 // steps taken, in all and at the last check of the blocks
	doomed         bool  // that check failed, so the fork before it is checked too
}

// A move is a step to cell, after which the tour must end at last, if that is
// not anywhere.
type move struct{ cell, last int32 }

// NewWalker returns a Walker that stands before the first tour.
func NewWalker(b *budget.Budget, g *adjacency.Graph, goal *adjacency.Goal) *Walker {
	w := &Walker{
		graph: g, budget: b, pace: b.Pacer(), goal: goal,
		blocks:  adjacency.NewBiconnected(b, g),
		path:    budget.Make[int32](b, g.Len())[:0],
		visited: budget.Make[bool](b, g.Len()),
		free:    budget.Make[int32](b, g.Len()),
		forks:   budget.Make[fork](b, g.Len()+1),
		moves:   budget.Make[move](b, len(g.Out.Items)+1),
	}
	if !g.TwoWay {
		w.entries = budget.Make[int32](b, g.Len())
	}
	for v := range w.entries {
		w.entries[v] = int32(len(g.In.Of(int32(v))))
	}
	for v, ok := range goal.Ends {
		w.free[v] = int32(len(g.Near.Of(int32(v))))
		if ok {
			w.ends++
		}
	}
	w.restart(nil, move{goal.Start, adjacency.Anywhere})
	return w
}

// restart confines the search to the tours that begin with path and then m.
func (w *Walker) restart(path []int32, m move) {
	for len(w.path) > 0 {
		w.leave()
	}
	for _, v := range path {
		w.enter(v)
	}
	w.doomed = false
	w.forks, w.moves = append(w.forks[:0], fork{of: 1}), append(w.moves[:0], m)
}

func (w *Walker) head() int32 { return w.path[len(w.path)-1] }

// left returns the number of unvisited cells.
func (w *Walker) left() int { return len(w.visited) - len(w.path) }

func (w *Walker) enter(v int32) {
	w.path, w.visited[v] = append(w.path, v), true
	w.adjust(v, -1)
}

func (w *Walker) leave() {
	v := w.head()
	w.path, w.visited[v] = w.path[:len(w.path)-1], false
	w.adjust(v, +1)
}

// adjust takes v out of the counts of unvisited cells, or puts it back.
func (w *Walker) adjust(v, by int32) {
	for _, u := range w.graph.Near.Of(v) {
		w.free[u] += by
	}
	if w.goal.Ends[v] {
		w.ends += int(by)
	}
	if w.entries != nil {
		for _, u := range w.graph.Out.Of(v) {
			w.entries[u] += by
		}
	}
}

// Next returns the next tour, which is valid until the next call, or nil if
// it finds none within its limit of steps. Done then tells whether there are no more;
// if there may be, a later call carries on. Checks count as the steps that they
// cost, so the limit bounds the time.
func (w *Walker) Next(limit int64) []int32 {
	for start := w.steps; ; {
		if w.Done() || w.steps-start >= limit {
			return nil
		}
		f := &w.forks[len(w.forks)-1]
		if f.tried == f.of {
			w.retreat()
			continue
		}
		w.steps++
		if w.steps%(1<<14) == 0 && !w.quiet {
			w.budget.Report(share(w.forks))
		}
		f.tried++
		m, rest := w.moves[len(w.moves)-1], w.moves[:len(w.moves)-1]
		w.enter(m.cell)
		w.moves = w.appendMoves(rest, m.last)
		w.forks = append(w.forks, fork{of: int32(len(w.moves) - len(rest))})
		w.pace.Tick(1 + len(w.graph.Near.Of(m.cell)))
		if w.left() == 0 {
			return w.path
		}
	}
}

// Done reports whether the search is over.
func (w *Walker) Done() bool { return len(w.forks) == 1 && w.forks[0].tried == w.forks[0].of }

// retreat undoes the last step. Now and then it checks the blocks, and drops the
// untried moves of the fork before if they are hopeless. A check costs about a
// step for each unvisited cell, so it waits until the search has taken several
// times that many, unless the last one failed.
func (w *Walker) retreat() {
	w.forks = w.forks[:len(w.forks)-1]
	w.leave()
	f := &w.forks[len(w.forks)-1]
	due := w.doomed || w.steps-w.checked > 8*int64(w.left())+64
	if !due || f.tried == f.of || len(w.forks) == 1 {
		w.pace.Tick(1)
		return
	}
	w.steps += int64(w.left())
	mayEnd := false
	chained := w.blocks.Chain(w.head(), w.visited, w.left(), func(_ int32, last []int32) {
		mayEnd = slices.ContainsFunc(last, func(v int32) bool { return w.goal.Ends[v] })
	})
	w.checked, w.doomed = w.steps, !chained || !mayEnd
	if w.doomed {
		w.moves, f.tried = w.moves[:len(w.moves)-int(f.of-f.tried)], f.of
	}
}

// appendMoves appends the moves from the head that keep the invariant, given
// that the tour must end at last. The move to the cell with the fewest ways on
// comes last, to be tried first (Warnsdorff's rule).
func (w *Walker) appendMoves(moves []move, last int32) []move {
	tight, n := w.tightNeighbors()
	if n > len(tight) {
		return moves
	}
	start := len(moves)
next:
	for _, v := range w.graph.Out.Of(w.head()) {
		if w.visited[v] {
			continue
		}
		if w.left() == 1 {
			if w.goal.Ends[v] {
				moves = append(moves, move{v, v})
			}
			break
		}
		if v == last || w.ends == 1 && w.goal.Ends[v] {
			continue
		}
		m := move{v, last}
		for _, u := range tight[:n] {
			if u != v {
				if !w.goal.Ends[u] || m.last != adjacency.Anywhere && m.last != u {
					continue next
				}
				m.last = u
			}
		}
		if w.entries != nil && w.entries[v] == 0 {
			return append(moves[:start], m) // now or never
		}
		i := len(moves)
		for moves = append(moves, m); i > start && w.free[moves[i-1].cell] <= w.free[v]; i-- {
			moves[i], moves[i-1] = moves[i-1], m
		}
	}
	return moves
}

// tightNeighbors returns the unvisited neighbors of the head that have at most
// one other way out. If the branch is dead, n is more than 2.
func (w *Walker) tightNeighbors() (tight [2]int32, n int) {
	for _, v := range w.graph.Near.Of(w.head()) {
		if w.free[v] > 1 || w.visited[v] {
			continue
		}
		if n == len(tight) || w.free[v] == 0 && w.left() > 1 {
			return tight, len(tight) + 1
		}
		tight[n] = v
		n++
	}
	return tight, n
}
