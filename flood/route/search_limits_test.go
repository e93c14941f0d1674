package route

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// A survey is what a plain breadth-first search learns of a board.
type survey struct {
	steps  map[image.Point]int
	routes map[image.Point]*big.Int
	order  []image.Point
}

func surveyFrom(g grid.Graph, start image.Point) survey {
	s := survey{map[image.Point]int{start: 0}, map[image.Point]*big.Int{start: big.NewInt(1)}, []image.Point{start}}
	for i := 0; i < len(s.order); i++ {
		p := s.order[i]
		for _, q := range oracle.Neighbors(g, p) {
			if s.routes[q] == nil {
				s.steps[q], s.routes[q], s.order = s.steps[p]+1, new(big.Int), append(s.order, q)
			}
			if s.steps[q] == s.steps[p]+1 {
				s.routes[q].Add(s.routes[q], s.routes[p])
			}
		}
	}
	return s
}

// checkSearches compares all three calls with a survey, from the first cell of a
// two-way graph to the farthest. The estimate is not consistent.
func checkSearches(t *testing.T, name string, g grid.Graph) {
	t.Helper()
	start := Node[int]{At: oracle.Cells(g)[0]}
	out := surveyFrom(g, start.At)
	goal := out.order[len(out.order)-1]
	back, want := surveyFrom(g, goal), float64(out.steps[goal])

	yielded, last := map[image.Point]bool{}, 0.0
	for n, err := range Explore(t.Context(), g, Rules[int]{}, start) {
		if steps, ok := out.steps[n.At]; err != nil || !ok || n.Cost != float64(steps) || n.Cost < last || yielded[n.At] {
			t.Fatalf("%s: Explore yields %v, %v after cost %v; want cost %d, once", name, n, err, last, steps)
		}
		yielded[n.At], last = true, n.Cost
	}
	if len(yielded) != len(out.order) {
		t.Fatalf("%s: Explore yields %d cells, want %d", name, len(yielded), len(out.order))
	}

	unit := Rules[int]{Step: func(_, _ image.Point, s int) (int, float64, bool) { return s, 1, true }}
	trip, err := Search(t.Context(), g, Rules[int]{Goal: func(at image.Point, _ int) bool { return at == goal }}, start)
	checkTripAddsUp(t, g, unit, start, goal, want, trip, err)

	rules := Rules[int]{
		Step:     func(_, _ image.Point, s int) (int, float64, bool) { return 1 - s, 1, true },
		Goal:     func(at image.Point, _ int) bool { return at == goal },
		Estimate: func(at image.Point, _ int) float64 { return float64(back.steps[at] * min((at.X+2*at.Y)%5, 1)) },
	}
	trip, err = Search(t.Context(), g, rules, start)
	if err != nil || trip.Cost != want || len(trip.Cells) != int(want)+1 || trip.Cells[int(want)] != goal {
		t.Fatalf("%s: Search gives %d cells at cost %v, and %v; want cost %v", name, len(trip.Cells), trip.Cost, err, want)
	}
	for i, p := range trip.Cells {
		if out.steps[p] != i || back.steps[p] != int(want)-i || trip.States[i] != i%2 {
			t.Fatalf("%s: node %d of the trip is %v in state %d", name, i, p, trip.States[i])
		}
	}

	all, err := SearchAll(t.Context(), g, rules, start)
	if err != nil || all.Cost != want || all.Count.Cmp(out.routes[goal]) != 0 {
		t.Fatalf("%s: SearchAll gives %v routes at %v, and %v; want %v at %v", name, all.Count, all.Cost, err, out.routes[goal], want)
	}
	for _, p := range out.order {
		if all.Cells.Has(p) != (out.steps[p]+back.steps[p] == int(want)) {
			t.Fatalf("%s: SearchAll is wrong about %v", name, p)
		}
	}
}

func TestSearchesOnLongBoards(t *testing.T) {
	i := 0
	for name, open := range gridtest.Long() {
		i++
		if testing.Short() && i%41 != 0 {
			continue
		}
		checkSearches(t, name, grid.Graph{Open: open, Moves: []grid.Neighborhood{grid.Four, grid.Eight, grid.Four, grid.Hex, grid.Four}[i%5]})
	}
}

// A row of 4 cells fills a tile, and one of 128 a page and the first table. Each
// search may also inherit the memory of the search before it.
func TestSearchesFillTilesAndPages(t *testing.T) {
	for _, n := range []int{1, 4, 5, 64, 65, 3, 128, 129, 2, 256, 257} {
		checkSearches(t, "row", grid.Graph{Open: grid.FullMask(n, 1)})
		checkSearches(t, "column", grid.Graph{Open: grid.FullMask(1, n)})
	}
}

// With no Step, a search fills pages of its log and widens its window, or leaves the planes
// since the band is too thin.
func TestSearchesOnWideBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.Knight, grid.EightNoCut} {
		for _, side := range []int{29, 30, 31, 33, 70} {
			checkSearches(t, fmt.Sprint(moves, side), grid.Graph{Open: scattered(side), Moves: moves})
		}
	}
	checkSearches(t, "diagonal", grid.Graph{Open: gridtest.Diagonal(700)})
}

// A leap of 4 cells lands on the same place in the next tile.
func TestSearchesLeapBetweenTiles(t *testing.T) {
	checkSearches(t, "leaps", grid.Graph{Open: grid.FullMask(13, 13), Moves: grid.Leaper(0, 4)})
}

// Past 60 states, they share the places of their guesses.
func TestSearchWithManyStates(t *testing.T) {
	for _, steps := range []int{3000, 50} {
		trip, err := Search(t.Context(), openSquare(2), Rules[int]{Step: tick, Goal: func(_ image.Point, s int) bool { return s == steps }}, Node[int]{})
		if err != nil || trip.Cost != float64(steps) {
			t.Errorf("got cost %v, and %v; want %d", trip.Cost, err, steps)
		}
	}
}

func TestSearchOnTheWidestBoard(t *testing.T) {
	gridtest.SkipIfShort(t)
	for w, want := range map[int]error{math.MaxInt32 - 1: nil, math.MaxInt32: ErrTooLarge} {
		g, end := grid.Graph{Open: grid.NewMask(w, 1)}, image.Pt(w-1, 0)
		start := end.Sub(image.Pt(1, 0))
		g.Open.Set(start, true)
		g.Open.Set(end, true)
		trip, err := Search(t.Context(), g, Rules[int]{Goal: func(at image.Point, _ int) bool { return at == end }}, Node[int]{At: start})
		if !errors.Is(err, want) || err == nil && trip.Cost != 1 {
			t.Errorf("width %d: got %v, %v; want the error %v", w, trip, err, want)
		}
	}
}

// Two routes cross a square of four cells, and one is dearer by a little. They end at
// one goal, or at two.
func TestSearchAllForgivesOnlyRounding(t *testing.T) {
	for _, c := range []struct {
		step, more float64
		want       int64
	}{{0.5, 0.9e-12, 2}, {0.5, 1.1e-12, 1}, {500, 0.9e-9, 2}, {500, 1.1e-9, 1}, {1e13, 0.5, 2}, {1e13, 0.625, 1}} {
		for _, goals := range []int{1, 2} {
			for _, dear := range []image.Point{{1, 0}, {0, 1}} {
				rules := Rules[int]{Goal: farCorner[int](2), Step: func(from, _ image.Point, _ int) (int, float64, bool) {
					if from == dear {
						return goals - 1, c.step + c.more, true
					}
					return 0, c.step, true
				}}
				if got, err := SearchAll(t.Context(), openSquare(2), rules, Node[int]{}); err != nil || got.Count.Int64() != c.want {
					t.Errorf("%v by %v to %d goals: got %v routes, and %v", c, dear, goals, got.Count, err)
				}
			}
		}
	}
}

func TestTooHighEstimateVisitsAsFewAsTheTextbook(t *testing.T) {
	gridtest.SkipIfShort(t)
	const side = 100
	for name, draw := range map[string]func(*rand.Rand) float64{
		"level": func(*rand.Rand) float64 { return 1 },
		"rough": func(r *rand.Rand) float64 { return 1 + 3*r.Float64() },
		"muddy": func(r *rand.Rand) float64 { return float64(1 + r.IntN(10)/6*7) },
	} {
		costs := randomCosts(side, draw)
		for _, open := range []*grid.Mask{grid.FullMask(side, side), scattered(side)} {
			for _, weight := range []float64{1.001, 1.5, 2, 2.5, 3, 5} {
				var visits, textbook int
				plainSearch(open, weighted(costs, weight, &textbook), Node[int]{})
				trip, err := Search(t.Context(), grid.Graph{Open: open}, weighted(costs, weight, &visits), Node[int]{})
				if err != nil || visits > 2*textbook {
					t.Fatalf("%s, weight %v: made %d visits, and gave %v; the textbook makes %d", name, weight, visits, err, textbook)
				}
				sum := 0.0
				for _, p := range trip.Cells[1:] {
					sum += costs.At(p)
				}
				if !same(sum, trip.Cost) {
					t.Errorf("%s, weight %v: the trip says %v, and costs %v", name, weight, trip.Cost, sum)
				}
			}
		}
	}
}

// The states are a chain of diamonds. The estimate is a lower bound, but hides the
// cheaper side of each diamond until all that follows has been searched. In order of
// sum alone, each diamond doubles the visits.
func TestInconsistentEstimateTakesNoExponentialTime(t *testing.T) {
	const diamonds, nodes = 20, 2*20 + 2
	worth := func(s int) float64 { return math.Ldexp(1, diamonds-s/2) }
	for _, bound := range []float64{0, 1 << 25} { // with the second, every sum is below the bound
		visits := 0
		rules := Rules[int]{
			Goal: func(_ image.Point, s int) bool { visits++; return s == nodes-1 },
			Extra: func(at image.Point, s int, move moveFunc) {
				switch {
				case s == nodes-2:
					move(at, s+1, 1<<26)
				case s%2 == 0:
					move(at, s+1, 0)
					move(at, s+2, worth(s))
				default:
					move(at, s+1, 0)
				}
			},
			Estimate: func(_ image.Point, s int) float64 {
				if s == 0 {
					return bound
				}
				return float64(s%2*min(nodes-1-s, 1)) * 2 * worth(s)
			},
		}
		for _, rules.Dominates = range []func(a, b int) bool{nil, func(a, b int) bool { return a == b }} {
			visits = 0
			trip, err := Search(t.Context(), openSquare(1), rules, Node[int]{})
			if err != nil || trip.Cost != 1<<26 || visits > nodes*nodes {
				t.Errorf("got cost %v in %d visits, and %v", trip.Cost, visits, err)
			}
		}
	}
}
