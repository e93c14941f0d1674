package independent

import (
	"image"
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// Find returns a placement of k pieces in reading order, or nil if it has proved
// that there is none.
func (p *Problem) Find(k int) []image.Point {
	switch {
	case k == 0:
		return []image.Point{}
	case k > p.cells:
		return nil
	}
	c := p.conflictGraph()
	cells := c.find(k)
	if cells == nil {
		return nil
	}
	chosen, points := budget.Make[bool](p.budget, p.cells), budget.Make[image.Point](p.budget, k)[:0]
	for _, v := range cells[:k] {
		chosen[v] = true
	}
	p.visit(func(v int32, at image.Point) {
		if chosen[v] {
			points = append(points, at)
		}
	})
	return points
}

// find picks the engines. It returns k cells or more that do not attack each
// other, or nil if there are none.
func (c *conflictGraph) find(k int) []int32 {
	if k > c.covers[0].Len() {
		return nil
	}
	if c.slides && len(c.covers) == 2 {
		return c.newSearch(k).matchedCells(0, 1, k)
	}
	local := c.newRepair()
	if cells := local.fill(k); cells != nil {
		return cells
	}
	if !c.slides {
		return c.findInKernel(k, local)
	}
	s := c.newSearch(k)
	for j := range c.covers {
		for i := range j {
			if s.matchedCells(i, j, k) == nil {
				return nil
			}
		}
	}
	search := func() []int32 { return s.first(k) }
	if c.degree() > fewAttacks {
		return c.race(search, func() []int32 { return local.run(k) })
	}
	c.listAttacks()
	return c.findInKernel(k, local, search)
}

// findInKernel settles what polynomial time can. On the rest, branching races the
// local search and any other rivals.
func (c *conflictGraph) findInKernel(k int, local *repair, rivals ...func() []int32) []int32 {
	r := c.newReducer()
	r.findKernel()
	if len(r.chosen) >= k {
		return r.chosen
	}
	if len(r.chosen)+roomIn(r.parts) < k {
		return nil
	}
	local.restart(r.chosen, r.parts)
	engines := []func() []int32{
		func() []int32 { return r.run(k) },
		func() []int32 { return local.run(k) },
	}
	return c.race(append(engines, rivals...)...)
}

// raceBytes is more than a race needs to start its engines.
const raceBytes = 256 << 10

// race returns the result of the first engine to end. Only the first may spend
// memory. If it runs out the call is refused, for were it to drop out, the size of
// the budget would decide which placement is found.
func (c *conflictGraph) race(engines ...func() []int32) (cells []int32) {
	var refusal error
	racers := make([]func() bool, len(engines))
	for i, engine := range engines {
		racers[i] = func() bool {
			refusal = c.budget.Try(func() { cells = engine() })
			return true
		}
	}
	c.budget.Need(raceBytes)
	c.budget.Race(0, racers...)
	if refusal != nil {
		c.budget.Stop(refusal)
	}
	return cells
}

// matchedCells returns k cells that share no line of covers i and j, or nil.
func (s *search) matchedCells(i, j, k int) []int32 {
	m := s.matchLines(i, j)
	if !m.reaches(s.tallies[i].free, k) {
		return nil
	}
	return slices.DeleteFunc(m.inRow, func(v int32) bool { return v < 0 })
}
