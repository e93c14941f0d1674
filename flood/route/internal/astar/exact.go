package astar

// A float64 that holds 10¹⁸ does not change when 1 is added. Past a cell of that cost,
// every step would be free, and a route would wander. So here is the outline once
// more, on keys that are integers of any length. Only the queued cells hold such a key.

import (
	"math"
	"math/big"
	"slices"
)

// absorbs reports whether a sum of this magnitude may keep under 13 bits of a step, or has
// overflowed. TestSumsOnBothSidesOfExactness crosses the limit.
func (m *Map) absorbs(magnitude float64) bool { return magnitude >= m.Cheapest*0x1p40 }

// An exactSearch leaves its routes in the nodes, with their costs as float64s.
type exactSearch struct {
	*search
	offers []offer // a binary heap; those past its length are kept for their memory
	places []int32 // by index: where a queued cell is among the offers

	soFar, sum, term big.Int // in units of about the last bit of the cheapest half step
}

// An offer is the best route so far to a cell.
type offer struct {
	sum  big.Int
	cell int32
	rank int // of its last move in preferredMoves, which breaks ties
}

// run searches from the seeds of t, and returns the first goal that it meets. isGoal may be nil.
func (x *exactSearch) run(t *Tree, aim *aim, isGoal func(int32) bool) int32 {
	x.begin(t.backward, t.budget)
	x.offers, x.places = x.offers[:0], resized(x.places, len(x.nodes))
	for _, seed := range t.seeds {
		if x.Stepper.Has(x.Point(seed.Cell)) {
			x.add(x.sum.SetInt64(0), 1, seed.Cost)
			x.add(&x.sum, aim.length(x.Map, x.Point(seed.Cell)), x.Cheapest)
			x.offer(seed.Cell, seed.Cell, seed.Cost, -1)
		}
	}
	for len(x.offers) > 0 {
		i := x.pop()
		x.nodes[i].state |= isExpanded
		x.reached = append(x.reached, i)
		if isGoal != nil && isGoal(i) {
			return i
		}
		p := x.Point(i)
		x.add(&x.soFar, -aim.length(x.Map, p), x.Cheapest) // from the key to the cost
		for k, length := range x.Metric.Lengths {
			q, ok := x.step(p, k, t.backward)
			j := int32(x.Index(q))
			if !ok || x.nodes[j].state == x.epoch|isExpanded {
				continue
			}
			own, other := x.Cost(int(i)), x.Cost(int(j))
			x.add(x.sum.Set(&x.soFar), length*x.way.own, own)
			x.add(&x.sum, length*x.way.other, other)
			x.add(&x.sum, aim.length(x.Map, q), x.Cheapest)
			link := x.Metric.Moves[k]
			if !t.backward {
				link = link.Mul(-1)
			}
			rank := (slices.Index(preferredMoves[:], link) + 5) % 5 // any other move comes last
			x.offer(j, i, x.nodes[i].cost+x.way.stepCost(length, own, other), rank)
		}
	}
	return none
}

// add adds factor times cost to sum. The product is rounded, but cannot overflow.
func (x *exactSearch) add(sum *big.Int, factor, cost float64) {
	if factor == 0 {
		return
	}
	fraction, exponent := math.Frexp(cost)
	fraction, carry := math.Frexp(fraction * factor)
	_, unit := math.Frexp(x.Cheapest)
	shift := exponent + carry - (unit - 1)
	x.term.SetInt64(int64(math.Ldexp(fraction, 53+min(shift, 0))))
	sum.Add(sum, x.term.Lsh(&x.term, uint(max(shift, 0))))
}

// offer gives cell i the route whose sum is x.sum, unless it has a better one.
func (x *exactSearch) offer(i, parent int32, cost float64, rank int) {
	k := len(x.offers)
	switch {
	case cost > x.budget:
		return
	case x.nodes[i].state < x.epoch:
		x.offers = slices.Grow(x.offers, 1)[:k+1]
	default:
		k = int(x.places[i])
		if order := x.sum.Cmp(&x.offers[k].sum); order > 0 || order == 0 && rank >= x.offers[k].rank {
			return
		}
	}
	x.nodes[i] = node{cost, x.Cost(int(i)), parent, x.epoch}
	o := &x.offers[k]
	o.sum.Set(&x.sum)
	o.cell, o.rank, x.places[i] = i, rank, int32(k)
	for ; k > 0 && x.less(k, (k-1)/2); k = (k - 1) / 2 {
		x.swap(k, (k-1)/2)
	}
}

// pop takes the cell with the least sum, and leaves that in x.soFar.
func (x *exactSearch) pop() int32 {
	i, last := x.offers[0].cell, len(x.offers)-1
	x.soFar.Set(&x.offers[0].sum)
	x.swap(0, last)
	x.offers = x.offers[:last]
	for k, child := 0, 1; child < last; k, child = child, 2*child+1 {
		if child+1 < last && x.less(child+1, child) {
			child++
		}
		if !x.less(child, k) {
			break
		}
		x.swap(k, child)
	}
	return i
}

func (x *exactSearch) less(a, b int) bool { return x.offers[a].sum.Cmp(&x.offers[b].sum) < 0 }

func (x *exactSearch) swap(a, b int) {
	x.offers[a], x.offers[b] = x.offers[b], x.offers[a]
	x.places[x.offers[a].cell], x.places[x.offers[b].cell] = int32(a), int32(b)
}
