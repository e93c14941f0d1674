package route

import (
	"errors"
	"fmt"
	"image"
	"math"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/flood/route/internal/jump"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// Options are the settings of a [Finder]. Nil means the defaults.
type Options struct {
	// Cost holds what it costs to enter each cell, for each unit of a step's
	// length. Nil means 1 everywhere. It has the size of the graph, and the
	// cost of an open cell is positive; +Inf closes the cell, so that as a start or goal
	// it is [grid.ErrBlocked]. On a cell that the graph has closed, a no-data value
	// (zero, negative or NaN) counts as +Inf.
	//
	// A huge cost, such as 1e18 for "avoid", hides no other: a route pays it only if it must,
	// and is the cheapest before and after. But a search whose answer passes 2⁴⁰ times the
	// cheapest cost needs exact sums, and takes 10 to 20 times as long; +Inf is quicker.
	Cost *grid.Grid[float64]

	// UnitSteps gives every move length 1, diagonals and leaps too, so that a
	// step costs just what the cell that it enters does.
	UnitSteps bool

	// MeanCost makes a step cost its length times the mean of its two cells' costs,
	// as in the cost distance of a GIS. A route then costs the same both ways.
	MeanCost bool

	_ struct{}
}

// A Path is a route and its cost. It belongs to the caller.
type Path struct {
	// Cells lists every cell of the route in order, both ends included.
	Cells []image.Point

	// Cost is the sum of the steps' costs; the first cell is free unless
	// [Options.MeanCost] is set. It is +Inf if the sum overflows a float64.
	Cost float64

	_ struct{}
}

// ErrNoPath reports that no route leads from the start to the goal.
var ErrNoPath = errors.New("route: no path")

// A Finder answers questions about routes on one map. It keeps its working
// memory between queries, so once it has grown to their size, a query allocates
// only what it returns, and takes time for the cells that it looks at, not for
// the size of the map.
//
// Make one with [NewFinder]; the zero value is of no use. Only one goroutine at
// a time may use it; give each of the others a [Finder.Clone].
type Finder struct {
	*terrain
	components
	journal *journal // nil until the first Field is made

	// The query in hand.
	from    image.Point
	goals   []image.Point
	oneGoal [1]image.Point // the first memory of goals
	budget  float64        // stretched for rounding

	// The engines' working memory, each made when it is first needed.
	cells   *astar.Jobs
	jumps   *jump.Search
	detours *jump.Detours
}

// NewFinder returns a Finder for g. It copies the mask, the walls and the
// costs, so later changes to those do not affect it. It does keep g.Allow,
// which must go on giving the same answers. For doors that open and shut, use
// [Finder.SetOpen]; for steps that depend on the time, or on what a route
// carries, use [Search].
//
// It takes the time of that copy, and the first searches prepare what else they need.
// A Finder holds up to 2 bytes for each cell, 8 more with costs, and up to 30 more for its
// searches, of which it touches only those near its routes. Jump-point search also keeps the
// corners that it has met, at about 100 bytes each, until the next edit. Leaps and Allow add
// about 8 bytes a cell, and a map only a few cells thick can take up to 90.
//
// It is an error if g is not valid ([grid.ErrInvalidGraph]), if it has more
// than 2³⁰ cells (2²⁶ on 32-bit systems; [ErrTooLarge]), if the costs are of another
// size, or if the cost of an open cell is zero, negative or NaN.
// [Search] takes steps that cost nothing.
func NewFinder(g grid.Graph, opt *Options) (*Finder, error) {
	if opt == nil {
		opt = new(Options)
	}
	if size := g.Bounds().Size(); size.X*size.Y > maxCells {
		return nil, fmt.Errorf("route: %w: a graph of %dx%d is over the limit of %d cells", ErrTooLarge, size.X, size.Y, maxCells)
	}
	t, err := newTerrain(&g, opt)
	if err != nil {
		return nil, fmt.Errorf("route: %w", err)
	}
	return &Finder{terrain: t, components: components{patience: t.fullPatience}}, nil
}

// Clone returns a Finder for the map as it now is, in constant time. The two
// share what was precomputed until one is edited, when it takes a copy, so
// neither ever affects the other.
//
// Several goroutines may clone one Finder at once, while none uses it otherwise.
func (f *Finder) Clone() *Finder {
	f.shared.Store(true)
	return &Finder{terrain: f.terrain, components: components{labels: f.labels, patience: f.patience}}
}

// Graph returns a copy of the map as it now is, for package flood or a
// picture. Its Open is never nil, and leaves out the cells that cost +Inf.
func (f *Finder) Graph() grid.Graph {
	g := f.graph
	g.Open = g.Open.Clone()
	if g.Walls != nil {
		g.Walls = g.Walls.Clone()
	}
	return g
}

// Cost returns the cost of entering p, for each unit of a step's length. It is +Inf if p
// is closed or off the grid.
func (f *Finder) Cost(p image.Point) float64 {
	if !f.graph.Open.Has(p) {
		return math.Inf(1)
	}
	return f.ground.Cost(f.ground.Index(p))
}

// MarshalJSON returns an error that says what to save instead.
func (Finder) MarshalJSON() ([]byte, error) { return nil, errFinderJSON }

// UnmarshalJSON returns the same error as MarshalJSON.
func (*Finder) UnmarshalJSON([]byte) error { return errFinderJSON }

var errFinderJSON = errors.New("route: a Finder has no JSON form; save the Open, Moves and Walls of its Graph and the grid of costs, and call NewFinder again")

// jobs returns the working memory of A*.
func (f *Finder) jobs() *astar.Jobs {
	if f.cells == nil {
		f.cells = astar.NewJobs(&f.ground)
	}
	f.cells.Map = &f.ground // which an edit after a Clone replaces
	return f.cells
}

// check returns an error, which calls the cell by role, unless all cells are open.
func (f *Finder) check(role string, cells ...image.Point) error {
	for _, p := range cells {
		if !f.graph.Open.Has(p) {
			return fmt.Errorf("route: %s %w", role, stepper.Check(f.graph, p))
		}
	}
	return nil
}

// checkInside is like check, but accepts a closed cell.
func (f *Finder) checkInside(role string, p image.Point) error {
	if p.In(f.graph.Open.Bounds()) {
		return nil
	}
	return f.check(role, p)
}
