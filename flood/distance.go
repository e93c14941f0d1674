package flood

import (
	"fmt"
	"image"
	"iter"
	"math"
	"slices"
	"sync"

	"example.com/gridsearch.git/grid"
)

// A Field holds, for each cell that a search reached, the number of steps from
// the nearest source and a shortest path from it. Later changes to the graph do
// not affect it, and any number of goroutines may read it at once.
type Field struct {
	unsavedField
	fieldWindow
	moves []image.Point

	// Each cell of the window is fieldClosed, fieldUnreached, or
	// (steps+1)<<moveBits | the index of the move that reached it.
	cells    []uint32
	moveBits int

	sourceOnce sync.Once
	sources    []int32 // each reached cell's source, as an index into cells
}

const (
	fieldClosed = iota
	fieldUnreached
)

// fieldMaxValue is a variable so that TestFieldOfTooManySteps can meet the limit on a small grid.
var fieldMaxValue uint32 = math.MaxUint32

// Distances returns the fewest steps to every cell from the nearest of the
// sources. Every move counts as one step, diagonals too; for lengths and
// terrain costs, see package route. One-way steps are followed forwards only.
// With no sources, no cell is reached.
//
// It takes time linear in the grid's cells, and 4 bytes for each.
//
// The error wraps [grid.ErrInvalidGraph], or [grid.ErrOutside] or
// [grid.ErrBlocked] for a source. A field that would span more than about 2³¹
// cells (2²⁸ on 32-bit systems) is also an error, and so is a distance of about
// 2³² steps divided by the number of moves. [BreadthFirst] has neither limit.
func Distances(g grid.Graph, sources ...image.Point) (*Field, error) {
	return DistancesWithin(g, math.MaxInt, sources...)
}

// DistancesWithin is like [Distances], but reaches only the cells that are at
// most limit steps from a source. A negative limit is an error.
//
// Its time and memory follow the smallest rectangle that holds everything
// within limit moves of the sources, however large the grid.
func DistancesWithin(g grid.Graph, limit int, sources ...image.Point) (*Field, error) {
	f := new(Field)
	if err := f.search(&g, limit, sources); err != nil {
		return nil, err
	}
	return f, nil
}

// DistancesInto is like [DistancesWithin], but stores the field in dst, in its own
// memory if that is enough. The zero Field will do, and [math.MaxInt] is no limit.
// Once warm it allocates nothing under the predefined neighborhoods.
//
// A nil dst is an error. After any error, dst is as it was.
func DistancesInto(dst *Field, g grid.Graph, limit int, sources ...image.Point) error {
	if dst == nil {
		return errNilDestination
	}
	return dst.search(&g, limit, sources)
}

func (f *Field) search(g *grid.Graph, limit int, sources []image.Point) error {
	if err := checkStarts(g, "source", sources); err != nil {
		return err
	}
	if limit < 0 {
		return fmt.Errorf("flood: limit of %d steps is negative", limit)
	}
	var s fieldSearch
	s.prepare(*g)
	w, err := newFieldWindow(&s, limit, sources)
	if err != nil {
		return err
	}
	most := int(fieldMaxValue>>s.moveBits) - 1 // the steps that a cell has room for
	if limit <= most || w.x.length*w.y.length <= most {
		s.spread(f, w, min(limit, most), sources)
		return nil
	}
	trial := new(Field) // so that a failure leaves f as it was
	if !s.spread(trial, w, most, sources) {
		return fmt.Errorf("flood: a field with %d moves holds distances under %d; use DistancesWithin or BreadthFirst", len(s.Moves), most)
	}
	f.reset(w, &s, trial.cells)
	return nil
}

// reset makes f a field of the search s with the given cells.
func (f *Field) reset(w fieldWindow, s *fieldSearch, cells []uint32) {
	f.fieldWindow, f.cells = w, cells
	f.moves, f.moveBits = s.Moves, s.moveBits
	f.sourceOnce = sync.Once{}
}

// At returns the number of steps from the nearest source to p. It returns
// 0 and false if p was not reached, is not open, or is outside the grid.
func (f *Field) At(p image.Point) (steps int, ok bool) {
	i, ok := f.index(p)
	if !ok || f.cells[i] <= fieldUnreached {
		return 0, false
	}
	return f.steps(i), true
}

// All yields each reached cell with its number of steps, in reading order.
func (f *Field) All() iter.Seq2[image.Point, int] {
	return func(yield func(image.Point, int) bool) {
		for y := range f.y.all() {
			for x := range f.x.all() {
				p := image.Pt(x, y)
				if steps, ok := f.At(p); ok && !yield(p, steps) {
					return
				}
			}
		}
	}
}

// Path returns a shortest path from [Field.Source] of p to p, both included,
// or nil if p was not reached. It takes time linear in its length.
//
// Over open ground, under [grid.Four], [grid.Eight] or [grid.EightNoCut], the
// path turns once at most, and not at all if its ends share a row or a column.
func (f *Field) Path(p image.Point) []image.Point {
	steps, ok := f.At(p)
	if !ok {
		return nil
	}
	path := make([]image.Point, steps+1)
	i, _ := f.index(p)
	for ; steps > 0; steps-- {
		path[steps] = f.point(i)
		i = f.previous(i)
	}
	path[0] = f.point(i)
	return path
}

// Source returns the source nearest to p. If several are equally near, it returns the
// one that was listed first. It returns false if p was not reached.
//
// The first call works out the answer for every cell, in time and memory like
// those of the search. Later calls take constant time.
func (f *Field) Source(p image.Point) (image.Point, bool) {
	if _, ok := f.At(p); !ok {
		return image.Point{}, false
	}
	f.sourceOnce.Do(f.traceSources)
	i, _ := f.index(p)
	return f.point(int(f.sources[i])), true
}

// traceSources follows each path back only as far as a cell whose source is
// known. Index 0 is in the window's margin, so it can stand for unknown.
func (f *Field) traceSources() {
	f.sources = slices.Grow(f.sources[:0], len(f.cells))[:len(f.cells)]
	clear(f.sources)
	var trail []int
	for i, cell := range f.cells {
		if cell <= fieldUnreached {
			continue
		}
		for trail = trail[:0]; f.sources[i] == 0 && f.steps(i) > 0; i = f.previous(i) {
			trail = append(trail, i)
		}
		if f.sources[i] == 0 {
			f.sources[i] = int32(i)
		}
		for _, j := range trail {
			f.sources[j] = f.sources[i]
		}
	}
}

// steps returns the distance of the reached cell i.
func (f *Field) steps(i int) int { return int(f.cells[i]>>f.moveBits) - 1 }

// previous returns the cell from which cell i, which is not a source, was reached.
func (f *Field) previous(i int) int {
	p, move := f.point(i), f.moves[f.cells[i]&(1<<f.moveBits-1)]
	j, _ := f.index(image.Pt(f.x.undo(p.X, move.X), f.y.undo(p.Y, move.Y)))
	return j
}
