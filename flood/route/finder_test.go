package route

import (
	"encoding/json"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func parseGraph(text string, moves grid.Neighborhood) grid.Graph {
	return grid.Graph{Open: grid.Select(grid.MustParse(text), '#').Invert(), Moves: moves}
}

func evenCosts(w, h int, cost float64) *grid.Grid[float64] {
	return grid.Map(grid.New[bool](w, h), func(bool) float64 { return cost })
}

func TestSmallRoutes(t *testing.T) {
	ring := grid.Graph{Open: grid.FullMask(5, 1), WrapX: true}
	narrow := grid.Graph{Open: grid.FullMask(2, 1), Moves: grid.Eight, WrapX: true, WrapY: true}
	// MaxInt is 2³¹-1 or 2⁶³-1, and both leave 1 when divided by 3.
	vast := grid.Graph{Open: grid.FullMask(3, 1), Moves: grid.Offsets(image.Pt(math.MaxInt, 0)), WrapX: true}
	for name, c := range map[string]struct {
		g    grid.Graph
		want []image.Point
		cost float64
	}{
		"round a corner":    {parseGraph("S#\n.G", grid.EightNoCut), []image.Point{{0, 0}, {0, 1}, {1, 1}}, 2},
		"across a corner":   {parseGraph("S#\n.G", grid.Eight), []image.Point{{0, 0}, {1, 1}}, math.Sqrt2},
		"hex":               {parseGraph("#S\nG#", grid.Hex), []image.Point{{1, 0}, {0, 1}}, 1},
		"knight":            {parseGraph("S##\n##G", grid.Knight), []image.Point{{0, 0}, {2, 1}}, math.Sqrt(5)},
		"to itself":         {parseGraph("#S", grid.Eight), []image.Point{{1, 0}}, 0},
		"with no moves":     {parseGraph(".S", grid.Offsets()), []image.Point{{1, 0}}, 0},
		"over the edge":     {ring, []image.Point{{0, 0}, {4, 0}}, 1},
		"the cheaper move":  {narrow, []image.Point{{0, 0}, {1, 0}}, 1},
		"the longest moves": {vast, []image.Point{{2, 0}, {0, 0}, {1, 0}}, 2 * float64(math.MaxInt)},
	} {
		got, err := mustFinder(t, c.g, nil).Find(c.want[0], c.want[len(c.want)-1])
		if err != nil || !slices.Equal(got.Cells, c.want) || got.Cost != c.cost {
			t.Errorf("%s: got %v, %v; want %v at cost %v", name, got, err, c.want, c.cost)
		}
	}
}

func TestExtremeCosts(t *testing.T) {
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Hex} {
		for cost, want := range map[float64]float64{math.MaxFloat64: math.Inf(1), math.SmallestNonzeroFloat64: 3 * math.SmallestNonzeroFloat64} {
			f := mustFinder(t, parseGraph("....", moves), &Options{Cost: evenCosts(4, 1, cost)})
			if got, err := f.Find(image.Pt(0, 0), image.Pt(3, 0)); err != nil || len(got.Cells) != 4 || got.Cost != want {
				t.Errorf("%v, 3 steps at %v: got %v, %v; want cost %v", moves, cost, got, err, want)
			}
		}
	}
}

func TestEngineChoice(t *testing.T) {
	open, dense := grid.FullMask(70, 70), gridtest.Noise(1, 70, 70, 0.8)
	check := func(name string, f *Finder, goals int, want engine) {
		t.Helper()
		if _, err := f.FindNearest(image.Pt(69, 69), slices.Repeat([]image.Point{{69, 69}}, goals)...); err != nil {
			t.Fatal(err)
		}
		if f.engine() != want {
			t.Errorf("%s: the wrong engine was chosen", name)
		}
	}
	dense.Set(image.Pt(69, 69), true)
	for name, c := range map[string]struct {
		g     grid.Graph
		goals int
		want  engine
	}{
		"Four":              {grid.Graph{Open: open, Moves: grid.Leaper(0, 1)}, 1, byJumpPoints},
		"dense Four":        {grid.Graph{Open: dense}, 1, byHadlock},
		"dense, some goals": {grid.Graph{Open: dense}, astar.MaxAimed, byJumpPoints},
		"dense Eight":       {grid.Graph{Open: dense, Moves: grid.Eight}, 1, byJumpPoints},
		"many goals":        {grid.Graph{Open: open}, astar.MaxAimed + 1, byJumpPoints},
		"Hex, many goals":   {grid.Graph{Open: open, Moves: grid.Hex}, astar.MaxAimed + 1, byAStar},
		"Hex":               {grid.Graph{Open: open, Moves: grid.Hex}, 1, byAStar},
	} {
		check(name, mustFinder(t, c.g, nil), c.goals, c.want)
	}

	for height, want := range map[int]engine{smallMap / 32: byHadlock, smallMap/32 + 1: byJumpPoints} {
		f := mustFinder(t, grid.Graph{Open: grid.FullMask(32, height)}, nil)
		if _, err := f.Find(image.Pt(0, 0), image.Pt(9, 9)); err != nil || f.engine() != want || (f.lanes == nil) != (want == byHadlock) {
			t.Errorf("32x%d: %v, by engine %d; has lanes: %t", height, err, f.engine(), f.lanes != nil)
		}
	}

	f := mustFinder(t, grid.Graph{Open: open}, &Options{Cost: evenCosts(70, 70, 3)})
	for _, edit := range []struct {
		cost float64
		want engine
	}{{0.5, byAStar}, {3, byJumpPoints}, {4, byJumpPoints}, {math.Inf(1), byJumpPoints}} {
		if err := f.SetCost(image.Pt(1, 1), edit.cost); err != nil {
			t.Fatal(err)
		}
		check("after SetCost", f, 1, edit.want)
	}
}

func TestErrors(t *testing.T) {
	g := parseGraph(".#.", grid.Four)
	f, open, closed, outside := mustFinder(t, g, nil), image.Pt(0, 0), image.Pt(1, 0), image.Pt(0, 1)
	path := func(_ Path, err error) error { return err }
	field := func(_ *Field, err error) error { return err }
	finder := func(_ *Finder, err error) error { return err }
	for _, c := range []struct {
		err, is error
		text    string
	}{
		{finder(NewFinder(grid.Graph{}, nil)), grid.ErrInvalidGraph, "route: "},
		{finder(NewFinder(g, &Options{Cost: evenCosts(1, 3, 1)})), nil, "route: the graph is 3x1 but Cost is 1x3"},
		{finder(NewFinder(grid.Graph{Open: grid.NewMask(8192, maxCells/8192+1)}, nil)), ErrTooLarge, "route: too large: a graph of 8192x"},
		// A graph of the largest size gets as far as the check of its walls.
		{finder(NewFinder(grid.Graph{Open: grid.NewMask(8192, maxCells/8192), Walls: grid.New[grid.Walls](1, 1)}, nil)), grid.ErrInvalidGraph, "route: "},
		{path(f.Find(closed, open)), grid.ErrBlocked, "route: start (1,0)"},
		{path(f.Find(open, closed)), grid.ErrBlocked, "route: goal (1,0)"},
		{path(f.Find(outside, open)), grid.ErrOutside, "route: start (0,1)"},
		{path(f.FindNearest(open, open, outside)), grid.ErrOutside, "route: goal (0,1)"},
		{path(f.FindNearest(open)), ErrNoPath, "route: no path"},
		{path(f.Approach(closed, open)), grid.ErrBlocked, "route: start (1,0)"},
		{path(f.Approach(open, outside)), grid.ErrOutside, "route: goal (0,1)"},
		{path(mustFinder(t, parseGraph("", grid.Eight), nil).Find(open, open)), grid.ErrOutside, "route: start (0,0)"},
		{path(f.ApproachWithin(closed, open, 1)), grid.ErrBlocked, "route: start (1,0)"},
		{path(f.ApproachWithin(open, outside, 1)), grid.ErrOutside, "route: goal (0,1)"},
		{path(f.ApproachWithin(open, open, -1)), nil, "route: budget is -1"},
		{path(f.ApproachWithin(open, open, math.NaN())), nil, "route: budget is NaN"},
		{field(f.Within(closed, 1)), grid.ErrBlocked, "route: start (1,0)"},
		{field(f.Within(open, -1)), nil, "route: budget is -1"},
		{field(f.Within(open, math.NaN())), nil, "route: budget is NaN"},
		{field(f.Toward(open, closed)), grid.ErrBlocked, "route: goal (1,0)"},
		{f.SetOpen(outside, true), grid.ErrOutside, "route: edit at (0,1)"},
		{f.SetCost(outside, 1), grid.ErrOutside, "route: edit at (0,1)"},
	} {
		if c.err == nil || c.is != nil && !errors.Is(c.err, c.is) || !strings.HasPrefix(c.err.Error(), c.text) {
			t.Errorf("got %v, want %q and %v", c.err, c.text, c.is)
		}
	}
}

func TestBadCostsNameTheCell(t *testing.T) {
	g, p := parseGraph("...\n...", grid.Four), image.Pt(2, 1)
	f := mustFinder(t, g, nil)
	for _, cost := range []float64{0, math.Copysign(0, -1), -1, math.Inf(-1), math.NaN()} {
		costs := evenCosts(3, 2, 1)
		costs.Set(p, cost)
		_, err := NewFinder(g, &Options{Cost: costs})
		for _, err := range []error{err, f.SetCost(p, cost)} {
			if err == nil || !strings.HasPrefix(err.Error(), "route: cell (2,1) costs ") {
				t.Errorf("cost %v: got %v, want an error that names the cell", cost, err)
			} else if strings.Contains(err.Error(), "route.Search") != (cost == 0) {
				t.Errorf("cost %v: got %v; want Search offered for a cost of 0 alone", cost, err)
			}
		}
	}
	if path, err := f.Find(image.Pt(0, 0), p); err != nil || path.Cost != 3 {
		t.Errorf("after refused edits: got %v, %v; want cost 3", path, err)
	}
}

func TestNoDataOnAClosedCellCountsAsInfinite(t *testing.T) {
	from, gap, to := image.Pt(0, 0), image.Pt(1, 0), image.Pt(2, 0)
	for _, noData := range []float64{-9999, 0, math.NaN(), math.Inf(-1), math.Inf(1)} {
		costs := evenCosts(3, 2, 2)
		costs.Set(gap, noData)
		f := mustFinder(t, parseGraph(".#.\n...", grid.Four), &Options{Cost: costs})
		for k, c := range []struct {
			edit func() error
			want float64
		}{
			{func() error { return nil }, 8},
			{func() error { return f.Clone().SetCost(gap, 3) }, 8},
			{func() error { return f.SetOpen(gap, true) }, 8},
			{func() error { return f.SetCost(gap, 3) }, 5},
		} {
			err := c.edit()
			if path, err2 := f.Find(from, to); err != nil || err2 != nil || path.Cost != c.want {
				t.Errorf("%v, after edit %d: got %v, %v, %v; want cost %v", noData, k, path, err, err2, c.want)
			}
		}
	}
}

func TestJSONSaysWhatToSaveInstead(t *testing.T) {
	f := mustFinder(t, openSquare(2), nil)
	field, err := f.Toward(image.Pt(0, 0))
	if err != nil {
		t.Fatal(err)
	}
	checkNoJSON(t, f, "NewFinder")
	checkNoJSON(t, field, "Field.Grid")
}

func checkNoJSON[T any](t *testing.T, v *T, advice string) {
	_, byPointer := json.Marshal(v)
	_, byValue := json.Marshal(struct{ V T }{*v})
	for _, err := range []error{byPointer, byValue, json.Unmarshal([]byte(`{"V":{}}`), new(struct{ V T })), json.Unmarshal([]byte(`{"V":{}}`), new(struct{ V *T }))} {
		if err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%T: got %v; want an error that names %s", v, err, advice)
		}
	}
}

// TestBoundsFollowTheCosts edits at random. The bounds on the costs pick the queue, and say when sums must be exact.
func TestBoundsFollowTheCosts(t *testing.T) {
	rng, palette := rand.New(rand.NewPCG(1, 0)), []float64{1, 1, 1, 1.5, 3, 200, 1e6, 1e-20, math.MaxFloat64, 1e-300, math.Inf(1)}
	f, m := randomModel(t, openSquare(2), palette[:1], rng)
	for k := range 2000 {
		if k%100 == 0 {
			f = f.Clone()
		}
		randomEdit(t, rng, f, m, []Seed{{}}, palette)
		least, most := math.Inf(1), 0.0
		for p := range m.graph().Open.All() {
			least, most = min(least, m.costs.At(p)), max(most, m.costs.At(p))
		}
		if lo, hi := f.ground.Cheapest, f.ground.Dearest; most > 0 && (lo > least || 2*lo <= least || hi < most || hi/2 >= most) {
			t.Fatalf("edit %d: the costs run from %v to %v, and the bounds from %v to %v", k, least, most, lo, hi)
		}
	}
}

func TestFinderAndCallerAreIndependent(t *testing.T) {
	g := grid.Graph{Open: grid.FullMask(4, 1), Walls: grid.New[grid.Walls](4, 1)}
	costs := evenCosts(4, 1, 2)
	costs.Set(image.Pt(3, 0), math.Inf(1))
	costsBefore := costs.Clone()
	f, edited := mustFinder(t, g, &Options{Cost: costs}), mustFinder(t, g, &Options{Cost: costs})
	if err := errors.Join(edited.SetOpen(image.Pt(1, 0), false), edited.SetCost(image.Pt(2, 0), 7)); err != nil {
		t.Fatal(err)
	}
	if !g.Open.Equal(grid.FullMask(4, 1)) || !costs.Equal(costsBefore) {
		t.Error("the caller's grids have changed")
	}

	g.Open.Set(image.Pt(1, 0), false)
	g.Walls.Set(image.Pt(1, 0), grid.East)
	costs.Set(image.Pt(2, 0), 100)
	if path, err := f.Find(image.Pt(0, 0), image.Pt(2, 0)); err != nil || path.Cost != 4 {
		t.Errorf("after the caller changed its grids: got %v, %v; want cost 4", path, err)
	}
}

func TestClonesWorkAtOnce(t *testing.T) {
	f := mustFinder(t, parseGraph(strings.Repeat("..#.\n", 8), grid.EightNoCut), nil)
	var wg sync.WaitGroup
	for y := range 8 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			c, from, to := f.Clone(), image.Pt(1, 0), image.Pt(3, 0)
			if path, err := c.Approach(from, to); err != nil || path.Cost != 0 {
				t.Errorf("with no door: got %v, %v; want to stay", path, err)
			}
			err := c.SetOpen(image.Pt(2, y), true)
			if path, err2 := c.Find(from, to); err != nil || path.Cost != float64(2*y+2) {
				t.Errorf("with a door in row %d: got %v, %v, %v", y, path, err, err2)
			}
		}()
	}
	wg.Wait()
}

func TestWarmQueriesAllocateOnlyThePath(t *testing.T) {
	from, to, island := image.Pt(0, 0), image.Pt(35, 22), image.Pt(69, 39)
	open := gridtest.Noise(3, 70, 40, 0.9)
	for p := range open.All() {
		open.Set(p, p.X < 66)
	}
	for _, p := range []image.Point{from, to, island} {
		open.Set(p, true)
	}
	costs := evenCosts(70, 40, 1)
	costs.Set(to, 0.5)
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex, grid.Knight} {
		for _, opt := range []*Options{nil, {Cost: costs}} {
			f := mustFinder(t, grid.Graph{Open: open, Moves: moves, WrapY: opt != nil}, opt)
			f.relabel() // the labels are working memory too
			for name, c := range map[string]struct {
				query  func() (Path, error)
				allocs float64
			}{
				"Find":         {func() (Path, error) { return f.Find(from, to) }, 1},
				"FindNearest":  {func() (Path, error) { return f.FindNearest(from, island, to, to) }, 1},
				"Approach":     {func() (Path, error) { return f.Approach(from, island) }, 1},
				"in range":     {func() (Path, error) { return f.ApproachWithin(from, to, 500) }, 1},
				"out of range": {func() (Path, error) { return f.ApproachWithin(from, to, 20) }, 1},
				"no path":      {func() (Path, error) { return f.Find(from, island) }, 0},
			} {
				path, _ := c.query()
				if got := testing.AllocsPerRun(5, func() { path, _ = c.query() }); got != c.allocs || cap(path.Cells) != len(path.Cells) {
					t.Errorf("%s, %v, costs %t: %v allocations for %d cells, want %v", name, moves, opt != nil, got, len(path.Cells), c.allocs)
				}
			}
		}
	}
}

// TestShortQueriesStayNear counts what a search touches, where a benchmark would time it.
func TestShortQueriesStayNear(t *testing.T) {
	touched := func(side int, moves grid.Neighborhood, search engine) int {
		// Scattered far-off corners draw a search whose runs have no limit.
		open, from := gridtest.Noise(1, side, side, 0.999), image.Pt(side/2, side/2)
		for p := range grid.FullMask(100, 100).All() {
			d := p.Sub(image.Pt(50, 50))
			open.Set(from.Add(d), d.X != 4 || metric.Abs(d.Y) > 3)
		}
		f := mustFinder(t, grid.Graph{Open: open, Moves: moves}, nil)
		return workOf(t, f, search, from, from.Add(image.Pt(10, 1)))
	}
	for _, c := range []struct {
		moves  grid.Neighborhood
		search engine
	}{{grid.Four, byJumpPoints}, {grid.Four, byHadlock}, {grid.EightNoCut, byJumpPoints}, {grid.Hex, byAStar}} {
		if n := touched(600, c.moves, c.search); n == 0 || n > 200 {
			t.Errorf("%v: a route of under 20 steps took the work of %d cells", c.moves, n)
		}
	}
}

// TestLongThinMap has maps on both sides of the longest that has lanes.
func TestLongThinMap(t *testing.T) {
	for length, lanes := range map[int]bool{1 << 20: true, 1<<20 + 1: false} {
		f := mustFinder(t, grid.Graph{Open: grid.FullMask(length, 1)}, nil)
		want := []image.Point{{length - 1, 0}, {length - 2, 0}}
		got, err := f.Find(want[0], want[1])
		if diff := cmp.Diff(want, got.Cells); err != nil || diff != "" || (f.laidLanes() != nil) != lanes {
			t.Error(length, err, diff, f.laidLanes() != nil)
		}
	}
}

func TestBudgetForgivesRounding(t *testing.T) {
	f := mustFinder(t, parseGraph(".....", grid.Four), &Options{Cost: evenCosts(5, 1, 0.1)})
	field, err := f.Within(image.Pt(0, 0), 0.3)
	if err != nil {
		t.Fatal(err)
	}
	_, third := field.At(image.Pt(3, 0))
	if _, fourth := field.At(image.Pt(4, 0)); !third || fourth {
		t.Errorf("at 0.1 a step, 0.3 reaches the third cell: %t, and the fourth: %t", third, fourth)
	}
}
