package bitplane

// A plane up to 64 cells wide has one word for each row, so a cell's neighbors are
// shifts of three words, and nothing needs laying out. In these kernels p may be src.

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

// narrowRows is the most rows that countEightNarrow takes. TestSetMethodsEqualTheirTwins crosses it.
const narrowRows = 64

// countEightNarrow is CountEight for a src under 64 cells wide. The spare top bit of each
// word keeps its row from the next, so the rows are a strip as they stand, with a pitch of 1.
func (p *Plane) countEightNarrow(src *Plane, wanted *polynomial) {
	var strip [2 + narrowRows + 2]uint64
	copy(strip[2:], src.Words)
	p.Resize(src.W, src.H)
	countEight(p.Words, strip[:], 1, wanted)
	p.Trim()
}
