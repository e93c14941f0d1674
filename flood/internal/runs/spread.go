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
	rising, falling := -pack.Bit(shape >= Hex), -pack.Bit(shape == Eight)
	if open.W <= 64 && open.H <= 64 {
		var pending uint64
		for _, p := range seeds {
			reached.Set(p.X, p.Y)
			pending |= 1 << p.Y
		}
		spreadRows(reached.Words, open.Words, pending, rising, falling)
		return true
	}
	memory := queues.Get()
	s := spreader{open: open.Words, reached: reached.Words, stride: open.Stride, rising: rising, falling: falling}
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

// spreadRows is Spread for up to 64 rows of one word, where the queue is a word too.
// Bit y of pending says that reached[y] has seeds whose runs are yet to be filled.
// The first and last rows stand in for their own missing neighbors, which adds nothing.
func spreadRows(reached, open []uint64, pending, rising, falling uint64) {
	open = open[:len(reached)]
	for pending != 0 {
		y := bits.TrailingZeros64(pending)
		row := fillRuns(open[y], reached[y])
		reached[y] = row
		up, down := max(y-1, 0), min(y+1, len(open)-1)
		above := (row | row<<1&rising | row>>1&falling) & open[up] &^ reached[up]
		below := (row | row>>1&rising | row<<1&falling) & open[down] &^ reached[down]
		reached[up] |= above
		reached[down] |= below
		pending = pending&(pending-1) | pack.Bit(above != 0)<<(up&63) | pack.Bit(below != 0)<<(down&63)
	}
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
