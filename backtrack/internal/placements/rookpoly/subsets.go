package rookpoly

import (
	"math/bits"

	"example.com/gridsearch.git/backtrack/internal/placements/poly"
	"example.com/gridsearch.git/backtrack/internal/wide"
	"example.com/gridsearch.git/internal/work/budget"
)

// The subset DP is a dynamic programme over the subsets of a frontier, as in Butera
// and Pernici, "Sums of permanental minors using Grassmann algebra", 2015.
//
// It serves any board that has an order of its lines, rows and columns
// mixed, in which the frontier stays narrow: a band, a sparse board, or any board
// with a short side. Its time and memory grow as 2^width.
//
// Taking a line decides whether it gets a rook, and where. The frontier is the
// lines not yet taken that cross a taken one:
//
//	     a b c d e
//	 1   # # # . .     Once rows 1 and 2 and column a are taken,
//	 2   . # # # .     the frontier is b, c and d.
//	 3   . . # # #
//
// Entry S of the table is a polynomial. Its coefficient of x^d counts the
// placements in which the frontier lines in S, and no others, have a rook, and d
// more rooks have both their lines taken.

// subsetsEngine plans the subset DP of a connected board.
func (s *solver) subsetsEngine(g bigraph, k int) engine {
	p := s.bestPlan(g, k)
	return engine{p.cost, p.bytes(), func(part span) poly.Poly { return s.subsets(p, k, part) }}
}

// A table is the state of the subset DP.
type table struct {
	shape
	words []uint64
}

// chunkWords is the size of a task: small enough to stay in the cache. See
// BenchmarkTables. TestRooksThatNeedNoTable crosses it.
const chunkWords = 1 << 15

// chunkWidth returns how many of the low slots one task covers.
func (t *table) chunkWidth() int {
	return min(t.width, max(0, bits.Len(uint(chunkWords/t.entry()))-1))
}

func (t *table) entries(first, n int) []uint64 { return t.words[first*t.entry():][:n*t.entry()] }

func (s *solver) subsets(p plan, k int, part span) poly.Poly {
	words := s.table(p.bytes())
	t, old := &table{shape{0, 1, p.steps[0].limbs}, words}, &table{words: words[int(p.words[0]):]}
	clear(words[:t.limbs])
	words[0] = 1

	done := 0.0
	for i, step := range p.steps {
		if step.slot < 0 {
			t.widen(s, step.width)
		} else {
			t, old = old, t
			t.shape = step.shape
			t.inherit(s, old, step.slot, 0)
		}
		t.addRook(s, step.crossed, min(k, i+1))
		if step.slot >= 0 {
			t.inherit(s, old, step.slot, 1)
		}
		done += step.cost
		s.Report(part.at(done / p.cost))
	}
	return t.fold(s, k)
}

// widen adds slots for lines that have no rook yet.
func (t *table) widen(s *solver, width int) {
	added := t.words[t.entry()<<t.width : t.entry()<<width]
	t.width = width
	s.clear(added)
}

// inherit takes over the entries of old in which the line at slot has the given
// number of rooks, and drops that slot. Those with no rook replace what t holds.
// Those with one are added, a degree higher.
func (t *table) inherit(s *solver, old *table, slot, rooks int) {
	low := t.chunkWidth()
	each(s, 1<<(t.width-low), t.entry()<<t.width, inheritPass{t, old, low, slot, rooks})
}

type inheritPass struct {
	t, old           *table
	low, slot, rooks int
}

func (p inheritPass) run(chunk int) {
	t, old, slot := p.t, p.old, p.slot
	for set := chunk << p.low; set < (chunk+1)<<p.low; set++ {
		dst, src := t.entries(set, 1), []uint64(nil)
		if set < 1<<(old.width-1) {
			src = old.entries(set>>slot<<(slot+1)|p.rooks<<slot|set&(1<<slot-1), 1)
		}
		if p.rooks == 0 {
			wide.CopyWidened(dst, t.limbs, src, old.limbs)
		} else {
			wide.AddWidened(dst[t.limbs:], t.limbs, src, old.limbs)
		}
	}
}

// addRook lets the line being taken put a rook on one of the crossed slots:
// entry S gains entry S-c for each such c in S. Subsets of more than most slots
// may be left out.
//
// It works in place, so an entry must be read before it is changed. Chunks whose
// numbers have equally many bits set do not read each other, and run together.
func (t *table) addRook(s *solver, crossed uint64, most int) {
	low := t.chunkWidth()
	high := t.width - low
	for level := min(high, most); level >= 0; level-- {
		each(s, 1<<high, t.entry()<<t.width, addRookPass{t, crossed, low, level, most})
	}
}

// An addRookPass is addRook for the chunks whose numbers have level bits set.
type addRookPass struct {
	t                *table
	crossed          uint64
	low, level, most int
}

func (p addRookPass) run(chunk int) {
	if bits.OnesCount(uint(chunk)) != p.level {
		return
	}
	dst := p.t.entries(chunk<<p.low, 1<<p.low)
	addRookWithin(dst, p.crossed&(1<<p.low-1), p.low, p.most-p.level)
	for rest := uint64(chunk) & (p.crossed >> p.low); rest != 0; rest &= rest - 1 {
		wide.Add(dst, p.t.entries((chunk^int(rest&-rest))<<p.low, 1<<p.low))
	}
}

// addRookWithin is addRook for the entries of one chunk. The half that has the top
// slot is finished before the half that it reads.
func addRookWithin(words []uint64, crossed uint64, width, most int) {
	for crossed != 0 && most > 0 {
		width--
		top := uint64(1) << width
		without, with := words[:len(words)/2], words[len(words)/2:]
		if crossed&^top != 0 {
			addRookWithin(with, crossed&^top, width, most-1)
		}
		if crossed&top != 0 {
			wide.Add(with, without)
		}
		words, crossed = without, crossed&^top
	}
}

// fold sums the table into the board's polynomial, once every cell is decided.
func (t *table) fold(s *solver, k int) poly.Poly {
	sum, pace := budget.Make[uint64](s.Budget, (k+1)*t.limbs), s.Pacer()
	for set := 0; set < 1<<t.width; set++ {
		if rooks := bits.OnesCount(uint(set)); rooks <= k {
			wide.AddWidened(sum[rooks*t.limbs:], t.limbs, t.entries(set, 1), t.limbs)
		}
		pace.Tick(t.entry())
	}
	return s.calc.Unpack(sum, t.limbs).Trim()
}
