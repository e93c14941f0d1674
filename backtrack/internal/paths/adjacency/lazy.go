package adjacency

import (
	"image"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/work/budget"
)

// A Lazy graph lists the steps from a cell when it is first asked. It serves a
// search whose own rules keep it to a few cells, and that comes back to those again
// and again: it pays nothing for the rest of the board, and for the board's rules
// only once.
type Lazy struct {
	Budget *budget.Budget // that of the search
	Pacer  budget.Pacer

	source grid.Graph
	near   []*Cell

	table []*Cell // those met, by open addressing; at most half full
	met   int

	// The latest blocks from which cells and their lists are cut. A full one is
	// replaced, so nothing ever moves.
	cells []Cell
	lists []*Cell
}

// A Cell is one that a Lazy graph has met.
type Cell struct {
	At   image.Point
	Mark int     // is the search's own, and 0 at first
	near []*Cell // nil until it is asked for
}

// A Lazy graph starts with a table of firstSlots, and its memory is used again if
// that has at most keptSlots. BenchmarkSearch set them, and
// TestSearchOnBothSidesOfItsLimits crosses them.
const (
	firstSlots = 128
	keptSlots  = 1 << 14
)

var lazyPool pool.Of[Lazy]

// NewLazy returns the valid graph source, having met no cell.
func NewLazy(b *budget.Budget, source grid.Graph) *Lazy {
	g := lazyPool.Get()
	source.Allow = budget.Paced(b, source.Allow)
	g.Budget, g.Pacer, g.source = b, b.Pacer(), source
	g.cells, g.lists, g.met = g.cells[:0], g.lists[:0], 0
	g.table = slices.Grow(g.table[:0], firstSlots)[:firstSlots]
	clear(g.table)
	return g
}

// Release ends the use of g.
func (g *Lazy) Release() {
	if len(g.table) <= keptSlots {
		g.Budget, g.Pacer, g.source = nil, budget.Pacer{}, grid.Graph{}
		lazyPool.Put(g)
	}
}

// Neighbors returns the cells that a step from c leads to, last move first, as a
// stack wants them.
func (g *Lazy) Neighbors(c *Cell) []*Cell {
	if c.near == nil {
		g.list(c)
	}
	return c.near
}

func (g *Lazy) list(c *Cell) {
	g.near = g.near[:0]
	for p := range g.source.Neighbors(c.At) {
		g.near = budget.Append(g.Budget, g.near, g.Meet(p))
	}
	c.near = cut(g.Budget, &g.lists, len(g.near))
	copy(c.near, g.near)
	slices.Reverse(c.near)
}

// cut returns the next n elements of a block, which is never nil.
func cut[T any](b *budget.Budget, block *[]T, n int) []T {
	if cap(*block)-len(*block) <= n {
		*block = budget.Make[T](b, 2*cap(*block)+n+16)[:0]
	}
	start := len(*block)
	*block = (*block)[:start+n]
	return (*block)[start:]
}

// Meet returns the cell at p, which is open.
func (g *Lazy) Meet(p image.Point) *Cell {
	slot := g.find(p)
	if *slot != nil {
		return *slot
	}
	c := &cut(g.Budget, &g.cells, 1)[0]
	*c, *slot = Cell{At: p}, c
	g.met++
	if 2*g.met > len(g.table) {
		g.grow()
	}
	return c
}

func (g *Lazy) grow() {
	old, pace := g.table, g.Budget.Pacer()
	g.table = budget.Make[*Cell](g.Budget, 2*len(old))
	for _, c := range old {
		if c != nil {
			*g.find(c.At) = c
		}
		pace.Tick(4)
	}
}

// find returns the place of p in the table, or the empty one where it goes. The
// factors are 2⁶⁴ over the plastic number and over its square, which spread a block
// of cells evenly, as the golden ratio does a row.
func (g *Lazy) find(p image.Point) **Cell {
	mask := uint64(len(g.table) - 1)
	i := (uint64(p.X)*0xc13fa9a902a6328f + uint64(p.Y)*0x91e10da5c79e7b1d) >> bits.LeadingZeros64(mask)
	for g.table[i] != nil && g.table[i].At != p {
		i = (i + 1) & mask
	}
	return &g.table[i]
}
