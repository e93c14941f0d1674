package jump

// Hadlock's minimum-detour algorithm ("A shortest path algorithm for grid
// graphs", Networks 7, 1977) serves Four among dense obstacles, where nearly
// every cell is a jump point and jumping gains nothing.
//
// Every step goes either towards the goal or away from it, so a route with k
// steps away, its detour number, is 2k longer than over open ground. A* then
// comes down to rounds: round k finds all the cells whose detour number is k.
//
//	1 1 1 1 2
//	S 0 # 1 2      G is 3 columns and 1 row from S, and is
//	0 0 # G 2      reached in round 1: in 4 + 2·1 steps.
//	1 1 1 1 2
//
// The order within a round does not matter, so it needs no heap, and it can
// take the 64 cells of a word at once: spread along the word towards the goal's
// column, move on a row towards the goal's row, and leave every other step for
// the next round.

import (
	"cmp"
	"image"
	"math"
	"math/bits"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/internal/cells/bitplane"
)

// A wave is some cells of one word of the mask, all about to be
// entered in one heading.
type wave struct {
	cells   uint64
	word    int
	column  int32 // the word's place in its row
	heading heading
}

// A wordMarks is what a search knows about the cells of one word.
type wordMarks struct {
	free     uint64 // open, and not yet reached
	upright  uint64 // entered heading north or south
	reversed uint64 // entered heading north or west
	epoch    uint32
}

// enter notes that the free cells given are reached in heading h.
func (m *wordMarks) enter(cells uint64, h heading) {
	m.free &^= cells
	m.upright |= cells & -uint64(h>>1&1)
	m.reversed |= cells & -uint64(h>>2&1)
}

// arrival returns the heading in which the cell at the given bit was entered.
func (m *wordMarks) arrival(bit int) heading {
	return heading(m.upright>>(bit&63)&1<<1 | m.reversed>>(bit&63)&1<<2)
}

// Detours is the working memory of Hadlock's algorithm, for any map. The zero value is ready.
type Detours struct {
	epoch            uint32      // marks with a lower one are left from an earlier query
	marks            []wordMarks // for each word of the mask, and of a closed row above and below it
	round, nextRound []wave
}

// A detourSearch is one minimum-detour search.
type detourSearch struct {
	*Detours
	*bitplane.Plane

	goalWord   int
	goalColumn int32
	goalCell   uint64
}

// Hadlock returns a shortest route to the query's one goal, by Hadlock's algorithm,
// or one with no cells if there is none. Spend is as in [Search.Jump].
func (s *Detours) Hadlock(open *bitplane.Plane, q *Query, spend func(work int) bool) Route {
	from, to := q.From, q.Goals[0]
	steps := metric.Abs(to.X-from.X) + metric.Abs(to.Y-from.Y)
	if float64(steps-1) <= q.Longest && oneTurnIsClear(open, from, to) {
		return Route{Cells: oneTurn(from, to)}
	}
	s.epoch++
	if words := len(open.Words) + 2*open.Stride; len(s.marks) < words || s.epoch == 0 {
		s.epoch, s.marks = 1, make([]wordMarks, words)
	}
	d := detourSearch{s, open, to.Y*open.Stride + to.X>>6, int32(to.X >> 6), 1 << (to.X & 63)}
	d.round = d.round[:0]
	d.nextRound = append(d.nextRound[:0], wave{cells: 1 << (from.X & 63), word: from.Y*d.Stride + from.X>>6, column: int32(from.X >> 6)})
	for ; len(d.nextRound) > 0 && float64(steps-1) <= q.Longest; steps += 2 {
		d.round, d.nextRound = d.nextRound, d.round
		for n := len(d.round); n > 0; n = len(d.round) {
			w := d.round[n-1]
			d.round = d.round[:n-1]
			if d.advance(w) {
				return Route{Cells: d.trace(to, steps)}
			}
			if spend != nil && !spend(waveWork) {
				return Route{}
			}
		}
	}
	return Route{}
}

// oneTurnIsClear reports whether the cells of oneTurn are open.
func oneTurnIsClear(open *bitplane.Plane, from, to image.Point) bool {
	for y := min(from.Y, to.Y); y <= max(from.Y, to.Y); y++ {
		if !open.Has(from.X, y) {
			return false
		}
	}
	for x, last := min(from.X, to.X), max(from.X, to.X); x < last; x += 64 {
		if x+bits.TrailingZeros64(^open.From(x, to.Y)) < min(last, x+64) {
			return false
		}
	}
	return true
}

// oneTurn returns the route along from's column and then along to's row.
func oneTurn(from, to image.Point) []image.Point {
	dx, dy := metric.Abs(to.X-from.X), metric.Abs(to.Y-from.Y)
	cells := make([]image.Point, dx+dy+1)
	rest, corner := walkBack(cells, to, image.Pt(cmp.Compare(from.X, to.X), 0), dx)
	walkBack(rest, corner, image.Pt(0, cmp.Compare(from.Y, to.Y)), dy+1)
	return cells
}

// marksOf returns the marks of a word, afresh if an earlier search left them.
func (d *detourSearch) marksOf(word int) *wordMarks {
	m := &d.marks[word+d.Stride]
	if m.epoch != d.epoch {
		*m = wordMarks{epoch: d.epoch}
		if uint(word) < uint(len(d.Words)) {
			m.free = d.Words[word]
		}
	}
	return m
}

// advance carries w row by row towards the goal's row, until it dies out or
// reaches the goal, which it reports.
func (d *detourSearch) advance(w wave) bool {
	// The cells of this column of words that a step towards the goal can enter,
	// and the round to which a step into the next column belongs.
	var eastward, westward uint64
	overEast, overWest := &d.nextRound, &d.nextRound
	switch {
	case w.column < d.goalColumn:
		eastward, overEast = math.MaxUint64, &d.round
	case w.column > d.goalColumn:
		westward, overWest = math.MaxUint64, &d.round
	default:
		eastward, westward = d.goalCell<<1-1, -d.goalCell
	}
	last := d.goalWord + int(w.column-d.goalColumn) // in the goal's row
	onward, back, stride := south, north, d.Stride
	if w.word > last {
		onward, back, stride = north, south, -stride
	}

	for {
		m := d.marksOf(w.word)
		cells := w.cells & m.free
		if cells == 0 {
			return false
		}
		m.enter(cells, w.heading)
		spread := spreadUp(cells, m.free&eastward)
		m.enter(spread, east)
		if cells>>1&m.free&westward != 0 {
			down := spreadDown(cells, m.free&westward)
			m.enter(down, west)
			spread |= down
		}
		cells |= spread
		if w.word == d.goalWord && cells&d.goalCell != 0 {
			return true
		}

		if cells<<1&m.free != 0 {
			d.nextRound = append(d.nextRound, wave{cells << 1, w.word, w.column, east})
		}
		if cells>>1&m.free != 0 {
			d.nextRound = append(d.nextRound, wave{cells >> 1, w.word, w.column, west})
		}
		d.send(&d.nextRound, wave{cells, w.word - stride, w.column, back})
		if cells>>63 != 0 && int(w.column) < d.Stride-1 {
			d.send(overEast, wave{1, w.word + 1, w.column + 1, east})
		}
		if cells&1 != 0 && w.column > 0 {
			d.send(overWest, wave{1 << 63, w.word - 1, w.column - 1, west})
		}
		past := w.word == last
		w = wave{cells, w.word + stride, w.column, onward}
		if past {
			d.send(&d.nextRound, w)
			return false
		}
	}
}

// send adds w to a round, unless it would reach nothing new.
func (d *detourSearch) send(round *[]wave, w wave) {
	if w.cells&d.marksOf(w.word).free != 0 {
		*round = append(*round, w)
	}
}

// spreadUp returns the bits of free that an unbroken stretch of them joins to a
// lower bit of from. The carry of a sum runs along each such stretch.
func spreadUp(from, free uint64) uint64 {
	return free &^ (free + from<<1&free)
}

// spreadDown is spreadUp towards the low bits. No carry runs that way, so it
// goes 1 bit, then 2, then 4, over stretches that are free for that length.
func spreadDown(from, free uint64) uint64 {
	reached := from >> 1 & free
	reached |= reached >> 1 & free
	free &= free >> 1
	reached |= reached >> 2 & free
	free &= free >> 2
	reached |= reached >> 4 & free
	free &= free >> 4
	reached |= reached >> 8 & free
	free &= free >> 8
	reached |= reached >> 16 & free
	free &= free >> 16
	return reached | reached>>32&free
}

// trace returns the route of this number of steps that ends at p.
func (d *detourSearch) trace(p image.Point, steps int) []image.Point {
	cells := make([]image.Point, steps+1)
	for k := steps; k >= 0; k-- {
		cells[k], p = p, p.Sub(d.marks[(p.Y+1)*d.Stride+p.X>>6].arrival(p.X).step())
	}
	return cells
}
