package flood

import (
	"math/bits"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
)

// A cutter clears the links of row y that are broken. It brings walls and values
// to the word-parallel engine, as runs.Source.Cut.
type cutter = func(links []uint64, y int, kind runs.Link)

// ends returns the cells at the two ends of row y's links, so that link x joins
// a[x] and b[x]. For Across a is the western end, and for Up the southern.
func ends[T any](g *grid.Grid[T], y int, kind runs.Link) (a, b []T) {
	row := g.Row(y)
	last := len(row) - 1
	switch kind {
	case runs.Across:
		return row[:last], row[1:]
	case runs.Up:
		return row, g.Row(y - 1)
	case runs.Rising:
		return row[:last], g.Row(y - 1)[1:]
	default:
		return row[1:], g.Row(y - 1)[:last]
	}
}

// A wallCutter cuts the links that cross a wall, and then calls more, if any.
type wallCutter struct {
	walls *grid.Grid[grid.Walls]
	more  cutter
	bound cutter // the method cut, kept because making it allocates
}

// at returns the cutter for the given walls.
func (c *wallCutter) at(walls *grid.Grid[grid.Walls], more cutter) cutter {
	c.walls, c.more = walls, more
	if c.bound == nil {
		c.bound = c.cut
	}
	return c.bound
}

func (c *wallCutter) cut(links []uint64, y int, kind runs.Link) {
	switch kind {
	case runs.Across:
		c.cutAcross(links, y)
	case runs.Up:
		c.cutUp(links, y, 0)
	default: // a diagonal needs its block of four cells free of inner walls
		c.cutAcross(links, y)
		c.cutAcross(links, y-1)
		c.cutUp(links, y, 0)
		c.cutUp(links, y, 1)
	}
	if c.more != nil {
		c.more(links, y, kind)
	}
}

func (c *wallCutter) cutAcross(links []uint64, y int) {
	west, east := ends(c.walls, y, runs.Across)
	keepAgreeing(links, pack.Bytes(west), pack.Bytes(east), byte(grid.East), byte(grid.West))
}

func (c *wallCutter) cutUp(links []uint64, y, skip int) {
	south, north := ends(c.walls, y, runs.Up)
	keepAgreeing(links, pack.Bytes(south[skip:]), pack.Bytes(north[skip:]), byte(grid.North), byte(grid.South))
}

// keepAgreeing clears the links x where a[x]&aMask != b[x]&bMask.
func keepAgreeing(links []uint64, a, b []byte, aMask, bMask byte) {
	var agree [64]uint64 // TestLabelWideWalls needs more than one batch
	for len(a) > 0 {
		n := min(len(a), 64*len(agree))
		words := bitplane.WordsFor(n)
		pack.Agree(agree[:], a[:n], b[:n], aMask, bMask)
		for i, word := range agree[:words] {
			links[i] &= word
		}
		links, a, b = links[words:], a[n:], b[n:]
	}
}

// cutUnequal cuts the links between cells of different value.
func cutUnequal[T comparable](values *grid.Grid[T]) cutter {
	if size := pack.IntegerSize[T](); size > 0 {
		return func(links []uint64, y int, kind runs.Link) {
			a, b := ends(values, y, kind)
			pack.KeepEqual(links, pack.Bytes(a), pack.Bytes(b), size)
		}
	}
	return func(links []uint64, y int, kind runs.Link) {
		a, b := ends(values, y, kind)
		for i, word := range links {
			var broken uint64
			for rest := word; rest != 0; rest &= rest - 1 {
				x := i*64 + bits.TrailingZeros64(rest)
				broken |= rest & -rest & -pack.Bit(a[x] != b[x])
			}
			links[i] = word &^ broken
		}
	}
}

// cutUnalike cuts the links between cells that are not alike. It asks only about
// open cells.
func cutUnalike[T any](values *grid.Grid[T], alike func(a, b T) bool) cutter {
	return func(links []uint64, y int, kind runs.Link) {
		a, b := ends(values, y, kind)
		for i, rest := range links {
			for ; rest != 0; rest &= rest - 1 {
				if x := i*64 + bits.TrailingZeros64(rest); !alike(a[x], b[x]) {
					links[i] &^= rest & -rest
				}
			}
		}
	}
}
