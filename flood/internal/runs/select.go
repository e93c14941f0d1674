package runs

import (
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
)

// Select makes out the cells of each component id for which kept[id] is true.
//
// It marks the starts of the runs to keep. Adding each mark, one cell on, to the
// gaps between starts then sends a carry along its run as far as the next start:
//
//	starts   1...1..1...1..
//	chosen   ....1......1..
//	columns  ....111....111
func (t *Table) Select(out *bitplane.Plane, kept []bool) {
	out.Assign(&t.Open)
	label, component, run := t.label, t.forest, 0
	for b := range t.starts.H {
		y0, y1 := t.rows(b, b+1)
		top, bottom := out.Row(y0), out.Row(y1-1)
		var columns uint64
		for i, starts := range t.starts.Row(b) {
			var chosen uint64
			for rest := starts; rest != 0; rest &= rest - 1 {
				chosen |= rest & -rest & -pack.Bit(kept[component[label[run]]])
				run++
			}
			gaps := ^starts
			columns = (gaps+(chosen<<1|columns>>63)^gaps)&gaps | chosen
			top[i] &= columns
			bottom[i] &= columns
		}
	}
}
