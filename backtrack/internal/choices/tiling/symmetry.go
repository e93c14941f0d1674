package tiling

// A symmetry of the board and the tiles maps tilings to tilings. Take a tile that is
// used exactly once, the pivot. Its placements fall into orbits, and all those of an orbit
// are in the same number of tilings. So a count tries only the first of each orbit,
// weighted by the orbit's size. The first lies early on the board, and a state that has
// passed the last of them without laying the pivot is dead.

import (
	"image"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/internal/work/budget"
)

// A symmetry is the pivot with its weights. The zero value has no pivot.
type symmetry struct {
	pivot    *kind
	weights  [][8]uint8 // by cell, and by shape modulo 8: a kind's shapes are at most 8 in a row
	lastCell int32

	symmetries uint8 // the greatest weight
}

func (s *symmetry) isLate(cell int32, state []uint64) bool {
	return s.pivot != nil && cell > s.lastCell && s.pivot.in(state) == 0
}

// weight returns the number of placements that m stands for.
func (p *Problem) weight(m move) uint8 {
	if p.pivot != &p.kinds[p.shapes[m.shape].kind] {
		return 1
	}
	return p.weights[m.cell][m.shape%8]
}

// useSymmetry picks as the pivot the tile with the fewest shapes, and strikes from fits
// all its placements but the first of each orbit.
func (p *Problem) useSymmetry() {
	var pivot *kind
	for i, k := range p.kinds {
		if k.min == 1 && k.max == 1 && (pivot == nil || bits.OnesCount64(k.shapes) < bits.OnesCount64(pivot.shapes)) {
			pivot = &p.kinds[i]
		}
	}
	if pivot == nil {
		return
	}
	var images [8][]int32 // of each shape under each symmetry; nil if that is not one of the problem's
	for s := range images {
		images[s] = p.images(s, pivot)
	}
	p.symmetry = symmetry{pivot: pivot, weights: budget.Make[[8]uint8](p.budget, len(p.cells))}
	pace := p.budget.Pacer()
	for cell := range int32(len(p.cells)) {
		fits := &p.fitsAt(cell)[pivot.word]
		for left := *fits & pivot.shapes; left != 0; left = *fits & left & (left - 1) {
			m := move{cell, int32(64*pivot.word + bits.TrailingZeros64(left))}
			p.weights[cell][m.shape%8], p.lastCell = 1, cell
			for s, shapes := range images {
				if shapes != nil && p.strike(m, s, shapes[m.shape]) {
					p.weights[cell][m.shape%8]++
				}
			}
			p.symmetries = max(p.symmetries, p.weights[cell][m.shape%8])
			pace.Tick(64)
		}
	}
}

// images returns the shape that each of the pivot's becomes under symmetry s, or nil
// unless s maps the board to itself, and each tile's shapes to its own.
func (p *Problem) images(s int, pivot *kind) []int32 {
	if s == 0 || !turned(p.budget, p.board, s).Equal(p.board) {
		return nil
	}
	images := budget.Make[int32](p.budget, len(p.shapes))
	for i, from := range p.shapes {
		k := &p.kinds[from.kind]
		if from.mask == nil || k != pivot && p.tiles[k.tile].Symmetries == 8 {
			continue
		}
		want := turned(p.budget, from.mask, s)
		first := k.firstShape()
		j := slices.IndexFunc(p.shapes[first:][:bits.OnesCount64(k.shapes)], func(to shape) bool { return to.mask.Equal(want) })
		if j < 0 {
			return nil
		}
		images[i] = first + int32(j)
	}
	return images
}

// strike takes from fits the image of m under symmetry s, which has the given shape.
// It reports false if that is m itself, or has been struck already.
func (p *Problem) strike(m move, s int, shape int32) bool {
	box, size := p.shapes[m.shape].mask.Bounds().Add(p.corner(m)), p.board.Bounds().Size()
	if s >= 4 {
		box = image.Rect(size.X-box.Min.X, box.Min.Y, size.X-box.Max.X, box.Max.Y)
	}
	for range s % 4 {
		box, size = image.Rect(size.Y-box.Min.Y, box.Min.X, size.Y-box.Max.Y, box.Max.X), image.Pt(size.Y, size.X)
	}
	twin := move{p.cellAt(box.Min.Add(p.shapes[shape].anchor)), shape}
	fits, bit := &p.fitsAt(twin.cell)[shape/64], uint64(1)<<(shape%64)
	if twin == m || *fits&bit == 0 {
		return false
	}
	*fits &^= bit
	return true
}
