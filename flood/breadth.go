package flood

// Breadth-first search, which on a grid is Lee's algorithm (see distance_spread.go
// for the source). It starts with its marks in tiles, so that it pays only for where
// it goes. Once it has gone far enough to pay for a Field, it starts again in one,
// which is several times as fast. Both find the cells in the same order.

import (
	"image"
	"iter"
	"math"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// BreadthFirst returns the cells that can be reached from the sources, nearest
// first, each once and with its number of steps from the nearest source. The
// sources come first, in the order given, at 0 steps. One-way steps are
// followed forwards only.
//
// The search runs as the loop asks for cells, so breaking out ends it. Its time
// and memory follow the cells yielded, however large the grid. Each loop over
// the sequence is a new search, and the graph must not change during one.
// For the paths as well, use [Distances].
//
// The error wraps [grid.ErrInvalidGraph], or [grid.ErrOutside] or
// [grid.ErrBlocked] for a source. With an error, or with no sources, the
// sequence is empty.
func BreadthFirst(g grid.Graph, sources ...image.Point) (iter.Seq2[image.Point, int], error) {
	if err := checkStarts(&g, "source", sources); err != nil || len(sources) == 0 {
		return func(func(image.Point, int) bool) {}, err
	}
	graph, starts := g, slices.Clone(sources)
	return func(yield func(image.Point, int) bool) {
		var search fieldSearch
		search.prepare(graph)
		inTiles := search.cellsInTiles(graph.Allow != nil)
		if inTiles == 0 || walkTiles(&search.Stepper, starts, inTiles, yield) {
			search.walkField(starts, inTiles, yield)
		}
	}, nil
}

// BenchmarkSmallBoards and BenchmarkShortSearch set these, and
// TestBreadthFirstChangesEngine crosses them.
const (
	freeField     = 1 << 11 // the cells of a field that takes less setting up than tiles do
	largestField  = 1 << 20 // the cells of a field that may lie in the pool
	cellsPerVisit = 128     // the cells of a field that are set up in the time of one visit in tiles
	walkBatch     = 128     // the cells that a field's search finds before they are yielded
)

// cellsInTiles returns how many cells to find in tiles. A field finds some before they
// are asked for, so it is no place for the caller's own rule, or for many moves.
func (s *fieldSearch) cellsInTiles(hasAllow bool) int {
	switch cells := s.W * s.H; {
	case cells > largestField || hasAllow || len(s.Moves) > walkBatch/4:
		return math.MaxInt
	case cells > freeField:
		return cells / cellsPerVisit
	}
	return 0
}

// walkTiles yields up to budget cells, and reports whether more are wanted.
func walkTiles(s *stepper.Stepper, sources []image.Point, budget int, yield func(image.Point, int) bool) bool {
	var seen tileSet
	var level, next, around []image.Point

	// visit yields those of cells that are new, and reports whether to go on.
	visit := func(cells []image.Point, steps int) bool {
		for _, p := range cells {
			if !seen.add(p) {
				continue
			}
			if !yield(p, steps) {
				return false
			}
			next = append(next, p)
			budget--
			if budget == 0 {
				return false
			}
		}
		return true
	}
	goOn := visit(sources, 0)
	for steps := 1; goOn && len(next) > 0; steps++ {
		level, next = next, level[:0]
		for i := 0; goOn && i < len(level); i++ {
			around = s.Append(around[:0], level[i])
			goOn = visit(around, steps)
		}
	}
	return budget == 0
}

var spareFields pool.Of[Field]

// walkField yields all but the first skip cells.
func (s *fieldSearch) walkField(sources []image.Point, skip int, yield func(image.Point, int) bool) {
	f, memory := spareFields.Get(), queues.Get()
	defer spareFields.Put(f)
	defer queues.Put(memory)

	*memory = slices.Grow((*memory)[:0], s.W*s.H+walkBatch) // so no cell ever moves
	s.start(f, s.wholeWindow(), sources, *memory)
	cells, stride, moveBits := f.cells, uint32(f.stride), f.moveBits&31
	for done := skip; s.head < s.tail; done = max(done, s.tail) {
		s.queue = s.queue[:s.tail+walkBatch]
		s.expand(f, math.MaxUint32)
		for _, i := range s.queue[min(done, s.tail):s.tail] {
			p := image.Pt(int(uint32(i)%stride)-f.margin, int(uint32(i)/stride)-f.margin)
			if !yield(p, int(cells[i]>>moveBits)-1) {
				return
			}
		}
	}
}
