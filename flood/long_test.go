package flood_test

// The random boards are small. These tests run the same checks on long, regular ones.

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// onLongGraphs runs check on a long board under each set of rules. The seed picks the boards.
func onLongGraphs(t *testing.T, seed uint64, check func(*testing.T, grid.Graph)) {
	t.Parallel()
	for name, g := range gridtest.LongGraphs(seed, 1) {
		t.Run(name, func(t *testing.T) { check(t, g) })
	}
}

// onLongBoards runs check on some long boards. The seed picks them.
func onLongBoards(t *testing.T, seed uint64, check func(*testing.T, *grid.Mask)) {
	t.Parallel()
	for name, m := range gridtest.LongSample(seed, 20) {
		t.Run(name, func(t *testing.T) { check(t, m) })
	}
}

// landmarks returns the first open cell of g, the last, and one halfway between.
func landmarks(g grid.Graph) (first, last, middle image.Point) {
	cells := oracle.Cells(g)
	return cells[0], cells[len(cells)-1], cells[len(cells)/2]
}

// terraces returns levels that rise and fall along the board, in flats of the given width.
func terraces(g grid.Graph, width int) *grid.Grid[uint8] {
	levels := grid.New[uint8](g.Bounds().Dx(), g.Bounds().Dy())
	for p := range levels.All() {
		levels.Set(p, []uint8{1, 2, 3, 2, 0}[(p.X+p.Y)/width%5])
	}
	return levels
}

func TestLabelOnLongBoards(t *testing.T) {
	var warm flood.Labeler
	onLongGraphs(t, 1, func(t *testing.T, g grid.Graph) {
		warm.Workers = (warm.Workers + 1) % 5
		labels := must(warm.Label(g))
		checkLabels(t, labels, g)
		checkBorders(t, g, labels)
		if !labels.Equal(must(flood.LabelRecursive(g))) {
			t.Error("Label and LabelRecursive differ")
		}
	})
}

func TestShapesOnLongBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	onLongGraphs(t, 2, func(t *testing.T, g grid.Graph) { checkShapes(t, g, must(flood.Label(g)), 3) })
}

func TestRegionsOnLongBoards(t *testing.T) {
	onLongGraphs(t, 3, func(t *testing.T, g grid.Graph) {
		values := terraces(g, 131)
		labels := must(flood.Regions(g, values))
		checkLabels(t, labels, restricted(g, func(p, q image.Point) bool { return values.At(p) == values.At(q) }))
		checkBorders(t, g, labels)
		if !labels.Equal(must(flood.RegionsFunc(g, values, flood.Tolerance[uint8](0)))) {
			t.Error("Regions and RegionsFunc differ")
		}
	})
}

func TestReachOnLongBoards(t *testing.T) {
	onLongGraphs(t, 4, func(t *testing.T, g grid.Graph) {
		first, last, _ := landmarks(g)
		for _, seed := range []image.Point{first, last} {
			if got, want := must(flood.Reach(g, seed)), plainReach(g, seed); !got.Equal(want) {
				t.Errorf("from %v: %d cells that are not the %d wanted", seed, got.Count(), want.Count())
			}
		}
	})
}

func TestFillsOnLongBoards(t *testing.T) {
	onLongGraphs(t, 5, func(t *testing.T, g grid.Graph) {
		first, _, middle := landmarks(g)
		checkFills(t, g, g, terraces(g, 300), first, 0, 9)
		checkFills(t, g, g, terraces(g, 300), middle, 1, 9)
	})
}

func TestDistancesOnLongBoards(t *testing.T) {
	onLongGraphs(t, 6, func(t *testing.T, g grid.Graph) {
		first, last, middle := landmarks(g)
		checkDistances(t, g, math.MaxInt, []image.Point{first}, 50)
		checkDistances(t, g, 150, []image.Point{last, middle}, 50)
	})
}

func TestBreadthFirstOnLongBoards(t *testing.T) {
	onLongGraphs(t, 7, func(t *testing.T, g grid.Graph) {
		first, last, _ := landmarks(g)
		checkBreadthFirst(t, g, []image.Point{last, first}, 100)
	})
}

func TestHeightsOnLongBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	onLongGraphs(t, 8, func(t *testing.T, g grid.Graph) {
		first, last, _ := landmarks(g)
		markers := grid.New[int32](g.Bounds().Dx(), g.Bounds().Dy())
		markers.Set(first, 1)
		markers.Set(last, 2)
		heights := grid.Map(terraces(g, 131), func(level uint8) int16 { return 200*int16(level) - 300 })
		checkHeights(t, g, heights, markers, grid.Select(markers, 1))
	})
}

func TestHolesAndStreamsOnLongBoards(t *testing.T) {
	onLongBoards(t, 9, func(t *testing.T, m *grid.Mask) {
		for i, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex} {
			checkFillHoles(t, m, moves)
			checkStream(t, grid.Graph{Open: m, Moves: moves}, 1+i)
			checkStream(t, grid.Graph{Open: m.Invert(), Moves: moves}, 1+i)
		}
	})
}

func TestDominoesOnLongBoards(t *testing.T) {
	onLongBoards(t, 10, func(t *testing.T, m *grid.Mask) {
		checkDominoes(t, m)
		// Without its first cell, a board may need every domino along it moved.
		first, _, _ := landmarks(grid.Graph{Open: m})
		m.Set(first, false)
		checkDominoes(t, m)
	})
}

func TestClearanceOnLongBoards(t *testing.T) {
	onLongBoards(t, 11, func(t *testing.T, m *grid.Mask) {
		if size := m.Bounds().Size(); min(size.X, size.Y) > 100 {
			t.Skip("the oracle takes the square of the area")
		}
		checkClearance(t, m)
	})
}

// No oracle can afford every length, but on hairpins and aisles the answers are formulas.
func TestCorridorsOfEveryLength(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	for n, way := range gridtest.EveryLength(3) {
		hairpin := corridors{
			open: gridtest.Hairpin(n), from: image.Pt(n-1, 0), to: image.Pt(n-1, 2),
			area: 2*n + 1, perimeter: 4*n + 4, steps: 2 * n,
		}
		aisles := corridors{
			open: gridtest.Aisles(n), from: image.Pt(n/2, 0), to: image.Pt(n/2, 4),
			area: 3*n + 4, perimeter: 6*n + 6, holes: 2, steps: 4 + 2*(n-1-n/2),
		}
		for _, c := range []corridors{hairpin, aisles} {
			if err := c.check(way); err != nil {
				t.Fatalf("%v, pointing %v: %v", c.open.Bounds().Max, way, err)
			}
		}
	}
}

// corridors is a board of one component, and what is known of it under Four.
type corridors struct {
	open                          *grid.Mask
	from, to                      image.Point
	area, perimeter, holes, steps int
}

func (c corridors) check(way gridtest.Way) error {
	g, from, to := grid.Graph{Open: way.Turn(c.open)}, way.Point(c.open, c.from), way.Point(c.open, c.to)
	labels := must(flood.Label(g))
	_, holes, err := flood.FillHoles(g.Open, grid.Four)
	if err != nil {
		return err
	}
	var streamed []int64
	for blob := range flood.Stream(repeated(g.Open, 1), grid.Four) {
		streamed = append(streamed, blob.Area)
	}
	if !slices.Equal(streamed, []int64{int64(c.area)}) {
		return fmt.Errorf("the streamed areas are %v, want only %d", streamed, c.area)
	}
	var lazySteps int
	for p, steps := range must(flood.BreadthFirst(g, from)) {
		if p == to {
			lazySteps = steps
		}
	}
	for _, measure := range []struct {
		name      string
		got, want int
	}{
		{"components", labels.Len(), 1},
		{"area", labels.Component(1).Area, c.area},
		{"perimeter", labels.Perimeter(1), c.perimeter},
		{"rings", len(labels.Outline(1)), 1 + c.holes},
		{"holes", holes, c.holes},
		{"cells reached", must(flood.Reach(g, from)).Count(), c.area},
		{"cells filled", must(flood.Fill(grid.Graph{}, labels.Grid().Clone(), from, 2)), c.area},
		{"cells on the path", len(must(flood.Distances(g, from)).Path(to)), c.steps + 1},
		{"steps of BreadthFirst", lazySteps, c.steps},
		{"dominoes", len(flood.Dominoes(g.Open)), c.area / 2},
	} {
		if measure.got != measure.want {
			return fmt.Errorf("%s: %d, want %d", measure.name, measure.got, measure.want)
		}
	}
	return nil
}
