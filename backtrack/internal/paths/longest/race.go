package longest

import (
	"cmp"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/frontier"
	"example.com/gridsearch.git/internal/work/budget"
)

// Branch and bound is quick where its bound is met early, but can lose itself in
// an open room. Frontier search does not mind how many paths there are, only how wide the
// block is, and the search for a spanning path minds neither, but proves nothing.
// So they take turns, and each goes by what the others have found.

const (
	// Branch and bound has smaller blocks to itself, and a head start of so much work
	// for each cell of the others. BenchmarkLongestPath set both, and
	// TestRivalsAgreeWithBranchAndBound has blocks of either size.
	leastRaced = 24
	headStart  = 256
)

func (s *solver) race(cut int32, cells []int32) {
	engines := []func() bool{
		func() bool {
			s.branchAndBound()
			return true
		},
		func() bool {
			k := s.isolate(cut, cells)
			if k.TwoWay {
				frontier.Longest(s.budget, k.Graph, k.start, k.bonus, &s.known, func(path []int32) { s.adopt(k, path) })
			}
			return k.TwoWay
		},
		func() bool {
			s.span(s.isolate(cut, cells))
			return true
		},
	}
	if s.reversed {
		slices.Reverse(engines)
	}
	s.budget.Race(headStart*int64(len(cells)), engines...)
}

// A subproblem is a block as a graph of its own.
type subproblem struct {
	*adjacency.Graph
	start  int32
	bonus  []int32
	ends   []int32 // the cells but start whose bonus is not negative
	origin []int32 // the number of each cell in the whole graph
}

func (s *solver) isolate(cut int32, others []int32) *subproblem {
	n := len(others) + 1
	k := &subproblem{
		bonus:  budget.Make[int32](s.budget, n),
		ends:   budget.Make[int32](s.budget, n)[:0],
		origin: budget.Make[int32](s.budget, n),
	}
	k.origin[copy(k.origin, others)] = cut
	slices.SortFunc(k.origin, func(u, v int32) int {
		s.pace.Tick(1)
		return cmp.Compare(u, v)
	})
	k.Graph = s.graph.Induced(s.budget, k.origin)
	k.start = k.Index(s.graph.Cells[cut])
	for i, v := range k.origin {
		k.bonus[i] = s.bonus[v]
		if v != cut && s.bonus[v] >= 0 {
			k.ends = append(k.ends, int32(i))
		}
	}
	return k
}

// adopt makes a path of k the best so far.
func (s *solver) adopt(k *subproblem, path []int32) {
	s.best, s.shared = s.best[:0], 1
	for _, v := range path {
		s.best = append(s.best, k.origin[v])
	}
}
