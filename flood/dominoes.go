package flood

// Maximum bipartite matching by first-in, first-out push-relabel, with a greedy
// start and global relabeling (Kaya, Langguth, Manne and Uçar, "Push-relabel based
// algorithms for the maximum transversal problem", Computers & Operations
// Research 40, 2013).

import (
	"image"
	"math"

	"example.com/gridsearch.git/grid"
)

// Dominoes returns a largest set of disjoint pairs of cells of m that share a
// side. The dominoes tile m if there are m.Count()/2 of them and that is whole.
// They come in reading order of their first cells, and a domino's first cell is
// its left or upper one. A nil or empty mask has none.
//
// This is a maximum bipartite matching, found by push-relabel. It holds up to
// about 20 bytes for each cell of the grid. The time is close to linear on
// random boards, and at worst quadratic.
func Dominoes(m *grid.Mask) [][2]image.Point {
	if m == nil || m.Bounds().Empty() {
		return nil
	}
	b := newMatching(m)
	b.pushRelabel(b.greedy())
	dominoes := make([][2]image.Point, 0, b.pairs())
	for p := range m.All() {
		switch b.mate[b.index(p)] {
		case east:
			dominoes = append(dominoes, [2]image.Point{p, {p.X + 1, p.Y}})
		case south:
			dominoes = append(dominoes, [2]image.Point{p, {p.X, p.Y + 1}})
		}
	}
	return dominoes
}

// A side says where a cell's partner is. The opposite of s is s^1.
type side uint8

const (
	east side = iota
	west
	south
	north
	single // an open cell with no partner
	absent // not a cell of the board
)

const unreachable = math.MaxUint32

// A matching pairs black cells with white ones. The board has a rim of absent
// cells and an odd stride, so a cell is black exactly when its index is even.
//
// Each white cell has a height: a lower bound on how many black cells must
// change partner before it is free. A single black cell takes its lowest
// neighbor, whose old partner becomes single in turn.
type matching struct {
	stride int
	step   [4]int // by side
	mate   []side
	height []uint32 // by index/2
	queue  []int    // for relabel
}

func newMatching(m *grid.Mask) *matching {
	size := m.Bounds().Max
	stride := (size.X + 1) | 1
	b := &matching{stride: stride, step: [4]int{1, -1, stride, -stride}, mate: make([]side, stride*(size.Y+2))}
	b.height = make([]uint32, len(b.mate)/2+1)
	for i := range b.mate {
		b.mate[i] = absent
	}
	for p := range m.All() {
		b.mate[b.index(p)] = single
	}
	return b
}

func (b *matching) index(p image.Point) int { return (p.Y+1)*b.stride + p.X }

func (b *matching) pair(cell int, s side) { b.mate[cell], b.mate[cell+b.step[s]] = s, s^1 }

func (b *matching) pairs() (n int) {
	for _, s := range b.mate {
		if s == east || s == south {
			n++
		}
	}
	return n
}

// greedy pairs cells in reading order, and returns the black ones left single.
func (b *matching) greedy() (singles []int) {
	for cell := range b.mate {
		switch {
		case b.mate[cell] != single:
		case b.mate[cell+1] == single:
			b.pair(cell, east)
		case b.mate[cell+b.stride] == single:
			b.pair(cell, south)
		case cell%2 == 0:
			singles = append(singles, cell)
		}
	}
	return singles
}

// pushRelabel serves the single black cells first in, first out, until each has
// a partner or can reach no free white cell.
func (b *matching) pushRelabel(singles []int) {
	pushesLeft := 0
	for len(singles) > 0 {
		evicted := singles[:0]
		for _, black := range singles {
			if pushesLeft == 0 {
				b.relabel()
				// BenchmarkDominoes set this period, and TestDominoesThatNeedRelabeling crosses it.
				pushesLeft = len(b.height)
			}
			pushesLeft--
			if old, ok := b.push(black); ok {
				evicted = append(evicted, old)
			}
		}
		singles = evicted
	}
}

// push gives black its lowest neighbor, and returns the cell that this evicts.
func (b *matching) push(black int) (evicted int, ok bool) {
	best, lowest, second := single, uint32(unreachable), uint32(unreachable)
	for s, step := range b.step {
		if h := b.height[(black+step)/2]; h < lowest {
			best, lowest, second = side(s), h, lowest
		} else {
			second = min(second, h)
		}
	}
	if best == single {
		return 0, false
	}
	white := black + b.step[best]
	if old := b.mate[white]; old != single {
		evicted, ok = white+b.step[old], true
		b.mate[evicted] = single
	}
	b.pair(black, best)
	b.height[white/2] = min(second, unreachable-1) + 1 // to free it, black must move to another
	return evicted, ok
}

// relabel makes every height exact, by a breadth-first search from the free
// white cells. Between searches, heights only creep up.
func (b *matching) relabel() {
	queue := b.queue[:0]
	for white := 1; white < len(b.mate); white += 2 {
		b.height[white/2] = unreachable
		if b.mate[white] == single {
			b.height[white/2] = 0
			queue = append(queue, white)
		}
	}
	for head := 0; head < len(queue); head++ {
		white := queue[head]
		for _, step := range b.step {
			if s := b.mate[white+step]; s < single {
				if next := white + step + b.step[s]; b.height[next/2] == unreachable {
					b.height[next/2] = b.height[white/2] + 1
					queue = append(queue, next)
				}
			}
		}
	}
	b.queue = queue
}
