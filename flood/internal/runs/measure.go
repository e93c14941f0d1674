package runs

// Components are measured a row at a time. The usual way cuts the row into spans, and
// adds each span to its component. But in a maze or a speckled shape, one word of 64
// cells can hold many spans that all belong to the same component:
//
//	##.#..###.#.##..    five spans, and one component
//
// Such a word is crowded. Its area, box and sum of x come from counting its bits, in
// the time of about one span. The search for crowded words costs a little in every word,
// so it goes on only while it saves more spans than the row has words. After that it is
// tried again once in retryRows rows.

import (
	"image"
	"math/bits"
	"slices"
)

// A Measure sums up the cells of a component.
type Measure struct {
	Area       int64
	SumX, SumY float64 // exact below 2⁵², and they cannot overflow
	Bounds     image.Rectangle
	FirstX     int // of the first cell, which is in row Bounds.Min.Y
}

// add takes in n cells of row y that lie in x0 <= x < x1, and whose x sum to sumX.
func (c *Measure) add(n int, sumX float64, x0, x1, y int) {
	c.Area += int64(n)
	c.SumX += sumX
	c.SumY += float64(float64(n) * float64(y)) // the conversion forbids a fused multiply-add
	box := &c.Bounds
	box.Min.X, box.Max.X, box.Max.Y = min(box.Min.X, x0), max(box.Max.X, x1), y+1
}

// A Measurer measures components, and keeps its memory for the next table.
type Measurer struct {
	Measures []Measure // component id is at id-1

	seen  int32    // the highest id met so far; components first appear in the order of their ids
	rest  []uint64 // the cells of the row that are still to be measured
	spans []span
}

// A span is the cells x0 <= x < x1 of one row, all in the component id.
type span struct {
	x0, x1 int
	id     int32
}

// BenchmarkStats set these, and TestMeasureCrowdedRows crosses them.
const (
	crowded   = 3  // the fewest spans that make a word crowded
	retryRows = 32 // the rows between searches for crowded words, while those do not pay
)

// Batch is how many measures a pass over them all takes between calls of Ahead.
// BenchmarkStats set it and Ahead's distance, and TestLabelEveryNumberOfRuns crosses both.
const Batch = 16

// Ahead fetches a later batch, for a pass that has reached measures[i].
// With millions of components, a pass otherwise spends half its time waiting.
func Ahead(measures []Measure, i int) {
	const distance = 8 * Batch
	if len(measures)-i >= distance+Batch {
		prefetch(measures[i+distance:][:Batch])
	}
}

// Measure fills m.Measures from the runs of t, with no painting.
func (m *Measurer) Measure(t *Table) {
	m.Measures, m.seen = resize(m.Measures, t.Count), 0
	m.rest = resize(m.rest, t.Open.Stride)
	paid := false // whether the search for crowded words saved time in the last row
	for y := 0; y < t.Open.H && t.Count > 0; y++ {
		cells := t.Open.Row(y)
		if paid || y%retryRows == 1 {
			paid, cells = m.addCrowdedWords(t, y) > t.Open.Stride, m.rest
		}
		m.spans = t.findSpans(m.spans, cells, y)
		m.addSpans(y)
	}
}

// addCrowdedWords measures the crowded words of row y. It skips a word whose component
// has not been seen yet, since addSpans must start that one's Measure. It leaves the cells
// that it has not measured in m.rest, and returns the number of spans that it has.
func (m *Measurer) addCrowdedWords(t *Table, y int) (taken int) {
	b := y >> t.bandShift
	rest := m.rest
	open, allStarts := t.Open.Row(y)[:len(rest)], t.starts.Row(b)[:len(rest)]
	run := t.firstRun[b] - 1
	for i, cells := range open {
		starts := allStarts[i]
		spans, last := bits.OnesCount64(cells&(^(cells<<1)|starts)), run+bits.OnesCount64(starts)
		if spans >= crowded {
			if id := t.soleComponent(run+upTo(starts, cells), last); id != 0 && id <= m.seen {
				n, x := bits.OnesCount64(cells), i*64
				sumX := float64(float64(n)*float64(x)) + float64(sumOfPlaces(cells))
				m.Measures[id-1].add(n, sumX, x+bits.TrailingZeros64(cells), x+bits.Len64(cells), y)
				cells, taken = 0, taken+spans
			}
		}
		rest[i], run = cells, last
	}
	return taken
}

// soleComponent returns the component of the runs first to last, or 0 if they
// are not all in one.
func (t *Table) soleComponent(first, last int) int32 {
	component := t.forest
	id := component[t.label[last]]
	for _, l := range t.label[first:last] {
		if component[l] != id {
			return 0
		}
	}
	return id
}

// sumOfPlaces adds up the indices of the set bits, one binary digit at a time.
func sumOfPlaces(word uint64) int {
	return bits.OnesCount64(word&0xAAAAAAAAAAAAAAAA) + bits.OnesCount64(word&0xCCCCCCCCCCCCCCCC)<<1 +
		bits.OnesCount64(word&0xF0F0F0F0F0F0F0F0)<<2 + bits.OnesCount64(word&0xFF00FF00FF00FF00)<<3 +
		bits.OnesCount64(word&0xFFFF0000FFFF0000)<<4 + bits.OnesCount64(word&0xFFFFFFFF00000000)<<5
}

// findSpans returns the spans of some open cells of row y, in the memory of buf.
func (t *Table) findSpans(buf []span, cells []uint64, y int) []span {
	b := y >> t.bandShift
	allStarts, label, component := t.starts.Row(b)[:len(cells)], t.label, t.forest
	run, begun, ended := t.firstRun[b]-1, 0, 0
	buf = buf[:cap(buf)]
	var carry uint64
	for i, here := range cells {
		starts, west := allStarts[i], here<<1|carry
		carry = here >> 63
		begins, ends := here&(^west|starts), west&(^here|starts)
		if begins|ends|starts == 0 {
			continue
		}
		if room := min(64, t.Open.W); begun+room > len(buf) {
			buf = slices.Grow(buf, room)
			buf = buf[:cap(buf)]
		}
		for ; begins != 0; begins &= begins - 1 {
			buf[begun].x0, buf[begun].id = i*64+bits.TrailingZeros64(begins), component[label[run+upTo(starts, begins)]]
			begun++
		}
		for ; ends != 0; ends &= ends - 1 {
			buf[ended].x1 = i*64 + bits.TrailingZeros64(ends)
			ended++
		}
		run += bits.OnesCount64(starts)
	}
	if ended < begun {
		buf[ended].x1 = t.Open.W
	}
	return buf[:begun]
}

func (m *Measurer) addSpans(y int) {
	measures, seen := m.Measures, m.seen
	for _, s := range m.spans {
		c, n := &measures[s.id-1], s.x1-s.x0
		sumX := float64(float64(n) * float64(s.x0+(s.x1-1)) * 0.5)
		if s.id <= seen {
			c.add(n, sumX, s.x0, s.x1, y)
			continue
		}
		seen = s.id
		c.Area, c.SumX, c.SumY, c.FirstX = int64(n), sumX, float64(n)*float64(y), s.x0
		c.Bounds.Min, c.Bounds.Max = image.Pt(s.x0, y), image.Pt(s.x1, y+1)
		if seen%Batch == 0 {
			Ahead(measures, int(seen))
		}
	}
	m.seen = seen
}
