// Package twofactor finds one Hamiltonian path or cycle, or proves that there is
// none, by branching on the 2-factor relaxation.
//
// A search that grows a path learns only at the far end that it went wrong near
// the start. This one first covers the whole board with cycles, a 2-factor, which
// takes polynomial time (alternate.go, blossom.go). It then splices those that run
// side by side (patch.go), as in Karp, "A patching algorithm for the nonsymmetric
// traveling-salesman problem" (1979). That often leaves one cycle, the tour. If
// not, it branches on the ways out of a subtour that remains (branch.go,
// filter.go), so its effort goes where the trouble is.
package twofactor

import (
	"math"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/internal/work/budget"
)

// An outcome is how a search for something ended.
type outcome int

const (
	found   outcome = iota
	none            // proved
	tooLong         // it ran into its limit
)

// Tour returns a path that meets goal, or nil if there is none.
func Tour(b *budget.Budget, g *adjacency.Graph, goal *adjacency.Goal) []int32 {
	if g.Len() == 1 {
		return []int32{goal.Start}
	}
	return newSolver(b, g, goal).solve(noLimit)
}

// TryTour is like Tour, but may also return nil if it does not soon find a path.
func TryTour(b *budget.Budget, g *adjacency.Graph, goal *adjacency.Goal) []int32 {
	return newSolver(b, g, goal).solve(quickRuns)
}

// quickRuns is more runs than nearly any board needs; see BenchmarkFindResisting.
// TestFindKnightTourFromEveryStart needs several. No test uses them all up.
const quickRuns = 15

// solve makes up to the given number of runs of the branching search, and returns
// the path that one finds, or nil.
//
// An early choice can lead a search into a vast barren subtree, so each run gives
// up after some dead ends, and the next starts from the 2-factor that it left. Their
// limits are 1 1 2 1 1 2 4 ... times a unit (Luby, Sinclair and Zuckerman,
// "Optimal speedup of Las Vegas algorithms", 1993): most runs are short,
// and yet one is long enough for any proof.
func (s *solver) solve(runs int) []int32 {
	const unit = 8 // BenchmarkFindResisting takes much the same from 2 to 32
	if s.fill() != found {
		return nil
	}
	series, length := int64(1), int64(1)
	for range runs {
		switch result := s.run(unit * min(length, math.MaxInt64/unit)); {
		case result == found:
			return s.path()
		case result == none:
			return nil
		case series&-series == length:
			series, length = series+1, 1
		default:
			length *= 2
		}
	}
	return nil
}
