package flood

// Symmetric shadowcasting (Albert Ford, https://www.albertford.com/shadowcasting/).
// Each quarter of the view is scanned a row at a time, away from the viewer. A
// sector is the range of slopes that no nearer cell has blocked. An opaque cell
// blocks the slopes across its middle, and splits the sector:
//
//	.....   ...     depth 3
//	  ...#...       depth 2
//	    ...         depth 1
//	     @
//
// An opaque cell is lit if the sector touches it, and a transparent one only if the
// sector holds its center. Every sector has some width, so a line that passes just to
// one side of that center is clear: it is grid.Line, or the twin that Mask.Sees tries.

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// Visible returns the field of view from a cell, out to a straight distance of
// radius, center to center; +Inf is no limit. Of the transparent cells, it holds
// exactly those that transparent.Sees from there, so whoever is seen can see back.
// Of the others it holds those whose faces are lit, so a room shows all of its walls.
//
// Sight passes between two walls that meet only at a corner. To stop that, keep what
// [Reach] finds under Four among the cells that are seen, as the second example does.
//
// Apart from the result, which takes a bit for each cell of the grid, it costs what it sees.
// On a very large map, [grid.Mask.Crop] the square round the viewer first.
//
// The viewer's own cell may be opaque, as a doorway is. If it is off the grid, the error
// wraps [grid.ErrOutside]. A nil mask is [grid.ErrInvalidGraph]. A negative or NaN radius is an error.
func Visible(transparent *grid.Mask, from image.Point, radius float64) (*grid.Mask, error) {
	if err := checkView(transparent, from, radius); err != nil {
		return nil, err
	}
	seen := grid.NewMask(transparent.Bounds().Dx(), transparent.Bounds().Dy())
	look(raw.Plane(seen), raw.Plane(transparent), from, radius)
	return seen, nil
}

// VisibleInto is like [Visible], but stores the cells in dst, which takes the size of
// transparent, in its own memory if that is enough. Once warm it allocates nothing.
//
// A dst that is nil or is transparent itself is an error. After any error, dst is as it was.
func VisibleInto(dst, transparent *grid.Mask, from image.Point, radius float64) error {
	if err := cmp.Or(checkDestination(dst, transparent), checkView(transparent, from, radius)); err != nil {
		return err
	}
	raw.Plane(dst).Reset(transparent.Bounds().Dx(), transparent.Bounds().Dy())
	look(raw.Plane(dst), raw.Plane(transparent), from, radius)
	return nil
}

func checkView(transparent *grid.Mask, from image.Point, radius float64) error {
	switch {
	case transparent == nil:
		return errNilMask
	case !from.In(transparent.Bounds()):
		return fmt.Errorf("flood: viewer %w", stepper.Check(grid.Graph{Open: transparent}, from))
	case !(radius >= 0):
		return fmt.Errorf("flood: the radius is %v, want 0 or more", radius)
	}
	return nil
}

var sectorStacks pool.Of[[]sector]

// look marks the field of view in seen, which is clear.
func look(seen, transparent *bitplane.Plane, from image.Point, radius float64) {
	seen.Set(from.X, from.Y)
	pitch := 64 * int64(seen.Stride)
	west, north := int64(from.X), int64(from.Y)
	east, south := int64(seen.W)-1-west, int64(seen.H)-1-north
	v := view{transparent: transparent.Words, seen: seen.Words, viewer: north*pitch + west, reach: squaredReach(radius)}
	stack := sectorStacks.Get()
	v.scan(stack, quarter{ahead: -pitch, aside: 1, depth: north, first: -west, last: east})
	v.scan(stack, quarter{ahead: pitch, aside: 1, depth: south, first: -west, last: east})
	v.scan(stack, quarter{ahead: -1, aside: pitch, depth: west, first: -north, last: south})
	v.scan(stack, quarter{ahead: 1, aside: pitch, depth: east, first: -north, last: south})
	sectorStacks.Put(stack)
}

// squaredReach returns the largest whole number whose square root is within radius.
// Squaring alone would lose the cell (2,3) from a radius of √13.
func squaredReach(radius float64) float64 {
	n := math.Round(radius * radius)
	if math.Sqrt(n) > radius {
		n--
	}
	return n
}

// A view names a cell by the index of its bit in the two masks.
type view struct {
	transparent, seen []uint64
	viewer            int64
	reach             float64 // the greatest squared distance
}

// A quarter of the view has the cell viewer + depth*ahead + column*aside. The grid
// ends at the given depth, and at the columns first and last.
type quarter struct{ ahead, aside, depth, first, last int64 }

// A slope is columns over rows, with rows > 0.
type slope struct{ columns, rows int64 }

// A sector is the light between two slopes that comes to the row at depth.
type sector struct {
	depth     int64
	low, high slope
}

// roundUp returns the column that s passes through at depth, or on a tie the higher one.
func (s slope) roundUp(depth int64) int64 {
	// Adding depth columns keeps the dividend positive, since no slope is below -1.
	return (2*depth*(s.columns+s.rows)+s.rows)/(2*s.rows) - depth
}

// scan lights a quarter. The sectors that are still to scan wait in the memory of stack.
func (v *view) scan(stack *[]sector, q quarter) {
	pending := append((*stack)[:0], sector{1, slope{-1, 1}, slope{1, 1}})
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		room := v.reach - float64(s.depth)*float64(s.depth)
		if s.depth > q.depth || room < 0 {
			continue
		}
		// What lies past the radius or the edge hides only cells that do too.
		half := int64(min(math.Sqrt(room), float64(s.depth)))
		first := max(s.low.roundUp(s.depth), q.first, -half)
		last := min(-slope{-s.high.columns, s.high.rows}.roundUp(s.depth), q.last, half)
		pending = v.lightRow(pending, s, v.viewer+s.depth*q.ahead, q.aside, first, last)
	}
	*stack = pending
}

// lightRow marks what s lights between two columns of the row whose column 0 is the cell
// center. It appends to pending a sector for each run of transparent cells.
func (v *view) lightRow(pending []sector, s sector, center, aside, first, last int64) []sector {
	next, open := sector{s.depth + 1, s.low, s.high}, false
	for column, cell := first, center+first*aside; column <= last; column, cell = column+1, cell+aside {
		word, bit := cell>>6, uint64(1)<<(cell&63)
		transparent := v.transparent[word]&bit != 0
		if transparent != open && column > first {
			if edge := (slope{2*column - 1, 2 * s.depth}); transparent {
				next.low = edge
			} else {
				pending = append(pending, sector{next.depth, next.low, edge})
			}
		}
		open = transparent
		if !transparent || column > first && column < last || s.holds(column) {
			v.seen[word] |= bit
		}
	}
	if open {
		pending = append(pending, next)
	}
	return pending
}

// holds reports whether the center of the cell in column lies in s, or on its edge.
func (s *sector) holds(column int64) bool {
	return column*s.low.rows >= s.depth*s.low.columns && column*s.high.rows <= s.depth*s.high.columns
}
