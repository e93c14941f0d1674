package frontier

// The search that counts loops can also find the best one. It keeps the best way to
// reach each state, in place of their number, and the move that led there.
//
// Most boards have a great many best loops, and a few states are enough to carry
// one across. So this is a beam search: a pass keeps only the most promising
// states of each level. If a dropped state could have beaten the best loop known,
// a wider pass follows, and so in the end the search is exact. That is known as complete
// anytime beam search.
//
// What keeps a loop from scoring more is most often a tight spot on the board. A
// pass that meets it early has few states left to try, so passes cross the board
// from each side in turn.

import (
	"math"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/internal/work/budget"
)

// Bounds are what is known of the best score. Engines that race share them.
type Bounds struct {
	Least int32 // some path scores so much
	Most  int32 // none scores more
}

// FindTour returns a path that meets goal, or nil if there is none, on a two-way
// board of at least three cells.
func FindTour(b *budget.Budget, g *adjacency.Graph, goal *adjacency.Goal) (tour []int32) {
	steps := int32(g.Len() - 1)
	s := newBeam(b, tourProblem(b, g, goal), scoring{cells: [2]int32{steps + 1}}, &Bounds{steps - 1, steps})
	s.search(goal.Start, func(path []int32) { tour = path })
	return tour
}

// Longest finds the path from start with the best score, on a connected two-way
// board. The score is its steps plus the bonus of its last cell, and it may not end
// where that is negative. Each time that Longest raises known.Least, it calls
// improved with the path.
func Longest(b *budget.Budget, g *adjacency.Graph, start int32, bonus []int32, known *Bounds, improved func(path []int32)) {
	p := &problem{graph: g, start: start, finish: none, ends: budget.Make[bool](b, g.Len()), optional: true}
	for v := range p.ends {
		p.ends[v] = bonus[v] >= 0 && int32(v) != start
	}
	p.countEdges(b)
	newBeam(b, p, newScoring(p, bonus), known).search(start, improved)
}

const (
	// The first round of passes keeps firstWidth states. Each later round
	// multiplies that by widening. BenchmarkNoStalls set both, and TestNoStalls
	// needs several rounds.
	firstWidth = 64
	widening   = 4

	// A trace is the index of a state in the level before, above that of a move.
	// No test can afford a beam of maxBeam states.
	moveBits = 9
	maxBeam  = 1 << (32 - moveBits)
)

type beam struct {
	budget *budget.Budget
	pace   budget.Pacer
	plans  []*plan
	plan   *plan // of the pass
	cursor cursor
	scoring
	known *Bounds

	level, next []candidate
	index       []int32 // a hash table of next, from 1
	traces      []uint32
	starts      []int // where each level begins in traces
}

// A candidate is a state, and the best way to reach it.
type candidate struct {
	particle
	record
	bound int32 // no loop through it scores more
	trace uint32
}

func newBeam(b *budget.Budget, p *problem, sc scoring, known *Bounds) *beam {
	s := &beam{budget: b, pace: b.Pacer(), plans: goodPlans(b, p), scoring: sc, known: known}
	s.cursor = newCursor(b, s.plans[0], false)
	s.starts = budget.Make[int](b, s.plans[0].turns())
	return s
}

func (s *beam) search(start int32, improved func(path []int32)) {
	for pass, width := 0, firstWidth; s.known.Least < s.known.Most; pass++ {
		s.plan = s.plans[pass%len(s.plans)]
		if pass > 0 && pass%len(s.plans) == 0 {
			width *= widening
		}
		if width > maxBeam {
			s.budget.Refuse("the board has too many states to search")
		}
		dropped := s.pass(width)
		if len(s.level) > 0 && s.level[0].bound > s.known.Least {
			path := s.path(start)
			// Tracing takes a while, and a rival may have done better meanwhile.
			if score := s.level[0].bound; score > s.known.Least {
				s.known.Least = score
				improved(path)
			}
		}
		s.known.Most = min(s.known.Most, max(s.known.Least, dropped))
	}
}

// pass follows the whole plan, and leaves the best loop that it finds in s.level.
// It returns the highest bound of a state that it had no room for.
func (s *beam) pass(width int) (dropped int32) {
	s.cursor.plan = s.plan
	s.cursor.rewind()
	s.level = budget.Append(s.budget, s.level[:0], candidate{record: record{end: none}})
	s.traces, dropped = s.traces[:0], math.MinInt32
	for step := 0; step < s.plan.steps && len(s.level) > 0; step++ {
		s.advance(s.cursor.nextMoves(s.budget), step == 0)
		if len(s.level) > width {
			dropped = max(dropped, s.prune(width))
		}
		s.starts[step] = len(s.traces)
		s.traces = budget.Grow(s.budget, s.traces, len(s.level))
		for i := range s.level {
			s.traces = append(s.traces, s.level[i].trace)
		}
	}
	return dropped
}

// advance replaces the level with the states that moves lead to.
func (s *beam) advance(moves []move, first bool) {
	s.next = s.next[:0]
	s.reindex(2 * len(s.level))
	touches := s.cursor.touches
	var room [maxMoves]uint16
	for i := range s.level {
		from := &s.level[i]
		// The first step takes an edge, so only a finished loop has no loose ends.
		finished := !first && looseEnds(from.pattern) == 0
		for _, k := range from.fitting(room[:], moves) {
			m := &moves[k]
			if finished && m.a != 0 || from.closes(m) && looseEnds(from.pattern) > 2 {
				continue
			}
			c := *from
			if m.misses || m.ends {
				c.record = s.after(c.record, touches[0].cell, m)
			}
			if m.misses || m.ends || first {
				c.bound = s.bound(c.record)
			}
			if c.bound > s.known.Least {
				c.take(m)
				c.trace = uint32(i)<<moveBits | uint32(k)
				s.offer(&c)
			}
		}
		s.pace.Tick(8 + len(moves))
	}
	s.level, s.next = s.next, s.level
}

// offer adds c to the next level, unless that has its state by a way as good.
func (s *beam) offer(c *candidate) {
	if 2*len(s.next) >= len(s.index) {
		s.reindex(2 * len(s.next))
	}
	switch at := s.find(&c.particle); {
	case *at == 0:
		s.next = append(budget.Grow(s.budget, s.next, 1), *c)
		*at = int32(len(s.next))
	case s.value(c.record) > s.value(s.next[*at-1].record):
		s.next[*at-1] = *c
	}
}

// find returns the place of a state in the index, or the empty one where it goes.
func (s *beam) find(p *particle) *int32 {
	for i := p.mark(); ; i++ {
		if at := &s.index[i&uint64(len(s.index)-1)]; *at == 0 || s.next[*at-1].particle == *p {
			return at
		}
	}
}

// reindex makes an index of the next level with room for n states.
func (s *beam) reindex(n int) {
	size := 2 << bits.Len(uint(n))
	s.index = budget.Grow(s.budget, s.index[:0], size)[:size]
	budget.Clear(s.budget, s.index)
	for i := range s.next {
		*s.find(&s.next[i].particle) = int32(i + 1)
		s.pace.Tick(4)
	}
}

// prune keeps about width states, and returns the highest bound of the others. It
// prefers a high bound, and then few loose ends, which are easier to tie up.
func (s *beam) prune(width int) (dropped int32) {
	const tiers, ranks = 64, len(pairings)
	top := slices.MaxFunc(s.level, func(a, b candidate) int { return int(a.bound - b.bound) }).bound
	grade := func(c *candidate) int { return int(min(top-c.bound, tiers-1))*ranks + looseEnds(c.pattern)/2 }
	var graded [tiers * ranks]int32
	for i := range s.level {
		graded[grade(&s.level[i])]++
	}
	last, room := 0, int32(width)
	for ; graded[last] < room; last++ {
		room -= graded[last]
	}
	// The last grade that has room is thinned evenly.
	kept, credit := s.level[:0], int32(0)
	dropped = math.MinInt32
	for i := range s.level {
		c := &s.level[i]
		keep := grade(c) < last
		if grade(c) == last {
			credit += room
			keep = credit >= graded[last]
			credit %= graded[last]
		}
		if keep {
			kept = append(kept, *c)
		} else {
			dropped = max(dropped, c.bound)
		}
		s.pace.Tick(4)
	}
	s.level = kept
	return dropped
}

// path follows the traces back from the end of a pass, takes those moves again, and
// returns the cells of their loop from start on.
func (s *beam) path(start int32) []int32 {
	chosen := budget.Make[uint16](s.budget, s.plan.steps)
	for step, i := s.plan.steps-1, 0; step >= 0; step-- {
		trace := s.traces[s.starts[step]+i]
		chosen[step], i = uint16(trace&(1<<moveBits-1)), int(trace>>moveBits)
	}
	// Each cell holds the XOR of its two neighbors in the loop, so one gives the other.
	neighbors, before := budget.Make[int32](s.budget, len(s.plan.degrees)), s.plan.hub()
	s.cursor.rewind()
	for _, k := range chosen {
		m := s.cursor.nextMoves(s.budget)[k]
		u := s.cursor.touches[0].cell
		for _, edge := range m.edges {
			if edge == 0 {
				continue
			}
			v := s.cursor.touches[edge].cell
			neighbors[u] ^= v
			neighbors[v] ^= u
			if s.plan.start == none && (u == start || v == start) {
				before = u ^ v ^ start
			}
		}
		s.pace.Tick(16)
	}
	path := budget.Make[int32](s.budget, s.plan.graph.Len())[:0]
	for v := start; v != s.plan.hub() && len(path) < cap(path); before, v = v, neighbors[v]^before {
		path = append(path, v)
	}
	return path
}
