package states

// The order of A*. A node's total is its cost so far plus its estimate. The bound is
// the highest total yet taken. A move may lower the total, so a node may be reached more
// cheaply after its visit, and is then visited again. In order of total, that can take
// exponential time. Martelli's algorithm B ("On the complexity of admissible search
// algorithms", 1977) takes the nodes below the bound in order of cost, and so takes none
// twice under one bound. But that order wastes an estimate that is too high on purpose.
// So the search goes by total. While repeated visits outnumber the nodes that it holds,
// every other visit goes by cost. See TestInconsistentEstimateTakesNoExponentialTime.
//
// Keys are the bits of floats that are not negative, which sort as the floats do.

import (
	"math"

	"example.com/gridsearch.git/flood/route/internal/radix"
	"example.com/gridsearch.git/internal/container/minheap"
	"example.com/gridsearch.git/internal/work/budget"
)

// A queue holds the nodes that wait for a visit, and some that have had it since.
type queue struct {
	byTotal radix.Queue[nodeID]  // its floor is the bound
	below   minheap.Heap[nodeID] // the nodes whose totals are below the bound, by total
	byCost  radix.Queue[nodeID]  // the same nodes

	visits, repeats        int64 // all visits, and those that were not a node's first
	byCostNext, byCostOnly bool

	// From a bound of restsFrom up, totals that round alike may differ in their rests.
	restsFrom uint64
	rests     rests                // of the totals
	byRest    minheap.Heap[nodeID] // the nodes whose totals round to the bound
	boundRest float64
}

func (q *queue) reset(b *budget.Budget) {
	q.byTotal.Budget, q.byCost.Budget = b, b
	q.byTotal.Reset()
	q.byCost.Reset()
	q.below, q.byRest = q.below[:0], nil
	q.visits, q.repeats = 0, 0
	q.byCostNext, q.byCostOnly = false, false
	q.restsFrom, q.rests, q.boundRest = math.MaxUint64, nil, 0
}

// bound returns a cost that no goal which is still to come can beat.
func (q *queue) bound() sum { return sum{math.Float64frombits(q.byTotal.Floor), q.boundRest} }

func (q *queue) empty() bool { return q.byTotal.Empty() && len(q.below)+len(q.byRest) == 0 }

func (q *queue) push(id nodeID, cost, total sum) {
	key := math.Float64bits(total.rounded)
	if key < q.byTotal.Floor {
		q.byCost.Push(math.Float64bits(cost.rounded), id)
		q.below.Push(q.byTotal.Budget, total.rounded, id)
		return
	}
	if total.rest != 0 || q.rests != nil {
		q.restsFrom = min(q.restsFrom, key)
		q.rests.set(q.byTotal.Budget, id, total.rest)
	}
	q.byTotal.Push(key, id)
}

func (q *queue) pop() nodeID {
	switch {
	case (q.byCostNext || q.byCostOnly) && !q.byCost.Empty():
		return q.byCost.Pop()
	case len(q.below) > 0:
		return q.below.Pop()
	case q.byCost.Floor != 0 || !q.byCost.Empty():
		q.byCost.Reset() // costs may fall again
	}
	if len(q.byRest) == 0 {
		id := q.byTotal.Pop()
		if q.byTotal.Floor < q.restsFrom {
			return id
		}
		q.byTotal.Push(q.byTotal.Floor, id)
	}
	for pacer := q.byTotal.Budget.Pacer(); q.byTotal.AtFloor(); pacer.Tick(4) {
		id := q.byTotal.Pop()
		q.byRest.Push(q.byTotal.Budget, q.rests.of(id), id)
	}
	id := q.byRest.Pop()
	q.boundRest = q.rests.of(id)
	return id
}

// noteVisit picks the order of the next visit, in a search that holds so many nodes.
func (q *queue) noteVisit(nodes int64) {
	q.visits++
	q.byCostNext = q.repeats > nodes && !q.byCostNext
}
