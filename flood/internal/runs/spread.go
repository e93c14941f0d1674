package runs

import (
	"image"
	"math/bits"

	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/container/pool"
)

// Spread marks in reached, which is clear, the cells of open that are joined to a seed.
// It is a scan-line seed fill (Heckbert, "A seed fill algorithm", Graphics Gems, 1990)
// whose unit is the word: a visit fills every run of one word that holds a seed, and
// leaves seeds in the words round it. It touches only those words.
//
// A winding region brings it back to each word many times. If that region is
// large too, labeling finds it sooner, so Spread gives up and reports false.
func Spread(reached, open *bitplane.Plane, shape Shape, seeds []image.Point) bool {
	if open.W <= 64 && open.H <= 64 {
		var pending uint64
		for _, p := range seeds {
			reached.Set(p.X, p.Y)
			pending |= 1 << p.Y
		}
		if open.W <= 8 && open.H <= 8 {
			spreadWord(reached.Words, open.Words, shape)
		} else {
			spreadRows(reached.Words, open.Words, pending, shape)
		}
		return true
	}
	memory := queues.Get()
	s := spreader{open: open.Words, reached: reached.Words, stride: open.Stride}
	s.rising, s.falling = shape.diagonals()
	s.queue, s.wave = memory[0][:0], memory[1]
	for _, p := range seeds {
		s.offer(p.Y*s.stride+p.X>>6, p.X>>6, 1<<(uint(p.X)&63))
	}
	done := s.run()
	memory[0], memory[1] = s.queue, s.wave
	queues.Put(memory)
	return done
}

var queues pool.Of[[2][]visit]

// diagonals returns all ones for each diagonal that joins cells, and otherwise 0.
func (s Shape) diagonals() (rising, falling uint64) {
	return -pack.Bit(s >= Hex), -pack.Bit(s == Eight)
}

// A spreader marks cells as reached when it queues them, so each is queued once.
type spreader struct {
	open, reached   []uint64
	stride          int
	rising, falling uint64  // all ones if that diagonal joins cells
	queue, wave     []visit // the next wave of visits, and this one
	words           int     // how many have been reached
}

// A visit is newly reached cells, whole runs as far as their word goes, whose
// neighbors are yet to be offered.
type visit struct {
	at, column int // the word's index in the plane, and in its row
	cells      uint64
}

// offer reaches the runs of word at that hold any of cells, if there is such a word.
func (s *spreader) offer(at, column int, cells uint64) {
	if uint(at) < uint(len(s.open)) {
		if free := s.open[at] &^ s.reached[at]; free&cells != 0 {
			s.claim(at, column, free, free&cells)
		}
	}
}

func (s *spreader) claim(at, column int, free, seeds uint64) {
	cells := fillRuns(free, seeds)
	s.words += int(pack.Bit(s.reached[at] == 0))
	s.reached[at] |= cells
	s.queue = append(s.queue, visit{at, column, cells})
}

// run works in waves, not depth first: the visits of a wave do not wait on each
// other's loads, and the queue stays as short as the front. It reports
// false if it gave up.
func (s *spreader) run() bool {
	for visits := 0; len(s.queue) > 0; visits += len(s.wave) {
		// BenchmarkReach set these bounds, and TestReachAlongWindingPaths crosses them.
		if visits > len(s.open)/8+16 && visits > 2*s.words {
			return false
		}
		s.wave, s.queue = s.queue, s.wave[:0]
		for _, v := range s.wave {
			up, down, c := v.at-s.stride, v.at+s.stride, v.cells
			s.offer(up, v.column, c|c<<1&s.rising|c>>1&s.falling)
			s.offer(down, v.column, c|c>>1&s.rising|c<<1&s.falling)
			if c&1 != 0 && v.column > 0 {
				const east = 1 << 63
				s.offer(v.at-1, v.column-1, east)
				s.offer(up-1, v.column-1, east&s.falling)
				s.offer(down-1, v.column-1, east&s.rising)
			}
			if c>>63 != 0 && v.column+1 < s.stride {
				s.offer(v.at+1, v.column+1, 1)
				s.offer(up+1, v.column+1, 1&s.rising)
				s.offer(down+1, v.column+1, 1&s.falling)
			}
		}
	}
	return true
}

// fillRuns returns the runs of free that hold a bit of seeds. Adding a seed to a
// run carries to the run's eastern end. Carries do not go west, so any run that
// goes on that way is extended by counting zeros.
func fillRuns(free, seeds uint64) uint64 {
	cells := (free+seeds^free)&free | seeds
	for west := cells >> 1 & free &^ cells; west != 0; west &= west - 1 {
		below := west ^ (west - 1)
		cells |= below &^ (1<<bits.Len64(below&^free) - 1)
	}
	return cells
}
