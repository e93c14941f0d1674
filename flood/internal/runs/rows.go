package runs

// A board of up to 64 rows and 64 columns is a word for each row, and a set of its rows
// is a word too. It is flooded with no queue, and measured with no table.

import (
	"image"
	"math/bits"

	"example.com/gridsearch.git/internal/cells/pack"
)

// spreadRows is Spread for such a board. Bit y of pending says that reached[y] has
// seeds whose runs are yet to be filled. The first and last rows stand in for their own
// missing neighbors, which adds nothing.
func spreadRows(reached, open []uint64, pending uint64, shape Shape) {
	rising, falling := shape.diagonals()
	open = open[:len(reached)]
	for pending != 0 {
		// Rows are taken in waves, so that finding the next does not wait for this one.
		for wave := pending; wave != 0; wave &= wave - 1 {
			y := bits.TrailingZeros64(wave)
			row := fillRuns(open[y], reached[y])
			reached[y] = row
			up, down := max(y-1, 0), min(y+1, len(open)-1)
			above := (row | row<<1&rising | row>>1&falling) & open[up] &^ reached[up]
			below := (row | row>>1&rising | row<<1&falling) & open[down] &^ reached[down]
			reached[up] |= above
			reached[down] |= below
			pending = pending&^(wave&-wave) | pack.Bit(above != 0)<<(up&63) | pack.Bit(below != 0)<<(down&63)
		}
	}
}

// spreadWord is Spread for a board of up to 8×8, which is one word with a byte for each
// row: a chess program's bitboard. The seeds in reached all take a step at once.
// TestReachOnEverySmallSize crosses its limits, and those of spreadRows.
func spreadWord(reached, open []uint64, shape Shape) {
	const notFirst, notLast = 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F // columns
	var board, cells uint64
	for y := len(open) - 1; y >= 0; y-- {
		board, cells = board<<8|open[y], cells<<8|reached[y]
	}
	rising, falling := shape.diagonals()
	for before := uint64(0); cells != before; {
		before = cells
		up, down := cells>>8, cells<<8
		eastward, westward := cells|up&rising|down&falling, cells|up&falling|down&rising
		cells = (cells | up | down | eastward<<1&notFirst | westward>>1&notLast) & board
	}
	for y := range reached {
		reached[y], cells = cells&0xFF, cells>>8
	}
}

// MaxFloodedRows is the most rows that AppendFlooded takes. Past that a Table is little
// slower, and serves every question. BenchmarkSmallBoards set it, and
// TestLabelOnBothSidesOfFlooding crosses it.
const MaxFloodedRows = 32

// AppendFlooded floods each component of the rows in turn, in reading order, and
// appends its measure to dst.
func AppendFlooded(dst []Measure, open []uint64, shape Shape) []Measure {
	var room [2][MaxFloodedRows]uint64
	rest, reached := room[0][:len(open)], room[1][:len(open)]
	copy(rest, open)
	for top := range rest {
		for rest[top] != 0 {
			reached[top] = rest[top] & -rest[top]
			firstX := bits.TrailingZeros64(rest[top])
			spreadRows(reached, rest, 1<<top, shape)

			var area, sumX, sumY int
			var columns uint64
			y := top
			for ; y < len(rest) && reached[y] != 0; y++ {
				cells := reached[y]
				area += bits.OnesCount64(cells)
				sumX += sumOfPlaces(cells)
				sumY += bits.OnesCount64(cells) * y
				columns |= cells
				rest[y] &^= cells
				reached[y] = 0
			}
			box := image.Rectangle{Min: image.Pt(bits.TrailingZeros64(columns), top), Max: image.Pt(bits.Len64(columns), y)}
			dst = append(dst, Measure{Area: int64(area), SumX: float64(sumX), SumY: float64(sumY), Bounds: box, FirstX: firstX})
		}
	}
	return dst
}
