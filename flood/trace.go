package flood

// Boundary tracing from run data. It never looks at the space between a
// component's cells, so a thin ring costs its length and not its area.
//
// Each row of the component is a list of spans. The ends of a span are two posts:
// upright cell sides, on which a ring heads north (the west end) or south (the
// east end). On the line between two rows, a post with a like one below it goes
// straight on. The others pair off from west to east, as the ends of beams:
//
//	above    |#######|
//	beams    '---.   |   .---.
//	below        |###|   |###|
//
// So one merge of each two rows links every beam to the next one in its ring.

import (
	"image"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/container/unionfind"
)

// A tracer finds the rings round a set of cells.
type tracer struct {
	posts []int     // the x of each, in reading order; span i has posts 2i and 2i+1
	rows  []postRow // those that have a cell, and then one that only ends the last
	part  []int     // by span: its four-connected part, counted from 0 in reading order; empty until needed
	tops  []int     // by post: the beam at the top of the straight side that it is in
	beams []beam    // in reading order
}

// A postRow has the posts from first up to the first of the next.
type postRow struct{ y, first int }

// A beam is a level side of a ring, from one turn to the next.
type beam struct {
	from image.Point
	next int // the beam that follows it, or -1 once it is traced
	span int // that it runs east on top of, or -1 if it runs west
}

// A pinch is a corner at which two cells of the set meet, and nowhere else.
type pinch struct {
	at           image.Point
	falling      bool // the cell above is the western one
	above, below int  // their spans
}

// tracers spares each of many small components its own working memory.
var tracers pool.Of[tracer]

// tracer returns one from the pool, with the posts of the component id.
func (l *Labels) tracer(id int) *tracer {
	l.check(id)
	t := tracers.Get()
	t.posts, t.rows, t.part = t.posts[:0], t.rows[:0], t.part[:0]
	words := l.cursor(id)
	for x, y, cells := words.Next(); cells != 0; x, y, cells = words.Next() {
		t.addWord(x, y, cells)
	}
	t.rows = append(t.rows, postRow{first: len(t.posts)})
	return t
}

// addWord adds the cells (x+i, y) for each bit i, which follow all those so far.
func (t *tracer) addWord(x, y int, cells uint64) {
	posts, ends := t.posts, cells^cells<<1
	switch {
	case len(t.rows) == 0 || t.rows[len(t.rows)-1].y != y:
		t.rows = append(t.rows, postRow{y, len(posts)})
	case posts[len(posts)-1] == x && cells&1 != 0: // a span goes on from the word before
		posts, ends = posts[:len(posts)-1], ends&^1
	}
	for ; ends != 0; ends &= ends - 1 {
		posts = append(posts, x+bits.TrailingZeros64(ends))
	}
	if len(posts)%2 == 1 {
		posts = append(posts, x+64)
	}
	t.posts = posts
}

// samePart reports whether a chain of shared sides joins the two cells of p.
func (t *tracer) samePart(p pinch) bool {
	if len(t.part) == 0 {
		t.findParts()
	}
	return t.part[p.above] == t.part[p.below]
}

// findParts fills t.part, by uniting the spans that share a side.
func (t *tracer) findParts() {
	t.part = slices.Grow(t.part[:0], len(t.posts)/2)[:len(t.posts)/2]
	forest, posts := unionfind.Forest[int](t.part), t.posts
	forest.Reset()
	for r := 1; r < len(t.rows)-1; r++ {
		above, row, end := t.rows[r-1], t.rows[r], t.rows[r+1].first
		for i, j := above.first, row.first; above.y == row.y-1 && i < row.first && j < end; {
			if posts[i] < posts[j+1] && posts[j] < posts[i+1] {
				forest.Union(i/2, j/2)
			}
			if posts[i+1] < posts[j+1] {
				i += 2
			} else {
				j += 2
			}
		}
	}
	// A span's parent comes before it, and so has its number already.
	parts := 0
	for span, parent := range t.part {
		if parent == span {
			t.part[span] = parts
			parts++
		} else {
			t.part[span] = t.part[parent]
		}
	}
}

// link fills t.beams. At a pinch, a ring passes from one cell to the other if
// joined says so, and otherwise keeps to its own.
func (t *tracer) link(joined func(pinch) bool) {
	t.tops = slices.Grow(t.tops[:0], len(t.posts))[:len(t.posts)]
	t.beams = slices.Grow(t.beams[:0], len(t.posts)) // there is one for each straight upright side
	above := 0                                       // the first post whose foot is still loose
	for r, row := range t.rows[:len(t.rows)-1] {
		next := t.rows[r+1]
		t.linkLine(row.y, above, row.first, next.first, joined)
		above = row.first
		if next.y != row.y+1 {
			t.linkLine(row.y+1, row.first, next.first, next.first, joined)
			above = next.first
		}
	}
}

// linkLine lays the beams on the line y, between the posts first up to middle,
// which are above it, and those from middle up to end, which are below.
func (t *tracer) linkLine(y, first, middle, end int, joined func(pinch) bool) {
	posts, tops, beams := t.posts, t.tops, t.beams
	loose := false // the last beam has only its west end
	for i, j := first, middle; i < middle || j < end; {
		above := j == end || i < middle && posts[i] < posts[j] // the next post is i, not j
		if i < middle && j < end && posts[i] == posts[j] {
			if i&1 == j&1 {
				tops[j] = tops[i]
				i, j = i+1, j+1
				continue
			}
			// Whichever post comes first ends the beam from the west.
			falling := i&1 == 1
			above = falling != joined(pinch{image.Pt(posts[i], y), falling, i / 2, j / 2})
		}
		if !loose {
			beams = append(beams, beam{span: -1})
		}
		b := len(beams) - 1
		var x int
		var leaves bool // the ring leaves the post for the beam
		if above {
			x, leaves = posts[i], i&1 == 1
			if leaves {
				beams[tops[i]].next = b
			} else {
				beams[b].next = tops[i]
			}
			i++
		} else {
			x, leaves = posts[j], j&1 == 0
			tops[j] = b
			j++
		}
		if leaves {
			beams[b].from = image.Pt(x, y)
			if !loose {
				beams[b].span = (j - 1) / 2
			}
		}
		loose = !loose
	}
	t.beams = beams
}

// eachRing visits the rings in reading order of their first eastward beams, each
// with the span under that beam. So a part's shell comes before its holes.
func (t *tracer) eachRing(visit func(ring []image.Point, span int)) {
	beams := t.beams
	corners := make([]image.Point, 0, 2*len(beams))
	for first := range beams {
		if beams[first].span < 0 || beams[first].next < 0 {
			continue
		}
		start := len(corners)
		for b := &beams[first]; b.next >= 0; {
			next := &beams[b.next]
			corners = append(corners, b.from, image.Pt(next.from.X, b.from.Y))
			b.next = -1
			b = next
		}
		visit(slices.Clip(corners[start:]), beams[first].span)
	}
}
