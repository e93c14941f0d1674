package cover

// The time to a first solution is heavy-tailed: an early choice can lead into a vast barren
// subtree. So Find makes short runs with seeded random choices. Their limits are 1 1 2 1 1 2 4 ...
// times a unit (Luby, Sinclair and Zuckerman, "Optimal speedup of Las Vegas algorithms", 1993).
// They take turns with one plain search that never starts again, so a proof that there is no
// solution takes only about twice as long. Turns are counted in dead ends, so the answer is always the same.

import (
	"math/bits"
	"math/rand/v2"
)

// These are in dead ends. BenchmarkFindTiling and BenchmarkFindCover take much the same with
// a unit from 32 to 512. TestFindCoverStartsAgain crosses both.
const (
	headStart = 1024 // of the plain search
	unit      = 64
)

// Find returns the options of one solution, in no order, or nil if there is none.
func (p *Problem) Find() []int32 {
	plain := p.newSearch()
	if _, solved := plain.run(headStart); solved || plain.over() {
		return plain.solution()
	}
	lucky := p.newGambler()
	lucky.choose = lucky.promising
	for series, length := 1, 1; ; {
		lucky.restart()
		deadEnds, solved := lucky.run(unit * length)
		if solved || lucky.over() {
			return lucky.solution()
		}
		if _, solved := plain.run(deadEnds); solved || plain.over() {
			return plain.solution()
		}
		length *= 2
		if length > series&-series {
			series, length = series+1, 1
		}
	}
}

// run searches on until it has a solution, is over, or has met the given number of dead ends.
func (s *search) run(deadEnds int) (n int, solved bool) {
	for n < deadEnds && !s.over() {
		if s.stuck {
			n++
		}
		if s.step() {
			return n, true
		}
	}
	return n, false
}

func (s *search) solution() []int32 {
	if s.stuck {
		return nil
	}
	return s.chosen
}

// A gambler is a search that chooses at random, and can start again.
type gambler struct {
	*search
	root *search
	rng  *rand.Rand
}

func (p *Problem) newGambler() gambler {
	return gambler{p.newSearch(), p.newSearch(), rand.New(rand.NewPCG(1, 2))}
}

func (g gambler) restart() {
	copy(g.state, g.root.state)
	g.chosen, g.removed, g.branches, g.copies = g.chosen[:0], g.removed[:0], g.branches[:0], g.copies[:0]
	g.forced = append(g.forced[:0], g.root.forced...)
	g.unmet, g.first, g.stuck, g.fresh, g.share = g.root.unmet, 0, g.root.stuck, true, 1
	g.pace.Tick(len(g.state))
}

// best returns the live option of an item that has the highest score.
func (g gambler) best(item int32, score func(option int32) float64) (best int32) {
	most := -1.0
	for _, p := range g.parts.Of(item) {
		for options := g.live[p.word] & p.options; options != 0; options &= options - 1 {
			option := 64*p.word + int32(bits.TrailingZeros64(options))
			if s := score(option); s > most {
				best, most = option, s
			}
			g.pace.Tick(8)
		}
		g.pace.Tick(1)
	}
	return best
}

// promising picks an option of an item. It prefers one whose items need a large share of the options
// that they have left: in a tiling, an awkward tile in a snug place. Chance may double a score.
func (g gambler) promising(item int32) int32 {
	return g.best(item, func(option int32) (score float64) {
		for _, item := range g.needed.Of(option) {
			if need := g.times[item].Min - int(g.used[item]); need > 0 {
				score += float64(need) / float64(need+int(g.slack[item]))
			}
		}
		return score * (1 + g.rng.Float64())
	})
}
