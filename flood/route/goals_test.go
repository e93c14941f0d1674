package route

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// goalRegion returns the n open cells that are nearest to center.
func goalRegion(open *grid.Mask, center image.Point, n int) []image.Point {
	gap := func(p image.Point) int { return max(metric.Abs(p.X-center.X), metric.Abs(p.Y-center.Y)) }
	cells := slices.Collect(open.All())
	slices.SortStableFunc(cells, func(p, q image.Point) int { return gap(p) - gap(q) })
	return cells[:n]
}

// TestGoalRegions has regions large enough to outrun jump-point search.
func TestGoalRegions(t *testing.T) {
	gridtest.SkipIfShort(t)
	const side = 90
	for seed, density := range []float64{1, 0.97, 0.9, 0.75} {
		open := gridtest.Noise(uint64(seed), side, side, density)
		for _, moves := range []grid.Neighborhood{grid.Four, grid.EightNoCut, grid.Hex, grid.Knight} {
			g, from := grid.Graph{Open: open, Moves: moves}, goalRegion(open, image.Pt(8, 20), 1)[0]
			f, costs := mustFinder(t, g, nil), newModel(g).costsFrom(from)
			for _, center := range []image.Point{{80, 20}, {75, 80}, {60, 45}, {20, 30}} {
				cells := goalRegion(open, center, 3000)
				for _, n := range []int{17, 33, 50, 120, 300, 3000} {
					want := math.Inf(1)
					for _, goal := range cells[:n] {
						if cost, ok := costs[goal]; ok {
							want = min(want, cost)
						}
					}
					for _, find := range []query{f.FindNearest, forced(f, byAStar)} {
						path, err := find(from, cells[:n]...)
						if (err == nil) == math.IsInf(want, 1) || err == nil && !same(path.Cost, want) {
							t.Fatalf("%v, density %v, %d goals round %v: got %v, %v; want %v", moves, density, n, center, path.Cost, err, want)
						}
					}
				}
			}
		}
	}
}

// TestOneMoreGoalKeepsTheAim counts the cells that A* touches on its way to a far region.
func TestOneMoreGoalKeepsTheAim(t *testing.T) {
	open := grid.FullMask(200, 200)
	cells := goalRegion(open, image.Pt(180, 100), 300)
	for _, moves := range []grid.Neighborhood{grid.Four, grid.EightNoCut, grid.Hex} {
		for _, n := range []int{astar.MaxAimed, astar.MaxAimed + 1, len(cells)} {
			f := mustFinder(t, grid.Graph{Open: open, Moves: moves, Allow: func(_, _ image.Point) bool { return true }}, nil)
			touched := workOf(t, f, byAStar, image.Pt(20, 100), cells[:n]...)
			if touched > f.ground.Stepper.W*f.ground.Stepper.H/10 {
				t.Errorf("%v, %d goals: touched %d cells", moves, n, touched)
			}
		}
	}
}

// TestGoalsAllRoundKeepTheAim has goals on both sides of the start, so that a ball
// round them all would give A* no estimate.
func TestGoalsAllRoundKeepTheAim(t *testing.T) {
	from := image.Pt(100, 100)
	var far []image.Point
	for k := range astar.MaxAimed {
		far = append(far, image.Pt(10+k%2*180, 100+k/2))
	}
	f := mustFinder(t, grid.Graph{Open: grid.FullMask(200, 200), Allow: allowAll}, nil)
	for _, goals := range [][]image.Point{far, append(far, image.Pt(100, 150))} {
		if work := workOf(t, f, byAStar, from, goals...); work > 200 {
			t.Errorf("%d goals: expanded %d cells", len(goals), work)
		}
	}
}

// TestNearGoalsBehindAWall has 16 goals that look nearest and cost 204, and a 17th that costs 202.
func TestNearGoalsBehindAWall(t *testing.T) {
	open, from := grid.FullMask(410, 40), image.Pt(205, 20)
	for y := 19; y < 40; y++ {
		open.Set(image.Pt(206, y), false)
	}
	var goals []image.Point
	for k := range 16 {
		goals = append(goals, from.Add(image.Pt(200-k, k)))
	}
	goals = append(goals, from.Sub(image.Pt(202, 0)))
	f := mustFinder(t, grid.Graph{Open: open}, nil)
	for _, search := range []engine{byAStar, byJumpPoints} {
		for n, want := range map[int]float64{16: 204, 17: 202} {
			if path, err := forced(f, search)(from, goals[:n]...); err != nil || path.Cost != want {
				t.Errorf("%d goals: got %v, %v; want %v", n, path.Cost, err, want)
			}
		}
	}
}

// BenchmarkGoalRegion has the goals side by side and far away, so that all are
// about as near. The time should rise smoothly to about that of Dijkstra's algorithm.
func BenchmarkGoalRegion(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	open := benchRocks()
	from, cells := goalRegion(open, image.Pt(100, 150), 1)[0], goalRegion(open, image.Pt(400, 300), 16384)
	for _, moves := range []grid.Neighborhood{grid.EightNoCut, grid.Hex} {
		f := mustFinder(b, grid.Graph{Open: open, Moves: moves}, nil)
		run := func(name string, find query, goals int) {
			b.Run(fmt.Sprintf("%v/%s=%d", moves, name, goals), func(b *testing.B) {
				for b.Loop() {
					if _, err := find(from, cells[:goals]...); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		for _, n := range []int{1, 16, 17, 32, 64, 256, 257, 1024, 4096, len(cells)} {
			run("goals", f.FindNearest, n)
		}
		run("A*", forced(f, byAStar), 256)
	}
}
