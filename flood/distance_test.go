package flood_test

import (
	"errors"
	"image"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// plainSteps searches from each source alone, and keeps for each cell the
// fewest steps and the first source that gives them.
func plainSteps(g grid.Graph, limit int, sources []image.Point) (steps map[image.Point]int, nearest map[image.Point]image.Point) {
	steps, nearest = map[image.Point]int{}, map[image.Point]image.Point{}
	for _, source := range sources {
		own := map[image.Point]int{source: 0}
		for queue := []image.Point{source}; len(queue) > 0; queue = queue[1:] {
			p := queue[0]
			if best, ok := steps[p]; own[p] <= limit && (!ok || own[p] < best) {
				steps[p], nearest[p] = own[p], source
			}
			for _, q := range oracle.Neighbors(g, p) {
				if _, ok := own[q]; !ok {
					own[q] = own[p] + 1
					queue = append(queue, q)
				}
			}
		}
	}
	return steps, nearest
}

func drawGraphAndSources(t *rapid.T) (grid.Graph, []image.Point) {
	w, h := gridtest.Size(t)
	g := gridtest.Graph(t, w, h)
	cells := oracle.Cells(g)
	if len(cells) == 0 {
		return g, nil
	}
	return g, rapid.SliceOfN(rapid.SampledFrom(cells), 1, 3).Draw(t, "sources")
}

func TestDistancesAgreeWithPlainSearch(t *testing.T) {
	for range gridtest.Fewer(4) {
		rapid.Check(t, func(t *rapid.T) {
			g, sources := drawGraphAndSources(t)
			checkDistances(t, g, rapid.SampledFrom([]int{math.MaxInt, 2, 5, 1, 0, 20, 70}).Draw(t, "limit"), sources, 1)
		})
	}
}

// checkDistances checks the field at every cell, and the paths whose steps are a
// multiple of pathsEvery.
func checkDistances(t rapid.TB, g grid.Graph, limit int, sources []image.Point, pathsEvery int) {
	f, err := flood.DistancesWithin(g, limit, sources...)
	if err != nil {
		t.Fatal(err)
	}
	steps, nearest := plainSteps(g, limit, sources)
	var reached, listed []image.Point
	for p := range grid.FullMask(g.Bounds().Dx()+2, g.Bounds().Dy()+2).All() {
		p = p.Sub(image.Pt(1, 1))
		want, wantOK := steps[p]
		if got, ok := f.At(p); got != want || ok != wantOK {
			t.Fatalf("At(%v) = %d, %t; want %d, %t", p, got, ok, want, wantOK)
		}
		if got, ok := f.Source(p); got != nearest[p] || ok != wantOK {
			t.Fatalf("Source(%v) = %v, %t; want %v, %t", p, got, ok, nearest[p], wantOK)
		}
		if !wantOK {
			if path := f.Path(p); path != nil {
				t.Fatalf("Path(%v) = %v to a cell that was not reached", p, path)
			}
			continue
		}
		reached = append(reached, p)
		if want%pathsEvery != 0 {
			continue
		}
		// The last steps of a path are checked, and the rest must be a shorter path that is checked too.
		path, known := f.Path(p), max(want-pathsEvery, 0)
		if len(path) != want+1 || path[0] != nearest[p] || path[want] != p || !slices.Equal(f.Path(path[known]), path[:known+1]) {
			t.Fatalf("Path(%v) = %v; want %d steps from %v", p, path, want, nearest[p])
		}
		for i := known; i < want; i++ {
			if !slices.Contains(oracle.Neighbors(g, path[i]), path[i+1]) {
				t.Fatalf("Path(%v) steps from %v to %v, which is not allowed", p, path[i], path[i+1])
			}
		}
	}
	for p := range f.All() {
		listed = append(listed, p)
	}
	if !slices.Equal(listed, reached) || !maps.Equal(maps.Collect(f.All()), steps) {
		t.Fatalf("All yields %v, want %v", listed, reached)
	}
}

func TestDistancesWithVastMoves(t *testing.T) {
	// MaxInt is 2³¹-1 or 2⁶³-1, and both leave 1 when divided by 3.
	g := grid.Graph{Open: grid.FullMask(3, 1), Moves: grid.Offsets(image.Pt(math.MaxInt, 0)), WrapX: true}
	f, err := flood.DistancesWithin(g, 2, image.Pt(2, 0))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]image.Point{{2, 0}, {0, 0}, {1, 0}}, f.Path(image.Pt(1, 0))); diff != "" {
		t.Error(diff)
	}
}

func TestPathAlongARowIsStraight(t *testing.T) {
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut} {
		f, err := flood.Distances(grid.Graph{Open: grid.FullMask(101, 101), Moves: moves}, image.Pt(0, 50))
		if err != nil {
			t.Fatal(err)
		}
		path := f.Path(image.Pt(100, 50))
		if len(path) != 101 || slices.ContainsFunc(path, func(p image.Point) bool { return p.Y != 50 }) {
			t.Errorf("%v: got %v, want row 50", moves, path)
		}
	}
}

func TestDistanceErrors(t *testing.T) {
	g := grid.Graph{Open: grid.Select(grid.MustParse(".#"), '.')}
	for _, c := range []struct {
		g      grid.Graph
		source image.Point
		want   error
	}{
		{grid.Graph{}, image.Pt(0, 0), grid.ErrInvalidGraph},
		{g, image.Pt(1, 0), grid.ErrBlocked},
		{g, image.Pt(0, 1), grid.ErrOutside},
	} {
		if _, err := flood.Distances(c.g, c.source); !errors.Is(err, c.want) {
			t.Errorf("Distances from %v: got %v, want %v", c.source, err, c.want)
		}
		cells, err := flood.BreadthFirst(c.g, c.source)
		if !errors.Is(err, c.want) || len(maps.Collect(cells)) > 0 {
			t.Errorf("BreadthFirst from %v: got %v, want %v and no cells", c.source, err, c.want)
		}
	}
	if _, err := flood.DistancesWithin(g, -1, image.Pt(0, 0)); err == nil {
		t.Error("a negative limit was accepted")
	}
}

func TestFieldIsSafeToShare(t *testing.T) {
	f, err := flood.Distances(grid.Graph{Open: grid.FullMask(40, 40)}, image.Pt(0, 0), image.Pt(39, 39))
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for range 4 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			if got, _ := f.Source(image.Pt(30, 30)); got != image.Pt(39, 39) {
				t.Errorf("Source = %v, want (39,39)", got)
			}
		}()
	}
	wg.Wait()
}

func TestShortSearchesOfHugeGridsAreSmall(t *testing.T) {
	for _, wrap := range []bool{false, true} {
		g := grid.Graph{Open: grid.FullMask(4096, 4096), WrapX: wrap, WrapY: wrap}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := flood.DistancesWithin(g, 10, image.Pt(3, 2000)); err != nil {
			t.Fatal(err)
		}
		cells, _ := flood.BreadthFirst(g, image.Pt(3, 2000))
		for _, steps := range cells {
			if steps > 10 {
				break
			}
		}
		runtime.ReadMemStats(&after)
		if got := after.TotalAlloc - before.TotalAlloc; got > 64<<10 {
			t.Errorf("wrap %t: two searches of 10 steps allocated %d bytes", wrap, got)
		}
	}
}
