// Package raw lets the engines see the words of a grid.Mask, the bytes of a grid
// of walls and the steps of a grid.Neighborhood, without making those layouts
// part of the public API.
package raw

import (
	"image"
	"unsafe"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/steps/step"
)

// A Mask is a struct whose one field is a Plane. This does not compile if
// their sizes ever differ.
var _ [unsafe.Sizeof(grid.Mask{})]byte = [unsafe.Sizeof(bitplane.Plane{})]byte{}

// Plane returns the bits of m, shared with it. A nil mask gives nil.
func Plane(m *grid.Mask) *bitplane.Plane { return (*bitplane.Plane)(unsafe.Pointer(m)) }

// Mask returns the mask that p holds, shared with it.
func Mask(p *bitplane.Plane) *grid.Mask { return (*grid.Mask)(unsafe.Pointer(p)) }

// byteGrid has the fields of a grid.Grid[grid.Walls], in the same order.
type byteGrid struct {
	_, _   int // width and height
	stride int
	cells  []uint8
}

var _ [unsafe.Sizeof(grid.Grid[grid.Walls]{})]byte = [unsafe.Sizeof(byteGrid{})]byte{}

// Walls returns the cells of g, shared with it: (x, y) is cells[y*stride+x].
// A nil grid gives nil.
func Walls(g *grid.Grid[grid.Walls]) (cells []uint8, stride int) {
	if g == nil {
		return nil, 0
	}
	b := (*byteGrid)(unsafe.Pointer(g))
	return b.cells, b.stride
}

// moves has the fields of a grid.Neighborhood, in the same order.
type moves struct {
	steps []image.Point
	kind  step.Kind
	_     bool
}

var _ [unsafe.Sizeof(grid.Neighborhood{})]byte = [unsafe.Sizeof(moves{})]byte{}

// Kind returns the kind of n.
func Kind(n *grid.Neighborhood) step.Kind { return (*moves)(unsafe.Pointer(n)).kind }

// Steps is n.Steps without the copy. The caller must not change them.
func Steps(n *grid.Neighborhood) []image.Point {
	if steps := (*moves)(unsafe.Pointer(n)).steps; steps != nil {
		return steps
	}
	return step.FourSteps
}
