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

// A board is a mask with a grid that numbers its cells: odd in the mask, and even outside it.
type board struct {
	*grid.Mask
	numbers *grid.Grid[int]
	memory  []int // that of numbers, whose rows have gaps between them
}

func drawBoard(t *rapid.T, first int) board {
	w, h := gridtest.Size(t)
	if rapid.IntRange(0, 9).Draw(t, "square") == 9 {
		h, _ = gridtest.Size(t)
	}
	stride := w + rapid.IntRange(0, 3).Draw(t, "gap")
	b := board{Mask: gridtest.Mask(t, w, h), memory: make([]int, stride*h)}
	b.numbers = must(grid.FromSlice(b.memory, w, h, stride))
	for p := range b.numbers.All() {
		b.numbers.Set(p, 2*(first+p.Y*w+p.X))
	}
	for p := range b.All() {
		b.numbers.Set(p, b.numbers.At(p)+1)
	}
	return b
}

// checkBoth compares the same result, from a grid and from its mask, with want.
func checkBoth(t *rapid.T, name string, g *grid.Grid[int], m *grid.Mask, size image.Point, want func(image.Point) int) {
	if g.Bounds().Max != size {
		t.Fatalf("%s: the size is %v, want %v", name, g.Bounds().Max, size)
	}
	for p, v := range g.All() {
		if v != want(p) {
			t.Fatalf("%s: %v holds %d, want %d", name, p, v, want(p))
		}
	}
	checkMask(t, name, m, size.X, size.Y, func(p image.Point) bool { return want(p)%2 == 1 })
}

func drawPoint(t *rapid.T, near image.Rectangle) image.Point {
	coordinate := func(side int) int {
		if rapid.IntRange(0, 15).Draw(t, "far") == 15 {
			return rapid.SampledFrom([]int{math.MinInt, math.MinInt + 1, math.MaxInt - 1, math.MaxInt}).Draw(t, "extreme")
		}
		return rapid.IntRange(-side/2-1, side+1).Draw(t, "coordinate")
	}
	return image.Pt(coordinate(near.Dx()), coordinate(near.Dy()))
}

// drawRectangle may give an empty or a reversed one.
func drawRectangle(t *rapid.T, near image.Rectangle) image.Rectangle {
	r := image.Rectangle{Min: drawPoint(t, near), Max: drawPoint(t, near)}
	if rapid.IntRange(0, 4).Draw(t, "as drawn") < 4 {
		return r.Canon()
	}
	return r
}

func TestTurnsMatchTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBoard(t, 1)
		size, old := b.Bounds().Max, b.numbers.Clone()
		checkBoth(t, "Mirror", b.numbers.Mirror(), b.Mirror(), size, func(p image.Point) int { return old.At(image.Pt(size.X-1-p.X, p.Y)) })
		checkBoth(t, "Transpose", b.numbers.Transpose(), b.Transpose(), image.Pt(size.Y, size.X), func(p image.Point) int { return old.At(image.Pt(p.Y, p.X)) })

		want, whole := old, 4*rapid.SampledFrom([]int{0, -1, 1, math.MinInt / 4, math.MaxInt / 4}).Draw(t, "whole turns")
		for quarters := whole; quarters-whole < 4; quarters++ {
			g, m := b.numbers.Rotate(quarters), b.Rotate(quarters)
			checkBoth(t, fmt.Sprint("Rotate ", quarters), g, m, want.Bounds().Max, want.At)
			g.Fill(g.Bounds(), 0) // it is a copy, even after a whole turn
			m.Fill(m.Bounds(), false)
			turned := grid.New[int](want.Bounds().Dy(), want.Bounds().Dx())
			for p, v := range want.All() {
				turned.Set(image.Pt(want.Bounds().Dy()-1-p.Y, p.X), v)
			}
			want = turned
		}
		checkBoth(t, "the receiver", b.numbers, b.Mask, size, old.At)
	})
}

// Turning walls must give the walls of the turned drawing.
func TestWallsTurnWithTheirCells(t *testing.T) {
	drawing := gridtest.Noise(1, 21, 15, 0.5)
	walls := must(grid.WallsFromMask(drawing))
	check := func(name string, got *grid.Grid[grid.Walls], turned *grid.Mask) {
		if want := must(grid.WallsFromMask(turned)); !got.Equal(want) {
			t.Errorf("%s gives\n%v\nwant\n%v", name, got, want)
		}
	}
	for quarters := -1; quarters < 5; quarters++ {
		check(fmt.Sprint("Rotate ", quarters), walls.Rotate(quarters), drawing.Rotate(quarters))
	}
	check("Mirror", walls.Mirror(), drawing.Mirror())
	check("Transpose", walls.Transpose(), drawing.Transpose())
}

func TestTransposeEverySmallSize(t *testing.T) {
	for side := range 67 {
		m := gridtest.Noise(1, side, side/2+1, 0.5)
		checkMask(t, "Transpose", m.Transpose(), side/2+1, side, func(p image.Point) bool { return m.Has(image.Pt(p.Y, p.X)) })
	}
}

func TestRectanglesMatchTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, other := drawBoard(t, 1), drawBoard(t, 1e6)
		for range 8 {
			old, r := b.numbers.Clone(), drawRectangle(t, b.Bounds())
			part := r.Intersect(b.Bounds())
			checkBoth(t, "Crop", b.numbers.Crop(r), b.Crop(r), part.Size(), func(p image.Point) int { return old.At(p.Add(part.Min)) })

			src, at := rapid.SampledFrom([]*board{&b, &other}).Draw(t, "source"), drawPoint(t, b.Bounds())
			source, fill := src.numbers.Clone(), rapid.IntRange(2, 3).Draw(t, "fill")
			b.numbers.Paste(at, src.numbers)
			b.Paste(at, src.Mask)
			b.numbers.Fill(r, fill)
			b.Fill(r, fill%2 == 1)
			checkBoth(t, "Paste and Fill", b.numbers, b.Mask, old.Bounds().Max, func(p image.Point) int {
				if p.In(r) {
					return fill
				} else if v, ok := source.Get(p.Sub(at)); ok {
					return v
				}
				return old.At(p)
			})
		}
		if written := len(slices.DeleteFunc(b.memory, func(v int) bool { return v == 0 })); written != b.Bounds().Dx()*b.Bounds().Dy() {
			t.Fatalf("%d elements have been written, so some are between the rows", written)
		}
	})
}

func TestPasteBetweenViewsOfOneSlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		memory := make([]int, 64)
		for i := range memory {
			memory[i] = i
		}
		view := func() *grid.Grid[int] {
			return must(grid.FromSlice(memory[rapid.IntRange(0, 20).Draw(t, "start"):], 4, 5, rapid.IntRange(4, 9).Draw(t, "stride")))
		}
		dst, src := view(), view()
		want, at := dst.Clone(), drawPoint(t, dst.Bounds())
		want.Paste(at, src.Clone())
		dst.Paste(at, src)
		if !dst.Equal(want) {
			t.Fatalf("got\n%v\nwant\n%v", dst, want)
		}
	})
}

func TestNilArguments(t *testing.T) {
	m := grid.NewMask(1, 1)
	for name, call := range map[string]func(){
		"And":        func() { m.And(nil) },
		"Xor":        func() { m.Xor(nil) },
		"Mask.Paste": func() { m.Paste(image.Point{}, nil) },
		"Grid.Paste": func() { grid.New[int](1, 1).Paste(image.Point{}, nil) },
	} {
		if got := panicOf(call); !strings.HasPrefix(got, "grid: ") || !strings.Contains(got, "a nil") {
			t.Errorf("%s panics with %q", name, got)
		}
	}
	if _, err := grid.WallsFromMask(nil); err == nil || !strings.Contains(err.Error(), "is nil") {
		t.Errorf("WallsFromMask: %v", err)
	}
}

func BenchmarkTransform(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, side := range []int{4, 1024} {
		m, g := gridtest.Noise(1, side, side, 0.5), grid.New[int32](side, side)
		inner := image.Rect(1, 1, side-1, side-1)
		plainMask := func(size image.Point, from func(x, y int) image.Point) {
			out := grid.NewMask(size.X, size.Y)
			for y := range size.Y {
				for x := range size.X {
					out.Set(image.Pt(x, y), m.Has(from(x, y)))
				}
			}
		}
		for _, job := range []struct {
			name string
			run  func()
		}{
			{"Grid.Rotate", func() { g.Rotate(1) }},
			{"Grid.Rotate/plain", func() {
				out := grid.New[int32](side, side)
				for y := range side {
					for x, v := range g.Row(y) {
						out.Set(image.Pt(side-1-y, x), v)
					}
				}
			}},
			{"Mask.Rotate", func() { m.Rotate(1) }},
			{"Mask.Rotate/plain", func() { plainMask(m.Bounds().Max, func(x, y int) image.Point { return image.Pt(y, side-1-x) }) }},
			{"Mask.Crop", func() { m.Crop(inner) }},
			{"Mask.Crop/plain", func() { plainMask(inner.Size(), func(x, y int) image.Point { return image.Pt(x+1, y+1) }) }},
		} {
			b.Run(fmt.Sprint(side, "/", job.name), func(b *testing.B) {
				for b.Loop() {
					job.run()
				}
			})
		}
	}
}
