package metric

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// TestEstimateIsConsistent checks what makes A* optimal, on every step.
func TestEstimateIsConsistent(t *testing.T) {
	for range 4 {
		rapid.Check(t, func(t *rapid.T) {
			g := grid.Graph{
				Open:  grid.FullMask(rapid.IntRange(1, 14).Draw(t, "w"), rapid.IntRange(1, 14).Draw(t, "h")),
				Moves: gridtest.Moves(t), WrapX: rapid.Bool().Draw(t, "wrap x"), WrapY: rapid.Bool().Draw(t, "wrap y"),
			}
			m, goal := New(&g, rapid.Bool().Draw(t, "unit steps")), rapid.SampledFrom(oracle.Cells(g)).Draw(t, "goal")
			if got := m.Estimate(goal, goal); got != 0 {
				t.Fatalf("estimate at the goal is %v", got)
			}
			for _, p := range oracle.Cells(g) {
				for k, move := range m.Moves {
					if q, ok := oracle.Step(g, p, move); ok && m.Estimate(p, goal) > m.Estimate(q, goal)+m.Lengths[k]+1e-12 {
						t.Fatalf("the step from %v to %v lowers the estimate from %v to %v", p, q, m.Estimate(p, goal), m.Estimate(q, goal))
					}
				}
			}
		})
	}
}

// TestEstimateIsTight has routes over open ground whose lengths the estimate should equal.
func TestEstimateIsTight(t *testing.T) {
	wide := grid.Offsets(append(grid.Eight.Steps(), grid.Knight.Steps()...)...)
	oneWay := grid.Offsets(image.Pt(1, 0), image.Pt(0, 1), image.Pt(-1, -1))
	root5, open := math.Sqrt(5), grid.FullMask(40, 40)
	for _, c := range []struct {
		g    grid.Graph
		unit bool
		to   image.Point
		want float64
	}{
		{grid.Graph{Moves: grid.Eight}, false, image.Pt(5, 2), 3 + 2*math.Sqrt2},
		{grid.Graph{Moves: grid.Eight, WrapX: true}, false, image.Pt(35, 2), 3 + 2*math.Sqrt2},
		{grid.Graph{Moves: grid.Eight, WrapX: true}, true, image.Pt(35, 2), 5},
		{grid.Graph{Moves: grid.Eight, WrapY: true}, true, image.Pt(2, 35), 5},
		{grid.Graph{Moves: wide}, false, image.Pt(-3, 1), 1 + root5},
		{grid.Graph{Moves: oneWay}, false, image.Pt(2, 3), 5},
		{grid.Graph{Moves: oneWay}, false, image.Pt(-2, 1), 3 + 2*math.Sqrt2},
		{grid.Graph{Moves: oneWay}, false, image.Pt(1, -2), 3 + 2*math.Sqrt2},
		{grid.Graph{Moves: oneWay}, true, image.Pt(2, 3), 5},
		{grid.Graph{Moves: grid.Knight}, false, image.Pt(3, 0), 3 * root5}, // two leaps would reach, but on the wrong color
		{grid.Graph{Moves: grid.Knight, WrapX: true, WrapY: true}, true, image.Pt(37, 0), 3},
	} {
		c.g.Open = open
		if got := New(&c.g, c.unit).Estimate(image.Point{}, c.to); !(math.Abs(got-c.want) < 1e-9) {
			t.Errorf("%v, unit steps %t, to %v: got %v; want %v", c.g.Moves, c.unit, c.to, got, c.want)
		}
	}
}
