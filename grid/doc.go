// Package grid says what a board is.
//
// A [Grid] holds a value in each cell. A [Mask] is a set of cells, one bit
// each, usually selected from a Grid. A [Neighborhood] lists the moves from a
// cell, and [Walls] stand between cells. A [Graph] puts these together to say
// where a search may step:
//
//	floor := grid.MustParse(text)
//	g := grid.Graph{Open: grid.Select(floor, '.', '@'), Moves: grid.Eight}
//
// [Mask.Grow] and [Mask.Shrink] dilate and erode a mask by a neighborhood, such
// as a [Box]: they join letters into words, or give the floor for a large unit.
// [Mask.WithNeighbors] counts neighbors, for automata. [Graph.Ray], [Line] and
// [Mask.Sees] look along a line. Grids and masks can be cropped, pasted, filled,
// rotated, mirrored and transposed. For hot loops, [Mask.SetAnd] and its family
// write into a mask that the caller keeps.
//
// A Grid, a Mask and a Neighborhood can be saved by package encoding/json, and
// every later release will read them. A Graph cannot, since Allow is a function:
// save its other fields in a struct of your own. JSON has no infinite numbers, so
// close such cells in a mask. Saving a result such as flood.Labels is an error.
//
// A cell is an [image.Point]: X is the column and Y the row, with (0,0) at the
// top left. Sizes are (w, h), and a grid with no cells is valid. Reading order
// is row by row from the top, and left to right within a row.
//
// Accessors and constructors panic on a programmer's slip, as indexing and make
// do. Functions that take outside data return an error. Any number of
// goroutines may read a Grid or a Mask at once, provided that none writes it.
package grid
