package astar

// After some edits, a tree is repaired in two phases (Ramalingam and Reps, "An
// incremental algorithm for a generalization of the shortest-path problem", 1996).
//
// The first prunes. A cell is a suspect if a step into it has changed, or its parent
// has been pruned. It stays only if some neighbor in the tree still gives it its cost.
// Afterwards every cost in the tree is that of a real route, though perhaps not the cheapest.
//
//	0 1 2 3 4      0 1 # . .      0 1 # 5 6
//	1 2 3 4 5      1 2 3 4 5      1 2 3 4 5
//	  before         pruned         regrown
//
// The second regrows. Each suspect takes the best offer of its neighbors, and Dijkstra's
// algorithm goes on from those, through only the cells whose costs it lowers.

import (
	"cmp"
	"slices"
)

// A suspect takes about suspectShare times as long as a cell of a new tree, so a repair gives up at
// that share of the tree, plus fewSuspects; see BenchmarkUpdate and TestUpdateFollowsTheChange.
const suspectShare, fewSuspects = 16, 32

// A Repairer mends trees.
type Repairer struct {
	Grower
	tree     *Tree // in hand
	suspects []int32
}

// Repair makes t, which was right before edits to the cells given, what Grow would make it.
func (r *Repairer) Repair(t *Tree, edits []int32) {
	r.begin(t.backward, t.budget)
	r.tree = t
	if !r.absorbs(t.largest) && r.prune(edits) {
		r.regrow()
		if r.graft() && !r.absorbs(t.largest) {
			return
		}
	}
	r.Grow(t)
}

// prune takes the cells out of the tree whose costs have risen, and lists the suspects.
// It returns false if they are too many for a repair to pay.
func (r *Repairer) prune(edits []int32) bool {
	t, most := r.tree, fewSuspects+r.tree.size/suspectShare
	r.suspects = r.suspects[:0]
	for _, i := range edits {
		if len(r.suspects) > most {
			return false
		}
		r.suspects = append(r.suspects, i)
		for _, d := range r.Metric.Moves {
			r.suspects = append(r.suspects, r.way.ahead(r.Map, r.Point(i), d))
		}
	}
	for k := 0; k < len(r.suspects); k++ {
		if len(r.suspects) > most {
			return false
		}
		i := r.suspects[k]
		slot, ok := t.Slot(i)
		if !ok || r.reattach(i, slot) {
			continue
		}
		t.Links[slot] = none
		t.size--
		p := r.Point(i)
		for _, d := range r.Metric.Moves {
			j := r.way.ahead(r.Map, p, d)
			if slot, ok := t.Slot(j); ok && t.Links[slot] == i {
				r.suspects = append(r.suspects, j)
			}
		}
	}
	return true
}

// reattach links cell i to a parent that gives it its cost or a lower one, if it has such a parent.
func (r *Repairer) reattach(i int32, slot int) bool {
	t := r.tree
	parent, cost := r.bestOffer(i, t.Links[slot])
	if parent == none || cost > t.Costs[slot]+r.tie(t.Costs[slot]) {
		return false
	}
	// A new link must lower the cost, or the links might form a loop.
	if above, _ := t.Slot(parent); parent != t.Links[slot] && parent != i && t.Costs[above] >= t.Costs[slot] {
		return false
	}
	t.Links[slot] = parent
	return true
}

// bestOffer returns the cheapest way to cell i: from a neighbor in the tree, or from i itself
// if it is a seed. The parent is none if there is no way. In a tie, favorite wins.
func (r *Repairer) bestOffer(i, favorite int32) (parent int32, cost float64) {
	parent, rank := none, 0.0
	t, p := r.tree, r.Point(i)
	if !r.Stepper.Has(p) {
		return none, 0
	}
	offer := func(from int32, sum float64) {
		ranked := sum
		if from == favorite {
			ranked -= r.tie(sum)
		}
		if parent == none || ranked < rank {
			parent, cost, rank = from, sum, ranked
		}
	}
	if k, ok := slices.BinarySearchFunc(t.seeds, i, func(seed Seed, i int32) int { return cmp.Compare(seed.Cell, i) }); ok {
		offer(i, t.seeds[k].Cost)
	}
	for k, length := range r.Metric.Lengths {
		if q, ok := r.step(p, k, !t.backward); ok {
			j := r.Index(q)
			if slot, ok := t.Slot(int32(j)); ok {
				offer(int32(j), t.Costs[slot]+r.way.stepCost(length, r.Cost(j), r.Cost(int(i))))
			}
		}
	}
	return parent, cost
}

func (r *Repairer) tie(cost float64) float64 { return r.Tie(r.tree.magnitude(cost)) }

// regrow searches from the suspects, for the routes that beat those in the tree.
func (r *Repairer) regrow() {
	for _, i := range r.suspects {
		parent, cost := r.bestOffer(i, none)
		if _, known := r.known(i, cost); parent != none && !known {
			r.seed(i, parent, cost, r.key(r.tree, cost, r.Cost(int(i))))
		}
	}
	r.queueSeeds(false)
	for r.expandNext() > 0 {
		r.improved = slices.DeleteFunc(r.improved, func(e entry) bool {
			cost, known := r.known(e.cell, r.nodes[e.cell].cost)
			r.nodes[e.cell].cost = cost // which later routes must beat
			return known
		})
		r.enqueue(r.tree)
	}
}

// known returns the cost of cell i in the tree and true, unless the cost given is lower
// by more than rounding. It then returns that one.
func (r *Repairer) known(i int32, cost float64) (float64, bool) {
	if slot, ok := r.tree.Slot(i); ok && cost >= r.tree.Costs[slot]-r.tie(cost) {
		return r.tree.Costs[slot], true
	}
	return cost, false
}

// mostNewSlots is how many slots can be inserted in a sparse tree in less time than a
// new tree takes; see TestDoorOpensASmallField.
const mostNewSlots = 64

// graft gives the tree the routes that regrow has found. It returns false if a new tree is quicker.
func (r *Repairer) graft() bool {
	t, most := r.tree, len(r.tree.Links)+mostNewSlots
	for _, i := range r.reached {
		slot, had := t.Slot(i)
		if !had {
			t.size++
		}
		if t.Sparse && (slot == len(t.cells) || t.cells[slot] != i) {
			if len(t.cells) == min(most, len(r.nodes)/sparseShare) {
				return false
			}
			t.cells, t.Costs, t.Links = slices.Insert(t.cells, slot, i), slices.Insert(t.Costs, slot, 0), slices.Insert(t.Links, slot, none)
		}
		t.set(slot, r.nodes[i].cost, r.straightLink(t, i))
	}
	return true
}
