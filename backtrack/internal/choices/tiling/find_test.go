package tiling

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

func spelled(laid []Placed) string {
	return fmt.Sprint(slices.SortedFunc(slices.Values(laid), func(a, b Placed) int {
		return cmp.Or(a.Cells[0].Y-b.Cells[0].Y, a.Cells[0].X-b.Cells[0].X)
	}))
}

// Find reaches its other searches only on large boards, so this calls them on small ones.
// Package backtrack checks List against a plain recursion.
func TestEachSearchFindsAListedTiling(t *testing.T) {
	found := map[string]int{}
	for seed := range seeds(1500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		board := gridtest.Noise(seed, 1+rng.IntN(4), 1+rng.IntN(4), 0.9)
		tiles := []Tile{{Shape: grid.FullMask(1, 1), Min: rng.IntN(2), Max: []int{1, 4, math.MaxInt}[rng.IntN(3)], Symmetries: 8}}
		for range 2 {
			if shape := gridtest.Noise(rng.Uint64(), 1+rng.IntN(3), 2, 0.7); shape.Count() > 1 {
				least := rng.IntN(2)
				tiles = append(tiles, Tile{shape, least, least + rng.IntN(3), []int{1, 4, 8}[rng.IntN(3)]})
			}
		}
		p := New(budget.New(t.Context(), budget.Terms{}), board, tiles)
		if p.impossible {
			continue
		}
		listed := map[string]bool{}
		p.List(func(laid []Placed) bool {
			listed[spelled(laid)] = true
			return true
		})
		for name, search := range map[string]func() []Placed{"boxes": p.findBoxed, "bands": p.findBanded, "cover": p.findCover} {
			switch laid := search(); {
			case laid != nil && listed[spelled(laid)]:
				found[name]++
			case laid != nil, name == "cover" && len(listed) > 0:
				t.Fatalf("seed %d: the search by %s gives %v, and there are %d tilings", seed, name, laid, len(listed))
			}
		}
	}
	if min(found["boxes"], found["bands"], found["cover"]) < int(seeds(100)) {
		t.Errorf("the searches have found too few tilings to be tested: %v", found)
	}
}
