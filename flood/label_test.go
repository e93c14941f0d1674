package flood_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// checkLabels compares all that got says of its components with the oracle's labels of g.
func checkLabels(t rapid.TB, got *flood.Labels, g grid.Graph) {
	t.Helper()
	want, count := plainLabels(g)
	if got.Len() != count || got.Bounds() != g.Bounds() || !got.Grid().Equal(want) {
		t.Fatalf("got %d components:\n%v\nwant %d:\n%v", got.Len(), got.Grid(), count, want)
	}
	cells := make([][]image.Point, count+1)
	for p, id := range want.All() {
		if got.At(p) != int(id) {
			t.Fatalf("At(%v) = %d, want %d", p, got.At(p), id)
		}
		cells[id] = append(cells[id], p)
	}
	all := slices.Collect(got.All())
	if len(all) != count {
		t.Fatalf("All yields %d components, want %d", len(all), count)
	}
	for i, c := range all {
		own := cells[i+1]
		var box image.Rectangle
		var xs, ys []int
		for _, p := range own {
			box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
		x, y := c.Centroid()
		if c != got.Component(i+1) || c.ID != i+1 || c.Area != len(own) || c.First != own[0] ||
			c.Bounds != box || x != plainMean(xs, g.Bounds().Dx(), g.WrapX) || y != plainMean(ys, g.Bounds().Dy(), g.WrapY) {
			t.Fatalf("component %d is %+v, but its cells are %v", i+1, c, own)
		}
		if listed := slices.Collect(got.Cells(c.ID)); !slices.Equal(listed, own) {
			t.Fatalf("Cells(%d) = %v, want %v", c.ID, listed, own)
		}
	}
	odd := got.Select(func(c flood.Component) bool { return c.ID%2 == 1 })
	if wantOdd := grid.SelectFunc(want, func(id int32) bool { return id%2 == 1 }); !odd.Equal(wantOdd) {
		t.Fatalf("Select gives\n%v\nwant\n%v", odd, wantOdd)
	}
}

// plainMean returns the mean of places along an axis, which if it wraps is cut at their widest gap.
func plainMean(places []int, side int, wraps bool) float64 {
	slices.Sort(places)
	cut, widest := 0, places[0]+side-places[len(places)-1]
	for i := 1; wraps && i < len(places); i++ {
		if gap := places[i] - places[i-1]; gap > widest {
			cut, widest = i, gap
		}
	}
	sum := cut * side
	for _, place := range places {
		sum += place
	}
	return float64(sum%(side*len(places))) / float64(len(places))
}

func TestCentroidAcrossASeam(t *testing.T) {
	for row, want := range map[string]float64{"##.......#": 0, "#.......##": 9, "#........#": 9.5, "##########": 4.5, ".####.....": 2.5} {
		m := drawn(row)
		across, down := must(flood.Label(grid.Graph{Open: m, WrapX: true})), must(flood.Label(grid.Graph{Open: m.Transpose(), WrapY: true}))
		x, _ := across.Component(1).Centroid()
		if _, y := down.Component(1).Centroid(); x != want || y != want {
			t.Errorf("%s: the centroid is at %v, and transposed at %v; want %v", row, x, y, want)
		}
	}
}

func TestLabelMatchesOracle(t *testing.T) {
	var warm flood.Labeler // carries stale memory from case to case
	checkOften(t, func(t *rapid.T) {
		g := anyGraph(t)
		warm.Workers = rapid.IntRange(0, 5).Draw(t, "workers")
		got := must(warm.Label(g))
		checkLabels(t, got, g)
		if once := must(flood.Label(g)); !slices.Equal(slices.Collect(once.All()), slices.Collect(got.All())) || !got.Equal(once) {
			t.Fatal("a one-off Label differs from a warm Labeler")
		}
	})
}

// Label floods a board of up to 64 columns and 32 rows. Each question must then
// work when it is the first to need the runs.
func TestLabelOnBothSidesOfFlooding(t *testing.T) {
	questions := []func(*flood.Labels) string{
		func(l *flood.Labels) string { return fmt.Sprint(l.Contacts()) },
		func(l *flood.Labels) string { return fmt.Sprint(l.Perimeter(1)) },
		func(l *flood.Labels) string { return fmt.Sprint(l.Outline(1)) },
		func(l *flood.Labels) string { return fmt.Sprint(l.At(l.Component(1).First)) },
		func(l *flood.Labels) string {
			return l.Select(func(c flood.Component) bool { return c.Area > 2 }).String()
		},
	}
	for i, size := range []image.Point{{5, 12}, {5, 13}, {64, 32}, {64, 33}, {65, 32}} {
		for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex} {
			g := grid.Graph{Open: gridtest.Noise(uint64(i), size.X, size.Y, 0.5), Moves: moves}
			checkLabels(t, must(flood.Label(g)), g)
			for k, ask := range questions {
				if got, want := ask(must(flood.Label(g))), ask(must(new(flood.Labeler).Label(g))); got != want {
					t.Errorf("%v by %v, question %d: got %s, want %s", size, moves, k, got, want)
				}
			}
		}
	}
	if zero := new(flood.Labels); zero.At(image.Point{}) != 0 || len(slices.Collect(zero.All())) != 0 || !zero.Grid().Bounds().Empty() {
		t.Error("the zero Labels is not empty")
	}
}

func TestLabelRecursiveMatchesOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		checkLabels(t, must(flood.LabelRecursive(g)), g)
	})
}

func TestLabelPatterns(t *testing.T) {
	t.Parallel()
	for name, m := range gridtest.Suite(1, 140) {
		for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight} {
			g := grid.Graph{Open: m, Moves: moves}
			got := must((&flood.Labeler{Workers: 2}).Label(g))
			if !got.Equal(must(flood.LabelRecursive(g))) {
				t.Errorf("%s, %v: Label and LabelRecursive differ", name, moves)
			}
			if first := got.Component(1).First; !must(flood.Reach(g, first)).Equal(grid.Select(got.Grid(), 1)) {
				t.Errorf("%s, %v: Reach is not the first component", name, moves)
			}
		}
	}
}

// From 2²¹ cells on, a grid is labeled in strips. If it is also 512 cells wide, it
// is painted past the cache, into padded rows.
func TestLargeGridIsPaintedAsAtSays(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	for _, size := range []image.Point{{513, 4088}, {513, 4089}, {511, 4105}} {
		g := grid.Graph{Open: gridtest.Blocks(1, size.X, size.Y, 0.5, image.Pt(3, 5)), Moves: grid.Eight}
		labels, oneStrip := must(flood.Label(g)), must((&flood.Labeler{Workers: 1}).Label(g))
		for p, id := range labels.Grid().All() {
			if oneStrip.At(p) != int(id) {
				t.Fatalf("in %v, %v is painted %d, but At says %d", size, p, id, oneStrip.At(p))
			}
		}
	}
}

// Rows that repeat are labeled by copying, in bands that may start on either row.
func TestLabelRepeatedRows(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	var warm flood.Labeler
	for tall := 1; tall <= 7; tall++ {
		for h := 1; h <= 16; h++ {
			for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.Hex, grid.Knight} {
				g := grid.Graph{Open: gridtest.Blocks(uint64(h), 70, h, 0.5, image.Pt(1+h%2, tall)), Moves: moves}
				warm.Workers = 1 + (h+tall)%3
				checkLabels(t, must(warm.Label(g)), g)
			}
		}
	}
}

func TestLabelWideWalls(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, w := range []int{4095, 4096, 4097, 4098, 4166} { // keepAgreeing takes 4096 links at a time
		walls := grid.Map(grid.FromImage(gridtest.Noise(1, w, 3, 0.4).Image()), func(v uint8) grid.Walls {
			return grid.Walls(^v) & (grid.West | grid.South)
		})
		g := grid.Graph{Walls: walls, Open: gridtest.Noise(2, w, 3, 0.8), Moves: grid.Eight}
		checkLabels(t, must(flood.Label(g)), g)
	}
}

func TestLabelLongLeaps(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		dx := rapid.SampledFrom([]int{0, 1, 63, 64, 65, 127, 128, 191, math.MaxInt32 / 2}).Draw(t, "dx")
		step := image.Pt(dx, rapid.IntRange(-13, 13).Draw(t, "dy")).Mul(rapid.SampledFrom([]int{1, -1}).Draw(t, "sign"))
		g := grid.Graph{Open: gridtest.Mask(t, w, h), Moves: grid.Offsets(step)}
		g.WrapX, g.WrapY = rapid.Bool().Draw(t, "wrap x"), rapid.Bool().Draw(t, "wrap y")
		checkLabels(t, must((&flood.Labeler{Workers: 2}).Label(g)), g)
	})
}

func TestLabelCounts(t *testing.T) {
	for _, c := range []struct {
		board string
		moves grid.Neighborhood
		want  int
	}{
		{"#.\n.#", grid.Four, 2},
		{"#.\n.#", grid.Eight, 1},
		{".#\n#.", grid.Eight, 1},
		{"#.\n.#", grid.EightNoCut, 2},
		{"#.\n.#", grid.Hex, 2},
		{".#\n#.", grid.Hex, 1},
		{"#", grid.Four, 1},
		{".", grid.Four, 0},
		{"", grid.Eight, 0},
		{"#.#.#\n#.#.#", grid.Four, 3},
		{"##\n..\n##\n..\n##", grid.Four, 3},
		{"##", grid.Offsets(), 2},
		{"##", grid.Offsets(image.Pt(-1, 0)), 1},
	} {
		g := grid.Graph{Open: drawn(c.board), Moves: c.moves}
		for _, label := range []func(grid.Graph) (*flood.Labels, error){flood.Label, flood.LabelRecursive, flood.Label} {
			if got := must(label(g)).Len(); got != c.want {
				t.Errorf("%q with %v: %d components, want %d", c.board, c.moves, got, c.want)
			}
		}
		if diff := cmp.Diff(drawn(c.board), g.Open); diff != "" {
			t.Errorf("labeling changed its input:\n%s", diff)
		}
	}
}

func TestLabelsOutliveTheirInput(t *testing.T) {
	m := drawn("##.#")
	got := must(flood.Label(grid.Graph{Open: m}))
	m.Set(image.Pt(2, 0), true)
	m.Set(image.Pt(0, 0), false)
	checkLabels(t, got, grid.Graph{Open: drawn("##.#")})
}

func TestLabelsEqual(t *testing.T) {
	label := func(text string) *flood.Labels { return must(flood.Label(grid.Graph{Open: drawn(text)})) }
	distinct := []*flood.Labels{nil, label(""), label("#.#"), label("#\n.\n#"), label("##."), label(".##")}
	for i, a := range distinct {
		for k, b := range distinct {
			if got := cmp.Equal(a, b); got != (i == k) {
				t.Errorf("labels %d and %d: equal = %v", i, k, got)
			}
		}
	}
}

func TestLabelsServeManyGoroutines(t *testing.T) {
	g := grid.Graph{Open: gridtest.Noise(1, 70, 40, 0.6)}
	shared, want := must(flood.Label(g)), must(flood.LabelRecursive(g))
	p := want.Component(2).First
	var wg sync.WaitGroup
	for range 4 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			if shared.At(p) != 2 || shared.Component(2) != want.Component(2) || !shared.Grid().Equal(want.Grid()) {
				t.Error("a reader saw other labels")
			}
		}()
	}
	wg.Wait()
}

func TestWarmLabelerAllocatesNothingPerRun(t *testing.T) {
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.Knight} {
		g, l := grid.Graph{Open: gridtest.Noise(1, 200, 200, 0.3), Moves: moves}, flood.Labeler{Workers: 1}
		allocs := testing.AllocsPerRun(3, func() {
			labels := must(l.Label(g))
			labels.Grid()
			labels.At(labels.Component(1).First)
		})
		if allocs > 10 {
			t.Errorf("%v: %v allocations, want at most 10", moves, allocs)
		}
	}
}

func TestLabelRecursiveStopsBeforeTheStackDoes(t *testing.T) {
	gridtest.SkipIfShort(t)
	if got := must(flood.LabelRecursive(grid.Graph{Open: grid.FullMask(512*512, 1)})).Len(); got != 1 {
		t.Errorf("at the limit: %d components, want 1", got)
	}
	if _, err := flood.LabelRecursive(grid.Graph{Open: grid.FullMask(512*512+1, 1)}); !errors.Is(err, flood.ErrTooDeep) {
		t.Errorf("past the limit: %v, want ErrTooDeep", err)
	}
}

func TestTooManyComponents(t *testing.T) {
	flood.SetMaxRuns(t, 3)
	margin := strings.Repeat(".", 64) // a narrower board is flooded, and has no runs to number
	for _, label := range []func(grid.Graph) (*flood.Labels, error){flood.Label, flood.LabelRecursive} {
		if got := must(label(grid.Graph{Open: drawn("#.#.#" + margin)})).Len(); got != 3 {
			t.Errorf("at the limit: %d components, want 3", got)
		}
		if _, err := label(grid.Graph{Open: drawn("#.#.#.#" + margin)}); !errors.Is(err, flood.ErrTooMany) {
			t.Errorf("past the limit: %v, want ErrTooMany", err)
		}
	}
	if got := must(flood.Reach(grid.Graph{Open: grid.FullMask(9, 9), WrapX: true}, image.Pt(0, 0))).Count(); got != 81 {
		t.Errorf("Reach past the limit: %d cells, want 81", got)
	}
}
