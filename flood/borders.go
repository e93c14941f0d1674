package flood

import (
	"image"
	"slices"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/steps/feature"
)

// Perimeter returns the number of cell sides round the component id, those round
// its holes included: the length of the fence that it needs. A lone cell has 4,
// or 6 under [grid.Hex]. A wall or a seam with the component on both sides does
// not count.
//
// The first call measures every component, in one pass over the runs and 8 bytes each.
func (l *Labels) Perimeter(id int) int {
	l.check(id)
	l.scan()
	l.once.perimeters.Do(func() {
		l.perimeters = slices.Grow(l.perimeters[:0], l.Len()+1)[:l.Len()+1]
		clear(l.perimeters)
		l.eachBorder(func(_ int, _ image.Point, borders []border) {
			for _, b := range borders {
				l.perimeters[b.here] += b.sides
				l.perimeters[b.there] += b.sides
			}
		})
	})
	return l.perimeters[id]
}

// A border is a row of cells, from x eastwards, whose sides in one direction all
// part the same two labels.
type border struct {
	x, sides    int
	here, there int32
}

// eachBorder visits every cell side that has different labels, once. A visit has
// those between row y and the cells a step d away. Off the grid the label is 0.
// It holds two rows at a time, as stretches of one label.
func (l *Labels) eachBorder(visit func(y int, d image.Point, borders []border)) {
	if l.Len() == 0 {
		return
	}
	table, w, h := l.scan(), l.size.X, l.size.Y
	wrapX, wrapY := l.features.Has(feature.WrapX), l.features.Has(feature.WrapY)

	// load returns row y, which may be just off the grid, with a margin of one
	// cell at each end.
	load := func(row []runs.Stretch, y int) []runs.Stretch {
		row = append(row[:0], runs.Stretch{End: 0})
		if wrapY || 0 <= y && y < h {
			row = table.AppendStretches(row, (y+h)%h)
		}
		row = append(row, runs.Stretch{End: w + 1})
		if last := len(row) - 1; wrapX {
			row[0].ID, row[last].ID = row[last-1].ID, row[1].ID
		}
		return row
	}
	// compare merges row y with the other, in which lie the cells a step d away.
	// A side that a seam would show twice is taken only from within the grid.
	var borders []border
	compare := func(row, other []runs.Stretch, y int, d image.Point) {
		x, end := max(-1, -1-d.X), min(w+1, w+1-d.X)
		if wrapX {
			x, end = 0, w
		}
		borders = appendBorders(borders[:0], row, other, x, end, d.X)
		visit(y, d, borders)
	}

	y := -1
	if wrapY {
		y = 0
	}
	var below []runs.Stretch
	for row := load(nil, y); y < h; y, row, below = y+1, below, row {
		below = load(below, y+1)
		compare(row, row, y, image.Pt(1, 0))
		compare(row, below, y, image.Pt(0, 1))
		if l.features.Has(feature.Hex) {
			compare(row, below, y, image.Pt(-1, 1))
		}
	}
}

// appendBorders compares the cells of row from x up to end with those dx further
// east in other. It has no branch on the labels, which noise would make unpredictable.
func appendBorders(dst []border, row, other []runs.Stretch, x, end, dx int) []border {
	n, most := len(dst), len(row)+len(other)
	dst = slices.Grow(dst, most)[:n+most]
	for i, j := 0, 0; x < end; {
		here, there := row[i], other[j]
		next := min(here.End, there.End-dx, end)
		dst[n] = border{x, next - x, here.ID, there.ID}
		n += int(pack.Bit(here.ID != there.ID) & pack.Bit(next > x))
		i += int(pack.Bit(here.End == next))
		j += int(pack.Bit(there.End-dx == next))
		x = max(x, next)
	}
	return dst[:n]
}
