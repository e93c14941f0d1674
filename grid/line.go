package grid

import (
	"cmp"
	"image"
	"iter"
)

// Line yields the digital line from a to b, both included: at each place along
// its longer axis, the cell nearest to the true line. A tie goes to the lower
// coordinate, so Line(b, a) has the same cells in reverse.
func Line(a, b image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for l := newLine(a, b, -1); yield(l.at) && l.at != b; {
			l.advance()
		}
	}
}

// Sees reports whether the cells strictly between a and b are all in m, either on
// Line(a, b) or on its twin whose ties all go to the higher coordinate. The ends
// need not be in m, but it is false if one is off the grid. m.Sees(a, b) equals
// m.Sees(b, a).
//
// Sight passes between two walls that meet only at a corner. For all that a cell sees,
// use flood.Visible, which has an example of how to stop that.
func (m *Mask) Sees(a, b image.Point) bool {
	if !a.In(m.Bounds()) || !b.In(m.Bounds()) {
		return false
	}
	return a == b || m.holds(newLine(a, b, -1), b) || m.holds(newLine(a, b, +1), b)
}

// holds reports whether m has each cell of l after the first, and before end.
func (m *Mask) holds(l line, end image.Point) bool {
	for l.advance(); l.at != end; l.advance() {
		if !m.Has(l.at) {
			return false
		}
	}
	return true
}

// A line is the state of Bresenham's algorithm. Its lengths are unsigned, so that
// no two points are too far apart.
type line struct {
	at                 image.Point
	straight, diagonal image.Point // the two steps that it takes
	long, short        uint        // its extents along the two axes
	slack              uint        // what it may drift, in 1/long of a cell, before a diagonal is due
}

// newLine returns the line from a to b. Its ties go the way of the sign tie.
func newLine(a, b image.Point, tie int) line {
	way := image.Pt(cmp.Compare(b.X, a.X), cmp.Compare(b.Y, a.Y))
	l := line{at: a, straight: image.Pt(way.X, 0), diagonal: way, long: uint((b.X - a.X) * way.X), short: uint((b.Y - a.Y) * way.Y)}
	sideways := way.Y
	if l.long < l.short {
		l.straight, l.long, l.short, sideways = image.Pt(0, way.Y), l.short, l.long, way.X
	}
	l.slack = l.long / 2
	if sideways == tie {
		l.slack = (l.long - 1) / 2
	}
	return l
}

func (l *line) advance() {
	if l.slack < l.short {
		l.at, l.slack = l.at.Add(l.diagonal), l.slack+l.long-l.short
	} else {
		l.at, l.slack = l.at.Add(l.straight), l.slack-l.short
	}
}
