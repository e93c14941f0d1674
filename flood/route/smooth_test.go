package route

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// plainLineIsClear tries each cell between p and q. The line touches one unless all four of
// its corners lie to one side. It crosses a side wherever it touches both of that side's cells.
func plainLineIsClear(m model, g grid.Graph, p, q image.Point, price float64) bool {
	d, box := q.Sub(p), image.Rectangle{p, q}.Canon()
	box.Max = box.Max.Add(image.Pt(1, 1))
	touches := func(c image.Point) bool {
		return c.In(box) && 2*metric.Abs((c.X-p.X)*d.Y-(c.Y-p.Y)*d.X) <= metric.Abs(d.X)+metric.Abs(d.Y)
	}
	across, down := image.Pt(min(max(d.X, -1), 1), 0), image.Pt(0, min(max(d.Y, -1), 1))
	for offset := range grid.FullMask(box.Dx(), box.Dy()).All() {
		c := box.Min.Add(offset)
		if !touches(c) {
			continue
		}
		if !g.Has(c) || c != p && m.costs.At(c) > price {
			return false
		}
		for _, move := range []image.Point{across, down, across.Add(down)} {
			corner := move.X != 0 && move.Y != 0
			if move == (image.Point{}) || !touches(c.Add(move)) || corner && (!touches(c.Add(across)) || !touches(c.Add(down))) {
				continue
			}
			rules := g
			if !slices.Contains(g.Moves.Steps(), move) {
				rules.Allow = nil
			}
			if _, ok := oracle.Step(rules, c, move); !ok {
				return false
			}
		}
	}
	return true
}

func TestLinesAgreeWithGeometry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, m := drawFinder(t, gridtest.Graph(t, 9, 7))
		g := m.graph()
		cells := oracle.Cells(g)
		for _, q := range cells {
			p := cells[len(cells)/2]
			if got, want := f.lineIsClear(p, q, m.costs.At(q)), plainLineIsClear(m, g, p, q, m.costs.At(q)); got != want {
				t.Fatalf("from %v to %v: got %t, want %t", p, q, got, want)
			}
		}
	})
}

func checkSmooth(t rapid.TB, f *Finder, m model, cells []image.Point) {
	g, before := m.graph(), slices.Clone(cells)
	got := f.Smooth(cells)
	if !slices.Equal(cells, before) || got[0] != cells[0] || got[len(got)-1] != cells[len(cells)-1] {
		t.Fatalf("%v became %v, and gave %v", before, cells, got)
	}
	for k, q := range got[1:] {
		first, last := slices.Index(cells, got[k]), slices.Index(cells, q)
		if first < 0 || last <= first {
			t.Fatalf("%v gave %v, out of order", cells, got)
		}
		if last == first+1 {
			continue
		}
		price := math.Inf(1)
		for i := first; i < last; i++ {
			move := cells[i+1].Sub(cells[i])
			if !slices.Contains(g.Moves.Steps(), move) || !slices.ContainsFunc(jumpMoves, g.Moves.Equal) && move.Mul(last-first) != q.Sub(got[k]) {
				t.Fatalf("%v gave %v, which drops a seam or a turn at %v", cells, got, cells[i])
			}
			price = min(price, m.costs.At(cells[i+1]))
		}
		ok := plainLineIsClear(m, g, got[k], q, price)
		if g.Moves.Equal(grid.Hex) {
			ok = !slices.ContainsFunc(cells[first+1:last+1], func(p image.Point) bool { return m.costs.At(p) > price })
		}
		if !ok {
			t.Fatalf("%v gave %v, with a bad line to %v", cells, got, q)
		}
	}
}

func TestSmoothKeepsToTheMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		f, m := drawFinder(t, gridtest.Graph(t, w, h))
		if cells := oracle.Cells(m.graph()); len(cells) > 0 {
			path, err := f.Approach(rapid.SampledFrom(cells).Draw(t, "from"), drawPoint(t, m))
			if err != nil {
				t.Fatal(err)
			}
			checkSmooth(t, f, m, path.Cells)
		}
	})
	rng := rand.New(rand.NewPCG(1, 0))
	for _, g := range gridtest.LongGraphs(3, 1) {
		f, m := randomModel(t, g, longPalettes[3], rng)
		path, err := f.Approach(oracle.Cells(g)[0], g.Bounds().Max.Sub(image.Pt(1, 1)))
		if err != nil {
			t.Fatal(err)
		}
		checkSmooth(t, f, m, path.Cells)
	}
}

func TestSmoothSmallRoutes(t *testing.T) {
	type cells = []image.Point
	rock := mustFinder(t, parseGraph("....\n....\n..#.\n....", grid.Four), nil)
	walls, mud := grid.New[grid.Walls](3, 2), evenCosts(3, 2, 1)
	walls.Set(image.Pt(0, 0), grid.East)
	mud.Set(image.Pt(1, 0), 3000)
	over := cells{{0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}}
	oneWay := grid.Graph{Open: grid.FullMask(3, 2), Allow: func(p, q image.Point) bool { return p != image.Pt(0, 0) || q != image.Pt(1, 0) }}
	for name, c := range map[string]struct {
		f           *Finder
		cells, want cells
	}{
		"none":        {rock, nil, nil},
		"one cell":    {rock, cells{{1, 1}}, cells{{1, 1}}},
		"open ground": {rock, cells{{0, 0}, {0, 1}, {1, 1}, {2, 1}, {3, 1}}, cells{{0, 0}, {3, 1}}},
		"by a corner": {rock, cells{{1, 2}, {1, 1}, {2, 1}}, cells{{1, 2}, {1, 1}, {2, 1}}},
		"a portal":    {rock, cells{{1, 2}, {3, 2}, {3, 1}, {3, 0}}, cells{{1, 2}, {3, 2}, {3, 0}}},
		"off the map": {rock, cells{{0, 0}, {1, 0}, {math.MaxInt, math.MinInt}}, cells{{0, 0}, {1, 0}, {math.MaxInt, math.MinInt}}},
		"a thin wall": {mustFinder(t, grid.Graph{Walls: walls}, nil), over, cells{{0, 0}, {0, 1}, {2, 0}}},
		"mud":         {mustFinder(t, grid.Graph{Open: oneWay.Open}, &Options{Cost: mud}), over, cells{{0, 0}, {0, 1}, {2, 1}, {2, 0}}},
		"vetoed":      {mustFinder(t, oneWay, nil), over, cells{{0, 0}, {0, 1}, {2, 0}}},
		"other way":   {mustFinder(t, oneWay, nil), cells{{2, 0}, {2, 1}, {1, 1}, {0, 1}, {0, 0}}, cells{{2, 0}, {0, 0}}},
		"a seam": {
			mustFinder(t, grid.Graph{Open: grid.FullMask(20, 1), WrapX: true}, nil),
			cells{{2, 0}, {1, 0}, {0, 0}, {19, 0}, {18, 0}, {17, 0}}, cells{{2, 0}, {0, 0}, {19, 0}, {17, 0}},
		},
		"hexes": {
			mustFinder(t, parseGraph("##...\n#.###\n.####", grid.Hex), nil),
			cells{{0, 2}, {1, 1}, {2, 0}, {3, 0}, {4, 0}}, cells{{0, 2}, {2, 0}, {4, 0}},
		},
		"leaps": {
			mustFinder(t, grid.Graph{Open: grid.FullMask(6, 6), Moves: grid.Knight}, nil),
			cells{{0, 0}, {2, 1}, {4, 2}, {5, 4}}, cells{{0, 0}, {4, 2}, {5, 4}},
		},
	} {
		if diff := cmp.Diff(c.want, c.f.Smooth(c.cells)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// BenchmarkSmooth has Smooth beside the usual loop, which looks from the last
// waypoint to each cell in turn. That loop heeds only the mask, and may graze corners.
func BenchmarkSmooth(b *testing.B) {
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	f := mustFinder(b, g, nil)
	var routes [][]image.Point
	for _, pair := range benchPairs(b, g) {
		path, err := f.Find(pair[0], pair[1])
		if err != nil {
			b.Fatal(err)
		}
		routes = append(routes, path.Cells)
	}
	gridtest.Versus(b, "512x512", func(turn int) { f.Smooth(routes[turn%len(routes)]) }, func(turn int) {
		cells := routes[turn%len(routes)]
		kept := []image.Point{cells[0]}
		for k := 2; k < len(cells); k++ {
			if !g.Open.Sees(kept[len(kept)-1], cells[k]) {
				kept = append(kept, cells[k-1])
			}
		}
	})
}
