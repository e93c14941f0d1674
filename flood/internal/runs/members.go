package runs

import (
	"image"
	"math/bits"
	"sync"
	"sync/atomic"

	"example.com/gridsearch.git/internal/cells/bitplane"
)

// Members finds the cells of one component at a time.
//
// Searching the component's box needs no memory, and suits a compact one. But
// boxes may overlap, as those of nested rings do, and searching them all is then
// cubic in the side. So it adds up the work that the cells found do not account
// for, and once that would have paid for an index of every component, it builds
// one: the ski-rental rule. Any number of goroutines may call Of at once.
type Members struct {
	wasted atomic.Int64 // in words and runs looked at
	once   sync.Once
	ends   []int // component id has words[ends[id-1]:ends[id]]
	words  []word
}

// A word is the cells that one component has in Open.Words[at].
type word struct {
	at    int
	cells uint64
}

// BenchmarkEveryComponent set these, and TestOnlyOverlappingBoxesBuildAnIndex crosses them.
const (
	fairWork  = 2 // the words and runs that a search may look at for each cell it finds
	indexWork = 2 // what the index costs, in searches of the whole table
)

// Reset readies m for another table, and keeps its memory.
func (m *Members) Reset() {
	m.wasted.Store(0)
	m.once = sync.Once{}
}

// A Cursor steps through the cells of a component in reading order, a word at a
// time. It calls nothing back, so the compiler can inline a caller's loop over it.
type Cursor struct {
	members *Members
	table   *Table
	words   []word // those still to come from the index

	// What is left of a search: the rows of box, the first from its word i on.
	id    int32
	box   image.Rectangle
	i     int
	waste int64 // not yet added to the members'
}

// Of returns a cursor for the component id, whose measure is c. It needs Index.
func (m *Members) Of(t *Table, id int, c *Measure) Cursor {
	if m.wasted.Load() <= indexWork*(int64(len(t.Open.Words))+int64(len(t.label))<<t.bandShift) {
		return Cursor{members: m, table: t, id: int32(id), box: c.Bounds, i: c.Bounds.Min.X / 64, waste: -fairWork * c.Area}
	}
	m.once.Do(func() { m.index(t) })
	return Cursor{table: t, words: m.words[m.ends[id-1]:m.ends[id]]}
}

// Next returns the next cells, of which bit i is (x+i, y), or none at the end.
func (c *Cursor) Next() (x, y int, cells uint64) {
	if len(c.words) > 0 {
		w, stride := c.words[0], c.table.Open.Stride
		c.words = c.words[1:]
		return w.at % stride * 64, w.at / stride, w.cells
	}
	for cells == 0 && c.box.Min.Y < c.box.Max.Y {
		x, y = c.i*64, c.box.Min.Y
		columns := ^uint64(0) << max(c.box.Min.X-x, 0)
		c.i++
		if c.box.Max.X-x <= 64 {
			columns &= bitplane.LastWord(c.box.Max.X)
			c.i, c.box.Min.Y = c.box.Min.X/64, y+1
		}
		c.waste++
		c.table.peel(y, x/64, columns, func(id int32, part uint64) {
			if id == c.id {
				cells |= part
			}
			c.waste++
		})
	}
	if c.waste > 0 {
		c.members.wasted.Add(c.waste)
		c.waste = 0
	}
	return x, y, cells
}

// peel parts the open cells among some columns of word i in row y by their runs,
// and visits each part with its component.
func (t *Table) peel(y, i int, columns uint64, visit func(id int32, cells uint64)) {
	b := y >> t.bandShift
	at := b*t.starts.Stride + i
	starts, before := t.starts.Words[at], t.firstRun[b]+int(t.rank[at])-1
	for rest := t.Open.Words[y*t.Open.Stride+i] & columns; rest != 0; {
		passed := starts & (rest ^ (rest - 1))
		ahead := starts ^ passed
		cells := rest & (ahead&-ahead - 1)
		visit(t.forest[t.label[before+bits.OnesCount64(passed)]], cells)
		rest ^= cells
	}
}

// index sorts the words of all components by a counting sort.
func (m *Members) index(t *Table) {
	m.ends = resize(m.ends, t.Count+1)
	clear(m.ends)
	latest := make([]int, t.Count+1) // by component: one more than the last word that it was met in
	each := func(visit func(id int32, at int, cells uint64, fresh bool)) {
		clear(latest)
		for y := range t.Open.H {
			for i := range t.Open.Stride {
				at := y*t.Open.Stride + i
				t.peel(y, i, ^uint64(0), func(id int32, cells uint64) {
					visit(id, at, cells, latest[id] != at+1)
					latest[id] = at + 1
				})
			}
		}
	}
	each(func(id int32, _ int, _ uint64, fresh bool) {
		if fresh {
			m.ends[id]++
		}
	})
	total := 0
	for id, n := range m.ends {
		m.ends[id] = total // where its words start, until they are filled in
		total += n
	}
	m.words = resize(m.words, total)
	each(func(id int32, at int, cells uint64, fresh bool) {
		if fresh {
			m.words[m.ends[id]] = word{at: at}
			m.ends[id]++
		}
		m.words[m.ends[id]-1].cells |= cells
	})
}
