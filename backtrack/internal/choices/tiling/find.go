package tiling

// A walk finds most tilings at once. But on a wide board, it sees that it has walled
// in a cell only a row later, and then tries the whole row between in every way. So
// if it does not succeed soon, the board is split into its rooms, and in each room
// other searches take turns with it:
//
//   - where gaps are allowed, one that packs the tiles' boxes (boxes.go);
//   - walks along narrow bands of the board, one at a time (bands.go);
//   - Algorithm X with restarts, which goes next to the cell that is hardest to cover (cover.go).

import (
	"image"
	"math"
	"slices"
	"unsafe"

	"example.com/gridsearch.git/internal/work/budget"
)

// headStart returns the steps, of a millisecond or so and two for each cell, that a walk takes
// before anything else is set up. TestEachSearchIsNeeded goes past it.
func (p *Problem) headStart() int64 { return 1<<15 + 2*int64(len(p.cells)) }

// List calls visit with each tiling until it returns false, and reports whether it
// came to the end. The tiles belong to visit.
func (p *Problem) List(visit func([]Placed) bool) bool {
	if p.impossible {
		return true
	}
	w := p.newWalk()
	result := w.next(p.headStart())
	if result == paused {
		_, d := p.split()
		result = w.nextUnless(d)
	}
	for ; result == tiled; result = w.next(math.MaxInt64) {
		if !visit(p.placed(w.moves())) {
			return false
		}
	}
	return true
}

// nextUnless is next with no limit, but it gives up once d has a proof.
func (w *walk) nextUnless(d *doubt) (result outcome) {
	const steps, stepNanos = 1 << 10, 64
	for result == paused {
		if d.refutesAfter(steps * stepNanos) {
			return exhausted
		}
		result = w.next(steps)
	}
	return result
}

// Find returns a tiling, or nil if there is none.
func (p *Problem) Find() []Placed {
	if p.impossible {
		return nil
	}
	w := p.newWalk()
	switch w.next(p.headStart()) {
	case tiled:
		return p.kept(w.moves())
	case exhausted:
		return nil
	}
	rooms, d := p.split()
	var found []Placed
	for _, r := range rooms {
		if r.Problem != p {
			w = r.newWalk()
		}
		r.origin = r.origins[0]
		tiles := w.race(d)
		if tiles == nil {
			return nil
		}
		found = append(budget.Grow(p.budget, found, len(tiles)), tiles...)
		for _, origin := range r.origins[1:] {
			cells := budget.Make[image.Point](p.budget, len(r.cells))[:0]
			for _, t := range tiles {
				for _, at := range t.Cells {
					cells = append(cells, at.Add(origin.Sub(r.origin)))
				}
				found = budget.Append(p.budget, found, Placed{t.Tile, slices.Clip(cells[len(cells)-len(t.Cells):])})
				w.pace.Tick(len(t.Cells))
			}
			p.budget.Spend(int64(len(tiles)), int64(unsafe.Sizeof(Placed{})))
		}
	}
	return found
}

// race returns a tiling that w or another search finds, or nil if there is none.
func (w *walk) race(d *doubt) (found []Placed) {
	result := w.next(max(w.headStart()-w.steps, 0))
	if result == paused {
		w.budget.Race(0,
			func() bool { result = w.nextUnless(d); return true },
			func() bool { found = w.findBoxed(); return found != nil },
			func() bool { found = w.findBanded(); return found != nil },
			func() bool { found = w.findCover(); return true },
		)
	}
	if result == tiled {
		return w.kept(w.moves())
	}
	return found
}

// kept is placed for a tiling that the call holds on to. It pays for the cells, and for
// the tiles twice, since the caller gets them in a type of its own.
func (p *Problem) kept(moves []move) []Placed {
	p.budget.Spend(int64(len(p.cells)), int64(unsafe.Sizeof(image.Point{})))
	p.budget.Spend(int64(len(moves)), 2*int64(unsafe.Sizeof(Placed{})))
	return p.placed(moves)
}
