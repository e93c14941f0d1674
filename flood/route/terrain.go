package route

import (
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/flood/route/internal/jump"
	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// maxCells keeps a cell's index in an int32, and the nodes' bytes in an int; see TestErrors.
const maxCells = min(1<<30, 1<<(bits.UintSize-6))

// A terrain is a Finder's own copy of the map. Once it is shared with a clone
// it never changes again, except that its lanes may yet be laid.
type terrain struct {
	ground astar.Map // the steps of graph, and the costs

	graph   grid.Graph // Open is the cells of enabled whose cost is finite
	enabled *grid.Mask // the caller's Open, as SetOpen has left it; with no costs, graph.Open itself

	lanes     *jump.Lanes // nil until laidLanes is called, or if jump-point search cannot serve
	lanesOnce sync.Once

	openCells     int
	cheapest      float64         // the least cost of an open cell, unless edits have removed all such cells
	cheapestCells int             // those at that cost
	byExponent    *[1 << 11]int32 // the open cells, by the exponent bits of their costs; nil with no costs

	fullPatience int // what an edit sets a Finder's patience to

	shared atomic.Bool
}

func newTerrain(g *grid.Graph, opt *Options) (*terrain, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	t := new(terrain) // filled in place: copying its large fields shows in BenchmarkSmallBoard
	t.graph = *g
	if g.Open == nil {
		t.graph.Open = grid.FullMask(g.Bounds().Dx(), g.Bounds().Dy())
	} else {
		t.graph.Open = g.Open.Clone()
	}
	if g.Walls != nil {
		t.graph.Walls = g.Walls.Clone()
	}
	t.enabled, t.openCells = t.graph.Open, t.graph.Open.Count()
	t.cheapest, t.cheapestCells = 1, t.openCells
	t.ground.Cheapest, t.ground.Dearest = 1, 1
	t.ground.Features = feature.Of(*g) &^ feature.NoMask
	t.ground.Metric, t.ground.Mean = metric.New(g, opt.UnitSteps), opt.MeanCost
	t.makeStepper()
	if opt.Cost != nil {
		costs, err := copyCosts(t.graph.Open, opt.Cost)
		if err != nil {
			return nil, err
		}
		t.setCosts(costs)
	}
	t.fullPatience = t.measurePatience()
	return t, nil
}

func (t *terrain) makeStepper() {
	t.ground.Stepper = stepper.Sized(t.graph, t.graph.Open.Bounds().Max)
	t.ground.Stepper.Moves = t.ground.Metric.Moves
}

// laidLanes returns the lanes, or nil if the graph's kind rules out jump-point search.
func (t *terrain) laidLanes() *jump.Lanes {
	t.lanesOnce.Do(func() { t.lanes = jump.NewLanes(t.graph) })
	return t.lanes
}

// copyCosts checks costs, and returns them by index, with +Inf for no data.
func copyCosts(open *grid.Mask, costs *grid.Grid[float64]) ([]float64, error) {
	size := open.Bounds().Size()
	if got := costs.Bounds().Size(); got != size {
		return nil, fmt.Errorf("the graph is %dx%d but Cost is %dx%d", size.X, size.Y, got.X, got.Y)
	}
	own := make([]float64, 0, size.X*size.Y)
	for y := range size.Y {
		for x, cost := range costs.Row(y) {
			if !(cost > 0) {
				if open.Has(image.Pt(x, y)) {
					return nil, badCost(image.Pt(x, y), cost)
				}
				cost = math.Inf(1)
			}
			own = append(own, cost)
		}
	}
	return own, nil
}

func badCost(p image.Point, cost float64) error {
	if cost == 0 {
		return fmt.Errorf("cell %v costs 0; a Finder wants a positive cost, so for free steps use route.Search", p)
	}
	return fmt.Errorf("cell %v costs %v; want a positive cost, or +Inf to close it", p, cost)
}

// clone returns a copy that can be edited. Edits leave the walls and the metric alone.
func (t *terrain) clone() *terrain {
	c := &terrain{ground: t.ground, graph: t.graph, openCells: t.openCells, cheapest: t.cheapest, cheapestCells: t.cheapestCells, fullPatience: t.fullPatience}
	c.graph.Open = t.graph.Open.Clone()
	c.enabled = c.graph.Open
	if t.ground.Costs != nil {
		counts := *t.byExponent
		c.ground.Costs, c.enabled, c.byExponent = slices.Clone(t.ground.Costs), t.enabled.Clone(), &counts
	}
	c.makeStepper()
	return c
}

// setCosts gives t its first costs.
func (t *terrain) setCosts(costs []float64) {
	t.ground.Costs, t.enabled, t.byExponent = costs, t.enabled.Clone(), new([1 << 11]int32)
	t.surveyCosts()
}

// surveyCosts counts the open cells afresh, once it has closed those that cost +Inf.
func (t *terrain) surveyCosts() {
	t.openCells, t.cheapest, t.cheapestCells = 0, math.Inf(1), 0
	t.ground.Cheapest, t.ground.Dearest = math.Inf(1), 0
	clear(t.byExponent[:])
	open := t.ground.Stepper.Open
	for y := range open.H {
		for x, cost := range t.ground.Costs[y*open.W:][:open.W] {
			if cost > math.MaxFloat64 {
				open.Clear(x, y)
			} else if open.Has(x, y) {
				t.count(cost, 1)
			}
		}
	}
}

// count notes that there is one more (1) or one fewer (-1) open cell at a cost.
func (t *terrain) count(cost float64, change int) {
	if cost < t.cheapest {
		t.cheapest, t.cheapestCells = cost, 0
	}
	if cost == t.cheapest {
		t.cheapestCells += change
	}
	if cost < t.ground.Cheapest {
		t.ground.Cheapest = cost
	}
	if cost > t.ground.Dearest {
		t.ground.Dearest = cost
	}
	t.openCells += change
	if t.byExponent != nil {
		t.byExponent[exponent(cost)] += int32(change)
	}
}

// tightenBounds brings the bounds on the costs to within a factor of 2 of the truth, with no look at the map.
func (t *terrain) tightenBounds() {
	if t.byExponent == nil || t.openCells == 0 {
		return
	}
	for e := exponent(t.ground.Cheapest); t.byExponent[e] == 0; e++ {
		t.ground.Cheapest = math.Float64frombits((e + 1) << 52)
	}
	for e := exponent(t.ground.Dearest); t.byExponent[e] == 0; e-- {
		t.ground.Dearest = math.Float64frombits(e<<52 - 1)
	}
}

func exponent(cost float64) uint64 { return math.Float64bits(cost) >> 52 % (1 << 11) }
