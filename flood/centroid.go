package flood

// On a wrapped axis, a component is cut at its widest gap: the longest stretch of
// places, columns or rows, at which it has no cell. The cells before the gap then
// count as lying one side further on:
//
//	##.......#      the gap ends at 9, so
//	         ###    the cells are at 9, 10 and 11, and their mean is 10, or 0

import (
	"image"
	"math"
	"math/bits"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
)

// unwrapSums corrects the sums of the components that lie across a seam.
func (l *Labels) unwrapSums() {
	l.index()
	columns, rows := grid.NewMask(l.size.X, 1), grid.NewMask(l.size.Y, 1)
	for i := range l.measurer.Measures {
		m := &l.measurer.Measures[i]
		acrossX := l.features.Has(feature.WrapX) && l.mayStraddle(m.Bounds.Dx(), l.size.X)
		acrossY := l.features.Has(feature.WrapY) && l.mayStraddle(m.Bounds.Dy(), l.size.Y)
		if !acrossX && !acrossY {
			continue
		}
		columns.Fill(columns.Bounds(), false)
		rows.Fill(rows.Bounds(), false)
		words := l.members.Of(&l.table, i+1, m)
		for x, y, cells := words.Next(); cells != 0; x, y, cells = words.Next() {
			raw.Plane(columns).Words[x/64] |= cells
			raw.Plane(rows).Set(y, 0)
		}
		var cut image.Point
		if acrossX {
			cut.X = endOfWidestGap(columns, m.Bounds.Dx())
		}
		if acrossY {
			cut.Y = endOfWidestGap(rows, m.Bounds.Dy())
		}
		if cut != (image.Point{}) {
			l.moveOn(i+1, m, cut)
		}
	}
}

// mayStraddle reports whether a component of the given extent along an axis may have a
// wider gap than the one at the seam. Only leaps leave a gap without touching both edges.
func (l *Labels) mayStraddle(extent, side int) bool {
	return extent == side || extent > side/2 && !l.features.Has(feature.Adjacent)
}

// endOfWidestGap returns the first place after the widest gap in a row of places, whose
// ends are extent apart. Of equal gaps it takes the one at the seam, as 0, or else the first.
func endOfWidestGap(places *grid.Mask, extent int) (end int) {
	widest, next := places.Bounds().Dx()-extent, math.MaxInt
	for p := range places.All() {
		if gap := p.X - next; gap > widest {
			widest, end = gap, p.X
		}
		next = p.X + 1
	}
	return end
}

// moveOn adds a side to the sums in m for each cell of the component id that lies
// before cut, and brings their mean back onto the grid.
func (l *Labels) moveOn(id int, m *runs.Measure, cut image.Point) {
	var before image.Point
	words := l.members.Of(&l.table, id, m)
	for x, y, cells := words.Next(); cells != 0; x, y, cells = words.Next() {
		before.X += bits.OnesCount64(cells &^ (^uint64(0) << max(cut.X-x, 0)))
		if y < cut.Y {
			before.Y += bits.OnesCount64(cells)
		}
	}
	moved := func(sum float64, cells, side int) float64 {
		return math.Mod(sum+float64(float64(cells)*float64(side)), float64(m.Area)*float64(side))
	}
	m.SumX, m.SumY = moved(m.SumX, before.X, l.size.X), moved(m.SumY, before.Y, l.size.Y)
}
