package runs

import (
	"math"
	"math/bits"
)

// window is how many labels a painter loads at once. It may read that far past
// the last run of a band. TestLabelEveryNumberOfRuns crosses it.
const window = 8

// Paint writes the component of each cell (x, y) to cells[y*stride+x], in the
// memory of buf if that is large enough.
func (t *Table) Paint(buf []int32) (cells []int32, stride int) {
	// A grid that would only push everything else out of the cache is written
	// past it. For that, its rows are padded to whole cache lines. BenchmarkPaintSize set
	// large, and TestLargeGridIsPaintedAsAtSays crosses it. No test reaches MaxInt/2,
	// since a 32-bit system cannot hold such a grid.
	const large, line = 1 << 21, 16
	w, h := t.Open.W, t.Open.H
	uncached := w*h >= large && w >= 32*line && w*h <= math.MaxInt/2
	stride = w
	if uncached {
		stride += -w & (line - 1)
	}
	if cap(buf) < stride*h {
		buf = make([]int32, stride*h)
	}
	cells = buf[:stride*h]
	t.inStrips(func(s *strip) {
		var ids []int32
		for b := s.lo; b < s.hi; b++ {
			if !t.bands[b].repeats {
				ids = s.painter.bandIDs(b)
			}
			for y, end := t.rows(b, b+1); y < end; y++ {
				paintRow(cells[y*stride:][:stride], t.Open.Row(y), t.starts.Row(b), ids, uncached)
			}
		}
		flushUncached()
	})
	return cells, stride
}

// A Painter paints one row at a time, for work that needs no whole grid.
type Painter struct {
	Table *Table
	ids   []int32
}

// Row writes the components of row y to dst, which is as long as the row.
func (p *Painter) Row(dst []int32, y int) {
	if t := p.Table; len(dst) > 0 {
		b := y >> t.bandShift
		paintRow(dst, t.Open.Row(y), t.starts.Row(b), p.bandIDs(b), false)
	}
}

// bandIDs returns the components of band b's runs, the k'th run's at index k
// counting from 1, followed by a window of padding.
func (p *Painter) bandIDs(b int) []int32 {
	t := p.Table
	labels, components := t.labelsOf(b), t.forest
	size := 1 + len(labels) + window
	if len(labels) > 0 && t.bands[b].inOrder {
		if from := int(labels[0]) - 1; from >= 0 && size <= len(components)-from {
			return components[from:][:size]
		}
	}
	p.ids = resize(p.ids, size)
	lookUp(p.ids[1:], labels, components)
	return p.ids
}

// lookUp writes the component of each of labels to ids.
func lookUp(ids, labels, components []int32) {
	i := 0
	for ; i+8 <= len(labels); i += 8 {
		d, l := (*[8]int32)(ids[i:i+8]), (*[8]int32)(labels[i:i+8])
		d[0], d[1], d[2], d[3] = components[l[0]], components[l[1]], components[l[2]], components[l[3]]
		d[4], d[5], d[6], d[7] = components[l[4]], components[l[5]], components[l[6]], components[l[7]]
	}
	for ; i < len(labels); i++ {
		ids[i] = components[labels[i]]
	}
}

func paintRow(dst []int32, open, starts []uint64, ids []int32, uncached bool) {
	whole := len(dst) / 64
	run := paintWords(dst, open[:whole], starts, ids, uncached)
	if rest := dst[whole*64:]; len(rest) > 0 {
		var tail [64]int32
		paintWords(tail[:], open[whole:], starts[whole:], ids[run:], false)
		copy(rest, tail[:])
	}
}

// The painters take eight cells at a time, with no branch on where runs end.
// Those cells span at most eight runs, whose ids lie side by side. A byte of
// starts picks each cell's place among them, and a byte of open blanks the rest.
var (
	places [256][window]uint32 // by starts: how many runs start in cells 1 to k
	blanks [256][window]int32  // by open: all ones for an open cell, else 0
)

func init() {
	for b := range 256 {
		for k := range window {
			places[b][k] = uint32(bits.OnesCount8(uint8(b&^1) << (7 - k)))
			blanks[b][k] = -int32(b >> k & 1)
		}
	}
}
