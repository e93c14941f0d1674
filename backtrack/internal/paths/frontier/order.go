package frontier

// The order in which the cells are taken sets the width of the frontier, and so
// the cost of everything else. Straight orders suit boards that are mostly
// open; the greedy order follows the corridors of mazes and other thin shapes.

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// directions are those of the straight orders: by rows, by columns, and by the
// two diagonals.
var directions = [...]image.Point{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// orders is the number of orders that are tried: the straight ones, and the greedy.
const orders = len(directions) + 1

// On a board of more than longBoard cells, trying every order to its end would be
// most of BenchmarkCountRefusal. There, one is given up unless it is narrower than
// the best so far. TestCountToursOfVeryLongLadders crosses it.
const longBoard = 1 << 16

// bestPlan tries each order, and returns the plan that looks cheapest.
func bestPlan(b *budget.Budget, p *problem) *plan {
	best, trial := newPlan(b, p), newPlan(b, p)
	scratch := newCursor(b, trial, false)
	best.cost = math.Inf(1)
	widest := maxWidth
	for i := range orders {
		if !trial.arrange(b, i, widest) {
			continue
		}
		// The front joins the pieces that hold the two ends of an open tour into
		// one, through the hub, but only if it is the front that meets the start.
		if !p.optional && slices.Index(trial.order, p.start) > len(trial.order)/2 {
			trial.reverse()
		}
		trial.layOut(b, &scratch, widest)
		if trial.cost < best.cost {
			best, trial = trial, best
			if len(best.order) > longBoard {
				widest = best.width - 1
			}
		}
	}
	if math.IsInf(best.cost, 1) {
		b.Refuse(tooWide)
	}
	return best
}

var tooWide = fmt.Sprintf("the board is too wide: a search across it needs more than the %d cells allowed on its frontier", maxWidth)

// goodPlans returns the plans, in each order and its reverse, that look nearly as
// cheap as the cheapest.
func goodPlans(b *budget.Budget, p *problem) []*plan {
	const nearly = 16 // set by BenchmarkNoStalls, and crossed by TestNoStalls
	var plans []*plan
	scratch := newCursor(b, newPlan(b, p), false)
	for i := range orders {
		forth := newPlan(b, p)
		if !forth.arrange(b, i, maxWidth) {
			continue
		}
		back := newPlan(b, p)
		copy(back.order, forth.order)
		slices.Reverse(back.order)
		forth.layOut(b, &scratch, maxWidth)
		back.layOut(b, &scratch, maxWidth)
		plans = append(plans, forth, back)
	}
	slices.SortStableFunc(plans, func(p, q *plan) int { return cmp.Compare(p.cost, q.cost) })
	least := plans[0].cost
	if math.IsInf(least, 1) {
		b.Refuse(tooWide)
	}
	return slices.DeleteFunc(plans, func(p *plan) bool { return p.cost > nearly*least })
}

// arrange puts the cells in order i, and reports whether it could.
func (p *plan) arrange(b *budget.Budget, i, widest int) bool {
	if i == len(directions) {
		p.along = image.Point{}
		return p.orderGreedily(b, widest)
	}
	p.along = directions[i]
	p.orderAlong(b, p.along)
	return true
}

func (p *plan) reverse() {
	slices.Reverse(p.order)
	p.along = p.along.Mul(-1)
}

func dot(p, q image.Point) int { return p.X*q.X + p.Y*q.Y }

// slant is how many cells across a slanted frontier goes for each one along. A
// steeper one finishes cells sooner, but is wider. See BenchmarkCountByClasses.
const slant = 3

// slanted returns a plan whose halves have the edges of p's, but lean the same way,
// so that both finish with one side of the middle frontier before the other:
//
//	0 1 2 3 4 5     each half takes its cells
//	3 4 5 6 7 8     in the order of these numbers
//	- - - - - -
//	3 4 5 6 7 8
//	0 1 2 3 4 5
func (p *plan) slanted(b *budget.Budget) *plan {
	q := newPlan(b, p.problem)
	q.depth = p.position
	copy(q.order, p.order)
	across := image.Pt(max(p.along.Y, -p.along.Y), 0)
	if across.X == 0 {
		across.Y = 1
	}
	sortAlong := func(cells []int32, direction image.Point) {
		pace := b.Pacer()
		slices.SortStableFunc(cells, func(u, v int32) int {
			pace.Tick(4)
			return dot(p.point(u).Sub(p.point(v)), direction)
		})
	}
	sortAlong(q.order[:q.frontCells()], p.along.Mul(slant).Add(across))
	sortAlong(q.order[q.frontCells():], p.along.Mul(slant).Sub(across))
	scratch := newCursor(b, q, false)
	q.layOut(b, &scratch, maxWidth)
	q.mirrored = false
	return q
}

func (p *plan) frontCells() int { return (len(p.order) + 1) / 2 }

// orderAlong sorts the cells by how far they lie in a direction, and then in
// reading order.
func (p *plan) orderAlong(b *budget.Budget, direction image.Point) {
	depth := func(v int32) int { return dot(p.point(v), direction) }
	lo, hi := math.MaxInt, math.MinInt
	pace := b.Pacer()
	for v := range p.hub() {
		lo, hi = min(lo, depth(v)), max(hi, depth(v))
		pace.Tick(1)
	}
	starts := budget.Make[int32](b, hi-lo+2)
	for v := range p.hub() {
		starts[depth(v)-lo+1]++
		pace.Tick(1)
	}
	for i := range hi - lo {
		starts[i+1] += starts[i]
	}
	for v := range p.hub() {
		next := &starts[depth(v)-lo]
		p.order[*next] = v
		*next++
		pace.Tick(1)
	}
}

// orderGreedily always takes the frontier cell that brings the fewest new cells
// onto the frontier, the oldest if several do, but finishes one room before it goes
// through the door of another. It gives up if the frontier grows wider than widest.
func (p *plan) orderGreedily(b *budget.Budget, widest int) (ok bool) {
	met := budget.Make[bool](b, p.graph.Len())
	first := int32(0)
	if p.optional {
		first = p.start // which lies in the first of the blocks
	}
	met[first] = true
	frontier := append(make([]int32, 0, maxWidth), first)
	pace := b.Pacer()
	for i := range p.order {
		pick, fewest, lowest := 0, 0, math.MaxInt
		for k, v := range frontier {
			n := 0
			for _, u := range p.graph.Near.Of(v) {
				if !met[u] {
					n++
				}
			}
			price := n
			if n > 1 && p.isDoor(v, frontier) {
				price += maxWidth
			}
			if price < lowest {
				pick, fewest, lowest = k, n, price
			}
		}
		if len(frontier)+fewest > widest {
			return false
		}
		p.order[i] = frontier[pick]
		frontier = slices.Delete(frontier, pick, pick+1)
		for _, u := range p.graph.Near.Of(p.order[i]) {
			if !met[u] {
				met[u], frontier = true, append(frontier, u)
			}
		}
		pace.Tick(8 * maxWidth)
	}
	return true
}

// isDoor reports whether v stands alone: no other cell of the frontier is beside it.
func (p *plan) isDoor(v int32, frontier []int32) bool {
	around := image.Rect(-1, -1, 2, 2).Add(p.point(v))
	return !slices.ContainsFunc(frontier, func(u int32) bool { return u != v && p.point(u).In(around) })
}
