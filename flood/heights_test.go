package flood_test

import (
	"cmp"
	"container/heap"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

type shoreCell[T cmp.Ordered] struct {
	level T
	age   int
	at    image.Point
}

type shoreHeap[T cmp.Ordered] []shoreCell[T]

func (h shoreHeap[T]) Len() int      { return len(h) }
func (h shoreHeap[T]) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h shoreHeap[T]) Less(i, j int) bool {
	return h[i].level < h[j].level || h[i].level == h[j].level && h[i].age < h[j].age
}
func (h *shoreHeap[T]) Push(c any) { *h = append(*h, c.(shoreCell[T])) }
func (h *shoreHeap[T]) Pop() any {
	c := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return c
}

// plainWatershed is the textbook flood, on a binary heap.
func plainWatershed[T cmp.Ordered](g grid.Graph, heights *grid.Grid[T], markers *grid.Grid[int32]) *grid.Grid[int32] {
	basins, shore, age := grid.New[int32](g.Bounds().Dx(), g.Bounds().Dy()), new(shoreHeap[T]), 0
	wet := func(p image.Point, level T, marker int32) {
		basins.Set(p, marker)
		heap.Push(shore, shoreCell[T]{level, age, p})
		age++
	}
	for p, marker := range markers.All() {
		if marker != 0 && g.Has(p) {
			wet(p, heights.At(p), marker)
		}
	}
	for shore.Len() > 0 {
		c := heap.Pop(shore).(shoreCell[T])
		for q := range g.Neighbors(c.at) {
			if basins.At(q) == 0 {
				wet(q, max(c.level, heights.At(q)), basins.At(c.at))
			}
		}
	}
	return basins
}

// plainLevels returns, for each cell that a source reaches, the highest cell on
// the lowest way to it. It relaxes steps until none helps.
func plainLevels[T cmp.Ordered](g grid.Graph, heights *grid.Grid[T], isSource func(image.Point) bool) map[image.Point]T {
	levels := map[image.Point]T{}
	queue := slices.DeleteFunc(oracle.Cells(g), func(p image.Point) bool { return !isSource(p) })
	for _, p := range queue {
		levels[p] = heights.At(p)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, q := range oracle.Neighbors(g, queue[0]) {
			level := max(levels[queue[0]], heights.At(q))
			if old, reached := levels[q]; !reached || level < old {
				levels[q] = level
				queue = append(queue, q)
			}
		}
	}
	return levels
}

func plainMinima[T cmp.Ordered](g grid.Graph, heights *grid.Grid[T]) (minima *grid.Grid[int32], count int) {
	regions, _ := plainLabels(restricted(g, func(p, q image.Point) bool { return heights.At(p) == heights.At(q) }))
	drains := map[int32]bool{0: true}
	for _, p := range oracle.Cells(g) {
		if slices.ContainsFunc(oracle.Neighbors(g, p), func(q image.Point) bool { return heights.At(q) < heights.At(p) }) {
			drains[regions.At(p)] = true
		}
	}
	ids := map[int32]int32{}
	minima = grid.Map(regions, func(region int32) int32 {
		if !drains[region] && ids[region] == 0 {
			ids[region] = int32(len(ids) + 1)
		}
		return ids[region]
	})
	return minima, len(ids)
}

// checkHeights tests all three calls. A nil outlets is passed on.
func checkHeights[T cmp.Ordered](t rapid.TB, g grid.Graph, heights *grid.Grid[T], markers *grid.Grid[int32], outlets *grid.Mask) {
	t.Helper()
	size, sized := heights.Bounds().Max, g
	if g.Open == nil && g.Walls == nil {
		sized.Open = grid.FullMask(size.X, size.Y)
	}
	if got, want := must(flood.Watershed(g, heights, markers)), plainWatershed(sized, heights, markers); !got.Equal(want) {
		t.Fatalf("the watershed of\n%v\nis\n%v\nwant\n%v", heights, got, want)
	}

	checkFillSinks(t, g, sized, heights, outlets)

	got := must(flood.Minima(g, heights))
	if want, count := plainMinima(sized, heights); got.Len() != count || !got.Grid().Equal(want) {
		t.Fatalf("the minima of\n%v\nare\n%v\nwant\n%v", heights, got.Grid(), want)
	}
}

func checkFillSinks[T cmp.Ordered](t rapid.TB, g, sized grid.Graph, heights *grid.Grid[T], outlets *grid.Mask) {
	t.Helper()
	size := heights.Bounds().Max
	levels := plainLevels(sized, heights, func(p image.Point) bool {
		if outlets != nil {
			return outlets.Has(p)
		}
		return !g.WrapX && (p.X == 0 || p.X == size.X-1) || !g.WrapY && (p.Y == 0 || p.Y == size.Y-1) ||
			slices.ContainsFunc(g.Moves.Steps(), func(d image.Point) bool {
				from := oracle.Shift(sized, p, d.Mul(-1))
				return from.In(sized.Bounds()) && !sized.Has(from)
			})
	})
	filled, err := flood.FillSinks(g, heights, outlets)
	if shut := outlets == nil && len(levels) == 0 && len(oracle.Cells(sized)) > 0; shut || err != nil {
		if !shut || !errors.Is(err, grid.ErrInvalidGraph) {
			t.Fatalf("the error is %v; want one: %v", err, shut)
		}
		return
	}
	for p, want := range heights.All() {
		if level, reached := levels[p]; reached {
			want = level
		}
		if got := filled.At(p); cmp.Compare(got, want) != 0 {
			t.Fatalf("water stands at %v on %v, want %v, in\n%v", got, p, want, heights)
		}
	}
}

func TestFillSinksDrainsIntoNoData(t *testing.T) {
	for land, want := range map[string]string{
		".....\n.555.\n.515.\n.545.\n.....": ".....\n.555.\n.545.\n.545.\n.....",
		"..9..\n.555.\n.515.\n.545.\n.....": "..9..\n.555.\n.545.\n.545.\n.....",
	} {
		heights := grid.MustParse(land)
		if got := must(flood.FillSinks(grid.Graph{Open: grid.SelectRange(heights, '0', '9')}, heights, nil)); got.String() != want {
			t.Errorf("got\n%v\nwant\n%s", got, want)
		}
	}
	_, err := flood.FillSinks(grid.Graph{WrapX: true, WrapY: true}, grid.New[int](3, 3), nil)
	if !errors.Is(err, grid.ErrInvalidGraph) || !strings.Contains(err.Error(), "give outlets") {
		t.Errorf("a full torus gives %v, want an error that asks for outlets", err)
	}
}

// checkHeightsOf draws a graph of any kind, with heights that are few or many of
// the extremes given and of what random makes. Closed cells hold the height void.
func checkHeightsOf[T cmp.Ordered](t *testing.T, name string, random func(*rand.Rand) T, void T, extremes ...T) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		rapid.Check(t, func(t *rapid.T) {
			g, rng := anyGraph(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			w, h := g.Bounds().Dx(), g.Bounds().Dy()
			if rapid.IntRange(0, 3).Draw(t, "no mask") == 0 {
				g.Open = nil
			}
			palette := make([]T, rapid.SampledFrom([]int{3, 2, 6, 1000, 1}).Draw(t, "heights"))
			for i := range palette {
				palette[i] = random(rng)
				if i < 20 && rng.IntN(2) == 0 {
					palette[i] = extremes[rng.IntN(len(extremes))]
				}
			}
			heights := must(grid.FromSlice(make([]T, (w+3)*h), w, h, w+3))
			markers := must(grid.FromSlice(make([]int32, (w+1)*h), w, h, w+1))
			rarity := rapid.SampledFrom([]int{20, 3, 200}).Draw(t, "cells a marker")
			for p := range heights.All() {
				heights.Set(p, palette[rng.IntN(len(palette))])
				if g.Open != nil && !g.Has(p) {
					heights.Set(p, void)
				}
				if rng.IntN(rarity) == 0 {
					markers.Set(p, int32(rng.Uint32()))
				}
			}
			var outlets *grid.Mask
			if rapid.Bool().Draw(t, "outlets") {
				outlets = grid.Select(markers, 0).Invert()
			}
			checkHeights(t, g, heights, markers, outlets)
		})
	})
}

func TestHeightsMatchDefinitions(t *testing.T) {
	type (
		shade  uint8
		meters float32
		grade  string
	)
	inf, minusZero := math.Inf(1), math.Copysign(0, -1)
	checkHeightsOf(t, "named byte", func(r *rand.Rand) shade { return shade(r.Uint32()) }, 0, 0, 255)
	checkHeightsOf(t, "int8", func(r *rand.Rand) int8 { return int8(r.Uint32()) }, -128, -128, -1, 0, 127)
	checkHeightsOf(t, "uint16", func(r *rand.Rand) uint16 { return uint16(r.Uint32()) }, 0, 0, 255, 256, 65535)
	checkHeightsOf(t, "int16", func(r *rand.Rand) int16 { return int16(r.IntN(1200) - 600) }, 0, math.MinInt16, math.MaxInt16)
	checkHeightsOf(t, "int32", func(r *rand.Rand) int32 { return r.Int32() >> r.IntN(32) }, 0, math.MinInt32, -1, math.MaxInt32)
	checkHeightsOf(t, "int", func(r *rand.Rand) int { return int(r.Uint64()) >> r.IntN(64) }, 0, math.MinInt, math.MaxInt)
	checkHeightsOf(t, "uint64", func(r *rand.Rand) uint64 { return r.Uint64() >> r.IntN(64) }, 0, 0, 1<<63, math.MaxUint64, math.MaxUint64-1)
	checkHeightsOf(t, "named float32", func(r *rand.Rand) meters { return meters(r.NormFloat64()) },
		meters(math.NaN()), 0, meters(minusZero), meters(inf), meters(-inf), -math.SmallestNonzeroFloat32)
	checkHeightsOf(t, "float64", (*rand.Rand).NormFloat64, math.NaN(), 0, minusZero, inf, -inf, math.MaxFloat64, math.SmallestNonzeroFloat64)
	checkHeightsOf(t, "named string", func(r *rand.Rand) grade { return grade(rune(r.IntN(2000))) + "x" }, "", "", "a", "ab", "\xff")
}

func TestHeightsOnRegularBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	const n = 33
	markers := grid.New[int32](n, n)
	for i, p := range []image.Point{{0, 0}, {n - 1, 2}, {n / 2, n / 2}, {4, n - 1}} {
		markers.Set(p, int32(i+1))
	}
	ramp := grid.New[int](n, n)
	for p := range ramp.All() {
		ramp.Set(p, p.X/3-p.Y/2)
	}
	far := grid.Offsets(image.Pt(math.MaxInt, math.MaxInt), image.Pt(1, 0), image.Pt(0, -math.MaxInt))
	for _, moves := range []grid.Neighborhood{grid.Four, grid.EightNoCut, grid.Hex, far} {
		checkHeights(t, grid.Graph{Moves: moves}, gridtest.Terrain(1, n, 16, 2), markers, nil)
		for _, m := range gridtest.Suite(1, n) {
			checkHeights(t, grid.Graph{Moves: moves}, flood.Clearance(m), markers, nil)
			checkHeights(t, grid.Graph{Open: m, Moves: moves}, ramp, markers, nil)
		}
	}
	checkHeights(t, grid.Graph{Moves: grid.Box(4, 5), WrapX: true}, ramp, markers, nil)
}

// Whatever the order of ties, no marker has a lower way to a cell than the one that gets it.
func TestWatershedTakesLowestWay(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		g, rng := anyGraph(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		blank := grid.New[bool](g.Bounds().Dx(), g.Bounds().Dy())
		heights := grid.Map(blank, func(bool) int { return rng.IntN(9) })
		markers := grid.Map(blank, func(bool) int32 { return max(0, rng.Int32N(40)-36) })
		var levels [4]map[image.Point]int // from any marker, and from each
		for id := range levels {
			levels[id] = plainLevels(g, heights, func(p image.Point) bool {
				return markers.At(p) != 0 && (id == 0 || int(markers.At(p)) == id)
			})
		}
		for p, id := range must(flood.Watershed(g, heights, markers)).All() {
			lowest, reached := levels[0][p]
			if own, ok := levels[id][p]; reached != (id != 0) || ok != reached || own != lowest {
				t.Fatalf("%v goes to %d at level %d; its lowest level is %d (%t)", p, id, own, lowest, reached)
			}
		}
	})
}

func TestFillSinksKeepsTheSignOfZero(t *testing.T) {
	heights := must(grid.FromRows([][]float64{{0, math.Copysign(0, -1), 0}}))
	filled := must(flood.FillSinks(grid.Graph{WrapY: true}, heights, nil))
	if row := filled.Row(0); math.Signbit(row[0]) || !math.Signbit(row[1]) {
		t.Errorf("got %v, want %v", row, heights.Row(0))
	}
}

func TestHeightsRefuseBadInput(t *testing.T) {
	flat, holed, markers := grid.New[float32](3, 2), grid.New[float32](3, 2), grid.New[int32](3, 2)
	holed.Set(image.Pt(2, 1), float32(math.NaN()))
	errOf := func(_ *grid.Grid[int32], err error) error { return err }
	check := func(err error, invalid bool, want string) {
		t.Helper()
		if err == nil || errors.Is(err, grid.ErrInvalidGraph) != invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
	for _, c := range []struct {
		g       grid.Graph
		heights *grid.Grid[float32]
		want    string
	}{
		{grid.Graph{}, nil, "is nil"},
		{grid.Graph{}, holed, "(2,1) is NaN"},
		{grid.Graph{Open: grid.FullMask(2, 3)}, flat, "2x3"},
		{grid.Graph{Walls: grid.New[grid.Walls](3, 2), Moves: grid.Hex}, flat, "Hex"},
	} {
		_, fillErr := flood.FillSinks(c.g, c.heights, nil)
		_, minimaErr := flood.Minima(c.g, c.heights)
		for _, err := range []error{errOf(flood.Watershed(c.g, c.heights, markers)), fillErr, minimaErr} {
			check(err, c.heights != holed, c.want)
		}
	}
	check(errOf(flood.Watershed(grid.Graph{}, flat, nil)), true, "markers is nil")
	check(errOf(flood.Watershed(grid.Graph{}, flat, grid.New[int32](2, 3))), true, "markers are 2x3")
	check(errOf(flood.FillSinks(grid.Graph{}, markers, grid.NewMask(3, 3))), true, "outlets are 3x3")
}

func TestHeightsLeaveTheirInput(t *testing.T) {
	heights, open := gridtest.Terrain(1, 40, 8, 1), gridtest.Noise(1, 40, 40, 0.8)
	markers := must(flood.Minima(grid.Graph{}, heights)).Grid()
	oldHeights, oldOpen, oldMarkers := heights.Clone(), open.Clone(), markers.Clone()
	checkHeights(t, grid.Graph{Open: open}, heights, markers, open)
	if !heights.Equal(oldHeights) || !open.Equal(oldOpen) || !markers.Equal(oldMarkers) {
		t.Error("an input has changed")
	}
}
