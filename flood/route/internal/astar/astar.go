// Package astar finds cheapest routes on any graph with costs, by A* (Hart, Nilsson
// and Raphael, "A formal basis for the heuristic determination of minimum cost paths",
// 1968). With no goals, that is Dijkstra's algorithm. Every job follows one outline:
//
//	queue the seeds
//	until the queue is empty:
//		take a batch of the cells with the lowest keys    (queue.go)
//		expand each: offer its neighbors a route by it    (search.go, exits.go)
//		give each neighbor that has improved a key, and queue it
//
// A cell's key is its cost so far, plus a part of the cost still to come. No step
// lowers the key, so in the order of the keys each cell is expanded once. The jobs differ
// in their seeds, their keys and what they keep:
//
//   - a [Router] finds one route, and stops once no key is below its cost;
//   - a [Grower] finds every route within a budget, and keeps them as a [Tree];
//   - a [Repairer] mends a Tree after edits to the map.
//
// Sums are float64s. Where one turns out to be so large that it absorbs a step, the
// job is done again with exact sums (exact.go).
package astar

import (
	"image"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// Jobs holds the jobs for one map, which share their working memory.
type Jobs struct {
	search
	Router   Router
	Grower   Grower
	Repairer Repairer
}

// NewJobs returns the jobs for m. Their Map may later be set to an equal copy.
func NewJobs(m *Map) *Jobs {
	j := &Jobs{search: search{Map: m, nodes: make([]node, m.Stepper.W*m.Stepper.H)}}
	j.exact.search, j.Router.search, j.Grower.search, j.Repairer.search = &j.search, &j.search, &j.search, &j.search
	return j
}

// A Map is what a search reads. A cell's index is its place in reading order.
type Map struct {
	Stepper  stepper.Stepper // with the moves of Metric
	Features feature.Set
	Metric   *metric.Metric
	Costs    []float64 // by index; nil is 1 everywhere
	Mean     bool      // a step pays for half of each of its cells, and not for the one that it enters

	Cheapest, Dearest float64 // bounds on the costs of the open cells
}

// Index returns the index of p, or for a move, how it changes an index.
func (m *Map) Index(p image.Point) int { return p.Y*m.Stepper.W + p.X }

// Point returns the cell with an index.
func (m *Map) Point(i int32) image.Point {
	return image.Pt(int(uint32(i)%uint32(m.Stepper.W)), int(uint32(i)/uint32(m.Stepper.W)))
}

// Cost returns the cost of the cell with an index.
func (m *Map) Cost(i int) float64 {
	if m.Costs == nil {
		return 1
	}
	return m.Costs[i]
}

// Two sums tie if they differ by less than these parts of a sum and of the cheapest step.
// TestOpenGroundDoesNotFlood has such sums, and TestSmallDifferencesAreNoTies the others.
const tieOfSum, tieOfStep = 0x1p-42, 0x1p-20

// Tie returns by how much two sums of about this magnitude may differ, and yet count as equal.
func (m *Map) Tie(magnitude float64) float64 {
	return min(float64(magnitude*tieOfSum), float64(m.Cheapest*tieOfStep))
}
