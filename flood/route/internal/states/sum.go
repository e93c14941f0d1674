package states

import (
	"math"

	"example.com/gridsearch.git/internal/work/budget"
)

// A sum is a cost so far. In a float64 alone, a price of 1e18 would wipe out the steps
// before it and make those after it free. So where rounding would take a real part of
// a price or a cost, a sum keeps that part: it is then a double-double (Dekker, 1971),
// with about 32 digits. Ordinary sums have no rest, and are those of a float64.
type sum struct{ rounded, rest float64 }

// plainShare is the least part of a sum that a float64 adds well enough: to 24 bits.
// See TestHugeCostsLeaveSmallOnesTheirWeight.
const plainShare = 0x1p-29

// addsPlainly reports whether a float64 is enough for s plus price.
func (s sum) addsPlainly(price float64) bool {
	rounded := s.rounded + price
	return s.rest == 0 && (rounded*plainShare <= price || price == 0) && (rounded*plainShare <= s.rounded || s.rounded == 0) && rounded < 1<<53
}

// plus returns s with a finite price added. Any price but 0 raises it.
func (s sum) plus(price float64) sum {
	if s.addsPlainly(price) {
		return sum{rounded: s.rounded + price}
	}
	t := twoSum(s.rounded, price)
	t = twoSum(t.rounded, s.rest+t.rest)
	if !(t.rounded <= math.MaxFloat64) {
		t = sum{math.Inf(1), s.rest}
	}
	if t == s && price > 0 {
		t.rest = math.Nextafter(t.rest, math.Inf(1))
	}
	return t
}

// twoSum is Knuth's exact addition.
func twoSum(a, b float64) sum {
	rounded := a + b
	fromB := rounded - a
	return sum{rounded, (a - (rounded - fromB)) + (b - fromB)}
}

func (s sum) less(t sum) bool {
	return s.rounded < t.rounded || s.rounded == t.rounded && s.rest < t.rest
}

func (s sum) minus(t sum) float64 { return (s.rounded - t.rounded) + (s.rest - t.rest) }

// rests holds a rest for each node, and takes no memory while they are all 0.
type rests []float64

func (r rests) of(id nodeID) float64 {
	if int(id) < len(r) {
		return r[id]
	}
	return 0
}

func (r *rests) set(b *budget.Budget, id nodeID, rest float64) {
	if missing := int(id) + 1 - len(*r); missing > 0 {
		*r = budget.Grow(b, *r, missing)[:id+1]
	}
	(*r)[id] = rest
}
