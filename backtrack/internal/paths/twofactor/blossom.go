package twofactor

import (
	"iter"

	"example.com/gridsearch.git/internal/container/unionfind"
	"example.com/gridsearch.git/internal/work/budget"
)

// In a graph with odd cycles, the shortest alternating walk may take one edge
// twice, and then it cannot be flipped. Whether some other walk can is a question
// about a matching in a larger graph (Tutte, "A short proof of the factor theorem
// for finite graphs", 1954), which has a vertex for each arc and for each of a
// node's two slots. An arc is next to its twin, the arc that goes the other way,
// and to the slots of the node that it leaves:
//
//	slot of u \                    / slot of v      Two twins are matched to each
//	           u→v  ----------  v→u                 other, or else each to a slot,
//	slot of u /                    \ slot of v      and then their edge is a link.
//
// Edmonds's blossom algorithm (1965) answers it. That graph is never built: its
// edges and its matching are read off the solver.
type blossoms struct {
	*solver
	arcs int32    // the vertices from here on are slots, two for each node
	twin []int32  // of each arc
	cut  [2]int32 // twins that must not be matched to each other, or vacant

	vertices []vertex
	base     unionfind.Forest[int32] // the root of a tree is the base of a blossom
	outer    []int32                 // the queue of the vertices at an even distance
	pairs    [][2]int32              // a slot, and the arc that it will be matched to
	clock    uint32
}

type vertex struct {
	parity parity
	parent int32  // the way back to the root along an unmatched edge
	seen   uint32 // when commonBase last passed here
}

type parity uint8

const (
	unreached parity = iota
	even
	odd
)

func newBlossoms(s *solver) (b *blossoms) {
	n := len(s.Items) + 2*int(s.len())
	b = &blossoms{
		solver: s, arcs: int32(len(s.Items)), twin: budget.Make[int32](s.budget, len(s.Items)),
		vertices: budget.Make[vertex](s.budget, n), base: budget.Make[int32](s.budget, n), outer: budget.Make[int32](s.budget, n),
		pairs: budget.Make[[2]int32](s.budget, 2*int(s.len())),
	}
	for v := range s.len() {
		for a := s.Starts[v]; a < s.Starts[v+1]; a++ {
			s.tick(2)
			b.twin[a], _ = s.arc(s.Items[a], v)
		}
	}
	return b
}

// alternateExactly is alternate, for when that has met odd cycles.
func (s *solver) alternateExactly(root, first int32, limit int) outcome {
	if s.blossoms == nil {
		s.blossoms = newBlossoms(s)
	}
	b, start := s.blossoms, first
	if first == anyArc {
		b.cut, start = [2]int32{vacant, vacant}, b.arcs+2*root+int32(s.slot(root, vacant))
	} else {
		b.cut = [2]int32{first, b.twin[first]}
	}
	end, result := b.search(start, limit)
	b.pairs = b.pairs[:0]
	for v := end; v != vacant; v = b.mate(b.vertices[v].parent) {
		if u := b.vertices[v].parent; max(u, v) >= b.arcs {
			b.pairs = append(b.pairs, [2]int32{max(u, v) - b.arcs, min(u, v)})
		}
	}
	for _, v := range b.outer {
		b.vertices[v].parity = unreached
		if v != start {
			b.vertices[b.mate(v)].parity = unreached
		}
	}
	for _, pair := range b.pairs {
		s.links[pair[0]/2][pair[0]%2] = s.Items[pair[1]]
	}
	return result
}

func (b *blossoms) mate(v int32) int32 {
	if v >= b.arcs {
		node := (v - b.arcs) / 2
		if other := b.links[node][(v-b.arcs)%2]; other != vacant {
			a, _ := b.arc(node, other)
			return a
		}
		return vacant
	}
	switch from, to := b.Items[b.twin[v]], b.Items[v]; {
	case v == b.cut[0] || v == b.cut[1]:
		return vacant
	case b.linked(from, to):
		return b.arcs + 2*from + int32(b.slot(from, to))
	}
	return b.twin[v]
}

// neighbors yields the vertices next to v, but for what is banned or pinned.
func (b *blossoms) neighbors(v int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if v >= b.arcs {
			node := (v - b.arcs) / 2
			for a := b.Starts[node]; a < b.Starts[node+1]; a++ {
				to := b.Items[a]
				if fixed := b.banned[a] || b.linked(node, to) && b.pinned[node][b.slot(node, to)]; !fixed && !yield(a) {
					return
				}
			}
			return
		}
		from := b.Items[b.twin[v]]
		for slot, pinned := range b.pinned[from] {
			if !pinned && !yield(b.arcs+2*from+int32(slot)) {
				return
			}
		}
		if v != b.cut[0] && v != b.cut[1] {
			yield(b.twin[v])
		}
	}
}

// search grows an alternating tree from the unmatched vertex start, and returns
// another unmatched vertex that it reaches, or vacant.
func (b *blossoms) search(start int32, limit int) (int32, outcome) {
	b.outer, b.clock = append(b.outer[:0], start), 0
	b.vertices[start], b.base[start] = vertex{parity: even}, start
	for i := 0; i < len(b.outer); i++ {
		u := b.outer[i]
		for v := range b.neighbors(u) {
			if i >= limit {
				return vacant, tooLong
			}
			b.tick(4)
			switch b.vertices[v].parity {
			case unreached:
				b.vertices[v], b.base[v] = vertex{parent: u}, v
				mate := b.mate(v)
				if mate == vacant {
					return v, found
				}
				b.vertices[v].parity = odd
				b.vertices[mate], b.base[mate] = vertex{parity: even}, mate
				b.outer = append(b.outer, mate)
			case even:
				if b.base.Find(u) != b.base.Find(v) {
					base := b.commonBase(u, v)
					b.shrink(u, v, base)
					b.shrink(v, u, base)
				}
			}
		}
	}
	return vacant, none
}

// commonBase returns where the ways from two even vertices to the root meet.
func (b *blossoms) commonBase(u, v int32) int32 {
	for b.clock++; ; u, v = v, u {
		if u == vacant {
			continue
		}
		u = b.base.Find(u)
		if b.vertices[u].seen == b.clock {
			return u
		}
		b.vertices[u].seen = b.clock
		u = b.mate(u)
		if u != vacant {
			u = b.vertices[u].parent
		}
	}
}

// shrink takes one side of an odd cycle, from u back to base, into a blossom. Its
// vertices can now be reached the other way round, by the edge from v to u.
func (b *blossoms) shrink(u, v, base int32) {
	for b.base.Find(u) != base {
		b.vertices[u].parent, v = v, b.mate(u)
		if b.vertices[v].parity == odd {
			b.vertices[v].parity, b.outer = even, append(b.outer, v)
		}
		for _, w := range [2]int32{u, v} {
			if b.base[w] == w {
				b.base[w] = base
			}
		}
		u = b.vertices[v].parent
	}
}
