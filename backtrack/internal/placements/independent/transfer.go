package independent

import (
	"image"
	"math"
	"math/big"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/placements/poly"
	"example.com/gridsearch.git/backtrack/internal/wide"
	"example.com/gridsearch.git/internal/work/budget"
)

// A transfer is a count by the transfer-matrix method (Calkin and Wilf, "The number of
// independent sets in a grid graph"), taken a cell at a time on a broken profile.
//
// It is a dynamic programme for any number of pieces that attack only cells
// nearby. It decides the cells one at a time, row by row. All that the rest of the
// board needs to know of the pieces so far is which undecided cells they attack,
// so placements that agree on that are one state:
//
//	K - K - -     - K - K -     With the first row decided, these kings leave
//	x x x x .     x x x x x     different cells attacked, marked x. A king at each
//	                            of 0, 2 and 4 would give the second state again.
//
// A state holds a polynomial, which counts its placements by their number of
// pieces. Time and memory grow exponentially with the width of a row, and are
// linear in the number of rows.
type transfer struct {
	*conflictGraph
	k     int
	order []int32 // of the cells
	rank  []int32 // of each cell in the order
	slot  []int32 // each cell's bit in a state, from its first attack until it is decided
	width int     // slots
	cost  float64 // at worst

	// After step i, only a placement of pieces[i][0] to pieces[i][1] pieces can
	// still become one of k: a group of the cover holds one at most. One that has
	// all k is counted at once, and needs no state.
	pieces [][2]int32
}

func (c *conflictGraph) prepareTransfer(k int) func() *big.Int {
	s := c.planTransfer(k)
	return func() *big.Int { return s.run(math.Inf(1)) }
}

// transferWithin returns the count, or refuses if it would cost more than limit. The
// search for a sliding piece prunes so well that its cost says little, so it yields
// only to a transfer that is sure to be quick.
func (c *conflictGraph) transferWithin(k int, limit float64) *big.Int {
	s := c.planTransfer(k)
	if c.slides && s.cost >= min(limit, patience) {
		c.budget.Refuse("the transfer-matrix method might take longer than the search")
	}
	return s.run(limit)
}

// planTransfer takes the parts of the board that do not attack each other one after
// another, each by rows or each by columns, whichever is narrower.
func (c *conflictGraph) planTransfer(k int) *transfer {
	b := c.budget
	s := &transfer{
		conflictGraph: c, k: k,
		rank: budget.Make[int32](b, c.cells), slot: budget.Make[int32](b, c.cells),
		pieces: budget.Make[[2]int32](b, c.cells),
	}
	part, scratch := budget.Make[int32](b, c.cells), budget.Make[int32](b, c.cells)
	parts := c.findComponents(part, scratch)
	c.visit(func(v int32, at image.Point) { scratch[v] = int32(at.X) })
	columns := groupBy(b, scratch, c.size.X, nil)
	byRows, byCols := groupBy(b, part, parts, nil).Items, groupBy(b, part, parts, columns.Items).Items
	s.assignSlots(byCols, scratch)
	across := s.width
	s.assignSlots(byRows, scratch)
	if across < s.width {
		s.assignSlots(byCols, scratch)
	}
	s.boundPieces(scratch)

	// A state is given by the pieces that attack its cells.
	states := math.Exp2(min(float64(s.width), poly.Subsets(2*s.width, k-1)))
	s.cost = float64(c.cells) * states * stateCost(layout{1, 0, k, wide.Limbs(poly.Subsets(c.cells, k))})
	return s
}

// findComponents numbers the connected components of the graph.
func (c *conflictGraph) findComponents(part, queue []int32) (parts int) {
	budget.Fill(c.budget, part, -1)
	pace := c.budget.Pacer()
	for root := range part {
		if part[root] >= 0 {
			continue
		}
		part[root], queue = int32(parts), append(queue[:0], int32(root))
		for i := 0; i < len(queue); i++ {
			for _, u := range c.attacksOf(queue[i]) {
				if part[u] < 0 {
					part[u], queue = int32(parts), append(queue, u)
				}
			}
			pace.Tick(16)
		}
		parts++
	}
	return parts
}

// assignSlots adopts the given order.
func (s *transfer) assignSlots(order, scratch []int32) {
	s.order, s.width = order, 0
	free, pace := scratch[:0], s.budget.Pacer()
	for i, v := range order {
		s.rank[v], s.slot[v] = int32(i), -1
		pace.Tick(1)
	}
	for i, v := range order {
		if s.slot[v] >= 0 {
			free = append(free, s.slot[v])
		}
		for _, u := range s.attacksOf(v) {
			switch {
			case int(s.rank[u]) < i || s.slot[u] >= 0:
			case len(free) > 0:
				s.slot[u], free = free[len(free)-1], free[:len(free)-1]
			default:
				s.slot[u] = int32(s.width)
				s.width++
			}
		}
		pace.Tick(16)
	}
}

func (s *transfer) boundPieces(scratch []int32) {
	cover := &s.covers[0]
	decided := scratch[:cover.Len()]
	budget.Clear(s.budget, decided)
	begun, unfinished := 0, cover.Len()
	pace := s.budget.Pacer()
	for i, v := range s.order {
		pace.Tick(1)
		g := cover.of[v]
		decided[g]++
		if decided[g] == 1 {
			begun++
		}
		if int(decided[g]) == len(cover.Of(g)) {
			unfinished--
		}
		s.pieces[i] = [2]int32{int32(max(0, s.k-unfinished)), int32(min(s.k-1, begun))}
	}
}

// A layout is how the states lie in memory after some step: the words of the
// attacked cells, and then the coefficients from x^least up, packed.
type layout struct {
	keyWords, least, degrees, limbs int
}

func (l layout) words() int { return l.keyWords + l.degrees*l.limbs }

// stateCost is about the nanoseconds that a step spends on a state; see
// BenchmarkEngines.
func stateCost(l layout) float64 { return 100 + 3*float64(l.degrees)*float64(l.limbs) }

// from returns the coefficients of a state from x^degree up.
func (l layout) from(state []uint64, degree int) []uint64 {
	return state[l.keyWords+min(l.degrees, degree-l.least)*l.limbs:]
}

// A stage is the work of one step. Each task reads all the old states, and keeps
// those of the new that fall to its own shard, so that no two write in one place.
type stage struct {
	was, now  layout
	old, next []*shard
	states    int // in old
	shards    int // of next that are in use
	k         int
	complete  [][]uint64 // for each task, the placements of k pieces that it has met
	own       []uint64   // the slot of the cell being decided, as a key
	attacks   []uint64   // the slots that a piece there attacks
}

// run returns the count, or refuses as soon as the steps that remain look as if they
// would cost more than limit.
func (s *transfer) run(limit float64) *big.Int {
	b, keyWords := s.budget, s.width/64+1
	t := &stage{
		now: layout{keyWords, 0, 1, 1}, k: s.k,
		own: budget.Make[uint64](b, keyWords), attacks: budget.Make[uint64](b, keyWords),
	}
	largest := layout{keyWords, 0, 1, wide.Limbs(poly.Subsets(s.cells, s.k))}
	for _, n := range s.pieces {
		largest.degrees = max(largest.degrees, int(n[1]-n[0]+1))
	}
	pages := newPagePool(b, largest)
	for range b.Workers() {
		t.old, t.next = append(t.old, newShard(pages, keyWords)), append(t.next, newShard(pages, keyWords))
		t.complete = append(t.complete, budget.Make[uint64](b, largest.limbs))
	}
	t.next[0].reset(t.now)
	empty := t.next[0].find(t.own, hash(t.own))
	empty[keyWords] = 1

	advance := func(_, shard int) { t.advance(b, shard) }
	for i := range s.order {
		s.prepare(t, i)
		if float64(t.states)*stateCost(t.now)*float64(s.cells-i) > limit {
			b.Refuse("the transfer-matrix method would take longer than another engine")
		}
		b.Each(t.shards, t.shards, advance)
		b.Report(float64(i+1) / float64(s.cells))
	}
	for _, part := range t.complete[1:] {
		wide.Add(t.complete[0], part)
	}
	return poly.NewCalc(b).Unpack(t.complete[0], len(t.complete[0]))[0]
}

// statesPerTask is the least work for which a goroutine is started; see
// BenchmarkEngines. TestEnginesAgreeOnLargerBoards crosses it.
const statesPerTask = 2048

// prepare sets t up for step i.
func (s *transfer) prepare(t *stage, i int) {
	least, most := int(s.pieces[i][0]), int(s.pieces[i][1])
	t.was, t.old, t.next = t.now, t.next, t.old
	t.now = layout{t.was.keyWords, least, most - least + 1, wide.Limbs(poly.Subsets(i+1, most))}
	t.now.limbs = max(t.now.limbs, t.was.limbs)

	clear(t.own)
	clear(t.attacks)
	v := s.order[i]
	if slot := s.slot[v]; slot >= 0 {
		t.own[slot/64] = 1 << (slot % 64)
	}
	for _, u := range s.attacksOf(v) {
		if int(s.rank[u]) > i {
			t.attacks[s.slot[u]/64] |= 1 << (s.slot[u] % 64)
		}
	}

	t.states = 0
	for w, shard := range t.old {
		t.states += shard.len
		t.next[w].reset(t.now)
	}
	t.shards = min(len(t.next), 1+t.states/statesPerTask)
}

// advance fills one shard of the next states.
func (t *stage) advance(b *budget.Budget, shard int) {
	out, pace := t.next[shard], b.Pacer()
	key, complete, lastPiece := out.scratch, t.complete[shard], t.was.least+t.was.degrees == t.k
	for _, in := range t.old {
		for i := range in.len {
			state, attacked := in.at(i), uint64(0)
			for w := range key {
				key[w], attacked = state[w]&^t.own[w], attacked|state[w]&t.own[w]
			}
			t.carry(shard, key, state, 0)
			if attacked == 0 {
				for w := range key {
					key[w] |= t.attacks[w]
				}
				t.carry(shard, key, state, 1)
				if lastPiece && i%t.shards == shard {
					wide.AddWidened(complete, len(complete), t.was.from(state, t.k-1), t.was.limbs)
				}
			}
			pace.Tick(4 + len(state)/4)
		}
	}
}

// carry adds the placements of an old state, each with the given number of
// pieces more, to the new state that has the given key.
func (t *stage) carry(shard int, key, state []uint64, more int) {
	h := hash(key)
	if int(uint64(uint32(h))*uint64(t.shards)>>32) != shard {
		return
	}
	least := max(t.now.least, t.was.least+more)
	src := t.was.from(state, least-more)
	src = src[:min(len(src), max(0, t.now.least+t.now.degrees-least)*t.was.limbs)]
	if !slices.ContainsFunc(src, func(w uint64) bool { return w != 0 }) {
		return
	}
	dst := t.next[shard].find(key, h)
	wide.AddWidened(t.now.from(dst, least), t.now.limbs, src, t.was.limbs)
}
