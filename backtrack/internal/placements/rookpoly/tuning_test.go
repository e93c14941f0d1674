package rookpoly

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkTables times the two engines that fill a table, on tables from one chunk
// to many. If their costs are comparable, so is the time for a unit of each.
func BenchmarkTables(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range []struct{ n, k int }{{14, 14}, {18, 18}, {21, 21}, {21, 7}} {
		s := testSolver(b, 0, 0)
		g := newBigraph(s.Budget, noise(1, c.n, c.n, 0.5))
		for i, name := range []string{"subsets", "layers"} {
			b.Run(fmt.Sprintf("%d-rooks-%d/%s", c.k, c.n, name), func(b *testing.B) {
				var e engine
				for b.Loop() {
					s := testSolver(b, 0, 0)
					e = []func(bigraph, int) engine{s.subsetsEngine, s.layersEngine}[i](g, c.k)
					if math.IsInf(e.cost, 1) {
						b.Skip("cannot run")
					}
					e.run(span{})
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/e.cost, "ns/cost")
			})
		}
	}
}

// BenchmarkOrders times the planner, and reports the cost of the subset DP that it finds.
func BenchmarkOrders(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	const n = 300
	rng := rand.New(rand.NewPCG(1, 0))
	rows, cols := rng.Perm(n), rng.Perm(n)
	for _, c := range []struct {
		name   string
		matrix Matrix
	}{
		{"shuffled-band", matrixOf(n, n, func(r, c int) bool { return (rows[r]-cols[c]+n)%n < 5 })},
		{"sparse", noise(1, 50, 50, 0.06)},
		{"too-wide", noise(1, n, n, 0.5)},
	} {
		s := testSolver(b, 1, 0)
		g := newBigraph(s.Budget, c.matrix.blocks(s.Budget)[0])
		b.Run(c.name, func(b *testing.B) {
			var p plan
			for b.Loop() {
				p = testSolver(b, 1, 0).bestPlan(g, n)
			}
			b.ReportMetric(math.Log2(p.cost), "log2-cost")
		})
	}
}

// BenchmarkRectangles shows the density at which comparing words overtakes
// comparing cells.
func BenchmarkRectangles(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	const n = 1000
	for _, density := range []float64{0.03, 0.06, 0.09, 0.18} {
		g, all := newBigraph(testSolver(b, 1, 0).Budget, noise(1, n, n, density)), make([]profile, 2*n)
		b.Run(fmt.Sprint(density, "/words"), func(b *testing.B) {
			for b.Loop() {
				s := testSolver(b, 1, 0)
				s.compareByWords(g.byRow, all[:n])
				s.compareByWords(g.byCol, all[n:])
			}
		})
		b.Run(fmt.Sprint(density, "/cells"), func(b *testing.B) {
			for b.Loop() {
				testSolver(b, 1, 0).compareByCells(g, all[:n], all[n:])
			}
		})
	}
}
