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
	leap            image.Point // the longest move along each axis
	byOffsets       bool        // the mask is in the field, and a move is a fixed offset
	rough           bool        // the mask has too many corners for a branch on it to be predicted
	moveBits        int

	// The cells in queue[head:tail] are numbered, and their neighbors may not be.
	queue      []int32
	head, tail int
	inLevel    int // how many from head on are known to be in one level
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
	s.leap = s.LongestMove()
	s.byOffsets = s.features.Within(offsetsSupport) && max(s.leap.X, s.leap.Y) <= fieldMargin
	if kind := raw.Kind(&g.Moves); kind < step.TwoWay {
		s.Moves = predefinedMoves[kind]
	} else {
		s.Moves = straightFirst(s.Moves)
	}
	s.moveBits = bits.Len(uint(max(len(s.Moves), 2) - 1))
}

// A mask with a corner for every roughShare cells, or more, is searched faster with no
// branches. The masks of BenchmarkSmallBoards have that many, and those of BenchmarkDistances fewer.
// TestDistancesAgreeWithPlainSearch has masks of both kinds.
const roughShare = 3

// start gives f the window w, and numbers the sources. They go in the memory of
// queue, which must have room for the distinct ones.
func (s *fieldSearch) start(f *Field, w fieldWindow, sources []image.Point, queue []int32) {
	n, cells := w.len(), f.cells
	if n <= cap(cells) {
		cells = cells[:n]
		clear(cells)
	} else {
		cells = make([]uint32, n)
	}
	f.reset(w, s, cells)
	if s.byOffsets && len(sources) > 0 {
		s.rough = f.copyMask(s.Open) > w.x.length*w.y.length/roughShare
	}
	s.queue = queue[:cap(queue)]
	s.head, s.tail = 0, 0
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
	s.start(f, w, sources, slices.Grow((*memory)[:0], len(sources)+1<<s.moveBits+queueRoom))
	s.expand(f, end)
	for s.head < s.tail && f.cells[s.queue[s.head]] < end { // the queue is full
		s.head, s.tail = 0, copy(s.queue, s.queue[s.head:s.tail])
		s.queue = slices.Grow(s.queue[:s.tail], 2*s.tail+1<<s.moveBits+queueRoom)
		s.queue = s.queue[:cap(s.queue)]
		s.expand(f, end)
	}
	*memory = s.queue
	queues.Put(memory)
	return s.head == s.tail
}

// expand numbers and queues the new neighbors of the first cell in the queue, and then
// of the next. It stops at a cell whose value is end or more, and when the queue is empty,
// or has no room for another cell's neighbors.
//
// It hands an engine some cells of one level. The engine sets each new neighbor to mark
// plus the index of its move, lists them in next, and returns how many there are.
func (s *fieldSearch) expand(f *Field, end uint32) {
	if s.rough && s.features == feature.Four {
		s.expandRough(f, end)
		return
	}
	for s.head < s.tail && f.cells[s.queue[s.head]] < end {
		if s.inLevel == 0 {
			s.inLevel = s.tail - s.head
		}
		next := s.queue[s.tail:]
		level := s.queue[s.head:][:min(s.inLevel, len(next)>>s.moveBits)]
		if len(level) == 0 {
			return
		}
		switch mark := nextMark(f.cells[level[0]], s.moveBits); {
		case !s.byOffsets:
			s.tail += f.expandAny(&s.Stepper, level, next, mark)
		case s.features == feature.Four:
			s.tail += f.expandFour(level, next, mark)
		case s.features == feature.EightNoCut:
			s.tail += f.expandNoCut(level, next, mark)
		default:
			s.tail += f.expandOffsets(level, next, mark)
		}
		s.head += len(level)
		s.inLevel -= len(level)
	}
}

// nextMark returns the value of a cell one step further than the given one, less its move.
func nextMark(cell uint32, moveBits int) uint32 { return cell | (1<<moveBits - 1) + 1 }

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
// It returns roughly the number of corners that the open cells have.
func (f *Field) copyMask(open *bitplane.Plane) (corners int) {
	above := open.Row(f.y.start)
	for y := range f.y.length {
		words, row := open.Row(f.y.start+y), f.cells[(y+f.margin)*f.stride+f.margin:]
		for x := 0; x < f.x.length; x += 64 {
			within := ^uint64(0) >> max(x+64-f.x.length, 0)
			word := bitplane.Window(words, f.x.start+x) & within
			changed := word ^ bitplane.Window(above, f.x.start+x)&within
			corners += bits.OnesCount64(changed ^ changed<<1)
			for at := x; word != 0; at, word = at+8, word>>8 {
				eight := fieldBytes[byte(word)] // by way of a copy, or this is a call to memmove
				*(*[8]uint32)(row[at:]) = eight
			}
		}
		above = words
	}
	return corners
}
