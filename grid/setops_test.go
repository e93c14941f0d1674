package grid_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// A twin is a method that returns a new mask, and its Set method.
type twin struct {
	fresh func(a, b *grid.Mask) *grid.Mask
	set   func(m, a, b *grid.Mask) *grid.Mask
}

func twins(moves grid.Neighborhood, least, most int) map[string]twin {
	return map[string]twin{
		"And":    {(*grid.Mask).And, (*grid.Mask).SetAnd},
		"Or":     {(*grid.Mask).Or, (*grid.Mask).SetOr},
		"Xor":    {(*grid.Mask).Xor, (*grid.Mask).SetXor},
		"AndNot": {(*grid.Mask).AndNot, (*grid.Mask).SetAndNot},
		"Invert": {
			func(a, _ *grid.Mask) *grid.Mask { return a.Invert() },
			func(m, a, _ *grid.Mask) *grid.Mask { return m.SetInvert(a) },
		},
		"Grow": {
			func(a, _ *grid.Mask) *grid.Mask { return a.Grow(moves) },
			func(m, a, _ *grid.Mask) *grid.Mask { return m.SetGrow(a, moves) },
		},
		"Shrink": {
			func(a, _ *grid.Mask) *grid.Mask { return a.Shrink(moves) },
			func(m, a, _ *grid.Mask) *grid.Mask { return m.SetShrink(a, moves) },
		},
		"WithNeighbors": {
			func(a, _ *grid.Mask) *grid.Mask { return a.WithNeighbors(moves, least, most) },
			func(m, a, _ *grid.Mask) *grid.Mask { return m.SetWithNeighbors(a, moves, least, most) },
		},
	}
}

func TestSetMethodsEqualTheirTwins(t *testing.T) {
	side := rapid.OneOf(rapid.IntRange(0, 14), rapid.IntRange(62, 66), rapid.Just(130))
	rapid.Check(t, func(t *rapid.T) {
		w, h := side.Draw(t, "w"), side.Draw(t, "h")
		a, b := gridtest.Mask(t, w, h), gridtest.Mask(t, w, h)
		other := grid.FullMask(side.Draw(t, "other w"), side.Draw(t, "other h"))
		for name, op := range twins(gridtest.Moves(t), rapid.IntRange(0, 4).Draw(t, "least"), rapid.IntRange(0, 8).Draw(t, "most")) {
			want := op.fresh(a, b)
			for role, choose := range map[string]func(x, y *grid.Mask) *grid.Mask{
				"the zero Mask":          func(_, _ *grid.Mask) *grid.Mask { return new(grid.Mask) },
				"a mask of another size": func(_, _ *grid.Mask) *grid.Mask { return other.Clone() },
				"the first operand":      func(x, _ *grid.Mask) *grid.Mask { return x },
				"the second operand":     func(_, y *grid.Mask) *grid.Mask { return y },
				"a shallow copy":         func(x, _ *grid.Mask) *grid.Mask { shallow := *x; return &shallow },
			} {
				x, y := a.Clone(), b.Clone()
				if m := choose(x, y); op.set(m, x, y) != m || !m.Equal(want) {
					t.Fatalf("Set%s into %s gives\n%v\nwant\n%v", name, role, m, want)
				}
			}
		}
	})
}

func TestWarmSetMethodsAllocateNothing(t *testing.T) {
	for _, side := range []int{11, 64, 200} {
		a, b, m := gridtest.Noise(1, side, side, 0.5), gridtest.Noise(2, side, side, 0.5), new(grid.Mask)
		for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex, grid.Knight, grid.Box(3, 2)} {
			for name, op := range twins(moves, 2, 3) {
				gridtest.CheckAllocs(t, fmt.Sprintf("Set%s by %v at side %d", name, moves, side), 0, func() { op.set(m, op.set(m, a, b), b) })
			}
		}
	}
}
