package grid

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/internal/cells/bitplane"
)

// A Mask is a set of the cells of a rectangle. It takes one bit for a cell, with
// each row rounded up to 64. The zero Mask is 0×0.
//
// Operations such as And and Grow return a new mask. For hot loops, each has a twin
// such as SetAnd and SetGrow that stores the result in its receiver, as in package
// math/big. The receiver may be an operand. It takes the size of the result, in its
// own memory if that is enough, so the zero Mask will do, and a loop soon allocates
// nothing. Copy a mask with Clone: a copy by assignment shares its memory.
type Mask struct {
	bits bitplane.Plane // the only field: package raw relies on it
}

// NewMask returns a w×h mask with no cell in it.
// It panics if a side is negative or w*h overflows an int.
func NewMask(w, h int) *Mask {
	if uint(w-1) < 64 && uint(h) <= smallRows {
		m := new(smallMask)
		m.bits = bitplane.Plane{W: w, H: h, Stride: 1, Words: m.rows[:h]}
		return &m.Mask
	}
	return &Mask{bitplane.Make(w, h)}
}

// smallRows fills an allocation of 144 bytes. TestSetMethodsEqualTheirTwins crosses it.
const smallRows = 12

// A smallMask holds its own words, and so takes one allocation.
type smallMask struct {
	Mask
	rows [smallRows]uint64
}

// blank returns an empty mask of the size of m.
func (m *Mask) blank() *Mask { return NewMask(m.bits.W, m.bits.H) }

// FullMask returns a w×h mask with every cell in it. It panics as [NewMask] does.
func FullMask(w, h int) *Mask {
	m := NewMask(w, h)
	m.bits.Fill()
	return m
}

// Bounds returns the rectangle from (0,0) to (w,h), whichever cells are in the set.
func (m *Mask) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(m.bits.W, m.bits.H)} }

// Has reports whether p is in the set. It is false outside the bounds.
func (m *Mask) Has(p image.Point) bool { return m.bits.Has(p.X, p.Y) }

// Set puts p in the set, or takes it out. It panics if p is outside the bounds.
func (m *Mask) Set(p image.Point, in bool) {
	switch {
	case !p.In(m.Bounds()):
		panic(outside{p, m.bits.W, m.bits.H})
	case in:
		m.bits.Set(p.X, p.Y)
	default:
		m.bits.Clear(p.X, p.Y)
	}
}

// Count returns the number of cells in the set. It reads the whole mask.
func (m *Mask) Count() int {
	n := 0
	for _, word := range m.bits.Words {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the cells in the set, in reading order.
func (m *Mask) All() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := range m.bits.H {
			for i, word := range m.bits.Row(y) {
				for ; word != 0; word &= word - 1 {
					if !yield(image.Pt(i*64+bits.TrailingZeros64(word), y)) {
						return
					}
				}
			}
		}
	}
}

// Clone returns a copy of m.
func (m *Mask) Clone() *Mask {
	c := m.blank()
	copy(c.bits.Words, m.bits.Words)
	return c
}

// Equal reports whether m and n have the same bounds and the same cells.
// A nil mask equals only nil.
func (m *Mask) Equal(n *Mask) bool {
	if m == nil || n == nil {
		return m == n
	}
	return m.Bounds() == n.Bounds() && slices.Equal(m.bits.Words, n.bits.Words)
}
