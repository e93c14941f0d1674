package flood_test

import (
	"fmt"
	"image"
	"maps"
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

func TestIntoCallsEqualTheirTwins(t *testing.T) {
	var mask grid.Mask // these carry results of other sizes from case to case
	var field flood.Field
	side := rapid.OneOf(rapid.IntRange(1, 14), rapid.IntRange(62, 66))
	rapid.Check(t, func(t *rapid.T) {
		g := gridtest.Graph(t, side.Draw(t, "w"), side.Draw(t, "h"))
		var seeds []image.Point
		if cells := oracle.Cells(g); len(cells) > 0 {
			seeds = rapid.SliceOfN(rapid.SampledFrom(cells), 0, 3).Draw(t, "seeds")
		}
		if err := flood.ReachInto(&mask, g, seeds...); err != nil || !mask.Equal(must(flood.Reach(g, seeds...))) || !mask.Equal(plainReach(g, seeds...)) {
			t.Fatalf("ReachInto gives %v\n%v", err, &mask)
		}

		limit := rapid.SampledFrom([]int{math.MaxInt, 3, 0, 20}).Draw(t, "limit")
		want := must(flood.DistancesWithin(g, limit, seeds...))
		if err := flood.DistancesInto(&field, g, limit, seeds...); err != nil || !maps.Equal(maps.Collect(field.All()), maps.Collect(want.All())) {
			t.Fatalf("DistancesInto gives other steps, and the error %v", err)
		}
		for p, steps := range want.All() {
			if source, _ := field.Source(p); !slices.Contains(seeds, source) || steps%8 == 1 && (!slices.Equal(field.Path(p), want.Path(p)) || source != want.Path(p)[0]) {
				t.Fatalf("DistancesInto gives %v the source %v and the path %v, want %v", p, source, field.Path(p), want.Path(p))
			}
		}

		if from := g.Bounds().Max.Div(2); g.Open != nil {
			if err := flood.VisibleInto(&mask, g.Open, from, float64(limit)); err != nil || !mask.Equal(must(flood.Visible(g.Open, from, float64(limit)))) {
				t.Fatalf("VisibleInto gives %v\n%v", err, &mask)
			}
		}
	})
}

func TestIntoErrorsChangeNothing(t *testing.T) {
	open, mask := drawn("##.\n..#"), drawn("#.")
	g, shallow := grid.Graph{Open: open}, *open
	field := must(flood.Distances(g, image.Point{}))
	closed, outside := image.Pt(2, 0), image.Pt(3, 0)
	for want, errs := range map[string][]error{
		"dst is nil":     {flood.ReachInto(nil, g), flood.VisibleInto(nil, open, closed, 1), flood.DistancesInto(nil, g, 1)},
		"being searched": {flood.ReachInto(open, g), flood.ReachInto(&shallow, g), flood.VisibleInto(open, open, closed, 1)},
		"not open":       {flood.ReachInto(mask, g, closed), flood.DistancesInto(field, g, 1, closed)},
		"outside":        {flood.VisibleInto(mask, open, outside, 1)},
		"invalid graph":  {flood.ReachInto(mask, grid.Graph{}), flood.VisibleInto(mask, nil, closed, 1), flood.DistancesInto(field, grid.Graph{}, 1)},
		"-1":             {flood.VisibleInto(mask, open, closed, -1), flood.DistancesInto(field, g, -1)},
	} {
		for i, err := range errs {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("call %d gives %v, want %q", i, err, want)
			}
		}
	}
	if open.String() != "##.\n..#" || mask.String() != "#." || len(maps.Collect(field.All())) != 2 {
		t.Errorf("the masks are now\n%v\nand\n%v\nand the field %v", open, mask, maps.Collect(field.All()))
	}
}

func TestWarmIntoCallsAllocateNothing(t *testing.T) {
	var mask grid.Mask
	var field flood.Field
	for _, side := range []int{11, 141}[:gridtest.Fewer(2)] {
		open, from := gridtest.Noise(1, side, side, 0.75), image.Pt(side/2, side/2)
		open.Fill(image.Rect(-2, -2, 3, 3).Add(from), true)
		for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex, grid.Knight} {
			for variant := range 4 {
				g := grid.Graph{Open: open, Moves: moves, WrapX: variant&1 != 0, WrapY: variant&1 != 0}
				if variant&2 != 0 {
					g.Walls = castle(side, 0.05).Walls
				}
				if g.Validate() == nil {
					name := fmt.Sprintf(" by %v, side %d, variant %d", moves, side, variant)
					gridtest.CheckAllocs(t, "ReachInto"+name, 0, func() { must(0, flood.ReachInto(&mask, g, from)) })
					gridtest.CheckAllocs(t, "DistancesInto"+name, 0, func() { must(0, flood.DistancesInto(&field, g, math.MaxInt, from)) })
				}
			}
		}
		gridtest.CheckAllocs(t, "VisibleInto", 0, func() { must(0, flood.VisibleInto(&mask, open, from, math.Inf(1))) })
	}
}

func TestSmallResultsTakeFewAllocations(t *testing.T) {
	board := gridtest.SmallBoards(8)[0]
	g := grid.Graph{Open: board.Open}
	gridtest.CheckAllocs(t, "Reach", 1, func() { must(flood.Reach(g, board.Start)) })
	gridtest.CheckAllocs(t, "Label", 2, func() { must(flood.Label(g)).Component(1) })
	gridtest.CheckAllocs(t, "Distances", 2, func() { must(flood.Distances(g, board.Start)) })
}

// castle has a wall on each inner side with the given probability.
func castle(n int, density float64) grid.Graph {
	rng, walls := rand.New(rand.NewPCG(1, 1)), grid.New[grid.Walls](n, n)
	for p := range walls.All() {
		for _, side := range []grid.Walls{grid.West, grid.North} {
			if rng.Float64() < density {
				walls.Set(p, walls.At(p)|side)
			}
		}
	}
	return grid.Graph{Walls: walls}
}
