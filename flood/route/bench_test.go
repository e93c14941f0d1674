package route

import (
	"errors"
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

// benchQueries reports the mean time of find over the pairs.
func benchQueries(b *testing.B, pairs [64][2]image.Point, find func(from, to image.Point) (Path, error)) {
	for b.Loop() {
		for _, pair := range pairs {
			if _, err := find(pair[0], pair[1]); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(pairs)), "ns/op")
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

func BenchmarkFind(b *testing.B) {
	open := benchRocks()
	for _, c := range []struct {
		name string
		g    grid.Graph
		opt  *Options
	}{
		{"Four", grid.Graph{Open: open}, nil},
		{"Eight", grid.Graph{Open: open, Moves: grid.Eight}, nil},
		{"EightNoCut", grid.Graph{Open: open, Moves: grid.EightNoCut}, nil},
		{"Hex", grid.Graph{Open: open, Moves: grid.Hex}, nil},
		{"Knight", grid.Graph{Open: open, Moves: grid.Knight}, nil},
		{"wrapped", grid.Graph{Open: open, Moves: grid.EightNoCut, WrapX: true, WrapY: true}, nil},
		{"costs", grid.Graph{Open: open, Moves: grid.EightNoCut}, benchCosts()},
	} {
		b.Run(c.name, func(b *testing.B) { benchQueries(b, benchPairs(b, c.g), mustFinder(b, c.g, c.opt).Find) })
	}
}

// BenchmarkFourEngines calibrates cellsPerCorner.
func BenchmarkFourEngines(b *testing.B) {
	for _, c := range []struct {
		block   int
		density float64
	}{{16, 0.8}, {16, 0.65}, {8, 0.8}, {8, 0.65}, {4, 0.8}, {4, 0.65}, {2, 0.65}, {1, 0.999}, {1, 0.99}, {1, 0.9}, {1, 0.65}} {
		g := grid.Graph{Open: gridtest.Blocks(1, 512, 512, c.density, image.Pt(c.block, c.block))}
		for _, e := range []struct {
			name string
			find engine
		}{{"jump", byJumpPoints}, {"detour", byHadlock}} {
			b.Run(fmt.Sprintf("block=%d/open=%v/%s", c.block, c.density, e.name), func(b *testing.B) {
				f := mustFinder(b, g, nil)
				find := forced(f, e.find)
				benchQueries(b, benchPairs(b, g), func(from, to image.Point) (Path, error) { return find(from, to) })
			})
		}
	}
}

// BenchmarkShortQuery should take the same time at both sizes.
func BenchmarkShortQuery(b *testing.B) {
	for _, moves := range []grid.Neighborhood{grid.Four, grid.EightNoCut, grid.Hex} {
		for _, side := range []int{64, 8192} {
			b.Run(fmt.Sprint(moves, "/", side), func(b *testing.B) {
				open, from := grid.FullMask(side, side), image.Pt(side/2, side/2)
				for y := -3; y <= 3; y++ {
					open.Set(from.Add(image.Pt(4, y)), false)
				}
				f := mustFinder(b, grid.Graph{Open: open, Moves: moves}, nil)
				find := func() {
					if _, err := f.Find(from, from.Add(image.Pt(10, 1))); err != nil {
						b.Fatal(err)
					}
				}
				find()
				b.ReportAllocs()
				for b.Loop() {
					find()
				}
			})
		}
	}
}

func BenchmarkNewFinder(b *testing.B) {
	open := gridtest.Noise(1, 512, 512, 0.8)
	for _, c := range []struct {
		name  string
		moves grid.Neighborhood
		opt   *Options
	}{{"EightNoCut", grid.EightNoCut, nil}, {"costs", grid.EightNoCut, benchCosts()}, {"Hex", grid.Hex, nil}, {"Knight", grid.Knight, nil}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				mustFinder(b, grid.Graph{Open: open, Moves: c.moves}, c.opt)
			}
		})
	}
}

func BenchmarkEditAndFind(b *testing.B) {
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	f := mustFinder(b, g, nil)
	benchQueries(b, benchPairs(b, g), func(from, to image.Point) (Path, error) {
		if err := errors.Join(f.SetOpen(to, false), f.SetOpen(to, true)); err != nil {
			return Path{}, err
		}
		return f.Find(from, to)
	})
}

func BenchmarkFields(b *testing.B) {
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	f, origin := mustFinder(b, g, benchCosts()), benchPairs(b, g)[0][0]
	b.Run("Within", func(b *testing.B) {
		for b.Loop() {
			if _, err := f.Within(origin, 20); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("Toward", func(b *testing.B) {
		for b.Loop() {
			if _, err := f.Toward(origin); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkManyGoals has counts on both sides of astar.MaxAimed. Where that is
// right, one goal more makes little difference to the time.
func BenchmarkManyGoals(b *testing.B) {
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	pairs := benchPairs(b, g)
	for _, c := range []struct {
		name  string
		moves grid.Neighborhood
		opt   *Options
	}{{"uniform", g.Moves, nil}, {"Hex", grid.Hex, nil}, {"costs", g.Moves, benchCosts()}} {
		g.Moves = c.moves
		for _, n := range []int{4, astar.MaxAimed, astar.MaxAimed + 1, len(pairs)} {
			b.Run(fmt.Sprintf("%s/goals=%d", c.name, n), func(b *testing.B) {
				f, goals := mustFinder(b, g, c.opt), make([]image.Point, n)
				for i := range goals {
					goals[i] = pairs[i][1]
				}
				benchQueries(b, pairs, func(from, _ image.Point) (Path, error) { return f.FindNearest(from, goals...) })
			})
		}
	}
}

// BenchmarkFieldSize has fields on both sides of sparseShare.
func BenchmarkFieldSize(b *testing.B) {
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
