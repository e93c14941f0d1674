package cover

import "math/bits"

// A Forecast estimates the cost of a count from random probes, each from the root to one leaf
// (Knuth, "Estimating the efficiency of backtrack programs", 1975). It is right on average, but
// too low as a rule if most of the tree lies under a few rare choices.
type Forecast struct {
	gambler
	probes, steps, work, spent float64
}

// The work of a choice, and of taking an option off one item, in about nanoseconds. BenchmarkCountSlanted sets them.
const (
	choiceNanos = 200
	entryNanos  = 3
)

// NewForecast returns a forecast that has made one probe. Every option must have a needed item.
func (p *Problem) NewForecast() *Forecast {
	f := &Forecast{gambler: p.newGambler()}
	f.Probe()
	return f
}

// Probe makes the forecast more exact.
func (f *Forecast) Probe() {
	f.restart()
	f.probes, f.spent = f.probes+1, f.spent+choiceNanos
	for !f.stuck && f.unmet > 0 {
		item, before := f.tightest(), len(f.removed)
		f.try(f.best(item, func(int32) float64 { return f.rng.Float64() }), f.slack[item]+1)
		f.branches, f.copies = f.branches[:0], f.copies[:0] // a probe never goes back
		work := choiceNanos
		for _, p := range f.removed[before:] {
			work += entryNanos * bits.OnesCount64(p.options) * len(f.needed.Of(64*p.word))
		}
		f.spent += float64(work)
		f.work += float64(work) / f.share
		f.steps += 2 / f.share // a choice and its ban
	}
}

// Steps returns the number of steps that a count would take.
func (f *Forecast) Steps() float64 { return f.steps / f.probes }

// Work returns the work that a count would take, in about nanoseconds.
func (f *Forecast) Work() float64 { return f.work / f.probes }

// Spent returns the work that the probes have taken.
func (f *Forecast) Spent() float64 { return f.spent }
