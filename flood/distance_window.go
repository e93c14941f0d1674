package flood

import (
	"fmt"
	"image"
	"iter"
	"math"

	"example.com/gridsearch.git/internal/steps/step"
)

// A fieldWindow is the rectangle of a grid that a Field stores, row by row,
// inside a margin of closed cells. The margin before a row also follows the row above.
// On a wrapped grid the window may run over an edge.
type fieldWindow struct {
	x, y           fieldSpan
	margin, stride int
}

// fieldMargin is the widest margin, and so the longest move, along either axis, that
// stays in the stored cells without a bounds check. It suits the knight.
// TestDistancesOfLeapsRoundTheMargin crosses it.
const fieldMargin = 2

// fieldMaxCells keeps an index in an int32, and the bytes in an int.
// It is a variable so that TestFieldOfTooManyCells can meet the limit on a small grid.
var fieldMaxCells = min(math.MaxInt32, math.MaxInt/8)

// newFieldWindow returns the window that spans all that lies within limit moves of the sources.
func newFieldWindow(s *fieldSearch, limit int, sources []image.Point) (fieldWindow, error) {
	if len(sources) == 0 {
		return fieldWindow{}, nil
	}
	w := s.wholeWindow()
	if leap := s.leap; limit < max(s.W, s.H) || leap.X == 0 || leap.Y == 0 {
		var box image.Rectangle
		for _, p := range sources {
			box = box.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
		}
		w.x = newFieldSpan(box.Min.X, box.Max.X, s.W, leap.X, limit, s.WrapX)
		w.y = newFieldSpan(box.Min.Y, box.Max.Y, s.H, leap.Y, limit, s.WrapY)
		w.stride = w.x.length + w.margin
	}
	if w.stride > fieldMaxCells/(w.y.length+2*w.margin+1) {
		return w, fmt.Errorf("flood: a field of %dx%d is over the limit of %d cells; use DistancesWithin or BreadthFirst",
			w.x.length, w.y.length, fieldMaxCells)
	}
	return w, nil
}

func (s *fieldSearch) wholeWindow() fieldWindow {
	margin := min(max(s.leap.X, s.leap.Y, 1), fieldMargin)
	return fieldWindow{fieldSpan{0, s.W, s.W}, fieldSpan{0, s.H, s.H}, margin, s.W + margin}
}

// len returns the number of cells to store. It leaves room for copyMask to run past the last row.
func (w *fieldWindow) len() int { return w.stride*(w.y.length+2*w.margin) + 7 }

// index returns where p is stored, and false if it is not.
func (w *fieldWindow) index(p image.Point) (int, bool) {
	x, okX := w.x.offset(p.X)
	y, okY := w.y.offset(p.Y)
	return (y+w.margin)*w.stride + x + w.margin, okX && okY
}

// point is the inverse of index.
func (w *fieldWindow) point(i int) image.Point {
	return image.Pt(w.x.at(i%w.stride-w.margin), w.y.at(i/w.stride-w.margin))
}

// A fieldSpan is a window along one axis: length cells from start, going on
// from 0 after the last of the axis's size cells.
type fieldSpan struct{ start, length, size int }

// newFieldSpan returns lo <= i < hi, widened both ways by limit moves of leap cells.
func newFieldSpan(lo, hi, size, leap, limit int, wrap bool) fieldSpan {
	if leap > 0 && limit > size/leap {
		return fieldSpan{0, size, size}
	}
	reach := limit * leap
	switch {
	case !wrap:
		lo, hi = max(lo-reach, 0), hi+min(reach, size-hi)
		return fieldSpan{lo, hi - lo, size}
	case reach > (size-(hi-lo))/2:
		return fieldSpan{0, size, size}
	}
	s := fieldSpan{length: hi - lo + 2*reach, size: size}
	s.start = s.undo(lo, reach)
	return s
}

// offset returns how far into the span i is, and false if it is not in it.
func (s fieldSpan) offset(i int) (int, bool) {
	k := i - s.start
	if k < 0 {
		k += s.size
	}
	return k, uint(i) < uint(s.size) && k < s.length
}

// at is the inverse of offset.
func (s fieldSpan) at(k int) int {
	if over := k - (s.size - s.start); over >= 0 {
		return over
	}
	return s.start + k
}

// undo returns the cell from which a move of d leads to i, round the edge if need be.
func (s fieldSpan) undo(i, d int) int { return step.Wrap(i, -d, s.size) }

// all yields the span's cells in rising order.
func (s fieldSpan) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		wrapped := max(s.length-(s.size-s.start), 0)
		for k := range s.length {
			i := k
			if k >= wrapped {
				i += s.start - wrapped
			}
			if !yield(i) {
				return
			}
		}
	}
}
