// Package stepper takes the steps of a grid.Graph quickly. It gives the same
// answers as Graph.Neighbors, but validates once, needs no iterator, and tells
// which move each step is.
package stepper

import (
	"fmt"
	"image"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/step"
)

// A Stepper is a valid graph, prepared for stepping. It shares the graph's mask
// and walls, and any number of goroutines may use it.
type Stepper struct {
	step.Rules
	Moves []image.Point // the neighborhood's own, so never to be changed

	allow func(from, to image.Point) bool
	plain bool // only the mask can stop a step
}

// plainSupports is where a step needs nothing but an open cell to land on.
const plainSupports = feature.AnyMoves &^ feature.EightNoCut

// New prepares g, or returns the error of its Validate.
func New(g grid.Graph) (Stepper, error) {
	if err := g.Validate(); err != nil {
		return Stepper{}, err
	}
	return Sized(g, g.Bounds().Max), nil
}

// Sized prepares a graph that is valid and has the given size, or else has
// neither Open nor Walls. Every cell is then open.
func Sized(g grid.Graph, size image.Point) Stepper {
	features := feature.Of(g)
	s := Stepper{Moves: raw.Steps(&g.Moves), allow: g.Allow, plain: features.Within(plainSupports)}
	s.W, s.H, s.Open = size.X, size.Y, raw.Plane(g.Open)
	s.Walls, s.WallStride = raw.Walls(g.Walls)
	s.WrapX, s.WrapY, s.NoCut = g.WrapX, g.WrapY, features.Has(feature.EightNoCut)
	return s
}

// Check returns grid.ErrOutside or grid.ErrBlocked, wrapped with the point,
// unless p is an open cell of g.
func Check(g grid.Graph, p image.Point) error {
	switch b := g.Bounds(); {
	case !p.In(b):
		return fmt.Errorf("%v: %w, which is %dx%d", p, grid.ErrOutside, b.Dx(), b.Dy())
	case !g.Has(p):
		return fmt.Errorf("%v: %w", p, grid.ErrBlocked)
	}
	return nil
}

// LongestMove returns how far one move can go along each axis.
func (s *Stepper) LongestMove() (leap image.Point) {
	for _, d := range s.Moves {
		leap = image.Pt(max(leap.X, d.X, -d.X), max(leap.Y, d.Y, -d.Y))
	}
	return leap
}

// Inner returns the cells from which no move, forwards or back, crosses an edge. If
// there are none, it is empty but not well-formed.
func (s *Stepper) Inner() image.Rectangle {
	rim := s.LongestMove()
	return image.Rectangle{Min: rim, Max: image.Pt(s.W, s.H).Sub(rim)}
}

// Step returns the cell that Moves[i] leads to from the open cell p, and
// whether the step may be taken. On a wrapped grid two moves may lead to one cell.
func (s *Stepper) Step(p image.Point, i int) (image.Point, bool) {
	q, ok := s.Take(p, s.Moves[i])
	return q, ok && (s.allow == nil || s.allow(p, q))
}

// Back returns the cell from which Moves[i] leads to the open cell p, and
// whether that step may be taken.
func (s *Stepper) Back(p image.Point, i int) (image.Point, bool) {
	// All but Allow treat a move and its opposite alike.
	q, ok := s.Take(p, s.Moves[i].Mul(-1))
	return q, ok && (s.allow == nil || s.allow(q, p))
}

// Append appends the distinct neighbors of the open cell p to dst.
func (s *Stepper) Append(dst []image.Point, p image.Point) []image.Point {
	if s.plain {
		for _, d := range s.Moves {
			if q := p.Add(d); s.Open.Has(q.X, q.Y) {
				dst = append(dst, q)
			}
		}
		return dst
	}
	start, wraps := len(dst), s.WrapX || s.WrapY
	for i := range s.Moves {
		if q, ok := s.Step(p, i); ok && (!wraps || !slices.Contains(dst[start:], q)) {
			dst = append(dst, q)
		}
	}
	return dst
}
