package grid

import (
	"fmt"
	"image"
	"iter"
)

// Ray yields the cells that repeating one step leads through, from excluded: a
// slide, a beam, or a word in a line. The step need not be among Moves. A closed
// cell, an edge, a wall, a cut corner or Allow ends the ray, as for any step; so
// does coming round to from. A step that leaps over cells cuts no corner.
//
// from need not be open: it may be a rook's own square, or a lamp in a wall. If it is off
// the grid, Ray yields nothing. Ray panics with the error of [Graph.Validate] if the graph
// is not valid, or if the step leaps and there are Walls, which have no meaning for a leap.
func (g Graph) Ray(from, step image.Point) iter.Seq[image.Point] {
	// This is small enough to be inlined, and the caller's loop body into it.
	return func(yield func(image.Point) bool) {
		switch open := g.Open; {
		case open == nil || g.Walls != nil || g.WrapX || g.WrapY || g.Allow != nil || g.Moves.avoidsCorners() && step.X != 0 && step.Y != 0:
			g.rayByRules(from, step, yield)
		case from.In(open.Bounds()) && step != image.Point{}:
			for p := from.Add(step); open.Has(p) && yield(p); {
				p = p.Add(step)
			}
		}
	}
}

// rayByRules is Ray for any graph.
func (g *Graph) rayByRules(from, step image.Point, yield func(image.Point) bool) {
	rules := g.rules()
	if isLeap(step) && g.Walls != nil {
		panic(fmt.Errorf("grid: %w: Walls have no meaning for the step %v; use Allow", ErrInvalidGraph, step))
	}
	if !from.In(g.Bounds()) {
		return
	}
	rules.NoCut = rules.NoCut && !isLeap(step)
	for p := from; ; {
		q, ok := rules.Take(p, step)
		if !ok || q == from || g.Allow != nil && !g.Allow(p, q) || !yield(q) {
			return
		}
		p = q
	}
}
