package route

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/grid"
)

// Routes cross one to three columns of a huge cost, and small random costs between them. A
// column of 10⁶ leaves the same routes cheapest, and a float64 adds that up exactly.
func TestHugeCostsLeaveSmallOnesTheirWeight(t *testing.T) {
	const side, modest = 30, 1e6
	g, goal := openSquare(side), image.Pt(side-1, 20)
	for seed, c := range []struct {
		huge    float64
		columns int
	}{{1e15, 3}, {1 << 53, 1}, {1e17, 2}, {1e18, 1}, {1e18, 3}, {1e25, 3}, {1e100, 2}, {math.MaxFloat64, 1}} {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		small := grid.Map(grid.New[int](side, side), func(int) float64 { return float64(1 + rng.IntN(1+seed%2*60)) })
		rulesWith := func(column float64) Rules[int] {
			return Rules[int]{
				Step: func(_, to image.Point, s int) (int, float64, bool) {
					if to.X%8 == 7 && to.X/8 < c.columns {
						return s, column, true
					}
					return s, small.At(to), true
				},
				Goal: func(at image.Point, _ int) bool { return at == goal },
			}
		}
		exact, start := rulesWith(modest), Node[int]{At: image.Pt(0, 9)}
		want, err := SearchAll(t.Context(), g, exact, start)
		if err != nil {
			t.Fatal(err)
		}
		total := new(big.Float).SetPrec(2000).SetFloat64(c.huge)
		total.Mul(total, big.NewFloat(float64(c.columns))).Add(total, big.NewFloat(math.Mod(want.Cost, modest)))
		wantCost, _ := total.Float64()

		plain, guided, pruned := rulesWith(c.huge), rulesWith(c.huge), rulesWith(c.huge)
		guided.Estimate = func(at image.Point, _ int) float64 { return float64(goal.X - at.X) }
		pruned.Dominates = func(a, b int) bool { return a >= b }
		for name, rules := range map[string]Rules[int]{"plain": plain, "guided": guided, "pruned": pruned} {
			trip, err := Search(t.Context(), g, rules, start)
			sum := 0.0
			for i := 1; i < len(trip.Cells); i++ {
				_, price, _ := exact.Step(trip.Cells[i-1], trip.Cells[i], 0)
				sum += price
			}
			if err != nil || sum != want.Cost || trip.Cost != wantCost {
				t.Errorf("%v, %s: the route costs %v, or %v under modest columns, and the error is %v; want %v, or %v", c, name, trip.Cost, sum, err, wantCost, want.Cost)
			}
			all, err := SearchAll(t.Context(), g, rules, start)
			if err != nil || all.Cost != wantCost || all.Count.Cmp(want.Count) != 0 || !all.Cells.Equal(want.Cells) {
				t.Errorf("%v, %s: SearchAll gives %v, %v; want %v", c, name, all, err, want)
			}
		}
		plain.Goal = nil
		costs, last := leastCosts(g, exact, start), 0.0
		for n, err := range Explore(t.Context(), g, plain, start) {
			if cost := costs[place{n.At, 0}]; err != nil || cost < last {
				t.Fatalf("%v: Explore yields %v, %v out of order", c, n, err)
			}
			last = costs[place{n.At, 0}]
		}
	}
}

// Past the digits of a sum, and past the largest float64, steps are still not free.
func TestRouteDoesNotWanderPastHugeCosts(t *testing.T) {
	for _, c := range []struct {
		huge    float64
		columns []int
	}{{1e18, []int{10}}, {1e100, []int{10, 20, 30}}, {math.MaxFloat64, []int{10, 20}}} {
		rules := Rules[int]{
			Step: func(_, to image.Point, s int) (int, float64, bool) {
				if slices.Contains(c.columns, to.X) {
					return s, c.huge, true
				}
				return s, 1, true
			},
			Goal: func(at image.Point, _ int) bool { return at == image.Pt(150, 100) },
		}
		if trip, err := Search(t.Context(), openSquare(200), rules, Node[int]{At: image.Pt(0, 100)}); err != nil || len(trip.Cells) != 151 {
			t.Errorf("%v: got %d steps, and %v; want 150", c, len(trip.Cells)-1, err)
		}
	}
}
