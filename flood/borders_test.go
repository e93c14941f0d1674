package flood_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// sidesOf returns the steps across the sides of a cell.
func sidesOf(g grid.Graph) []image.Point {
	if g.Moves.Equal(grid.Hex) {
		return grid.Hex.Steps()
	}
	return grid.Four.Steps()
}

// anyLabels labels a graph of any kind with warm, or else finds its regions.
func anyLabels(t *rapid.T, warm *flood.Labeler) (grid.Graph, *flood.Labels) {
	g := anyGraph(t)
	kinds := rapid.SampledFrom([]int{1, 2, 1, 3, 6}).Draw(t, "kinds of value")
	if kinds == 1 {
		return g, must(warm.Label(g))
	}
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "value seed"), 0))
	values := grid.Map(grid.New[bool](g.Bounds().Dx(), g.Bounds().Dy()), func(bool) int { return rng.IntN(kinds) })
	return g, must(flood.Regions(g, values))
}

func checkBorders(t rapid.TB, g grid.Graph, got *flood.Labels) {
	labels := got.Grid()
	perimeters, contacts := make([]int, got.Len()+1), map[[2]int]int{}
	adjoin := map[[2]image.Point]bool{}
	for _, p := range oracle.Cells(g) {
		for _, d := range sidesOf(g) {
			q := oracle.Shift(g, p, d)
			b, _ := labels.Get(q)
			a := labels.At(p)
			if a != b {
				perimeters[a]++
			}
			if a < b {
				contacts[[2]int{int(a), int(b)}]++
				adjoin[[2]image.Point{p, q}] = true
			}
		}
	}

	for id := 1; id <= got.Len(); id++ {
		if got.Perimeter(id) != perimeters[id] {
			t.Fatalf("Perimeter(%d) = %d, want %d, in\n%v", id, got.Perimeter(id), perimeters[id], labels)
		}
	}
	list := got.Contacts()
	if len(list) != len(contacts) {
		t.Fatalf("%d contacts, want %d", len(list), len(contacts))
	}
	for i, c := range list {
		if c.Sides != contacts[[2]int{c.A, c.B}] || !adjoin[c.Cells] || got.At(c.Cells[0]) != c.A || got.At(c.Cells[1]) != c.B {
			t.Fatalf("contact %+v is wrong in\n%v", c, labels)
		}
		if i > 0 && (list[i-1].A > c.A || list[i-1].A == c.A && list[i-1].B >= c.B) {
			t.Fatalf("contact %+v comes after %+v", c, list[i-1])
		}
	}
}

func TestBordersMatchOracle(t *testing.T) {
	var warm flood.Labeler
	checkOften(t, func(t *rapid.T) {
		g, labels := anyLabels(t, &warm)
		checkBorders(t, g, labels)
	})
}

func TestShapesOfRegularBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	// Each column of the top row is a region. So is the rest, which meets them
	// all once from above and, across the seam, once from below.
	fringe := pattern{"fringe", func(x, y, _ int) int { return (1 + x%2) * (1 - min(y, 1)) }}
	for _, p := range []pattern{diagonals, rings, squares, comb, fringe} {
		for _, n := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 17, 63, 64, 65} {
			for _, g := range []grid.Graph{{}, {Moves: grid.Eight, WrapY: true}, {Moves: grid.Hex, WrapX: true}} {
				g.Open = grid.FullMask(n, n)
				labels := must(flood.Regions(g, p.grid(n)))
				checkBorders(t, g, labels)
				checkShapes(t, g, labels, 40)
			}
		}
	}
}
