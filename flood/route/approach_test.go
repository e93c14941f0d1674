package route

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// TestApproachWithinAgreesWithDijkstra has each engine, goals at all depths in a lake, and budgets that just fit a cell.
func TestApproachWithinAgreesWithDijkstra(t *testing.T) {
	rng, from := rand.New(rand.NewPCG(1, 0)), image.Pt(2, 20)
	for k, moves := range []grid.Neighborhood{grid.Four, grid.Four, grid.EightNoCut, grid.Eight, grid.Hex} {
		open := gridtest.Noise(uint64(k), 70, 44, []float64{0.99, 0.8}[k%2])
		open.Paste(image.Pt(26, 0), grid.NewMask(44, 44))
		open.Set(from, true)
		for _, palette := range [][]float64{{0.1}, longPalettes[3]} {
			f, m := randomModel(t, grid.Graph{Open: open, Moves: moves}, palette, rng)
			costs := m.costsFrom(from)
			for x := 0; x < 70; x += 5 {
				goal := image.Pt(x, rng.IntN(44))
				for _, budget := range []float64{costs[goal], costs[goal] * 0.99, 40 * palette[0]} {
					checkApproachWithin(t, f, m, costs, from, goal, budget)
				}
			}
		}
	}
}

// TestApproachWithinStaysInRange has a far goal behind a long wall, and a range that is
// small because of its budget, or because dear cells surround the start.
func TestApproachWithinStaysInRange(t *testing.T) {
	const side = 512
	from, goal := image.Pt(100, 100), image.Pt(500, 100)
	open := gridtest.Noise(1, side, side, 0.9)
	open.Paste(image.Pt(400, 0), grid.NewMask(1, side-2))
	open.Paste(image.Pt(98, 98), grid.FullMask(5, 5))
	open.Set(goal, true)
	for _, moves := range jumpMoves {
		for _, budget := range []float64{10, 1e5} {
			f := mustFinder(t, grid.Graph{Open: open, Moves: moves}, nil)
			for _, d := range grid.Eight.Steps() {
				if err := f.SetCost(from.Add(d), math.Max(1, budget*budget-100)); err != nil {
					t.Fatal(err)
				}
			}
			path, err := f.ApproachWithin(from, goal, budget)
			if work := f.credit + headStart; err != nil || len(path.Cells) > 11 || work > 2*leastPatience || f.labels != nil {
				t.Errorf("%v, budget %v: got %v, %v after %d work; labeled: %t", moves, budget, path, err, work, f.labels != nil)
			}
		}
	}
}

// TestApproachAcrossARiver has goals far beyond a slanted river, in rows of several words.
func TestApproachAcrossARiver(t *testing.T) {
	gridtest.SkipIfShort(t)
	open := grid.FullMask(300, 20)
	for p := range open.All() {
		open.Set(p, (p.X+p.Y)/3 != 45 && (p.X < 200 || p.X > 280))
	}
	for _, g := range []grid.Graph{{}, {Moves: grid.Hex}, {Moves: grid.Eight, WrapY: true}, {WrapX: true}, {Allow: allowAll}} {
		g.Open = open
		f, m := mustFinder(t, g, nil), newModel(g)
		for _, from := range []image.Point{{100, 3}, {150, 10}, {299, 0}} {
			costs := m.costsFrom(from)
			for _, goal := range []image.Point{{0, 0}, {63, 19}, {128, 8}, {192, 5}, {256, 12}, {299, 19}} {
				checkApproach(t, f, m, costs, from, goal)
			}
		}
	}
}

func TestApproachFromASmallComponentStopsLooking(t *testing.T) {
	f := mustFinder(t, openSquare(200), nil)
	f.from = image.Pt(1, 1)
	enclose(t, f, f.from)
	f.relabel()
	for area, want := range map[int]int{1: 0, 200 * 200: 1} {
		f.setClosestGoals(image.Pt(100, 100), area)
		if len(f.goals) != want {
			t.Errorf("with %d looks to spend, it found %v", area, f.goals)
		}
	}
}
