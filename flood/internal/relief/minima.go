package relief

// Regional minima, in two passes. The first finds the pits: the cells with no
// lower neighbor. The second drains the plateaus: a pit that is level with an
// open neighbor that is no pit is none either.

import (
	"image"

	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/cells/raw"
)

func (r *relief[K]) Minima() *bitplane.Plane {
	r.raiseClosed()
	pits, lower := bitplane.New(r.W, r.H), make([]byte, r.W)
	for y := range r.H {
		r.markLower(lower, y)
		pack.Range(pits.Row(y), lower, 0, 0)
	}
	if r.Open != nil {
		for i, open := range r.Open.Words {
			pits.Words[i] &= open
		}
	}
	var stack []image.Point
	for p := range raw.Mask(pits).Clone().All() {
		if pits.Has(p.X, p.Y) && r.leaks(p, pits) {
			pits.Clear(p.X, p.Y)
			for stack = append(stack, p); len(stack) > 0; {
				stack = r.drain(stack[:len(stack)-1], stack[len(stack)-1], pits)
			}
		}
	}
	return pits
}

// raiseClosed gives the closed cells the highest key, so that none is a lower neighbor.
func (r *relief[K]) raiseClosed() {
	if r.Open != nil {
		for p := range raw.Mask(r.Open).Invert().All() {
			r.keys[r.index(p)] = ^K(0)
		}
	}
}

// markLower sets lower to 1 for the open cells of row y from which a step leads
// lower, and to 0 for the other open cells. The inner ones go a move at a time.
func (r *relief[K]) markLower(lower []byte, y int) {
	clear(lower)
	from, to := 0, 0
	if image.Pt(r.inner.Min.X, y).In(r.inner) {
		from, to = r.inner.Min.X, r.inner.Max.X
		start := y*r.W + from
		for _, offset := range r.offsets {
			markLess(lower[from:to], r.keys[start+offset:], r.keys[start:])
		}
	}
	ask := func(x int) { lower[x] = byte(pack.Bit(r.descends(image.Pt(x, y)))) }
	for x := range from {
		ask(x)
	}
	for x := from; r.vetoes && x < to; x++ {
		if lower[x] != 0 {
			ask(x)
		}
	}
	for x := to; x < r.W; x++ {
		ask(x)
	}
}

// markLess sets marks[i] to 1 where a[i] < b[i].
func markLess[K key](marks []byte, a, b []K) {
	a, b = a[:len(marks)], b[:len(marks)]
	for i := range marks {
		marks[i] |= byte(pack.Bit(a[i] < b[i]))
	}
}

// descends reports whether p is open, and a step from it leads lower.
func (r *relief[K]) descends(p image.Point) bool {
	if !r.Has(p) {
		return false
	}
	i, inner := r.index(p), p.In(r.inner)
	for move, offset := range r.offsets {
		if inner && r.keys[i+offset] >= r.keys[i] {
			continue
		}
		if q, ok := r.Step(p, move); ok && r.keys[r.index(q)] < r.keys[i] {
			return true
		}
	}
	return false
}

// leaks reports whether the pit p is level with a cell that is no pit, and a step
// from it, either way.
func (r *relief[K]) leaks(p image.Point, pits *bitplane.Plane) bool {
	i, inner := r.index(p), p.In(r.inner)
	isBrink := func(q image.Point, ok bool) bool {
		return ok && r.keys[r.index(q)] == r.keys[i] && !pits.Has(q.X, q.Y)
	}
	for move, d := range r.Moves {
		if (!inner || isBrink(p.Add(d), true)) && isBrink(r.Step(p, move)) || r.oneWay && isBrink(r.Back(p, move)) {
			return true
		}
	}
	return false
}

// drain takes out of pits those that are level with p and a step from it, either
// way, and appends them to stack.
func (r *relief[K]) drain(stack []image.Point, p image.Point, pits *bitplane.Plane) []image.Point {
	own, inner := r.keys[r.index(p)], p.In(r.inner)
	visit := func(q image.Point, ok bool) {
		if ok && pits.Has(q.X, q.Y) && r.keys[r.index(q)] == own {
			pits.Clear(q.X, q.Y)
			stack = append(stack, q)
		}
	}
	for move, d := range r.Moves {
		if !inner || pits.Has(p.X+d.X, p.Y+d.Y) {
			visit(r.Step(p, move))
		}
		if r.oneWay {
			visit(r.Back(p, move))
		}
	}
	return stack
}
