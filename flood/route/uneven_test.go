package route

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func TestUnevenCosts(t *testing.T) {
	palettes := [][]float64{{1e-9, 1e9}, {1e-9, 1e-3, 1, 1e9}, {1, 3e5, 3e5 + 0.5, 4e5}, {1, 1.9, 2, 2.1, 9.99}, {1e-300, 1e300}}
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(1, 20).Draw(t, "w"), rapid.IntRange(1, 20).Draw(t, "h")
		g, palette := gridtest.Graph(t, w, h), rapid.SampledFrom(palettes).Draw(t, "costs")
		m, rng := newModel(g), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for p := range m.costs.All() {
			m.costs.Set(p, palette[rng.IntN(len(palette))])
		}
		f, err := NewFinder(g, &Options{Cost: m.costs})
		if err != nil {
			t.Fatal(err)
		}
		checkQueries(t, f, m)
	})
}

// The route with one turn is dearer by a part in 10¹³, which is more than rounding.
func TestDearCellHidesNoCheapOne(t *testing.T) {
	costs, err := grid.FromSlice([]float64{1, 1e-9, 1e-4, 1e9}, 2, 2, 2)
	if err != nil {
		t.Fatal(err)
	}
	path, err := mustFinder(t, openSquare(2), &Options{Cost: costs}).Find(image.Pt(0, 0), image.Pt(1, 1))
	if err != nil || path.Cells[1] != image.Pt(1, 0) {
		t.Errorf("got %v, %v; want the way by (1,0)", path, err)
	}
}

func TestOverflowFitsOnlyAnEndlessBudget(t *testing.T) {
	f := mustFinder(t, parseGraph("....", grid.Four), &Options{Cost: evenCosts(4, 1, math.MaxFloat64)})
	for budget, want := range map[float64]bool{math.MaxFloat64: false, math.Inf(1): true} {
		field, err := f.Within(image.Pt(0, 0), budget)
		if err != nil {
			t.Fatal(err)
		}
		_, first := field.At(image.Pt(1, 0))
		if _, second := field.At(image.Pt(2, 0)); !first || second != want {
			t.Errorf("%v reaches the first cell: %t, and the second: %t", budget, first, second)
		}
	}
}

// TestSmallDifferencesAreNoTies has costs that differ by little beside a step, or
// beside the sum so far. No sum is rounded, so all must be exact.
func TestSmallDifferencesAreNoTies(t *testing.T) {
	gridtest.SkipIfShort(t)
	rng := rand.New(rand.NewPCG(1, 0))
	for _, c := range []struct {
		spent   float64
		palette []float64
	}{{0, []float64{1, 1, 1 + 0x1p-26}}, {0x1p45, []float64{1, 1, 1.5}}, {0, []float64{16, 16, 24}}, {0, []float64{0.125, 0.25}}} {
		f, m := randomModel(t, openSquare(16), c.palette, rng)
		spread := spreadCase{budget: math.Inf(1), seeds: []Seed{{Cost: c.spent}, {At: image.Pt(15, 9), Cost: c.spent + 7*c.palette[0]}}}
		spread.field = spread.make(t, f)
		for range 20 {
			want := spread.plain(m)
			for p, cost := range spread.field.All() {
				next, linked := spread.field.Next(p)
				if cost != want[p] || linked && want[next]+m.steps(m.base, next)[p] != cost {
					t.Fatalf("%v: %v costs %v by way of %v, at %v; want %v", c, p, cost, next, want[next], want[p])
				}
			}
			from := randomPoint(rng, m)
			checkNearest(t, forced(f, byAStar), m, m.costsFrom(from), from, []image.Point{randomPoint(rng, m)})
			m.costs.Set(from, c.palette[rng.IntN(len(c.palette))])
			if err := errors.Join(f.SetCost(from, m.costs.At(from)), f.Update(spread.field)); err != nil {
				t.Fatal(err)
			}
		}
	}
}
