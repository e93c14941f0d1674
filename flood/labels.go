package flood

import (
	"fmt"
	"image"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
)

// Labels holds the connected components of a graph. They are numbered from 1, in
// reading order of their first cells, and 0 is the background: the cells that
// are not open.
//
// Whatever is derived from the components is computed once, on first use, so
// nobody pays for a painted grid or for areas without asking. Any number of
// goroutines may read one Labels at once. A method that takes an id panics
// unless 1 <= id <= Len().
type Labels struct {
	unsavedLabels
	count int
	size  image.Point

	// What the graph said about which cells adjoin.
	features  feature.Set
	diagonals diagonals

	// A small board is measured at once, by flooding, and is scanned only if more is asked.
	flooded  bool
	rows     []uint64
	measured []runs.Measure

	scanOnce sync.Once
	*scanned // ready once scan has returned
}

// scanned holds the runs of a Labels, and what is derived from them on first use.
// A Labeler keeps the memory for its next graph.
type scanned struct {
	table runs.Table

	once       struct{ index, paint, measure, perimeters sync.Once }
	cells      []int32
	painted    *grid.Grid[int32]
	measurer   runs.Measurer
	members    runs.Members
	perimeters []int
}

// reset readies l for the runs of a graph. The caller fills the table, and sets count.
func (l *Labels) reset(size image.Point, features feature.Set, moves grid.Neighborhood) {
	if l.scanned == nil {
		l.scanned = new(scanned)
	}
	l.once = struct{ index, paint, measure, perimeters sync.Once }{}
	l.size, l.features, l.diagonals = size, features, ownDiagonals(features, moves)
	l.members.Reset()
}

// scan returns the table of runs, which for a flooded board it first fills.
func (l *Labels) scan() *runs.Table {
	l.scanOnce.Do(func() {
		if l.scanned == nil {
			l.scanned = new(scanned)
			open := &bitplane.Plane{W: l.size.X, H: l.size.Y, Stride: 1, Words: l.rows}
			l.table.Scan(runs.Source{W: open.W, H: open.H, Open: open, Shape: shapeOf(l.features)}, 1, runs.MaxRuns)
			l.table.Number()
		}
	})
	return &l.table
}

func (l *Labels) index() {
	table := l.scan()
	l.once.index.Do(table.Index)
}

// A Component describes one connected set of cells. On a wrapped grid, Bounds takes
// the cells where they lie, on both sides of the seam.
type Component struct {
	ID, Area int             // Area is the number of cells
	First    image.Point     // the first cell in reading order
	Bounds   image.Rectangle // the least rectangle that holds every cell

	_ struct{} // not last, where its padding would misalign the copies in All

	SumX, SumY float64 // the Centroid times Area
}

// Centroid returns the mean of the component's cells. That of the lone cell
// (2,3) is (2, 3).
//
// An axis that wraps is cut where the component leaves its widest gap, and the mean is
// given modulo the side, so that of ##.......# is 0. With no gap, it is cut at the seam.
func (c Component) Centroid() (x, y float64) {
	return c.SumX / float64(c.Area), c.SumY / float64(c.Area)
}

// Len returns the number of components.
func (l *Labels) Len() int { return l.count }

// Bounds returns the bounds of the graph that was labeled.
func (l *Labels) Bounds() image.Rectangle { return image.Rectangle{Max: l.size} }

// At returns the component of p, or 0 if p is not an open cell or is outside
// the grid. It paints nothing: the first call builds an index of half a bit for
// each cell, and every call after it takes constant time.
func (l *Labels) At(p image.Point) int {
	l.index()
	return l.table.At(p)
}

// Grid returns the component of every cell, at 4 bytes each. The grid is painted
// on first use and shared between callers, so it must not be changed.
func (l *Labels) Grid() *grid.Grid[int32] {
	l.scan()
	l.once.paint.Do(func() {
		cells, stride := l.table.Paint(l.cells)
		l.cells = cells
		l.painted, _ = grid.FromSlice(cells, l.size.X, l.size.Y, stride) // the sizes agree
	})
	return l.painted
}

func (l *Labels) measures() []runs.Measure {
	if l.flooded {
		return l.measured
	}
	l.scan()
	l.once.measure.Do(func() {
		l.measurer.Measure(&l.table)
		if l.features.Has(feature.Wrap) {
			l.unwrapSums()
		}
	})
	return l.measurer.Measures
}

func (l *Labels) check(id int) {
	if id < 1 || id > l.Len() {
		panic(fmt.Sprintf("flood: component %d is outside 1..%d", id, l.Len()))
	}
}

func (c *Component) set(id int, m *runs.Measure) {
	c.ID, c.Area, c.Bounds, c.SumX, c.SumY = id, int(m.Area), m.Bounds, m.SumX, m.SumY
	c.First.X, c.First.Y = m.FirstX, m.Bounds.Min.Y
}

// Component describes the component id. The first call measures them all, in one
// pass over the runs and 64 bytes each.
func (l *Labels) Component(id int) Component {
	l.check(id)
	var c Component
	c.set(id, &l.measures()[id-1])
	return c
}

// All yields every component, in the order of their IDs.
func (l *Labels) All() iter.Seq[Component] {
	return func(yield func(Component) bool) {
		// Copying a struct whose fields were only just written stalls the
		// processor, so they are written a batch ahead.
		var batch [runs.Batch]Component
		for done, measures := 0, l.measures(); done < len(measures); done += len(batch) {
			runs.Ahead(measures, done)
			next := batch[:min(len(batch), len(measures)-done)]
			for i := range next {
				next[i].set(done+i+1, &measures[done+i])
			}
			for i := range next {
				if !yield(next[i]) {
					return
				}
			}
		}
	}
}

// Cells yields the cells of the component id, in reading order.
//
// It searches the component's bounds. Where those of many components overlap, as
// with nested rings, repeated calls build an index of at most 16 bytes for each
// cell and for each component. So the calls for all components take time linear in
// the grid, all told.
func (l *Labels) Cells(id int) iter.Seq[image.Point] {
	l.check(id)
	return func(yield func(image.Point) bool) {
		words := l.cursor(id)
		for x, y, cells := words.Next(); cells != 0; x, y, cells = words.Next() {
			for ; cells != 0; cells &= cells - 1 {
				if !yield(image.Pt(x+bits.TrailingZeros64(cells), y)) {
					return
				}
			}
		}
	}
}

func (l *Labels) cursor(id int) runs.Cursor {
	l.index()
	return l.members.Of(&l.table, id, &l.measures()[id-1])
}

// Select returns a new mask with the cells of the components that pass keep,
// which it calls once for each, in order. It is the way to drop specks, keep the
// largest component, or keep those clear of the border, for which the test is
// c.Bounds.In(l.Bounds().Inset(1)). It takes one pass over the runs, so to go
// through the components one by one, use [Labels.Cells].
func (l *Labels) Select(keep func(Component) bool) *grid.Mask {
	kept := make([]bool, l.Len()+1)
	for c := range l.All() {
		kept[c.ID] = keep(c)
	}
	return l.cellsOf(kept)
}

// cellsOf returns the cells of each component id for which kept[id] is true.
func (l *Labels) cellsOf(kept []bool) *grid.Mask {
	m := grid.NewMask(l.size.X, l.size.Y)
	l.scan().Select(raw.Plane(m), kept)
	return m
}

// Equal reports whether l and m have the same bounds, and give each cell the same
// label. A nil Labels equals only nil.
func (l *Labels) Equal(m *Labels) bool {
	if l == nil || m == nil {
		return l == m
	}
	if l.Bounds() != m.Bounds() || l.Len() != m.Len() {
		return false
	}
	lp, mp := runs.Painter{Table: l.scan()}, runs.Painter{Table: m.scan()}
	lRow, mRow := make([]int32, l.size.X), make([]int32, l.size.X)
	for y := range l.size.Y {
		lp.Row(lRow, y)
		mp.Row(mRow, y)
		if !slices.Equal(lRow, mRow) {
			return false
		}
	}
	return true
}
