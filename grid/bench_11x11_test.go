package grid_test

import (
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkSetMethods11x11 sets two of them beside a bare loop over a word for each row.
func BenchmarkSetMethods11x11(b *testing.B) {
	const side, n = 11, gridtest.NumSmallBoards
	boards, out := gridtest.SmallBoards(side), new(grid.Mask)
	var rows [n][]uint64 // between two empty rows
	for i := range rows {
		rows[i] = make([]uint64, side+2)
		for p := range boards[i].Open.All() {
			rows[i][p.Y+1] |= 1 << p.X
		}
	}
	words := make([]uint64, side+2)
	gridtest.Time(b, "SetGrow/by=gridsearch", func(i int) { out.SetGrow(boards[i%n].Open, grid.Four) })
	gridtest.Time(b, "SetGrow/by=plain", func(i int) {
		row := rows[i%n]
		for y := 1; y < len(row)-1; y++ {
			words[y] = (row[y-1] | row[y] | row[y+1] | row[y]<<1 | row[y]>>1) & (1<<side - 1)
		}
	})
	gridtest.Time(b, "SetAndNot/by=gridsearch", func(i int) { out.SetAndNot(boards[i%n].Open, boards[(i+1)%n].Open) })
	gridtest.Time(b, "SetAndNot/by=plain", func(i int) {
		x, y := rows[i%n], rows[(i+1)%n]
		for k := 1; k <= side; k++ {
			words[k] = x[k] &^ y[k]
		}
	})
}
