package flood

import (
	"errors"
	"fmt"
	"image"

	"golang.org/x/exp/constraints"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/pack"
)

// Regions labels the connected regions of equal value, such as the fields of a
// map or the groups on a Go board. Two cells are joined if a step of g leads
// from one to the other and their values are ==. A NaN is no data: its cell counts as
// closed, and so as background.
//
// If g has neither Open nor Walls, every cell is open: grid.Graph{} means all
// of values, four-way. Otherwise g must be the size of values. The value of a
// region c is values.At(c.First), and [Labels.Contacts] tells which regions adjoin.
// The cost is that of [Label].
func Regions[T comparable](g grid.Graph, values *grid.Grid[T]) (*Labels, error) {
	if err := validateOver(g, values); err != nil {
		return nil, err
	}
	if pack.IntegerSize[T]() == 0 {
		g = closing(g, grid.SelectFunc(values, func(v T) bool { return v != v }))
	}
	return new(Labeler).label(amongEquals(g, values))
}

// closing returns g with the given cells closed.
func closing(g grid.Graph, cells *grid.Mask) grid.Graph {
	switch {
	case cells.Count() == 0:
	case g.Open == nil:
		g.Open = cells.Invert()
	default:
		g.Open = g.Open.AndNot(cells)
	}
	return g
}

// amongEquals returns the steps of g between cells of equal value.
func amongEquals[T comparable](g grid.Graph, values *grid.Grid[T]) subgraph {
	sub := whole(g, values.Bounds().Max)
	sub.cut = cutUnequal(values)
	sub.joins = func(p, q image.Point) bool { return values.At(p) == values.At(q) }
	return sub
}

// RegionsFunc is like [Regions], but joins two neighbors if alike accepts their
// values in either order. Likeness spreads: a smooth ramp is one region, though
// its ends are far apart. A NaN is background, unless alike finds it like itself.
// alike must be pure, and safe to call from several goroutines at once.
// The cost is that of [Label], and of a call or two of alike
// for each pair of neighbors.
func RegionsFunc[T any](g grid.Graph, values *grid.Grid[T], alike func(a, b T) bool) (*Labels, error) {
	if err := validateOver(g, values); err != nil {
		return nil, err
	}
	if alike == nil {
		return nil, errNilAlike
	}
	if isNaN := pack.NaNTest[T](); isNaN != nil {
		g = closing(g, grid.SelectFunc(values, func(v T) bool { return isNaN(v) && !alike(v, v) }))
	}
	either := func(a, b T) bool { return alike(a, b) || alike(b, a) }
	sub := whole(g, values.Bounds().Max)
	sub.cut = cutUnalike(values, either)
	sub.joins = func(p, q image.Point) bool { return either(values.At(p), values.At(q)) }
	return new(Labeler).label(sub)
}

// Tolerance returns a function that reports whether two numbers differ by at most
// limit, for [RegionsFunc], [FillFunc] and [Wand]. It cannot overflow.
// A NaN is like nothing, and under a negative limit nothing is alike.
func Tolerance[T constraints.Integer | constraints.Float](limit T) func(a, b T) bool {
	return func(a, b T) bool {
		if a == b { // infinities too, whose difference is NaN
			return limit >= 0
		}
		gap := max(a, b) - min(a, b) // negative if it overflows
		return gap > 0 && gap <= limit
	}
}

var errNilAlike = errors.New("flood: the alike function is nil")

// validateOver checks a graph that is laid over values, and may take its size from them.
func validateOver[T any](g grid.Graph, values *grid.Grid[T]) error {
	if values == nil {
		return fmt.Errorf("flood: %w: the grid of values is nil", grid.ErrInvalidGraph)
	}
	return validateSize(g, values.Bounds().Max)
}

func validateSize(g grid.Graph, size image.Point) error {
	if g.Open == nil && g.Walls == nil {
		return nil
	}
	if err := g.Validate(); err != nil {
		return fmt.Errorf("flood: %w", err)
	}
	if own := g.Bounds().Max; own != size {
		return fmt.Errorf("flood: %w: it is %dx%d but the values are %dx%d", grid.ErrInvalidGraph, own.X, own.Y, size.X, size.Y)
	}
	return nil
}
