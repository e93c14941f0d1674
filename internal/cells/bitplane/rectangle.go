package bitplane

import "image"

// columns returns the bits of a row's word i that lie within the columns of r.
func columns(r image.Rectangle, i int) uint64 {
	return ^uint64(0) << max(r.Min.X-64*i, 0) &^ (^uint64(0) << max(r.Max.X-64*i, 0))
}

// Window returns the 64 cells of row from x eastward, for any x. Those outside are 0.
func Window(row []uint64, x int) (word uint64) {
	if i := x >> 6; uint(i) < uint(len(row)) {
		word = row[i] >> (x & 63)
	}
	if i := x>>6 + 1; uint(i) < uint(len(row)) {
		word |= row[i] << 1 << (63 - x&63)
	}
	return word
}

// Copy gives r the cells of src from the corner from on, as draw.Draw does.
// Both rectangles must be inside their planes, and src must not be p.
func (p *Plane) Copy(r image.Rectangle, src *Plane, from image.Point) {
	shift := from.Sub(r.Min)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, source := p.Row(y), src.Row(y+shift.Y)
		for i := r.Min.X / 64; i < WordsFor(r.Max.X); i++ {
			row[i] ^= (row[i] ^ Window(source, 64*i+shift.X)) & columns(r, i)
		}
	}
}

// FillWithin sets or clears the cells in r, which lies in the plane.
func (p *Plane) FillWithin(r image.Rectangle, set bool) {
	var fill uint64
	if set {
		fill = ^fill
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := p.Row(y)
		for i := r.Min.X / 64; i < WordsFor(r.Max.X); i++ {
			row[i] ^= (row[i] ^ fill) & columns(r, i)
		}
	}
}

// InvertWithin flips the cells in r, which lies in the plane, and clears the rest.
func (p *Plane) InvertWithin(r image.Rectangle) {
	clear(p.Words[:r.Min.Y*p.Stride])
	clear(p.Words[r.Max.Y*p.Stride:])
	rows := p.Words[r.Min.Y*p.Stride : r.Max.Y*p.Stride]
	for i, word := range rows {
		rows[i] = ^word
	}
	for i := range p.Stride {
		if kept := columns(r, i); kept != ^uint64(0) {
			for at := i; at < len(rows); at += p.Stride {
				rows[at] &= kept
			}
		}
	}
}
