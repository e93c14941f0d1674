package flood

import (
	"fmt"
	"image"
	"math"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// maxCutCells keeps the order of a cell in an int32. It is a variable so that
// TestCutCellsOfTooManyCells can meet the limit on a small grid.
var maxCutCells = math.MaxInt32

// CutCells returns the cells whose removal splits their component, as [Label] finds
// it: the articulation points. They are a map's doorways and corridors. As in Label,
// a one-way step joins its two cells.
//
// Removing a cell removes only the steps into and out of it. Closing it does the same
// harm, unless the graph has both [grid.EightNoCut] and Allow: there the diagonals
// round the cell, which closing it also ends, may have no stand-in.
//
// It takes time linear in the grid, and up to 20 bytes a cell. The error wraps
// [grid.ErrInvalidGraph]. A graph of more than 2³¹−1 cells is also an error.
func CutCells(g grid.Graph) (*grid.Mask, error) {
	if err := checkStarts(&g, "", nil); err != nil {
		return nil, err
	}
	size := g.Bounds().Max
	if size.X*size.Y > maxCutCells {
		return nil, fmt.Errorf("flood: a graph of %dx%d is over the limit of %d cells for CutCells", size.X, size.Y, maxCutCells)
	}
	g = withoutNeedlessDiagonals(g)
	s := cutSearch{Stepper: stepper.Sized(g, size), cuts: grid.NewMask(size.X, size.Y)}
	s.oneWay = !feature.Of(g).Within(feature.TwoWay)
	s.plain = feature.Of(g).Within(feature.TwoWay & feature.AnyMoves)
	s.order, s.trail = make([]int32, size.X*size.Y), make([]cutVisit, 0, size.X*size.Y)
	for y := range size.Y {
		for x, order := range s.order[y*size.X:][:size.X] {
			if order == 0 && s.Has(image.Pt(x, y)) {
				s.scan(image.Pt(x, y))
			}
		}
	}
	return s.cuts, nil
}

// withoutNeedlessDiagonals returns g under Four, if both ways round each of its
// diagonals are open. Then no one cell's removal leaves a diagonal as the only way.
func withoutNeedlessDiagonals(g grid.Graph) grid.Graph {
	if feature.Of(g).Within(feature.EightNoCut | feature.NoMask | feature.Walls | feature.Wrap) {
		g.Moves = grid.Four
	}
	return g
}

// A cutSearch is a depth-first search for articulation points (Hopcroft and Tarjan,
// "Algorithm 447: Efficient algorithms for graph manipulation", 1973). A cell is one if
// the cells that were reached through some child of it touch no cell that was reached before it.
type cutSearch struct {
	stepper.Stepper
	oneWay bool
	plain  bool // a step needs only an open cell to land on

	order []int32 // by index: when the cell was reached, from 1
	trail []cutVisit
	cuts  *grid.Mask
}

type cutVisit struct {
	x, y int32
	next int32 // the move to try next; the moves backwards follow those forwards
	low  int32 // the earliest order that the cell, or one reached through it, touches
}

// scan marks the cuts of root's component.
func (s *cutSearch) scan(root image.Point) {
	moves := int32(len(s.Moves))
	if s.oneWay {
		moves *= 2
	}
	trail, p, clock, children := s.trail, root, int32(1), 0
	next, low := int32(0), clock
	s.order[p.Y*s.W+p.X] = clock
	for {
		for ; next < moves; next++ {
			var q image.Point
			var ok bool
			if s.plain {
				q = p.Add(s.Moves[next])
				ok = s.Open.Has(q.X, q.Y)
			} else {
				q, ok = s.either(p, int(next))
			}
			if !ok {
				continue
			}
			order := &s.order[q.Y*s.W+q.X]
			if *order != 0 {
				low = min(low, *order)
				continue
			}
			clock++
			trail = append(trail, cutVisit{int32(p.X), int32(p.Y), next + 1, low})
			p, next, low, *order = q, -1, clock, clock
		}
		if len(trail) == 0 {
			s.cuts.Set(root, children > 1) // nothing was reached before the root
			return
		}
		parent := trail[len(trail)-1]
		trail, p = trail[:len(trail)-1], image.Pt(int(parent.x), int(parent.y))
		if len(trail) == 0 {
			children++
		} else if low >= s.order[p.Y*s.W+p.X] {
			s.cuts.Set(p, true)
		}
		next, low = parent.next, min(low, parent.low)
	}
}

// either takes a move forwards, or past the last of those, backwards.
func (s *cutSearch) either(p image.Point, move int) (image.Point, bool) {
	if move < len(s.Moves) {
		return s.Step(p, move)
	}
	return s.Back(p, move-len(s.Moves))
}
