package flood

import "image"

// A Contact is the border between two components.
type Contact struct {
	A, B  int // the components, with A < B
	Sides int // how many cell sides they share

	// Cells are the cell of A and the cell of B at one of those sides: a place
	// for a door between them.
	Cells [2]image.Point

	_ struct{}
}

// Contacts returns every pair of components that share a cell side, sorted by A
// and then B. It makes no difference that a wall stands on that side, or that it
// is the seam of a wrapped grid. Touching at a corner is not contact.
//
// Each call takes one pass over the runs, and memory linear in the components
// and the contacts.
func (l *Labels) Contacts() []Contact {
	t := contactTable{components: l.Len()}
	l.eachBorder(func(y int, d image.Point, borders []border) {
		for _, b := range borders {
			if b.here != 0 && b.there != 0 {
				t.add(b, y, d)
			}
		}
	})
	return t.sorted(l.Bounds())
}

// A contactTable is the region adjacency graph, as a linked list for each
// component B of its contacts with lesser ones, newest first. Components are
// numbered in reading order, so the lists that one row needs lie close together.
//
// Only the first few links of a list are ever walked. One that is pushed past
// those goes into a map too, so a component with many neighbors stays cheap.
type contactTable struct {
	components int
	links      int                       // they are numbered from 1, and 0 ends a list
	blocks     []*[linkBlock]contactLink // which, unlike one slice, grow without copying
	newest     []int                     // by B: the head of its list
	far        map[[2]int32]*contactLink // by A and B

	// The last pair found in far. A narrow component meets the same one on both sides.
	lastPair [2]int32
	last     *contactLink
}

// BenchmarkContacts set these, and TestEveryNumberOfContacts crosses them.
const (
	linkBlock = 128
	nearLinks = 8
)

// A contactLink is a Contact in less memory, without its B.
type contactLink struct {
	next, sides int
	a           int32

	// The first side found leads from (x, y) by (dx, dy).
	dx, dy int8
	fromB  bool
	x, y   int
}

func (t *contactTable) link(i int) *contactLink {
	return &t.blocks[uint(i-1)/linkBlock][uint(i-1)%linkBlock]
}

// add counts a border between row y and the cells a step d away.
func (t *contactTable) add(s border, y int, d image.Point) {
	if t.newest == nil {
		t.newest, t.far = make([]int, t.components+1), map[[2]int32]*contactLink{}
	}
	a, b := min(s.here, s.there), max(s.here, s.there)
	pair := [2]int32{a, b}
	if pair == t.lastPair {
		t.last.sides += s.sides
		return
	}
	for i, walked := t.newest[b], 1; i != 0; walked++ {
		c := t.link(i)
		if c.a == a {
			c.sides += s.sides
			return
		}
		if walked == nearLinks {
			if known := t.far[pair]; known != nil {
				t.lastPair, t.last = pair, known
				known.sides += s.sides
				return
			}
			t.far[[2]int32{c.a, b}] = c
			break
		}
		i = c.next
	}
	if t.links%linkBlock == 0 {
		t.blocks = append(t.blocks, new([linkBlock]contactLink))
	}
	t.links++
	c := t.link(t.links)
	c.next, c.sides, c.a = t.newest[b], s.sides, a
	c.x, c.y, c.dx, c.dy, c.fromB = s.x, y, int8(d.X), int8(d.Y), s.here == b
	t.newest[b] = t.links
}

// sorted lists the contacts by a counting sort on A. Taking the lists in order
// sorts them by B as well.
func (t *contactTable) sorted(bounds image.Rectangle) []Contact {
	if t.links == 0 {
		return nil
	}
	place := make([]int, t.components+1) // by A: where its next contact goes
	for i := range t.links {
		place[t.link(i+1).a+1]++
	}
	for a := range t.components {
		place[a+1] += place[a]
	}
	contacts := make([]Contact, t.links)
	for b, i := range t.newest {
		for ; i != 0; i = t.link(i).next {
			c := t.link(i)
			p, q := image.Pt(c.x, c.y), image.Pt(c.x+int(c.dx), c.y+int(c.dy))
			if !q.In(bounds) {
				q = q.Mod(bounds)
			}
			if c.fromB {
				p, q = q, p
			}
			out := &contacts[place[c.a]]
			out.A, out.B, out.Sides, out.Cells[0], out.Cells[1] = int(c.a), b, c.sides, p, q
			place[c.a]++
		}
	}
	return contacts
}
