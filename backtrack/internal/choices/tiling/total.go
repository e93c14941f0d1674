package tiling

// The whole count multiplies those of the rooms. In each room the levels (count.go) go on until
// they end, a coloring refutes the board, Algorithm X takes over, or they are seen not to fit.

import (
	"math"
	"math/big"
	"sync"

	"example.com/gridsearch.git/internal/work/budget"
)

// A house is what the counts of all the rooms share.
type house struct {
	doubt                 *doubt
	cellsDone, cellsInAll int

	// Blocks leave a reserve, a quarter of the budget, for the tables and the walks. Half
	// of it feeds the workers after the first, so that they take no room from the states.
	reserve, fed int64

	mu    sync.Mutex
	spare *block
}

// Count returns the number of tilings.
func (p *Problem) Count() *big.Int {
	if p.impossible {
		return new(big.Int)
	}
	rooms, d := p.split()
	if d.refuted {
		return new(big.Int)
	}
	h, factors := &house{doubt: d, reserve: p.budget.Left() / 4}, budget.Make[*big.Int](p.budget, 2*len(rooms))[:0]
	for _, r := range rooms {
		h.cellsInAll += len(r.cells) + 1
	}
	for _, r := range rooms {
		n := r.count(h)
		if n.Sign() == 0 {
			return n
		}
		if copies := int64(len(r.origins)); copies > 1 {
			p.budget.Spend(copies, int64(n.BitLen()))
			n.Exp(n, big.NewInt(copies), nil)
		}
		factors = append(factors, n)
		h.cellsDone += len(r.cells) + 1
	}
	for ; len(factors) > 1; factors = factors[2:] { // in pairs, so that the garbage is not quadratic
		p.budget.Spend(1, int64(factors[0].BitLen()+factors[1].BitLen())/2)
		p.budget.Check()
		factors = append(factors, factors[0].Mul(factors[0], factors[1]))
	}
	return factors[0]
}

// lastChance is the work that the colorings and the rival are told of before a count is refused.
const lastChance = 1 << 30

// recordNanos is about the time that a count takes for each record, apart from a nanosecond a word.
const recordNanos = 64

// count returns the number of tilings of one room.
func (p *Problem) count(h *house) (total *big.Int) {
	p.useSymmetry()
	c, rival := &count{Problem: p, house: h, limbs: 1, shards: 1}, rival{Problem: p}
	shortCut := func(work int64, ahead float64) *big.Int {
		if h.doubt.refutesAfter(work) {
			return new(big.Int)
		}
		return rival.countAfter(work, ahead)
	}
	refusal := p.budget.Try(func() {
		c.hire().write(p.start(), []uint64{1}, 0)
		for words, hasLooked := 1, false; words > 0 && total == nil; {
			if !hasLooked && 8*int64(words) > max(p.budget.Limit()/forecastShare, forecastBytes) {
				hasLooked = true
				c.refuseIfHopeless()
			}
			words = c.level()
			work := int64(words) + recordNanos*int64(words/(p.stateWords+c.limbs))
			total = shortCut(work, float64(work)*float64(len(p.cells)-int(c.cell))/2) // as if the levels shrank evenly
			p.budget.Report(float64(h.cellsDone+int(c.cell)) / float64(h.cellsInAll))
		}
	})
	if refusal != nil {
		if total = shortCut(lastChance, math.Inf(1)); total == nil {
			p.budget.Stop(refusal)
		}
	}
	if total == nil {
		total = new(big.Int)
		for _, w := range c.workers {
			total.Add(total, &w.total)
		}
	}
	return total
}
