package tiling

import (
	"math/bits"

	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/work/budget"
)

// A walk is backtracking on a stack of its own. It lays and lifts tiles on one bitset of
// the board, so a step does not pay for the size of the frontier. It can remember the states
// that led to no tiling, and then never costs much more than a count, apart from what it finds.
type walk struct {
	*Problem
	pace budget.Pacer

	covered []uint64 // bit y*width+x; the bits before the first free cell are never read
	state   []uint64 // a state and then a cell; its counters are current, and key fills in the rest
	first   int32    // the cell that the walk began at
	frames  []frame
	untried []uint64 // a set of shapes for each frame
	path    []move
	dead    *table // of keys; nil remembers none

	steps, lastFound int64
}

// A frame is a free cell, and the shape that lies on it now, or -1.
type frame struct {
	move
	began          int64  // the step that came to the cell
	slack, counter uint64 // the words of the state that laying the shape changed, as they were
}

// An outcome is why a walk has stopped.
type outcome int

const (
	paused outcome = iota
	tiled
	exhausted
)

// minDeadSteps is the least that a dead state must have cost to be worth remembering.
// TestTilingsRememberDeadEnds crosses it.
const minDeadSteps = 16

// newWalk returns a walk from the empty board, which remembers its dead ends.
func (p *Problem) newWalk() *walk {
	w := &walk{Problem: p, pace: p.budget.Pacer(), dead: &table{keyWords: p.stateWords + 1, recordWords: p.stateWords + 1}}
	w.begin(0, p.start())
	return w
}

// begin sets w to complete a state at a cell. If w has been used, it must be
// exhausted, and have begun no later on the board.
func (w *walk) begin(cell int32, state []uint64) {
	if w.state == nil {
		size := w.board.Bounds().Size()
		w.covered = budget.Make[uint64](w.budget, size.X*size.Y/64+w.frontierWords+1)
		w.state = budget.Make[uint64](w.budget, w.stateWords+1)
	}
	w.first, w.steps, w.lastFound = cell, 0, 0
	copy(w.state, state)
	if int(cell) < len(w.cells) {
		clear(w.covered[w.cells[cell]>>6:][:w.frontierWords+1])
		w.toggle(cell, state[:w.frontierWords])
	}
}

// next goes on for about the given number of steps. If it finds a tiling, moves has it.
func (w *walk) next(steps int64) outcome {
	for began := w.steps; w.steps-began < steps; {
		if w.steps > 0 && !w.layNext() {
			return exhausted
		}
		w.steps++
		w.pace.Tick(w.stepWork)
		cell := w.firstFree()
		if int(cell) == len(w.cells) {
			w.lastFound = w.steps
			return tiled
		}
		w.push(cell)
	}
	return paused
}

// moves lends the moves that have been made.
func (w *walk) moves() []move {
	w.path = budget.Grow(w.budget, w.path[:0], len(w.frames))
	for i := range w.frames {
		w.path = append(w.path, w.frames[i].move)
	}
	return w.path
}

// firstFree returns the first cell that is not covered, or the number of cells.
func (w *walk) firstFree() int32 {
	from := w.first
	if len(w.frames) > 0 {
		from = w.frames[len(w.frames)-1].cell + 1
	}
	for i, at := range w.cells[from:] {
		if w.covered[at>>6]>>(at&63)&1 == 0 {
			return from + int32(i)
		}
	}
	return int32(len(w.cells))
}

// push adds a frame for a free cell, unless that is a dead end.
func (w *walk) push(cell int32) {
	top := len(w.frames) * w.setWords
	w.untried = budget.Grow(w.budget, w.untried[:top], w.setWords)[:top+w.setWords]
	if !w.options(w.untried[top:], cell, w.state, w.covered, int(w.cells[cell])) {
		return
	}
	if w.dead == nil || w.dead.len == 0 || !w.dead.has(w.key(cell)) {
		w.frames = budget.Append(w.budget, w.frames, frame{move: move{cell, -1}, began: w.steps})
	}
}

// layNext backs up to the latest frame with a shape to try, and lays that shape. It
// reports whether there was one.
func (w *walk) layNext() bool {
	for top := len(w.frames) - 1; top >= 0; top-- {
		f := &w.frames[top]
		if f.shape >= 0 {
			w.lift(f)
		}
		if f.shape = w.takeNeediest(w.untried[top*w.setWords:][:w.setWords]); f.shape >= 0 {
			w.lay(f)
			return true
		}
		if w.dead != nil && f.began > w.lastFound && w.steps-f.began >= minDeadSteps {
			w.remember(w.key(f.cell))
		}
		w.frames = w.frames[:top]
	}
	return false
}

func (w *walk) lay(f *frame) {
	s := &w.shapes[f.shape]
	w.toggle(f.cell, s.frontier)
	if k := &w.kinds[s.kind]; w.stateWords > w.frontierWords {
		f.slack, f.counter = w.state[w.frontierWords], w.state[k.at]
		w.tally(w.state, k)
	}
}

func (w *walk) lift(f *frame) {
	s := &w.shapes[f.shape]
	w.toggle(f.cell, s.frontier)
	if w.stateWords > w.frontierWords {
		w.state[w.frontierWords], w.state[w.kinds[s.kind].at] = f.slack, f.counter
	}
}

// toggle covers or frees the cells of a frontier that starts at cell.
func (w *walk) toggle(cell int32, frontier []uint64) {
	at := w.cells[cell]
	covered, shift := w.covered[at>>6:], uint(at&63)
	for i, word := range frontier {
		covered[i] ^= word << shift
		covered[i+1] ^= word >> 1 >> (63 - shift)
	}
	w.pace.Tick(len(frontier))
}

// key lends the state at the first free cell, followed by that cell.
func (w *walk) key(cell int32) []uint64 {
	for i := range w.frontierWords {
		w.state[i] = bitplane.Window(w.covered, int(w.cells[cell])+64*i)
	}
	w.state[w.stateWords] = uint64(cell)
	w.steps += int64(w.stateWords / 16) // a long key takes as long as several steps
	w.pace.Tick(4 * w.stateWords)
	return w.state
}

// remember adds a dead state. A table that is full starts again empty, and twice as
// large if that takes only a small part of the memory that is left.
func (w *walk) remember(key []uint64) {
	if w.dead.isFull() {
		room := max(w.dead.room, 1)
		if larger := max(2*room, 64); w.dead.bytesFor(larger) < w.budget.Left()/4 && larger <= maxTableRoom {
			room = larger
		}
		w.dead.reset(w.budget, room)
	}
	w.dead.add(key)
}

// takeNeediest is takeFirst, but prefers the tile that is furthest from its Min. The
// last cells are then left with a mix of tiles, and not only with the most awkward.
func (w *walk) takeNeediest(set []uint64) int32 {
	var neediest *kind
	most := 0.0
	for i := 0; i < len(w.kinds); i++ {
		if k := &w.kinds[i]; k.min > 0 && k.area > 1 && set[k.word]&k.shapes != 0 {
			if need := 1 - float64(k.in(w.state))/float64(k.min); need > most {
				neediest, most = k, need
			}
		}
	}
	if neediest == nil {
		return takeFirst(set)
	}
	bit := bits.TrailingZeros64(set[neediest.word] & neediest.shapes)
	set[neediest.word] &^= 1 << bit
	return int32(64*neediest.word + bit)
}

// takeFirst removes the lowest member of set and returns it, or -1 if there is none.
func takeFirst(set []uint64) int32 {
	for i, word := range set {
		if word != 0 {
			set[i] &= word - 1
			return int32(64*i + bits.TrailingZeros64(word))
		}
	}
	return -1
}
