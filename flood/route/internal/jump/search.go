// Package jump finds shortest routes on a plain mask under Four, Eight or EightNoCut,
// 64 cells at a time. Its two engines, jump-point search and Hadlock's algorithm,
// know nothing of costs.
package jump

import (
	"image"
	"math"

	"example.com/gridsearch.git/flood/route/internal/radix"
)

// A Query asks for a route to the nearest of some goals.
type Query struct {
	From      image.Point
	Goals     []image.Point // at least one; a search may reorder them
	Longest   float64       // a route that is much longer is not wanted
	UnitSteps bool
	OpenCells int // on the map
}

// Work is counted in about the time that labeling takes for a word of the mask; see BenchmarkCutOff.
const (
	jumpWork = 128 // to take a jump point
	edgeWork = 8   // to find an edge
	waveWork = 16  // to advance a wave
)

// A Route is its cells, and how many of its steps are diagonal.
type Route struct {
	Cells     []image.Point
	Diagonals int
}

// A Search is the working memory of jump-point search on one map. The zero value is ready.
type Search struct {
	epoch uint32 // a node with a lower one is left from an earlier query

	jumpGraph
	queue radix.Queue[int32] // of ids
}

const (
	headingMask = 0b111  // the heading in which a jump arrived
	isSettled   = 1 << 3 // the cost is final
	epochStep   = 1 << 4
)

// nextEpoch outdates every node, without touching one; see TestEpochWrapsRound.
func (s *Search) nextEpoch() {
	if s.epoch > math.MaxUint32-epochStep {
		s.Forget()
		s.epoch = 0
	}
	s.epoch += epochStep
}
