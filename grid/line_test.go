package grid_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// plainLine rounds each place of the true line, after a nudge that settles the ties.
func plainLine(a, b image.Point, nudge float64) []image.Point {
	d := b.Sub(a)
	cells, n := []image.Point{a}, max(d.X, -d.X, d.Y, -d.Y)
	for i := 1; i <= n; i++ {
		nearest := func(extent int) int { return int(math.Round(float64(i*extent)/float64(n) + nudge)) }
		cells = append(cells, a.Add(image.Pt(nearest(d.X), nearest(d.Y))))
	}
	return cells
}

func TestLineInEveryDirection(t *testing.T) {
	a := image.Pt(3, -2)
	for _, b := range offsetsIn(image.Rect(-20, -20, 21, 21), anyOffset) {
		line := grid.Line(a, b)
		for range line {
			break // the sequence starts again
		}
		got, back := slices.Collect(line), slices.Collect(grid.Line(b, a))
		slices.Reverse(back)
		if want := plainLine(a, b, -1e-6); !slices.Equal(got, want) || !slices.Equal(back, want) {
			t.Fatalf("Line(%v, %v) is %v, and back %v; want %v", a, b, got, back, want)
		}
	}
}

func TestLineBetweenTheFarthestPoints(t *testing.T) {
	a := image.Pt(math.MinInt, math.MaxInt)
	want := []image.Point{{0, 0}, {1, 0}, {2, -1}, {3, -1}, {4, -2}} // the slope is just under a half
	for p := range grid.Line(a, image.Pt(math.MaxInt, 0)) {
		if p.Sub(a) != want[0] {
			t.Fatalf("got the offset %v, want %v", p.Sub(a), want[0])
		}
		if want = want[1:]; len(want) == 0 {
			return
		}
	}
	t.Error("the line has ended early")
}

func TestSeesMatchesItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		m := gridtest.Mask(t, w, h)
		a := image.Pt(rapid.IntRange(-1, w).Draw(t, "x"), rapid.IntRange(-1, h).Draw(t, "y"))
		for _, b := range offsetsIn(m.Bounds().Inset(-1), anyOffset) {
			open := func(nudge float64) bool {
				return !slices.ContainsFunc(plainLine(a, b, nudge), func(p image.Point) bool { return p != a && p != b && !m.Has(p) })
			}
			if want := a.In(m.Bounds()) && b.In(m.Bounds()) && (open(-1e-6) || open(1e-6)); m.Sees(a, b) != want || m.Sees(b, a) != want {
				t.Fatalf("%v and %v see each other: want %v in\n%v", a, b, want, m)
			}
		}
	})
}

func TestRayRepeatsOneStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		g := gridtest.Graph(t, max(w, 1), max(h, 1))
		from := image.Pt(rapid.IntRange(-1, w).Draw(t, "x"), rapid.IntRange(-1, h).Draw(t, "y"))
		for _, step := range append(offsetsIn(image.Rect(-2, -2, 3, 3), anyOffset), image.Pt(64, 1)) {
			rules := g
			if max(step.X, -step.X, step.Y, -step.Y) > 1 {
				rules.Moves = grid.Offsets(step)
			}
			if rules.Validate() != nil {
				continue
			}
			if g.Open != nil && from.In(g.Bounds()) { // the ray is that from an open cell
				rules.Open = g.Open.Clone()
				rules.Open.Set(from, true)
			}
			var want []image.Point
			for p, ok := oracle.Step(rules, from, step); ok && p != from; p, ok = oracle.Step(rules, p, step) {
				want = append(want, p)
			}
			if got := slices.Collect(g.Ray(from, step)); !slices.Equal(got, want) {
				t.Fatalf("Ray(%v, %v) is %v, want %v", from, step, got, want)
			}
			for range g.Ray(from, step) {
				break // the loop panics if the ray goes on
			}
		}
	})
}

func TestRayEdges(t *testing.T) {
	open := grid.FullMask(5, 1)
	for _, c := range []struct {
		g    grid.Graph
		step image.Point
		want int
	}{
		{grid.Graph{Open: drawn("#.##.")}, image.Pt(1, 0), 2},
		{grid.Graph{Open: drawn("#.###"), WrapX: true}, image.Pt(1, 0), 4},
		{grid.Graph{Open: open}, image.Pt(math.MaxInt, 0), 0},
		{grid.Graph{Open: open}, image.Pt(1, 0), 3},
		{grid.Graph{Open: open, WrapX: true}, image.Pt(math.MinInt, 0), 4},
	} {
		cells := 0
		allocations := testing.AllocsPerRun(1, func() {
			cells = 0
			for range c.g.Ray(image.Pt(1, 0), c.step) {
				cells++
			}
		})
		if cells != c.want || allocations > 0 {
			t.Errorf("step %v: %d cells and %v allocations, want %d and none", c.step, cells, allocations, c.want)
		}
	}
}

// BenchmarkRay casts eight from every open cell. Plain code loops over Has.
func BenchmarkRay(b *testing.B) {
	open := gridtest.Noise(1, 128, 128, 0.9)
	cells, steps := slices.Collect(open.All()), grid.Eight.Steps()
	gridtest.Versus(b, "128x128", func(int) { sumByRay(grid.Graph{Open: open}, steps, cells) }, func(int) { sumBySliding(open, steps, cells) })
}

func sumByRay(g grid.Graph, steps, cells []image.Point) (n int) {
	for _, p := range cells {
		for _, d := range steps {
			for q := range g.Ray(p, d) {
				n += q.X
			}
		}
	}
	return n
}

func sumBySliding(open *grid.Mask, steps, cells []image.Point) (n int) {
	for _, p := range cells {
		for _, d := range steps {
			for q := p.Add(d); open.Has(q); q = q.Add(d) {
				n += q.X
			}
		}
	}
	return n
}
