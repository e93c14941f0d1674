package runs

import (
	"math/bits"

	"example.com/gridsearch.git/internal/cells/pack"
)

// fewRuns is the most runs of a word that are labeled one by one when they could
// be labeled at a stroke. The assembly needs at least 3. BenchmarkPaint set it, and
// TestLabelEveryNumberOfRuns crosses it.
const fewRuns = 4

// passDownGo gives each run of a band the label of the first run above that it
// touches, and counts those runs. It lists the n other contacts that join two
// labels in merges, which has room for one for each run above.
//
// Runs lie in order, so every contact is the first of its run here, or else the
// first of its run above.
func passDownGo(labels, aboveLabels []int32, allStarts, allAboveStarts, touches []uint64, merges []merge) (passed, n int) {
	allStarts, allAboveStarts = allStarts[:len(touches)], allAboveStarts[:len(touches)]
	run, above := -1, -1 // the last runs to start before this word
	var runCarry, aboveCarry uint64
	for i, touch := range touches {
		starts, aboveStarts := allStarts[i], allAboveStarts[i]
		if starts|aboveStarts|touch&-(runCarry|aboveCarry) == 0 {
			continue // no run starts here, and no contact is awaited
		}
		var first, later uint64
		first, _, runCarry = firstAfter(starts, touch, runCarry)
		later, _, aboveCarry = firstAfter(aboveStarts, touch, aboveCarry)
		later &^= first
		passed += bits.OnesCount64(first)
		count := bits.OnesCount64(starts)
		if first == starts && starts == aboveStarts && count > fewRuns { // all go straight down
			copy(labels[run+1:run+1+count], aboveLabels[above+1:])
			first = 0
		}
		for ; first != 0; first &= first - 1 {
			labels[run+upTo(starts, first)] = aboveLabels[above+upTo(aboveStarts, first)]
		}
		for ; later != 0; later &= later - 1 {
			m := merge{int32(run + upTo(starts, later)), aboveLabels[above+upTo(aboveStarts, later)]}
			merges[n] = m
			n += int(pack.Bit(labels[m.run] != m.label))
		}
		run += count
		above += bits.OnesCount64(aboveStarts)
	}
	return passed, n
}

// replaceGo gives the labels from next on to the runs that hold mark, and returns
// the new next. It has no branch that noise would make unpredictable.
func replaceGo(labels []int32, mark, next int32) int32 {
	for i, l := range labels {
		marked := int32(pack.Bit(l == mark))
		labels[i] = l + (next-l)&-marked
		next += marked
	}
	return next
}
