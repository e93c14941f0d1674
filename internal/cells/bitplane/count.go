package bitplane

// Neighbors are counted for 64 cells at once, in bit slices: word k holds bit k
// of each cell's count. Adding is then the logic of an adder circuit.
//
//	counts   0 1 2 3 5
//	word 0   . # . # #
//	word 1   . . # # .
//	word 2   . . . . #

import (
	"image"
	"math/bits"
)

// Count makes p the cells from which between least and most of steps land on a set
// cell of src, which may be p. It needs 0 <= least <= most <= len(steps).
func (p *Plane) Count(src *Plane, steps []image.Point, least, most int) {
	w := workspaces.Get()
	defer workspaces.Put(w)
	src = w.begin(p, src)
	var room [bits.UintSize]uint64
	count := room[:bits.Len(uint(len(steps)+1))]
	for y := range p.H {
		row := p.Row(y)
		for i := range row {
			clear(count)
			for _, d := range steps {
				// A sum that overflows is negative, and so outside.
				if uint(y+d.Y) >= uint(p.H) {
					continue
				}
				carry := Window(src.Row(y+d.Y), 64*i+d.X)
				for k, bit := range count {
					count[k], carry = bit^carry, bit&carry
				}
			}
			row[i] = atLeast(count, least) &^ atLeast(count, most+1)
		}
	}
	p.Trim()
}

// atLeast returns the cells whose count is n or more. Higher bits overrule lower ones.
func atLeast(count []uint64, n int) uint64 {
	enough := ^uint64(0)
	for k, bit := range count {
		if n>>k&1 != 0 {
			enough &= bit
		} else {
			enough |= bit
		}
	}
	return enough
}

// CountEight is Count for the eight cells round each. It lays out
// strips as Dilate does, so that no cell lacks a neighbor.
func (p *Plane) CountEight(src *Plane, least, most int) {
	wanted := &polynomials[least][most]
	if src.W < 64 && src.H <= narrowRows {
		p.countEightNarrow(src, wanted)
		return
	}
	w := workspaces.Get()
	defer workspaces.Put(w)
	src = w.begin(p, src)
	pitch := p.Stride + 1
	height := max(stripWords/pitch, 8)
	for top := 0; top < p.H; top += height {
		rows := min(height, p.H-top)
		strip := w.layOut(src, top-1, rows+2, 1)
		for y := range rows {
			countEight(p.Row(top+y), strip[y*pitch:], pitch, wanted)
		}
	}
	p.Trim()
}

// countEightGo sets in dst the cells whose count passes wanted. Their row starts at
// strip[pitch+1], and the rows above and below it are pitch words away.
func countEightGo(dst, strip []uint64, pitch int, wanted *polynomial) {
	for i := range dst {
		above, row, below := (*[3]uint64)(strip[i:]), (*[3]uint64)(strip[pitch+i:]), (*[3]uint64)(strip[2*pitch+i:])
		above1, above2 := add3(west(above), above[1], east(above))
		below1, below2 := add3(west(below), below[1], east(below))
		ones, carry := add3(above1, below1, west(row)^east(row))
		twos, fours := add3(above2, below2, west(row)&east(row))
		dst[i] = wanted.of(ones, twos^carry, fours^twos&carry, fours&twos&carry)
	}
}

// west and east give each cell of the middle word the value of its neighbor.
func west(words *[3]uint64) uint64 { return words[1]<<1 | words[0]>>63 }
func east(words *[3]uint64) uint64 { return words[1]>>1 | words[2]<<63 }

// add3 is a full adder.
func add3(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// A polynomial tests counts from 0 to 8 without a branch. Term k is the AND of the
// count's bits that k has, and the test is the XOR of the terms whose words are all ones.
type polynomial [9]uint64

// polynomials holds each polynomialFor, by least and most.
var polynomials = func() (all [9][9]polynomial) {
	for n := range 9 * 9 {
		all[n/9][n%9] = polynomialFor(n/9, n%9)
	}
	return all
}()

// polynomialFor returns the test for a count from least to most.
func polynomialFor(least, most int) (p polynomial) {
	for n := range p {
		// The terms so far decide what n gives, and term n can correct that.
		p[n] = p.of(-uint64(n&1), -uint64(n>>1&1), -uint64(n>>2&1), -uint64(n>>3))
		if least <= n && n <= most {
			p[n] = ^p[n]
		}
	}
	return p
}

func (p *polynomial) of(b1, b2, b4, b8 uint64) uint64 {
	return p[0] ^ b1&p[1] ^ b2&(p[2]^b1&p[3]) ^ b4&(p[4]^b1&p[5]^b2&(p[6]^b1&p[7])) ^ b8&p[8]
}
