package grid

import (
	"image"
	"reflect"

	"example.com/gridsearch.git/internal/cells/pack"
)

// Crop returns a copy of the cells in r, with its own (0,0). r is clipped to the
// bounds first, and if nothing is left the copy is 0×0.
func (g *Grid[T]) Crop(r image.Rectangle) *Grid[T] {
	r = r.Intersect(g.Bounds())
	out := New[T](r.Dx(), r.Dy())
	for y := range out.h {
		copy(out.Row(y), g.Row(r.Min.Y + y)[r.Min.X:])
	}
	return out
}

// Paste copies src into g, with the (0,0) of src at at. What falls outside g is
// left out. src may be g itself, or share its memory. Paste panics if src is nil.
func (g *Grid[T]) Paste(at image.Point, src *Grid[T]) {
	if src == nil {
		panic("grid: Paste of a nil grid")
	}
	r, from := landing(g.Bounds(), at, src.Bounds())
	if pack.Overlap(g.cells, src.cells) {
		src, from = src.Crop(r.Sub(at)), image.Point{}
	}
	for y := range r.Dy() {
		copy(g.Row(r.Min.Y + y)[r.Min.X:r.Max.X], src.Row(from.Y + y)[from.X:])
	}
}

// landing returns the part of bounds that src covers when it is moved by at, and
// the cell of src at that part's corner. Where a sum overflows, the part is empty.
func landing(bounds image.Rectangle, at image.Point, src image.Rectangle) (r image.Rectangle, from image.Point) {
	r = src.Add(at).Intersect(bounds)
	return r, r.Min.Sub(at)
}

// Fill stores v in each cell of r that is within the bounds.
func (g *Grid[T]) Fill(r image.Rectangle, v T) {
	r = r.Intersect(g.Bounds())
	if r.Empty() {
		return
	}
	first := g.Row(r.Min.Y)[r.Min.X:r.Max.X]
	for x := range first {
		first[x] = v
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(g.Row(y)[r.Min.X:], first)
	}
}

// Rotate returns a copy of g, turned clockwise as printed by a number of quarter
// turns, which may be negative. One quarter makes the rows abc and def into da, eb and fc.
//
// In a grid of [Walls], the walls turn with their cells. Other values stay as they are.
func (g *Grid[T]) Rotate(quarters int) *Grid[T] {
	right, bottom := g.w-1, (g.h-1)*g.stride
	switch quarters & 3 {
	case 1:
		return g.gather(g.h, g.w, bottom, -g.stride, 1).withSides(North, East, South, West)
	case 2:
		return g.gather(g.w, g.h, bottom+right, -1, -g.stride).withSides(East, South, West, North)
	case 3:
		return g.gather(g.h, g.w, right, g.stride, -1).withSides(South, West, North, East)
	}
	return g.Clone()
}

// Mirror returns a copy of g with left and right exchanged. For top and bottom, use
// g.Mirror().Rotate(2). [Walls] are mirrored with their cells.
func (g *Grid[T]) Mirror() *Grid[T] {
	return g.gather(g.w, g.h, g.w-1, -1, g.stride).withSides(East, North, West, South)
}

// Transpose returns a copy of g whose cell (x, y) is the cell (y, x) of g.
// [Walls] are transposed with their cells.
func (g *Grid[T]) Transpose() *Grid[T] {
	return g.gather(g.h, g.w, 0, g.stride, 1).withSides(North, West, South, East)
}

// withSides returns g. If g holds Walls, it first moves each to the side that is given for it.
func (g *Grid[T]) withSides(west, north, east, south Walls) *Grid[T] {
	if reflect.TypeFor[T]() == reflect.TypeFor[Walls]() {
		cells := pack.Bytes(g.cells)
		for i, cell := range cells {
			w := Walls(cell)
			cells[i] = byte(w&^15 | w&1*west | w>>1&1*north | w>>2&1*east | w>>3&1*south)
		}
	}
	return g
}

// stripWidth is the number of rows that a turn reads side by side.
// BenchmarkTransform set it, and TestTurnsMatchTheirDefinitions crosses it.
const stripWidth = 8

// gather returns the w×h grid whose cell (x, y) is g.cells[first+x*across+y*down].
func (g *Grid[T]) gather(w, h, first, across, down int) *Grid[T] {
	out, cells, width := New[T](w, h), g.cells, stripWidth
	if across == -1 {
		width = w
	}
	for left := 0; left < w; left += width {
		for y := range h {
			i, row := first+left*across+y*down, out.cells[y*w+left:][:min(width, w-left)]
			for x := range row {
				row[x] = cells[i]
				i += across
			}
		}
	}
	return out
}

// Crop returns a copy of the cells in r, as [Grid.Crop] does.
func (m *Mask) Crop(r image.Rectangle) *Mask {
	r = r.Intersect(m.Bounds())
	out := NewMask(r.Dx(), r.Dy())
	out.bits.Copy(out.Bounds(), &m.bits, r.Min)
	return out
}

// Paste copies src into m, as [Grid.Paste] does. It replaces the whole rectangle, so
// it takes out the cells that src lacks. src may be m itself. Paste panics if src is nil.
func (m *Mask) Paste(at image.Point, src *Mask) {
	if src == nil {
		panic("grid: Paste of a nil mask")
	}
	r, from := landing(m.Bounds(), at, src.Bounds())
	if pack.Overlap(m.bits.Words, src.bits.Words) {
		src, from = src.Crop(r.Sub(at)), image.Point{}
	}
	m.bits.Copy(r, &src.bits, from)
}

// Fill puts the cells of r that are within the bounds in the set, or takes them out.
func (m *Mask) Fill(r image.Rectangle, in bool) { m.bits.FillWithin(r.Intersect(m.Bounds()), in) }

// Rotate returns a copy of m, turned clockwise as [Grid.Rotate] turns a grid.
func (m *Mask) Rotate(quarters int) *Mask {
	var out *Mask
	if quarters&1 != 0 {
		out = m.Transpose()
	} else {
		out = m.Clone()
	}
	if q := quarters & 3; q == 1 || q == 2 {
		out.bits.ReverseColumns()
	}
	if quarters&2 != 0 {
		out.bits.ReverseRows()
	}
	return out
}

// Mirror returns a copy of m with left and right exchanged.
func (m *Mask) Mirror() *Mask {
	out := m.Clone()
	out.bits.ReverseColumns()
	return out
}

// Transpose returns a copy of m that has (x, y) where m has (y, x).
func (m *Mask) Transpose() *Mask { return &Mask{*m.bits.Transpose()} }
