// Package tiling lists, counts and finds the tilings of a board by shapes.
//
// The board is turned so that its rows are short, and the first free cell in reading
// order is always filled next. All cells before it are covered, so a shape can go
// there only by its own first cell, its anchor. What is left to do then depends only
// on that cell, on which of the next few are covered, and on the tiles that are left:
//
//	a a b b b c
//	a d d * b c      the frontier from * on is 0 1 1 0 1 1 0 0 1
//	. d d . . c
//
// That is a state (state.go). A walk goes through the states depth first (walk.go), and
// a count takes all those of one cell at once, merging the equal ones (count.go).
// find.go and total.go say what else is tried when those are slow.
package tiling

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/work/budget"
)

// A Tile is a shape that is used from Min to Max times.
type Tile struct {
	Shape    *grid.Mask // not empty
	Min, Max int

	// Symmetries is how many of the square's may be applied, in the order of
	// turned: 1 for none, 4 for the turns, or 8 for the turns and flips.
	Symmetries int
}

// A Placed is a copy of a tile, with its cells in reading order.
type Placed struct {
	Tile  int
	Cells []image.Point
}

// A Problem is a board and its tiles, ready to search.
type Problem struct {
	budget     *budget.Budget
	board      *grid.Mask  // cropped, and no wider than high
	origin     image.Point // of the crop
	transposed bool
	tiles      []Tile
	cells      []int32 // y*width+x of each cell of board; elsewhere, a cell is an index into this
	numbering  bitplane.Numbering

	kinds      []kind
	shapes     []shape // a set of them is words of bits; a kind's lie in one word, which may leave gaps
	impossible bool    // there is no tiling, and nothing below is set

	layout
	fits []uint64 // for each cell, the set of shapes that lie on the board if anchored there
	symmetry
}

// A kind is a tile that can be used.
type kind struct {
	tile           int
	min, max, area int
	excess         int64  // of one color over the other
	word           int    // of a set of shapes
	shapes         uint64 // its own, in that word
	counter
}

func (k *kind) firstShape() int32 { return int32(64*k.word + bits.TrailingZeros64(k.shapes)) }

// A shape is one orientation of a kind.
type shape struct {
	kind     int
	mask     *grid.Mask    // with no margin
	anchor   image.Point   // in mask
	frontier []uint64      // its cells, as a state has them, up to the last
	shown    []image.Point // its cells as the caller sees them, from the corner of mask
}

// A move anchors a shape on a cell.
type move struct{ cell, shape int32 }

// New returns the problem of covering each cell of board once.
func New(b *budget.Budget, board *grid.Mask, tiles []Tile) *Problem {
	p := &Problem{budget: b, tiles: tiles}
	p.board, p.origin = cropped(b, board)
	if size := p.board.Bounds().Size(); size.X > size.Y {
		p.board, p.transposed = paid(b, p.board.Transpose()), true
	}
	size, pace := p.board.Bounds().Size(), b.Pacer()
	if int64(size.X)*int64(size.Y) > math.MaxInt32 {
		b.Refuse("the board has 2^31 cells or more")
	}
	p.numbering = raw.Plane(p.board).Number(b)
	p.cells = budget.Make[int32](b, p.numbering.Len)[:0]
	for at := range p.board.All() {
		p.cells = append(p.cells, int32(at.Y*size.X+at.X))
		pace.Tick(1)
	}

	// A walk tries the tiles that it needs first, and leaves the small ones for the gaps.
	p.kinds = budget.Make[kind](b, len(tiles))
	for i, t := range tiles {
		p.kinds[i] = kind{tile: i, min: t.Min, max: t.Max, area: t.Shape.Count()}
	}
	slices.SortStableFunc(p.kinds, func(k, l kind) int {
		return cmp.Or(cmp.Compare(min(l.area, 2), min(k.area, 2)), cmp.Compare(min(l.min, 1), min(k.min, 1)), cmp.Compare(l.area, k.area))
	})
	for i := range p.kinds {
		p.addShapes(i)
	}
	excess := p.excess(p.board)
	if p.impossible = p.refuted(excess); !p.impossible {
		p.layOut()
		p.findFits()
		p.impossible = p.refuted(excess) // findFits may have found tiles that fit nowhere
	}
	return p
}

// addShapes adds the distinct orientations of a tile that are no larger than the board.
func (p *Problem) addShapes(i int) {
	k, t, b := &p.kinds[i], p.tiles[p.kinds[i].tile], p.budget
	var masks []*grid.Mask
	base, _ := cropped(b, t.Shape)
	if p.transposed {
		base = paid(b, base.Transpose())
	}
	for s := 0; s < t.Symmetries && k.max > 0 && k.area <= len(p.cells); s++ {
		m := turned(b, base, s)
		if m.Bounds().In(p.board.Bounds()) && !slices.ContainsFunc(masks, m.Equal) {
			masks = append(masks, m)
		}
	}
	if len(masks) == 0 {
		k.max = 0
		return
	}
	for len(p.shapes)%64+len(masks) > 64 {
		p.shapes = budget.Append(b, p.shapes, shape{})
	}
	k.excess = p.excess(base)
	k.word, k.shapes = len(p.shapes)/64, (1<<len(masks)-1)<<(len(p.shapes)%64)
	for _, m := range masks {
		s := shape{kind: i, mask: m}
		for s.anchor = range m.All() {
			break
		}
		p.shapes = budget.Append(b, p.shapes, s)
	}
}

// placed returns the tiles that moves lay, as the caller sees them.
func (p *Problem) placed(moves []move) []Placed {
	tiles, cells, pace := make([]Placed, len(moves)), make([]image.Point, 0, len(p.cells)), p.budget.Pacer()
	for i, m := range moves {
		s, start := &p.shapes[m.shape], len(cells)
		corner := p.shownAt(p.corner(m)).Add(p.origin)
		for _, d := range s.shown {
			cells = append(cells, corner.Add(d))
		}
		tiles[i] = Placed{p.kinds[s.kind].tile, cells[start:len(cells):len(cells)]}
		pace.Tick(len(s.shown))
	}
	return tiles
}

// shownAt undoes the transposition of the board.
func (p *Problem) shownAt(at image.Point) image.Point {
	if p.transposed {
		return image.Pt(at.Y, at.X)
	}
	return at
}

// point returns where a cell is on the board.
func (p *Problem) point(cell int32) image.Point {
	at, width := p.cells[cell], int32(p.board.Bounds().Dx())
	return image.Pt(int(at%width), int(at/width))
}

// cellAt is the inverse of point.
func (p *Problem) cellAt(at image.Point) int32 { return p.numbering.Of(at) }

// corner returns where m puts the (0,0) of its shape's mask.
func (p *Problem) corner(m move) image.Point { return p.point(m.cell).Sub(p.shapes[m.shape].anchor) }

// cropped returns m without its margins, and where that part began.
func cropped(b *budget.Budget, m *grid.Mask) (*grid.Mask, image.Point) {
	var box image.Rectangle
	plane, pace := raw.Plane(m), b.Pacer()
	for i, word := range plane.Words {
		if word != 0 {
			x, y := i%plane.Stride*64, i/plane.Stride
			box = box.Union(image.Rect(x+bits.TrailingZeros64(word), y, x+bits.Len64(word), y+1))
		}
		pace.Tick(1)
	}
	if box == m.Bounds() {
		return m, box.Min
	}
	return paid(b, m.Crop(box)), box.Min
}

// turned returns m under symmetry s of the square: flipped if s is 4 or more, and then turned s quarters.
func turned(b *budget.Budget, m *grid.Mask, s int) *grid.Mask {
	if s >= 4 {
		m = paid(b, m.Mirror())
	}
	if s%4 != 0 {
		m = paid(b, m.Rotate(s))
	}
	return m
}

// paid pays for a new mask.
func paid(b *budget.Budget, m *grid.Mask) *grid.Mask {
	b.Spend(int64(len(raw.Plane(m).Words))+6, 8)
	b.Check()
	return m
}
