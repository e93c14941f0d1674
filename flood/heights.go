package flood

import (
	"cmp"
	"fmt"
	"image"

	"golang.org/x/exp/constraints"

	"example.com/gridsearch.git/flood/internal/relief"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/step"
)

// Watershed floods heights from the markers, which are the cells of markers that
// are not 0. Each cell takes the value of the marker whose flood reaches it
// first: one from which the highest cell on the way, both ends included, is
// lowest. Cells that no flood reaches are 0, and so are closed cells, even those
// with a marker. No line is left between basins. This is not steepest descent: rain
// on a cell near a ridge may run into another basin than the cell's own.
//
// Equal levels flood first in, first out, so floods share a plateau by their
// steps across it. Markers go in by reading order, and a cell's neighbors by the
// order of the moves. One-way steps are followed forwards only.
//
// As in [Regions], grid.Graph{} means all of heights, four-way. The error wraps
// [grid.ErrInvalidGraph] if a grid is nil or the sizes differ. A NaN on an open
// cell is an error that names it, and so are more than 2³¹-1 cells. Infinities
// are heights like any other, and -0 is level with 0.
//
// It takes time linear in the cells times the moves; strings are sorted first.
// It needs a copy of the heights, 5 bytes a cell with the result, and 12 to 16
// for each cell on the shore of the flood.
func Watershed[T constraints.Ordered](g grid.Graph, heights *grid.Grid[T], markers *grid.Grid[int32]) (*grid.Grid[int32], error) { //nolint:govet // the constraints package names every constraint in this API
	land, err := newRelief(g, heights)
	if err != nil {
		return nil, err
	}
	if markers == nil {
		return nil, fmt.Errorf("flood: %w: the grid of markers is nil", grid.ErrInvalidGraph)
	}
	size := heights.Bounds().Max
	if err := checkCovers("markers", markers.Bounds().Max, size); err != nil {
		return nil, err
	}
	tags := make([]int32, size.X*size.Y)
	for y := range size.Y {
		copy(tags[y*size.X:], markers.Row(y))
	}
	land.Flood(tags, relief.Seed)
	return grid.FromSlice(tags, size.X, size.Y, size.X)
}

// FillSinks returns the level that water stands at when it drains through
// outlets: for each cell, the height of the highest cell on the lowest way from
// an outlet, both ends included. Less heights, that is the depth of each lake.
// A cell that is closed, or that no outlet reaches, keeps its height.
//
// Nil outlets are the rim of the land: the open cells on an edge of the grid that
// does not wrap, and those that are one of the moves from a closed cell, such as one
// with no data. If there are open cells but no rim, as on a full torus, the error
// wraps [grid.ErrInvalidGraph]. A closed cell is never an outlet.
//
// The flood rises from the outlets and follows one-way steps forwards, so a step
// from p to q lets q drain to p.
//
// The graph, the errors and the cost are those of [Watershed], with a second copy
// of the heights for the result.
func FillSinks[T constraints.Ordered](g grid.Graph, heights *grid.Grid[T], outlets *grid.Mask) (*grid.Grid[T], error) { //nolint:govet // as for Watershed
	land, err := newRelief(g, heights)
	if err != nil {
		return nil, err
	}
	size := heights.Bounds().Max
	if outlets == nil {
		if outlets, err = rimOf(g, size); err != nil {
			return nil, err
		}
	}
	if err := checkCovers("outlets", outlets.Bounds().Max, size); err != nil {
		return nil, err
	}
	spills := make([]int32, size.X*size.Y) // the cell that sets each one's level, as its index plus 1
	for p := range outlets.All() {
		i := p.Y*size.X + p.X
		spills[i] = int32(i + 1)
	}
	land.Flood(spills, relief.Spill)

	levels := make([]T, 0, len(spills))
	for y := range size.Y {
		levels = append(levels, heights.Row(y)...)
	}
	for i, spill := range spills {
		if spill != 0 {
			levels[i] = levels[spill-1] // which is its own spill, and so never changes
		}
	}
	return grid.FromSlice(levels, size.X, size.Y, size.X)
}

// Minima labels the regional minima: the [Regions] of equal height from which no
// step leads to a lower cell. All other cells are the background. The Grid of
// the result serves as the markers of a [Watershed] with a basin for each.
//
// The graph and the errors are those of [Watershed]. It takes time linear in the
// cells times the moves, and a copy of the heights beside what Regions needs.
func Minima[T constraints.Ordered](g grid.Graph, heights *grid.Grid[T]) (*Labels, error) { //nolint:govet // as for Watershed
	land, err := newRelief(g, heights)
	if err != nil {
		return nil, err
	}
	open := raw.Plane(g.Open)
	g.Open = raw.Mask(land.Minima())
	sub := amongEquals(g, heights)
	if sub.features.Has(feature.EightNoCut) {
		// The cells beside a diagonal must be open, but need not be minima.
		sub.g.Moves = grid.Eight
		sub.joins = func(p, q image.Point) bool {
			return heights.At(p) == heights.At(q) && (open == nil || !step.CutsCorner(open, p, q))
		}
	}
	return new(Labeler).label(sub)
}

func newRelief[T cmp.Ordered](g grid.Graph, heights *grid.Grid[T]) (relief.Relief, error) {
	if err := validateOver(g, heights); err != nil {
		return nil, err
	}
	land, err := relief.New(g, heights)
	if err != nil {
		return nil, fmt.Errorf("flood: %w", err)
	}
	return land, nil
}

// checkCovers checks that the argument with the given name has the size of the heights.
func checkCovers(name string, size, want image.Point) error {
	if size != want {
		return fmt.Errorf("flood: %w: the %s are %dx%d but the heights are %dx%d", grid.ErrInvalidGraph, name, size.X, size.Y, want.X, want.Y)
	}
	return nil
}

// rimOf returns the default outlets of g.
func rimOf(g grid.Graph, size image.Point) (*grid.Mask, error) {
	all := grid.FullMask(size.X, size.Y)
	open, edge := cmp.Or(g.Open, all), image.Pt(1, 1)
	if g.WrapX {
		edge.X = 0
	}
	if g.WrapY {
		edge.Y = 0
	}
	rim := all.Shrink(grid.Box(edge.X, edge.Y)).Invert()
	moves := grid.Graph{Open: all, Moves: g.Moves, WrapX: g.WrapX, WrapY: g.WrapY}
	for closed := range open.Invert().All() {
		for p := range moves.Neighbors(closed) {
			rim.Set(p, true)
		}
	}
	if rim = rim.And(open); rim.Count() == 0 && open.Count() > 0 {
		return nil, fmt.Errorf("flood: %w: no open cell is on an edge or next to a closed cell, so water has no way out; give outlets", grid.ErrInvalidGraph)
	}
	return rim, nil
}
