package tiling

// Strips would cost a large shape its area at every cell of the board. So the places
// where it fits come from eroding the board, 64 cells at a time, and a state tests it
// against the frontier only as far as the first collision.

import (
	"image"
	"math/bits"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/work/budget"
)

// maxSmallArea is the area of the largest shape that has strips. TestTilingsByLargeTiles crosses it.
const maxSmallArea = 64

func (p *Problem) isLarge(s *shape) bool { return p.kinds[s.kind].area > maxSmallArea }

// fitLarge adds a large shape to fits. It cuts the shape into rectangles, and finds
// where each lies on the board by doubling a cell to its width, and then to its height.
func (p *Problem) fitLarge(shape int) {
	b, s, pace := p.budget, &p.shapes[shape], p.budget.Pacer()
	corners := paid(b, grid.FullMask(p.board.Bounds().Dx(), p.board.Bounds().Dy()))
	eroded, uncut := paid(b, p.board.Clone()), paid(b, s.mask.Clone())
	for at := range s.mask.All() {
		if !uncut.Has(at) {
			continue
		}
		size := cutRectangle(uncut, at)
		copy(raw.Plane(eroded).Words, raw.Plane(p.board).Words)
		for n := 1; n < size.X; n *= 2 {
			andShifted(&pace, eroded, eroded, image.Pt(min(n, size.X-n), 0))
		}
		for n := 1; n < size.Y; n *= 2 {
			andShifted(&pace, eroded, eroded, image.Pt(0, min(n, size.Y-n)))
		}
		andShifted(&pace, corners, eroded, at)
	}
	for corner := range corners.All() {
		p.fitsAt(p.cellAt(corner.Add(s.anchor)))[shape/64] |= 1 << (shape % 64)
		pace.Tick(2)
	}
}

// cutRectangle takes from m a rectangle whose corner is the given cell, and returns its size.
func cutRectangle(m *grid.Mask, corner image.Point) (size image.Point) {
	for m.Has(corner.Add(size)) {
		size.X++
	}
	for x := 0; m.Has(corner.Add(image.Pt(x, size.Y))); {
		x++
		if x == size.X {
			x, size.Y = 0, size.Y+1
		}
	}
	m.Fill(image.Rectangle{corner, corner.Add(size)}, false)
	return size
}

// andShifted keeps each cell of dst that has a cell of src at the offset d, which
// points east or south. dst may be src.
func andShifted(pace *budget.Pacer, dst, src *grid.Mask, d image.Point) {
	to, from := raw.Plane(dst), raw.Plane(src)
	for y := range to.H - d.Y {
		row, source := to.Row(y), from.Row(y+d.Y)
		for i := range row {
			row[i] &= bitplane.Window(source, 64*i+d.X)
		}
		pace.Tick(len(row))
	}
	clear(to.Words[(to.H-d.Y)*to.Stride:])
}

// dropColliding takes from set the large shapes that collide with the frontier which
// starts at the given bit of covered.
func (p *Problem) dropColliding(set, covered []uint64, at int) {
	for word, large := range p.large {
		for left := set[word] & large; left != 0; left &= left - 1 {
			for i, cells := range p.shapes[64*word+bits.TrailingZeros64(left)].frontier {
				if cells&bitplane.Window(covered, at+64*i) != 0 {
					set[word] &^= left & -left
					break
				}
			}
		}
	}
}
