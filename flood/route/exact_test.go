package route

import (
	"errors"
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// avoidColumns returns costs of 1 on a square, but for some columns from the tenth on.
func avoidColumns(side, columns int, cost float64) *grid.Grid[float64] {
	costs := evenCosts(side, side, 1)
	costs.Paste(image.Pt(10, 0), evenCosts(columns, side, cost))
	return costs
}

func TestHugeColumnIsCrossedStraight(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, c := range []struct {
		side, columns int
		cost          float64
		moves         grid.Neighborhood
	}{
		{200, 1, 1e18, grid.Four}, {40, 1, 1e15, grid.Eight}, {40, 1, 1e18, grid.EightNoCut}, {40, 2, 1e18, grid.Hex},
		{40, 7, 1e300, grid.Eight}, {40, 3, math.MaxFloat64, grid.Four},
	} {
		from, to, size := image.Pt(0, c.side/2), image.Pt(c.side*3/4, c.side/2), image.Pt(c.side, c.side)
		costs := avoidColumns(c.side, c.columns, c.cost)
		g := grid.Graph{Open: grid.FullMask(c.side, c.side), Moves: c.moves}
		f, edited := mustFinder(t, g, &Options{Cost: costs, MeanCost: c.columns > 2}), mustFinder(t, g, nil)
		within, err := f.Within(from, math.Inf(1))
		toward, err2 := f.Toward(to)
		updated, err3 := edited.Toward(to)
		for p, cost := range costs.All() {
			err = errors.Join(err, edited.SetCost(p, cost))
		}
		if err := errors.Join(err, err2, err3, edited.Update(updated)); err != nil {
			t.Fatal(err)
		}
		for name, query := range map[string]func() (Path, error){
			"Find":           func() (Path, error) { return f.Find(from, to) },
			"FindNearest":    func() (Path, error) { return f.FindNearest(from, to.Add(image.Pt(1, 1)), to, size.Sub(image.Pt(1, 1))) },
			"Approach":       func() (Path, error) { return f.Approach(from, to) },
			"ApproachWithin": func() (Path, error) { return f.ApproachWithin(from, to, math.Inf(1)) },
			"Within":         func() (Path, error) { return within.Path(to) },
			"Toward":         func() (Path, error) { return toward.Path(from) },
			"Update":         func() (Path, error) { return updated.Path(from) },
		} {
			path, err := query()
			if err != nil || len(path.Cells) != to.X+1 || slices.ContainsFunc(path.Cells, func(p image.Point) bool { return p.Y != to.Y }) {
				t.Errorf("%+v: %s takes %d steps, and gives %v; want the straight %d", c, name, len(path.Cells)-1, err, to.X)
			}
		}
		if path, _ := within.Path(size.Sub(image.Pt(1, 1))); c.moves.Equal(grid.Four) {
			checkTurns(t, "Within", path.Cells, size)
		}
	}
}

func exactly(x float64) *big.Float { return new(big.Float).SetPrec(2500).SetFloat64(x) }

// exactSums is Bellman and Ford's algorithm on the model's steps, with no rounding of any sum.
func exactSums(steps map[image.Point]map[image.Point]float64, seeds ...Seed) map[image.Point]*big.Float {
	sums, pending := map[image.Point]*big.Float{}, []image.Point(nil)
	offer := func(p image.Point, sum *big.Float) {
		if sums[p] == nil || sum.Cmp(sums[p]) < 0 {
			sums[p], pending = sum, append(pending, p)
		}
	}
	for _, seed := range seeds {
		offer(seed.At, exactly(seed.Cost))
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for q, cost := range steps[pending[0]] {
			sum := exactly(cost)
			offer(q, sum.Add(sum, sums[pending[0]]))
		}
	}
	return sums
}

// TestHugeCostsHideNoOthers wants every route to be the cheapest to within a thousandth of the cheapest step.
func TestHugeCostsHideNoOthers(t *testing.T) {
	palettes := [][]float64{{1, 2, 1e18}, {1, 3, 1e18, 1e300}, {1e-300, 1e-20, 1, 5}, {1, 1, 1, 1, 1, 1, 2, 1e16}, {1, 2}}
	rapid.Check(t, func(t *rapid.T) {
		g, palette := gridtest.Graph(t, 8, 6), rapid.SampledFrom(palettes).Draw(t, "costs")
		m, rng := newModel(g), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m.unit = !slices.ContainsFunc(jumpMoves, g.Moves.Equal) // so that the model rounds each step as the Finder does
		for p := range m.costs.All() {
			m.costs.Set(p, palette[rng.IntN(len(palette))])
		}
		f, err := NewFinder(g, &Options{Cost: m.costs, UnitSteps: m.unit})
		if err != nil {
			t.Fatal(err)
		}
		c := spreadCase{backward: rng.IntN(2) == 0, budget: math.Inf(1)}
		for range 2 {
			c.seeds = append(c.seeds, Seed{At: randomPoint(rng, m), Cost: []float64{0, 0, -3, 1e18, -1e18}[rng.IntN(5)]})
		}
		c.field = c.make(t, f)
		for range 3 {
			checkExactRoutes(t, f, m, &c, palette[0]/1000, randomPoint(rng, m))
			randomEdit(t, rng, f, m, c.seeds, palette)
			if err := f.Update(c.field); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// checkExactRoutes checks every route of a field, and those from its first seed towards a goal.
func checkExactRoutes(t *rapid.T, f *Finder, m model, c *spreadCase, tolerance float64, goal image.Point) {
	g, into := m.graph(), m.stepsInto()
	forward, backward := map[image.Point]map[image.Point]float64{}, map[image.Point]map[image.Point]float64{}
	for _, p := range oracle.Cells(g) {
		forward[p], backward[p] = m.steps(g, p), into(p)
	}
	check := func(name string, cells []image.Point, sum, want *big.Float) {
		for k, q := range cells[1:] {
			sum.Add(sum, exactly(forward[cells[k]][q]))
		}
		if excess, _ := sum.Sub(sum, want).Float64(); math.Abs(excess) > tolerance {
			t.Fatalf("%s: %v costs %v more than the cheapest route", name, cells, excess)
		}
	}

	seeds, steps := slices.DeleteFunc(slices.Clone(c.seeds), func(s Seed) bool { return !g.Has(s.At) }), forward
	if c.backward {
		steps = backward
	}
	for p, want := range exactSums(steps, seeds...) {
		path, err := c.field.Path(p)
		if err != nil {
			t.Fatal(p, err)
		}
		origin, _ := c.field.Source(p)
		check("the field", path.Cells, exactSums(nil, seeds...)[origin], want)
	}
	if len(seeds) == 0 {
		return
	}
	from := seeds[0].At
	path, err := f.Approach(from, goal)
	if err != nil {
		t.Fatal(err)
	}
	sums := exactSums(forward, Seed{At: from})
	want := sums[path.Cells[len(path.Cells)-1]]
	for p, sum := range sums {
		if m.gap(p, goal) <= m.gap(path.Cells[len(path.Cells)-1], goal) && sum.Cmp(want) < 0 {
			want = sum
		}
	}
	check("Approach", path.Cells, exactly(0), want)
}
