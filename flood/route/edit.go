package route

import (
	"fmt"
	"image"
	"math"
	"slices"
)

// SetOpen opens or closes the cell p, for this Finder alone. The cell keeps its
// cost, so one that costs +Inf, or had a no-data cost, stays closed until [Finder.SetCost]
// gives it a finite one. For a cell off the grid, the error wraps [grid.ErrOutside].
//
// It takes constant time, except that the first edit after a [Finder.Clone]
// copies the map. The Finder forgets its jump points, and which cells are joined;
// see [Finder.Find] for what a goal that is cut off then costs.
func (f *Finder) SetOpen(p image.Point, open bool) error {
	if err := f.checkInside("edit at", p); err != nil {
		return err
	}
	f.edit(p, open, f.ground.Cost(f.ground.Index(p)))
	return nil
}

// SetCost sets what it costs to enter the cell p, for this Finder alone. A cost
// of +Inf closes the cell and a finite one undoes that, but does not open a cell
// that the graph or [Finder.SetOpen] has closed. A cost that is zero, negative
// or NaN is an error, and changes nothing.
//
// It is otherwise like SetOpen. The first cost given to a Finder that had none
// takes a pass over the map, and so does a search after the last of the
// cheapest cells has gone.
func (f *Finder) SetCost(p image.Point, cost float64) error {
	if err := f.checkInside("edit at", p); err != nil {
		return err
	}
	if !(cost > 0) {
		return fmt.Errorf("route: %w", badCost(p, cost))
	}
	f.edit(p, f.enabled.Has(p), cost)
	return nil
}

func (f *Finder) edit(p image.Point, enabled bool, cost float64) {
	i := f.ground.Index(p)
	oldCost := f.ground.Cost(i)
	if enabled == f.enabled.Has(p) && cost == oldCost {
		return
	}
	f.unshare()
	if f.cells != nil {
		f.cells.Forget(p)
	}
	if f.journal != nil {
		f.journal.add(int32(i))
	}
	if cost != oldCost && f.ground.Costs == nil {
		f.setCosts(slices.Repeat([]float64{1}, f.ground.Stepper.W*f.ground.Stepper.H))
	}
	wasOpen, open := f.graph.Open.Has(p), enabled && !math.IsInf(cost, 1)
	f.enabled.Set(p, enabled)
	f.graph.Open.Set(p, open)
	if cost != oldCost {
		f.ground.Costs[i] = cost
	}
	if wasOpen {
		f.count(oldCost, -1)
	}
	if open {
		f.count(cost, 1)
	}
	f.tightenBounds()
	if open != wasOpen {
		f.labels, f.patience = nil, f.fullPatience
		if f.lanes != nil {
			f.lanes.Flip(p)
		}
		if f.jumps != nil {
			f.jumps.Forget()
		}
	}
}

// unshare gives f a terrain that it may change.
func (f *Finder) unshare() {
	if f.shared.Load() {
		// Clones may be reading labels that live in the labeler's buffers.
		f.terrain, f.labeler = f.clone(), nil
	}
}
