package flood_test

import (
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// checkBreadthFirst breaks out of one loop after stop cells, and runs another to its end.
func checkBreadthFirst(t rapid.TB, g grid.Graph, sources []image.Point, stop int) {
	want, _ := plainSteps(g, math.MaxInt, sources)
	cells, err := flood.BreadthFirst(g, sources...)
	if err != nil {
		t.Fatal(err)
	}
	clear(sources) // the sequence must not depend on the caller's slice

	for range cells {
		stop--
		if stop < 0 {
			break
		}
	}

	got, last := map[image.Point]int{}, 0
	for p, steps := range cells {
		if _, again := got[p]; again || steps < last {
			t.Fatalf("%v at %d steps is a repeat, or out of order", p, steps)
		}
		got[p], last = steps, steps
	}
	if !maps.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestBreadthFirstAgreesWithPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, sources := drawGraphAndSources(t)
		checkBreadthFirst(t, g, sources, rapid.IntRange(0, 20).Draw(t, "stop"))
	})
}

// A search changes from tiles to a field between 2,048 cells and 2²⁰, with up to 32 moves.
// An Allow keeps it in tiles.
func TestBreadthFirstChangesEngine(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, c := range []struct {
		w, h  int
		moves grid.Neighborhood
	}{
		{64, 32, grid.Eight}, {683, 3, grid.Hex}, {70, 70, grid.Four}, {70, 70, grid.EightNoCut}, {70, 70, grid.Knight},
		{70, 40, grid.Box(5, 1)}, {70, 40, grid.Box(3, 2)}, {1024, 1024, grid.Four}, {1025, 1024, grid.Four},
	} {
		for _, wrap := range []bool{false, true} {
			g := grid.Graph{Open: gridtest.Blocks(1, c.w, c.h, 0.85, image.Pt(1, 1+c.h/128)), Moves: c.moves, WrapX: wrap}
			g.Open.Fill(image.Rect(0, 0, 30, 2), true)
			sources := []image.Point{{29, 1}, {0, 0}, {29, 1}}
			first := func(g grid.Graph) (cells [][3]int) {
				for p, steps := range must(flood.BreadthFirst(g, sources...)) {
					if cells = append(cells, [3]int{p.X, p.Y, steps}); len(cells) == 9000 {
						break
					}
				}
				return cells
			}
			if !slices.Equal(first(g), first(restricted(g, func(_, _ image.Point) bool { return true }))) {
				t.Errorf("%dx%d by %v: the order differs from that in tiles", c.w, c.h, c.moves)
			}
		}
	}
	g := grid.Graph{Open: grid.FullMask(70, 70)} // more sources than the 38 cells that it finds in tiles
	checkBreadthFirst(t, g, slices.Collect(g.Open.All())[:50], 38)
}

func BenchmarkShortSearch(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, side := range []int{64, 16384} {
		g := grid.Graph{Open: grid.FullMask(side, side)}
		b.Run(g.Bounds().Max.String(), func(b *testing.B) {
			for b.Loop() {
				cells, _ := flood.BreadthFirst(g, image.Pt(side/2, side/2))
				for _, steps := range cells {
					if steps > 20 {
						break
					}
				}
			}
		})
	}
}
