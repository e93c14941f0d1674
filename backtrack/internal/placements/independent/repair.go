package independent

import (
	"math/rand/v2"
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// Repair is local search by the min-conflicts heuristic (Minton, Johnston, Philips
// and Laird, "Minimizing conflicts", 1992). It finds a placement quickly where there
// are many, as of n queens, and can never prove that there is none.
//
// Its pieces never attack each other. A step takes a group of the first cover, puts
// a piece on the cell there that the fewest attack, and lifts those. With none to
// lift it has gained a piece, and with one it has moved a piece:
//
//	Q . . .     . . . .     . Q . .
//	. . . Q     . . . Q     . . . Q
//	. . . .     Q . . .     Q . . .
//	. . Q .     . . Q .     . . Q .
//
// It lifts more only when it has long been stuck. The seed is fixed, so its result
// is too.
type repair struct {
	*conflictGraph
	rng  *rand.Rand
	pace budget.Pacer

	holders [][]int32 // for each cover, the cell of each group's piece, or -1
	taken   []bool    // the cells that have a piece
	pieces  int

	open   []bool  // the cells that a step may choose
	groups []int32 // that have such a cell
	vacant []int32 // those of them with no piece
	index  []int32 // of each such group in vacant

	scratch []int32
}

func (c *conflictGraph) newRepair() *repair {
	b, groups := c.budget, c.covers[0].Len()
	r := &repair{
		conflictGraph: c, rng: rand.New(rand.NewPCG(1, 1)), pace: b.Pacer(),
		holders: budget.Make[[]int32](b, len(c.covers)),
		taken:   budget.Make[bool](b, c.cells), open: budget.Make[bool](b, c.cells),
		groups: budget.Make[int32](b, groups)[:0], vacant: budget.Make[int32](b, groups)[:0], index: budget.Make[int32](b, groups),
		scratch: budget.Make[int32](b, 2*len(c.steps))[:0],
	}
	for i := range r.holders {
		r.holders[i] = budget.Make[int32](b, c.covers[i].Len())
		budget.Fill(b, r.holders[i], -1)
	}
	budget.Fill(b, r.open, true)
	return r
}

// set puts a piece on v, or lifts it.
func (r *repair) set(v int32, taken bool) {
	holder, change := v, 1
	if !taken {
		holder, change = -1, -1
	}
	r.taken[v] = taken
	r.pieces += change
	for i, holders := range r.holders {
		holders[r.covers[i].of[v]] = holder
	}
	r.pace.Tick(len(r.holders))
}

// attackers returns the pieces that attack v, valid until the next call.
func (r *repair) attackers(v int32) []int32 {
	found := r.scratch
	r.pace.Tick(len(r.steps))
	if !r.slides {
		for _, u := range r.attacksOf(v) {
			if r.taken[u] {
				found = append(found, u)
			}
		}
		return found
	}
	for i, holders := range r.holders {
		if u := holders[r.covers[i].of[v]]; u >= 0 && !slices.Contains(found, u) {
			found = append(found, u)
		}
	}
	return found
}

// fill adds pieces greedily, in reading order. It returns them if they come to k.
func (r *repair) fill(k int) []int32 {
	for v := int32(0); int(v) < r.cells && r.pieces < k; v++ {
		if r.open[v] && r.holders[0][r.covers[0].of[v]] < 0 && len(r.attackers(v)) == 0 {
			r.set(v, true)
		}
		r.pace.Tick(1)
	}
	if r.pieces < k {
		return nil
	}
	return slices.DeleteFunc(r.holders[0], func(v int32) bool { return v < 0 })
}

// restart begins again with pieces on settled, and confines the steps to parts,
// which those do not attack.
func (r *repair) restart(settled []int32, parts []part) {
	for _, v := range r.holders[0] {
		if v >= 0 {
			r.set(v, false)
		}
	}
	for _, v := range settled {
		r.set(v, true)
	}
	budget.Clear(r.budget, r.open)
	for _, p := range parts {
		for _, v := range p.cells {
			r.open[v] = true
		}
	}
}

// stepsPerSetback is how many steps for each group may pass without a gain before
// one is allowed to lose; see BenchmarkFindPlacement. TestFindQueens crosses it.
const stepsPerSetback = 16

// run returns k pieces, however long that takes.
func (r *repair) run(k int) []int32 {
	if cells := r.fill(k); cells != nil {
		return cells
	}
	r.listGroups()
	for stuck := 0; r.pieces < k; stuck++ {
		// Steps in vacant groups gain pieces, and those in others make room.
		groups := r.groups
		if len(r.vacant) > 0 && stuck%2 == 0 {
			groups = r.vacant
		}
		v, lifted := r.leastAttacked(groups[r.rng.IntN(len(groups))])
		if v < 0 || lifted > 1 && stuck/stepsPerSetback < len(r.groups) {
			continue
		}
		r.move(v)
		if lifted != 1 {
			stuck = 0
		}
	}
	return r.fill(k)
}

func (r *repair) listGroups() {
	for g, holder := range r.holders[0] {
		cells := r.covers[0].Of(int32(g))
		r.pace.Tick(len(cells))
		if !slices.ContainsFunc(cells, func(v int32) bool { return r.open[v] }) {
			continue
		}
		r.groups = append(r.groups, int32(g))
		if holder < 0 {
			r.vacate(int32(g))
		}
	}
}

func (r *repair) vacate(g int32) { r.index[g], r.vacant = int32(len(r.vacant)), append(r.vacant, g) }

// leastAttacked returns an open, empty cell of group g that the fewest pieces
// attack, at random, and their number. It returns -1 if there is no such cell.
func (r *repair) leastAttacked(g int32) (best int32, least int) {
	best, least = -1, r.cells
	ties := 0
	r.pace.Tick(4)
	for _, v := range r.covers[0].Of(g) {
		if !r.open[v] || r.taken[v] {
			continue
		}
		switch n := len(r.attackers(v)); {
		case n < least:
			best, least, ties = v, n, 1
		case n == least:
			ties++
			if r.rng.IntN(ties) == 0 {
				best = v
			}
		}
	}
	return best, least
}

// move puts a piece on v, and lifts those that attack it.
func (r *repair) move(v int32) {
	of := r.covers[0].of
	for _, u := range r.attackers(v) {
		r.set(u, false)
		r.vacate(of[u])
	}
	r.set(v, true)
	i, last := r.index[of[v]], r.vacant[len(r.vacant)-1]
	r.vacant[i], r.index[last] = last, i
	r.vacant = r.vacant[:len(r.vacant)-1]
}
