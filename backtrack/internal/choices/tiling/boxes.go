package tiling

// Where gaps are allowed, the tiles that are needed can go each in a box of its own, which
// leaves no pockets. This is the bottom-left heuristic, upside down: each box goes to the
// first place below the skyline of the others. It backtracks over the order of the boxes
// and not over their places, so a step costs about a row, however large the boxes are.

import (
	"image"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// A packing is some boxes on the board.
type packing struct {
	*Problem
	pace budget.Pacer

	boxes   []move
	skyline []int // for each column, the row below its last box
	hidden  []int // the stretch of skyline that each box replaced
	needed  []int // the copies of each kind that have no box yet
	from    []int // for each shape, a row before which it has no place
	spare   int64 // the area below the skyline that the boxes still needed leave over
}

// findBoxed packs the tiles that are needed, and fills the rest with a tile of one cell.
// It returns nil if it finds no way, which is no proof.
func (p *Problem) findBoxed() []Placed {
	b, slack := p.budget, p.slack()
	gap := slices.IndexFunc(p.kinds, func(k kind) bool { return k.area == 1 && k.max > 0 && k.max-k.min >= slack })
	if gap < 0 {
		return nil
	}
	pk := packing{
		Problem: p, pace: b.Pacer(), skyline: budget.Make[int](b, p.board.Bounds().Dx()),
		needed: budget.Make[int](b, len(p.kinds)), from: budget.Make[int](b, len(p.shapes)),
	}
	total, size := 0, p.board.Bounds().Size()
	pk.spare = int64(size.X * size.Y)
	for i, k := range p.kinds {
		if i != gap && k.min > 0 {
			box := p.shapes[k.firstShape()].mask.Bounds().Size()
			pk.needed[i], total = k.min, total+k.min
			pk.spare -= int64(k.min) * int64(box.X*box.Y)
		}
	}
	for last := int32(-1); len(pk.boxes) < total; {
		switch {
		case pk.push(last):
			last = -1
		case len(pk.boxes) == 0:
			return nil
		default:
			last = pk.pop()
		}
	}

	moves, gaps := pk.boxes, paid(b, p.board.Clone())
	for _, m := range moves {
		corner := p.corner(m)
		for at := range p.shapes[m.shape].mask.All() {
			gaps.Set(corner.Add(at), false)
			pk.pace.Tick(2)
		}
	}
	for at := range gaps.All() {
		moves = budget.Append(b, moves, move{p.cellAt(at), p.kinds[gap].firstShape()})
		pk.pace.Tick(2)
	}
	return p.kept(moves)
}

// push adds a box for the first shape after last that is needed and has a place. It fails
// early at a kind that has no place at all, since more boxes would not make one.
func (pk *packing) push(last int32) bool {
	for i := range pk.kinds {
		k := &pk.kinds[i]
		if pk.needed[i] == 0 {
			continue
		}
		first := k.firstShape()
		hasPlace := last >= first
		for shape := max(first, last+1); shape < first+int32(bits.OnesCount64(k.shapes)); shape++ {
			box, ok := pk.place(shape)
			hasPlace = hasPlace || ok
			if ok && pk.waste(box) <= pk.spare {
				pk.spare -= pk.waste(box)
				under := pk.skyline[box.Min.X:box.Max.X]
				pk.hidden = append(budget.Grow(pk.budget, pk.hidden, len(under)), under...)
				budget.Fill(pk.budget, under, box.Max.Y)
				pk.boxes = budget.Append(pk.budget, pk.boxes, move{pk.cellAt(box.Min.Add(pk.shapes[shape].anchor)), shape})
				pk.needed[i]--
				return true
			}
		}
		if !hasPlace {
			break
		}
	}
	return false
}

// pop removes the last box, and returns its shape.
func (pk *packing) pop() int32 {
	m := pk.boxes[len(pk.boxes)-1]
	s := &pk.shapes[m.shape]
	box := s.mask.Bounds().Add(pk.corner(m))
	rest := len(pk.hidden) - box.Dx()
	copy(pk.skyline[box.Min.X:], pk.hidden[rest:])
	pk.spare += pk.waste(box)
	pk.boxes, pk.hidden = pk.boxes[:len(pk.boxes)-1], pk.hidden[:rest]
	pk.needed[s.kind]++
	clear(pk.from)
	return m.shape
}

// waste returns the area between the skyline and a box.
func (pk *packing) waste(box image.Rectangle) (area int64) {
	for _, top := range pk.skyline[box.Min.X:box.Max.X] {
		area += int64(box.Min.Y - top)
	}
	return area
}

// place returns the first box below the skyline, in reading order, in which a shape lies on the board.
func (pk *packing) place(shape int32) (box image.Rectangle, ok bool) {
	s, height := &pk.shapes[shape], pk.board.Bounds().Dy()
	size := s.mask.Bounds().Size()
	for y := &pk.from[shape]; *y+size.Y <= height; {
		pk.pace.Tick(len(pk.skyline) + len(pk.kinds))
		next, open := height, 0 // the next row that may differ; the columns up to x that are open at y
		for x, top := range pk.skyline {
			open++
			if top > *y {
				next, open = min(next, top), 0
			} else if open >= size.X {
				if box = s.mask.Bounds().Add(image.Pt(x+1-size.X, *y)); pk.fitsOn(box.Min.Add(s.anchor), shape) {
					return box, true
				}
				next = *y + 1
			}
		}
		*y = next
	}
	return box, false
}
