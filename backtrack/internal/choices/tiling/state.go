package tiling

// A state is a few words. The first are the frontier: bit i says whether the cell i
// places after the state's own is covered. If any tile has to be counted, a word for
// the slack follows, and then the tiles' counters, packed.
//
// The slack is the number of free cells that the tiles still needed will leave over.
// No other tile is laid unless the slack has room for it. So once the board is full,
// every tile has reached its Min.

import (
	"image"
	"math/bits"

	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/work/budget"
)

// A layout gives the sizes of states and of sets of shapes, in words.
// TestTilingsOfIslands and TestTilingsByManyTiles need several words for each.
type layout struct {
	frontierWords, stateWords, setWords int
	strips                              []strip
	large                               []uint64 // the set of shapes that have no strips, or nil
	stepWork                            int      // of one call of options
}

// A counter is where a state keeps the number of a tile's copies. It stops at limit,
// past which the number does not matter.
type counter struct {
	at    int
	shift uint
	bits  uint64
	limit int
}

func (c *counter) in(state []uint64) int { return int(state[c.at] >> (c.shift & 63) & c.bits) }

// A strip is eight cells of a row, of which some small shape has one or more. One lookup
// finds all the shapes that collide with what is there, so no shape is tested by itself.
type strip struct {
	from   image.Point   // relative to the anchor
	offset int           // the same, in the frontier
	hits   [][256]uint64 // for each word of a set, the shapes that each byte collides with
}

// layOut sets the layout, the counters and the shapes' cells.
func (p *Problem) layOut() {
	p.setWords = (len(p.shapes) + 63) / 64
	b, width, pace := p.budget, p.board.Bounds().Dx(), p.budget.Pacer()
	var reach image.Rectangle // of all small shapes, from their anchors
	for i := range p.shapes {
		s := &p.shapes[i]
		if s.mask == nil {
			continue
		}
		box := s.mask.Bounds().Sub(s.anchor)
		s.frontier = budget.Make[uint64](b, ((box.Max.Y-1)*width+box.Max.X-1)/64+1)
		p.frontierWords = max(p.frontierWords, len(s.frontier))
		if p.isLarge(s) {
			p.large = budget.Grow(b, p.large[:0], p.setWords)[:p.setWords]
			p.large[i/64] |= 1 << (i % 64)
		} else {
			reach = reach.Union(box)
		}
	}
	p.placeCounters()

	perRow := (reach.Dx() + 7) / 8
	stripAt := budget.Make[int32](b, perRow*reach.Dy()) // from 1
	for i := range p.shapes {
		s := &p.shapes[i]
		if s.mask == nil {
			continue
		}
		for at := range s.mask.All() {
			at = at.Sub(s.anchor)
			offset := at.Y*width + at.X
			s.frontier[offset/64] |= 1 << (offset % 64)
			pace.Tick(4)
			if p.isLarge(s) {
				continue
			}

			// The first row has no cell left of the anchor, and no row one as far left as the board is wide.
			left := reach.Min.X * min(at.Y, 1)
			from := image.Pt(left+(at.X-left)&^7, at.Y)
			n := &stripAt[at.Y*perRow+(at.X-left)/8]
			if *n == 0 {
				p.strips = budget.Append(b, p.strips, strip{from, from.Y*width + from.X, budget.Make[[256]uint64](b, p.setWords)})
				*n = int32(len(p.strips))
			}
			p.strips[*n-1].hits[i/64][1<<(at.X-from.X)] |= 1 << (i % 64)
		}
		p.listShown(s)
	}
	p.stepWork = 4 + (1+len(p.strips))*p.setWords + len(p.kinds) + len(p.large)*p.frontierWords/16
	for _, s := range p.strips {
		for i := range s.hits {
			for hits, cells := &s.hits[i], 1; cells < 256; cells++ {
				hits[cells] = hits[cells&-cells] | hits[cells&(cells-1)]
			}
			pace.Tick(256)
		}
	}
}

func (p *Problem) listShown(s *shape) {
	m, pace := s.mask, p.budget.Pacer()
	if p.transposed {
		m = paid(p.budget, m.Transpose())
	}
	s.shown = budget.Make[image.Point](p.budget, p.kinds[s.kind].area)[:0]
	for at := range m.All() {
		s.shown = append(s.shown, at)
		pace.Tick(1)
	}
}

func (p *Problem) placeCounters() {
	p.frontierWords = max(p.frontierWords, 1)
	p.stateWords = p.frontierWords
	slack, used := p.slack(), 32 // the slack takes the low half of the first word
	for i := range p.kinds {
		k := &p.kinds[i]
		limit := k.max
		if k.max-k.min >= slack/k.area { // the slack holds it to Max
			limit = k.min
		}
		width := bits.Len(uint(limit))
		if used%64+width > 64 {
			used += -used & 63
		}
		if limit > 0 {
			k.counter = counter{p.frontierWords + used/64, uint(used % 64), 1<<width - 1, limit}
			used += width
			p.stateWords = k.at + 1
		}
	}
}

// slack returns that of the empty board, or -1 if the tiles needed are too many.
func (p *Problem) slack() int {
	slack := len(p.cells)
	for _, k := range p.kinds {
		if k.min > slack/k.area {
			return -1
		}
		slack -= k.min * k.area
	}
	return slack
}

// findFits sets fits, and gives the tiles that fit nowhere a Max of 0.
func (p *Problem) findFits() {
	b, board, pace := p.budget, raw.Plane(p.board), p.budget.Pacer()
	b.Need(8 * float64(len(p.cells)) * float64(p.setWords))
	p.fits = budget.Make[uint64](b, len(p.cells)*p.setWords)
	all, somewhere := budget.Make[uint64](b, p.setWords), budget.Make[uint64](b, p.setWords)
	for _, k := range p.kinds {
		if k.shapes != 0 && k.area <= maxSmallArea {
			all[k.word] |= k.shapes
		}
	}
	for i := range p.shapes {
		if s := &p.shapes[i]; s.mask != nil && p.isLarge(s) {
			p.fitLarge(i)
		}
	}
	for cell := range int32(len(p.cells)) {
		anchor := p.point(cell)
		for word, fits := range all {
			for i := 0; i < len(p.strips) && fits != 0; i++ {
				at := anchor.Add(p.strips[i].from)
				if at.Y >= board.H {
					fits &^= p.strips[i].hits[word][255]
				} else {
					fits &^= p.strips[i].hits[word][byte(^board.From(at.X, at.Y))]
				}
			}
			p.fitsAt(cell)[word] |= fits
			somewhere[word] |= p.fitsAt(cell)[word]
			pace.Tick(1 + len(p.strips))
		}
	}
	for i, k := range p.kinds {
		if k.shapes != 0 && somewhere[k.word]&k.shapes == 0 {
			p.kinds[i].max = 0
		}
	}
}

func (p *Problem) fitsAt(cell int32) []uint64 { return p.fits[int(cell)*p.setWords:][:p.setWords] }

func (p *Problem) fitsHere(m move) bool { return p.fitsAt(m.cell)[m.shape/64]>>(m.shape%64)&1 != 0 }

// fitsOn reports whether a shape lies on the board if anchored at a point, which may be anywhere.
func (p *Problem) fitsOn(anchor image.Point, shape int32) bool {
	return p.board.Has(anchor) && p.fitsHere(move{p.cellAt(anchor), shape})
}

// start returns the state of the empty board, at cell 0.
func (p *Problem) start() []uint64 {
	state := budget.Make[uint64](p.budget, p.stateWords)
	if p.stateWords > p.frontierWords {
		state[p.frontierWords] = uint64(p.slack())
	}
	return state
}

// options fills set with the shapes that can be anchored on the free cell of a
// state, and reports whether there are any. The frontier starts at the given bit of covered.
func (p *Problem) options(set []uint64, cell int32, state, covered []uint64, start int) bool {
	for word, shapes := range p.fitsAt(cell) {
		for i := range p.strips {
			s := &p.strips[i]
			at, shift := (start+s.offset)>>6, (start+s.offset)&63
			cells := covered[at] >> shift
			if shift > 56 && at+1 < len(covered) {
				cells |= covered[at+1] << (64 - shift)
			}
			shapes &^= s.hits[word][byte(cells)]
		}
		set[word] = shapes
	}
	if p.stateWords > p.frontierWords {
		if p.isLate(cell, state) {
			return false
		}
		slack := int(uint32(state[p.frontierWords]))
		for i := range p.kinds {
			k := &p.kinds[i]
			enough := k.max
			if k.area > slack {
				enough = k.min
			}
			spent := k.shapes
			if k.in(state) < enough {
				spent = 0
			}
			set[k.word] &^= spent
		}
	}
	if p.large != nil {
		p.dropColliding(set, covered, start)
	}
	var some uint64
	for _, shapes := range set {
		some |= shapes
	}
	return some != 0
}

// follow sets next to state with a shape anchored on its cell.
func (p *Problem) follow(next, state []uint64, shape int32) {
	s := &p.shapes[shape]
	for i, word := range s.frontier {
		next[i] = state[i] | word
	}
	for i := len(s.frontier); i < len(state); i++ {
		next[i] = state[i]
	}
	if p.stateWords > p.frontierWords {
		p.tally(next, &p.kinds[s.kind])
	}
}

// tally counts one more copy of a kind in a state that has counters.
func (p *Problem) tally(state []uint64, k *kind) {
	used := k.in(state)
	if used < k.limit {
		state[k.at] += 1 << (k.shift & 63)
	}
	if used >= k.min {
		state[p.frontierWords] -= uint64(k.area)
	}
}

// advance moves state from one cell to a later one, which may be just past the last.
func (p *Problem) advance(state []uint64, from, to int32) {
	frontier, by := state[:p.frontierWords], 64*p.frontierWords
	if int(to) < len(p.cells) {
		by = int(p.cells[to] - p.cells[from])
	}
	for i := range frontier {
		frontier[i] = bitplane.Window(frontier, 64*i+by)
	}
}
