package bitplane

// Dilation by doubling. If each cell is the OR of the n cells from itself on, then
// an OR with the cell up to n further on leaves no gap:
//
//	.......#
//	......##  with the cell 1 on
//	....####  2 on
//	.#######  3 on, to end at a length of 7
//
// A strip of rows is copied into one string of bits, with enough zeros between
// them that no row sees the next. Then "further on" may be east or south, and one
// kernel does both, in the cache. It also shifts the rows into place at the end.

import (
	"image"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/internal/container/pool"
)

// A Block is a rectangle of offsets. Both corners are in it.
type Block struct{ First, Last image.Point }

// stripWords fits the first-level cache. BenchmarkGrow changes little from 1024 to
// 16384. TestGrowRoundAStrip and TestWithEightNeighborsAcrossStrips cross it.
const stripWords = 3072

// A workspace is the scratch memory of a pass from one plane to another.
type workspace struct {
	strip  []uint64
	source Plane
}

var workspaces pool.Of[workspace]

// begin gives p the size of src. It returns src, or a copy if writing p would change src.
func (w *workspace) begin(p, src *Plane) *Plane {
	if p.Shares(src) {
		w.source.Assign(src)
		src = &w.source
	}
	p.Resize(src.W, src.H)
	return src
}

// Dilate makes p the cells that lie at an offset in one of blocks from a set cell
// of src, which may be p. No offset may be as long as the plane's side.
func (p *Plane) Dilate(src *Plane, blocks []Block) {
	w := workspaces.Get()
	defer workspaces.Put(w)
	src = w.begin(p, src)
	clear(p.Words)
	for _, b := range blocks {
		size := b.Last.Sub(b.First).Add(image.Pt(1, 1))
		gap := WordsFor(max(b.Last.X, -b.First.X))
		pitch, start := gap+p.Stride, 64*gap-b.Last.X
		most := max(stripWords/pitch, 4*size.Y) // so that strips overlap by little
		for top := 0; top < p.H; top += most {
			rows := min(most, p.H-top)
			strip := w.layOut(src, top-b.Last.Y, rows+size.Y-1, gap)
			double(strip, size.X, func(cells int) (words, by int) { return cells / 64, cells % 64 })
			double(strip, size.Y, func(cells int) (words, by int) { return cells * pitch, 0 })
			for y := range rows {
				orShifted(p.Row(top+y), strip[y*pitch+start/64:], start%64)
			}
		}
	}
	p.Trim()
}

// layOut returns rows of p from top on, in the memory of w. Each has gap
// words of zeros on both sides, and one more ends the strip. Rows outside p are 0.
func (w *workspace) layOut(p *Plane, top, rows, gap int) []uint64 {
	pitch := gap + p.Stride
	length := rows*pitch + gap + 1
	w.strip = slices.Grow(w.strip[:0], length)
	strip := w.strip[:length]
	clear(strip)
	for y := max(top, 0); y < min(top+rows, p.H); y++ {
		copy(strip[(y-top)*pitch+gap:], p.Row(y))
	}
	return strip
}

// double makes each cell the OR of the length cells from itself on, along an axis.
// apart tells how many words and bits lie between two cells at a given distance on it.
func double(strip []uint64, length int, apart func(cells int) (words, by int)) {
	for done := 1; done < length; done *= 2 {
		words, by := apart(min(done, length-done))
		orShifted(strip[:len(strip)-words-1], strip[words:], by)
	}
}

// orShiftedGo ORs into dst the bits of src from bit by on, for a by under 64. src
// is longer than dst, and may overlap it if it starts no earlier.
func orShiftedGo(dst, src []uint64, by int) {
	if by == 0 {
		for i, word := range src[:len(dst)] {
			dst[i] |= word
		}
		return
	}
	// One rotation gives both the bits that stay in a word and those that leave it.
	stay, low := ^uint64(0)>>by, src[0]>>by
	for i, word := range src[1:][:len(dst)] {
		word = bits.RotateLeft64(word, -by)
		dst[i] |= low | word&^stay
		low = word & stay
	}
}
