package frontier

// The forecast refuses a count that cannot fit, long before its memory is full.
//
// It runs several particle filters ahead from a level. Each is a search that keeps
// only a random sample of the states at each step, so all that it finds is real.
// The samples are independent, and the more states a level has, the more seldom
// two of them hold the same one. However unevenly they spread, if f₁ states are
// in one sample and f₂ in two, the level has at least about f₁²/2f₂: Chao's lower
// bound ("Estimating the population size for capture-recapture data with unequal
// catchability", 1987). So a few hundred thousand particles can show that a level
// has hundreds of millions of states.
//
// With an allowance for bad luck, the bound is as a rule several times too low.
// That leaves room for what classes save, but a count that is only a few times too
// large is not refused until it reaches the budget. Either way, the refusal scales
// the bound up to the memory that would do (need.go).

import (
	"math"
	"unsafe"

	"example.com/gridsearch.git/internal/work/budget"
)

const (
	samples = 8

	// A forecast is made when the levels first have firstForecast words. On a long
	// board it cannot see to the middle, and is made again each time that they
	// have grown forecastGap times larger. A later first one slows
	// BenchmarkCountRefusal. TestCountIsTheSameForAnyWorkers reaches a first forecast,
	// and TestPublishedClosedTours with -slow a second.
	firstForecast = 1 << 16
	forecastGap   = 8
)

// A forecaster holds the scratch memory of the forecasts of one count.
type forecaster struct {
	*counter
	fatal     float64 // the number of states in a level of each half that exceeds the budget
	size      int     // of a full sample
	sawMiddle bool    // so another forecast would tell nothing new
	ahead     cursor
	samples   [samples]sample
}

// A bound is what the samples tell of the number of states in a level.
type bound struct {
	least   float64 // there are almost surely this many, or more
	likely  float64 // the same bound, with no allowance for bad luck
	repeats float64 // the states in two samples; with few, the bound tells only the samples' size
}

// newForecaster returns nil if a forecast would not be worth its time or memory.
func newForecaster(c *counter) *forecaster {
	fatal := float64(c.budget.Limit()) / c.stateBytes()
	size := int(min(2*math.Sqrt(fatal), 1<<17))
	if c.plan.peak < fatal || int64(unsafe.Sizeof(forecaster{}))+int64(size)*samples*particleBytes > c.budget.Left()/8 {
		return nil
	}
	f := budget.Alloc[forecaster](c.budget)
	f.counter, f.fatal, f.size = c, fatal, size
	f.ahead = newCursor(c.budget, c.plan, false)
	return f
}

// stateBytes returns the least memory that a count holds for each state of a
// level that it goes on from. The other half then has as large a level, since
// the smaller always goes next.
func (c *counter) stateBytes() float64 {
	if c.plan.mirrored {
		return 8
	}
	return 16
}

// forecast refuses the count if the halves would outgrow the budget before they
// meet. Small samples go first, and most often show that there is no cause to look
// harder.
func (f *forecaster) forecast() {
	if f.sawMiddle {
		return
	}
	middle := f.stepsLeft
	if !f.plan.mirrored {
		middle = min(f.stepsLeft, f.stepsLeft/2+4)
	}
	f.sawMiddle = middle <= f.horizon()
	if !f.lookAhead(f.front, middle, f.size/8, func(n bound, _ int) bool { return n.likely > f.fatal/16 }) {
		return
	}
	// The front goes all the way, so that a refusal can tell the whole need.
	fatalAt := -1
	f.lookAhead(f.front, middle, f.size, func(n bound, taken int) bool {
		if fatalAt < 0 && n.least > f.fatal {
			fatalAt = taken
		}
		return false
	})
	tooMany := func(n bound, _ int) bool { return n.least > f.fatal }
	if fatalAt >= 0 && (f.plan.mirrored || f.lookAhead(f.back, f.stepsLeft-fatalAt-1, f.size, tooMany)) {
		f.refuse()
	}
}

// horizon returns the most steps that a sample takes.
func (f *forecaster) horizon() int { return 4 * f.plan.width }

// lookAhead runs samples of the given size ahead of h, for at most the given steps.
// Every few steps it asks whether their bound is enough, and stops if it is.
func (f *forecaster) lookAhead(h *half, steps, size int, enough func(n bound, taken int) bool) (stopped bool) {
	f.ahead.follow(&h.cursor)
	for i := range f.samples {
		f.samples[i].draw(f.counter, &h.level, size, uint64(i))
	}
	steps = min(steps, f.horizon())
	for taken := 1; taken <= steps; taken++ {
		moves := f.ahead.nextMoves(f.budget)
		f.budget.Each(len(f.workers), samples, func(_, i int) { f.samples[i].advance(f.budget, moves, size) })
		if taken%4 != 0 && taken != steps {
			continue
		}
		n := f.richness()
		f.foresee(n)
		if enough(n, taken) {
			return true
		}
	}
	return false
}

// richness bounds the states of a level from those that the samples have found
// once and twice. States with few pairs are found far more often than those with
// many, so each number of pairs is judged alone.
func (f *forecaster) richness() (total bound) {
	f.budget.Each(len(f.workers), samples, func(_, i int) { f.samples[i].mark() })
	var found [len(pairings)][samples + 1]float64 // by pairs, and by how many samples
	var lists [samples][]uint64
	for i := range lists {
		lists[i] = f.samples[i].marks
	}
	for pace := f.budget.Pacer(); ; pace.Tick(samples) {
		lowest, finders := uint64(math.MaxUint64), 0
		for _, l := range lists {
			if len(l) > 0 {
				lowest = min(lowest, l[0])
			}
		}
		for i, l := range lists {
			if len(l) > 0 && l[0] == lowest {
				lists[i], finders = l[1:], finders+1
			}
		}
		if finders == 0 {
			break
		}
		found[lowest>>markBits][finders]++
	}
	for _, n := range found {
		scale := n[1] * n[1] / 2 * (samples - 1) / samples
		total.least += scale / (n[2] + 2*math.Sqrt(n[2]) + 4)
		total.likely += scale / (n[2] + 1)
		total.repeats += n[2]
	}
	return total
}
