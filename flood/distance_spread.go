package flood

// Breadth-first search from many sources, which on a grid is Lee's algorithm
// ("An algorithm for path connections and its applications", IRE Transactions
// on Electronic Computers, 1961).
//
// Cells wait in a first-in, first-out queue, so a field is filled a level at a time:
// the cells at n+1 steps are the neighbors of those at n that have no number yet.
//
//	0 1 # .      0 1 # .
//	1 . . .  ->  1 2 . .
//	. # . .      2 # . .
//
// Each level lists the cells of the first source first, then those of the
// second, and so on, which is why a tie goes to the source listed first.
// In the same way, a tie between paths goes to the one that takes the earlier
// move where they part. Straight moves are tried first, so over open ground a path
// goes straight for as long as it can, and then diagonally.
//
// Where only the mask can stop a step, it is first copied into the field, so
// that a move is a fixed offset and one load answers "inside, open and new?".
// Walls, wrapping, Allow and long leaps ask the stepper instead.

import (
	"image"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/step"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// A fieldSearch fills a Field.
type fieldSearch struct {
	stepper.Stepper // with its moves straight ones first
	features        feature.Set
	byOffsets       bool // the mask is in the field, and a move is a fixed offset
	moveBits        int

	// The cells in queue[head:tail] are numbered, and their neighbors may not be.
	queue      []int32
	head, tail int
}

// offsetsSupport is what the engines that step by fixed offsets support.
const offsetsSupport = feature.AnyMoves

// straightFirst returns the steps with those along a row or a column first.
func straightFirst(steps []image.Point) []image.Point {
	slanted := func(d image.Point) int { return int(pack.Bit(d.X != 0 && d.Y != 0)) }
	return slices.SortedStableFunc(slices.Values(steps), func(c, d image.Point) int { return slanted(c) - slanted(d) })
}

// predefinedMoves holds the straightFirst steps of the predefined neighborhoods.
var predefinedMoves = func() (byKind [step.TwoWay][]image.Point) {
	for _, n := range []grid.Neighborhood{grid.Four, grid.Eight, grid.EightNoCut, grid.Hex, grid.Knight} {
		byKind[raw.Kind(&n)] = straightFirst(n.Steps())
	}
	return byKind
}()

// prepare readies s for the valid graph g.
func (s *fieldSearch) prepare(g grid.Graph) {
	s.Stepper, s.features = stepper.Sized(g, g.Bounds().Max), feature.Of(g)
	s.byOffsets = s.features.Within(offsetsSupport)
	if kind := raw.Kind(&g.Moves); kind < step.TwoWay {
		s.Moves = predefinedMoves[kind]
	} else {
		leap := s.LongestMove()
		s.Moves, s.byOffsets = straightFirst(s.Moves), s.byOffsets && max(leap.X, leap.Y) <= fieldMargin
	}
	s.moveBits = bits.Len(uint(max(len(s.Moves), 2) - 1))
}

// start gives f the window w, and numbers the sources. They go in the memory of
// queue, which must have room for the distinct ones.
func (s *fieldSearch) start(f *Field, w fieldWindow, sources []image.Point, queue []int32) {
	n, cells := w.stride*(w.y.length+2*fieldMargin), f.cells
	if n <= cap(cells) {
		cells = cells[:n]
		clear(cells)
	} else {
		cells = make([]uint32, n)
	}
	f.reset(w, s, cells)
	if s.byOffsets {
		f.copyMask(s.Open)
	}
	s.queue, s.head, s.tail = queue[:cap(queue)], 0, 0
	for _, p := range sources {
		if i, _ := f.index(p); cells[i] <= fieldUnreached {
			cells[i], s.queue[s.tail] = 1<<s.moveBits, int32(i)
			s.tail++
		}
	}
}

var queues pool.Of[[]int32]

// queueRoom is the room that a queue has beyond three times its cells, so that they
// are seldom moved to its front. TestDistancesOutgrowTheQueue crosses it.
const queueRoom = 1024

// spread fills f out to limit steps. It reports whether that left no cell to expand.
func (s *fieldSearch) spread(f *Field, w fieldWindow, limit int, sources []image.Point) bool {
	memory, end := queues.Get(), uint32(limit+1)<<s.moveBits
	s.start(f, w, sources, slices.Grow((*memory)[:0], len(sources)+len(s.Moves)+queueRoom))
	s.expand(f, end)
	for s.head < s.tail && f.cells[s.queue[s.head]] < end { // the queue is full
		s.head, s.tail = 0, copy(s.queue, s.queue[s.head:s.tail])
		s.queue = slices.Grow(s.queue[:s.tail], 2*s.tail+len(s.Moves)+queueRoom)
		s.queue = s.queue[:cap(s.queue)]
		s.expand(f, end)
	}
	*memory = s.queue
	queues.Put(memory)
	return s.head == s.tail
}

// expand chooses the engine. Each numbers and queues the new neighbors of the first
// cell in the queue, and then of the next. It stops at a cell whose value is end or more,
// and when the queue is empty, or has no room for another cell's neighbors.
func (s *fieldSearch) expand(f *Field, end uint32) {
	switch {
	case !s.byOffsets:
		s.expandAny(f, end)
	case s.features == feature.Four:
		s.expandFour(f, end)
	case s.features == feature.EightNoCut:
		s.expandNoCut(f, end)
	default:
		s.expandOffsets(f, end)
	}
}

// fieldBytes holds the eight cells that each byte of a mask stands for.
var fieldBytes = func() (table [256][8]uint32) {
	for b := range table {
		for bit := range 8 {
			table[b][bit] = uint32(b >> bit & 1 * fieldUnreached)
		}
	}
	return table
}()

// copyMask marks the window's open cells as unreached. The window must not wrap. The last
// eight cells of a row may run past its end, but those are closed, and later rows come later.
func (f *Field) copyMask(open *bitplane.Plane) {
	for y := range f.y.length {
		words, row := open.Row(f.y.start+y), f.cells[(y+fieldMargin)*f.stride+fieldMargin:]
		for x := 0; x < f.x.length; x += 64 {
			word := bitplane.Window(words, f.x.start+x)
			if x+64 > f.x.length {
				word &= bitplane.LastWord(f.x.length)
			}
			for at := x; word != 0; at, word = at+8, word>>8 {
				eight := fieldBytes[byte(word)] // by way of a copy, or this is a call to memmove
				*(*[8]uint32)(row[at:]) = eight
			}
		}
	}
}

// expandAny serves every graph. It needs no mask in the cells.
func (s *fieldSearch) expandAny(f *Field, end uint32) {
	cells, queue, head, tail := f.cells, s.queue, s.head, s.tail
	for ; head < tail && tail+len(s.Moves) <= len(queue) && cells[queue[head]] < end; head++ {
		p, mark := f.point(int(queue[head])), nextMark(cells[queue[head]], s.moveBits)
		for k := range s.Moves {
			q, ok := s.Step(p, k)
			if !ok {
				continue
			}
			if j, _ := f.index(q); cells[j] <= fieldUnreached {
				cells[j], queue[tail] = mark|uint32(k), int32(j)
				tail++
			}
		}
	}
	s.head, s.tail = head, tail
}

// expandOffsets serves any moves that stay within the margin.
func (s *fieldSearch) expandOffsets(f *Field, end uint32) {
	var room [(2*fieldMargin + 1) * (2*fieldMargin + 1)]int
	offsets := room[:len(s.Moves)]
	for k, d := range s.Moves {
		offsets[k] = d.Y*f.stride + d.X
	}
	cells, queue, head, tail := f.cells, s.queue, s.head, s.tail
	for ; head < tail && tail+len(offsets) <= len(queue) && cells[queue[head]] < end; head++ {
		i := int(queue[head])
		mark := nextMark(cells[i], s.moveBits)
		for k, offset := range offsets {
			tail = fieldVisit(cells, queue, tail, i+offset, mark|uint32(k))
		}
	}
	s.head, s.tail = head, tail
}

// expandFour is expandOffsets with the loop over Four's moves unrolled.
func (s *fieldSearch) expandFour(f *Field, end uint32) {
	cells, stride := f.cells, f.stride
	queue, head, tail := s.queue, s.head, s.tail
	for ; head < tail && tail+4 <= len(queue) && cells[queue[head]] < end; head++ {
		i := int(queue[head])
		mark := nextMark(cells[i], 2)
		tail = fieldVisitBlind(cells, queue, tail, i-stride, mark)
		tail = fieldVisitBlind(cells, queue, tail, i-1, mark|1)
		tail = fieldVisitBlind(cells, queue, tail, i+1, mark|2)
		tail = fieldVisitBlind(cells, queue, tail, i+stride, mark|3)
	}
	s.head, s.tail = head, tail
}

// expandNoCut takes a diagonal only if neither cell beside it is closed. Few
// diagonal neighbors are new, so it asks that first. The moves are numbered:
//
//	4 0 5
//	1 . 2
//	6 3 7
func (s *fieldSearch) expandNoCut(f *Field, end uint32) {
	cells, stride := f.cells, f.stride
	queue, head, tail := s.queue, s.head, s.tail
	for ; head < tail && tail+8 <= len(queue) && cells[queue[head]] < end; head++ {
		i := int(queue[head])
		mark := nextMark(cells[i], 3)
		above, below := i-stride, i+stride
		tail = fieldVisit(cells, queue, tail, above, mark)
		tail = fieldVisit(cells, queue, tail, i-1, mark|1)
		tail = fieldVisit(cells, queue, tail, i+1, mark|2)
		tail = fieldVisit(cells, queue, tail, below, mark|3)
		if cells[above-1] == fieldUnreached && cells[above] != fieldClosed && cells[i-1] != fieldClosed {
			tail = fieldVisit(cells, queue, tail, above-1, mark|4)
		}
		if cells[above+1] == fieldUnreached && cells[above] != fieldClosed && cells[i+1] != fieldClosed {
			tail = fieldVisit(cells, queue, tail, above+1, mark|5)
		}
		if cells[below-1] == fieldUnreached && cells[below] != fieldClosed && cells[i-1] != fieldClosed {
			tail = fieldVisit(cells, queue, tail, below-1, mark|6)
		}
		if cells[below+1] == fieldUnreached && cells[below] != fieldClosed && cells[i+1] != fieldClosed {
			tail = fieldVisit(cells, queue, tail, below+1, mark|7)
		}
	}
	s.head, s.tail = head, tail
}

// nextMark returns the value of a cell one step further than the given one, less its move.
func nextMark(cell uint32, moveBits int) uint32 { return cell | (1<<moveBits - 1) + 1 }

// fieldVisit marks cell i and queues it at tail, if it is open and new. It returns the new tail.
func fieldVisit(cells []uint32, queue []int32, tail, i int, mark uint32) int {
	if cells[i] == fieldUnreached {
		cells[i], queue[tail] = mark, int32(i)
		tail++
	}
	return tail
}

// fieldVisitBlind is fieldVisit with no branch.
func fieldVisitBlind(cells []uint32, queue []int32, tail, i int, mark uint32) int {
	cell := cells[i]
	fresh := pack.Bit(cell == fieldUnreached)
	if cell == fieldUnreached {
		cell = mark
	}
	cells[i], queue[tail] = cell, int32(i)
	return tail + int(fresh)
}
