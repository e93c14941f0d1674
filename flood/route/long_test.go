package route

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// enginesOf returns each engine that can serve f, for one goal.
func enginesOf(f *Finder) []engine {
	engines := []engine{byAStar}
	if f.laidLanes() != nil {
		engines = append(engines, byJumpPoints)
	}
	if f.laidLanes() != nil && f.graph.Moves.Equal(grid.Four) {
		engines = append(engines, byHadlock)
	}
	return engines
}

// TestHairpin asks for every cell of a corridor that is longer than any one run
// of jump-point search, from round a bend.
func TestHairpin(t *testing.T) {
	for _, length := range []int{300, 320, 700} {
		for _, way := range gridtest.Ways() {
			open := gridtest.Hairpin(length)
			f := mustFinder(t, grid.Graph{Open: way.Turn(open)}, nil)
			for x := range length {
				path, err := f.Find(way.Point(open, image.Pt(5, 0)), way.Point(open, image.Pt(x, 2)))
				if want := float64(5 + 2 + x); err != nil || path.Cost != want {
					t.Fatalf("length %d, %v, to (%d,2): cost %v, error %v; want %v", length, way, x, path.Cost, err, want)
				}
			}
		}
	}
}

// TestCorridorsOfEveryLength goes from the top corridor to near the far end of the bottom one.
func TestCorridorsOfEveryLength(t *testing.T) {
	gridtest.SkipIfShort(t)
	for n, way := range gridtest.EveryLength(16) {
		start, end := n%7, n-1-n%5
		for _, open := range []*grid.Mask{gridtest.Hairpin(n), gridtest.Aisles(n)} {
			bottom := open.Bounds().Dy() - 1
			from, to := way.Point(open, image.Pt(1+start, 0)), way.Point(open, image.Pt(end-1, bottom))
			want := 1 + start + bottom + end - 1
			if open.Has(image.Pt(n-1, 1)) {
				want = min(want, 2*(n-1)-(1+start)-(end-1)+bottom)
			}
			for _, moves := range jumpMoves {
				cost := float64(want)
				if moves.Equal(grid.Eight) {
					cost -= 2 * (2 - math.Sqrt2) // it cuts both corners
				}
				f := mustFinder(t, grid.Graph{Open: way.Turn(open), Moves: moves}, nil)
				for k, search := range enginesOf(f) {
					if path, err := forced(f, search)(from, to); err != nil || !same(path.Cost, cost) {
						t.Fatalf("%v, %v, %v, engine %d: cost %v, error %v; want %v", open.Bounds(), way, moves, k, path.Cost, err, cost)
					}
				}
			}
		}
	}
}

// TestMaskEnginesOnLongBoards asks for goals at every distance.
func TestMaskEnginesOnLongBoards(t *testing.T) {
	for k, moves := range jumpMoves {
		for name, open := range gridtest.LongSample(uint64(k), 12) {
			g := grid.Graph{Open: open, Moves: moves}
			f, m, cells := mustFinder(t, g, nil), newModel(g), oracle.Cells(g)
			from := cells[len(name)%len(cells)]
			costs := m.costsFrom(from)
			for _, search := range enginesOf(f)[1:] {
				for i := 0; i < len(cells); i += 3 {
					if path, err := forced(f, search)(from, cells[i]); err != nil || !same(path.Cost, costs[cells[i]]) {
						t.Fatalf("%s, %v, from %v to %v: cost %v, error %v; want %v", name, moves, from, cells[i], path.Cost, err, costs[cells[i]])
					}
				}
				checkNearest(t, forced(f, search), m, costs, from, cells[len(cells)-1:])
			}
		}
	}
}

// longPalettes lead to the ring of buckets, to the heap, and to a first try by jump points.
var longPalettes = [][]float64{{1}, {1, 2, 7.5}, {1e-3, 1, 1e6}, append(slices.Repeat([]float64{1}, 300), 9)}

// randomModel gives g costs from the palette, and returns a Finder with its model.
func randomModel(t *testing.T, g grid.Graph, palette []float64, rng *rand.Rand) (*Finder, model) {
	m := newModel(g)
	for p := range m.costs.All() {
		m.costs.Set(p, palette[rng.IntN(len(palette))])
	}
	m.mean = rng.IntN(3) == 0
	return mustFinder(t, g, &Options{Cost: m.costs, MeanCost: m.mean}), m
}

func TestQueriesOnLongBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for name, g := range gridtest.LongGraphs(1, 1) {
		t.Run(name, func(t *testing.T) {
			f, m := randomModel(t, g, longPalettes[rng.IntN(len(longPalettes))], rng)
			cells := oracle.Cells(g)
			from, goals := cells[rng.IntN(len(cells))], []image.Point{cells[0], cells[len(cells)-1]}
			costs := m.costsFrom(from)
			checkNearest(t, f.FindNearest, m, costs, from, goals[:1])
			checkNearest(t, f.FindNearest, m, costs, from, cells[len(cells)*9/10:])
			checkApproach(t, f, m, costs, from, g.Bounds().Max.Sub(image.Pt(1, 1)))
			for _, goal := range []image.Point{goals[0], g.Bounds().Max.Div(2)} {
				checkApproachWithin(t, f, m, costs, from, goal, costs[cells[rng.IntN(len(cells))]])
			}
			toward, err := f.Toward(goals...)
			if err != nil {
				t.Fatal(err)
			}
			costs = m.costsTo(goals)
			checkField(t, m, toward, costs, func(p image.Point, path Path) bool {
				return slices.Contains(goals, m.checkPath(t, path, p, costs[p]))
			})
		})
	}
}
