package flood

import (
	"fmt"
	"image"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/feature"
)

var errNilMask = fmt.Errorf("flood: %w: the mask is nil", grid.ErrInvalidGraph)

// FillHoles returns a copy of m with its holes filled, and how many there were.
// A hole is a component of the cells outside m that does not touch the grid's edge.
//
// moves says how the cells of m hold together, and so what encloses a hole.
// Under [grid.Eight] a diagonal line does, and holes are four-connected. Under
// [grid.Four] and [grid.EightNoCut] it leaks, and they are eight-connected. Under
// [grid.Hex] both are hexagonal. Other moves enclose nothing, and are an error
// that wraps [grid.ErrInvalidGraph], as is a nil mask.
//
// The cost is that of [Label]. The holes themselves are filled.AndNot(m).
func FillHoles(m *grid.Mask, moves grid.Neighborhood) (filled *grid.Mask, holes int, err error) {
	if m == nil {
		return nil, 0, errNilMask
	}
	shape, err := adjacentShape(moves)
	if err != nil {
		return nil, 0, err
	}
	dual := map[runs.Shape]grid.Neighborhood{runs.Four: grid.Eight, runs.Eight: grid.Four, runs.Hex: grid.Hex}[shape]
	gaps, err := new(Labeler).Label(grid.Graph{Open: m.Invert(), Moves: dual})
	if err != nil {
		return nil, 0, err
	}

	holes = gaps.Len()
	outside := make([]bool, gaps.Len()+1)
	markOutside := func(x, y int) {
		if id := gaps.At(image.Pt(x, y)); id != 0 && !outside[id] {
			outside[id] = true
			holes--
		}
	}
	last := m.Bounds().Max.Sub(image.Pt(1, 1))
	for x := 0; x <= last.X && holes > 0; x++ {
		markOutside(x, 0)
		markOutside(x, last.Y)
	}
	for y := 0; y <= last.Y && holes > 0; y++ {
		markOutside(0, y)
		markOutside(last.X, y)
	}
	filled = gaps.cellsOf(outside)
	return filled.SetInvert(filled), holes, nil
}

// adjacentShape returns the shape of moves, for a call that works on no others.
func adjacentShape(moves grid.Neighborhood) (runs.Shape, error) {
	shape := shapeOf(feature.OfMoves(moves))
	if shape == runs.Apart {
		return 0, fmt.Errorf("flood: %w: the moves are %v; want Four, Eight, EightNoCut or Hex", grid.ErrInvalidGraph, moves)
	}
	return shape, nil
}
