// Package step holds the rules for one step on a grid: wrapping, corners and
// walls. Both grid.Graph.Neighbors and the engines' stepper go by them.
package step

import (
	"image"

	"example.com/gridsearch.git/internal/cells/bitplane"
)

// The sides of a cell, as grid.Walls numbers them.
const (
	west = 1 << iota
	north
	east
	south
)

// Rules are those of a valid grid.Graph, less Allow. So they treat a move and
// its opposite alike.
type Rules struct {
	W, H int
	Open *bitplane.Plane // nil: every cell

	Walls      []uint8 // the walled sides of (x, y) are at y*WallStride+x; nil: none
	WallStride int

	WrapX, WrapY bool
	NoCut        bool // a diagonal needs both cells beside it open
}

// Has reports whether p is an open cell.
func (r *Rules) Has(p image.Point) bool {
	if r.Open != nil {
		return r.Open.Has(p.X, p.Y)
	}
	return uint(p.X) < uint(r.W) && uint(p.Y) < uint(r.H)
}

// Take returns the cell that the move d leads to from p, and whether the rules
// permit that step. It takes p, which must be on the grid, to be open.
func (r *Rules) Take(p, d image.Point) (image.Point, bool) {
	q := p.Add(d) // an overflow is negative, and so outside
	if uint(q.X) >= uint(r.W) {
		if !r.WrapX {
			return q, false
		}
		q.X = Wrap(p.X, d.X, r.W)
	}
	if uint(q.Y) >= uint(r.H) {
		if !r.WrapY {
			return q, false
		}
		q.Y = Wrap(p.Y, d.Y, r.H)
	}
	if m := r.Open; m != nil && (!m.Has(q.X, q.Y) || r.NoCut && d.X != 0 && d.Y != 0 && CutsCorner(m, p, q)) {
		return q, false
	}
	return q, q != p && (r.Walls == nil || !r.walled(p, q, d))
}

// CutsCorner reports whether a cell beside the diagonal step from p to q is closed.
// Both are inside, so it needs no test of the bounds, and is small enough to inline.
func CutsCorner(open *bitplane.Plane, p, q image.Point) bool {
	across := open.Words[p.Y*open.Stride+q.X>>6] >> (q.X & 63)
	down := open.Words[q.Y*open.Stride+p.X>>6] >> (p.X & 63)
	return across&down&1 == 0
}

// walled looks at the block of cells that the move d from p to q spans: two
// cells for a straight move, and four for a diagonal. Any wall inside it stops
// the move.
func (r *Rules) walled(p, q, d image.Point) bool {
	if d.X < 0 {
		p.X, q.X = q.X, p.X
	}
	if d.Y < 0 {
		p.Y, q.Y = q.Y, p.Y
	}
	top, bottom := p.Y*r.WallStride, q.Y*r.WallStride
	nw, ne, sw, se := r.Walls[top+p.X], r.Walls[top+q.X], r.Walls[bottom+p.X], r.Walls[bottom+q.X]
	return d.X != 0 && (nw|sw)&east|(ne|se)&west != 0 || d.Y != 0 && (nw|ne)&south|(sw|se)&north != 0
}

// Wrap returns i+d modulo n, for 0 <= i < n and any d. It cannot overflow.
func Wrap(i, d, n int) int {
	if uint(i+d) < uint(n) {
		return i + d
	}
	d %= n
	if d > 0 {
		d -= n
	}
	i += d
	if i < 0 {
		i += n
	}
	return i
}

// WrapPoint brings p back onto a grid along each axis whose period is not 0.
func WrapPoint(p, period image.Point) image.Point {
	if period.X > 0 {
		p.X = Wrap(0, p.X, period.X)
	}
	if period.Y > 0 {
		p.Y = Wrap(0, p.Y, period.Y)
	}
	return p
}
