package route

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// patchCosts returns whole costs from 1 to 8, alike in squares of the given side.
func patchCosts(size image.Point, side int) *grid.Grid[float64] {
	costs := grid.New[float64](size.X, size.Y)
	for p := range costs.All() {
		costs.Set(p, float64(1+rand.NewPCG(uint64(p.X/side), uint64(p.Y/side)*1009).Uint64()%8))
	}
	return costs
}

type textbookEntry struct {
	key  float64
	cell int
}

type textbookHeap []textbookEntry

func (h *textbookHeap) push(e textbookEntry) {
	*h = append(*h, e)
	s, i := *h, len(*h)-1
	for ; i > 0 && e.key < s[(i-1)/2].key; i = (i - 1) / 2 {
		s[i] = s[(i-1)/2]
	}
	s[i] = e
}

func (h *textbookHeap) pop() textbookEntry {
	s := *h
	top, e, i := s[0], s[len(s)-1], 0
	*h = s[:len(s)-1]
	for child := 1; child < len(*h); child = 2*i + 1 {
		if s[child+1].key < s[child].key {
			child++
		}
		if e.key <= s[child].key {
			break
		}
		s[i], i = s[child], child
	}
	s[i] = e
	return top
}

// plainAStar returns textbook A* under EightNoCut or Hex, for costs of 1 or more: a
// binary heap, and stamped arrays with a closed rim. It finds the cost, and no route.
func plainAStar(g grid.Graph, costs *grid.Grid[float64]) func(from, to image.Point) float64 {
	w, hex := g.Bounds().Dx()+2, g.Moves.Equal(grid.Hex)
	price, moves := make([]float64, w*(g.Bounds().Dy()+2)), g.Moves.Steps()
	for p := range g.Open.All() {
		price[(p.Y+1)*w+p.X+1] = costs.At(p)
	}
	best, seen, done := make([]float64, len(price)), make([]int32, len(price)), make([]int32, len(price))
	var queue textbookHeap
	var stamp int32
	return func(from, to image.Point) float64 {
		start, goal := (from.Y+1)*w+from.X+1, (to.Y+1)*w+to.X+1
		stamp++
		queue, best[start], seen[start] = append(queue[:0], textbookEntry{0, start}), 0, stamp
		for len(queue) > 0 {
			i := queue.pop().cell
			if i == goal {
				return best[i]
			}
			if done[i] == stamp {
				continue
			}
			done[i] = stamp
			for _, d := range moves {
				j, length := i+d.Y*w+d.X, 1.0
				if !hex && d.X != 0 && d.Y != 0 {
					length = math.Sqrt2
					if price[i+d.X] == 0 || price[i+d.Y*w] == 0 {
						continue
					}
				}
				if cost := best[i] + length*price[j]; price[j] != 0 && (seen[j] != stamp || cost < best[j]) {
					best[j], seen[j] = cost, stamp
					dx, dy := j%w-to.X-1, j/w-to.Y-1
					x, y := max(dx, -dx), max(dy, -dy)
					if hex {
						queue.push(textbookEntry{cost + float64(max(x, y, dx+dy, -dx-dy)), j})
					} else {
						queue.push(textbookEntry{cost + float64(max(x, y)) + (math.Sqrt2-1)*float64(min(x, y)), j})
					}
				}
			}
		}
		return math.Inf(1)
	}
}

// benchBesidePlain times Find and plainAStar on the scenarios, after checking that
// they agree. It reports the mean time of a query.
func benchBesidePlain(b *testing.B, g grid.Graph, costs *grid.Grid[float64], scenarios []scenario) {
	f, plain := mustFinder(b, g, &Options{Cost: costs}), plainAStar(g, costs)
	find := func(from, to image.Point) float64 {
		path, err := f.Find(from, to)
		if err != nil {
			return math.Inf(1)
		}
		return path.Cost
	}
	for _, s := range scenarios {
		if got, want := find(s.from, s.to), plain(s.from, s.to); got != want && !same(got, want) {
			b.Fatalf("from %v to %v: Find gives %v, and the plain search %v", s.from, s.to, got, want)
		}
	}
	run := func(name string, query func(from, to image.Point) float64) {
		b.Run(name, func(b *testing.B) {
			all := func() {
				for _, s := range scenarios {
					query(s.from, s.to)
				}
			}
			for b.Loop() {
				all()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(scenarios)), "ns/op")
			b.ReportMetric(testing.AllocsPerRun(1, all)/float64(len(scenarios)), "allocs/query")
		})
	}
	run("by=gridsearch", find)
	run("by=plain", plain)
}

// someScenarios returns n of a map's queries, of all lengths.
func someScenarios(b *testing.B, name string, n int) (open *grid.Mask, some []scenario) {
	open, all := readMovingAI(b, name)
	for i := range n {
		some = append(some, all[(2*i+1)*len(all)/(2*n)])
	}
	return open, some
}

// BenchmarkFindWithCosts has patches of costs from 1 to 8 on 512×512, beside A* on arrays and a binary heap.
func BenchmarkFindWithCosts(b *testing.B) {
	g, costs := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}, patchCosts(image.Pt(512, 512), 16)
	var scenarios []scenario
	for _, pair := range benchPairs(b, g) {
		scenarios = append(scenarios, scenario{from: pair[0], to: pair[1]})
	}
	benchBesidePlain(b, g, costs, scenarios[:16])
}

// BenchmarkTerrain has game maps with costs from 1 to 8.
func BenchmarkTerrain(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, moves := range []grid.Neighborhood{grid.EightNoCut, grid.Hex} {
		for _, ground := range []struct {
			name string
			side int
		}{{"patches", 16}, {"specks", 1}} {
			for _, name := range movingAIMaps {
				b.Run(fmt.Sprintf("%v/%s/%s", moves, ground.name, name), func(b *testing.B) {
					open, scenarios := someScenarios(b, name, 10)
					benchBesidePlain(b, grid.Graph{Open: open, Moves: moves}, patchCosts(open.Bounds().Max, ground.side), scenarios)
				})
			}
		}
	}
}

// BenchmarkPonds has game maps of even ground, with ponds of mud that are 12×12.
func BenchmarkPonds(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, ponds := range []int{1, 30} {
		for _, name := range movingAIMaps {
			b.Run(fmt.Sprintf("ponds=%d/%s", ponds, name), func(b *testing.B) {
				open, scenarios := someScenarios(b, name, 31)
				size, cells, rng := open.Bounds().Max, slices.Collect(open.All()), rand.New(rand.NewPCG(1, 0))
				costs := evenCosts(size.X, size.Y, 1)
				for range ponds {
					center := cells[rng.IntN(len(cells))]
					for d := range grid.FullMask(12, 12).All() {
						if p := center.Add(d).Sub(image.Pt(6, 6)); open.Has(p) {
							costs.Set(p, 5)
						}
					}
				}
				benchBesidePlain(b, grid.Graph{Open: open, Moves: grid.EightNoCut}, costs, scenarios)
			})
		}
	}
}

// BenchmarkOpenGround has a wall near the start, and then nothing in the way.
func BenchmarkOpenGround(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	const side = 512
	open := grid.FullMask(side, side)
	for y := range 30 {
		open.Set(image.Pt(20, y), false)
	}
	for _, moves := range []grid.Neighborhood{grid.EightNoCut, grid.Hex} {
		for _, unevenness := range []float64{0, 0.001, 0.1} {
			b.Run(fmt.Sprintf("%v/uneven=%v", moves, unevenness), func(b *testing.B) {
				g := grid.Graph{Open: open, Moves: moves, Allow: func(_, _ image.Point) bool { return true }}
				costs := randomCosts(side, func(r *rand.Rand) float64 { return 1 + unevenness*float64(r.IntN(3)) })
				benchBesidePlain(b, g, costs, []scenario{{from: image.Pt(5, 5), to: image.Pt(500, 300)}})
			})
		}
	}
}

// BenchmarkApproach sends a unit to a goal 500 cells beyond a river that is nine steps away.
// The plain code knows the near bank already, and scans it for the closest cell.
func BenchmarkApproach(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	const side = 1024
	open, from, goal := grid.FullMask(side, side), image.Pt(490, 512), image.Pt(1000, 512)
	for y := range side {
		open.Set(image.Pt(500, y), false)
	}
	g := grid.Graph{Open: open, Moves: grid.EightNoCut}
	b.Run("Approach", func(b *testing.B) {
		f := mustFinder(b, g, nil)
		for b.Loop() {
			if path, err := f.Approach(from, goal); err != nil || len(path.Cells) != 10 {
				b.Fatal(path, err)
			}
		}
	})
	b.Run("plain", func(b *testing.B) {
		find, bank := plainAStar(g, evenCosts(side, side, 1)), make([]bool, side*side)
		for i := range bank {
			bank[i] = i%side < 500
		}
		for b.Loop() {
			best, least := from, math.MaxInt
			for i, near := range bank {
				if dx, dy := i%side-goal.X, i/side-goal.Y; near && dx*dx+dy*dy < least {
					best, least = image.Pt(i%side, i/side), dx*dx+dy*dy
				}
			}
			if cost := find(from, best); cost != 9 {
				b.Fatal(cost)
			}
		}
	})
}
