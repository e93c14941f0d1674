package flood_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// without returns g with the cell p closed. Under both EightNoCut and Allow, it only bars p's steps.
func without(g grid.Graph, p image.Point) (h grid.Graph, stillOpen bool) {
	if allow := g.Allow; allow != nil && g.Moves.Equal(grid.EightNoCut) {
		g.Allow = func(from, to image.Point) bool { return from != p && to != p && allow(from, to) }
		return g, true
	}
	open := grid.NewMask(g.Bounds().Dx(), g.Bounds().Dy())
	for _, q := range oracle.Cells(g) {
		open.Set(q, q != p)
	}
	g.Open = open
	return g, false
}

// checkCuts removes each of the cells in turn.
func checkCuts(t rapid.TB, g grid.Graph, cells []image.Point, from image.Point, goals []image.Point) {
	reaches := func(g grid.Graph) bool {
		return slices.ContainsFunc(goals, must(flood.Reach(g, from)).Has)
	}
	cuts, separators := must(flood.CutCells(g)), must(flood.Separators(g, from, goals...))
	components, joined := must(flood.Label(g)).Len(), reaches(g)
	for _, p := range cells {
		h, stillOpen := without(g, p)
		parts := must(flood.Label(h)).Len()
		if stillOpen {
			parts--
		}
		if want := parts > components; cuts.Has(p) != want {
			t.Fatalf("%v is a cut cell: %t; want %t", p, !want, want)
		}
		if want := joined && (p == from || !reaches(h)); separators.Has(p) != want {
			t.Fatalf("%v separates %v from %v: %t; want %t", p, from, goals, !want, want)
		}
	}
	for p := range cuts.Or(separators).All() {
		if !g.Has(p) {
			t.Fatalf("the closed cell %v is marked", p)
		}
	}
}

func TestCutsEqualRemovingEachCell(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		g := gridtest.Graph(t, rapid.IntRange(1, 9).Draw(t, "w"), rapid.IntRange(1, 7).Draw(t, "h"))
		if cells := oracle.Cells(g); len(cells) > 0 {
			cell := rapid.SampledFrom(cells)
			checkCuts(t, g, cells, cell.Draw(t, "from"), rapid.SliceOfN(cell, 0, 3).Draw(t, "goals"))
		}
	})
}

func TestCutsOnLongBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	for name, g := range gridtest.LongGraphs(3, 1) {
		t.Run(name, func(t *testing.T) {
			cells := oracle.Cells(g)
			from, goal := cells[0], cells[len(cells)-1]
			rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
			checkCuts(t, g, append(cells[:min(len(cells), 8)], from, goal), from, []image.Point{goal})
		})
	}
}

func TestSmallCuts(t *testing.T) {
	for board, want := range map[string][]image.Point{"...": {{1, 0}}, "..\n..": nil, "..\n.#": {{0, 0}}, "": nil} {
		if got := slices.Collect(must(flood.CutCells(grid.Graph{Open: drawn(board).Invert()})).All()); !slices.Equal(got, want) {
			t.Errorf("%q: got %v; want %v", board, got, want)
		}
	}
}

func TestCutsOfAMillionCellsInARow(t *testing.T) {
	gridtest.SkipIfShort(t)
	g := grid.Graph{Open: serpentine(1414)}
	ends := []image.Point{{0, 0}, {0, 1413}}
	if !g.Has(ends[1]) {
		ends[1].X = 1413
	}
	if cuts, separators := must(flood.CutCells(g)).Count(), must(flood.Separators(g, ends[0], ends[1])).Count(); cuts != g.Open.Count()-2 || separators != cuts+2 {
		t.Errorf("%d cut cells and %d separators among %d", cuts, separators, g.Open.Count())
	}
}

func TestCutErrors(t *testing.T) {
	g, open, closed := grid.Graph{Open: drawn("#.")}, image.Pt(0, 0), image.Pt(1, 0)
	failure := func(_ *grid.Mask, err error) error { return err }
	for _, c := range []struct {
		err, is error
		text    string
	}{
		{failure(flood.CutCells(grid.Graph{})), grid.ErrInvalidGraph, "flood: "},
		{failure(flood.Separators(grid.Graph{}, open)), grid.ErrInvalidGraph, "flood: "},
		{failure(flood.Separators(g, closed, open)), grid.ErrBlocked, "flood: start (1,0)"},
		{failure(flood.Separators(g, open, image.Pt(0, 1))), grid.ErrOutside, "flood: goal (0,1)"},
	} {
		if !errors.Is(c.err, c.is) || !strings.HasPrefix(c.err.Error(), c.text) {
			t.Errorf("got %v; want %q and %v", c.err, c.text, c.is)
		}
	}
}

func TestCutCellsOfTooManyCells(t *testing.T) {
	flood.SetMaxCutCells(t, 6)
	for w, refused := range map[int]bool{6: false, 7: true} {
		if _, err := flood.CutCells(grid.Graph{Open: grid.FullMask(w, 1)}); (err != nil) != refused {
			t.Errorf("%d cells: %v", w, err)
		}
	}
}

// serpentine returns one corridor that fills a square.
func serpentine(side int) *grid.Mask {
	m := grid.FullMask(side, side)
	for p := range m.All() {
		m.Set(p, p.Y%2 == 0 || p.X == (1-p.Y/2%2)*(side-1))
	}
	return m
}

// plainCutCells is the textbook recursion, for four moves.
func plainCutCells(open []bool, side int) []bool {
	order, cuts, clock := make([]int32, len(open)), make([]bool, len(open)), int32(0)
	var visit func(x, y int, root bool) int32
	visit = func(x, y int, root bool) int32 {
		clock++
		i, low, children := y*side+x, clock, 0
		order[i] = clock
		for _, q := range [...]image.Point{{x, y - 1}, {x - 1, y}, {x + 1, y}, {x, y + 1}} {
			switch j := q.Y*side + q.X; {
			case uint(q.X) >= uint(side) || uint(q.Y) >= uint(side) || !open[j]:
			case order[j] != 0:
				low = min(low, order[j])
			default:
				below := visit(q.X, q.Y, false)
				low, children = min(low, below), children+1
				cuts[i] = cuts[i] || below >= order[i] && (!root || children > 1)
			}
		}
		return low
	}
	for i := range open {
		if open[i] && order[i] == 0 {
			visit(i%side, i/side, true)
		}
	}
	return cuts
}
