package flood

import (
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// The engines of fieldSearch.expand.

// expandAny serves every graph. It needs no mask in the cells.
func (f *Field) expandAny(s *stepper.Stepper, level, next []int32, mark uint32) (n int) {
	for _, i := range level {
		p := f.point(int(i))
		for k := range f.moves {
			q, ok := s.Step(p, k)
			if !ok {
				continue
			}
			if j, _ := f.index(q); f.cells[j] <= fieldUnreached {
				f.cells[j], next[n] = mark|uint32(k), int32(j)
				n++
			}
		}
	}
	return n
}

// expandOffsets serves any moves that stay within the margin.
func (f *Field) expandOffsets(level, next []int32, mark uint32) (n int) {
	var room [(2*fieldMargin + 1) * (2*fieldMargin + 1)]int
	cells, offsets := f.cells, room[:len(f.moves)]
	for k, d := range f.moves {
		offsets[k] = d.Y*f.stride + d.X
	}
	for _, i := range level {
		for k, offset := range offsets {
			n = fieldVisit(cells, next, n, int(i)+offset, mark|uint32(k))
		}
	}
	return n
}

// expandFour is expandOffsets with the loop over Four's moves unrolled.
func (f *Field) expandFour(level, next []int32, mark uint32) (n int) {
	cells, stride := f.cells, f.stride
	for _, cell := range level {
		i := int(cell)
		n = fieldVisit(cells, next, n, i-stride, mark)
		n = fieldVisit(cells, next, n, i-1, mark|1)
		n = fieldVisit(cells, next, n, i+1, mark|2)
		n = fieldVisit(cells, next, n, i+stride, mark|3)
	}
	return n
}

// expandNoCut takes a diagonal only if neither cell beside it is closed. Few
// diagonal neighbors are new, so it asks that first. The moves are numbered:
//
//	4 0 5
//	1 . 2
//	6 3 7
func (f *Field) expandNoCut(level, next []int32, mark uint32) (n int) {
	cells, stride := f.cells, f.stride
	for _, cell := range level {
		i := int(cell)
		above, below := i-stride, i+stride
		n = fieldVisit(cells, next, n, above, mark)
		n = fieldVisit(cells, next, n, i-1, mark|1)
		n = fieldVisit(cells, next, n, i+1, mark|2)
		n = fieldVisit(cells, next, n, below, mark|3)
		if cells[above-1] == fieldUnreached && cells[above] != fieldClosed && cells[i-1] != fieldClosed {
			n = fieldVisit(cells, next, n, above-1, mark|4)
		}
		if cells[above+1] == fieldUnreached && cells[above] != fieldClosed && cells[i+1] != fieldClosed {
			n = fieldVisit(cells, next, n, above+1, mark|5)
		}
		if cells[below-1] == fieldUnreached && cells[below] != fieldClosed && cells[i-1] != fieldClosed {
			n = fieldVisit(cells, next, n, below-1, mark|6)
		}
		if cells[below+1] == fieldUnreached && cells[below] != fieldClosed && cells[i+1] != fieldClosed {
			n = fieldVisit(cells, next, n, below+1, mark|7)
		}
	}
	return n
}

// fieldVisit marks cell i and lists it as next[n], if it is open and new.
// It returns the length of the list.
func fieldVisit(cells []uint32, next []int32, n, i int, mark uint32) int {
	if cells[i] == fieldUnreached {
		cells[i], next[n] = mark, int32(i)
		n++
	}
	return n
}

// expandRough is fieldSearch.expand under Four with no branch on a cell, nor at a level's
// end. Every neighbor is written to the queue, and the tail moves past those that are new.
func (s *fieldSearch) expandRough(f *Field, end uint32) {
	cells, stride := f.cells, f.stride
	queue, head, tail := s.queue, s.head, s.tail
	visit := func(i int, mark uint32) {
		cell := cells[i]
		queue[tail] = int32(i)
		tail += int(pack.Bit(cell == fieldUnreached))
		if cell == fieldUnreached { // a conditional move
			cell = mark
		}
		cells[i] = cell
	}
	for ; head < tail && tail+4 <= len(queue) && cells[queue[head]] < end; head++ {
		i := int(queue[head])
		mark := nextMark(cells[i], 2)
		visit(i-stride, mark)
		visit(i-1, mark|1)
		visit(i+1, mark|2)
		visit(i+stride, mark|3)
	}
	s.head, s.tail = head, tail
}
