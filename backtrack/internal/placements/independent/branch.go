package independent

import (
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// The branching half of branch and reduce; see reduce.go. It solves the parts of the
// kernel one by one. In each it tries a cell with a piece and without, and reduces
// and splits what is left. Clique covers bound it.
//
// Its functions share a contract. Each adds to chosen a largest placement on its
// cells, or any of at least enough pieces, and returns true. If even the largest has
// fewer than least, it returns false.

// run returns k pieces or more, or nil if they do not fit. It follows findKernel.
func (r *reducer) run(k int) []int32 {
	if left := k - len(r.chosen); !r.solveParts(r.parts, left, left) {
		return nil
	}
	return r.chosen
}

// solveParts may leave some pieces chosen when it fails.
func (r *reducer) solveParts(parts []part, least, enough int) bool {
	base, later := len(r.chosen), roomIn(parts)
	for _, p := range parts {
		later -= p.room
		n := len(r.chosen) - base
		if !r.branch(p, least-n-later, enough-n) {
			return false
		}
	}
	return len(r.chosen)-base >= least
}

func (r *reducer) branch(p part, least, enough int) bool {
	if p.room < least {
		return false
	}
	base, v := len(r.chosen), r.pivot(p.cells)
	enough = min(enough, p.room)
	found := r.try(p.cells, v, true, least, enough)
	first := len(r.chosen) - base
	if found {
		if first >= enough {
			return true
		}
		least = first + 1
	}
	if r.try(p.cells, v, false, least, enough) {
		r.chosen = slices.Delete(r.chosen, base, base+first)
		return true
	}
	return found
}

// try solves cells with a piece on v, or with none.
func (r *reducer) try(cells []int32, v int32, piece bool, least, enough int) bool {
	chosen, removed, parts := len(r.chosen), len(r.removed), len(r.parts)
	r.remove(v)
	if piece {
		r.chosen = budget.Append(r.budget, r.chosen, v)
		for _, u := range r.neighbors(v) {
			if r.blocks[u] == 0 {
				r.remove(u)
			}
		}
	}
	r.reduce()
	r.split(cells)
	n := len(r.chosen) - chosen
	found := r.solveParts(r.parts[parts:], least-n, enough-n)
	if !found {
		r.chosen = r.chosen[:chosen]
	}
	r.restore(removed)
	r.parts = r.parts[:parts]
	return found
}

// pivot returns a cell that attacks the most.
func (r *reducer) pivot(cells []int32) (best int32) {
	most := 0
	for _, v := range cells {
		if n, _ := r.unmarkedNeighbors(v, r.cells); n > most {
			best, most = v, n
		}
	}
	return best
}

// maxSorted is the most cells that are sorted between two checks of the budget.
// TestRoomOfAHugeComponent crosses it.
const maxSorted = 1 << 17

// room returns the size of a greedy clique cover of a component. Reading order makes
// the groups fit together best.
func (r *reducer) room(cells []int32) (groups int) {
	if len(cells) <= maxSorted {
		slices.Sort(cells)
		r.pace.Tick(8 * len(cells))
	}
	for _, v := range cells {
		if r.marks[v] != 0 {
			continue
		}
		groups++
		r.marks[v] = 1
		group := r.scratch[:0]
		for _, u := range r.neighbors(v) {
			if r.blocks[u]|r.marks[u] == 0 && r.attacksAll(u, group) {
				r.marks[u], group = 1, append(group, u)
			}
		}
	}
	r.unmark(cells)
	return groups
}
