package route

import (
	"errors"
	"image"
	"iter"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/grid"
)

// A Field holds the cheapest routes between many cells and their origins: from the
// start of [Finder.Within] or the seeds of [Finder.SpreadFrom], or to the goals of
// [Finder.Toward] or the seeds of [Finder.SpreadTo]. Later queries and edits do not
// affect it until it is given to [Finder.Update] or [Finder.Reseed].
// Any number of goroutines may read it at once.
//
// Looking up a cell takes constant time if the field covers much of the map,
// and otherwise a binary search.
type Field struct {
	bounds  image.Rectangle
	tree    astar.Tree
	journal *journal // of its Finder
	edits   uint64   // of those in the journal, how many it reflects
	origins *origins
}

// origins is what Source has worked out so far. By slot, each entry is a stamp in the
// high half, and the index of the origin in the low. Only entries with the present stamp count.
type origins struct {
	once    sync.Once
	entries []atomic.Uint64
	updates uint32 // one less than the present stamp
}

// changed notes that the routes are now those of the map as it is, and outdates their origins.
func (f *Field) changed() {
	f.edits = f.journal.count
	f.origins.updates++
	if len(f.origins.entries) < len(f.tree.Links) || f.origins.updates == math.MaxUint32 {
		*f.origins = origins{}
	}
}

// At returns the cost of p's route. It returns 0 and false if p is not in the
// field, is not open, or is outside the grid.
func (f *Field) At(p image.Point) (cost float64, ok bool) {
	slot, ok := f.slot(p)
	if !ok {
		return 0, false
	}
	return f.tree.Costs[slot], true
}

// All yields each cell of the field with its cost, in reading order.
func (f *Field) All() iter.Seq2[image.Point, float64] {
	return func(yield func(image.Point, float64) bool) {
		for slot, link := range f.tree.Links {
			if link >= 0 && !yield(f.point(f.tree.Cell(slot)), f.tree.Costs[slot]) {
				return
			}
		}
	}
}

// Next returns the cell that is one step closer to the origin on p's route. In
// a field from [Finder.Toward] or [Finder.SpreadTo] that is where to go from p; in
// the others it is where the route came from. At an origin, or if p is not in the
// field, it returns p and false.
func (f *Field) Next(p image.Point) (image.Point, bool) {
	slot, ok := f.slot(p)
	if !ok {
		return p, false
	}
	next := f.point(f.tree.Links[slot])
	return next, next != p
}

// Path returns p's route, in the order in which it is walked: from its origin to p, or
// for [Finder.Toward] and [Finder.SpreadTo] from p to its origin. Its cost includes
// the seed's. If p is not in the field, the error is [ErrNoPath].
func (f *Field) Path(p image.Point) (Path, error) {
	cost, ok := f.At(p)
	if !ok {
		return Path{}, ErrNoPath
	}
	var cells []image.Point
	for ; ok; p, ok = f.Next(p) {
		cells = append(cells, p)
	}
	if !f.tree.Backward() {
		slices.Reverse(cells)
	}
	return Path{Cells: cells, Cost: cost}, nil
}

// Source returns the origin that [Field.Next] leads to from p: the town whose
// territory p is in. If p is not in the field, it returns the zero point and false.
//
// Where two origins are equally cheap, the search decides which one gets p. The choice does not
// depend on the order of the seeds, but a field that has been updated may choose otherwise than a new one.
//
// It remembers the answer for each cell on p's route, in 8 bytes for each of the
// field's. So asked of every cell, it takes the time of a few calls of [Field.At] for each.
func (f *Field) Source(p image.Point) (image.Point, bool) {
	first, ok := f.slot(p)
	if !ok {
		return image.Point{}, false
	}
	o, t := f.origins, &f.tree
	o.once.Do(func() { o.entries = make([]atomic.Uint64, len(t.Links)) })
	stamp := uint64(o.updates+1) << 32

	// Follow the route to a cell whose origin is known, and then again to note it.
	last, entry := first, o.entries[first].Load()
	for ; entry < stamp; entry = o.entries[last].Load() {
		if t.Links[last] == t.Cell(last) {
			entry = stamp | uint64(t.Links[last])
			break
		}
		last, _ = t.Slot(t.Links[last])
	}
	for slot := first; slot != last; slot, _ = t.Slot(t.Links[slot]) {
		o.entries[slot].Store(entry)
	}
	return f.point(int32(entry)), true
}

// Grid returns the cost of each cell of the map, or +Inf where a cell is not in the field.
func (f *Field) Grid() *grid.Grid[float64] {
	w, h := f.bounds.Dx(), f.bounds.Dy()
	costs := slices.Repeat([]float64{math.Inf(1)}, w*h)
	for slot, link := range f.tree.Links {
		if link >= 0 {
			costs[f.tree.Cell(slot)] = f.tree.Costs[slot]
		}
	}
	g, _ := grid.FromSlice(costs, w, h, w) // the sizes agree
	return g
}

// MarshalJSON returns an error that says what to save instead.
func (Field) MarshalJSON() ([]byte, error) { return nil, errFieldJSON }

// UnmarshalJSON returns the same error as MarshalJSON.
func (*Field) UnmarshalJSON([]byte) error { return errFieldJSON }

var errFieldJSON = errors.New("route: a Field has no JSON form; save its costs with Field.Grid, or save the map and the seeds and make it again")

func (f *Field) slot(p image.Point) (int, bool) {
	if !p.In(f.bounds) {
		return 0, false
	}
	return f.tree.Slot(int32(p.Y*f.bounds.Dx() + p.X))
}

func (f *Field) point(i int32) image.Point {
	return image.Pt(int(uint32(i)%uint32(f.bounds.Dx())), int(uint32(i)/uint32(f.bounds.Dx())))
}
