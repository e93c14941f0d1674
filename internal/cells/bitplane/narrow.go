package bitplane

// A plane up to 64 cells wide has one word for each row, so a cell's neighbors are
// shifts of three words, and nothing needs laying out. These kernels carry the rows
// that they have read in variables, so p may be src.

// DilateNarrow makes p the cells of src, whose stride is 1, and the cells that share a
// side with them. It adds the neighbors along the rising diagonal, (1,-1) and (-1,1),
// if rising is all ones, and likewise those along the falling one.
func (p *Plane) DilateNarrow(src *Plane, rising, falling uint64) {
	rows, within := src.Words, LastWord(src.W)
	p.Resize(src.W, src.H)
	if len(rows) == 0 {
		return
	}
	out, below := p.Words[:len(rows)], rows[1:]
	above, row := uint64(0), rows[0]
	for y, next := range below {
		eastward, westward := row|above&falling|next&rising, row|above&rising|next&falling
		out[y] = (above | row | next | eastward<<1 | westward>>1) & within
		above, row = row, next
	}
	out[len(below)] = (above | row | (row|above&falling)<<1 | (row|above&rising)>>1) & within
}

// countEightNarrow is countEightGo for all the rows of src, whose stride is 1.
func (p *Plane) countEightNarrow(src *Plane, wanted *polynomial) {
	rows, within := src.Words, LastWord(src.W)
	p.Resize(src.W, src.H)
	out := p.Words[:len(rows)]
	var above1, above2 uint64 // the sums of three cells side by side, in the row above
	for y, row := range rows {
		var below uint64
		if y+1 < len(rows) {
			below = rows[y+1]
		}
		beside1, beside2 := row<<1^row>>1, row<<1&(row>>1)
		below1, below2 := add3(below<<1, below, below>>1)
		ones, carry := add3(above1, below1, beside1)
		twos, fours := add3(above2, below2, beside2)
		out[y] = wanted.of(ones, twos^carry, fours^twos&carry, fours&twos&carry) & within
		above1, above2 = beside1^row, beside2|beside1&row
	}
}
