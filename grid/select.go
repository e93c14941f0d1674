package grid

import (
	"golang.org/x/exp/constraints"

	"example.com/gridsearch.git/internal/cells/pack"
)

// vectorWidth is the least width at which a row of bytes is packed by vectors.
// TestSelectsMatchOracle crosses it.
const vectorWidth = 16

// Select returns the cells of g that hold one of values. With no values the
// mask is empty. A NaN among them selects every NaN. Grids of bytes take a vectorized path.
func Select[T comparable](g *Grid[T], values ...T) *Mask {
	if pack.IsByte[T]() && g.w >= vectorWidth {
		return selectBytes(g, byteRanges(pack.Bytes(values)))
	}
	return selectWords(g, func(cells []T) (word uint64) {
		for _, want := range values {
			if want != want { // only a NaN differs from itself
				for i, v := range cells {
					word |= pack.Bit(v != v) << (i & 63)
				}
				continue
			}
			var equal uint64
			for i := len(cells) - 1; i >= 0; i-- {
				equal = 2*equal + pack.Bit(cells[i] == want)
			}
			word |= equal
		}
		return word
	})
}

// SelectRange returns the cells of g whose value v has lo <= v <= hi. The mask
// is empty if lo > hi, and never has a NaN. Grids of bytes take a vectorized
// path, which makes this the way to threshold an image.
func SelectRange[T constraints.Ordered](g *Grid[T], lo, hi T) *Mask { //nolint:govet // the constraints package names every constraint in this API
	if pack.IsByte[T]() && g.w >= vectorWidth && lo <= hi {
		return selectBytes(g, [][2]byte{[2]byte(pack.Bytes([]T{lo, hi}))})
	}
	return selectWords(g, func(cells []T) (word uint64) {
		for i, v := range cells {
			word |= pack.Bit(lo <= v) & pack.Bit(v <= hi) << (i & 63)
		}
		return word
	})
}

// SelectFunc returns the cells of g whose value passes keep.
// It calls keep once for each cell, in reading order.
func SelectFunc[T any](g *Grid[T], keep func(T) bool) *Mask {
	return selectWords(g, func(cells []T) (word uint64) {
		for i, v := range cells {
			word |= pack.Bit(keep(v)) << (i & 63)
		}
		return word
	})
}

// selectWords builds a mask from a function that packs up to 64 cells.
func selectWords[T any](g *Grid[T], packWord func([]T) uint64) *Mask {
	m := NewMask(g.w, g.h)
	for y := range g.h {
		cells, words := g.Row(y), m.bits.Row(y)
		for i := range words {
			rest := cells[i*64:]
			words[i] = packWord(rest[:min(64, len(rest))])
		}
	}
	return m
}

// selectBytes returns the cells of a grid of bytes that lie in any of ranges.
func selectBytes[T any](g *Grid[T], ranges [][2]byte) *Mask {
	m := NewMask(g.w, g.h)
	if len(ranges) == 0 {
		return m
	}
	var more []uint64
	if len(ranges) > 1 {
		more = make([]uint64, m.bits.Stride)
	}
	for y := range g.h {
		cells, words := pack.Bytes(g.Row(y)), m.bits.Row(y)
		pack.Range(words, cells, ranges[0][0], ranges[0][1])
		for _, r := range ranges[1:] {
			pack.Range(more, cells, r[0], r[1])
			for i, word := range more {
				words[i] |= word
			}
		}
	}
	return m
}

// byteRanges returns the fewest inclusive ranges that hold exactly values.
func byteRanges(values []byte) [][2]byte {
	var has [256]bool
	for _, v := range values {
		has[v] = true
	}
	var ranges [][2]byte
	for v, in := range has {
		if in && v > 0 && has[v-1] {
			ranges[len(ranges)-1][1]++
		} else if in {
			ranges = append(ranges, [2]byte{byte(v), byte(v)})
		}
	}
	return ranges
}
