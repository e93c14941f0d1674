package astar

import (
	"cmp"
	"math"
	"slices"
)

// A Seed is a cell at which a tree begins, by its index, and the cost that it has there.
type Seed struct {
	Cell int32
	Cost float64
}

// A Tree is a shortest-path tree, or with several seeds a forest.
type Tree struct {
	backward bool // routes end at the seeds
	budget   float64
	seeds    []Seed  // in order of cell, and then of cost
	lift     float64 // makes the cost of every seed 0 or more
	largest  float64 // a bound on the magnitudes of the costs

	// A sparse tree lists indexes in rising order, and has a slot for each. In a dense
	// one, a cell's slot is its index. Either may have slots whose cells are not in the tree.
	Sparse bool
	cells  []int32
	Costs  []float64 // by slot
	Links  []int32   // by slot: the index of the next cell towards the origin; negative if there is no route
	size   int       // the cells in the tree
}

// A tree with under one in sparseShare of the map's cells is sparse; see BenchmarkFieldSize and TestFieldSizes.
const sparseShare = 8

// NewTree returns a tree with no seeds. The routes of a backward one end at its seeds.
func NewTree(backward bool) Tree { return Tree{backward: backward} }

func treeFrom(start int32, budget float64) *Tree {
	return &Tree{budget: budget, seeds: []Seed{{Cell: start}}}
}

// Plant gives t a budget and those of n seeds that are finite, for a Grower to grow. Rounding must
// lose no cell, so the budget is stretched, for its own magnitude and for that of the lowest seed.
func (t *Tree) Plant(m *Map, budget float64, n int, seedAt func(k int) Seed) {
	t.seeds, t.lift = t.seeds[:0], 0
	for k := range n {
		if seed := seedAt(k); !math.IsInf(seed.Cost, 1) {
			t.seeds, t.lift = append(t.seeds, seed), max(t.lift, -seed.Cost)
		}
	}
	slices.SortFunc(t.seeds, func(a, b Seed) int { return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Cost, b.Cost)) })
	t.budget = Stretch(budget + m.Tie(t.lift))
}

// roundingShare is the part of a sum of costs that may be due to rounding; see TestBudgetForgivesRounding.
const roundingShare = 1e-12

// Stretch returns the most that a sum may come to, by rounding, if its true value fits a budget.
func Stretch(budget float64) float64 {
	return max(budget, min(budget+float64(math.Abs(budget)*roundingShare), math.MaxFloat64))
}

// magnitude bounds the sums on the way to a cost, and so says how far it may have been rounded.
func (t *Tree) magnitude(cost float64) float64 { return math.Abs(cost) + t.lift }

func (t *Tree) set(slot int, cost float64, link int32) {
	t.Costs[slot], t.Links[slot] = cost, link
	if size := t.magnitude(cost); size > t.largest {
		t.largest = size
	}
}

// Backward reports whether the routes end at the seeds.
func (t *Tree) Backward() bool { return t.backward }

// Slot returns the slot of the cell with index i, and whether the cell is in the tree.
func (t *Tree) Slot(i int32) (int, bool) {
	slot, ok := int(i), true
	if t.Sparse {
		slot, ok = slices.BinarySearch(t.cells, i)
	}
	return slot, ok && t.Links[slot] != none
}

// Cell returns the index of the cell in a slot.
func (t *Tree) Cell(slot int) int32 {
	if t.Sparse {
		return t.cells[slot]
	}
	return int32(slot)
}

// resized returns s with n elements, in its own memory if that is enough.
func resized[T any](s []T, n int) []T {
	if s == nil {
		return make([]T, n) // which need not clear fresh memory, as append does
	}
	return slices.Grow(s, max(n-len(s), 0))[:n]
}
