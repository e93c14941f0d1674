package route

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// A spreadCase is a field with the arguments that made it.
type spreadCase struct {
	backward bool
	budget   float64
	seeds    []Seed
	field    *Field
}

func (c *spreadCase) make(t rapid.TB, f *Finder) *Field {
	spread := f.SpreadFrom
	if c.backward {
		spread = f.SpreadTo
	}
	field, err := spread(c.budget, c.seeds...)
	if err != nil {
		t.Fatal(err)
	}
	return field
}

// same allows for the rounding of sums that began at a negative seed, and have come up to about 0.
func (c *spreadCase) same(a, b float64) bool {
	return same(a, b) || math.Abs(a-b) < 1e-13 && slices.ContainsFunc(c.seeds, func(s Seed) bool { return s.Cost < 0 })
}

// plain returns the costs that the field should have.
func (c *spreadCase) plain(m model) map[image.Point]float64 {
	g, starts := m.graph(), map[image.Point]float64{}
	for _, seed := range c.seeds {
		if old, ok := starts[seed.At]; g.Has(seed.At) && !math.IsInf(seed.Cost, 1) && (!ok || seed.Cost < old) {
			starts[seed.At] = seed.Cost
		}
	}
	steps := func(p image.Point) map[image.Point]float64 { return m.steps(g, p) }
	if c.backward {
		steps = m.stepsInto()
	}
	costs := dijkstraFrom(steps, starts)
	for p, cost := range costs {
		if cost > c.budget && !c.same(cost, c.budget) {
			delete(costs, p)
		}
	}
	return costs
}

// check fails unless the field has the wanted costs, each link is a step that accounts
// for its cell's cost, and the links lead to a seed that Source names.
func (c *spreadCase) check(t rapid.TB, m model, want map[image.Point]float64) {
	g, listed := m.graph(), 0
	for p, cost := range c.field.All() {
		listed++
		if wanted, ok := want[p]; !ok || !c.same(cost, wanted) {
			t.Fatalf("%v costs %v; want %v, %t", p, cost, wanted, ok)
		}
		source, _ := c.field.Source(p)
		next, linked := c.field.Next(p)
		if !linked {
			seeded := false
			for _, seed := range c.seeds {
				seeded = seeded || seed.At == p && same(seed.Cost, cost)
			}
			if !seeded || source != p {
				t.Fatalf("%v is an origin at %v with the source %v, but the seeds are %v", p, cost, source, c.seeds)
			}
			continue
		}
		from, to := next, p
		if c.backward {
			from, to = p, next
		}
		step, legal := m.steps(g, from)[to]
		rest, reached := c.field.At(next)
		if onward, _ := c.field.Source(next); !legal || !reached || !c.same(rest+step, cost) || onward != source {
			t.Fatalf("%v, at %v from %v, links by a step of %v (%t) to %v, at %v (%t) from %v", p, cost, source, step, legal, next, rest, reached, onward)
		}
	}
	if listed != len(want) {
		t.Fatalf("the field has %d cells; want %d", listed, len(want))
	}
}

func randomPoint(rng *rand.Rand, m model) image.Point {
	size := m.costs.Bounds().Size()
	return image.Pt(rng.IntN(size.X), rng.IntN(size.Y))
}

func randomSeeds(rng *rand.Rand, m model) (seeds []Seed) {
	for range 1 + rng.IntN(4) {
		seeds = append(seeds, Seed{At: randomPoint(rng, m), Cost: []float64{0, 0, 0, 1, 2.5, 300, 1e13, math.Inf(1), -1.5, -6}[rng.IntN(10)]})
	}
	return append(seeds, Seed{At: seeds[0].At, Cost: 2})
}

func randomSpreads(t rapid.TB, rng *rand.Rand, f *Finder, m model, budgets ...float64) (cases []*spreadCase) {
	for _, budget := range budgets {
		c := &spreadCase{backward: rng.IntN(2) == 0, budget: budget, seeds: randomSeeds(rng, m)}
		c.field = c.make(t, f)
		cases = append(cases, c)
	}
	return cases
}

// randomEdit opens, closes or prices a cell, which is now and then a seed.
func randomEdit(t rapid.TB, rng *rand.Rand, f *Finder, m model, seeds []Seed, palette []float64) {
	p := randomPoint(rng, m)
	if rng.IntN(10) == 0 {
		p = seeds[rng.IntN(len(seeds))].At
	}
	if rng.IntN(2) == 0 {
		m.enabled.Set(p, !m.enabled.Has(p) || rng.IntN(3) == 0)
	} else {
		m.costs.Set(p, palette[rng.IntN(len(palette))])
	}
	if err := errors.Join(f.SetOpen(p, m.enabled.Has(p)), f.SetCost(p, m.costs.At(p))); err != nil {
		t.Fatal(err)
	}
}

var editPalettes = [][]float64{{1}, {1, 2, 3}, {0.1, 0.7, 1, 40, math.Inf(1)}, {1e-9, 1, 1e9}}

func TestUpdateAgreesWithDijkstra(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(1, 14).Draw(t, "w"), rapid.IntRange(1, 10).Draw(t, "h")
		f, m := drawFinder(t, gridtest.Graph(t, w, h))
		rng, palette := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.SampledFrom(editPalettes).Draw(t, "edits")
		cases := randomSpreads(t, rng, f, m, math.Inf(1), 2.5, 7, -0.5)
		for range 30 {
			c := cases[rng.IntN(len(cases))]
			if rng.IntN(5) == 0 {
				c.budget, c.seeds = cases[rng.IntN(len(cases))].budget, randomSeeds(rng, m)
				if err := f.Reseed(c.field, c.budget, c.seeds...); err != nil {
					t.Fatal(err)
				}
			} else if err := f.Update(c.field); err != nil {
				t.Fatal(err)
			}
			c.check(t, m, c.plain(m))
			randomEdit(t, rng, f, m, c.seeds, palette)
		}
		if g := f.Graph(); !g.Open.Equal(m.graph().Open) {
			t.Fatalf("Graph has\n%v\nwant\n%v", g.Open, m.graph().Open)
		}
		for _, p := range oracle.Cells(m.graph()) {
			if f.Cost(p) != m.costs.At(p) {
				t.Fatalf("Cost(%v) = %v; want %v", p, f.Cost(p), m.costs.At(p))
			}
		}
	})
}

// checkRunOfEdits compares updated fields with new ones after each few edits, and their links at the end.
func checkRunOfEdits(t *testing.T, rng *rand.Rand, g grid.Graph, rounds int) {
	palette := editPalettes[rng.IntN(len(editPalettes))]
	f, m := randomModel(t, g, palette, rng)
	cases := randomSpreads(t, rng, f, m, math.Inf(1), float64(5+rng.IntN(40)))
	for round := range rounds {
		c := cases[round%len(cases)]
		for range 1 << rng.IntN(4) {
			randomEdit(t, rng, f, m, c.seeds, palette)
		}
		if err := f.Update(c.field); err != nil {
			t.Fatal(err)
		}
		if round%7 == 6 {
			c.seeds = randomSeeds(rng, m)
			if err := f.Reseed(c.field, c.budget, c.seeds...); err != nil {
				t.Fatal(err)
			}
		}
		got, want := c.field.Grid(), c.make(t, f).Grid()
		for p, cost := range want.All() {
			if got.At(p) != cost && (!c.same(got.At(p), cost) || math.IsInf(got.At(p)+cost, 1)) {
				t.Fatalf("round %d: %v costs %v; want %v", round, p, got.At(p), cost)
			}
		}
		if round >= rounds-len(cases) {
			c.check(t, m, c.plain(m))
		}
	}
}

func TestUpdateOnLongBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for name, g := range gridtest.LongGraphs(2, 1) {
		t.Run(name, func(t *testing.T) { checkRunOfEdits(t, rng, g, 16) })
	}
}

func TestUpdateThroughLongRuns(t *testing.T) {
	gridtest.SkipIfShort(t)
	rng := rand.New(rand.NewPCG(2, 0))
	for name, graphOf := range gridtest.Rules() {
		t.Run(name, func(t *testing.T) { checkRunOfEdits(t, rng, graphOf(gridtest.Noise(rng.Uint64(), 40, 30, 0.85)), 100) })
	}
}

// TestDoorOpensASmallField has a sparse field grow: by as many cells as are inserted, by
// one more than that, and a little at a time until it is dense.
func TestDoorOpensASmallField(t *testing.T) {
	m := newModel(grid.Graph{Open: grid.FullMask(1600, 1)})
	doors := []image.Point{{503, 0}, {496, 0}, {567, 0}, {431, 0}, {610, 0}, {660, 0}}
	for _, p := range doors {
		m.enabled.Set(p, false)
	}
	f, c := mustFinder(t, m.graph(), nil), spreadCase{budget: 400, seeds: []Seed{{At: image.Pt(500, 0)}}}
	c.field = c.make(t, f)
	for k, p := range []image.Point{doors[0], doors[1], doors[2], doors[4], doors[3]} {
		m.enabled.Set(p, true)
		if err := errors.Join(f.SetOpen(p, true), f.Update(c.field)); err != nil || c.field.tree.Sparse != (k < 3) {
			t.Fatalf("door %v: %v, and the field is sparse: %t", p, err, c.field.tree.Sparse)
		}
		c.check(t, m, c.plain(m))
	}
}

// TestFieldFallsBehind has one edit that matters, and then enough others to push it out of the journal, or not quite.
func TestFieldFallsBehind(t *testing.T) {
	for _, others := range []int{keptEdits - 1, 2*keptEdits - 1, 2 * keptEdits, 5 * keptEdits} {
		f := mustFinder(t, parseGraph(".....", grid.Four), nil)
		field, err := f.Toward(image.Pt(0, 0))
		mustSetOpen(t, f, image.Pt(1, 0), false)
		for k := range others {
			mustSetOpen(t, f, image.Pt(3, 0), k%2 == 1)
		}
		err = errors.Join(err, f.Update(field))
		if _, ok := field.At(image.Pt(1, 0)); err != nil || ok || len(f.journal.cells) > 2*keptEdits {
			t.Errorf("%d more edits: %v; the closed cell is in the field: %t; %d edits are kept", others, err, ok, len(f.journal.cells))
		}
	}
}

// TestUpdateFollowsTheChange counts the calls of Allow, which a repair makes for each suspect.
func TestUpdateFollowsTheChange(t *testing.T) {
	const side = 200
	calls := 0
	g := grid.Graph{Open: grid.FullMask(side, side), Allow: func(_, _ image.Point) bool { calls++; return true }}
	for _, c := range []struct {
		opt  *Options
		wall image.Point
		most int
	}{
		{nil, image.Pt(150, 100), 50},                       // equal routes go round it
		{nil, image.Pt(0, 100), 20 * side},                  // only the column behind it is dearer
		{wholeCosts(side, 9), image.Pt(190, 190), 3 * side}, // little lies behind it
		{wholeCosts(side, 9), image.Pt(0, 0), side * side},  // all is lost, and the repair gives up
	} {
		f := mustFinder(t, g, c.opt)
		field, err := f.Toward(image.Pt(0, 0))
		calls = 0
		if err := errors.Join(err, f.SetOpen(c.wall, false), f.Update(field)); err != nil || calls > c.most {
			t.Errorf("a wall at %v: %v, after %d steps; want at most %d", c.wall, err, calls, c.most)
		}
		calls = 0
		if err := f.Update(field); err != nil || calls > 0 {
			t.Errorf("a wall at %v: a second update took %d steps, and gave %v", c.wall, calls, err)
		}
	}
}

func TestWarmUpdateAndReseedAllocateNothing(t *testing.T) {
	for _, budget := range []float64{20, math.Inf(1)} {
		f := mustFinder(t, openSquare(64), wholeCosts(64, 5))
		field, err := f.SpreadTo(budget, Seed{At: image.Pt(5, 5)})
		if err != nil {
			t.Fatal(err)
		}
		for range 2 * keptEdits {
			mustSetOpen(t, f, image.Pt(63, 63), !f.graph.Has(image.Pt(63, 63)))
		}
		allocs := testing.AllocsPerRun(3, func() {
			for _, p := range []image.Point{{5, 5}, {6, 5}, {8, 7}, {40, 40}} {
				for _, open := range []bool{false, true} {
					if err := errors.Join(f.SetOpen(p, open), f.Update(field)); err != nil {
						t.Fatal(err)
					}
					field.Source(image.Pt(5, 6))
				}
				if err := f.Reseed(field, budget, Seed{At: image.Pt(5, 5)}, Seed{At: p, Cost: -1}); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocs != 0 {
			t.Errorf("budget %v: %v allocations", budget, allocs)
		}
	}
}

func TestSpreadAndUpdateErrors(t *testing.T) {
	f, p := mustFinder(t, parseGraph(".#.", grid.Four), nil), image.Pt(0, 0)
	field, err := f.SpreadFrom(1, Seed{At: p}, Seed{At: image.Pt(1, 0)})
	if err != nil {
		t.Fatal(err)
	}
	other := f.Clone()
	mustSetOpen(t, other, p, false)
	failure := func(_ *Field, err error) error { return err }
	for text, err := range map[string]error{
		"route: seed (3,0)":                   failure(f.SpreadFrom(1, Seed{At: image.Pt(3, 0)})),
		"route: the seed at (0,0) costs -Inf": failure(f.SpreadTo(1, Seed{Cost: math.Inf(-1)})),
		"route: the seed at (0,0) costs NaN":  failure(f.SpreadFrom(1, Seed{Cost: math.NaN()})),
		"route: budget is NaN":                failure(f.SpreadTo(math.NaN())),
		"route: budget is -Inf":               failure(f.SpreadTo(math.Inf(-1))),
		"route: the field is another Finder":  other.Update(field),
		"route: the field is another":         other.Update(new(Field)),
		"route: the field is nil":             f.Update(nil),
		"route: the field is":                 f.Reseed(nil, 1),
		"route: the field is another F":       other.Reseed(field, 1),
		"route: budget is":                    f.Reseed(field, math.NaN()),
		"route: the seed at (2,0)":            f.Reseed(field, 0, Seed{At: image.Pt(2, 0)}, Seed{At: image.Pt(2, 0), Cost: math.NaN()}),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), text) || errors.Is(err, grid.ErrOutside) != strings.HasSuffix(text, "(3,0)") {
			t.Errorf("got %v; want %q", err, text)
		}
	}
	mustSetOpen(t, f, p, false)
	mustSetOpen(t, f, p, true)
	err = f.Update(field)
	if _, ok := field.At(p); !ok || err != nil {
		t.Error("a refused call changed the field, or its seeds:", err)
	}
	if closed, outside := f.Cost(image.Pt(1, 0)), f.Cost(image.Pt(-1, 0)); !math.IsInf(closed, 1) || !math.IsInf(outside, 1) {
		t.Errorf("a closed cell costs %v, and one off the grid %v", closed, outside)
	}
}

func TestNegativeSeedsAndBudgets(t *testing.T) {
	f := mustFinder(t, parseGraph(".........", grid.Four), nil)
	for budget, want := range map[float64]string{math.Inf(1): "[0 1 0 -1 -2 -3 -4 -5 -6]", -4: "[+Inf +Inf +Inf +Inf +Inf +Inf -4 -5 -6]"} {
		field, err := f.SpreadTo(budget, Seed{}, Seed{At: image.Pt(8, 0), Cost: -6})
		if err != nil {
			t.Fatal(err)
		}
		next, ok := field.Next(image.Pt(2, 0))
		if got := fmt.Sprint(field.Grid().Row(0)); got != want || ok != (budget > 0) || ok && next.X != 3 {
			t.Errorf("budget %v: got %s, and cell 2 steps to %v; want %s", budget, got, next, want)
		}
	}

	// Three steps at 0.1 come to a little over 0.3.
	f = mustFinder(t, parseGraph(".....", grid.Four), &Options{Cost: evenCosts(5, 1, 0.1)})
	for seed, budget := range map[float64]float64{-0.3: 0, -1: -0.7, -0.1: 0.2} {
		field, err := f.SpreadFrom(budget, Seed{Cost: seed})
		if err != nil {
			t.Fatal(err)
		}
		if n := len(maps.Collect(field.All())); n != 4 {
			t.Errorf("from %v, a budget of %v holds %d cells; want 4", seed, budget, n)
		}
	}
}

func TestGraphIsACopy(t *testing.T) {
	f := mustFinder(t, grid.Graph{Walls: grid.New[grid.Walls](3, 1)}, nil)
	g := f.Graph()
	g.Open.Set(image.Pt(1, 0), false)
	g.Walls.Set(image.Pt(1, 0), grid.East)
	if path, err := f.Find(image.Pt(0, 0), image.Pt(2, 0)); err != nil || path.Cost != 2 {
		t.Errorf("got %v, %v; want cost 2", path, err)
	}
}

// TestSourceRemembersTheRoute cuts a route that Source has followed, which only a second walk would notice.
func TestSourceRemembersTheRoute(t *testing.T) {
	field, err := mustFinder(t, parseGraph("....", grid.Four), nil).Toward(image.Pt(0, 0))
	if err != nil {
		t.Fatal(err)
	}
	field.Source(image.Pt(2, 0))
	field.tree.Links[1] = 1
	if source, _ := field.Source(image.Pt(3, 0)); source != image.Pt(0, 0) {
		t.Errorf("the source is %v, so the route was walked again", source)
	}
}

func TestSourceFromManyGoroutines(t *testing.T) {
	field, err := mustFinder(t, grid.Graph{Open: grid.FullMask(2000, 1)}, nil).Toward(image.Pt(0, 0), image.Pt(1999, 0))
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for range 4 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for x := range 2000 {
				if source, ok := field.Source(image.Pt(x, 0)); !ok || source.X != x/1000*1999 {
					t.Errorf("the source of (%d,0) is %v, %t", x, source, ok)
				}
			}
		}()
	}
	wg.Wait()
}
