package tiling

// A room is a part of the board that no placement joins to the rest. A board has no
// tiling if one of its rooms has none. Unless a tile that is counted fits in several
// rooms, their tilings are independent, so each room is solved alone.

import (
	"cmp"
	"image"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/container/unionfind"
	"example.com/gridsearch.git/internal/work/budget"
)

// A room stands for all the rooms of one outline.
type room struct {
	*Problem
	origins []image.Point
}

// The home of a kind is the first cell of the one room that it fits in, or one of these.
const (
	nowhere      = -1
	severalRooms = -2
)

// split returns the problems whose tilings combine freely into those of p, the smallest
// first: its rooms, or else p itself. It also returns the doubt that p has any tiling.
func (p *Problem) split() ([]room, *doubt) {
	b, first := p.budget, p.firstCells()
	whole := []room{{p, []image.Point{p.origin}}}
	if len(first) == 0 || slices.Max(first) == 0 {
		return whole, &doubt{rooms: whole}
	}
	var (
		rooms       []room
		homes, tied = p.homes(first)
		known       = map[uint64]int{} // the room for the hash of an outline
		outlines    []*grid.Mask       // of each room
	)
	for _, part := range p.parts(first) {
		key := hash(raw.Plane(part.mask).Words) + uint64(part.box.Dx())
		i, ok := known[key]
		if !ok || !outlines[i].Equal(part.mask) {
			tiles := append(budget.Make[Tile](b, len(p.tiles))[:0], p.tiles...)
			for i, k := range p.kinds {
				tiles[k.tile].Min *= int(pack.Bit(homes[i] == part.first))
			}
			q := New(b, part.mask, tiles)
			if q.impossible {
				return nil, &doubt{refuted: true, isOver: true}
			}
			b.Spend(1, roomBytes)
			i, known[key] = len(rooms), len(rooms)
			rooms, outlines = budget.Append(b, rooms, room{Problem: q}), budget.Append(b, outlines, part.mask)
		}
		rooms[i].origins = budget.Append(b, rooms[i].origins, part.box.Min.Add(p.origin))
	}
	slices.SortStableFunc(rooms, func(r, s room) int { return cmp.Compare(len(r.cells), len(s.cells)) })
	if tied {
		return whole, &doubt{rooms: append(rooms, whole...)}
	}
	return rooms, &doubt{rooms: rooms}
}

// roomBytes is the memory of a Problem itself, of its key, and of the small values that its searches leave.
const roomBytes = 2 << 10

// firstCells returns for each cell the first one of its room.
//
// It joins the cells of every placement. Where the same shape also fits one cell to the
// left or above, most of them are joined already, so a large tile does not cost its area.
func (p *Problem) firstCells() []int32 {
	const left, above = 1, 2
	b, pace := p.budget, p.budget.Pacer()
	forest := unionfind.Forest[int32](budget.Make[int32](b, len(p.cells)))
	forest.Reset()
	var loose [4][]image.Point // the cells to join to the anchor, for each set of neighbors that fit
	for shape, s := range p.shapes {
		if s.mask == nil || p.kinds[s.kind].area == 1 {
			continue
		}
		for neighbors := range loose {
			loose[neighbors] = loose[neighbors][:0]
			var met [4]bool // one cell stands for all that the same neighbors cover
			for at := range s.mask.All() {
				shared := neighbors & int(left*pack.Bit(s.mask.Has(at.Add(image.Pt(1, 0))))|above*pack.Bit(s.mask.Has(at.Add(image.Pt(0, 1)))))
				if at != s.anchor && (shared == 0 || !met[shared]) {
					loose[neighbors] = budget.Append(b, loose[neighbors], at.Sub(s.anchor))
				}
				met[shared] = true
				pace.Tick(4)
			}
		}
		for cell := range int32(len(p.cells)) {
			if p.fitsHere(move{cell, int32(shape)}) {
				anchor := p.point(cell)
				neighbors := left*pack.Bit(p.fitsOn(anchor.Sub(image.Pt(1, 0)), int32(shape))) | above*pack.Bit(p.fitsOn(anchor.Sub(image.Pt(0, 1)), int32(shape)))
				for _, d := range loose[neighbors] {
					forest.Union(cell, p.cellAt(anchor.Add(d)))
				}
				pace.Tick(8 + 4*len(loose[neighbors]))
			}
			pace.Tick(1)
		}
	}
	for cell := range forest {
		forest[cell] = forest[forest[cell]] // a parent comes before its children
		pace.Tick(1)
	}
	return forest
}

// homes returns the home of each kind, and whether the Times of some kind tie rooms together.
func (p *Problem) homes(first []int32) (homes []int32, tied bool) {
	homes = budget.Make[int32](p.budget, len(p.kinds))
	usable, slack, pace := 0, p.slack(), p.budget.Pacer()
	for i, k := range p.kinds {
		homes[i] = nowhere
		for cell := int32(0); k.max > 0 && int(cell) < len(p.cells) && homes[i] != severalRooms; cell++ {
			if p.fitsAt(cell)[k.word]&k.shapes != 0 && homes[i] != first[cell] {
				homes[i] = [2]int32{severalRooms, first[cell]}[pack.Bit(homes[i] == nowhere)]
			}
			pace.Tick(1)
		}
		usable += min(k.max, 1)
		tied = tied || homes[i] == severalRooms && (k.min > 0 || k.max < slack/k.area)
	}
	return homes, tied && usable > 1 // the board's area alone counts a lone tile
}

// A part is the cells of a room, as the caller sees them.
type part struct {
	first int32
	box   image.Rectangle
	mask  *grid.Mask
}

func (p *Problem) parts(first []int32) (parts []part) {
	b, pace := p.budget, p.budget.Pacer()
	index := budget.Make[int32](b, len(first)) // of the part that begins at a cell
	for cell := range int32(len(first)) {
		if first[cell] == cell {
			index[cell] = int32(len(parts))
			parts = budget.Append(b, parts, part{first: cell})
		}
		at, part := p.shownAt(p.point(cell)), &parts[index[first[cell]]]
		part.box = part.box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		pace.Tick(8)
	}
	for cell := range int32(len(first)) {
		part := &parts[index[first[cell]]]
		if part.mask == nil {
			part.mask = paid(b, grid.NewMask(part.box.Dx(), part.box.Dy()))
		}
		part.mask.Set(p.shownAt(p.point(cell)).Sub(part.box.Min), true)
		pace.Tick(8)
	}
	return parts
}
