package states

import (
	"image"
	"math"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
	"example.com/gridsearch.git/internal/work/budget"
)

// farthest is how far the endless plane reaches along each axis. See TestEndlessPlaneEnds.
const farthest = 1 << 30

// A board is a graph, less the cells that Rules.Open closes.
type board struct {
	stepper.Stepper
	open    func(image.Point) bool
	allow   func(from, to image.Point) bool // asks open too
	bounds  image.Rectangle
	endless bool
	near    []image.Point

	// These are zero unless the moves have a name, and only the mask can stop a step.
	mask *bitplane.Plane
	leap int // the longest move along an axis
}

func (b *board) reset(spend *budget.Budget, graph *grid.Graph, open func(image.Point) bool) {
	b.open, b.bounds, b.endless = open, graph.Bounds(), graph.Open == nil && graph.Walls == nil
	if max(b.bounds.Max.X, b.bounds.Max.Y) > math.MaxInt32-1 { // see TestSearchOnTheWidestBoard
		spend.Refuse("a side of 2³¹−1 cells or more")
	}
	if open != nil || graph.Allow != nil {
		g := *graph
		g.Allow = budget.Paced(spend, g.Allow)
		if open != nil {
			g.Allow = throughOpen(spend, g, open)
		}
		graph, b.allow = &g, g.Allow
	}
	b.Stepper = stepper.Sized(*graph, b.bounds.Max)
	b.mask, b.leap = nil, 0
	switch features := feature.Of(*graph); {
	case b.endless:
		b.bounds = image.Rect(-farthest, -farthest, farthest+1, farthest+1)
	case !features.Within(feature.AnyMoves&^feature.EightNoCut) || max(b.W, b.H) > farthest: // a rim could overflow
	case features.Has(feature.Adjacent):
		b.mask, b.leap = b.Open, 1
	case features.Has(feature.Knight):
		b.mask, b.leap = b.Open, 2
	}
}

// throughOpen returns an Allow that first asks open about each cell that a step needs.
func throughOpen(spend *budget.Budget, g grid.Graph, open func(image.Point) bool) func(from, to image.Point) bool {
	allow, noCut, pacer := g.Allow, feature.Of(g).Has(feature.EightNoCut), spend.Pacer()
	has := func(p image.Point) bool {
		pacer.Tick(budget.CallWork)
		return open(p)
	}
	return func(from, to image.Point) bool {
		corners := noCut && from.X != to.X && from.Y != to.Y
		return has(to) && (!corners || has(image.Pt(from.X, to.Y)) && has(image.Pt(to.X, from.Y))) &&
			(allow == nil || allow(from, to))
	}
}

// has reports whether p is an open cell.
func (b *board) has(p image.Point) bool {
	return (b.endless || b.Has(p)) && (b.open == nil || b.open(p))
}

// neighbors returns the cells that a step from p leads to, until its next call.
func (b *board) neighbors(p image.Point) []image.Point {
	if !b.endless {
		b.near = b.Append(b.near[:0], p)
		return b.near
	}
	b.near = b.near[:0]
	for _, d := range b.Moves {
		if b.allow(p, p.Add(d)) {
			b.near = append(b.near, p.Add(d))
		}
	}
	return b.near
}
