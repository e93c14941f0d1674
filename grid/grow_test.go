package grid_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func plainGrow(m *grid.Mask, steps []image.Point) *grid.Mask {
	out := m.Clone()
	for p := range m.All() {
		for _, d := range steps {
			if q := p.Add(d); q.In(m.Bounds()) {
				out.Set(q, true)
			}
		}
	}
	return out
}

func plainShrink(m *grid.Mask, steps []image.Point) *grid.Mask {
	out := m.Clone()
	for p := range m.All() {
		out.Set(p, !slices.ContainsFunc(steps, func(d image.Point) bool { return !m.Has(p.Add(d)) }))
	}
	return out
}

// checkGrow grows m, and shrinks its inverse, so that a sparse m tests both.
func checkGrow(t rapid.TB, m *grid.Mask, moves grid.Neighborhood) {
	t.Helper()
	before, inverse := m.Clone(), m.Invert()
	if got, want := m.Grow(moves), plainGrow(m, moves.Steps()); !got.Equal(want) {
		t.Fatalf("%v\ngrown by %v is\n%v\nwant\n%v", m, moves, got, want)
	}
	if got, want := inverse.Shrink(moves), plainShrink(inverse, moves.Steps()); !got.Equal(want) {
		t.Fatalf("%v\nshrunk by %v is\n%v\nwant\n%v", inverse, moves, got, want)
	}
	if !m.Equal(before) || !inverse.Equal(before.Invert()) {
		t.Fatal("the mask has changed")
	}
}

func offsetsIn(r image.Rectangle, keep func(image.Point) bool) (steps []image.Point) {
	for p := range grid.FullMask(r.Dx(), r.Dy()).All() {
		if d := p.Add(r.Min); keep(d) {
			steps = append(steps, d)
		}
	}
	return steps
}

func anyOffset(image.Point) bool { return true }

func disc(r int) grid.Neighborhood {
	return grid.Offsets(offsetsIn(image.Rect(-r, -r, r+1, r+1), func(d image.Point) bool { return d.X*d.X+d.Y*d.Y <= r*r })...)
}

func TestGrowMatchesDefinition(t *testing.T) {
	for range gridtest.Fewer(5) {
		rapid.Check(t, func(t *rapid.T) {
			w, h := gridtest.Size(t)
			checkGrow(t, gridtest.Mask(t, w, h), gridtest.Moves(t))

			// Rectangles anywhere, which may overlap or be too long for the mask.
			var steps []image.Point
			for range rapid.IntRange(1, 3).Draw(t, "rectangles") {
				x, y := rapid.IntRange(-w-1, w+1), rapid.IntRange(-h-1, h+1)
				steps = append(steps, offsetsIn(image.Rect(x.Draw(t, "x0"), y.Draw(t, "y0"), x.Draw(t, "x1"), y.Draw(t, "y1")), anyOffset)...)
			}
			checkGrow(t, gridtest.Noise(rapid.Uint64().Draw(t, "seed"), w, h, 2/float64(w*h+1)), grid.Offsets(steps...))
		})
	}
}

func TestGrowByEveryRadius(t *testing.T) {
	gridtest.SkipIfShort(t)
	const side = 270
	for r := range side + 2 {
		for _, at := range []int{0, 1, 63, 64, 135, side - 1} {
			wide, tall := grid.NewMask(side, 1), grid.NewMask(1, side)
			wide.Set(image.Pt(at, 0), true)
			tall.Set(image.Pt(0, at), true)
			checkGrow(t, wide, grid.Box(r, 0))
			checkGrow(t, tall, grid.Box(0, r))
		}
	}
	for r := range 12 {
		checkGrow(t, gridtest.Noise(1, 70, 40, 0.002), disc(r))
		checkGrow(t, gridtest.Noise(1, 70, 40, 0.002), grid.Box(r, 11-r))
	}
}

// These masks take several strips: of many rows, of few, and of rows longer than a strip.
func TestGrowLargeMasks(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, size := range []image.Point{{50, 4000}, {700, 700}, {200_000, 14}} {
		m := gridtest.Noise(1, size.X, size.Y, 0.003)
		checkGrow(t, m, grid.Eight)
		checkGrow(t, m, grid.Offsets(image.Pt(-70, 9), image.Pt(-70, 10), image.Pt(3, -5)))
	}
}

func TestGrowByEndlessSteps(t *testing.T) {
	const far = math.MaxInt
	for _, steps := range [][]image.Point{{{far, 0}, {far - 1, 0}, {1, 0}}, {{-far, 0}, {far, 0}}, {{0, far}, {0, -far}, {0, 1}}} {
		checkGrow(t, gridtest.Noise(1, 70, 5, 0.1), grid.Offsets(steps...))
	}
}

func TestBox(t *testing.T) {
	for r := range grid.FullMask(4, 4).All() {
		got, want := grid.Box(r.X, r.Y), grid.Offsets(offsetsIn(image.Rect(-r.X, -r.Y, r.X+1, r.Y+1), anyOffset)...)
		if !got.Equal(want) {
			t.Errorf("Box%v = %v, want %v", r, got, want)
		}
		err := grid.Graph{Walls: grid.New[grid.Walls](3, 3), Moves: got}.Validate()
		if leaps := max(r.X, r.Y) > 1; (err != nil) != leaps {
			t.Errorf("Box%v with walls: %v", r, err)
		}
	}
	for r, want := range map[image.Point]string{
		{-1, 0}: "negative", {0, math.MinInt}: "negative",
		{4096, 4096}: "more than", {math.MaxInt, 0}: "more than", {1, math.MaxInt/2 + 1}: "more than",
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("Box%v panics with %q, want %q", r, got, want)
				}
			}()
			grid.Box(r.X, r.Y)
		}()
	}
}

// BenchmarkGrow has a mask of ten times the cells, and the loop that a user would write.
func BenchmarkGrow(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	m, tenfold := gridtest.Blocks(1, 2048, 2048, 0.1, image.Pt(4, 4)), gridtest.Blocks(1, 6476, 6476, 0.1, image.Pt(4, 4))
	run := func(name string, f func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				f()
			}
		})
	}
	for _, r := range []int{1, 3, 10, 50, 500} {
		run(fmt.Sprint("box", r), func() { m.Grow(grid.Box(r, r)) })
	}
	round := disc(10)
	run("disc10", func() { m.Grow(round) })
	run("shrink3", func() { m.Shrink(grid.Box(3, 3)) })
	run("tenfold3", func() { tenfold.Grow(grid.Box(3, 3)) })
	run("plain3", func() { plainGrow(m, grid.Box(3, 3).Steps()) })
}
