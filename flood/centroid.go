package flood

// On a wrapped axis, a component is cut at its widest gap: the longest stretch of
// places, columns or rows, at which it has no cell. The cells before the gap then
// count as lying one side further on:
//
//	##.......#      the gap ends at 9, so
//	         ###    the cells are at 9, 10 and 11, and their mean is 10, or 0

import (
	"math"
	"math/bits"

	"example.com/gridsearch.git/internal/steps/feature"
)

// unwrapSums corrects the sums of the components that lie across a seam.
func (l *Labels) unwrapSums() {
	l.index()
	mayStraddle := func(wrap feature.Set, extent, side int) bool { // only leaps leave a gap without touching both edges
		return l.features.Has(wrap) && (extent == side || extent > side/2 && !l.features.Has(feature.Adjacent))
	}
	columns, rows := make([]int, l.size.X), make([]int, l.size.Y)
	for i := range l.measurer.Measures {
		m := &l.measurer.Measures[i]
		acrossX, acrossY := mayStraddle(feature.WrapX, m.Bounds.Dx(), l.size.X), mayStraddle(feature.WrapY, m.Bounds.Dy(), l.size.Y)
		if !acrossX && !acrossY {
			continue
		}
		words := l.members.Of(&l.table, i+1, m)
		for x, y, cells := words.Next(); cells != 0; x, y, cells = words.Next() {
			rows[y] += bits.OnesCount64(cells)
			for ; acrossX && cells != 0; cells &= cells - 1 {
				columns[x+bits.TrailingZeros64(cells)]++
			}
		}
		if acrossX {
			m.SumX = cutSum(m.SumX, columns[m.Bounds.Min.X:m.Bounds.Max.X], l.size.X)
			clear(columns)
		}
		if acrossY {
			m.SumY = cutSum(m.SumY, rows[m.Bounds.Min.Y:m.Bounds.Max.Y], l.size.Y)
		}
		clear(rows[m.Bounds.Min.Y:m.Bounds.Max.Y])
	}
}

// cutSum corrects the sum of a component's places along an axis, given its number of cells
// at each place within its bounds. Of equal gaps it cuts that at the seam, or else the first.
func cutSum(sum float64, cells []int, side int) float64 {
	widest := side - len(cells)
	var gap, area, beforeCut int
	for _, n := range cells {
		if n == 0 {
			gap++
			continue
		}
		if gap > widest {
			widest, beforeCut = gap, area
		}
		gap = 0
		area += n
	}
	return math.Mod(sum+float64(float64(beforeCut)*float64(side)), float64(area)*float64(side))
}
