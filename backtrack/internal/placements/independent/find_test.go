package independent

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// plainClashes returns the cells that each of up to 64 cells is in conflict with.
func plainClashes(board *grid.Mask, moves []image.Point, slides bool) []uint64 {
	cells := slices.Collect(board.All())
	clashes := make([]uint64, len(cells))
	for v, p := range cells {
		for _, d := range moves {
			for at := p.Add(d); at.In(board.Bounds()); at = at.Add(d) {
				if u := slices.Index(cells, at); u >= 0 {
					clashes[v] |= 1 << u
					clashes[u] |= 1 << v
				}
				if !slides {
					break
				}
			}
		}
	}
	return clashes
}

// plainMost tries the first free cell with a piece and without.
func plainMost(clashes []uint64, free uint64, known map[uint64]int) int {
	if most, ok := known[free]; ok || free == 0 {
		return most
	}
	v, rest := bits.TrailingZeros64(free), free&(free-1)
	known[free] = max(plainMost(clashes, rest, known), 1+plainMost(clashes, rest&^clashes[v], known))
	return known[free]
}

// finders force each engine. All but repair can prove that k pieces do not fit.
var finders = map[string]func(c *conflictGraph, k int) []int32{
	"chosen": (*conflictGraph).find,
	"search": func(c *conflictGraph, k int) []int32 { return c.newSearch(k).first(k) },
	"repair": func(c *conflictGraph, k int) []int32 { return c.newRepair().run(k) },
	"branch and reduce": func(c *conflictGraph, k int) []int32 {
		c.listAttacks()
		r := c.newReducer()
		r.findKernel()
		return r.run(k)
	},
	"repair of the kernel": func(c *conflictGraph, k int) []int32 {
		c.listAttacks()
		r, local := c.newReducer(), c.newRepair()
		local.fill(c.cells + 1)
		r.findKernel()
		local.restart(r.chosen, r.parts)
		return local.run(k)
	},
}

func TestEachFinderAgainstBruteForce(t *testing.T) {
	branched := 0
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		board := gridtest.Noise(seed, 3+rng.IntN(4), 3+rng.IntN(5), 0.6+0.4*rng.Float64())
		var moves []image.Point
		for range 1 + rng.IntN(6) {
			moves = append(moves, image.Pt(rng.IntN(5)-2, rng.IntN(3)))
		}
		moves = slices.DeleteFunc(moves, func(d image.Point) bool { return d == image.Point{} })
		slides := seed%3 == 0
		clashes, p := plainClashes(board, moves, slides), New(testBudget(t), board, moves, slides)
		most := plainMost(clashes, 1<<len(clashes)-1, map[uint64]int{})
		for name, find := range finders {
			for k := max(1, most-1); k <= most; k++ {
				cells := find(p.conflictGraph(), k)
				var taken, attacked uint64
				for _, v := range cells {
					taken, attacked = taken|1<<v, attacked|clashes[v]
				}
				if len(cells) < k || bits.OnesCount64(taken) != len(cells) || taken&attacked != 0 {
					t.Fatalf("seed %d: %s placed %d pieces as %v", seed, name, k, cells)
				}
			}
			if !strings.HasPrefix(name, "repair") && find(p.conflictGraph(), most+1) != nil {
				t.Fatalf("seed %d: %s placed more than the most, %d", seed, name, most)
			}
		}
		if !slides {
			r := p.conflictGraph().newReducer()
			r.findKernel()
			branched += min(1, len(r.parts))
		}
	}
	if branched < 50 {
		t.Errorf("only %d boards had a kernel to branch on", branched)
	}
}

// A third of the hexagons can have a piece, and groups of two would already bound them by a half.
func TestRoomOfAHugeComponent(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, n := range []int{60, 372} {
		c := New(testBudget(t), grid.FullMask(n, n), grid.Hex.Steps(), false).conflictGraph()
		c.listAttacks()
		r := c.newReducer()
		r.findKernel()
		if huge := len(r.parts[len(r.parts)-1].cells) > maxSorted; huge != (n > 60) {
			t.Fatalf("n = %d: the largest part is on the wrong side of maxSorted", n)
		}
		if room := len(r.chosen) + roomIn(r.parts); room < n*n/3 || room > n*n/2 {
			t.Errorf("n = %d: there is room for %d, want from %d to %d", n, room, n*n/3, n*n/2)
		}
	}
}
