package route

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// benchPairs returns 64 pairs of cells from the largest component of g.
func benchPairs(b *testing.B, g grid.Graph) (pairs [64][2]image.Point) {
	labels, err := flood.Label(g)
	if err != nil {
		b.Fatal(err)
	}
	largest := slices.MaxFunc(slices.Collect(labels.All()), func(c, d flood.Component) int { return c.Area - d.Area })
	cells, rng := slices.Collect(labels.Cells(largest.ID)), rand.New(rand.NewPCG(1, 0))
	for i := range pairs {
		pairs[i] = [2]image.Point{cells[rng.IntN(len(cells))], cells[rng.IntN(len(cells))]}
	}
	return pairs
}

func mustPath(path Path, err error) Path {
	if err != nil {
		panic(err)
	}
	return path
}

// benchQueries times find on each of the pairs in turn.
func benchQueries(b *testing.B, name string, pairs [64][2]image.Point, find func(from, to image.Point) (Path, error)) {
	gridtest.Time(b, name, func(turn int) { mustPath(find(pairs[turn%64][0], pairs[turn%64][1])) })
}

// benchRocks returns a 512×512 map, a fifth of it closed in blocks of 8×8.
func benchRocks() *grid.Mask { return gridtest.Blocks(1, 512, 512, 0.8, image.Pt(8, 8)) }

// benchCosts returns costs from 1 to 4 for benchRocks.
func benchCosts() *Options { return wholeCosts(512, 4) }

// wholeCosts returns whole costs from 1 to most for a square map.
func wholeCosts(side, most int) *Options {
	costs, rng := grid.New[float64](side, side), rand.New(rand.NewPCG(2, 0))
	for p := range costs.All() {
		costs.Set(p, float64(1+rng.IntN(most)))
	}
	return &Options{Cost: costs}
}

// BenchmarkSmallBoard times NewFinder and one Find, beside a breadth-first search that keeps its
// arrays and stops at the goal. -slow adds the sides between the least and the greatest.
func BenchmarkSmallBoard(b *testing.B) {
	for _, side := range gridtest.SmallSides {
		if side != 8 && side != 141 && !gridtest.Slow() {
			continue
		}
		boards, plain := gridtest.SmallBoards(side), gridtest.NewPlain(side)
		gridtest.Versus(b, fmt.Sprintf("%dx%[1]d", side), func(turn int) {
			board := &boards[turn%len(boards)]
			f, _ := NewFinder(grid.Graph{Open: board.Open}, nil) // the graph is valid
			mustPath(f.Find(board.Start, board.Goal))
		}, func(turn int) {
			board := &boards[turn%len(boards)]
			plain.Find(board.Rimmed, board.Start, board.Goal)
		})
	}
}

type findCase struct {
	name string
	g    grid.Graph
	opt  *Options
}

func findCases() []findCase {
	open := benchRocks()
	return []findCase{
		{"EightNoCut", grid.Graph{Open: open, Moves: grid.EightNoCut}, nil},
		{"Four", grid.Graph{Open: open}, nil},
		{"Hex", grid.Graph{Open: open, Moves: grid.Hex}, nil},
		{"Knight", grid.Graph{Open: open, Moves: grid.Knight}, nil},
		{"wrapped", grid.Graph{Open: open, Moves: grid.EightNoCut, WrapX: true, WrapY: true}, nil},
		{"costs", grid.Graph{Open: open, Moves: grid.EightNoCut}, benchCosts()},
	}
}

// BenchmarkFind times routes between random cells of 512×512.
func BenchmarkFind(b *testing.B) {
	for _, c := range findCases() {
		benchQueries(b, c.name, benchPairs(b, c.g), mustFinder(b, c.g, c.opt).Find)
	}
}

// BenchmarkFourEngines calibrates cellsPerCorner.
func BenchmarkFourEngines(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range []struct {
		block   int
		density float64
	}{{16, 0.8}, {16, 0.65}, {8, 0.8}, {8, 0.65}, {4, 0.8}, {4, 0.65}, {2, 0.65}, {1, 0.999}, {1, 0.99}, {1, 0.9}, {1, 0.65}} {
		g := grid.Graph{Open: gridtest.Blocks(1, 512, 512, c.density, image.Pt(c.block, c.block))}
		for by, name := range []string{byJumpPoints: "jump", byHadlock: "Hadlock"} {
			if find := forced(mustFinder(b, g, nil), engine(by)); name != "" {
				benchQueries(b, fmt.Sprintf("block=%d/open=%v/%s", c.block, c.density, name), benchPairs(b, g), func(from, to image.Point) (Path, error) { return find(from, to) })
			}
		}
	}
}

// BenchmarkMovementRange times Within, for a budget of 20 on a map with costs.
func BenchmarkMovementRange(b *testing.B) {
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	f, origin := mustFinder(b, g, benchCosts()), benchPairs(b, g)[0][0]
	b.ReportAllocs()
	for b.Loop() {
		if _, err := f.Within(origin, 20); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkManyGoals has counts on both sides of astar.MaxAimed. Where that is
// right, one goal more makes little difference to the time.
func BenchmarkManyGoals(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	pairs := benchPairs(b, g)
	for _, c := range []struct {
		name  string
		moves grid.Neighborhood
		opt   *Options
	}{{"uniform", g.Moves, nil}, {"Hex", grid.Hex, nil}, {"costs", g.Moves, benchCosts()}} {
		g.Moves = c.moves
		for _, n := range []int{4, astar.MaxAimed, astar.MaxAimed + 1, len(pairs)} {
			f, goals := mustFinder(b, g, c.opt), make([]image.Point, n)
			for i := range goals {
				goals[i] = pairs[i][1]
			}
			benchQueries(b, fmt.Sprintf("%s/goals=%d", c.name, n), pairs, func(from, _ image.Point) (Path, error) { return f.FindNearest(from, goals...) })
		}
	}
}

// BenchmarkFieldSize has fields on both sides of sparseShare.
func BenchmarkFieldSize(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	f := mustFinder(b, grid.Graph{Open: grid.FullMask(512, 512)}, nil)
	for _, budget := range []float64{60, 120, 135, 250} {
		b.Run(fmt.Sprint("budget=", budget), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := f.Within(image.Pt(256, 256), budget); err != nil {
					b.Fatal(err)
				}
			}
			cells := 2*budget*(budget+1) + 1
			b.ReportMetric(512*512/cells, "map/field")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/cells, "ns/cell")
		})
	}
}
