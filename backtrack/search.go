package backtrack

import (
	"context"
	"fmt"
	"image"
	"iter"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/work/budget"
)

// Rules say which paths a [Search] follows, and which of those it yields. S is
// whatever a path carries along: a sum, the letters so far, a node of a trie.
//
// A search asks Step once for each attempt to step, at the moment of that attempt, and
// Goal once for each path, just before it would yield that path. So the rules may
// learn as the search goes: they may prune by the best result so far, or drop a word
// from a trie once it is found.
//
// The search keeps the state of each cell of the path to come back to. So Step must
// return a new state, and not turn what s points to into the next one.
type Rules[S any] struct {
	// Step is asked about each step of the graph to a cell that is not on the
	// path. It returns the state there, or false to prune. If Step is nil, every
	// step is taken and keeps the state.
	Step func(from, to image.Point, s S) (next S, ok bool)

	// Goal picks the paths to yield; the search goes on past them. If Goal is nil,
	// all are yielded, the start alone too.
	Goal func(at image.Point, s S) bool

	_ struct{}
}

// A Path is one result of a [Search].
type Path[S any] struct {
	Cells []image.Point
	State S // at the last cell

	_ struct{}
}

// Search yields the paths of g from start that visit no cell twice and keep to
// the rules, each before those that extend it. It tries the steps from a cell in the
// order of [grid.Graph.Neighbors], so the first path is the first in that order, in
// every release. The state at start is given: Step is not asked about that cell.
//
// This is plain depth-first backtracking, so only the rules prune, and the time can
// be exponential. It runs on the caller's goroutine, on a stack of bounded depth,
// in memory linear in the cells that it meets, however large the board. Each result
// is a new slice, so a Goal that passes few paths is quicker than a test in the loop.
//
// Errors are as for [Tours]. What an S points to does not count toward MaxMemory.
func Search[S any](ctx context.Context, g grid.Graph, rules Rules[S], start image.Point, state S, opt *Options) iter.Seq2[Path[S], error] {
	return func(yield func(Path[S], error) bool) {
		var r recursion
		r.ctx, r.opt, r.g = ctx, opt, g
		if r.begin(start) && recurse(&r, &rules, start, state, 0, yield) && opt != nil && opt.Progress != nil {
			opt.Progress(1)
		}
		if r.met != nil {
			r.met.Release()
		}
		if r.err != nil {
			yield(Path[S]{}, r.err)
		}
	}
}

const (
	// firstVisits is the number of visits that a search makes before it pays for a budget,
	// for lists of steps and for marks. BenchmarkSearch set it, and
	// TestSearchOnBothSidesOfItsLimits crosses it.
	firstVisits = 24

	// callsPerCheck is the pace of a budget. See TestSlowCodeDoesNotOutlastTheContext.
	callsPerCheck = 16
)

// A recursion is what the calls of recurse share.
type recursion struct {
	ctx context.Context
	opt *Options
	g   grid.Graph
	err error

	mask  *bitplane.Plane // nil unless it alone can stop a step
	moves []image.Point
	met   *adjacency.Lazy // nil until firstVisits

	visits, calls uint
	path          [firstVisits]image.Point
}

// begin reports whether the search is valid, and its context has not ended.
func (r *recursion) begin(start image.Point) bool {
	if feature.Of(r.g).Within(feature.AnyMoves &^ feature.EightNoCut) {
		r.mask, r.moves = raw.Plane(r.g.Open), raw.Steps(&r.g.Moves)
	}
	isOpen := r.mask != nil && r.mask.Has(start.X, start.Y) || r.g.Validate() == nil && r.g.Has(start)
	if !isOpen || r.opt.check() != nil {
		_, r.err = run(r.ctx, r.opt, func(b *budget.Budget) bool { check(b, r.g, start); return false }) // names the fault
		return false
	}
	return !r.ended()
}

// ended reports whether the context has ended, and notes its error.
func (r *recursion) ended() bool {
	if err := r.ctx.Err(); err != nil {
		r.err = fmt.Errorf("backtrack: %w", err)
	}
	return r.err != nil
}

// movesFrom returns the offsets of a cell's neighbors in any graph, unless the context ends.
func (r *recursion) movesFrom(at image.Point) []image.Point {
	g, moves := r.g, make([]image.Point, 0, 8)
	g.Allow = nil
	for to := range g.Neighbors(at) {
		if r.g.Allow == nil || !r.ended() && r.g.Allow(at, to) {
			moves = append(moves, to.Sub(at))
		}
	}
	return moves
}

// recurse is the textbook's recursion, which scans the path in place of marks. It
// needs no setting up, so it suits the many searches that end within a few steps.
// After firstVisits, it hands each branch that is left to backtrack. It reports
// whether the search goes on.
func recurse[S any](r *recursion, rules *Rules[S], at image.Point, state S, depth int, yield func(Path[S], error) bool) bool {
	if r.visits == firstVisits {
		return handOver(r, rules, at, state, depth, yield)
	}
	r.visits++
	r.path[depth] = at
	if rules.Goal == nil || rules.Goal(at, state) {
		cells := make([]image.Point, depth+1)
		copy(cells, r.path[:])
		if r.ended() || !yield(Path[S]{Cells: cells, State: state}, nil) {
			return false
		}
	}
	moves := r.moves
	if r.mask == nil {
		moves = r.movesFrom(at)
		if r.err != nil {
			return false
		}
	}
	for _, d := range moves {
		to := at.Add(d)
		if r.mask != nil && !r.mask.Has(to.X, to.Y) || slices.Contains(r.path[:depth], to) {
			continue
		}
		r.calls++
		if r.calls%callsPerCheck == 0 && r.ended() {
			return false
		}
		next, ok := state, true
		if rules.Step != nil {
			next, ok = rules.Step(at, to, state)
		}
		if ok && !recurse(r, rules, to, next, depth+1, yield) {
			return false
		}
	}
	return true
}

// handOver runs backtrack on one branch. All the branches share a budget. It
// checks the context on both sides, since recurse and backtrack count their calls apart.
func handOver[S any](r *recursion, rules *Rules[S], at image.Point, state S, depth int, yield func(Path[S], error) bool) (more bool) {
	if r.ended() {
		return false
	}
	if r.met == nil {
		terms := r.opt.terms()
		terms.Workers = 1
		r.met = adjacency.NewLazy(budget.New(r.ctx, terms), r.g)
	}
	r.err = r.met.Budget.Catch(func() { more = backtrack(r.met, *rules, r.path[:depth], at, state, yield) })
	return more && !r.ended()
}

// A stop is a cell of the path in hand.
type stop[S any] struct {
	cell  *adjacency.Cell
	state S
}

// A branch is a step that is yet to be tried, from the last of the path's first
// depth cells.
type branch struct {
	to    *adjacency.Cell
	depth int
}

// backtrack is the textbook's mark, step and unmark, with a stack of branches in
// place of recursion. A cell's mark is its index in the path, and holds only while
// the path has it there. So to cut the path short is to unmark all that is cut off.
// It follows the paths that go through the cells of before, and then to start.
func backtrack[S any](g *adjacency.Lazy, rules Rules[S], before []image.Point, start image.Point, state S, yield func(Path[S], error) bool) bool {
	b, pace := g.Budget, &g.Pacer
	// Most searches fit in these, which cost no allocation.
	path, untried := make([]stop[S], 0, 2*firstVisits), make([]branch, 0, 48)
	for i, p := range before {
		path = append(path, stop[S]{cell: g.Meet(p)})
		path[i].cell.Mark = i
	}
	for cell := g.Meet(start); ; {
		// Mark the cell, and note the steps from it to unmarked ones.
		cell.Mark = len(path)
		path = append(budget.Grow(b, path, 1), stop[S]{cell, state})
		if rules.Goal == nil || rules.Goal(cell.At, state) {
			if !emit(b, yield, Path[S]{Cells: cellsOf(path), State: state}) {
				return false
			}
		}
		near := g.Neighbors(cell)
		untried = budget.Grow(b, untried, len(near))
		for _, to := range near {
			if uint(to.Mark) >= uint(len(path)) || path[to.Mark].cell != to {
				untried = append(untried, branch{to, len(path)})
			}
		}

		// Step, by the latest branch that the rules allow.
		var next branch
		for ok := false; !ok; {
			if len(untried) == 0 {
				return true
			}
			pace.Tick(budget.CallWork)
			next, untried = untried[len(untried)-1], untried[:len(untried)-1]
			from := &path[next.depth-1]
			state, ok = from.state, true
			if rules.Step != nil {
				state, ok = rules.Step(from.cell.At, next.to.At, state)
			}
		}

		// Unmark the cells that the path had past that branch.
		cell, path = next.to, path[:next.depth]
	}
}

func cellsOf[S any](path []stop[S]) []image.Point {
	cells := make([]image.Point, len(path))
	for i := range path {
		cells[i] = path[i].cell.At
	}
	return cells
}
