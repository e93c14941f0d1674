package route

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

func allowAll(_, _ image.Point) bool { return true }

// TestRoughOrderIsExact has costs so close that many different keys share a bucket, and
// costs on both sides of what the ring can span. A field is made in exact order.
func TestRoughOrderIsExact(t *testing.T) {
	gridtest.SkipIfShort(t)
	const side = 48
	rng := rand.New(rand.NewPCG(1, 0))
	palettes := [][]float64{{1, 1.001, 1.002}, {1, 1, 1, 1.1}, {1, 1.2, 1.4}, {1, 1, 30}, {1, 1, 359}, {1, 1, 360}, {1, 509}, {1, 510}}
	wide := grid.Offsets(append(grid.Eight.Steps(), grid.Knight.Steps()...)...)
	oneWay := grid.Offsets(image.Pt(1, 0), image.Pt(-9, 1), image.Pt(0, 1), image.Pt(1, -1))
	for _, palette := range palettes {
		for _, moves := range []grid.Neighborhood{grid.Four, grid.EightNoCut, grid.Eight, grid.Hex, wide, oneWay} {
			open, from := gridtest.Noise(rng.Uint64(), side, side, 0.93), image.Pt(3, 5)
			open.Set(from, true)
			f, _ := randomModel(t, grid.Graph{Open: open, Moves: moves}, palette, rng)
			field, err := f.Within(from, math.Inf(1))
			if err != nil {
				t.Fatal(err)
			}
			for p, want := range field.All() {
				if rng.IntN(40) > 0 {
					continue
				}
				if path, err := f.Find(from, p); err != nil || !same(path.Cost, want) {
					t.Fatalf("%v, costs %v, to %v: cost %v, error %v; want %v", moves, palette, p, path.Cost, err, want)
				}
			}
		}
	}
}

// TestOpenGroundDoesNotFlood has a wall near the start, and then a vast number of equal routes.
func TestOpenGroundDoesNotFlood(t *testing.T) {
	const side = 400
	open := grid.FullMask(side, side)
	for y := range 12 {
		open.Set(image.Pt(8, y), false)
	}
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex} {
		for _, dearest := range []float64{0.7, 5, 1e9} {
			costs := evenCosts(side, side, 0.7)
			costs.Set(image.Pt(0, side-1), dearest)
			f := mustFinder(t, grid.Graph{Open: open, Moves: moves, Allow: allowAll}, &Options{Cost: costs})
			work := workOf(t, f, byAStar, image.Pt(2, 2), image.Pt(390, 200))
			if work > 4*side {
				t.Errorf("%v, dearest %v: expanded %d cells", moves, dearest, work)
			}
		}
	}
}

// TestNearlyEvenCostsAreNotRelived bounds the cells that are expanded again and again.
func TestNearlyEvenCostsAreNotRelived(t *testing.T) {
	const side = 200
	costs := randomCosts(side, func(r *rand.Rand) float64 { return 1 + r.Float64()/1000 })
	f := mustFinder(t, grid.Graph{Open: grid.FullMask(side, side), Moves: grid.EightNoCut}, &Options{Cost: costs})
	work := workOf(t, f, byAStar, image.Pt(0, 0), image.Pt(side-1, side/2))
	if work > side*side {
		t.Errorf("expanded %d cells of %d", work, side*side)
	}
}

// TestPond has routes that miss a dear patch, that start in it, and that would cross it.
func TestPond(t *testing.T) {
	for _, moves := range jumpMoves {
		for _, side := range []int{10, 11} { // on both sides of dearShare
			m := newModel(grid.Graph{Open: grid.FullMask(40, 40), Moves: moves})
			for d := range grid.FullMask(side, side).All() {
				m.costs.Set(d.Add(image.Pt(15, 15)), 5)
			}
			m.mean = moves.Equal(grid.Eight)
			f := mustFinder(t, m.base, &Options{Cost: m.costs, MeanCost: m.mean})
			for _, from := range []image.Point{{2, 20}, {15, 15}} {
				costs := m.costsFrom(from)
				for _, to := range []image.Point{{38, 20}, {2, 2}, {15, 20}, {20, 20}} {
					checkNearest(t, f.FindNearest, m, costs, from, []image.Point{to})
				}
			}
			if by := f.engine(); (by == byJumpPoints) != (side == 10) {
				t.Errorf("%v, a pond of side %d: engine %d serves", moves, side, by)
			}
		}
	}
}

// TestFieldSizes has fields on both sides of the share of the map at which they turn dense.
func TestFieldSizes(t *testing.T) {
	f := mustFinder(t, grid.Graph{Open: grid.FullMask(80, 1)}, nil)
	for budget, sparse := range map[float64]bool{8: true, 9: false} {
		field, err := f.Within(image.Pt(0, 0), budget)
		if err != nil {
			t.Fatal(err)
		}
		last, _ := field.At(image.Pt(int(budget), 0))
		if _, beyond := field.At(image.Pt(int(budget)+1, 0)); last != budget || beyond || field.tree.Sparse != sparse {
			t.Errorf("budget %v: the last cell costs %v, the next is in: %t, and the field is sparse: %t", budget, last, beyond, field.tree.Sparse)
		}
	}
}

// TestFullBatches has maps on which A* fills its batches. They are too large for
// the plain search, but only the true costs solve Bellman's equations.
func TestFullBatches(t *testing.T) {
	gridtest.SkipIfShort(t)
	const side = 90
	open, origin := gridtest.Noise(1, side, side, 0.95), image.Pt(side/2, side/2)
	open.Set(origin, true)
	for name, draw := range map[string]func(*rand.Rand) float64{
		"whole":    func(r *rand.Rand) float64 { return float64(1 + r.IntN(3)) },
		"real":     func(r *rand.Rand) float64 { return 0.3 + r.Float64() },
		"extremes": func(r *rand.Rand) float64 { return []float64{1e-9, 1e9}[r.IntN(2)] },
		"spread":   func(r *rand.Rand) float64 { return math.Pow(10, 18*r.Float64()-9) },
	} {
		for _, g := range []grid.Graph{
			{Open: open},
			{Open: open, Moves: grid.EightNoCut, WrapX: true},
			{Open: open, Moves: grid.Knight, Allow: func(p, q image.Point) bool { return (p.X+2*q.Y)%7 != 0 }},
		} {
			costs := randomCosts(side, draw)
			f := mustFinder(t, g, &Options{Cost: costs})
			within, err := f.Within(origin, math.Inf(1))
			toward, err2 := f.Toward(origin)
			if err := errors.Join(err, err2); err != nil {
				t.Fatal(err)
			}

			from, to := map[image.Point]float64{origin: 0}, map[image.Point]float64{origin: 0}
			offer := func(best map[image.Point]float64, p image.Point, field *Field, via image.Point, price float64) {
				cost, ok := field.At(via)
				if old, seen := best[p]; ok && (!seen || cost+price < old) {
					best[p] = cost + price
				}
			}
			for p := range open.All() {
				for _, q := range oracle.Neighbors(g, p) {
					dx := min(metric.Abs(q.X-p.X), side-metric.Abs(q.X-p.X))
					price := math.Hypot(float64(dx), float64(q.Y-p.Y)) * costs.At(q)
					offer(from, q, within, p, price)
					offer(to, p, toward, q, price)
				}
			}

			near := func(x, y float64) bool { return math.Abs(x-y) <= 1e-12*y }
			for p := range open.All() {
				got, _ := within.At(p)
				back, _ := toward.At(p)
				if !near(got, from[p]) || !near(back, to[p]) {
					t.Fatalf("%s, %v: %v costs %v there and %v back; want %v and %v", name, g.Moves, p, got, back, from[p], to[p])
				}
				if p.X%29 == 0 && p.Y%29 == 0 {
					if path, _ := f.Find(origin, p); !near(path.Cost, from[p]) {
						t.Fatalf("%s, %v: Find to %v costs %v; want %v", name, g.Moves, p, path.Cost, from[p])
					}
				}
			}
		}
	}
}
