package route

import (
	"fmt"
	"image"
	"math"

	"example.com/gridsearch.git/flood/route/internal/astar"
)

// A Seed is a cell at which a field begins, and the cost that it has there. That may be
// negative, as for a goal that is worth a detour. A seed that costs +Inf counts for nothing.
type Seed struct {
	At   image.Point
	Cost float64

	_ struct{}
}

// Within returns every cell that can be reached from a start for at most budget,
// with the routes to them: a unit's movement range. The start is among them, at
// cost 0. The budget may be +Inf. It is stretched by a part in 10¹², so that
// rounding loses no cell: three steps at 0.1 fit a budget of 0.3. A cell whose
// cost overflows a float64 costs +Inf, and so fits no other budget.
//
// For n cells in range it takes O(n log n) time and allocates O(n) bytes,
// however large the map.
//
// A budget that is negative or NaN is an error. For a start that is not an open
// cell, the error wraps [grid.ErrOutside] or [grid.ErrBlocked].
func (f *Finder) Within(from image.Point, budget float64) (*Field, error) {
	if err := f.check("start", from); err != nil {
		return nil, err
	}
	if err := checkBudget(budget); err != nil {
		return nil, err
	}
	return f.SpreadFrom(budget, Seed{At: from})
}

// Toward returns every cell from which one of the goals can be reached, with
// the route from it to the goal that is cheapest to reach. Any number of agents
// can then follow [Field.Next] with no search of their own. With no goals the
// field is empty. A cell whose cost overflows a float64 is in the field, at +Inf.
//
// For n such cells it takes O(n log n) time and allocates O(n) bytes.
//
// For a goal that is not an open cell, the error wraps [grid.ErrOutside] or
// [grid.ErrBlocked].
func (f *Finder) Toward(goals ...image.Point) (*Field, error) {
	if err := f.check("goal", goals...); err != nil {
		return nil, err
	}
	seeds := make([]Seed, len(goals))
	for i, p := range goals {
		seeds[i].At = p
	}
	return f.SpreadTo(math.Inf(1), seeds...)
}

// SpreadFrom is [Finder.Within] for any number of starts, each with a cost of its own:
// a cost distance. The budget includes the seeds' costs, so it too may be negative; +Inf is no limit.
// If the route from another seed is cheaper than a seed's own cost, the cell gets that route
// like any other cell. A seed on a closed cell counts for nothing while the cell is closed;
// see [Finder.Update].
//
// A budget or a seed's cost that is -Inf or NaN is an error. For a seed off the
// grid, the error wraps [grid.ErrOutside].
func (f *Finder) SpreadFrom(budget float64, seeds ...Seed) (*Field, error) {
	return f.spread(false, budget, seeds)
}

// SpreadTo is like [Finder.SpreadFrom], but its routes end at the seeds, as those of
// [Finder.Toward] do. A seed's cost is added to the routes that end there.
func (f *Finder) SpreadTo(budget float64, seeds ...Seed) (*Field, error) {
	return f.spread(true, budget, seeds)
}

func (f *Finder) spread(backward bool, budget float64, seeds []Seed) (*Field, error) {
	if f.journal == nil {
		f.journal = new(journal)
	}
	field := &Field{bounds: f.graph.Bounds(), tree: astar.NewTree(backward), journal: f.journal, origins: new(origins)}
	if err := f.Reseed(field, budget, seeds...); err != nil {
		return nil, err
	}
	return field, nil
}

// Reseed gives a field of this Finder a new budget and seeds, in its own memory: a flow field
// follows its goal. The field keeps its direction, and reflects the map as it now is.
// Nobody may read it meanwhile.
//
// It takes the time of a new field. Once the field and the Finder have grown to the job's size,
// it allocates nothing. Its errors are those of [Finder.Update] and [Finder.SpreadFrom], and change nothing.
func (f *Finder) Reseed(field *Field, budget float64, seeds ...Seed) error {
	if err := f.checkOwn(field); err != nil {
		return err
	}
	if !(budget > math.Inf(-1)) {
		return fmt.Errorf("route: budget is %v; want a finite one, or +Inf for no limit", budget)
	}
	for _, seed := range seeds {
		if err := f.checkInside("seed", seed.At); err != nil {
			return err
		}
		if !(seed.Cost > math.Inf(-1)) {
			return fmt.Errorf("route: the seed at %v costs %v; want a finite cost, or +Inf to leave it out", seed.At, seed.Cost)
		}
	}
	field.tree.Plant(&f.ground, budget, len(seeds), func(k int) astar.Seed {
		return astar.Seed{Cell: int32(f.ground.Index(seeds[k].At)), Cost: seeds[k].Cost}
	})
	f.jobs().Grower.Grow(&field.tree)
	field.changed()
	return nil
}

func checkBudget(budget float64) error {
	if !(budget >= 0) {
		return fmt.Errorf("route: budget is %v; want 0 or more", budget)
	}
	return nil
}
