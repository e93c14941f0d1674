// Package flood holds the searches that keep their marks. They do not go back
// to try another way, and all but [Dominoes] take time about linear in the grid.
//
//   - [Reach] finds the cells that can be reached from a start.
//   - [Label] numbers the connected components, and [Regions] those of equal
//     value. [Labels] then gives areas, boxes, centroids, masks, perimeters,
//     outlines and contacts. [Stream] does it for an image too large to hold.
//   - [Fill] is a bucket fill and [Wand] a magic wand; [FillHoles] closes holes.
//   - [BreadthFirst] and [Distances] count steps. For costs, see package
//     [example.com/gridsearch.git/flood/route].
//   - [CutCells] finds the cells that hold a component together, and [Separators]
//     those that every route to a goal passes.
//   - [Clearance] measures the straight distance to the nearest obstacle.
//   - [Visible] finds the field of view from a cell.
//   - [Watershed] and [FillSinks] flood a map of heights, and [Minima] finds its
//     lowest places.
//   - [Dominoes] finds a largest set of dominoes.
//
// For hot loops, [ReachInto], [DistancesInto], [VisibleInto] and a [Labeler] write into
// memory that the caller keeps.
//
// The caller says what to compute, and the package picks the engine. Graphs with
// the moves Four, Eight, EightNoCut or Hex and no Allow are labeled 64 cells at
// a time, walls and wrapping included. Others go step by step, to the same
// result. Nothing recurses but [LabelRecursive].
//
// Memory is given for grids that are wide and high. Rows of bits are rounded up to
// 64 cells, and some searches keep a border or a few words for each row or column,
// so a grid only a few cells thick can take up to 40 bytes a cell.
//
// A function that takes a graph returns an error that wraps
// [grid.ErrInvalidGraph] if it is not valid, and [grid.ErrOutside] or
// [grid.ErrBlocked] for a start that is not an open cell.
package flood
