package grid

import "fmt"

// And returns the cells that are in both m and n. It panics if n is nil or their sizes differ.
func (m *Mask) And(n *Mask) *Mask { return m.blank().SetAnd(m, n) }

// Or returns the cells that are in m or n. It panics as [Mask.And] does.
func (m *Mask) Or(n *Mask) *Mask { return m.blank().SetOr(m, n) }

// Xor returns the cells that are in m or n, but not both. It panics as [Mask.And] does.
func (m *Mask) Xor(n *Mask) *Mask { return m.blank().SetXor(m, n) }

// AndNot returns the cells that are in m but not n. It panics as [Mask.And] does.
func (m *Mask) AndNot(n *Mask) *Mask { return m.blank().SetAndNot(m, n) }

// Invert returns the cells within the bounds that are not in m.
func (m *Mask) Invert() *Mask { return m.blank().SetInvert(m) }

// SetAnd stores a.And(b) in m, and returns m.
func (m *Mask) SetAnd(a, b *Mask) *Mask {
	out, x, y := m.operands(a, b)
	for i := range out {
		out[i] = x[i] & y[i]
	}
	return m
}

// SetOr stores a.Or(b) in m, and returns m.
func (m *Mask) SetOr(a, b *Mask) *Mask {
	out, x, y := m.operands(a, b)
	for i := range out {
		out[i] = x[i] | y[i]
	}
	return m
}

// SetXor stores a.Xor(b) in m, and returns m.
func (m *Mask) SetXor(a, b *Mask) *Mask {
	out, x, y := m.operands(a, b)
	for i := range out {
		out[i] = x[i] ^ y[i]
	}
	return m
}

// SetAndNot stores a.AndNot(b) in m, and returns m.
func (m *Mask) SetAndNot(a, b *Mask) *Mask {
	out, x, y := m.operands(a, b)
	for i := range out {
		out[i] = x[i] &^ y[i]
	}
	return m
}

// SetInvert stores a.Invert() in m, and returns m.
func (m *Mask) SetInvert(a *Mask) *Mask {
	out, x, _ := m.operands(a, a)
	for i := range out {
		out[i] = ^x[i]
	}
	m.bits.Trim()
	return m
}

// operands gives m the size of a and b, and returns the words of all three.
func (m *Mask) operands(a, b *Mask) (out, x, y []uint64) {
	if a == nil || b == nil {
		panic("grid: a set operation with a nil mask")
	}
	if a.bits.W != b.bits.W || a.bits.H != b.bits.H {
		panic(fmt.Sprintf("grid: masks have different bounds, %v and %v", a.Bounds(), b.Bounds()))
	}
	m.bits.Resize(a.bits.W, a.bits.H)
	return m.bits.Words, a.bits.Words, b.bits.Words
}

// WithNeighbors returns the cells, in m or not, from which between least and most
// of moves.Steps() land in m. A step off the grid does not land in m. So the dead ends
// of m are m.And(m.WithNeighbors(Four, 1, 1)), and a step of Life is
//
//	m.WithNeighbors(Eight, 2, 2).And(m).Or(m.WithNeighbors(Eight, 3, 3))
//
// It counts for 64 cells at a time, once for each move. [Eight] is the quickest.
func (m *Mask) WithNeighbors(moves Neighborhood, least, most int) *Mask {
	return m.blank().SetWithNeighbors(m, moves, least, most)
}

// SetWithNeighbors stores a.WithNeighbors(moves, least, most) in m, and returns m.
func (m *Mask) SetWithNeighbors(a *Mask, moves Neighborhood, least, most int) *Mask {
	steps := moves.shared()
	least, most = max(least, 0), min(most, len(steps))
	switch {
	case least > most:
		m.bits.Reset(a.bits.W, a.bits.H)
	case len(steps) == 8 && !moves.leaps:
		m.bits.CountEight(&a.bits, least, most)
	default:
		m.bits.Count(&a.bits, steps, least, most)
	}
	return m
}
