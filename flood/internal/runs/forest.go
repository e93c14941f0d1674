package runs

import "example.com/gridsearch.git/internal/cells/pack"

// A forest is a union-find structure over labels. A label's parent is never
// greater than the label, and its entry says by how much it is less. So a root
// holds 0, and clearing a stretch of the forest plants roots there.
type forest []int32

// unite merges the trees of a and b, and returns a label of the merged tree
// that is no greater than either. This is Rem's algorithm with splicing: it
// climbs from whichever has the greater parent, hanging it on the lesser. See
// Patwary, Blair and Manne, "Experiments on union-find algorithms for the
// disjoint-set data structure", SEA 2010.
func (f forest) unite(a, b int32) int32 {
	pa, pb := a-f[a], b-f[b]
	for pa != pb {
		if pa < pb {
			a, b, pa, pb = b, a, pb, pa
		}
		f[a] = a - pb
		if pa == a {
			break
		}
		a, pa = pa, pa-f[pa]
	}
	return pb
}

// uniteAll carries out the merges of a band, whose labels it lowers as it goes.
//
// Most labels are within two steps of their roots, and a step from a root stays
// there. So it takes two steps without looking, which is cheaper than the wrong
// guesses of unite's loop, and leaves only the deeper labels to that. BenchmarkPaint
// set the steps, and TestLabelPatterns needs more.
func (f forest) uniteAll(labels []int32, merges []merge) {
	for _, m := range merges {
		own := &labels[m.run]
		a, b := f.parent(f.parent(*own)), f.parent(f.parent(m.label))
		if f[a]|f[b] != 0 {
			*own = f.unite(*own, m.label)
			continue
		}
		root, other := min(a, b), max(a, b)
		f[other], f[m.label], f[*own] = other-root, m.label-root, *own-root
		*own = root
	}
}

func (f forest) parent(l int32) int32 { return l - f[l] }

// number replaces the entry of each label from lo up to hi by its component,
// given that all lesser labels are done and n components are numbered. It
// returns the new n.
func (f forest) number(lo, hi, n int32) int32 {
	const block = 64 // BenchmarkPaint set it, and TestLabelEveryNumberOfRuns crosses it
	for l := lo; l < hi; {
		end := l + min(block, hi-l)
		if next := f[l:end]; len(next) == block && *(*[block]int32)(next) == [block]int32{} {
			countFrom(next, n+1) // all are roots, as specks are
			l, n = end, n+block
		}
		for ; l < end; l++ {
			// A root reads back the new number, and any other label reads its
			// parent's. No branch, which noise would make unpredictable.
			back := f[l]
			f[l] = n + 1
			f[l] = f[l-back]
			n += int32(pack.Bit(back == 0))
		}
	}
	return n
}

// countFrom fills s with first, first+1, and so on.
func countFrom(s []int32, first int32) {
	i := 0
	for ; i+8 <= len(s); i += 8 {
		d, v := (*[8]int32)(s[i:i+8]), first+int32(i)
		d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7] = v, v+1, v+2, v+3, v+4, v+5, v+6, v+7
	}
	for ; i < len(s); i++ {
		s[i] = first + int32(i)
	}
}
