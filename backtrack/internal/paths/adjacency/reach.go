package adjacency

// A search from one cell needs only the cells that it can reach, which on a large
// board may be very few. They are found breadth first, and marked in a map until
// they are so many that a plane of bits for the whole board costs no more.

import (
	"image"
	"maps"
	"math"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/work/budget"
)

const (
	// A cell in the map takes about as long as this number of words of a plane. See
	// BenchmarkSmallPocket. TestPathsOnLongBoards crosses it.
	wordsPerEntry = 64

	entryBytes = 128 // of a cell in a map that grows, garbage included
)

// Reachable is New for only the cells that steps from start lead to, and takes time
// linear in those.
func Reachable(b *budget.Budget, source grid.Graph, start image.Point) *Graph {
	return reachable(b, source, start, math.MaxInt)
}

// Spanned is New, but may return nil if start does not lead to every cell. It does
// so, without a step from any other cell, if start leads to only a small part of
// the board.
func Spanned(b *budget.Budget, source grid.Graph, start image.Point) *Graph {
	const smallPart = 64 // TestToursOfASmallPartOfTheBoard crosses it
	size := source.Bounds().Max
	g := reachable(b, source, start, size.X*size.Y/smallPart)
	switch {
	case g == nil:
		return New(b, source)
	case source.Open == nil || source.Open.Count() > g.Len():
		return nil
	}
	return g
}

// reachable returns nil if there are more than limit cells.
func reachable(b *budget.Budget, source grid.Graph, start image.Point, limit int) *Graph {
	size := source.Bounds().Max
	s := pacedStepper(b, source)
	seen := marks{budget: b, size: size, few: map[image.Point]struct{}{}}
	seen.add(start)
	level, next := []image.Point{start}, []image.Point(nil)
	near := budget.Make[image.Point](b, len(s.Moves))
	for pace := b.Pacer(); len(level) > 0; level, next = next, level[:0] {
		if seen.len > limit {
			return nil
		}
		needRoom(b, seen.len, len(s.Moves))
		for _, p := range level {
			for _, q := range s.Append(near[:0], p) {
				if seen.add(q) {
					next = budget.Append(b, next, q)
				}
			}
			pace.Tick(1 + 4*len(s.Moves))
		}
	}
	g := new(Graph)
	index := g.Index
	if seen.many != nil {
		index = g.number(b, grid.Graph{Open: raw.Mask(seen.many)}, len(s.Moves))
	} else {
		g.Cells = slices.AppendSeq(budget.Make[image.Point](b, seen.len)[:0], maps.Keys(seen.few))
		slices.SortFunc(g.Cells, readingOrder)
	}
	g.link(b, source, &s, index)
	return g
}

// marks is a set of cells, in few until there is many.
type marks struct {
	budget *budget.Budget
	size   image.Point
	len    int
	few    map[image.Point]struct{}
	many   *bitplane.Plane
}

// add puts p in the set, and reports whether it is new there.
func (m *marks) add(p image.Point) bool {
	if m.many == nil {
		return m.addToFew(p)
	}
	if m.many.Has(p.X, p.Y) {
		return false
	}
	m.many.Set(p.X, p.Y)
	m.len++
	return true
}

func (m *marks) addToFew(p image.Point) bool {
	if _, ok := m.few[p]; ok {
		return false
	}
	m.budget.Spend(1, entryBytes)
	m.few[p] = struct{}{}
	m.len++
	if stride := bitplane.WordsFor(m.size.X); m.len > stride*m.size.Y/wordsPerEntry {
		m.many = &bitplane.Plane{W: m.size.X, H: m.size.Y, Stride: stride, Words: budget.Make[uint64](m.budget, stride*m.size.Y)}
		for p := range m.few {
			m.many.Set(p.X, p.Y)
		}
	}
	return true
}
