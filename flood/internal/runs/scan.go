package runs

import (
	"math/bits"
	"slices"
)

// What a run holds in place of a label, while its band is scanned.
const (
	unlabeled = -1
	late      = -2 // unlabeled, and wholly in its band's second row
)

// A merge is a contact between runs whose labels differ.
type merge struct {
	run   int32 // counted from the start of its band
	label int32 // of the run above
}

// firstAfter finds, for each bit of from, the first bit of targets at or after
// it. It adds from to the gaps between targets, so that each carry runs along
// its gap and lands on the next target. With the low bit on the left:
//
//	from     1....1..1...
//	targets  ..11......11
//	first    ..1.......1.
//	missed   ........1...
//
// missed marks the bits of from that a carry reached: the one before them had
// found no target yet. The carry passes from each word of a row to the next.
func firstAfter(from, targets, carry uint64) (first, missed, carryOut uint64) {
	inGaps := from &^ targets
	sum, carryOut := bits.Add64(^targets, inGaps, carry)
	return (sum | from) & targets, (sum ^ ^targets ^ inGaps) & from, carryOut
}

// scan gives each run of the strip a provisional label.
func (s *strip) scan() {
	s.next = s.firstLabel()
	for b := s.lo; b < s.hi; b++ {
		labels := s.labelsOf(b)
		s.bands[b].inOrder = false
		if len(labels) == 0 {
			continue
		}
		if s.bands[b].repeats {
			copy(labels, s.labelsOf(b-1))
			continue
		}
		if b == s.lo {
			clear(s.touch)
		} else {
			s.findContacts(b)
		}
		issued := s.next
		switch {
		case slices.ContainsFunc(s.touch, func(word uint64) bool { return word != 0 }):
			if s.inherit(b) > 0 {
				s.issue(b)
			}
		case s.bandShift == 0:
			countFrom(labels, s.next)
			s.next += int32(len(labels))
			s.bands[b].inOrder = true
		default:
			unlabel(labels)
			s.issue(b)
		}
		clear(s.forest[issued:s.next])
		if b > s.lo {
			s.joinDiagonals(b)
		}
	}
}

// inherit labels the runs of band b that touch the band above, and leaves the
// others unlabeled. It returns the number of those.
func (s *strip) inherit(b int) (lonely int) {
	labels, above := s.labelsOf(b), s.labelsOf(b-1)
	unlabel(labels)
	if len(s.merges) < len(above) {
		s.merges = make([]merge, min(2*len(above), s.Open.W))
	}
	passed, n := passDown(labels, above, s.starts.Row(b), s.starts.Row(b-1), s.touch, s.merges)
	s.forest.uniteAll(labels, s.merges[:n])
	return len(labels) - passed
}

// issue gives new labels to the unlabeled runs of band b, in reading order: those
// with a cell in the band's first row come before the rest.
func (s *strip) issue(b int) {
	labels := s.labelsOf(b)
	anyLate := s.bandShift > 0 && markLate(labels, s.starts.Row(b), s.Open.Row(b<<s.bandShift))
	s.next = replace(labels, unlabeled, s.next)
	if anyLate {
		s.next = replace(labels, late, s.next)
	}
}

// markLate marks the runs that have no cell in top, and reports whether there are any.
//
// A run is known to have none when the next run starts, so the marks here stand
// one run late, and the last run is settled by the final carry.
func markLate(labels []int32, allStarts, top []uint64) (found bool) {
	top = top[:len(allStarts)]
	run := -2 // the last run but one to start before this word
	var missed, carry uint64
	for i, starts := range allStarts {
		_, missed, carry = firstAfter(starts, top[i], carry)
		for ; missed != 0; missed &= missed - 1 {
			labels[run+upTo(starts, missed)], found = late, true
		}
		run += bits.OnesCount64(starts)
	}
	if carry != 0 {
		labels[run+1], found = late, true
	}
	return found
}

// unlabel fills labels by copying, which the runtime vectorizes.
func unlabel(labels []int32) {
	for len(labels) > 0 {
		labels = labels[copy(labels, allUnlabeled):]
	}
}

// TestLabelEveryNumberOfRuns has bands with more runs than this.
var allUnlabeled = slices.Repeat([]int32{unlabeled}, 512)
