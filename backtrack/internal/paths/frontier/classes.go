package frontier

// Classes trade time for memory, in the way that Jensen shared a transfer matrix
// among processors ("Counting polyominoes: a parallel implementation for cluster
// computing", 2003).
//
// Once a half has decided all its edges of a cell of the middle frontier, that
// cell's digit stays as it is until the join, where only equal patterns meet. So
// the digits of such cells divide the patterns into classes that never mix, and
// the count is a sum over the classes. A slanted plan finishes with the same few
// cells early in both halves, while the levels are still small.
//
// Both halves go as far as a checkpoint, and each class is advanced from there. The
// steps up to where its cells are finished are thus done again for each class,
// though only for the states that can still end in it (pin.go). A class that does
// not fit is divided by one more cell.

import (
	"cmp"
	"image"
	"math"
	"math/big"
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// BenchmarkCountByClasses set these. TestClassesFitWhereWholeLevelsDoNot reaches both
// shares, and TestClassesSumToTheWhole crosses maxPins.
const (
	// A half stops for its checkpoint once its level takes this share of the budget.
	checkpointShare = 1.0 / 20
	// Pages leave this share of it for tables and scratch memory.
	reserveShare = 1.0 / 8
	// maxPins is the most cells that a class fixes. Later ones are finished too
	// near the join to save much.
	maxPins = 10
)

// divisible reports whether classes would save memory. They need a straight order
// to slant, and a board only a few frontiers long: on a longer one the levels are
// nearly full before any cell of the middle frontier is finished.
func (p *plan) divisible() bool { return p.along != image.Point{} && p.steps <= 5*p.width }

// keepReserve makes the pool run dry while there is still room for another attempt.
func (c *counter) keepReserve() {
	c.pages.reserve = int64(reserveShare * float64(c.budget.Limit()))
	c.tables.room.Store(c.pages.reserve * 3 / 4)
}

// A divider counts one class after another.
type divider struct {
	*counter
	checkpoints [2]*half // of the front and the back
	steps       [2]int   // from each checkpoint to the middle
	pins        []pin    // in the order in which they divide
	total       big.Int
}

// countByClasses starts again, after whole levels have outgrown the budget.
func (c *counter) countByClasses() *big.Int {
	d := c.newDivider(int64(checkpointShare*float64(c.budget.Limit())) / 8)
	d.divide(0, 1)
	return &d.total
}

// newDivider slants the plan, and advances each half until its level has this
// number of words.
func (c *counter) newDivider(checkpointWords int64) *divider {
	c.release(c.front)
	c.release(c.back)
	slanted := c.plan.slanted(c.budget)
	if math.IsInf(slanted.cost, 1) {
		c.refuse()
	}
	c.begin(slanted)
	c.done, c.share = c.budget.Reported(), 0
	d := &divider{counter: c, checkpoints: [2]*half{c.front, c.back}}
	d.choosePins()
	for i, h := range d.checkpoints {
		// A step must be left, since only steps keep to a class.
		for ; d.steps[i] > 1 && h.level.words < checkpointWords; d.steps[i]-- {
			if !c.advance(h) {
				c.refuse()
			}
		}
	}
	c.front, c.back = &half{cursor: newCursor(c.budget, slanted, false)}, &half{cursor: newCursor(c.budget, slanted, true)}
	return d
}

// choosePins finds the middle of the plan, and lists the cells of its frontier,
// the soonest finished first. The hub goes before all: though it is finished last,
// its digit tells from the start which half holds the end of an open tour.
func (d *divider) choosePins() {
	p := d.plan
	frontTurns := p.frontCells()
	if p.start != none {
		frontTurns++
	}
	s := newCursor(d.budget, p, false)
	ahead := newCursor(d.budget, p, false)
	finished := budget.Make[int](d.budget, len(p.degrees)) // the steps that both halves take to finish a cell
	pace := d.budget.Pacer()
	for ahead.next(); ahead.turn <= frontTurns && d.steps[0] < p.steps-1; ahead.next() {
		d.steps[0]++
		for _, t := range s.next() {
			finished[t.cell] = d.steps[0]
		}
		pace.Tick(maxWidth)
	}
	d.steps[1] = p.steps - d.steps[0]
	for v, front := range s.taken {
		if 0 < front.edges && front.edges < p.degrees[v].edges {
			d.pins = append(d.pins, pin{cell: int32(v), front: front})
		}
	}
	met := budget.Make[bool](d.budget, len(p.degrees))
	for left := d.steps[1]; left > 0; left-- {
		for _, t := range s.next() {
			if !met[t.cell] {
				met[t.cell] = true
				finished[t.cell] += left
			}
		}
		pace.Tick(maxWidth)
	}
	finished[p.hub()] = 0
	slices.SortStableFunc(d.pins, func(a, b pin) int { return cmp.Compare(finished[a.cell], finished[b.cell]) })
	d.pins = d.pins[:min(len(d.pins), maxPins)]
}

// divide counts the class that the first n pins fix, by the digits of the next. It
// moves the progress on to end.
func (d *divider) divide(n int, end float64) {
	if n == len(d.pins) {
		d.refuse()
	}
	// Loose ends bring the most states. They go first, so that a count that cannot
	// fit is refused before time has gone on its small classes.
	for _, part := range [...]struct {
		digit int32
		share float64 // of what is left
	}{{1, 0.55}, {2, 0.6}, {0, 1}} {
		d.pins[n].digit = part.digit
		d.done = d.budget.Reported()
		partEnd := d.done + part.share*(end-d.done)
		d.share = partEnd - d.done
		if !d.countClass(d.pins[:n+1]) {
			d.divide(n+1, partEnd)
		}
	}
}

// countClass adds the loops of a class to the total, unless it does not fit.
func (d *divider) countClass(class []pin) (fits bool) {
	halves, steps := [2]*half{d.front, d.back}, d.steps
	for i, h := range halves {
		defer d.release(h)
		h.resume(d.budget, d.checkpoints[i])
		h.class = class
	}
	d.work, d.stepsLeft = 0, steps[0]+steps[1]
	for d.stepsLeft > 0 {
		i := 0
		if steps[0] == 0 || steps[1] > 0 && d.back.isMoreUrgent(d.front) {
			i = 1
		}
		steps[i]--
		if !d.advance(halves[i]) {
			return false
		}
		if halves[i].level.words == 0 {
			return true
		}
	}
	d.total.Add(&d.total, d.join())
	return true
}

// isMoreUrgent reports whether h should step before other. Each first leaves its
// checkpoint, to show how large its share of the class is. Then the fuller goes on,
// while it has the memory to itself.
func (h *half) isMoreUrgent(other *half) bool {
	return other.borrowed == 0 && (h.borrowed > 0 || h.level.words > other.level.words)
}

// resume makes h, which has been released, go on from a checkpoint.
func (h *half) resume(b *budget.Budget, checkpoint *half) {
	h.follow(&checkpoint.cursor)
	pages := append(budget.Grow(b, h.level.pages, len(checkpoint.level.pages)), checkpoint.level.pages...)
	h.level, h.growth = checkpoint.level, checkpoint.growth
	h.level.pages, h.borrowed = pages, len(pages)
}
