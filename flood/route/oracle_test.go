package route

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// A model is the map that a Finder should hold, with plain searches of it.
type model struct {
	base       grid.Graph // all but Open counts
	enabled    *grid.Mask
	costs      *grid.Grid[float64]
	unit, mean bool
}

// newModel returns the model of g, with every cost 1.
func newModel(g grid.Graph) model {
	size := g.Bounds().Size()
	m := model{base: g, enabled: grid.NewMask(size.X, size.Y), costs: grid.New[float64](size.X, size.Y)}
	for p := range m.costs.All() {
		m.enabled.Set(p, g.Has(p))
		m.costs.Set(p, 1)
	}
	return m
}

// drawFinder draws costs for g, and returns a Finder with its model.
func drawFinder(t *rapid.T, g grid.Graph) (*Finder, model) {
	m := newModel(g)
	palette := rapid.SampledFrom([][]float64{
		nil, {1, 2, 5}, nil, {0.1, 0.3, 1, math.Inf(1)}, {0.25}, {3, 3, 3, math.Inf(1)}, {1, 1, 1, 1, 1.001, 0.999}, {1e-3, 1, 1e6},
	}).Draw(t, "costs")
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "cost seed"), 0))
	m.unit = rapid.Bool().Draw(t, "unit steps")
	m.mean = rapid.Bool().Draw(t, "mean cost")
	opt := &Options{UnitSteps: m.unit, MeanCost: m.mean}
	if palette != nil {
		for p := range m.costs.All() {
			m.costs.Set(p, palette[rng.IntN(len(palette))])
		}
		opt.Cost = m.costs
	}
	f, err := NewFinder(g, opt)
	if err != nil {
		t.Fatal(err)
	}
	return f, m
}

func mustFinder(tb testing.TB, g grid.Graph, opt *Options) *Finder {
	tb.Helper()
	f, err := NewFinder(g, opt)
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

type query func(from image.Point, goals ...image.Point) (Path, error)

// searchBy goes straight to one engine, and then to A* if need be.
func searchBy(f *Finder, by engine, spend func(work int) bool, from image.Point, goals []image.Point) Path {
	f.begin(from, math.Inf(1))
	f.goals = append(f.goals, goals...)
	cells, cost := f.searchBy(by, spend, spend)
	return Path{Cells: cells, Cost: cost}
}

// forced is like FindNearest, but by one engine.
func forced(f *Finder, by engine) query {
	return func(from image.Point, goals ...image.Point) (Path, error) {
		if path := searchBy(f, by, func(int) bool { return true }, from, goals); path.Cells != nil {
			return path, nil
		}
		return Path{}, ErrNoPath
	}
}

// workOf returns the work that an engine reports on its way to a goal, in cells of A*.
func workOf(t *testing.T, f *Finder, by engine, from image.Point, goals ...image.Point) int {
	t.Helper()
	total := 0
	if searchBy(f, by, func(work int) bool { total += work; return true }, from, goals).Cells == nil {
		t.Fatalf("no route from %v to %v", from, goals)
	}
	return total / astar.CellWork
}

var jumpMoves = []grid.Neighborhood{grid.EightNoCut, grid.Four, grid.Eight}

// drawJumpGraph draws a graph of a kind that jump-point search serves.
func drawJumpGraph(t *rapid.T, w, h int) grid.Graph {
	moves := rapid.SampledFrom(jumpMoves).Draw(t, "moves")
	return grid.Graph{Open: gridtest.Mask(t, w, h), Moves: moves}
}

func (m model) clone() model {
	return model{m.base, m.enabled.Clone(), m.costs.Clone(), m.unit, m.mean}
}

func (m model) graph() grid.Graph {
	g := m.base
	g.Open = m.enabled.AndNot(grid.Select(m.costs, math.Inf(1)))
	return g
}

// steps returns the cost of each step from p.
func (m model) steps(g grid.Graph, p image.Point) map[image.Point]float64 {
	steps := map[image.Point]float64{}
	for _, move := range g.Moves.Steps() {
		q, ok := oracle.Step(g, p, move)
		if !ok {
			continue
		}
		cost := m.costs.At(q)
		if m.mean {
			cost = (cost + m.costs.At(p)) / 2
		}
		if !m.unit && !g.Moves.Equal(grid.Hex) {
			cost *= math.Hypot(float64(move.X), float64(move.Y))
		}
		if old, ok := steps[q]; !ok || cost < old {
			steps[q] = cost
		}
	}
	return steps
}

// costsFrom returns the cost of the cheapest route from start to each cell that has one.
func (m model) costsFrom(start image.Point) map[image.Point]float64 {
	g := m.graph()
	return dijkstra(func(p image.Point) map[image.Point]float64 { return m.steps(g, p) }, start)
}

// costsTo returns the cost of the cheapest route to a goal from each cell that has one.
func (m model) costsTo(goals []image.Point) map[image.Point]float64 {
	return dijkstra(m.stepsInto(), goals...)
}

// stepsInto returns a function that gives the cost of each step into a cell.
func (m model) stepsInto() func(image.Point) map[image.Point]float64 {
	g, into := m.graph(), map[image.Point]map[image.Point]float64{}
	for _, p := range oracle.Cells(g) {
		for q, cost := range m.steps(g, p) {
			if into[q] == nil {
				into[q] = map[image.Point]float64{}
			}
			into[q][p] = cost
		}
	}
	return func(p image.Point) map[image.Point]float64 { return into[p] }
}

func dijkstra(steps func(image.Point) map[image.Point]float64, starts ...image.Point) map[image.Point]float64 {
	pending := map[image.Point]float64{}
	for _, p := range starts {
		pending[p] = 0
	}
	return dijkstraFrom(steps, pending)
}

func dijkstraFrom(steps func(image.Point) map[image.Point]float64, pending map[image.Point]float64) map[image.Point]float64 {
	done := map[image.Point]float64{}
	for len(pending) > 0 {
		next, least := image.Point{}, math.Inf(1)
		for p, cost := range pending {
			if cost < least {
				next, least = p, cost
			}
		}
		done[next] = least
		delete(pending, next)
		for q, step := range steps(next) {
			_, final := done[q]
			if old, ok := pending[q]; !final && (!ok || least+step < old) {
				pending[q] = least + step
			}
		}
	}
	return done
}

// gap returns the distance by which Approach judges closeness.
func (m model) gap(p, q image.Point) float64 {
	least, size := math.Inf(1), m.base.Bounds().Size()
	for i := -2; i <= 2; i++ {
		for j := -2; j <= 2; j++ {
			if i != 0 && !m.base.WrapX || j != 0 && !m.base.WrapY {
				continue
			}
			x, y := float64(q.X-p.X+i*size.X), float64(q.Y-p.Y+j*size.Y)
			if m.base.Moves.Equal(grid.Hex) {
				least = min(least, (math.Abs(x)+math.Abs(y)+math.Abs(x+y))/2)
			} else {
				least = min(least, math.Sqrt(x*x+y*y))
			}
		}
	}
	return least
}

// checkPath fails unless path starts at from, takes only legal steps, and both
// claims and has the wanted cost. It returns the last cell.
func (m model) checkPath(t rapid.TB, path Path, from image.Point, want float64) image.Point {
	t.Helper()
	if len(path.Cells) == 0 || path.Cells[0] != from {
		t.Fatalf("path %v does not start at %v", path.Cells, from)
	}
	g, sum := m.graph(), 0.0
	for i, q := range path.Cells[1:] {
		cost, ok := m.steps(g, path.Cells[i])[q]
		if !ok {
			t.Fatalf("path %v has no way from %v to %v", path.Cells, path.Cells[i], q)
		}
		sum += cost
	}
	if !same(sum, want) || !same(path.Cost, want) {
		t.Fatalf("path %v costs %v and claims %v, want %v", path.Cells, sum, path.Cost, want)
	}
	return path.Cells[len(path.Cells)-1]
}

func same(a, b float64) bool { return math.Abs(a-b) <= 1e-12*max(math.Abs(a), math.Abs(b)) }
