package render

import (
	"image"
	"math"
)

// A vec is a position in pixels, or in cells with whole numbers at their centers.
type vec struct{ x, y float64 }

func vecOf(p image.Point) vec     { return vec{float64(p.X), float64(p.Y)} }
func (v vec) add(w vec) vec       { return vec{v.x + w.x, v.y + w.y} }
func (v vec) sub(w vec) vec       { return vec{v.x - w.x, v.y - w.y} }
func (v vec) scale(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) dot(w vec) float64   { return v.x*w.x + v.y*w.y }

// Hexagons stand on a point and are one unit wide.
var (
	hexRadius = 1 / math.Sqrt(3) // from the center to a corner
	hexPitch  = math.Sqrt(3) / 2 // from one row to the next

	hexCorners = [6]vec{
		{0, -hexRadius}, {0.5, -hexRadius / 2}, {0.5, hexRadius / 2},
		{0, hexRadius}, {-0.5, hexRadius / 2}, {-0.5, -hexRadius / 2},
	}
)

// Sizes in pixels that guide the choice of a cell size. TestChosenCellSizes crosses each.
const (
	usualSide   = 1000 // of a picture
	largestSide = 4096
	largestCell = 40
	legibleCell = 8 // the least on which marks are easy to see
)

// A layout places cells among pixels.
type layout struct {
	*checkedPicture
	cell   float64 // pixels from one cell to the next; below 1 on a huge board
	margin float64
	extent vec // the whole picture, in whole pixels
}

func (cp *checkedPicture) layOut() layout {
	span := vecOf(cp.size)
	if cp.hex && cp.size.Y > 0 {
		span = vec{span.x + (span.y-1)/2, (span.y-1)*hexPitch + 2*hexRadius}
	}
	l := layout{checkedPicture: cp, cell: float64(cp.CellSize)}
	if cp.CellSize == 0 {
		l.cell = chooseCell(max(span.x, span.y, 1), cp.hasMarks())
	}
	if l.cell >= 4 { // TestDetailsNeedRoom
		l.margin = math.Ceil(l.cell / 4)
	}
	l.extent = vec{max(1, math.Ceil(span.x*l.cell+2*l.margin)), max(1, math.Ceil(span.y*l.cell+2*l.margin))}
	return l
}

// chooseCell returns a whole number of pixels for each cell, or else a whole
// number of cells for each pixel, so that all cells come out alike.
func chooseCell(side float64, marks bool) float64 {
	if side > largestSide {
		return 1 / math.Ceil(side/largestSide)
	}
	cell := max(usualSide/side, 1)
	if marks {
		cell = max(cell, min(legibleCell, largestSide/(side+1)))
	}
	return math.Floor(min(cell, largestCell))
}

// pixel converts a position in cells to one in pixels.
func (l layout) pixel(c vec) vec {
	if l.hex {
		c = vec{c.x + c.y/2 + 0.5, c.y*hexPitch + hexRadius}
	} else {
		c = c.add(vec{0.5, 0.5})
	}
	return c.scale(l.cell).add(vec{l.margin, l.margin})
}

func (l layout) center(p image.Point) vec { return l.pixel(vecOf(p)) }

// cellAt returns the cell that covers a position in pixels, if one does.
func (l layout) cellAt(v vec) (image.Point, bool) {
	v = v.sub(vec{l.margin, l.margin}).scale(1 / l.cell)
	p := image.Pt(int(math.Floor(v.x)), int(math.Floor(v.y)))
	if l.hex {
		p = nearestHex(v.sub(vec{0.5, hexRadius}))
	}
	return p, p.In(image.Rectangle{Max: l.size})
}

// nearestHex returns the cell whose center is nearest to v, which is measured
// from the center of cell (0,0). It lies in one of the two rows round v.
func nearestHex(v vec) (nearest image.Point) {
	least := math.Inf(1)
	for i := range 2 {
		y := math.Floor(v.y/hexPitch) + float64(i)
		x := math.Round(v.x - y/2)
		if d := v.sub(vec{x + y/2, y * hexPitch}); d.dot(d) < least {
			least, nearest = d.dot(d), image.Pt(int(x), int(y))
		}
	}
	return nearest
}

// exit returns where a move from p, if it leaves the board, crosses the edge.
func (l layout) exit(p, move image.Point) vec {
	share := func(at, by, size int) float64 {
		if by == 0 {
			return 1
		}
		return max((-0.5-float64(at))/float64(by), (float64(size-at)-0.5)/float64(by))
	}
	t := min(1, share(p.X, move.X, l.size.X), share(p.Y, move.Y, l.size.Y))
	return l.pixel(vecOf(p).add(vecOf(move).scale(t)))
}
