// Package relief floods a graph by height, and finds its minima.
//
// Heights of every type first become keys: unsigned integers of the same width
// that sort as the heights do. So one flood and one queue serve them all, and
// nothing compares floats or strings in a loop.
//
// A cell is its index in reading order. Away from the edges a move adds a
// constant to that; only near them, or for the rules that can veto a step, does
// a search ask the stepper.
package relief

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"reflect"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// maxCells is the most cells that a relief has. It makes an index fit an int32.
// It is a variable so that TestTooManyCells can meet the limit on a small grid.
var maxCells = math.MaxInt32

// A Relief is a graph with a height on each cell. There is one kind for each
// width of key.
type Relief interface {
	// Flood spreads the tags that are not 0 over the cells whose tags are. It
	// clears those of closed cells.
	Flood(tags []int32, carry Carry)

	// Minima returns the cells of the plateaus that have no lower neighbor. It
	// overwrites the keys of closed cells.
	Minima() *bitplane.Plane
}

type key interface {
	uint8 | uint16 | uint32 | uint64
}

type relief[K key] struct {
	board
	keys []K
}

// A board is a graph whose cells are numbered.
type board struct {
	stepper.Stepper
	inner   image.Rectangle // the cells from which no move crosses an edge
	offsets []int           // what each move adds to the index of an inner cell
	vetoes  bool            // a step between open cells may be forbidden
	oneWay  bool            // a step may lack its reverse
}

// offsetsSupport is where a move from an inner cell needs only an open cell to land on.
const offsetsSupport = feature.AnyMoves&^feature.EightNoCut | feature.NoMask | feature.Wrap

// New lays g, as [stepper.Sized] takes it, over heights. It is an error if there
// are more than 2³¹-1 cells, or if an open cell holds a NaN.
func New[T cmp.Ordered](g grid.Graph, heights *grid.Grid[T]) (Relief, error) {
	size := heights.Bounds().Max
	if size.X*size.Y > maxCells {
		return nil, fmt.Errorf("the heights are %dx%d, which is more than %d cells", size.X, size.Y, maxCells)
	}
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.String {
		return New(g, ranks(heights))
	}
	b := newBoard(g, size)
	if reflect.Zero(t).CanFloat() {
		if p, found := findNaN(&b, heights); found {
			return nil, fmt.Errorf("the height at %v is NaN; close that cell, or give it a number", p)
		}
	}
	return ofNumbers(b, numbers{t, func(y int) []byte { return pack.Bytes(heights.Row(y)) }}), nil
}

// numbers are heights with their type erased. That way the engines are compiled
// once, here, where the compiler can inline what they call.
type numbers struct {
	typ reflect.Type
	row func(y int) []byte
}

func ofNumbers(b board, heights numbers) Relief {
	switch heights.typ.Size() {
	case 1:
		return withKeys[uint8](b, heights)
	case 2:
		return withKeys[uint16](b, heights)
	case 4:
		return withKeys[uint32](b, heights)
	}
	return withKeys[uint64](b, heights)
}

func newBoard(g grid.Graph, size image.Point) board {
	features := feature.Of(g)
	b := board{Stepper: stepper.Sized(g, size), vetoes: !features.Within(offsetsSupport), oneWay: !features.Within(feature.TwoWay)}
	b.inner = b.Inner()
	for _, d := range b.Moves {
		b.offsets = append(b.offsets, b.index(d)) // if this overflows, no cell is inner
	}
	return b
}

func (b *board) index(p image.Point) int { return p.Y*b.W + p.X }

func (b *board) point(i int32) image.Point {
	return image.Pt(int(uint32(i)%uint32(b.W)), int(uint32(i)/uint32(b.W)))
}

// withKeys makes keys from the bits of heights, which are as wide as a K.
func withKeys[K key](b board, heights numbers) Relief {
	keys := make([]K, b.W*b.H)
	for y := range b.H {
		copy(pack.Bytes(keys[y*b.W:]), heights.row(y))
	}
	sign := ^(^K(0) >> 1)
	switch zero := reflect.Zero(heights.typ); {
	case zero.CanInt():
		for i := range keys {
			keys[i] ^= sign
		}
	case zero.CanFloat():
		// A float is a sign and a magnitude. Both zeros get one key.
		for i, k := range keys {
			negative := -K(pack.Bit(k >= sign))
			keys[i] = sign + (k&^sign ^ negative) - negative
		}
	}
	return &relief[K]{b, keys}
}

// findNaN returns the first open cell that holds a NaN.
func findNaN[T cmp.Ordered](b *board, heights *grid.Grid[T]) (image.Point, bool) {
	for y := range b.H {
		for x, v := range heights.Row(y) {
			if v != v && b.Has(image.Pt(x, y)) { // only a NaN differs from itself
				return image.Pt(x, y), true
			}
		}
	}
	return image.Point{}, false
}

// ranks returns the place of each height among the distinct ones.
func ranks[T cmp.Ordered](heights *grid.Grid[T]) *grid.Grid[uint32] {
	rank := map[T]uint32{}
	for _, v := range heights.All() {
		rank[v] = 0
	}
	for i, v := range slices.Sorted(maps.Keys(rank)) {
		rank[v] = uint32(i)
	}
	return grid.Map(heights, func(v T) uint32 { return rank[v] })
}
