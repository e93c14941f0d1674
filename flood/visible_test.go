package flood_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func within(from, p image.Point, radius float64) bool {
	d := p.Sub(from)
	return math.Sqrt(float64(d.X*d.X+d.Y*d.Y)) <= radius
}

// plainVisible asks Sees of each cell, and so leaves out the walls.
func plainVisible(m *grid.Mask, from image.Point, radius float64) *grid.Mask {
	seen, r := grid.NewMask(m.Bounds().Dx(), m.Bounds().Dy()), int(min(radius, 1e6))
	box := image.Rect(-r, -r, r+1, r+1).Add(from).Intersect(m.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if p := image.Pt(x, y); m.Has(p) && within(from, p, radius) && m.Sees(from, p) {
				seen.Set(p, true)
			}
		}
	}
	return seen
}

// plainLit sends a beam between each two slopes at which a cell begins or ends,
// and returns the cells where the beams stop.
func plainLit(m *grid.Mask, from image.Point, radius float64) *grid.Mask {
	lit, slopes := grid.NewMask(m.Bounds().Dx(), m.Bounds().Dy()), []float64{-1, 1}
	for depth := 1; depth < max(m.Bounds().Dx(), m.Bounds().Dy()); depth++ {
		for column := -depth; column < depth; column++ {
			slopes = append(slopes, (float64(column)+0.5)/float64(depth))
		}
	}
	slices.Sort(slopes)
	slopes = slices.Compact(slopes)
	for _, ahead := range grid.Four.Steps() {
		for i, high := range slopes[1:] {
			p := from
			for depth := 1; m.Has(p); depth++ {
				column := int(math.Round(float64(depth) * (slopes[i] + high) / 2))
				p = from.Add(ahead.Mul(depth)).Add(image.Pt(ahead.Y, ahead.X).Mul(column))
			}
			if p.In(m.Bounds()) && within(from, p, radius) {
				lit.Set(p, true)
			}
		}
	}
	return lit
}

func checkVisible(t rapid.TB, m *grid.Mask, from image.Point, radius float64) {
	t.Helper()
	got, err := flood.Visible(m, from, radius)
	if err != nil {
		t.Fatal(err)
	}
	want := plainVisible(m, from, radius)
	if size := m.Bounds().Size(); max(size.X, size.Y) <= 70 {
		want = want.Or(plainLit(m, from, radius))
	} else {
		got = got.And(m)
	}
	if !got.Equal(want) {
		t.Fatalf("%v\nfrom %v within %v shows\n%v\nwant\n%v", m, from, radius, got, want)
	}
}

func TestVisibleMatchesSees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		m := gridtest.Mask(t, w+1, 3*h+1)
		for range 4 {
			from := image.Pt(rapid.IntRange(0, w).Draw(t, "x"), rapid.IntRange(0, 3*h).Draw(t, "y"))
			m.Set(from, true)
			checkVisible(t, m, from, math.Inf(1))
			checkVisible(t, m, from, rapid.Float64Range(0, 20).Draw(t, "radius"))
		}
	})
}

func TestVisibleAmongPillars(t *testing.T) {
	gridtest.SkipIfShort(t)
	for gap := 2; gap <= 9; gap++ {
		for _, size := range []image.Point{{40, 40}, {200, 150}, {1200, 5}, {5, 1200}} {
			m := grid.FullMask(size.X, size.Y)
			for p := range m.Clone().All() {
				m.Set(p, p.X%gap != 1 || p.Y%gap != 1)
			}
			checkVisible(t, m, image.Pt(size.X/2/gap*gap, size.Y/2), math.Inf(1))
		}
	}
}

func TestVisibleAtEachExactRadius(t *testing.T) {
	for n := range 200 {
		radius := math.Sqrt(float64(n))
		checkVisible(t, grid.FullMask(16, 16), image.Pt(1, 0), radius)
		checkVisible(t, grid.FullMask(16, 16), image.Pt(1, 0), math.Nextafter(radius, 0))
	}
	checkVisible(t, grid.FullMask(16, 16), image.Pt(1, 0), math.MaxFloat64)
}

func TestARoomShowsAllItsWalls(t *testing.T) {
	for w := 1; w <= 70; w += 3 {
		floor := grid.NewMask(w+4, 9)
		floor.Fill(floor.Bounds().Inset(2), true)
		for from := range floor.All() {
			if got, err := flood.Visible(floor, from, math.Inf(1)); err != nil || !got.Equal(floor.Grow(grid.Eight)) {
				t.Fatalf("from %v: %v\n%v", from, err, got)
			}
		}
	}
}

func TestVisibleFromADoorway(t *testing.T) {
	seen := must(flood.Visible(grid.Select(grid.MustParse("..+.."), '.'), image.Pt(2, 0), math.Inf(1)))
	if seen.String() != "#####" {
		t.Errorf("got %v, want all five cells", seen)
	}
}

func TestVisibleErrors(t *testing.T) {
	m := grid.Select(grid.MustParse(".#"), '.')
	for _, c := range []struct {
		m      *grid.Mask
		x      int
		radius float64
		is     error
		text   string
	}{
		{nil, 0, 1, grid.ErrInvalidGraph, "the mask is nil"},
		{m, 2, 1, grid.ErrOutside, "(2,0)"},
		{m, 0, -1, nil, "radius is -1"},
		{m, 0, math.NaN(), nil, "radius is NaN"},
	} {
		got, err := flood.Visible(c.m, image.Pt(c.x, 0), c.radius)
		if got != nil || err == nil || c.is != nil && !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("got %v and the error %v, want %q", got, err, c.text)
		}
	}
}
