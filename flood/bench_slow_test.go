package flood_test

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var suite = sync.OnceValue(func() map[string]*grid.Mask { return maps.Collect(gridtest.Suite(1, 2048)) })

// overSuite runs a benchmark on each image, four- and eight-connected.
func overSuite(b *testing.B, run func(b *testing.B, g grid.Graph)) {
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight} {
		for _, name := range slices.Sorted(maps.Keys(suite())) {
			b.Run(moves.String()+"/"+name, func(b *testing.B) { run(b, grid.Graph{Open: suite()[name], Moves: moves}) })
		}
	}
}

func BenchmarkPaint(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	overSuite(b, func(b *testing.B, g grid.Graph) {
		pixels, l := grid.FromImage(g.Open.Image()), flood.Labeler{Workers: 1}
		must(l.Label(g)).Grid()
		for b.Loop() {
			g.Open = grid.SelectRange(pixels, 0, 127)
			must(l.Label(g)).Grid()
		}
	})
}

func BenchmarkStats(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	overSuite(b, func(b *testing.B, g grid.Graph) {
		l := flood.Labeler{Workers: 1}
		must(l.Label(g)).Component(1)
		for b.Loop() {
			area := 0
			for c := range must(l.Label(g)).All() {
				area += c.Area
			}
			if area == 0 {
				b.Fatal("no component")
			}
		}
	})
}

func BenchmarkReach(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	overSuite(b, func(b *testing.B, g grid.Graph) {
		byArea := func(c, d flood.Component) int { return cmp.Compare(c.Area, d.Area) }
		seed := slices.MaxFunc(slices.Collect(must(flood.Label(g)).All()), byArea).First
		for b.Loop() {
			must(flood.Reach(g, seed))
		}
	})
}

func BenchmarkWorkers(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, block := range []int{1, 4, 16} {
		g := grid.Graph{Open: gridtest.Blocks(1, 8192, 8192, 0.5, image.Pt(block, block))}
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("block=%d/workers=%d", block, workers), func(b *testing.B) {
				l := flood.Labeler{Workers: workers}
				must(l.Label(g)).Grid()
				for b.Loop() {
					must(l.Label(g)).Grid()
				}
			})
		}
	}
}

// reportProcessMemory reports all that the process has ever taken from the
// system. It means something only for a benchmark that is run by itself.
func reportProcessMemory(b *testing.B) {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	b.ReportMetric(float64(m.Sys)/(1<<20), "MiB")
}

func BenchmarkPast31Bits(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	w, h := 46341, 46342
	if w*h < 0 {
		b.Skip("an int cannot count the cells")
	}
	g := grid.Graph{Open: grid.FullMask(w, h)}
	for b.Loop() {
		if labels := must(flood.Label(g)); labels.Len() != 1 || labels.Component(1).Area != w*h || labels.At(image.Pt(w-1, h-1)) != 1 {
			b.Fatalf("%d components, the first %+v", labels.Len(), labels.Component(1))
		}
	}
	reportProcessMemory(b)
}

// BenchmarkStream labels 100,000×100,000 cells, in rows drawn at random from a
// pool of noise, each repeated to make square blocks.
func BenchmarkStream(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	const n, block = 100_000, 16
	var pool [64]*grid.Mask
	for i := range pool {
		pool[i] = gridtest.Blocks(uint64(i), n, 1, 0.6, image.Pt(block, 1))
	}
	for b.Loop() {
		var want, got, largest int64
		rows := func(yield func(*grid.Mask, error) bool) {
			rng := rand.New(rand.NewPCG(1, 1))
			for range n / block {
				row := pool[rng.IntN(len(pool))]
				want += block * int64(row.Count())
				repeated(row, block)(yield)
			}
		}
		for blob, err := range flood.Stream(rows, grid.Eight) {
			got, largest = got+must(blob, err).Area, max(largest, blob.Area)
		}
		if got != want {
			b.Fatalf("the blobs have %d cells, want %d", got, want)
		}
		b.ReportMetric(float64(largest), "largest-area")
	}
	reportProcessMemory(b)
}

func BenchmarkSmallFill(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, n := range []int{256, 16384} {
		b.Run(fmt.Sprint("side=", n), func(b *testing.B) {
			values, seed := grid.New[uint8](n, n), image.Pt(n/2, n/2)
			for p := range grid.FullMask(10, 10).All() {
				values.Set(seed.Add(p), 1)
			}
			for b.Loop() {
				must(flood.Fill(grid.Graph{}, values, seed, values.At(seed)^2))
			}
		})
	}
}

func BenchmarkDominoes(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, density := range []float64{0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.94, 0.97, 0.99, 0.999, 1} {
		b.Run(fmt.Sprint("density=", density), func(b *testing.B) {
			m := gridtest.Noise(1, 600, 600, density)
			for b.Loop() {
				flood.Dominoes(m)
			}
		})
	}
}
