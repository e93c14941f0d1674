package flood_test

// Each test here has boards on both sides of a constant. The comment on the constant names its test.

import (
	"image"
	"math"
	"slices"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// maskWhere returns the cells of a w×h mask that pass test.
func maskWhere(w, h int, test func(x, y int) bool) *grid.Mask {
	m := grid.NewMask(w, h)
	for p := range m.Invert().All() {
		m.Set(p, test(p.X, p.Y))
	}
	return m
}

// Many loops of the labeler change their method with the number of runs in a word
// or a row, or with the number of components.
func TestLabelEveryNumberOfRuns(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	counts := []int{31, 32, 33, 63, 64, 65, 127, 128, 129, 143, 144, 145, 159, 160, 161, 511, 512, 513, 1025}
	for n := range 18 {
		counts = append(counts, n)
	}
	for _, n := range counts {
		for _, m := range []*grid.Mask{
			// The teeth go straight down. The lone cell keeps a row from repeating the one above.
			maskWhere(2*n+130, 4, func(x, y int) bool { return x < 2*n && x%2 == 0 || x == 2*n+129 && y%2 == 0 }),
			// Rows of specks touch nothing, so their labels count up in order.
			maskWhere(2*n, 5, func(x, y int) bool { return x%2 == 0 && y%2 == 0 }),
			// The teeth meet in the last row, and are from one to five cells wide.
			maskWhere(6*n, 3, func(x, y int) bool { return y == 2 || x%6 <= x/6%5 }),
		} {
			for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight} {
				g := grid.Graph{Open: m, Moves: moves}
				checkLabels(t, must(flood.Label(g)), g)
			}
		}
	}
}

// A comb hangs from one row, so its crowded words begin on either side of a row
// in which the measurer looks for them.
func TestMeasureCrowdedRows(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	for _, top := range []int{0, 1, 2, 31, 32, 33, 34} {
		for _, pitch := range []int{2, 16, 22, 32} { // which puts 32, 4, 3 and 2 teeth in a word
			g := grid.Graph{Open: maskWhere(128, 68, func(x, y int) bool { return y == top || y > top && x%pitch == 0 })}
			checkLabels(t, must(flood.Label(g)), g)
		}
	}
}

func TestLabelWithMoreWorkersThanStrips(t *testing.T) {
	t.Parallel()
	g := grid.Graph{Open: gridtest.Way{Transposed: true}.Turn(gridtest.Serpentine(gridtest.Longest))}
	for _, workers := range []int{1023, 1024, 1025, math.MaxInt} {
		checkLabels(t, must((&flood.Labeler{Workers: workers}).Label(g)), g)
	}
}

// On a grid of 1024 cells, a search goes cell by cell for 32 of them.
func TestRegionsOfEverySmallSize(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 40; n++ {
		region := maskWhere(128, 8, func(x, y int) bool { return y == 3 && 50 <= x && x < 50+n })
		open, seed := region.Or(maskWhere(128, 8, func(_, y int) bool { return y == 6 })), image.Pt(50, 3)
		if got := must(flood.Reach(grid.Graph{Open: open, WrapX: true}, seed)); !got.Equal(region) {
			t.Errorf("Reach gives %d cells, want the %d of the region", got.Count(), n)
		}
		checkFills(t, grid.Graph{}, grid.Graph{Open: grid.FullMask(128, 8)}, grid.FromImage(open.Image()), seed, 0, 9)
	}
}

// A path that winds up and down comes back to each word again and again. Past
// some length, Reach gives up on it and labels the grid.
func TestReachAlongWindingPaths(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 70; n++ {
		g := grid.Graph{Open: maskWhere(130, 12, func(x, y int) bool {
			return x < n && (x%2 == 0 || x%4 == 1 && y == 11 || x%4 == 3 && y == 0) || x == 129
		})}
		if got, want := must(flood.Reach(g, image.Point{})), plainReach(g, image.Point{}); !got.Equal(want) {
			t.Errorf("%d columns: got\n%v\nwant\n%v", n, got, want)
		}
	}
}

// The lower region meets each of n others from below, and again across the seam.
func TestEveryNumberOfContacts(t *testing.T) {
	t.Parallel()
	for _, n := range []int{6, 7, 8, 9, 10, 11, 63, 64, 65, 66, 128, 129} {
		values := grid.New[int](n, 2)
		for x := range n {
			values.Set(image.Pt(x, 0), 1+x)
		}
		for _, wrapX := range []bool{false, true} { // 2n-1 contacts, or 2n
			g := grid.Graph{Open: grid.FullMask(n, 2), WrapX: wrapX, WrapY: true}
			checkBorders(t, g, must(flood.Regions(g, values)))
		}
	}
}

func TestSearchesCrossTiles(t *testing.T) {
	t.Parallel()
	for _, size := range []image.Point{{63, 15}, {64, 16}, {65, 17}, {129, 33}} {
		g := grid.Graph{Open: grid.FullMask(size.X, size.Y), Moves: grid.EightNoCut} // which Fill takes cell by cell
		corner := size.Sub(image.Pt(1, 1))
		checkBreadthFirst(t, g, []image.Point{corner}, 0)
		checkFills(t, g, g, grid.New[uint8](size.X, size.Y), corner, 0, 9)
	}
}

// A field's margin takes leaps of two cells without a bounds check, and not those of three.
func TestDistancesOfLeapsRoundTheMargin(t *testing.T) {
	t.Parallel()
	for reach := 1; reach <= 4; reach++ {
		for _, moves := range []grid.Neighborhood{grid.Box(reach, reach), grid.Box(reach, 1), grid.Box(1, reach)} {
			for _, limit := range []int{1, 2, math.MaxInt} {
				checkDistances(t, grid.Graph{Open: grid.FullMask(13, 11), Moves: moves}, limit, []image.Point{{1, 9}}, 1)
			}
		}
	}
}

// Every eighth row is a source, so the queue fills, is moved to its front, and grows.
func TestDistancesOutgrowTheQueue(t *testing.T) {
	t.Parallel()
	const side = 200
	sources := slices.Collect(maskWhere(side, side, func(_, y int) bool { return y%8 == 0 }).All())
	for _, g := range []grid.Graph{{}, {Moves: grid.Eight}, {Moves: grid.EightNoCut}, {WrapX: true}} {
		g.Open = grid.FullMask(side, side)
		field := must(flood.Distances(g, sources...))
		for p := range g.Open.All() {
			want := min(p.Y%8, 8-p.Y%8)
			if p.Y > side-8 {
				want = p.Y % 8
			}
			if got, ok := field.At(p); !ok || got != want {
				t.Fatalf("%v: %v is %d steps away, want %d", g.Moves, p, got, want)
			}
		}
	}
}

// A row of n markers waits in one bucket of the flood's queue. The heights above
// them differ in their low byte alone, or in a higher one too.
func TestShoresOfEveryLength(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	for _, n := range []int{1, 2, 31, 32, 33, 63, 64, 65} {
		for _, rise := range []int{0, 255, 256, 1 << 16} {
			heights, markers := grid.New[int32](n, 4), grid.New[int32](n, 4)
			for p := range heights.All() {
				heights.Set(p, int32(p.Y*rise+p.Y/2*(p.X%3)))
			}
			for x := range n {
				markers.Set(image.Pt(x, 0), int32(1+x))
			}
			for _, moves := range []grid.Neighborhood{grid.Four, grid.Box(2, 2)} {
				checkHeights(t, grid.Graph{Moves: moves}, heights, markers, nil)
			}
		}
	}
}

// The greedy start leaves much to do on these boards. The larger ones need their
// heights made exact more than once.
func TestDominoesThatNeedRelabeling(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	for _, side := range []int{4, 8, 16, 32, 48} {
		for seed := range uint64(4) {
			checkDominoes(t, gridtest.Noise(seed, side, side, 0.9))
		}
	}
}
