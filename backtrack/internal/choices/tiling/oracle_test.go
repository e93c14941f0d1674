package tiling

// The calls reach these parts only on large boards, so the tests call them on small ones.

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

func seeds(n uint64) uint64 {
	if testing.Short() {
		return n / 10
	}
	return n
}

// ways returns the distinct orientations of a tile, each as offsets from its first cell.
func ways(t Tile) (all [][]image.Point) {
	for s := range t.Symmetries {
		m := t.Shape
		if s >= 4 {
			m = m.Mirror()
		}
		cells := slices.Collect(m.Rotate(s).All())
		for i := len(cells) - 1; i >= 0; i-- {
			cells[i] = cells[i].Sub(cells[0])
		}
		if !slices.ContainsFunc(all, func(other []image.Point) bool { return slices.Equal(other, cells) }) {
			all = append(all, cells)
		}
	}
	return all
}

// flip sets the cells of a shape to a value, if they all have the other.
func flip(m *grid.Mask, anchor image.Point, shape []image.Point, to bool) bool {
	if slices.ContainsFunc(shape, func(d image.Point) bool { return !anchor.Add(d).In(m.Bounds()) || m.Has(anchor.Add(d)) == to }) {
		return false
	}
	for _, d := range shape {
		m.Set(anchor.Add(d), to)
	}
	return true
}

// plainCount counts the tilings by recursion.
func plainCount(board *grid.Mask, tiles []Tile) int64 {
	free, used, shapes := board.Clone(), make([]int, len(tiles)), make([][][]image.Point, len(tiles))
	for i, t := range tiles {
		shapes[i] = ways(t)
	}
	var fill func() int64
	fill = func() (n int64) {
		for anchor := range free.All() {
			for i, t := range tiles {
				for _, shape := range shapes[i] {
					if used[i] < t.Max && flip(free, anchor, shape, false) {
						used[i]++
						n += fill()
						used[i]--
						flip(free, anchor, shape, true)
					}
				}
			}
			return n
		}
		for i, t := range tiles {
			if used[i] < t.Min {
				return 0
			}
		}
		return 1
	}
	return fill()
}

// laidProblem lays random tiles at random on a w×h grid, and returns the cells that they
// cover. Each tile has some kind of Times that allows the copies that were laid.
func laidProblem(rng *rand.Rand, w, h int) (*grid.Mask, []Tile) {
	board, tiles := grid.NewMask(w, h), make([]Tile, 1+rng.IntN(3))
	for i := range tiles {
		shape := gridtest.Noise(rng.Uint64(), 2+rng.IntN(3), 1+rng.IntN(2), 0.75)
		shape.Set(image.Point{}, true)
		tiles[i] = Tile{Shape: shape, Symmetries: []int{1, 4, 8}[rng.IntN(3)]}
		n, shapes := 0, ways(tiles[i])
		for range rng.IntN(w * h) {
			if flip(board, image.Pt(rng.IntN(w), rng.IntN(h)), shapes[rng.IntN(len(shapes))], true) {
				n++
			}
		}
		tiles[i].Min = []int{0, 0, n, rng.IntN(n + 1)}[rng.IntN(4)]
		tiles[i].Max = []int{n, n + 1, math.MaxInt, math.MaxInt}[rng.IntN(4)]
	}
	return board, tiles
}

// isRefuted tries the rooms, and the colorings of each up to period 7.
func isRefuted(p *Problem) (byRooms, byColors bool) {
	_, d := p.split()
	for _, r := range d.rooms {
		for k := 2; k <= 7; k++ {
			byColors = byColors || d.refutesBy(r.Problem, k)
		}
	}
	return d.refuted, byColors
}

func TestLaidBoardsAreNeverRefuted(t *testing.T) {
	for seed := range seeds(400) {
		rng := rand.New(rand.NewPCG(seed, 0))
		board, tiles := laidProblem(rng, 2+rng.IntN(20), 2+rng.IntN(20))
		p := New(budget.New(t.Context(), budget.Terms{}), board, tiles)
		if p.impossible {
			t.Fatalf("seed %d: refuted by its sums", seed)
		}
		if byRooms, byColors := isRefuted(p); byRooms || byColors {
			t.Fatalf("seed %d: refuted by rooms: %t, by colors: %t", seed, byRooms, byColors)
		}
	}
}

func TestPartsAgainstPlainRecursion(t *testing.T) {
	met := map[string]int{}
	for seed := range seeds(4000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		board, tiles := laidProblem(rng, 3+rng.IntN(4), 2+rng.IntN(3))
		for range rng.IntN(3) { // move a cell
			size := board.Bounds().Size()
			from, to := image.Pt(rng.IntN(size.X), rng.IntN(size.Y)), image.Pt(rng.IntN(size.X), rng.IntN(size.Y))
			had := board.Has(to)
			board.Set(to, board.Has(from))
			board.Set(from, had)
		}
		want, b := plainCount(board, tiles), budget.New(t.Context(), budget.Terms{})
		if got := New(b, board, tiles).Count(); got.Cmp(big.NewInt(want)) != 0 {
			t.Fatalf("seed %d: Count gives %v, want %d", seed, got, want)
		}
		p := New(b, board, tiles)
		if p.impossible || len(p.cells) == 0 {
			continue
		}
		byRooms, byColors := isRefuted(p)
		if want > 0 && (byRooms || byColors) {
			t.Fatalf("seed %d: there are %d tilings, but it is refuted by rooms: %t, by colors: %t", seed, want, byRooms, byColors)
		}
		rooms, d := p.split()
		p.useSymmetry()
		got := (&rival{Problem: p}).countAfter(easyWork, math.Inf(1))
		if got != nil && got.Int64() != want {
			t.Fatalf("seed %d: the rival counts %v, want %d", seed, got, want)
		}
		for name, ok := range map[string]bool{
			"refuted by rooms": byRooms, "refuted by colors": byColors, "free rooms": len(rooms) > 1, "tied rooms": len(d.rooms) > len(rooms), "rival": got != nil,
		} {
			if ok {
				met[name]++
			}
		}
	}
	if len(met) < 5 {
		t.Errorf("some kind of case never came up: %v", met)
	}
	t.Log(met)
}

func TestRoomsAreWhatPlacementsJoin(t *testing.T) {
	for seed := range seeds(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		board, tiles := laidProblem(rng, 12, 12)
		p := New(budget.New(t.Context(), budget.Terms{}), board, tiles)
		want := make([]int32, len(p.cells))
		for cell := range want {
			want[cell] = int32(cell)
		}
		for changed := true; changed; {
			changed = false
			for cell := range int32(len(p.cells)) {
				for shape, s := range p.shapes {
					if m := (move{cell, int32(shape)}); s.mask != nil && p.fitsHere(m) {
						for d := range s.mask.All() {
							other := p.cellAt(p.corner(m).Add(d))
							changed = changed || want[other] != want[cell]
							want[cell] = min(want[cell], want[other])
							want[other] = want[cell]
						}
					}
				}
			}
		}
		if got := p.firstCells(); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

// The vectors are large enough to pass 64 bits at once, were they not reduced.
func TestLatticeHasEverySum(t *testing.T) {
	const n = 12
	rng := rand.New(rand.NewPCG(1, 0))
	for range 20 {
		var l modularLattice
		l.reset(budget.New(t.Context(), budget.Terms{}), n)
		sum := make([]uint64, n)
		for range 1 + rng.IntN(n-2) {
			v, times := make([]uint64, n), rng.Uint64N(1000)
			for i := range v {
				v[i] = rng.Uint64N(1 << 40)
				sum[i] += times * v[i]
			}
			l.add(v)
		}
		other := slices.Clone(sum)
		other[rng.IntN(n)]++
		if !l.reduce(sum) || l.reduce(other) {
			t.Fatal("a sum is not in the lattice, or its neighbor is")
		}
	}
}
