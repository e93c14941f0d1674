package cover

import (
	"math/bits"

	"golang.org/x/sys/cpu"

	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/work/budget"
)

// An item's slack is the number of its live options, less the number that it still
// needs. At 0 its options are forced, and below 0 the search is stuck. To branch on it
// takes slack+1 tries. An item that needs nothing more has met added to its slack.
const met = 2 * MaxEntries

// Copying the state at a branch is quicker than undoing each change on the way back, if
// the state is small; see BenchmarkCountCovers. Only the first branches have copies, so that
// these take a bounded memory. TestCoversOnBothSidesOfTheirLimits crosses both limits, and scanWidth.
const (
	maxCopiedWords    = 1024
	maxCopiedBranches = 128
)

// scanWidth is the number of items that tightest compares without a branch.
const scanWidth = 64

// A search is Algorithm X with a stack of its own.
type search struct {
	_ cpu.CacheLinePad // searches are written all the time, each by its own worker
	*Problem
	pace   budget.Pacer
	choose func(item int32) int32 // the option to try at a branch; nil is firstOption

	state []uint64 // the memory of the next three
	live  []uint64
	slack []int32
	used  []int32 // how many chosen options have each item

	chosen   []int32
	removed  []part // the options that are neither live nor chosen, in the order that they went
	branches []branch
	copies   []uint64
	floor    int // the branches below this belong to another search

	forced []int32 // every item of slack 0, and some that have been met since
	unmet  int     // the number of items that need more
	first  int     // the items before this are met
	stuck  bool
	fresh  bool // step has not yet reported this set of options

	share float64 // of the whole tree that lies below here, if all tries were alike
	done  float64 // the shares that have been searched

	_ cpu.CacheLinePad
}

// A branch is a choice whose ban is yet to be tried. No item is forced at a branch.
type branch struct {
	option                        int32
	chosen, removed, unmet, first int
	share                         float64 // that of the ban
}

func (p *Problem) newSearch() *search {
	b, items, options := p.budget, len(p.times), p.items.Len()
	words := (options + 63) / 64
	s := &search{
		Problem: p, pace: b.Pacer(), fresh: true, share: 1, state: apart[uint64](b, words+items),
		chosen: apart[int32](b, options)[:0], removed: apart[part](b, options)[:0], forced: apart[int32](b, items)[:0],
	}
	counts := pack.Halves(s.state[words:])
	s.live, s.slack, s.used = s.state[:words], counts[:items], counts[items:]
	budget.Fill(b, s.live, ^uint64(0))
	if options%64 != 0 {
		s.live[options/64] = 1<<(options%64) - 1
	}
	for item, times := range p.times {
		s.slack[item] = p.sizes[item] - int32(min(times.Min, MaxEntries+1))
		s.unmet += min(times.Min, 1)
		switch {
		case times.Min == 0:
			s.slack[item] += met
		case s.slack[item] == 0:
			s.forced = append(s.forced, int32(item))
		case s.slack[item] < 0:
			s.stuck = true
		}
		s.pace.Tick(1)
	}
	for item, times := range p.times {
		if times.Max == 0 {
			s.removeAll(int32(item))
		}
	}
	s.discount(0)
	return s
}

// apart returns a slice with room on both sides, so that it shares no cache line with
// what other workers use, and an append can be written before it is decided.
func apart[T any](b *budget.Budget, n int) []T { return budget.Make[T](b, n+32)[16:][:n] }

func (s *search) over() bool { return s.stuck && len(s.branches) == s.floor }

// step chooses or bans one option, unless it reports that those chosen are a solution.
func (s *search) step() (solved bool) {
	if s.stuck {
		s.retreat()
		return false
	}
	if s.unmet > 0 {
		item := s.tightest()
		if s.choose != nil && s.slack[item] > 0 {
			s.try(s.choose(item), s.slack[item]+1)
		} else {
			s.try(s.firstOption(item), s.slack[item]+1)
		}
		return false
	}
	if s.fresh {
		s.fresh = false
		return true
	}
	// Any live option would make another solution.
	s.pace.Tick(len(s.live))
	for word, options := range s.live {
		if options != 0 {
			s.try(int32(64*word+bits.TrailingZeros64(options)), 2)
			return false
		}
	}
	s.stuck = true
	return false
}

// tightest returns an item with the least slack. Some item must be unmet.
func (s *search) tightest() int32 {
	for ; len(s.forced) > 0; s.forced = s.forced[:len(s.forced)-1] {
		if item := s.forced[len(s.forced)-1]; s.slack[item] == 0 {
			return item
		}
	}
	for s.slack[s.first] >= met {
		s.first++
	}
	// least holds a slack, and below it the item. No item is forced, so a slack of 1 ends the scan.
	least := uint64(met) << 32
	for from := s.first; from < len(s.slack) && least>>32 > 1; from += scanWidth {
		for i, slack := range s.slack[from:min(from+scanWidth, len(s.slack))] {
			least = min(least, uint64(slack)<<32|uint64(from+i))
		}
		s.pace.Tick(scanWidth / 4)
	}
	return int32(least)
}

// firstOption returns a live option of an item that has one.
func (s *search) firstOption(item int32) int32 {
	parts := s.parts.Of(item)
	for i := 0; ; i++ {
		if options := s.live[parts[i].word] & parts[i].options; options != 0 {
			s.pace.Tick(i)
			return 64*parts[i].word + int32(bits.TrailingZeros64(options))
		}
	}
}

// try chooses an option, as the first of a number of tries.
func (s *search) try(option, tries int32) {
	if tries > 1 {
		if s.isCopied(len(s.branches)) {
			s.copies = append(budget.Grow(s.budget, s.copies, len(s.state)), s.state...)
		}
		share := s.share / float64(tries)
		s.branches = budget.Append(s.budget, s.branches, branch{option, len(s.chosen), len(s.removed), s.unmet, s.first, s.share - share})
		s.share = share
	}

	// Each of its items loses a live option and needs one fewer, which leaves the slack as it is.
	s.live[option>>6] &^= 1 << (option & 63)
	s.chosen, s.fresh = append(s.chosen, option), true
	items, before := s.items.Of(option), len(s.removed)
	uses, allTimes := s.used, s.times
	for _, item := range items {
		used, times := int(uses[item])+1, &allTimes[item]
		uses[item] = int32(used)
		if used == times.Min {
			s.slack[item] += met
			s.unmet--
		}
		if used == times.Max && (used > 1 || s.conflicts == nil) {
			s.removeAll(item)
		}
	}
	if s.conflicts != nil {
		s.removeConflicts(option)
	}
	s.pace.Tick(len(items))
	s.discount(before)
}

func (s *search) isCopied(branch int) bool {
	return len(s.state) <= maxCopiedWords && branch < maxCopiedBranches
}

// removeAll removes the live options of an item. Here, in removeConflicts and in
// discount, an append is written first and kept by arithmetic. A branch that the
// processor guessed wrong would cost more than the work.
func (s *search) removeAll(item int32) {
	parts, live, removed, n := s.parts.Of(item), s.live, s.removed[:cap(s.removed)], len(s.removed)
	for _, p := range parts {
		options := live[p.word] & p.options
		live[p.word] ^= options
		removed[n] = part{options, p.word}
		n += int(pack.Bit(options != 0))
	}
	s.removed = removed[:n]
	s.pace.Tick(len(parts))
}

// removeConflicts is removeAll for all of an option's items whose Max is 1.
func (s *search) removeConflicts(option int32) {
	live, removed, n := s.live, s.removed[:cap(s.removed)], len(s.removed)
	for word, conflicts := range s.conflicts[int(option)*len(live):][:len(live)] {
		options := live[word] & conflicts
		live[word] ^= options
		removed[n] = part{options, int32(word)}
		n += int(pack.Bit(options != 0))
	}
	s.removed = removed[:n]
}

// remove removes some live options.
func (s *search) remove(p part) {
	s.live[p.word] &^= p.options
	s.removed = append(s.removed, p)
	s.discount(len(s.removed) - 1)
}

// discount takes the options in s.removed[from:] off the slacks of their items, and
// notes the items that are then forced or hopeless.
func (s *search) discount(from int) {
	starts, items, slack := s.needed.Starts, s.needed.Items, s.slack
	forced, n, signs := s.forced[:cap(s.forced)], len(s.forced), int32(0)
	for _, p := range s.removed[from:] {
		for options := p.options; options != 0; options &= options - 1 {
			option := 64*int(p.word) + bits.TrailingZeros64(options)
			for _, item := range items[starts[option]:starts[option+1]] {
				left := slack[item] - 1
				slack[item], forced[n] = left, item
				n += int(pack.Bit(left == 0))
				signs |= left
			}
		}
		s.pace.Tick(32)
	}
	s.forced, s.stuck = forced[:n], s.stuck || signs < 0
}

// retreat undoes all since the latest branch, and bans that branch's option.
func (s *search) retreat() {
	last := len(s.branches) - 1
	b := s.branches[last]
	if s.isCopied(last) {
		start := last * len(s.state)
		copy(s.state, s.copies[start:])
		s.copies = s.copies[:start]
	} else {
		s.undo(s.chosen[b.chosen:], s.removed[b.removed:])
	}
	s.branches, s.chosen, s.removed, s.forced = s.branches[:last], s.chosen[:b.chosen], s.removed[:b.removed], s.forced[:0]
	s.unmet, s.first, s.stuck, s.fresh = b.unmet, b.first, false, false
	s.done, s.share = s.done+s.share, b.share
	s.remove(part{1 << (b.option & 63), b.option >> 6})
}

func (s *search) undo(chosen []int32, removed []part) {
	for _, p := range removed {
		s.live[p.word] |= p.options
		for options := p.options; options != 0; options &= options - 1 {
			for _, item := range s.needed.Of(64*p.word + int32(bits.TrailingZeros64(options))) {
				s.slack[item]++
			}
		}
		s.pace.Tick(64)
	}
	for _, option := range chosen {
		s.live[option>>6] |= 1 << (option & 63)
		for _, item := range s.items.Of(option) {
			if int(s.used[item]) == s.times[item].Min {
				s.slack[item] -= met
			}
			s.used[item]--
		}
		s.pace.Tick(8)
	}
}
