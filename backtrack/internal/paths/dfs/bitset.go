package dfs

// The bitset search counts open tours on a board of at most 64 cells. It
// prunes as the Walker does, but a set of cells is one word, so a step changes
// no memory and there is nothing to undo. It recurses at most 64 deep.

import (
	"math/bits"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/internal/work/budget"
)

// bitsetCells is the most cells for which a set is one word. TestCountsOnLongBoards crosses it.
const bitsetCells = 64

type bitsetSearch struct {
	out, near [bitsetCells]uint64
	budget    *budget.Budget
	steps     int64
	limit     int64 // once steps reaches it, count returns with a wrong total
}

func newBitsetSearch(b *budget.Budget, g *adjacency.Graph, limit int64) bitsetSearch {
	s := bitsetSearch{budget: b, limit: limit}
	for v := range int32(g.Len()) {
		s.out[v], s.near[v] = setOf(g.Out.Of(v)), setOf(g.Near.Of(v))
	}
	return s
}

func setOf(cells []int32) (set uint64) {
	for _, v := range cells {
		set |= 1 << v
	}
	return set
}

// countBranch returns the number of tours in br, and whether it finished.
func (s *bitsetSearch) countBranch(goal *adjacency.Goal, br branch) (n uint64, ok bool) {
	var free, ends uint64
	for v, ok := range goal.Ends {
		free |= 1 << v
		if ok && (br.last == adjacency.Anywhere || br.last == int32(v)) {
			ends |= 1 << v
		}
	}
	free &^= setOf(br.path) | 1<<br.cell
	if free == 0 {
		return 1, true
	}
	n = s.count(int(br.cell), free, ends&free)
	return n, s.steps < s.limit
}

// count returns the number of paths from head through all of free, which is not
// empty, that finish in ends, a subset of it.
func (s *bitsetSearch) count(head int, free, ends uint64) (n uint64) {
	next := s.out[head&63] & free
	if free&(free-1) == 0 {
		return uint64(bits.OnesCount64(next & ends))
	}
	s.steps++
	if s.steps%(1<<12) == 0 {
		s.budget.Check()
	}
	var tight uint64
	for near := s.near[head&63] & free; near != 0; near &= near - 1 {
		exits := s.near[bits.TrailingZeros64(near)&63] & free
		if exits == 0 {
			return 0
		}
		if exits&(exits-1) == 0 {
			tight |= near & -near
		}
	}
	for ; next != 0 && s.steps < s.limit; next &= next - 1 {
		cell := next & -next
		still := ends &^ cell
		if passed := tight &^ cell; passed&(passed-1) != 0 {
			continue
		} else if passed != 0 {
			still &= passed
		}
		if still != 0 {
			n += s.count(bits.TrailingZeros64(cell), free&^cell, still)
		}
	}
	return n
}
