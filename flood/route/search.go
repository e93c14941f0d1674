package route

import (
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"math/big"

	"example.com/gridsearch.git/flood/route/internal/states"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/stepper"
	"example.com/gridsearch.git/internal/work/budget"
)

// A Node is where a route is, and what it carries there: a heading, keys, a
// floor, the time. Two are the same node if At and State are equal. Where there
// is nothing to carry, let S be struct{}.
type Node[S comparable] struct {
	At    image.Point
	State S
	Cost  float64 // so far; in a start, what has been spent already

	_ struct{}
}

// Rules say what a route may do. A cost may be 0; +Inf forbids the move or the
// start; a negative one or NaN is an error that names it.
//
// The functions must be pure, since a search may ask about a node more than once.
// It calls them on the caller's goroutine.
type Rules[S comparable] struct {
	// Step prices each step of the graph, and gives the state after it, or false
	// to forbid it. Nil means that every step costs 1, diagonals and leaps too,
	// and keeps the state.
	Step func(from, to image.Point, s S) (next S, cost float64, ok bool)

	// Extra, if not nil, adds moves that the graph lacks: a wait, a turn, stairs,
	// a portal, a slide. It calls move for each before it returns. Walls, wrapping
	// and Allow do not apply, and a move to a cell that is not open is ignored.
	// Once the search has failed, move does nothing, so Extra must end by itself.
	Extra func(at image.Point, s S, move func(to image.Point, next S, cost float64))

	// A route ends at the first node that passes Goal, which may be a start.
	// [Search] and [SearchAll] need it. For [Explore], nil means that none does.
	Goal func(at image.Point, s S) bool

	// Estimate, if not nil, is a lower bound on the cost still to come, which
	// spares the search the nodes that lead away from the goals. It need not be
	// consistent. +Inf marks a dead end, and NaN is an error. If it is too high,
	// the routes are legal but may not be cheapest. [Explore] ignores it.
	Estimate func(at image.Point, s S) float64

	// Dominates, if not nil, reports that whatever moves a route can go on to make in
	// state b, it can make in state a at no more cost: a has more fuel, more keys, or
	// a lower worst step. It must be transitive, as >= is. A node is dropped once one
	// at its cell, reached for no more, dominates it. [Explore] does not yield such a
	// node. [SearchAll] ignores Dominates, since it would lose routes that tie.
	Dominates func(a, b S) bool

	// Open, if not nil, is a further test that a cell is open. With it, a Graph that
	// has neither Open nor Walls is an endless plane, negative coordinates included: a
	// maze given by a formula, a repeating map, a world in chunks. Wrapping is then an
	// error, and so is [SearchAll], whose result is a mask. A route that passes ±2³⁰
	// is [ErrTooLarge].
	Open func(at image.Point) bool

	// MaxMemory is the most bytes that the call may hold, its own garbage
	// included; what an S points to is not counted. Past it, the error is
	// [ErrTooLarge]. The default is 2 GiB, or 1 GiB on a 32-bit system, where
	// that is also the most. A negative number is an error.
	MaxMemory int64

	_ struct{}
}

// A Trip is a route with its states. It belongs to the caller.
type Trip[S comparable] struct {
	Path       // a wait or a turn repeats its cell; Cost includes the start's
	States []S // one for each of Cells

	_ struct{}
}

// Routes sums up every cheapest route. Two differ if their nodes do.
type Routes struct {
	Cost  float64    // of each of them; +Inf if there are none
	Cells *grid.Mask // on at least one of them
	Count *big.Int   // nil if a loop that costs nothing makes them endless

	_ struct{}
}

// ErrTooLarge means that a search under [Rules] is out of reach, most often
// because it takes more than MaxMemory, or that a map has too many cells for a
// [Finder]. It comes wrapped with the cause. The ErrTooLarge of packages
// backtrack and render is the same value.
var ErrTooLarge = budget.ErrTooLarge

var errNoGoal = errors.New("route: Rules.Goal is nil; to visit every node, use Explore")

// Search returns a cheapest route from any of the starts to a node that passes
// rules.Goal, or [ErrNoPath]. Which of several it returns is not specified.
//
// It visits the nodes that are cheaper to reach than the goal, and perhaps those
// that are as cheap. Time and memory are linear in those nodes and their moves,
// however large the board. An Estimate that is not consistent can make it visit
// each of n nodes O(n) times. If the nodes are endless, as they can be when
// the state holds the time, it stops with [ErrTooLarge] or the context's error.
// A node takes about 20 bytes where a state covers an area of the board, and up to a
// few hundred where each state occurs at one cell, as in a sliding puzzle. The search
// is quickest with no Estimate, when every move costs 0 or one other amount.
//
// Costs are summed to about 32 digits where they differ greatly in size, so steps
// of 1 still count beside one of 1e18.
//
// It is an error if rules.Goal is nil, if g is not valid ([grid.ErrInvalidGraph]), or
// if a start is not an open cell ([grid.ErrOutside], [grid.ErrBlocked]).
func Search[S comparable](ctx context.Context, g grid.Graph, rules Rules[S], starts ...Node[S]) (Trip[S], error) {
	var trip Trip[S]
	if rules.Goal == nil {
		return trip, errNoGoal
	}
	err := run(ctx, &g, &rules, starts, false, func(s *states.Search[S], _ *budget.Budget) {
		if s.Run(nil) {
			trip.Cells, trip.States, trip.Cost = s.Route()
		}
	})
	if err == nil && trip.Cells == nil {
		err = ErrNoPath
	}
	return trip, err
}

// SearchAll sums up all the routes that [Search] could return. If there are none,
// Count is 0 and Cells is empty, which is no error.
//
// So that rounding loses no route, costs count as equal if they differ by less
// than a part in 10¹² and by less than 1. Whole costs are thus exact up to 2⁵³.
//
// Its errors and its needs are those of Search, with the additions for Count, and
// for Cells a bit for each cell of the board, which MaxMemory leaves out. If the
// cheapest cost overflows a float64, the error is [ErrTooLarge].
func SearchAll[S comparable](ctx context.Context, g grid.Graph, rules Rules[S], starts ...Node[S]) (Routes, error) {
	var all Routes
	if rules.Goal == nil {
		return all, errNoGoal
	}
	if rules.endless(&g) {
		return all, fmt.Errorf("route: %w: SearchAll needs the graph's Open or Walls, which give its mask a size", grid.ErrInvalidGraph)
	}
	rules.Dominates = nil
	err := run(ctx, &g, &rules, starts, true, func(s *states.Search[S], _ *budget.Budget) {
		all.Cost, all.Cells, all.Count = s.AllRoutes()
	})
	return all, err
}

// Explore yields each node that a route from the starts can reach, once, with its
// least cost, cheapest first. It yields a node that passes rules.Goal, and goes on
// with the others, but follows no route beyond it.
//
// It works only as far as the loop goes. Its errors and its needs are those of
// [Search], but never [ErrNoPath]. An error comes once, last.
func Explore[S comparable](ctx context.Context, g grid.Graph, rules Rules[S], starts ...Node[S]) iter.Seq2[Node[S], error] {
	return func(yield func(Node[S], error) bool) {
		g, rules := g, rules
		rules.Estimate = nil
		err := run(ctx, &g, &rules, starts, false, func(s *states.Search[S], b *budget.Budget) {
			s.Run(func(at image.Point, state S, cost float64) bool {
				if !yield(Node[S]{At: at, State: state, Cost: cost}, nil) {
					return false
				}
				if ctx.Err() != nil { // the caller may have been slow, or cancelled in its loop
					b.Check()
				}
				return true
			})
		})
		if err != nil {
			yield(Node[S]{}, err)
		}
	}
}

func (r *Rules[S]) endless(g *grid.Graph) bool {
	return r.Open != nil && g.Open == nil && g.Walls == nil
}

// run drives a new search, and returns the error that stopped it.
func run[S comparable](ctx context.Context, g *grid.Graph, r *Rules[S], starts []Node[S], keepTies bool, drive func(*states.Search[S], *budget.Budget)) error {
	if !r.endless(g) {
		if err := g.Validate(); err != nil {
			return fmt.Errorf("route: %w", err)
		}
	} else if g.WrapX || g.WrapY {
		return fmt.Errorf("route: %w: an endless plane cannot wrap", grid.ErrInvalidGraph)
	}
	if r.MaxMemory < 0 {
		return fmt.Errorf("route: Rules.MaxMemory is %d; want 0 or more", r.MaxMemory)
	}
	terms := budget.Terms{Package: "route", Memory: r.MaxMemory, Workers: 1}
	return budget.Do(ctx, terms, func(b *budget.Budget) {
		rules := states.Rules[S]{Step: r.Step, Extra: r.Extra, Goal: r.Goal, Estimate: r.Estimate, Dominates: r.Dominates, Open: r.Open}
		s := states.New(b, g, &rules, keepTies)
		for _, n := range starts {
			if !r.endless(g) && !g.Has(n.At) {
				b.Stop(fmt.Errorf("route: start %w", stepper.Check(*g, n.At)))
			}
			s.Start(n.At, n.State, n.Cost)
		}
		drive(s, b)
		s.Release()
	})
}
