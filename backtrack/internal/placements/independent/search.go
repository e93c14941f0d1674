package independent

import (
	"image"
	"math/big"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/wide"
	"example.com/gridsearch.git/internal/work/budget"
)

// The search is backtracking with forward checking (Golomb and Baumert, "Backtrack
// programming", 1965), bounded by clique covers.
//
// It serves every piece and every board. It lists all placements, and
// counts those that no other engine can.
//
// It takes a free cell and tries both futures: with a piece there, and with the
// cell left empty for good. A cell is free while nothing blocks it: no piece, no
// attack, and no such decision. For each group of each cover it keeps the number
// of free cells. A group holds one piece at most, so a branch ends as soon as some
// cover has fewer groups with a free cell than there are pieces left:
//
//	Q - - -
//	- - . .     Three rows have a free cell, so the search goes on.
//	- . - .     With a second queen at the left of those in the
//	- . . -     next row, the row after that has none.

type search struct {
	*conflictGraph
	blocks  []int32 // how many things block each cell
	free    int     // cells
	tallies []tally // one for each cover
	clashes int64   // pairs of free cells that share a group

	placed   []choice
	emptied  []int32      // cells decided to stay empty, latest last
	matching *matching    // or nil
	total    wide.Uint128 // the placements counted

	pace     budget.Pacer
	compared int // how many covers choose may look at

	_ [cacheLine]byte
}

type tally struct {
	of    []int32
	free  []int32 // cells in each group
	alive int     // groups with a free cell
}

type choice struct {
	cell    int32
	emptied int32 // how many cells were, when the piece was placed
}

func (c *conflictGraph) newSearch(k int) *search {
	b, s := c.budget, budget.Alloc[search](c.budget)
	s.conflictGraph, s.free, s.pace = c, c.cells, b.Pacer()
	if c.slides {
		s.compared = 1
	}
	s.blocks, s.emptied = budget.Make[int32](b, c.cells), budget.Make[int32](b, c.cells)[:0]
	// The spare room keeps two workers' counters off one cache line.
	s.placed = budget.Make[choice](b, k+cacheLine/8)[:0]
	s.tallies = budget.Make[tally](b, len(c.covers)+1)[:0]
	for _, cover := range c.covers {
		t := tally{cover.of, budget.Make[int32](b, cover.Len()+cacheLine/4)[:cover.Len()], cover.Len()}
		for g := range t.free {
			n := int64(len(cover.Of(int32(g))))
			t.free[g] = int32(n)
			s.clashes += n * (n - 1) / 2
			s.pace.Tick(1)
		}
		s.tallies = append(s.tallies, t)
	}
	return s
}

func (s *search) block(cells ...int32) {
	for _, v := range cells {
		s.blocks[v]++
		if s.blocks[v] > 1 {
			continue
		}
		s.free--
		for i := range s.tallies {
			t := &s.tallies[i]
			left := t.free[t.of[v]] - 1
			t.free[t.of[v]] = left
			s.clashes -= int64(left)
			if left == 0 {
				t.alive--
			}
		}
	}
}

func (s *search) unblock(cells ...int32) {
	for _, v := range cells {
		s.blocks[v]--
		if s.blocks[v] > 0 {
			continue
		}
		s.free++
		for i := range s.tallies {
			t := &s.tallies[i]
			others := t.free[t.of[v]]
			t.free[t.of[v]] = others + 1
			s.clashes += int64(others)
			if others == 0 {
				t.alive++
			}
		}
	}
}

func (s *search) place(v int32) {
	s.placed = append(s.placed, choice{v, int32(len(s.emptied))})
	s.block(v)
	for list := range s.attacked(v) {
		s.block(list...)
		s.pace.Tick(4 + 4*len(list))
	}
}

func (s *search) leaveEmpty(v int32) {
	s.block(v)
	s.emptied = append(s.emptied, v)
}

// retreat takes back the last piece and all that was decided after it, and
// leaves its cell empty instead. It returns that cell.
func (s *search) retreat() int32 {
	last := s.placed[len(s.placed)-1]
	s.unblock(s.emptied[last.emptied:]...)
	for list := range s.attacked(last.cell) {
		s.unblock(list...)
		s.pace.Tick(4 + 4*len(list))
	}
	s.placed, s.emptied = s.placed[:len(s.placed)-1], append(s.emptied[:last.emptied], last.cell)
	return last.cell
}

// hasRoom reports whether n more pieces might fit.
func (s *search) hasRoom(n int) bool {
	for i := range s.tallies {
		if s.tallies[i].alive < n {
			return false
		}
	}
	return n < 2 || s.matching == nil || s.matching.reaches(s.tallies[0].free, n)
}

// choose returns a free cell, when left pieces are to come. For a sliding piece it
// is on the line with the fewest, among those of the first cover and of any other
// compared that has no line to spare. A leaper has too many groups to compare, and
// takes them in order, from that of the cell last decided.
func (s *search) choose(last int32, left int) int32 {
	cover, best := 0, s.tallies[0].of[last]
	fewest := s.tallies[0].free[best]
	for i := range s.compared {
		if t := &s.tallies[i]; i == 0 || t.alive == left {
			s.pace.Tick(len(t.free))
			for g, n := range t.free {
				if n > 0 && (n < fewest || fewest == 0) {
					cover, best, fewest = i, int32(g), n
				}
			}
		}
	}
	for s.tallies[cover].free[best] == 0 {
		best++
	}
	group := s.covers[cover].Of(best)
	return group[slices.IndexFunc(group, func(v int32) bool { return s.blocks[v] == 0 })]
}

// walk keeps the pieces already placed, and calls found for each way to go on
// until only spare of the k pieces are left. It stops there if found returns false.
func (s *search) walk(k, spare int, found func() bool) {
	base, last := len(s.placed), s.covers[0].Items[0]
	if base > 0 {
		last = s.placed[base-1].cell
	}
	for {
		left := k - len(s.placed)
		if left > spare && s.hasRoom(left) {
			last = s.choose(last, left)
			s.place(last)
			continue
		}
		if left == spare && !found() {
			return
		}
		if len(s.placed) == base {
			return
		}
		last = s.retreat()
	}
}

// first returns the first placement of k > 0 pieces, or nil. It ends the search.
// It compares every cover, since a short column can doom a placement as a short row can.
func (s *search) first(k int) []int32 {
	if s.slides {
		s.compared = len(s.covers)
	}
	s.walk(k, 0, func() bool { return false })
	if len(s.placed) < k {
		return nil
	}
	cells := s.emptied[:k]
	for i, choice := range s.placed {
		cells[i] = choice.cell
	}
	return cells
}

// newListing returns a search that, for a rook, meets no dead end.
func (c *conflictGraph) newListing(k int) *search {
	s := c.newSearch(k)
	if c.slides && len(c.covers) == 2 {
		s.matching = s.matchLines(0, 1)
	}
	return s
}

// List emits each placement of k pieces, in reading order within itself. It stops
// if emit returns false, and reports whether it came to the end.
func (p *Problem) List(k int, emit func([]image.Point) bool) bool {
	switch {
	case k == 0:
		if !emit([]image.Point{}) {
			return false
		}
		p.budget.Check()
		return true
	case k > p.cells:
		return true
	}
	c := p.conflictGraph()
	s, cells := c.newListing(k), budget.Make[int32](p.budget, k)
	more := true
	s.walk(k, 0, func() bool {
		for i, choice := range s.placed {
			cells[i] = choice.cell
		}
		slices.Sort(cells)
		points := make([]image.Point, k) // the caller's
		for i, v := range cells {
			points[i] = c.points[v]
		}
		p.budget.Report(float64(s.placed[0].emptied) / float64(c.cells))
		more = emit(points)
		return more
	})
	return more
}

// spare returns how many of two or more pieces need not be placed to be counted. The
// last can stand on any free cell. If two cells share one line at most, the last
// two can stand on any pair that shares none.
func (c *conflictGraph) spare() int {
	if c.linesCrossOnce() {
		return 2
	}
	return 1
}

// waysToAdd returns the number of ways to place the spare pieces.
func (s *search) waysToAdd(spare int) uint64 {
	free := uint64(s.free)
	if spare == 1 {
		return free
	}
	return free*(free-1)/2 - uint64(s.clashes)
}

// searchEngine's cost is an upper bound on its steps.
func (c *conflictGraph) searchEngine(k int) engine {
	cost := 4 * (1 + c.degree()) * float64(len(c.covers)) * c.partialPlacements(k-c.spare())
	return engine{cost, (*conflictGraph).prepareSearch}
}

// partialPlacements bounds the number of ways to place n pieces or fewer. It is
// never +Inf, which stands for an engine that cannot run.
func (c *conflictGraph) partialPlacements(n int) float64 {
	ways := 1.0
	for i := range n {
		ways = min(1e100, ways*max(1, float64(c.cells-i)/float64(i+1)))
	}
	return ways
}

// prepareSearch shares out the search. Task i takes the placements whose first
// piece is on the i-th cell, in the order of the first cover.
func (c *conflictGraph) prepareSearch(k int) func() *big.Int {
	cover, spare := &c.covers[0], c.spare()
	if k == spare {
		s := c.newSearch(k)
		return func() *big.Int { return new(big.Int).SetUint64(s.waysToAdd(spare)) }
	}
	tasks := int(cover.Starts[max(0, cover.Len()-k+1)]) // k groups must remain
	searches := budget.Make[*search](c.budget, c.budget.Workers())
	for i := range searches {
		searches[i] = c.newSearch(k)
	}
	return func() *big.Int {
		runTasks(c.budget, tasks, func(worker, i int) {
			s := searches[worker]
			for _, v := range cover.Items[len(s.emptied):i] {
				s.leaveEmpty(v)
			}
			s.place(cover.Items[i])
			s.walk(k, spare, func() bool {
				s.total = s.total.Plus(wide.Uint128{Lo: s.waysToAdd(spare)})
				return true
			})
			s.retreat()
		})
		var total wide.Sum
		for _, s := range searches {
			total.Add(wide.Sum{s.total.Lo, s.total.Hi})
		}
		return total.Int()
	}
}
