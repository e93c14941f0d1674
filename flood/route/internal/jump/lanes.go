package jump

// Jump-point search spends its time running straight until something makes it
// stop. A lane lays out the map so that one heading runs up the bits of a word,
// and notes beforehand where a run must stop: at a closed cell, or at a corner
// round which a cheapest route may turn. A run is then one shift and one count
// of trailing zeros. Heading east, with no corner cutting:
//
//	above   . . # # . . . . .
//	row     . . . . . . . . #
//	below   . . . . . . # . .
//	stop    0 0 0 0 1 0 0 1 1
//
// Every row ends in at least one closed bit, and closed rows lie above and
// below, so no run needs a check for the edge of the map.

import (
	"cmp"
	"image"
	"math/bits"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
)

// A heading is one of the eight directions, numbered clockwise so that the
// even ones are straight.
type heading uint32

const (
	east  heading = 0
	south heading = 2
	west  heading = 4
	north heading = 6
)

var headingSteps = [8]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// turn returns h turned clockwise by a number of eighths.
func (h heading) turn(eighths int) heading { return (h + heading(eighths)) & 7 }

func (h heading) step() image.Point { return headingSteps[h&7] }

// Lanes holds the map once for each straight heading.
type Lanes struct {
	byHeading     [4]lane
	width, height int
	diagonals     bool // Eight or EightNoCut
	cuts          bool // Eight
}

type lane struct {
	words  []laneWord
	stride int // words in a row
	stops  int // bits that are set in all the stop words

	origin, perX, perY int // cell (x, y) is bit origin + x*perX + y*perY
}

type laneWord struct{ open, stop uint64 }

// maxLaneRows bounds each side of a map with lanes. Rows are padded to whole
// words, so a longer, thin map could have more bits than an int can number; see TestLongThinMap.
const maxLaneRows = 1 << 20

// lanesSupport is what the engines that read lanes support.
const lanesSupport = feature.Four | feature.Eight | feature.EightNoCut

// NewLanes returns nil unless jump-point search can serve g.
func NewLanes(g grid.Graph) *Lanes {
	features := feature.Of(g)
	if !features.Within(lanesSupport) {
		return nil
	}
	ls := &Lanes{width: g.Bounds().Dx(), height: g.Bounds().Dy(), diagonals: !features.Has(feature.Four), cuts: features.Has(feature.Eight)}
	open := raw.Plane(g.Open)
	if max(open.W, open.H) > maxLaneRows {
		return nil
	}
	across, down := rowLane(open), rowLane(open.Transpose())
	down.perX, down.perY = down.perY, down.perX
	ls.byHeading = [4]lane{across, down, across.reversed(), down.reversed()}
	for i := range ls.byHeading {
		l := &ls.byHeading[i]
		l.markStops(0, len(l.words), ls.cuts)
	}
	return ls
}

// along returns the lane of a straight heading.
func (ls *Lanes) along(h heading) *lane { return &ls.byHeading[h>>1&3] }

// cellsPerCorner is where Hadlock's algorithm overtakes jump-point search; see BenchmarkFourEngines and TestEngineChoice.
const cellsPerCorner = 16

// Cluttered reports whether [Detours.Hadlock] suits a map with this number of open cells.
// It counts the open cells at which a run to the east stops.
func (ls *Lanes) Cluttered(open int) bool {
	l := ls.along(east)
	return !ls.diagonals && l.stops-(64*len(l.words)-open) > open/cellsPerCorner
}

// scanHeadings returns the headings in which a scan can go.
func (ls *Lanes) scanHeadings() []heading {
	if ls.diagonals {
		return []heading{east + 1, south + 1, west + 1, north + 1}
	}
	return []heading{south, north}
}

// canStep reports whether a scan can go on from a bit of l, by stride bits. If
// the step is diagonal, l's heading is one of the two beside it.
func (ls *Lanes) canStep(l *lane, bit, stride int) bool {
	return l.isOpen(bit+stride) && (ls.cuts || !ls.diagonals || l.isOpen(bit+1) && l.isOpen(bit+stride-1))
}

// isClear reports whether a scan from p and then a run, past any corners, get to q.
func (ls *Lanes) isClear(p, q image.Point) bool {
	d := q.Sub(p)
	l, step, steps := ls.along(east), image.Pt(0, cmp.Compare(d.Y, 0)), metric.Abs(d.Y)
	if d.X < 0 {
		l = ls.along(west)
	}
	if ls.diagonals {
		step.X, steps = cmp.Compare(d.X, 0), min(metric.Abs(d.X), steps)
	}
	bit, stride := l.bit(p), l.offset(step)
	for range steps {
		if !ls.canStep(l, bit, stride) {
			return false
		}
		bit += stride
	}

	p = p.Add(step.Mul(steps))
	switch {
	case q.Y > p.Y:
		l = ls.along(south)
	case q.Y < p.Y:
		l = ls.along(north)
	}
	return l.allOpen(l.bit(p), l.bit(q))
}

// Flip opens p if it is closed, and closes it if it is open.
func (ls *Lanes) Flip(p image.Point) {
	for i := range ls.byHeading {
		l := &ls.byHeading[i]
		at := l.bit(p)
		l.words[at>>6].open ^= 1 << (at & 63)
		for _, k := range [...]int{at>>6 - l.stride, at >> 6, at>>6 + l.stride} {
			l.markStops(k-1, k+2, ls.cuts)
		}
	}
}

// rowLane returns the lane that runs along the rows of open, with no stops yet.
func rowLane(open *bitplane.Plane) lane {
	stride := open.W/64 + 1
	margin := stride + 1 // a closed row, and a word for the cell beyond its corner
	l := lane{words: make([]laneWord, open.H*stride+2*margin), stride: stride, origin: margin * 64, perX: 1, perY: stride * 64}
	for y := range open.H {
		for k, word := range open.Row(y) {
			l.words[margin+y*stride+k].open = word
		}
	}
	return l
}

// reversed returns the lane of the opposite heading: the same bits, last first.
func (l *lane) reversed() lane {
	n := len(l.words)
	r := lane{words: make([]laneWord, n), stride: l.stride, origin: n*64 - 1 - l.origin, perX: -l.perX, perY: -l.perY}
	for k, word := range l.words {
		r.words[n-1-k].open = bits.Reverse64(word.open)
	}
	return r
}

// markStops works out the stops of words lo <= k < hi from the open bits.
func (l *lane) markStops(lo, hi int, cuts bool) {
	// corners returns where a run beside word k has to stop.
	corners := func(k int) uint64 {
		open := l.words[k].open
		if cuts { // beside a closed cell with an open one ahead of it
			return ^open & (open>>1 | l.words[k+1].open<<63)
		}
		return open &^ (open<<1 | l.words[k-1].open>>63) // beside an open cell with a closed one behind it
	}
	for k := lo; k < hi; k++ {
		word := &l.words[k]
		l.stops -= bits.OnesCount64(word.stop)
		word.stop = ^word.open
		if word.open != 0 {
			word.stop |= corners(k-l.stride) | corners(k+l.stride)
		}
		l.stops += bits.OnesCount64(word.stop)
	}
}

// bit returns where the lane keeps cell p.
func (l *lane) bit(p image.Point) int { return l.origin + l.offset(p) }

// offset returns how many bits apart two cells are that differ by d.
func (l *lane) offset(d image.Point) int { return d.X*l.perX + d.Y*l.perY }

func (l *lane) isOpen(bit int) bool { return l.words[bit>>6].open>>(bit&63)&1 != 0 }

// allOpen reports whether the bits from first to last are open, given that last is.
func (l *lane) allOpen(first, last int) bool {
	for at := first; at < last; at = at | 63 + 1 {
		if closed := ^l.words[at>>6].open >> (at & 63); closed != 0 {
			return at+bits.TrailingZeros64(closed) > last
		}
	}
	return true
}

// runOvershoot is how far a run can pass its limit. A run that is at its limit on
// the first bit of a word skips that word, and may stop on the last bit of the next.
const runOvershoot = 64 + 63

// run returns the number of steps from bit to the next stop, and whether the cell
// there is open. It cuts a long run short, after more than limit steps and at
// most runOvershoot more.
func (l *lane) run(bit, limit int) (steps int, open bool) {
	for at := bit + 1; ; at = at | 63 + 1 {
		word := l.words[at>>6]
		if stops := word.stop >> (at & 63); stops != 0 {
			at += bits.TrailingZeros64(stops)
		} else if at-bit <= limit {
			continue
		}
		return at - bit, word.open>>(at&63)&1 != 0
	}
}
