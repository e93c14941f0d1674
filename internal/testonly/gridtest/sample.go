package gridtest

import (
	"flag"
	"image"
	"iter"
	"math/rand/v2"
	"sync"
	"testing"

	"example.com/gridsearch.git/grid"
)

var sampleTimes = flag.Int("long.times", 1, "multiply the number of long boards that each test samples")

type namedBoard struct {
	name string
	open *grid.Mask
}

var longBoards = sync.OnceValue(func() (boards []namedBoard) {
	for name, m := range Long() {
		boards = append(boards, namedBoard{name, m})
	}
	return boards
})

// LongSample yields n boards of [Long], for a test that cannot afford them all.
// The seed picks the boards, and the flag -long.times multiplies n; -short divides it.
func LongSample(seed uint64, n int) iter.Seq2[string, *grid.Mask] {
	return func(yield func(string, *grid.Mask) bool) {
		boards, n := longBoards(), Fewer(n)
		order := rand.New(rand.NewPCG(seed, 3)).Perm(len(boards))
		for _, i := range order[:min(n**sampleTimes, len(order))] {
			if !yield(boards[i].name, boards[i].open.Clone()) {
				return
			}
		}
	}
}

// LongGraphs yields a [LongSample] of n boards under each set of [Rules], or with
// -short under a quarter of them.
func LongGraphs(seed uint64, n int) iter.Seq2[string, grid.Graph] {
	return func(yield func(string, grid.Graph) bool) {
		rng := rand.New(rand.NewPCG(seed, 4))
		for rules, graphOf := range Rules() {
			if testing.Short() && rng.IntN(4) > 0 {
				continue
			}
			for board, m := range LongSample(rng.Uint64(), n) {
				if !yield(board+"/"+rules, graphOf(m)) {
					return
				}
			}
		}
	}
}

// Rules yields the ways to make a valid graph of a board. Every kind of moves
// comes plain, wrapped and with an Allow, and with walls if it may have them.
func Rules() iter.Seq2[string, func(*grid.Mask) grid.Graph] {
	kinds := []struct {
		name  string
		moves grid.Neighborhood
	}{
		{"Four", grid.Four}, {"Eight", grid.Eight}, {"EightNoCut", grid.EightNoCut}, {"Hex", grid.Hex}, {"Knight", grid.Knight},
		{"leaps", grid.Offsets(append(grid.Four.Steps(), grid.Leaper(0, 3).Steps()...)...)},
		{"one-way", grid.Offsets(image.Pt(1, 0), image.Pt(0, 1), image.Pt(-1, 1), image.Pt(-1, -1))},
	}
	variants := []struct {
		name  string
		graph func(*grid.Mask) grid.Graph
	}{
		{"plain", func(m *grid.Mask) grid.Graph { return grid.Graph{Open: m} }},
		{"ring", ring},
		{"torus", func(m *grid.Mask) grid.Graph { return grid.Graph{Open: m, WrapX: true, WrapY: true} }},
		{"turnstiles", turnstiles},
		{"walls", func(m *grid.Mask) grid.Graph { return grid.Graph{Walls: fence(m)} }},
		{"dammed-ring", dammedRing},
	}
	return func(yield func(string, func(*grid.Mask) grid.Graph) bool) {
		for _, kind := range kinds {
			for _, variant := range variants {
				graphOf := func(m *grid.Mask) grid.Graph {
					g := variant.graph(m)
					g.Moves = kind.moves
					return g
				}
				if graphOf(Hairpin(3)).Validate() == nil && !yield(kind.name+"-"+variant.name, graphOf) {
					return
				}
			}
		}
	}
}

// ring wraps a board along its longer side.
func ring(m *grid.Mask) grid.Graph {
	wide := m.Bounds().Dx() >= m.Bounds().Dy()
	return grid.Graph{Open: m, WrapX: wide, WrapY: !wide}
}

// turnstiles lets no step lead west or north into a cell of every 97th diagonal.
func turnstiles(m *grid.Mask) grid.Graph {
	return grid.Graph{Open: m, Allow: func(from, to image.Point) bool {
		return (to.X+to.Y)%97 != 96 || to.X >= from.X && to.Y >= from.Y
	}}
}

// fence returns walls round the cells of m, noted on those cells alone.
func fence(m *grid.Mask) *grid.Grid[grid.Walls] {
	walls := grid.New[grid.Walls](m.Bounds().Dx(), m.Bounds().Dy())
	steps := []image.Point{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} // in the order of the sides' bits
	for p := range m.All() {
		for i, d := range steps {
			if !m.Has(p.Add(d)) {
				walls.Set(p, walls.At(p)|grid.West<<i)
			}
		}
	}
	return walls
}

// dammedRing is a ring with a wall across its middle, so that the way past the
// wall leads through the seam.
func dammedRing(m *grid.Mask) grid.Graph {
	g, size := ring(m), m.Bounds().Size()
	g.Walls = grid.New[grid.Walls](size.X, size.Y)
	for p := range m.All() {
		if g.WrapX && p.X == size.X/2 {
			g.Walls.Set(p, grid.West)
		} else if g.WrapY && p.Y == size.Y/2 {
			g.Walls.Set(p, grid.North)
		}
	}
	return g
}

// EveryLength yields each length from first to [Longest], with a way round.
// The ways take turns. With -long.times at 4 or more, each length comes in all four.
// With -short, the lengths go up by 7.
func EveryLength(first int) iter.Seq2[int, Way] {
	return func(yield func(int, Way) bool) {
		ways, stride := Ways(), 1
		if testing.Short() {
			stride = 7
		}
		for n := first; n <= Longest; n += stride {
			for i := range min(*sampleTimes, len(ways)) {
				if !yield(n, ways[(n+n/64+i)%len(ways)]) {
					return
				}
			}
		}
	}
}
