package frontier

// The tests of package backtrack check frontier search against the other engines. These
// force the paths that only a huge count would take.

import (
	"math"
	"slices"
	"testing"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

// tourCounter returns a counter for the tours from a corner, or the closed ones.
func tourCounter(t *testing.T, w, h int, moves grid.Neighborhood, closed bool) *counter {
	return newTourCounter(budget.New(t.Context(), budget.Terms{Memory: 256 << 20}), w, h, moves, closed)
}

func newTourCounter(b *budget.Budget, w, h int, moves grid.Neighborhood, closed bool) *counter {
	g := adjacency.New(b, grid.Graph{Open: grid.FullMask(w, h), Moves: moves})
	goal := g.OpenGoal(b, 0, adjacency.Anywhere)
	if closed {
		goal = g.ClosedGoal(b)
	}
	return newCounter(b, bestPlan(b, tourProblem(b, g, goal)))
}

func TestShortDigitsAndHashedSums(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, b := range []struct {
		w, h             int
		moves            grid.Neighborhood
		closed, mirrored bool
		want             string
	}{
		{6, 6, grid.Knight, false, false, "524486"},
		{6, 7, grid.Knight, true, false, "1067638"},
		{6, 8, grid.Knight, true, true, "55488142"},
		{10, 10, grid.Four, true, true, "467260456608"},
	} {
		c := tourCounter(t, b.w, b.h, b.moves, b.closed)
		c.format = 3
		for _, w := range c.workers {
			w.sums.few = 2
		}
		if got := c.count(); got.String() != b.want || c.plan.mirrored != b.mirrored {
			t.Errorf("%dx%d: got %v, mirrored %t; want %s, %t", b.w, b.h, got, c.plan.mirrored, b.want, b.mirrored)
		}
	}
}

func TestRanksRoundTrip(t *testing.T) {
	for pairs, n := range pairings {
		for rank := uint64(0); rank < n; rank += 1 + n/997 {
			var m mates
			m.unrank(pairs, rank)
			for end := range uint8(2 * pairs) {
				if m[end] == end || m[m[end]] != end {
					t.Fatalf("rank %d of %d pairs gives %v, which is no pairing", rank, pairs, m)
				}
			}
			if got := m.rank(pairs); got != rank {
				t.Fatalf("rank %d of %d pairs comes back as %d", rank, pairs, got)
			}
		}
	}
}

// A forecast that was too high would refuse a count that fits.
func TestForecastIsALowerBound(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, c := range []*counter{tourCounter(t, 6, 8, grid.Knight, false), tourCounter(t, 12, 12, grid.Four, false)} {
		f := &forecaster{counter: c, ahead: newCursor(c.budget, c.plan, false)}
		for _, h := range []*half{c.front, c.back} {
			advance := func(steps int) {
				for range steps {
					c.advance(h)
				}
			}
			half := c.plan.steps/2 - 1
			advance(half / 2)
			var got bound
			var taken int
			f.lookAhead(h, half-half/2, 1000, func(n bound, steps int) bool {
				got, taken = n, steps
				return false
			})
			advance(taken)
			states := float64(h.level.words - headWords*h.level.records)
			if got.least > states || got.least < states/20 || math.IsNaN(got.least) {
				t.Errorf("the forecast is %g states, and there are %g", got.least, states)
			}
		}
	}
}

func TestLinksByTableAndWithout(t *testing.T) {
	all := newTables(budget.New(t.Context(), budget.Terms{}))
	for _, pairs := range []uint8{maxTablePairs, maxTablePairs + 1} {
		l := link{pairs: pairs, kind: meetsA | meetsB, i: 2, j: 2*pairs - 3}
		table := all.lookUp(l, int(pairings[pairs]))
		if (table != nil) != (pairs <= maxTablePairs) {
			t.Errorf("%d pairs have a table of %d ranks", pairs, len(table))
		}
		for rank := uint64(0); rank < pairings[pairs]; rank += 997 {
			terms := []term{{rank: rank}}
			l.apply(terms, table)
			if want := joinedRank(l, rank); terms[0].rank != want {
				t.Fatalf("rank %d of %d pairs becomes %d, want %d", rank, pairs, terms[0].rank, want)
			}
		}
	}
}

// joinedRank joins the ends l.i and l.j of a pairing, and closes up the numbers of the rest.
func joinedRank(l link, rank uint64) uint64 {
	var before, after mates
	before.unrank(int(l.pairs), rank)
	if before[l.i] == l.j {
		return pairings[l.pairs-1]
	}
	before.pair(before[l.i], before[l.j])
	var left []uint8
	for end := range 2 * l.pairs {
		if end != l.i && end != l.j {
			left = append(left, end)
		}
	}
	for n, end := range left {
		after[n] = uint8(slices.Index(left, before[end]))
	}
	return after.rank(int(l.pairs) - 1)
}
