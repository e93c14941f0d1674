package grid_test

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

func checkNeighbors(t rapid.TB, g grid.Graph) {
	for p := range grid.FullMask(g.Bounds().Dx(), g.Bounds().Dy()).All() {
		if got, want := slices.Collect(g.Neighbors(p)), oracle.Neighbors(g, p); !slices.Equal(got, want) {
			t.Fatalf("Neighbors(%v) = %v, want %v", p, got, want)
		}
	}
}

func TestNeighborsMatchOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		g := gridtest.Graph(t, w, h)
		checkNeighbors(t, g)
	})
}

func TestNeighborsOfTheCorner(t *testing.T) {
	walls := func(rows ...[]grid.Walls) *grid.Grid[grid.Walls] { return must(grid.FromRows(rows)) }
	full := grid.FullMask(2, 2)
	for name, c := range map[string]struct {
		g    grid.Graph
		want []image.Point
	}{
		"the zero moves are Four": {grid.Graph{Open: full}, []image.Point{{1, 0}, {0, 1}}},
		"no offsets are no moves": {grid.Graph{Open: full, Moves: grid.Offsets()}, nil},
		"Eight cuts a corner":     {grid.Graph{Open: drawn("#.\n##"), Moves: grid.Eight}, []image.Point{{0, 1}, {1, 1}}},
		"EightNoCut does not":     {grid.Graph{Open: drawn("#.\n##"), Moves: grid.EightNoCut}, []image.Point{{0, 1}}},
		"a wall on the far side":  {grid.Graph{Walls: walls([]grid.Walls{0, grid.West})}, nil},
		"a wall on one way round": {grid.Graph{Walls: walls([]grid.Walls{0, grid.South}, []grid.Walls{0, 0}), Moves: grid.Eight}, []image.Point{{1, 0}, {0, 1}}},
		"two moves onto one cell": {grid.Graph{Open: grid.FullMask(2, 1), WrapX: true, WrapY: true, Moves: grid.Eight}, []image.Point{{1, 0}}},
		"a huge leap wraps":       {grid.Graph{Open: full, WrapX: true, Moves: grid.Offsets(image.Pt(math.MaxInt, 0))}, []image.Point{{1, 0}}},
		"a closed cell has none":  {grid.Graph{Open: drawn(".#")}, nil},
	} {
		if diff := cmp.Diff(c.want, slices.Collect(c.g.Neighbors(image.Pt(0, 0)))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func checkPanics(t *testing.T, cells iter.Seq[image.Point], message string) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, message) {
			t.Errorf("the panic is %q, want %q", got, message)
		}
	}()
	for p := range cells {
		t.Errorf("%v is yielded", p)
	}
}

func TestValidate(t *testing.T) {
	walls := grid.New[grid.Walls](5, 2)
	for i, g := range []grid.Graph{
		{}, {Open: grid.NewMask(2, 5), Walls: walls}, {Walls: walls, Moves: grid.Hex}, {Walls: walls, Moves: grid.Offsets(image.Pt(0, -2))},
	} {
		if err := g.Validate(); !errors.Is(err, grid.ErrInvalidGraph) {
			t.Errorf("graph %d: %v, want ErrInvalidGraph", i, err)
		}
		checkPanics(t, g.Neighbors(image.Point{}), g.Validate().Error())
		checkPanics(t, g.Ray(image.Point{}, image.Pt(1, 0)), g.Validate().Error())
	}
	checkPanics(t, grid.Graph{Walls: walls}.Ray(image.Point{}, image.Pt(2, 0)), "Walls have no meaning for the step (2,0)")
	for i, g := range []grid.Graph{{Open: grid.NewMask(0, 0)}, {Walls: walls, Moves: grid.EightNoCut}, {Open: grid.NewMask(5, 2), Walls: walls}} {
		if err := g.Validate(); err != nil {
			t.Errorf("valid graph %d: %v", i, err)
		}
	}
}

func TestNeighborhoodsAreKnownByWhatTheyHold(t *testing.T) {
	for want, n := range map[string]grid.Neighborhood{
		"Four":                 grid.Leaper(0, -1),
		"Knight":               grid.Leaper(-2, 1),
		"Eight":                grid.Offsets(grid.EightNoCut.Steps()...),
		"EightNoCut":           grid.EightNoCut,
		"Hex":                  grid.Hex,
		"Offsets[]":            grid.Leaper(0, 0),
		"Offsets[(1,0) (0,1)]": grid.Offsets(image.Pt(0, 1), image.Pt(0, 0), image.Pt(1, 0), image.Pt(0, 1)),
	} {
		if got := n.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	steps := []image.Point{{1, 0}}
	n := grid.Offsets(steps...)
	steps[0].X, n.Steps()[0].X = 2, 3
	if diff := cmp.Diff(grid.Offsets(image.Pt(1, 0)), n); diff != "" {
		t.Errorf("a neighborhood shares its steps:\n%s", diff)
	}
}

// The walls are a view of a wider slice, whose spare cells are walled all round.
func TestNeighborsOverAViewOfWalls(t *testing.T) {
	g := grid.Graph{Walls: must(grid.FromSlice([]grid.Walls{0, 0, 15, 0, grid.West}, 2, 2, 3))}
	if diff := cmp.Diff([]image.Point{{0, 0}}, slices.Collect(g.Neighbors(image.Pt(0, 1)))); diff != "" {
		t.Error(diff)
	}
}

func TestNeighborsStopWhenAsked(t *testing.T) {
	full := grid.FullMask(3, 3)
	for i, g := range []grid.Graph{{Open: full}, {Open: full, Moves: grid.EightNoCut}, {Open: full, WrapX: true}} {
		calls := 0
		g.Neighbors(image.Pt(0, 1))(func(image.Point) bool {
			calls++
			return false
		})
		if calls != 1 {
			t.Errorf("graph %d: %d cells were yielded, want 1", i, calls)
		}
	}
}

// BenchmarkNeighbors visits the neighbors of every cell. On a plain mask it also
// times the loop over Has that a caller could write instead.
// BenchmarkNeighbors visits those of every open cell. Plain code loops over Has.
func BenchmarkNeighbors(b *testing.B) {
	open := gridtest.Blocks(1, 128, 128, 0.8, image.Pt(4, 4))
	cells, steps := slices.Collect(open.All()), grid.Four.Steps()
	gridtest.Versus(b, "128x128", func(int) { sumByNeighbors(grid.Graph{Open: open}, cells) }, func(int) { sumByHas(open, steps, cells) })
}

func sumByHas(open *grid.Mask, steps, cells []image.Point) (n int) {
	for _, p := range cells {
		for _, d := range steps {
			if q := p.Add(d); open.Has(q) {
				n += q.X
			}
		}
	}
	return n
}

func sumByNeighbors(g grid.Graph, cells []image.Point) (n int) {
	for _, p := range cells {
		for q := range g.Neighbors(p) {
			n += q.X
		}
	}
	return n
}
