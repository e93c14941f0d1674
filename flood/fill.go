package flood

import (
	"fmt"
	"image"
	"iter"
	"math/bits"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// Fill is a bucket fill. It stores v in the cell seed of values, and in every
// cell that steps of g lead to from there through values equal to the seed's; here
// NaN equals NaN. It returns the number of those cells. Filling with the value that is there
// already changes nothing, and neither does a call that returns an error.
//
// As in [Regions], grid.Graph{} means all of values, four-way. Time and memory
// grow with the region, however large the grid.
func Fill[T comparable](g grid.Graph, values *grid.Grid[T], seed image.Point, v T) (int, error) {
	old, err := seedValue(g, values, seed)
	if err != nil {
		return 0, err
	}
	return store(values, v, grow(g, values.Bounds().Max, seed,
		func(p image.Point) bool {
			here := values.At(p)
			return here == old || old != old && here != here
		},
		func() *grid.Mask { return grid.Select(values, old) })), nil
}

// FillFunc is like [Fill], but fills the cells that [Wand] would select.
// For a tolerance, pass [Tolerance].
func FillFunc[T any](g grid.Graph, values *grid.Grid[T], seed image.Point, v T, alike func(a, b T) bool) (int, error) {
	cells, err := growAlike(g, values, seed, alike)
	if err != nil {
		return 0, err
	}
	return store(values, v, cells), nil
}

// Wand is a magic wand. It selects seed, and every cell that steps of g lead to
// from there through values v that pass alike(values.At(seed), v). Each is
// compared with the seed, so unlike in [RegionsFunc] likeness does not spread.
// For a tolerance, pass [Tolerance]. alike must be pure.
//
// As in [Regions], grid.Graph{} means all of values, four-way. Besides clearing
// the mask, it takes time linear in the region.
func Wand[T any](g grid.Graph, values *grid.Grid[T], seed image.Point, alike func(a, b T) bool) (*grid.Mask, error) {
	cells, err := growAlike(g, values, seed, alike)
	if err != nil {
		return nil, err
	}
	return maskOf(values.Bounds().Max, cells), nil
}

func growAlike[T any](g grid.Graph, values *grid.Grid[T], seed image.Point, alike func(a, b T) bool) (region, error) {
	old, err := seedValue(g, values, seed)
	if err != nil {
		return nil, err
	}
	if alike == nil {
		return nil, errNilAlike
	}
	return grow(g, values.Bounds().Max, seed,
		func(p image.Point) bool { return alike(old, values.At(p)) },
		func() *grid.Mask { return grid.SelectFunc(values, func(v T) bool { return alike(old, v) }) }), nil
}

func seedValue[T any](g grid.Graph, values *grid.Grid[T], seed image.Point) (v T, err error) {
	if err := validateOver(g, values); err != nil {
		return v, err
	}
	if err := checkSeed(g, values.Bounds(), seed); err != nil {
		return v, err
	}
	return values.At(seed), nil
}

// checkSeed checks a seed for a graph that is laid over bounds.
func checkSeed(g grid.Graph, bounds image.Rectangle, seed image.Point) error {
	switch {
	case !seed.In(bounds) && bounds.Min != image.Point{}:
		return fmt.Errorf("flood: seed %v: %w, which is %v", seed, grid.ErrOutside, bounds)
	case !seed.In(bounds):
		return fmt.Errorf("flood: seed %v: %w, which is %dx%d", seed, grid.ErrOutside, bounds.Dx(), bounds.Dy())
	case g.Open != nil && !g.Open.Has(seed.Sub(bounds.Min)):
		return fmt.Errorf("flood: seed %v: %w", seed, grid.ErrBlocked)
	}
	return nil
}

// A region yields cells a word at a time, in any order: the place of the word's
// first cell, and its bits.
type region = iter.Seq2[image.Point, uint64]

// matchAllSupports is where grow may close the cells that do not match, and gains
// by it. EightNoCut looks at which cells are open, so closing some would change it.
const matchAllSupports = runsSupport &^ feature.EightNoCut

// grow finds the cells that g leads to from seed through cells that match. It
// goes cell by cell until the region proves large enough to pay for matchAll,
// which tests the whole grid, and for a word-parallel search.
func grow(g grid.Graph, size, seed image.Point, match func(image.Point) bool, matchAll func() *grid.Mask) region {
	budget := smallRegion(size)
	if !feature.Of(g).Within(matchAllSupports) {
		budget = size.X * size.Y
	}
	var marks tileSet
	if explore(stepper.Sized(g, size), []image.Point{seed}, budget, func(p image.Point) bool {
		word, bit := marks.word(p), uint64(1)<<(uint(p.X)&63)
		if *word&bit != 0 || p != seed && !match(p) {
			return false
		}
		*word |= bit
		return true
	}) {
		return marks.words
	}

	open := matchAll()
	open.Set(seed, true)
	if g.Open != nil {
		open.SetAnd(open, g.Open)
	}
	g.Open = open
	reached := bitplane.New(size.X, size.Y)
	reach(reached, &g, []image.Point{seed}, 0)
	return func(yield func(image.Point, uint64) bool) {
		for y := range reached.H {
			for i, word := range reached.Row(y) {
				if word != 0 && !yield(image.Pt(i*64, y), word) {
					return
				}
			}
		}
	}
}

// store sets the cells to v, and counts them.
func store[T any](values *grid.Grid[T], v T, cells region) (n int) {
	var solid [64]T
	for i := range solid {
		solid[i] = v
	}
	for p, word := range cells {
		n += bits.OnesCount64(word)
		row := values.Row(p.Y)[p.X:]
		if word == ^uint64(0) {
			copy(row, solid[:])
			continue
		}
		for ; word != 0; word &= word - 1 {
			row[bits.TrailingZeros64(word)] = v
		}
	}
	return n
}

func maskOf(size image.Point, cells region) *grid.Mask {
	m := grid.NewMask(size.X, size.Y)
	for p, word := range cells {
		raw.Plane(m).Row(p.Y)[p.X/64] = word
	}
	return m
}
