package independent

import (
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkEngines times the chosen engine beside each rival, on problems near the
// lines between them. Where a cost is right, ns/cost is about 1; the transfer's is
// a worst case.
func BenchmarkEngines(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range []struct {
		name   string
		board  *grid.Mask
		moves  grid.Neighborhood
		slides bool
		k      int
		rivals []string
	}{
		{"3-kings-8", grid.FullMask(8, 8), grid.Eight, false, 3, []string{"search", "expansion", "transfer"}},
		{"6-kings-12", grid.FullMask(12, 12), grid.Eight, false, 6, []string{"expansion", "transfer"}},
		{"7-knights-9", grid.FullMask(9, 9), grid.Knight, false, 7, []string{"expansion", "transfer"}},
		{"3-knights-200", grid.FullMask(200, 200), grid.Knight, false, 3, []string{"expansion"}},
		{"3-queens-20", grid.FullMask(20, 20), grid.Eight, true, 3, []string{"search", "queens", "triples", "expansion"}},
		{"4-queens-12-attacks", gridtest.Noise(1, 70, 70, 0.05), grid.Eight, true, 4, []string{"search", "expansion"}},
		{"4-queens-35-attacks", gridtest.Noise(1, 70, 70, 0.15), grid.Eight, true, 4, []string{"search", "expansion"}},
		{"4-queens-70-attacks", gridtest.Noise(1, 70, 70, 0.3), grid.Eight, true, 4, []string{"search", "expansion"}},
		{"4-queens-140-attacks", gridtest.Noise(1, 70, 70, 0.6), grid.Eight, true, 4, []string{"search", "expansion"}},
		{"5-queens-35-attacks", gridtest.Noise(1, 70, 20, 0.3), grid.Eight, true, 5, []string{"search", "expansion"}},
		{"6-queens-12-attacks", gridtest.Noise(1, 70, 70, 0.05), grid.Eight, true, 6, []string{"expansion"}},
		{"4-queens-30", grid.FullMask(30, 30), grid.Eight, true, 4, []string{"queens", "expansion"}},
		{"5-queens-14", grid.FullMask(14, 14), grid.Eight, true, 5, []string{"queens", "expansion"}},
	} {
		graph := func() *conflictGraph { return New(testBudget(b), c.board, c.moves.Steps(), c.slides).conflictGraph() }
		b.Run(c.name+"/chosen", func(b *testing.B) {
			for b.Loop() {
				g := graph()
				g.engine(c.k).count(g, c.k)
			}
		})
		all := engines(graph(), c.k)
		for _, name := range c.rivals {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					g := graph()
					if name == "expansion" {
						g.listAttacks()
					}
					all[name].count(g, c.k)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/all[name].cost, "ns/cost")
			})
		}
	}
}
