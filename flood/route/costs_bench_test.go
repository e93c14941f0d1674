package route

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// costsSide is a constant, so that the plain code need not divide.
const costsSide = 1024

// bucketDijkstra returns the quickest plain code for costs from 1 to 15 on an open
// square with four moves. It reuses its memory, stops at the goal, and records no routes.
func bucketDijkstra(costs []float64) func(start, goal int) float64 {
	best := make([]float64, len(costs))
	var buckets [16][]int32
	return func(start, goal int) float64 {
		for i := range best {
			best[i] = math.Inf(1)
		}
		for b := range buckets {
			buckets[b] = buckets[b][:0]
		}
		best[start], buckets[0] = 0, append(buckets[0], int32(start))
		relax := func(from float64, j int) {
			if cost := from + costs[j]; cost < best[j] {
				best[j] = cost
				buckets[int(cost)&15] = append(buckets[int(cost)&15], int32(j))
			}
		}
		for level := 0; ; level++ {
			for _, cell := range buckets[level&15] {
				i, cost := int(cell), best[cell]
				if i == goal {
					return cost
				}
				if i >= costsSide {
					relax(cost, i-costsSide)
				}
				if i%costsSide > 0 {
					relax(cost, i-1)
				}
				if i%costsSide < costsSide-1 {
					relax(cost, i+1)
				}
				if i < len(costs)-costsSide {
					relax(cost, i+costsSide)
				}
			}
			buckets[level&15] = buckets[level&15][:0]
		}
	}
}

// BenchmarkCosts crosses an open map from corner to corner.
func BenchmarkCosts(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	const side = costsSide
	for _, c := range []struct {
		name    string
		buckets bool // bucketDijkstra can take these costs
		draw    func(*rand.Rand) float64
	}{
		{"whole", true, func(r *rand.Rand) float64 { return float64(1 + r.IntN(10)) }},
		{"real", true, func(r *rand.Rand) float64 { return 1 + 9*r.Float64() }},
		{"extremes", false, func(r *rand.Rand) float64 { return []float64{1e-9, 1e9}[r.IntN(2)] }},
		{"spread", false, func(r *rand.Rand) float64 { return math.Pow(10, 18*r.Float64()-9) }},
	} {
		costs, rng := make([]float64, side*side), rand.New(rand.NewPCG(3, 0))
		for i := range costs {
			costs[i] = c.draw(rng)
		}
		cost, err := grid.FromSlice(costs, side, side, side)
		if err != nil {
			b.Fatal(err)
		}
		f := mustFinder(b, grid.Graph{Open: grid.FullMask(side, side)}, &Options{Cost: cost})
		from, to := image.Pt(0, 0), image.Pt(side-1, side-1)
		want, err := f.Find(from, to)
		if err != nil {
			b.Fatal(err)
		}
		if c.buckets {
			b.Run(c.name+"/plain", func(b *testing.B) {
				plain := bucketDijkstra(costs)
				plain(0, len(costs)-1)
				for b.Loop() {
					if got := plain(0, len(costs)-1); !same(got, want.Cost) {
						b.Fatalf("the plain search gives %v, and Find %v", got, want.Cost)
					}
				}
			})
		}
		b.Run(c.name+"/Find", func(b *testing.B) {
			for b.Loop() {
				if _, err := f.Find(from, to); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(c.name+"/Toward", func(b *testing.B) {
			_, _ = f.Toward(from) // for its working memory
			for b.Loop() {
				if _, err := f.Toward(from); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkColdField times a new Finder and its first field.
func BenchmarkColdField(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	g, opt := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}, benchCosts()
	goal := benchPairs(b, g)[0][0]
	for b.Loop() {
		if _, err := mustFinder(b, g, opt).Toward(goal); err != nil {
			b.Fatal(err)
		}
	}
}
