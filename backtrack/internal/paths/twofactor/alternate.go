package twofactor

import (
	"math"
	"math/rand/v2"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/internal/container/unionfind"
	"example.com/gridsearch.git/internal/work/budget"
)

// A solver holds a choice of edges, called links, that gives no node more than
// two. When every node has two, the links form cycles, and are a 2-factor. A tour
// is one, so if there is none, there is no tour.
//
// The links change along an alternating walk, which takes an edge that is not a
// link, then one that is, and so on. Flipping them all leaves each node on the way
// with as many links as before. With links drawn ==, and a and f each short of one:
//
//	a -- b == c -- d == e -- f     becomes     a == b -- c == d -- e == f
type solver struct {
	reduction
	budget *budget.Budget
	pace   budget.Pacer
	work   int64
	rng    *rand.Rand // with a fixed seed: the same board always gives the same tour

	start, before int32 // the tour leaves the node start, away from the node before
	split         bool  // each cell is two nodes

	links  [][2]int32 // of each node; vacant if missing
	pinned [][2]bool  // the links that must stay
	banned []bool     // the arcs that must not become links

	reached []flip // how the current walk came to each node; from is vacant if it has not
	queue   []int32
	walk    []flip

	// Few boards need these, so they are made on first use.
	blossoms *blossoms
	filter   filter

	cycle   unionfind.Forest[int32] // its sets are the cycles
	size    []int32                 // of the set at each root
	roots   []int32
	members []int32 // of the cycle being branched on

	decisions []decision
}

const vacant = -1

// A flip links from to via, and unlinks via from to, unless that is vacant.
type flip struct{ from, via, to int32 }

func newSolver(b *budget.Budget, g *adjacency.Graph, goal *adjacency.Goal) *solver {
	r := reduce(b, g, goal)
	n := int(r.len())
	s := &solver{
		reduction: r, budget: b, pace: b.Pacer(), rng: rand.New(rand.NewPCG(1, 2)),
		start: goal.Start, before: int32(g.Len()), split: !g.TwoWay,
		links: budget.Make[[2]int32](b, n), pinned: budget.Make[[2]bool](b, n),
		banned:  budget.Make[bool](b, len(r.Items)),
		reached: budget.Make[flip](b, n), queue: budget.Make[int32](b, n), walk: budget.Make[flip](b, n),
		cycle: budget.Make[int32](b, n), size: budget.Make[int32](b, n),
		roots: budget.Make[int32](b, n/3+1), members: budget.Make[int32](b, n),
	}
	for v := range s.len() {
		s.tick(1)
		s.links[v], s.reached[v].from = [2]int32{vacant, vacant}, vacant
		if s.split {
			s.links[v][0], s.pinned[v][0] = v^1, true
		}
	}
	if s.split {
		s.start, s.before = 2*goal.Start+1, 2*goal.Start
	} else {
		s.link(s.start, s.before)
		s.pin(s.start, s.before, true)
	}
	return s
}

// tick notes some work.
func (s *solver) tick(work int32) {
	s.work += int64(work)
	s.pace.Tick(int(work))
}

func (s *solver) linked(u, v int32) bool { return s.links[u][0] == v || s.links[u][1] == v }
func (s *solver) short(v int32) bool     { return s.linked(v, vacant) }

// slot returns which of the links of u leads to v.
func (s *solver) slot(u, v int32) int {
	if s.links[u][0] == v {
		return 0
	}
	return 1
}

// next returns the node after v, for one who came to it from u.
func (s *solver) next(u, v int32) int32 { return s.links[v][0] ^ s.links[v][1] ^ u }

// link links u and v, if both are short and they are not linked yet.
func (s *solver) link(u, v int32) bool {
	if !s.short(u) || !s.short(v) || s.linked(u, v) {
		return false
	}
	s.links[u][s.slot(u, vacant)], s.links[v][s.slot(v, vacant)] = v, u
	return true
}

// unlink parts u and v, if they are linked.
func (s *solver) unlink(u, v int32) bool {
	if !s.linked(u, v) {
		return false
	}
	s.links[u][s.slot(u, v)], s.links[v][s.slot(v, u)] = vacant, vacant
	return true
}

func (s *solver) pin(u, v int32, pinned bool) {
	s.pinned[u][s.slot(u, v)], s.pinned[v][s.slot(v, u)] = pinned, pinned
}

func (s *solver) ban(u, v int32, banned bool) {
	there, _ := s.arc(u, v)
	back, _ := s.arc(v, u)
	s.banned[there], s.banned[back] = banned, banned
}

// path returns the cells in the order of a 2-factor that is one cycle.
func (s *solver) path() []int32 {
	path := s.members[:0]
	for u, v := s.before, s.start; v != s.before; u, v = v, s.next(u, v) {
		if !s.split {
			path = append(path, v)
		} else if v%2 == 1 {
			path = append(path, v/2)
		}
	}
	return path
}

// fill gives every node two links: greedily, and then by alternating walks.
func (s *solver) fill() outcome {
	for v := range s.len() {
		s.tick(8)
		for a := s.Starts[v]; a < s.Starts[v+1] && s.short(v); a++ {
			if !s.banned[a] {
				s.link(v, s.Items[a])
			}
		}
	}
	for v := range s.len() {
		for s.short(v) {
			if result := s.alternate(v, anyArc, noLimit); result != found {
				return result
			}
		}
	}
	return found
}

const (
	anyArc  = -1
	noLimit = math.MaxInt
)

// alternate searches breadth first, through at most limit nodes, for an alternating
// walk from root, and flips it. If first is anyArc, root is short of a link, and
// the walk leads to another such node. Otherwise it leaves root by that arc, and
// comes back to it.
func (s *solver) alternate(root, first int32, limit int) outcome {
	result, twisted := s.alternateQuickly(root, first, limit)
	if result == found || twisted == 0 || result == tooLong && twisted < maxTwisted {
		return result
	}
	const verticesPerNode = 16 // an upper guess at a node's arcs and slots
	return s.alternateExactly(root, first, min(limit, noLimit/verticesPerNode)*verticesPerNode)
}

// BenchmarkFindResisting takes much the same with a maxTwisted from 8 to 128.
// TestFindAmongManyOddCycles reaches it.
const maxTwisted = 32

// alternateQuickly is alternate as if there were no odd cycles. It also returns how
// many walks it could not flip, and gives up at maxTwisted.
func (s *solver) alternateQuickly(root, first int32, limit int) (_ outcome, twisted int) {
	queue := append(s.queue[:0], root)
	s.reached[root].from = root
	defer func() {
		for _, v := range queue {
			s.reached[v].from = vacant
		}
	}()
	for i := 0; i < len(queue); i++ {
		// The extra node has an arc to every end, so it waits until that is no more
		// work than the search has done.
		if v := queue[i]; i+1 < len(queue) && int(s.Starts[v+1]-s.Starts[v])/8 > i+8 {
			queue[i], queue[i+1] = queue[i+1], v
		}
		from := queue[i]
		a, end := s.Starts[from], s.Starts[from+1]
		if i == 0 && first != anyArc {
			a, end = first, first+1
		}
		for ; a < end; a++ {
			via := s.Items[a]
			if i >= limit || twisted >= maxTwisted {
				return tooLong, twisted
			}
			s.tick(1)
			if s.banned[a] || s.linked(from, via) {
				continue
			}
			for slot, to := range s.links[via] {
				switch {
				case s.pinned[via][slot]:
				case to == vacant && via == root && s.links[root] != [2]int32{vacant, vacant}:
					// The walk itself fills the only vacancy of root.
				case to == vacant || to == root && first != anyArc:
					if s.flipWalk(root, flip{from, via, to}) {
						return found, twisted
					}
					twisted++
				case s.reached[to].from == vacant:
					s.reached[to], queue = flip{from, via, to}, append(queue, to)
				}
			}
		}
	}
	return none, twisted
}

// flipWalk flips the walk from root that ends with last, if that can be done.
func (s *solver) flipWalk(root int32, last flip) bool {
	walk := append(s.walk[:0], last)
	for last.from != root {
		last = s.reached[last.from]
		walk = append(walk, last)
	}
	s.tick(int32(len(walk)))
	cut, joined := 0, 0
	for cut < len(walk) && (walk[cut].to == vacant || s.unlink(walk[cut].via, walk[cut].to)) {
		cut++
	}
	for cut == len(walk) && joined < len(walk) && s.link(walk[joined].from, walk[joined].via) {
		joined++
	}
	if joined == len(walk) {
		return true
	}
	for _, f := range walk[:joined] {
		s.unlink(f.from, f.via)
	}
	for _, f := range walk[:cut] {
		if f.to != vacant {
			s.link(f.via, f.to)
		}
	}
	return false
}
