// Package cover solves exact cover with multiplicities: Algorithm X, as in Knuth's
// The Art of Computer Programming, section 7.2.2.1.
//
// The search takes the item with the fewest ways to be covered, and one of its
// options. First it chooses that option, and later it bans it, so each set of options
// comes once. In place of dancing links, the options that are still live are a
// bitset, and an item lists the words of it in which its options lie:
//
//	live     1 1 0 1 | 0 0 1 1 | 1 0 1 1
//	item a   1 0 1 0 |         | 0 0 1 0     two parts, with two live options
//
// So memory is linear in the input, and one AND finds all the options of a word that
// a full item rules out.
package cover

import (
	"example.com/gridsearch.git/internal/container/jagged"
	"example.com/gridsearch.git/internal/work/budget"
)

// MaxEntries is the most items, options, or items of all options together. TestCoverErrors passes it.
const MaxEntries = 1 << 29

// Times is the least and the most that an item may occur, with 0 <= Min <= Max.
type Times struct{ Min, Max int }

// A part is some of the options in one word of a bitset.
type part struct {
	options uint64
	word    int32
}

// A Problem is not changed by a search, so several may share it.
type Problem struct {
	budget *budget.Budget
	items  jagged.Lists[int32] // of each option
	needed jagged.Lists[int32] // the same, less those with a Min of 0
	parts  jagged.Lists[part]  // the options of each item
	sizes  []int32             // how many those are
	times  []Times

	// In a small problem, each option has a bitset of those with which it shares an item whose Max is 1.
	conflicts []uint64
}

// New returns the problem in which option o has the items options.Of(o), and item i
// occurs times[i]. No option may be empty, or have an item twice.
func New(b *budget.Budget, options jagged.Lists[int32], times []Times) *Problem {
	columns, pace := jagged.Transpose(b, &options, len(times)), b.Pacer()
	p := &Problem{budget: b, items: options, times: times, sizes: budget.Make[int32](b, len(times))}
	p.parts = jagged.Make[part](b, len(times), len(options.Items))
	for item := range int32(len(times)) {
		column := columns.Of(item)
		for i, o := range column {
			if i == 0 || o>>6 != column[i-1]>>6 {
				p.parts.Items = append(p.parts.Items, part{word: o >> 6})
			}
			p.parts.Items[len(p.parts.Items)-1].options |= 1 << (o & 63)
		}
		p.parts.End()
		p.sizes[item] = int32(len(column))
		pace.Tick(1 + len(column))
	}
	p.needed = jagged.Make[int32](b, options.Len(), len(options.Items))
	for o := range int32(options.Len()) {
		for _, item := range options.Of(o) {
			if times[item].Min > 0 {
				p.needed.Items = append(p.needed.Items, item)
			}
			pace.Tick(1)
		}
		p.needed.End()
	}
	p.findConflicts()
	return p
}

// maxConflictWords is the longest bitset that gets a table of conflicts. BenchmarkCountCovers
// sets it, and TestCoversOnBothSidesOfTheirLimits crosses it.
const maxConflictWords = 32

func (p *Problem) findConflicts() {
	options, words := p.items.Len(), (p.items.Len()+63)/64
	if words > maxConflictWords || int64(8*options*words) > p.budget.Left()/8 {
		return
	}
	p.conflicts = budget.Make[uint64](p.budget, options*words)
	pace := p.budget.Pacer()
	for o := range options {
		for _, item := range p.items.Of(int32(o)) {
			if p.times[item].Max == 1 {
				for _, part := range p.parts.Of(item) {
					p.conflicts[o*words+int(part.word)] |= part.options
				}
			}
			pace.Tick(words)
		}
	}
}

// List calls visit with the options of each solution, in no order, until it returns
// false. The slice is only lent. List reports whether it came to the end.
func (p *Problem) List(visit func(options []int32) bool) bool {
	for s := p.newSearch(); !s.over(); {
		if s.step() && !visit(s.chosen) {
			return false
		}
	}
	return true
}
