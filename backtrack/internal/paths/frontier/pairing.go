package frontier

// The loose ends of a pattern are numbered in the order of their slots. There
// are 1·3·5···(2k-1) ways to pair 2k ends, and each way has a rank below that.
// Its top digit is the mate of the last end. That pair is then struck out, the
// last end but one takes the mate's number, and the rest is ranked likewise:
//
//	0 1 2 3 4 5
//	a b c a c b     5 goes with 1; 4 becomes 1       1 × 3
//	a c c a         3 goes with 0                  + 0 × 1 = rank 3

import (
	"math/bits"
	"sync/atomic"

	"example.com/gridsearch.git/internal/work/budget"
)

// pairings[k] is the number of ways to pair 2k ends.
var pairings = func() (n [maxWidth/2 + 1]uint64) {
	n[0] = 1
	for k := 1; k < len(n); k++ {
		n[k] = n[k-1] * uint64(2*k-1)
	}
	return n
}()

// mates holds the mate of each end. Indexes are masked to spare bounds checks.
type mates [32]uint8

func (m *mates) unrank(pairs int, rank uint64) {
	for last := uint8(1); last < uint8(2*pairs); last += 2 {
		mate := uint8(rank % uint64(last))
		rank /= uint64(last)
		m[(last-1)&31] = last - 1 // so that moving it onto itself does no harm
		m.pair(last-1, m[mate&31])
		m.pair(last, mate)
	}
}

// rank spoils m.
func (m *mates) rank(pairs int) (rank uint64) {
	for last := 2*pairs - 1; last > 1; last -= 2 {
		mate := m[last&31]
		rank = rank*uint64(last) + uint64(mate)
		m.pair(mate, m[(last-1)&31])
	}
	return rank
}

func (m *mates) pair(x, y uint8) { m[x&31], m[y&31] = y, x }

// A link is what a new stretch of the loop does to the pairings of a pattern. At
// each of its two slots it either meets a loose end, or leaves a new one.
type link struct {
	pairs uint8 // before it
	kind  uint8
	i, j  uint8 // the ends below each slot
}

const (
	meetsA = 1 << iota
	meetsB
	// strikes is a kind of its own. It meets end i and the last end, and then
	// numbers the rest as the lower digits of a rank do.
	strikes
)

func (m *move) link(pattern int64) link {
	l := link{pairs: uint8(looseEnds(pattern) / 2), i: uint8(looseEnds(pattern & (m.a - 1))), j: uint8(looseEnds(pattern & (m.b - 1)))}
	if pattern&m.a != 0 {
		l.kind |= meetsA
	}
	if pattern&m.b != 0 {
		l.kind |= meetsB
	}
	return l
}

// pairsAfter returns the number of pairs that l leaves.
func (l link) pairsAfter() int {
	if l.kind == strikes {
		return int(l.pairs) - 1
	}
	return int(l.pairs) + 1 - bits.OnesCount8(l.kind)
}

// A relinker works out ranks after a link.
type relinker struct {
	link
	after  int
	number mates // the new number of each old end, and then of the stretch's two
	old    mates // the reverse
}

func (l link) relinker() (r relinker) {
	r.link, r.after = l, l.pairsAfter()
	ends, n := 2*l.pairs, uint8(0)
	keep := func(end uint8) {
		r.number[end&31], r.old[n&31] = n, end
		n++
	}
	if l.kind == strikes {
		r.kind = meetsA | meetsB
		for end := range ends - 2 {
			if end == l.i {
				end = ends - 2
			}
			keep(end)
		}
		return r
	}
	for end := range ends + 1 {
		if end == l.i && l.kind&meetsA == 0 {
			keep(ends)
		}
		if end == l.j && l.kind&meetsB == 0 {
			keep(ends + 1)
		}
		if met := end == l.i && l.kind&meetsA != 0 || end == l.j && l.kind&meetsB != 0; !met && end < ends {
			keep(end)
		}
	}
	return r
}

// apply returns what becomes of a rank. If the link closes a loop, that is the
// first number that is not a rank.
func (r *relinker) apply(rank uint64) uint64 {
	var m, renumbered mates
	m.unrank(int(r.pairs), rank)
	a, b := 2*r.pairs, 2*r.pairs+1
	if r.kind&meetsA != 0 {
		a = m[r.i&31]
	}
	if r.kind&meetsB != 0 {
		b = m[r.j&31]
		if a == r.j {
			return pairings[r.after]
		}
	}
	m.pair(a, b)
	for end, old := range r.old[:2*r.after] {
		renumbered[end&31] = r.number[m[old&31]&31]
	}
	return renumbered.rank(r.after)
}

// maxTablePairs is the most pairs for which ranks index an array: 135,135 ranks.
// With one fewer, BenchmarkCountWorkers is slower. TestLinksByTableAndWithout crosses it.
const maxTablePairs = 7

// tables holds, for the links that are much used, what becomes of every rank.
type tables struct {
	budget *budget.Budget
	room   atomic.Int64 // the bytes that more tables may take
	links  [maxTablePairs + 1][strikes + 1][2*maxTablePairs + 1][2*maxTablePairs + 1]struct {
		ranks  atomic.Pointer[[]uint32]
		demand atomic.Int64
	}
}

func newTables(b *budget.Budget) *tables {
	t := budget.Alloc[tables](b)
	t.budget = b
	t.room.Store(b.Left() / 8)
	return t
}

// lookUp returns the table of a link that is about to be applied to n ranks, or
// nil. It makes the table once the link has cost half as much without it.
func (t *tables) lookUp(l link, n int) []uint32 {
	if l.pairs > maxTablePairs {
		return nil
	}
	entry := &t.links[l.pairs][l.kind][l.i][l.j]
	if ranks := entry.ranks.Load(); ranks != nil {
		return *ranks
	}
	size := int64(pairings[l.pairs])
	demand := entry.demand.Add(int64(n))
	if crossed := demand > size/2 && demand-int64(n) <= size/2; !crossed || t.room.Add(-4*size) < 0 || t.budget.Left() < 8*size {
		return nil
	}
	ranks, r := budget.Make[uint32](t.budget, int(size)), l.relinker()
	for rank := range ranks {
		ranks[rank] = uint32(r.apply(uint64(rank)))
	}
	entry.ranks.Store(&ranks)
	return ranks
}

// apply changes the ranks of terms, by the link's table unless that is nil.
func (l link) apply(terms []term, table []uint32) {
	if table != nil {
		for i := range terms {
			terms[i].rank = uint64(table[terms[i].rank])
		}
		return
	}
	r := l.relinker()
	for i := range terms {
		terms[i].rank = r.apply(terms[i].rank)
	}
}
