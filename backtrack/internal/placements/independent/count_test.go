package independent

import (
	"image"
	"maps"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

func testBudget(tb testing.TB) *budget.Budget {
	return budget.New(tb.Context(), budget.Terms{Workers: 2})
}

// engines returns those that can count k pieces.
func engines(c *conflictGraph, k int) map[string]engine {
	c.listAttacks()
	all := map[string]engine{
		"search": c.searchEngine(k), "queens": c.queensEngine(k),
		"triples": c.triplesEngine(k), "expansion": c.expansionEngine(k),
	}
	if k <= c.covers[0].Len() {
		all["transfer"] = engine{c.planTransfer(k).cost, (*conflictGraph).prepareTransfer}
	}
	maps.DeleteFunc(all, func(_ string, e engine) bool { return e.prepare == nil })
	return all
}

// wantAgreement runs the engines that can run, or only the named ones if there are
// any. They must all agree with Count, whose answer it returns.
func wantAgreement(t rapid.TB, p *Problem, k int, names ...string) *big.Int {
	t.Helper()
	want, c := p.Count(k), p.conflictGraph()
	all := engines(c, k)
	if names == nil {
		names = slices.Sorted(maps.Keys(all))
	}
	for _, name := range names {
		if got := all[name].count(c, k); got.Cmp(want) != 0 {
			t.Fatalf("%d pieces by %s = %v, but Count = %v", k, name, got, want)
		}
	}
	return want
}

// List is checked against the textbook search in package backtrack.
func TestEachEngineAgainstListing(t *testing.T) {
	outer := t
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(2, 6).Draw(t, "w"), rapid.IntRange(1, 4).Draw(t, "h")
		board := gridtest.Mask(t, w, h)
		if rapid.Bool().Draw(t, "wide and sparse") {
			w, h = gridtest.Size(t)
			board = gridtest.Noise(rapid.Uint64().Draw(t, "seed"), w, h, 20/float64(w*h))
		}
		p := New(testBudget(outer), board, gridtest.Moves(t).Steps(), rapid.Bool().Draw(t, "slides"))
		for k := 2; k <= min(4, p.cells); k++ {
			listed := int64(0)
			p.List(k, func([]image.Point) bool { listed++; return true })
			if got := wantAgreement(t, p, k); got.Cmp(big.NewInt(listed)) != 0 {
				t.Fatalf("counted %v placements of %d pieces, but listed %d", got, k, listed)
			}
		}
	})
}

func TestEnginesAgreeOnLargerBoards(t *testing.T) {
	for _, c := range []struct {
		name    string
		board   *grid.Mask
		moves   grid.Neighborhood
		slides  bool
		k       int
		engines []string
	}{
		{"several shards", gridtest.Noise(1, 10, 10, 0.95), grid.Knight, false, 6, []string{"transfer", "expansion"}},
		{"past 64 bits", gridtest.Noise(2, 3, 400, 0.9), grid.Eight, false, 8, []string{"transfer", "expansion"}},
		{"keys of two words", gridtest.Noise(3, 35, 35, 0.99), grid.Knight, false, 2, []string{"transfer", "search", "expansion"}},
		{"queens in a whole word", gridtest.Noise(4, 64, 4, 0.5), grid.Eight, true, 3, []string{"search", "queens", "triples"}},
		{"nightriders", gridtest.Noise(4, 65, 66, 0.1), grid.Knight, true, 3, []string{"search", "triples"}},
		{"queens with a mirror", grid.FullMask(7, 9), grid.Eight, true, 5, []string{"search", "queens"}},
		{"sparse queens", gridtest.Noise(5, 130, 130, 0.01), grid.Eight, true, 4, []string{"search", "expansion"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantAgreement(t, New(testBudget(t), c.board, c.moves.Steps(), c.slides), c.k, c.engines...)
		})
	}
}
