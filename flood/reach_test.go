package flood_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

func TestReachMatchesOracle(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		g := anyGraph(t)
		var seeds []image.Point
		if cells := oracle.Cells(g); len(cells) > 0 {
			seeds = rapid.SliceOfN(rapid.SampledFrom(cells), 0, 3).Draw(t, "seeds")
		}
		if got, want := must(flood.Reach(g, seeds...)), plainReach(g, seeds...); !got.Equal(want) {
			t.Fatalf("got\n%v\nwant\n%v", got, want)
		}
	})
}

// A board is one word up to 8×8, and a word for each row up to 64×64.
func TestReachOnEverySmallSize(t *testing.T) {
	sides := []int{1, 2, 7, 8, 9, 63, 64, 65}
	for i := range len(sides) * len(sides) {
		w, h := sides[i%len(sides)], sides[i/len(sides)]
		for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex} {
			g, corner := grid.Graph{Open: gridtest.Noise(uint64(i), w, h, 0.62), Moves: moves}, image.Pt(w-1, h-1)
			g.Open.Set(image.Point{}, true)
			g.Open.Set(corner, true)
			if got, want := must(flood.Reach(g, image.Point{}, corner)), plainReach(g, image.Point{}, corner); !got.Equal(want) {
				t.Errorf("%dx%d by %v: got\n%v\nwant\n%v", w, h, moves, got, want)
			}
		}
	}
}

func TestReachErrors(t *testing.T) {
	g := grid.Graph{Open: drawn("#.###\n#####")}
	for seed, want := range map[image.Point]error{{1, 0}: grid.ErrBlocked, {1, 4}: grid.ErrOutside, {-1, 0}: grid.ErrOutside} {
		if _, err := flood.Reach(g, image.Pt(4, 1), seed); !errors.Is(err, want) || !strings.Contains(err.Error(), seed.String()) {
			t.Errorf("seed %v: %v, want %v and the point", seed, err, want)
		}
	}
}

func TestInvalidGraphIsRefused(t *testing.T) {
	g, values := grid.Graph{Open: grid.FullMask(2, 5), Walls: grid.New[grid.Walls](5, 2)}, grid.New[int](2, 5)
	_, reach := flood.Reach(g)
	_, label := flood.Label(g)
	_, recursive := flood.LabelRecursive(g)
	_, regions := flood.Regions(g, values)
	_, swapped := flood.RegionsFunc(grid.Graph{Open: grid.FullMask(5, 2)}, values, flood.Tolerance(0))
	_, noValues := flood.Regions[int](grid.Graph{}, nil)
	for i, err := range []error{reach, label, recursive, regions, swapped, noValues} {
		if !errors.Is(err, grid.ErrInvalidGraph) {
			t.Errorf("call %d: %v, want ErrInvalidGraph", i, err)
		}
	}
}
