package grid

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"

	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/steps/step"
)

// Errors that searches return, wrapped with the point or the cause.
var (
	// ErrOutside reports a start or goal that is off the grid.
	ErrOutside = errors.New("cell is outside the grid")

	// ErrBlocked reports a start or goal on a cell that is not open.
	ErrBlocked = errors.New("cell is not open")

	// ErrInvalidGraph reports a Graph that fails [Graph.Validate] or does not suit
	// the call, or a mask or grid that is nil.
	ErrInvalidGraph = errors.New("invalid graph")
)

// A Graph says where a search may step. No search changes it. It needs Open or
// Walls, which give its size.
//
// A step leads from one open cell to another by one of Moves, unless a wall or
// Allow stops it. On a wrapped grid so narrow that two moves land on one cell,
// that cell is one neighbor, and no cell is its own neighbor.
type Graph struct {
	// Open holds the cells that can be stood on. Nil means every cell of Walls.
	Open *Mask

	// Moves are the steps from a cell. The zero value is Four.
	Moves Neighborhood

	// Walls, if not nil, stand between cells. A wall noted on either side
	// blocks both ways. A diagonal step needs both L-shaped ways round to be
	// free of walls.
	Walls *Grid[Walls]

	// WrapX joins the left edge to the right, and WrapY the top to the bottom.
	WrapX, WrapY bool

	// Allow, if not nil, can veto a step that everything else permits, in one
	// direction or both. It must be pure, and safe to call from several
	// goroutines at once.
	Allow func(from, to image.Point) bool

	_ struct{}
}

// Validate returns an error that wraps [ErrInvalidGraph] if Open and Walls are
// both nil or differ in size, or if there are Walls and the moves are [Hex] or
// leap over cells. Searches call it on their graphs.
func (g Graph) Validate() error { return g.validate() }

// validate is Validate without the copy of g.
func (g *Graph) validate() error {
	switch {
	case g.Open == nil && g.Walls == nil:
		return fmt.Errorf("%w: Open and Walls are both nil", ErrInvalidGraph)
	case g.Walls == nil:
		return nil
	case g.Open != nil && g.Open.Bounds() != g.Walls.Bounds():
		return fmt.Errorf("%w: Open is %dx%d but Walls is %dx%d",
			ErrInvalidGraph, g.Open.bits.W, g.Open.bits.H, g.Walls.w, g.Walls.h)
	case g.Moves.kind == step.Hex || g.Moves.leaps:
		return fmt.Errorf("%w: Walls have no meaning for the moves %v; use Allow", ErrInvalidGraph, g.Moves)
	}
	return nil
}

// Bounds returns the bounds of Open, or else of Walls. With neither it is empty.
func (g Graph) Bounds() image.Rectangle {
	switch {
	case g.Open != nil:
		return g.Open.Bounds()
	case g.Walls != nil:
		return g.Walls.Bounds()
	}
	return image.Rectangle{}
}

// Has reports whether p is an open cell. It is false outside, even on a wrapped grid.
func (g Graph) Has(p image.Point) bool {
	if g.Open != nil {
		return g.Open.Has(p)
	}
	return g.Walls != nil && g.Walls.has(p)
}

// Neighbors yields each cell that is one step from p, once, in the order of
// [Neighborhood.Steps]. It yields nothing if p is not an open cell. If the graph is
// not valid, it panics with the error of [Graph.Validate].
func (g Graph) Neighbors(p image.Point) iter.Seq[image.Point] {
	// This is small enough to be inlined, and the caller's loop body into it.
	return func(yield func(image.Point) bool) {
		switch open := g.Open; {
		case open == nil || g.Walls != nil || g.nearSeam(p):
			g.neighborsByRules(p, yield)
		case !open.Has(p):
		case g.Moves.avoidsCorners() || g.Allow != nil:
			g.neighborsOffSeam(p, yield)
		default:
			for _, d := range g.Moves.shared() {
				if q := p.Add(d); open.Has(q) && !yield(q) {
					return
				}
			}
		}
	}
}

// nearSeam reports whether a move from p may wrap. It needs Open.
func (g *Graph) nearSeam(p image.Point) bool {
	return g.WrapX && (g.Moves.leaps || p.X == 0 || p.X == g.Open.bits.W-1) ||
		g.WrapY && (g.Moves.leaps || p.Y == 0 || p.Y == g.Open.bits.H-1)
}

// neighborsOffSeam is Neighbors for an open cell, with no walls and no seam near.
func (g *Graph) neighborsOffSeam(p image.Point, yield func(image.Point) bool) {
	open, corners := &g.Open.bits, g.Moves.avoidsCorners()
	for _, d := range g.Moves.shared() {
		q := p.Add(d)
		if !open.Has(q.X, q.Y) || corners && d.X != 0 && d.Y != 0 && step.CutsCorner(open, p, q) {
			continue
		}
		if (g.Allow == nil || g.Allow(p, q)) && !yield(q) {
			return
		}
	}
}

// rules returns the rules for a step. It panics unless g is valid.
func (g *Graph) rules() (rules step.Rules) {
	if err := g.validate(); err != nil {
		panic(fmt.Errorf("grid: %w", err))
	}
	rules.WrapX, rules.WrapY, rules.NoCut = g.WrapX, g.WrapY, g.Moves.avoidsCorners()
	if m := g.Open; m != nil {
		rules.W, rules.H, rules.Open = m.bits.W, m.bits.H, &m.bits
	}
	if w := g.Walls; w != nil {
		rules.W, rules.H, rules.Walls, rules.WallStride = w.w, w.h, pack.Bytes(w.cells), w.stride
	}
	return rules
}

// neighborsByRules is Neighbors for any graph.
func (g *Graph) neighborsByRules(p image.Point, yield func(image.Point) bool) {
	rules := g.rules()
	if !rules.Has(p) {
		return
	}

	// Two moves can land on one cell only by going opposite ways round the grid.
	// TestNeighborsMatchOracle has grids on both sides of this width.
	var seen []image.Point
	if (g.WrapX || g.WrapY) && (g.Moves.leaps || min(rules.W, rules.H) <= 2) {
		seen = make([]image.Point, 0, 8)
	}
	for _, d := range g.Moves.shared() {
		q, ok := rules.Take(p, d)
		if !ok || g.Allow != nil && !g.Allow(p, q) || slices.Contains(seen, q) {
			continue
		}
		if !yield(q) {
			return
		}
		if seen != nil {
			seen = append(seen, q)
		}
	}
}
