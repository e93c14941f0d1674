package frontier

import (
	"fmt"

	"example.com/gridsearch.git/internal/work/budget"
)

// A need is an estimate of the memory in which a count would fit.
type need struct {
	bytes    float64
	tooLarge bool // for the samples to tell, so that bytes may be far too low
}

// These fit the memory that the counts of BenchmarkCountTours and
// BenchmarkCountByClasses take. TestAdviceIsNear checks the estimate.
const (
	// wholeBytes is the memory of a count for each state that the forecast finds in
	// its fullest level. It finds about one in ten, and three levels are held at once.
	wholeBytes = 256
	// classGain is how many times less the count takes by classes.
	classGain = 8
	// minRepeats is the fewest states that two samples must share for a bound to
	// depend on the level, and not just on the size of the samples.
	// TestHopelessCountsAreRefusedEarly crosses it.
	minRepeats = 8
)

// foresee notes the forecast for a level.
func (c *counter) foresee(states bound) {
	// The number of ways to a state gains about a bit in each step.
	digits := max(1, float64(c.plan.steps/2)/float64(c.format))
	bytes := states.likely * wholeBytes * digits
	if c.plan.divisible() {
		bytes /= classGain
	}
	if bytes > c.need.bytes {
		c.need = need{bytes, states.repeats < minRepeats}
	}
}

// advise adds the estimate, if there is one, to a refusal.
func (c *counter) advise(refusal error) error {
	if c.need.bytes == 0 {
		return refusal
	}
	bytes := budget.FormatBytes(max(c.need.bytes, 2*float64(c.budget.Limit())))
	if c.need.tooLarge {
		return fmt.Errorf("%w; a rough guess at the need is %s, and it may be far more", refusal, bytes)
	}
	return fmt.Errorf("%w; a rough guess at the need is %s, and it may be several times that", refusal, bytes)
}
