package tiling

// A count that is far past its budget is refused long before it has filled it. The look ahead
// lays tiles at random up to a later cell, many times over. By the birthday paradox, n samples
// of s states have n²/2s equal pairs on average, or more if some states are likelier than others.
// So few pairs show that there are many states.

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"example.com/gridsearch.git/internal/work/budget"
)

// A count looks ahead once, when a level takes 1/forecastShare of the budget, and forecastBytes at least.
// TestCountTilingsOutOfReach is then refused, and TestCountTilingsOnMoreWorkers is not.
const (
	forecastShare = 256
	forecastBytes = 1 << 20
	forecastCells = 1 << 25 // the most that the samples of one level may pass, which is under a second
)

// refuseIfHopeless stops the count if a level some way ahead would take twice the budget.
func (c *count) refuseIfHopeless() {
	bytes := 2 * float64(c.budget.Limit())
	samples := table{keyWords: 1, recordWords: 1}
	for end := int(c.cell) + 32; end <= min(int(c.cell)+128, len(c.cells)); end += end - int(c.cell) {
		if c.hasMoreStates(bytes/float64(8*(c.stateWords+c.limbs)), int32(end), &samples) {
			c.budget.Stop(c.budget.Shortage(bytes))
		}
	}
}

// hasMoreStates reports whether a cell almost surely has more than the given number of states.
// It keeps their hashes in seen. Two that clash only count against a refusal.
func (p *Problem) hasMoreStates(states float64, end int32, seen *table) bool {
	const expectedPairs, fewPairs = 32, 8 // so few come by chance less than once in a million times
	b, rng, pace := p.budget, rand.New(rand.NewPCG(1, 2)), p.budget.Pacer()
	samples := int(min(math.Sqrt(2*expectedPairs*states), maxTableRoom))
	if samples == maxTableRoom || seen.bytesFor(samples) > b.Left()/64 {
		return false
	}
	seen.reset(b, samples)
	start, state, set := p.start(), p.start(), budget.Make[uint64](b, p.setWords)
	for pairs, cells := 0, 0; seen.len < samples; {
		if pairs > fewPairs || cells > forecastCells/samples*(seen.len+64) {
			return false
		}
		copy(state, start)
		cell := int32(0)
		for ; cell < end; cell++ {
			pace.Tick(p.stepWork + p.stateWords)
			if state[0]&1 == 0 {
				if !p.options(set, cell, state, state[:p.frontierWords], 0) {
					break
				}
				p.follow(state, state, randomMember(set, rng))
			}
			p.advance(state, cell, cell+1)
		}
		cells += int(cell+1) * (1 + p.stateWords/16)
		switch key := [1]uint64{hash(state)}; {
		case cell < end: // a dead end
		case seen.has(key[:]):
			pairs++
		default:
			seen.add(key[:])
		}
	}
	return true
}

// randomMember returns a member of a set that is not empty, and may change the set.
func randomMember(set []uint64, rng *rand.Rand) int32 {
	members := 0
	for _, word := range set {
		members += bits.OnesCount64(word)
	}
	for range rng.IntN(members) {
		takeFirst(set)
	}
	return takeFirst(set)
}
