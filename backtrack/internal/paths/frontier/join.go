package frontier

// Where the two halves meet, a state from each makes a loop if their patterns
// are equal and their pairings, laid one on the other, form a single ring:
//
//	front   +-+ +-+      +-+ +-+
//	        0 1 2 3      0 1 2 3
//	back    | +-+ |      +-+ +-+
//	        +-----+
//	        one ring     two rings
//
// Trying every pair of pairings would be quadratic. Instead, the pairings of one
// side are sorted by the mate of the last end. For each such mate, that pair is
// laid onto all the pairings of the other side, many of which then become equal
// and merge. What is left is the same problem with one pair fewer.

import (
	"math/big"
	"slices"
	"sync"

	"example.com/gridsearch.git/backtrack/internal/wide"
	"example.com/gridsearch.git/internal/work/budget"
)

// A joiner is the scratch memory and the running total of one worker's joins.
type joiner struct {
	sides  [2]side
	depths [len(pairings)]struct{ sorted, merged []term }
	totals []wide.Sum // by place
}

// A side is the terms of one pattern. Those of place i end at ends[i].
type side struct {
	terms []term
	ends  []int
}

func (s *side) place(i int) []term {
	if i == 0 {
		return s.terms[:s.ends[0]]
	}
	return s.terms[s.ends[i-1]:s.ends[i]]
}

// join returns the number of loops that the two halves make.
func (c *counter) join() *big.Int {
	for _, w := range c.workers {
		clear(w.totals)
	}
	c.split(&c.front.level, []move{{}})
	tasks, left := len(c.splits)-1, c.workLeft()
	var m mirror
	if c.plan.mirrored {
		m = newMirror(&c.front.cursor)
	}
	c.budget.Each(len(c.workers), tasks, func(worker, task int) {
		c.report((c.work + left*float64(task)/float64(tasks)) / (c.work + left))
		if c.plan.mirrored {
			c.workers[worker].joinMirrored(&m, c.splits[task], c.splits[task+1])
		} else {
			c.workers[worker].joinRange(c.splits[task], c.splits[task+1])
		}
	})
	total := new(big.Int)
	for _, w := range c.workers {
		for place, sum := range w.totals {
			part := sum.Int()
			total.Add(total, part.Lsh(part, uint(place*int(c.format))))
		}
	}
	return total
}

func (w *worker) joinRange(lo, hi int64) {
	front, back := w.front.level.stream(move{}, lo, hi), w.back.level.stream(move{}, lo, hi)
	for front.target != patternEnd && back.target != patternEnd {
		w.pace.Tick(1)
		switch {
		case front.target < back.target:
			front.advance()
		case back.target < front.target:
			back.advance()
		default:
			pairs := looseEnds(front.target) / 2
			w.load(&front, &back)
			w.joinSides(pairs, 1)
		}
	}
}

// joinSides adds to the totals the loops that the two sides make, multiplied by times.
func (w *worker) joinSides(pairs, times int) {
	a, b := &w.sides[0], &w.sides[1]
	if more := len(a.ends) + len(b.ends) - len(w.totals); more > 0 {
		w.totals = budget.Grow(w.budget, w.totals, more)
		w.totals = w.totals[:len(w.totals)+more]
	}
	for i := range a.ends {
		for k := range b.ends {
			var sum wide.Sum
			w.joinTerms(&sum, pairs, a.place(i), b.place(k))
			for range times {
				w.totals[i+k].Add(sum)
			}
		}
	}
}

// load consumes the pattern that each stream has in hand, into the two sides.
func (w *worker) load(a, b *stream) {
	w.loadSide(&w.sides[0], a)
	w.loadSide(&w.sides[1], b)
}

func (w *worker) loadSide(dst *side, s *stream) {
	dst.terms, dst.ends = dst.terms[:0], dst.ends[:0]
	for pattern := s.target; s.target == pattern; s.advance() {
		place, entries := s.record()
		dst.ends = budget.Grow(w.budget, dst.ends, place+1-len(dst.ends))
		for len(dst.ends) <= place {
			dst.ends = append(dst.ends, len(dst.terms))
		}
		dst.terms = budget.Grow(w.budget, dst.terms, len(entries))
		dst.terms = w.format.appendTerms(dst.terms, entries)
		dst.ends[place] = len(dst.terms)
		w.pace.Tick(len(entries))
	}
}

// joinTerms adds to total the ways in which a and b make one ring. The terms of
// either side come from digits of distinct ranks, so their sum fits in a word.
func (w *worker) joinTerms(total *wide.Sum, pairs int, a, b []term) {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) == 0 || pairs == 0 {
		return
	}
	if pairs <= maxRingPairs {
		joinSmall(total, &rings()[pairs], a, b)
		w.pace.Tick(len(a) * len(b))
		return
	}
	starts := w.sortByLastMate(pairs, b)
	scratch := &w.depths[pairs]
	for mate := range 2*pairs - 1 {
		rest := scratch.sorted[starts[mate]:starts[mate+1]]
		if len(rest) == 0 {
			continue
		}
		l := link{pairs: uint8(pairs), kind: strikes, i: uint8(mate), j: uint8(2*pairs - 1)}
		scratch.merged = w.merge(scratch.merged, l, a)
		w.joinTerms(total, pairs-1, scratch.merged, rest)
	}
}

// sortByLastMate sorts terms by the top digits of their ranks, and strips those.
func (w *worker) sortByLastMate(pairs int, terms []term) (starts [maxWidth + 1]int) {
	sorted := budget.Grow(w.budget, w.depths[pairs].sorted[:0], len(terms))
	sorted, unit := sorted[:len(terms)], pairings[pairs-1]
	for _, t := range terms {
		starts[t.rank/unit]++
	}
	for mate := range 2*pairs - 1 {
		starts[mate+1] += starts[mate]
	}
	for _, t := range terms {
		next := &starts[t.rank/unit]
		*next--
		sorted[*next] = term{t.rank % unit, t.ways}
	}
	w.depths[pairs].sorted = sorted
	w.pace.Tick(len(terms))
	return starts
}

// merge applies l to terms, and returns in dst their sums by rank.
func (w *worker) merge(dst []term, l link, terms []term) []term {
	w.sums.start(l.pairsAfter())
	for chunk := range slices.Chunk(terms, pageWords) {
		batch := append(w.batch[:0], chunk...)
		l.apply(batch, w.tables.lookUp(l, len(batch)))
		w.sums.add(batch)
		w.pace.Tick(16 * len(batch))
	}
	return w.sums.drain(dst)
}

// Up to maxRingPairs pairs there are at most 105 pairings, and it is quicker to
// look up every two (BenchmarkCountLoopsAndPaths). TestPublishedGridCycles crosses it.
const maxRingPairs = 4

// A ringTable is all ones for two ranks that make one ring, and otherwise 0.
type ringTable [128][128]int8

var rings = sync.OnceValue(func() *[maxRingPairs + 1]ringTable {
	var tables [maxRingPairs + 1]ringTable
	var x, y mates
	for pairs := 1; pairs <= maxRingPairs; pairs++ {
		for a := range pairings[pairs] {
			x.unrank(pairs, a)
			for b := range pairings[pairs] {
				y.unrank(pairs, b)
				length := 1
				for end := y[x[0]]; end != 0; end = y[x[end]] {
					length++
				}
				if length == pairs {
					tables[pairs][a][b] = -1
				}
			}
		}
	}
	return &tables
})

func joinSmall(total *wide.Sum, table *ringTable, a, b []term) {
	for _, x := range a {
		row, sum := &table[x.rank&127], uint64(0)
		for _, y := range b {
			sum += y.ways & uint64(row[y.rank&127])
		}
		total.AddProduct(x.ways, sum)
	}
}
