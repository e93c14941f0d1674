package cover

// A count visits each solution. Workers share the tree by work stealing: one that
// has nothing to do is given the ban of another's oldest branch, which is likely to
// be the largest part that is left.

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"example.com/gridsearch.git/internal/work/budget"
)

// stepsPerTurn is under a millisecond. A count that ends within one turn starts no workers.
// TestCountCoversAgainstDancingLinks crosses it.
const stepsPerTurn = 4096

// Count returns the number of solutions.
func (p *Problem) Count() *big.Int {
	return p.CountWithin(math.Inf(1), func([]int32) uint64 { return 1 })
}

// CountWithin returns the sum of the weights of the solutions, or nil if that takes more than
// about the given number of steps. Several workers may call weight at once.
func (p *Problem) CountWithin(steps float64, weight func(options []int32) uint64) *big.Int {
	before := p.budget.Left()
	s := p.newSearch()
	free := s.removeFree()
	solutions := s.countTurn(int(min(steps, stepsPerTurn)), weight)
	if !s.over() {
		if steps <= stepsPerTurn {
			return nil
		}
		// A search's stack may grow, so each further one needs some room to spare.
		affordable := p.budget.Left() / (8 * (before - p.budget.Left()))
		rest, ok := s.countShared(int(min(int64(p.budget.Workers()), 1+affordable)), steps, weight)
		if !ok {
			return nil
		}
		solutions += rest
	}
	count := new(big.Int).SetUint64(solutions) // centuries of steps would not overflow it
	return count.Lsh(count, free)
}

// removeFree removes the options that no item needs or limits, and returns how many
// they are. Each doubles the count.
func (s *search) removeFree() (free uint) {
	matters := func(item int32) bool { return s.times[item].Min > 0 || s.times[item].Max < int(s.sizes[item]) }
	for word := range int32(len(s.live)) {
		p := part{word: word}
		for options := s.live[word]; options != 0; options &= options - 1 {
			if !slices.ContainsFunc(s.items.Of(64*word+int32(bits.TrailingZeros64(options))), matters) {
				p.options |= options & -options
			}
		}
		if p.options != 0 {
			s.remove(p)
			free += uint(bits.OnesCount64(p.options))
		}
		s.pace.Tick(64)
	}
	return free
}

// countTurn returns the number of solutions in the next steps.
func (s *search) countTurn(steps int, weight func([]int32) uint64) (solutions uint64) {
	for i := 0; i < steps && !s.over(); i++ {
		if s.step() {
			solutions += weight(s.chosen)
		}
	}
	return solutions
}

// countShared returns the number of solutions that s has yet to find, and whether the steps were enough.
func (s *search) countShared(workers int, steps float64, weight func([]int32) uint64) (solutions uint64, ok bool) {
	var (
		mu    sync.Mutex // guards idle, done, steps and solutions
		idle  []*search
		done  float64
		ready = make(chan *search, workers)
		over  = make(chan struct{})
		end   = sync.OnceFunc(func() { close(over) })
	)
	for range workers - 1 {
		idle = append(idle, s.newSearch())
	}
	// takeTurn reports whether s has more to do.
	takeTurn := func(s *search) bool {
		found := s.countTurn(stepsPerTurn, weight)
		mu.Lock()
		defer mu.Unlock()
		solutions, done, s.done = solutions+found, done+s.done, 0
		s.budget.Report(done)
		steps -= stepsPerTurn
		if steps < 0 && !s.over() {
			end()
			return false
		}
		if s.over() {
			idle, done = append(idle, s), done+s.share
			if len(idle) == workers {
				end()
			}
			return false
		}
		if last := len(idle) - 1; last >= 0 && len(s.branches) > s.floor+1 {
			s.giveOldest(idle[last])
			ready <- idle[last]
			idle = idle[:last]
		}
		return true
	}
	ready <- s
	s.budget.Each(workers, workers, func(_, _ int) {
		defer end() // if this worker is stopped, the others must not wait for it
		for {
			select {
			case s := <-ready:
				for more := true; more; {
					more = takeTurn(s)
				}
			case <-over:
				return
			}
		}
	})
	return solutions, len(idle) == workers
}

// giveOldest leaves the oldest of its own branches to the idle search t.
func (s *search) giveOldest(t *search) {
	copy(t.state, s.state)
	t.chosen, t.removed = append(t.chosen[:0], s.chosen...), append(t.removed[:0], s.removed...)
	t.copies = append(budget.Grow(s.budget, t.copies[:0], len(s.copies)), s.copies...)
	t.branches = append(budget.Grow(s.budget, t.branches[:0], s.floor+1), s.branches[:s.floor+1]...)
	t.floor, t.stuck, t.share = s.floor, true, 0
	s.floor++
}
