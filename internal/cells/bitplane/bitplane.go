// Package bitplane stores a rectangle of bits, 64 to a word. It is the
// representation behind grid.Mask, which the word-parallel engines read.
package bitplane

import (
	"fmt"
	"math"
	"slices"
)

// A Plane is W×H bits. Each row starts a new word, and cell x is bit x%64 of
// the row's word x/64, so a shift to the left moves cells east. The bits past
// W in a row's last word are always 0.
type Plane struct {
	W, H   int
	Stride int // words in a row
	Words  []uint64
}

// CheckSize panics unless w×h is a size whose cells an int can count.
// TestLargestSize crosses the limit.
func CheckSize(w, h int) {
	if w < 0 || h < 0 {
		panic(fmt.Sprintf("grid: size %dx%d is negative", w, h))
	}
	if w > 0 && h > math.MaxInt/w {
		panic(fmt.Sprintf("grid: size %dx%d has more cells than an int holds", w, h))
	}
}

// WordsFor returns the number of words that hold w bits.
func WordsFor(w int) int { return int((uint(w) + 63) / 64) }

// LastWord returns the bits of a row's last word that are cells, for w > 0.
func LastWord(w int) uint64 { return ^uint64(0) >> (uint(-w) & 63) }

// New returns a plane of zeros.
func New(w, h int) *Plane {
	p := Make(w, h)
	return &p
}

// Make is New for a plane that is part of something else.
func Make(w, h int) Plane {
	CheckSize(w, h)
	stride := WordsFor(w)
	return Plane{W: w, H: h, Stride: stride, Words: make([]uint64, stride*h)}
}

// Resize makes p a w×h plane, in the same memory if that is large enough.
// Its words are then arbitrary, and the caller must write them all.
func (p *Plane) Resize(w, h int) {
	if w != p.W || h != p.H {
		p.resize(w, h)
	}
}

//go:noinline
func (p *Plane) resize(w, h int) {
	p.W, p.H, p.Stride = w, h, WordsFor(w)
	p.Words = slices.Grow(p.Words[:0], p.Stride*h)[:p.Stride*h]
}

// Reset makes p a w×h plane of zeros, in the same memory if that is large enough.
func (p *Plane) Reset(w, h int) {
	p.Resize(w, h)
	clear(p.Words)
}

// Assign makes p a copy of src, in the same memory if that is large enough.
func (p *Plane) Assign(src *Plane) {
	p.Resize(src.W, src.H)
	copy(p.Words, src.Words)
}

// Shares reports whether p and q are one plane, or one is a shallow copy of the other.
func (p *Plane) Shares(q *Plane) bool {
	return p == q || cap(p.Words) > 0 && cap(q.Words) > 0 && &p.Words[:1][0] == &q.Words[:1][0]
}

// Row returns the words of row y.
func (p *Plane) Row(y int) []uint64 {
	return p.Words[y*p.Stride : (y+1)*p.Stride : (y+1)*p.Stride]
}

// Has reports whether the bit at (x, y) is set. It is false outside.
func (p *Plane) Has(x, y int) bool {
	return uint(x) < uint(p.W) && uint(y) < uint(p.H) && p.Words[y*p.Stride+x>>6]>>(uint(x)&63)&1 != 0
}

// From returns the 64 cells from (x, y) eastward, for a row y that is inside. Those outside are 0.
func (p *Plane) From(x, y int) uint64 { return Window(p.Row(y), x) }

// Set sets the bit at (x, y), which must be inside.
func (p *Plane) Set(x, y int) { p.Words[y*p.Stride+x>>6] |= 1 << (uint(x) & 63) }

// Clear clears the bit at (x, y), which must be inside.
func (p *Plane) Clear(x, y int) { p.Words[y*p.Stride+x>>6] &^= 1 << (uint(x) & 63) }

// Fill sets every cell.
func (p *Plane) Fill() {
	for i := range p.Words {
		p.Words[i] = ^uint64(0)
	}
	p.Trim()
}

// Trim clears the bits past W in each row.
func (p *Plane) Trim() {
	words, stride, within := p.Words, p.Stride, LastWord(p.W)
	for i := stride - 1; uint(i) < uint(len(words)); i += stride {
		words[i] &= within
	}
}
