package longest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

// The tests of package backtrack check branch and bound against the textbook, on
// boards too small for a race. Here its rivals go first, and must agree with it.
func TestRivalsAgreeWithBranchAndBound(t *testing.T) {
	for seed := range uint64(gridtest.Fewer(150)) {
		b, random := budget.New(t.Context(), budget.Terms{}), rand.New(rand.NewPCG(seed, 0))
		moves := []grid.Neighborhood{grid.Four, grid.Four, grid.Hex, grid.Knight}[seed%4]
		board := grid.Graph{Open: gridtest.Noise(seed, 7, 6, 0.85), Moves: moves, WrapX: seed%5 == 0}
		cells := slices.Collect(board.Open.All())
		from := cells[random.IntN(len(cells))]
		g := adjacency.Reachable(b, board, from)
		start := g.Index(from)
		for _, end := range []int32{adjacency.Anywhere, random.Int32N(int32(g.Len()))} {
			usual, rivals := newSolver(b, g, start), newSolver(b, g, start)
			rivals.reversed = true
			want, got := usual.longest(start, end, g.Len()), rivals.longest(start, end, g.Len())
			ok := len(got) == len(want) && got[0] == start && (end == adjacency.Anywhere || got[len(got)-1] == end)
			for i := 1; i < len(got); i++ {
				ok = ok && g.Leads(got[i-1], got[i]) && !slices.Contains(got[:i], got[i])
			}
			if !ok {
				t.Fatalf("seed %d, end %d: got %v, want a path as long as %v", seed, end, got, want)
			}
		}
	}
}
