package grid

// Dilation and erosion. The moves, with (0,0), are cut into rectangles, and a
// mask grown by their union is the union of the masks grown by each:
//
//	.###.    .aaa.
//	#####    bbbbb
//	##o##    bbbbb
//	#####    bbbbb
//	.###.    .ccc.
//
// Package bitplane grows a mask by a rectangle in a few passes over its words.

import (
	"image"
	"sort"

	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/steps/step"
)

// Grow returns m with every cell that is one of moves.Steps() from a cell of m:
// its dilation. The bounds stay the same. Only the steps count, so [EightNoCut]
// acts as [Eight].
//
// It works on 64 cells at a time. A [Box] takes a pass over the mask for each
// doubling of its sides; other moves take that for each rectangle that they
// fall into.
func (m *Mask) Grow(moves Neighborhood) *Mask { return m.blank().SetGrow(m, moves) }

// SetGrow stores a.Grow(moves) in m, and returns m.
func (m *Mask) SetGrow(a *Mask, moves Neighborhood) *Mask {
	if a.isNarrowFor(moves) {
		rising, falling := moves.kind == step.Hex, moves.kind == step.Eight || moves.kind == step.EightNoCut
		m.bits.DilateNarrow(&a.bits, -pack.Bit(rising || falling), -pack.Bit(falling))
		return m
	}
	c := cutters.Get()
	defer cutters.Put(c)
	c.cut(moves.shared(), a.Bounds().Max)
	m.bits.Dilate(&a.bits, c.blocks)
	return m
}

// isNarrowFor reports whether m has a word for each row, and the moves are to the cells that touch.
func (m *Mask) isNarrowFor(moves Neighborhood) bool {
	return m.bits.Stride == 1 && moves.kind <= step.Hex
}

// Shrink returns the cells of m from which all of moves.Steps() land in m: its
// erosion. A step off the grid does not land in m, so m shrinks from the edges
// too; for moves that each have their opposite, m.Invert().Grow(moves).Invert()
// spares the edges. The cost is that of [Mask.Grow].
func (m *Mask) Shrink(moves Neighborhood) *Mask { return m.blank().SetShrink(m, moves) }

// SetShrink stores a.Shrink(moves) in m, and returns m.
func (m *Mask) SetShrink(a *Mask, moves Neighborhood) *Mask {
	// A cell is lost if it is a step back from one that is not in a, or from beyond the edge.
	m.SetInvert(a)
	if m.isNarrowFor(moves) {
		m.SetGrow(m, moves).bits.InvertWithin(m.Bounds().Inset(1))
		return m
	}
	c := cutters.Get()
	defer cutters.Put(c)
	inner := m.Bounds()
	if !c.cut(moves.shared(), inner.Max) {
		inner = image.Rectangle{}
	}
	for i, b := range c.blocks {
		c.blocks[i] = bitplane.Block{First: b.Last.Mul(-1), Last: b.First.Mul(-1)}
		inner = inner.Intersect(m.Bounds().Sub(b.First)).Intersect(m.Bounds().Sub(b.Last))
	}
	m.bits.Dilate(&m.bits, c.blocks)
	m.bits.InvertWithin(inner)
	return m
}

// A cutter cuts moves into rectangles, and keeps its memory for the next call.
type cutter struct {
	runs, blocks []bitplane.Block
	latest       map[[2]int]int // by first and last column, an index into blocks
}

var cutters pool.Of[cutter]

// cut makes c.blocks the rectangles of the steps and (0,0). It leaves out the steps that
// are too long for a grid of the given size, and reports whether there are none.
func (c *cutter) cut(steps []image.Point, size image.Point) (all bool) {
	if c.latest == nil {
		c.latest = map[[2]int]int{}
	}
	clear(c.latest)
	c.runs, c.blocks = appendRuns(c.runs[:0], steps), c.blocks[:0]
	all = true
	for _, run := range c.runs {
		y, x0, x1 := run.First.Y, max(run.First.X, 1-size.X), min(run.Last.X, size.X-1)
		if x0 > x1 || max(y, -y) >= size.Y {
			all = false
			continue
		}
		all = all && x0 == run.First.X && x1 == run.Last.X
		if i, ok := c.latest[[2]int{x0, x1}]; ok && c.blocks[i].Last.Y == y-1 {
			c.blocks[i].Last.Y = y
		} else {
			c.latest[[2]int{x0, x1}] = len(c.blocks)
			c.blocks = append(c.blocks, bitplane.Block{First: image.Pt(x0, y), Last: image.Pt(x1, y)})
		}
	}
	return all
}

// appendRuns cuts the steps and (0,0) into unbroken stretches of a row, in reading
// order. It finds their ends by bisection, so it reads few of a box's steps.
func appendRuns(runs []bitplane.Block, steps []image.Point) []bitplane.Block {
	origin := sort.Search(len(steps), func(i int) bool { return steps[i].Y > 0 || steps[i].Y == 0 && steps[i].X > 0 })
	for _, rest := range [][]image.Point{steps[:origin], {{}}, steps[origin:]} {
		for len(rest) > 0 {
			length := sort.Search(len(rest), func(i int) bool { return rest[i] != rest[0].Add(image.Pt(i, 0)) })
			if i := len(runs) - 1; i >= 0 && runs[i].Last.Add(image.Pt(1, 0)) == rest[0] {
				runs[i].Last = rest[length-1]
			} else {
				runs = append(runs, bitplane.Block{First: rest[0], Last: rest[length-1]})
			}
			rest = rest[length:]
		}
	}
	return runs
}
