package independent

import (
	"math"
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// A reducer seeks a maximum independent set by branch and reduce (Akiba and Iwata,
// 2016). It serves pieces that attack few cells. This file has the steps that take
// polynomial time, and branch.go the search on what they leave, the kernel.
//
// It removes cells that some largest placement does without, and splits the rest
// into connected components. One that is bipartite is settled by a matching, as is
// every board of knights. Kings on a rectangle go by removal alone. A king on the
// edge attacks only cells that the one below it would, so the second row can go,
// which makes the third an edge:
//
//	. . . . .     . . . . .
//	. . . . .
//	. . . . .     . . . . .
//	. . . . .
type reducer struct {
	*conflictGraph
	pace budget.Pacer

	blocks  []int32 // 1 for each cell that is removed
	removed []int32 // those cells, latest last
	doubted []int32 // the cells to test for removal
	listed  []bool  // in doubted

	// These are stacks, to which each level of the branching adds.
	chosen []int32
	parts  []part

	matching *matching
	marks    []int32 // scratch, all 0 between steps
	scratch  []int32
}

// A part is a component of the kernel.
type part struct {
	cells []int32
	room  int // no more pieces fit
}

func roomIn(parts []part) (room int) {
	for _, p := range parts {
		room += p.room
	}
	return room
}

func (c *conflictGraph) newReducer() *reducer {
	cells := func() []int32 { return budget.Make[int32](c.budget, c.cells) }
	r := &reducer{
		conflictGraph: c, pace: c.budget.Pacer(),
		blocks: cells(), removed: cells()[:0], doubted: cells()[:0], listed: budget.Make[bool](c.budget, c.cells),
		chosen: cells()[:0], marks: cells(), scratch: cells(),
	}
	r.matching = newMatching(c.budget, c.cells, c.cells, c.attacksOf, c.allCells(), r.blocks)
	return r
}

func (c *conflictGraph) allCells() []int32 {
	cells, pace := budget.Make[int32](c.budget, c.cells), c.budget.Pacer()
	for v := range cells {
		cells[v] = int32(v)
		pace.Tick(1)
	}
	return cells
}

// neighbors is attacksOf, counted as work. It includes removed cells.
func (r *reducer) neighbors(v int32) []int32 {
	list := r.attacksOf(v)
	r.pace.Tick(1 + len(list)/2)
	return list
}

// findKernel divides the board into chosen cells and parts. A bipartite board is
// spared the tests for removal.
func (r *reducer) findKernel() {
	cells := r.allCells()
	queue, bipartite := r.scratch[:0], true
	for i := 0; i < len(cells) && bipartite; i++ {
		if r.marks[i] == 0 {
			_, bipartite = r.color(cells[i], queue)
		}
	}
	budget.Clear(r.budget, r.marks)
	if !bipartite {
		for _, v := range cells {
			r.doubt(v)
			r.reduce()
		}
	}
	r.split(cells)
}

func (r *reducer) doubt(v int32) {
	if r.blocks[v] == 0 && !r.listed[v] {
		r.listed[v], r.doubted = true, append(r.doubted, v)
	}
}

// remove takes v off the board, and doubts the cells within two attacks of it.
func (r *reducer) remove(v int32) {
	r.blocks[v], r.removed = 1, append(r.removed, v)
	for _, u := range r.neighbors(v) {
		if r.blocks[u] == 0 {
			r.doubt(u)
			for _, w := range r.neighbors(u) {
				r.doubt(w)
			}
		}
	}
}

// restore puts back all but the first n cells that were removed.
func (r *reducer) restore(n int) {
	for _, v := range r.removed[n:] {
		r.blocks[v] = 0
	}
	r.removed = r.removed[:n]
}

// reduce removes unconfined cells until none is in doubt.
func (r *reducer) reduce() {
	for len(r.doubted) > 0 {
		v := r.doubted[len(r.doubted)-1]
		r.listed[v], r.doubted = false, r.doubted[:len(r.doubted)-1]
		if r.blocks[v] == 0 && r.unconfined(v) {
			r.remove(v)
		}
	}
}

// maxForced bounds the test of one cell; see BenchmarkFindMost.
// TestFindTheMostAsCounted reaches it.
const maxForced = 16

// unconfined reports whether some largest placement does without v, by the rule
// that Akiba and Iwata use under that name.
//
// Suppose that every largest placement has pieces on a set S, at first v alone. If
// just one of them attacks u, it could move there, unless another piece attacks u.
// That other stands on a cell that S neither holds nor attacks. If there is one such
// cell it joins S, and if there is none the supposition is false.
func (r *reducer) unconfined(v int32) bool {
	near, others := r.scratch[:0], 1 // near has the marked cells
	for forced := 0; forced < maxForced && others == 1; forced++ {
		r.marks[v], near = 2, append(near, v)
		for _, u := range r.neighbors(v) {
			if r.blocks[u] == 0 {
				if r.marks[u] == 0 {
					near = append(near, u)
				}
				r.marks[u]++
			}
		}
		others = 2
		for i := 0; i < len(near) && others > 0; i++ {
			if r.marks[near[i]] != 1 {
				continue
			}
			if n, w := r.unmarkedNeighbors(near[i], others); n < others {
				others, v = n, w
			}
		}
	}
	r.unmark(near)
	return others == 0
}

// unmarkedNeighbors counts them, up to limit, and returns one of them.
func (r *reducer) unmarkedNeighbors(v int32, limit int) (n int, last int32) {
	for _, u := range r.neighbors(v) {
		if r.blocks[u]|r.marks[u] == 0 {
			n, last = n+1, u
			if n == limit {
				break
			}
		}
	}
	return n, last
}

func (r *reducer) unmark(cells []int32) {
	for _, v := range cells {
		r.marks[v] = 0
	}
}

// split reorders cells by component. It chooses the most pieces on each that is
// bipartite, and adds the others to the parts, smallest first.
func (r *reducer) split(cells []int32) {
	base, rest := len(r.parts), cells
	roots := r.scratch[:copy(r.scratch, cells)]
	for _, v := range roots {
		r.pace.Tick(1)
		switch {
		case r.blocks[v] > 0:
			rest[0], rest = v, rest[1:]
		case r.marks[v] == 0:
			component, bipartite := r.color(v, rest[:0])
			rest = rest[len(component):]
			if bipartite {
				r.chooseByMatching(component)
			} else {
				r.parts = budget.Append(r.budget, r.parts, part{cells: component})
			}
		}
	}
	r.unmark(cells)
	parts := r.parts[base:]
	for i := range parts {
		parts[i].room = r.room(parts[i].cells)
	}
	slices.SortStableFunc(parts, func(p, q part) int { return len(p.cells) - len(q.cells) })
}

// color appends the component of root to an empty queue, and marks its cells 1 and
// -1 by turns. It reports whether every attack joins the two colors.
func (r *reducer) color(root int32, queue []int32) (component []int32, bipartite bool) {
	r.marks[root], queue, bipartite = 1, append(queue, root), true
	for i := 0; i < len(queue); i++ {
		own := r.marks[queue[i]]
		for _, u := range r.neighbors(queue[i]) {
			switch {
			case r.blocks[u] > 0:
			case r.marks[u] == 0:
				r.marks[u], queue = -own, append(queue, u)
			case r.marks[u] == own:
				bipartite = false
			}
		}
	}
	return queue, bipartite
}

// chooseByMatching chooses the most pieces on a colored component, by Kőnig's
// theorem. Given a maximum matching, they stand on the rows that alternating paths
// reach from the unmatched rows, and on the columns that those paths do not reach.
func (r *reducer) chooseByMatching(cells []int32) {
	m, cover := r.matching, &r.covers[0]
	rows := m.rows[:0]
	for _, v := range cells {
		r.pace.Tick(4)
		if r.marks[v] != 1 {
			continue
		}
		rows = append(rows, v)
		// The cover pairs most cells with a neighbor, which leaves few paths to find.
		for _, u := range cover.Of(cover.of[v]) {
			if r.marks[u] == -1 {
				m.match(v, u)
			}
		}
	}
	m.grow(rows, math.MaxInt)
	r.chosen = append(budget.Grow(r.budget, r.chosen, len(cells)), m.forest...)
	for _, v := range cells {
		if row := m.inCol[v]; r.marks[v] == -1 && (row < 0 || m.links[row].root < 0) {
			r.chosen = append(r.chosen, v)
		}
		r.pace.Tick(1)
	}
	for _, row := range rows {
		m.release(row)
	}
}
