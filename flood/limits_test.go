package flood

// These limits lie past what a test can afford, so the tests move them or start near them.

import (
	"errors"
	"image"
	"maps"
	"math"
	"runtime"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
)

func TestNumberOfStrips(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, c := range []struct{ workers, cells, want int }{
		{0, 1<<21 - 1, 1}, {0, 1 << 21, 2}, {0, 3<<20 - 1, 2}, {0, 3 << 20, 3}, {0, 1 << 30, 4},
		{1024, 1, 1024}, {1025, 1, 1024},
	} {
		if got := (&Labeler{Workers: c.workers}).strips(image.Pt(c.cells, 1)); got != c.want {
			t.Errorf("%d workers on %d cells: %d strips, want %d", c.workers, c.cells, got, c.want)
		}
	}
}

func TestFieldOfTooManyCells(t *testing.T) {
	defer func(old int) { fieldMaxCells = old }(fieldMaxCells)
	fieldMaxCells = (6 + 1) * (5 + 3) // with the margins
	if _, err := Distances(grid.Graph{Open: grid.FullMask(6, 5)}, image.Point{}); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	wider := grid.Graph{Open: grid.FullMask(7, 5)}
	if _, err := Distances(wider, image.Point{}); err == nil || !strings.Contains(err.Error(), "7x5 is over the limit") {
		t.Errorf("past the limit: %v, want an error that names the size", err)
	}
	if _, err := DistancesWithin(wider, 5, image.Point{}); err != nil {
		t.Errorf("a window at the limit, on a grid past it: %v", err)
	}
}

func TestFieldOfTooManySteps(t *testing.T) {
	defer func(old uint32) { fieldMaxValue = old }(fieldMaxValue)
	fieldMaxValue = 1<<10 - 1 // with 2 bits for the move, that is room for distances under 254
	var f Field
	for _, c := range []struct {
		length, limit int
		fits          bool
	}{{254, math.MaxInt, true}, {255, math.MaxInt, false}, {300, 254, true}, {300, 255, false}} {
		before := maps.Collect(f.All())
		err := DistancesInto(&f, grid.Graph{Open: grid.FullMask(c.length, 1)}, c.limit, image.Point{})
		if !c.fits {
			if err == nil || !strings.Contains(err.Error(), "distances under 254") || !maps.Equal(maps.Collect(f.All()), before) {
				t.Errorf("%+v: %v, want an error that names the limit, and the field as it was", c, err)
			}
			continue
		}
		farthest := min(c.length-1, c.limit)
		if got := len(f.Path(image.Pt(farthest, 0))); err != nil || got != farthest+1 {
			t.Errorf("%+v: a path of %d cells and the error %v, want %d cells", c, got, err, farthest+1)
		}
	}
	err := DistancesInto(&f, grid.Graph{Open: grid.FullMask(20, 20)}, math.MaxInt, image.Point{})
	if got := len(f.Path(image.Pt(19, 19))); err != nil || got != 39 {
		t.Errorf("more cells than steps: a path of %d cells and the error %v, want 39 cells", got, err)
	}
}

func TestStreamOfTooManyRows(t *testing.T) {
	s := streamer{width: -1, y: math.MaxInt - 3}
	if err := s.admit(grid.FullMask(1, 2)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if err := s.admit(grid.FullMask(1, 3)); !errors.Is(err, grid.ErrInvalidGraph) {
		t.Errorf("past the limit: %v, want ErrInvalidGraph", err)
	}
}
