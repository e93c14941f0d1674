package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

func TestTouchingRegionsDiffer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(1, 24).Draw(t, "w"), rapid.IntRange(1, 24).Draw(t, "h")
		value := rapid.IntRange(0, rapid.IntRange(1, 9).Draw(t, "kinds"))
		values := grid.Map(grid.New[int](w, h), func(int) int { return value.Draw(t, "value") })
		regions, err := flood.Regions(grid.Graph{}, values)
		if err != nil {
			t.Fatal(err)
		}
		g := full(w, h)
		g.Moves, g.WrapX = grid.Eight, rapid.Bool().Draw(t, "WrapX")
		img, err := Picture{Graph: g, Labels: regions.Grid(), CellSize: 1}.Image()
		if err != nil {
			t.Fatal(err)
		}
		first := map[int]image.Point{}
		for p := range g.Open.All() {
			if q, ok := first[regions.At(p)]; !ok {
				first[regions.At(p)] = p
			} else if img.At(p.X, p.Y) != img.At(q.X, q.Y) {
				t.Fatalf("%v and %v are of one region but differ in color", p, q)
			}
			for q := range g.Neighbors(p) {
				if regions.At(p) != regions.At(q) && img.At(p.X, p.Y) == img.At(q.X, q.Y) {
					t.Fatalf("%v and %v touch and share a color", p, q)
				}
			}
		}
	})
}

func distance(a, b color.RGBA) float64 {
	return math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B))
}

func TestPaletteIsDistinct(t *testing.T) {
	all := append(palette[:], openColor, closedColor)
	for i, a := range all {
		for _, b := range all[:i] {
			if distance(a, b) < 55 || ansiColor(a) == ansiColor(b) {
				t.Errorf("%v and %v are too close, in an image or on a terminal", a, b)
			}
		}
	}
}
