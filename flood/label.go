package flood

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// ErrTooMany reports a graph with more components than an int32 can number.
// The limit, 2³¹-1, is checked beforehand on the runs that components are made
// of: unbroken stretches of a row, or single cells under Allow and for leaps.
// No grid of fewer than 2³¹ open cells meets it.
var ErrTooMany = errors.New("too many components")

// Label finds the connected components of g. A step in either direction joins
// two cells.
//
// It takes time linear in the cells, and spreads a large grid over all
// processors. The result holds 2 bits for each cell and 8 bytes for each run
// (see [ErrTooMany]), and does not depend on g afterwards. To label many grids,
// use a [Labeler].
func Label(g grid.Graph) (*Labels, error) {
	if features, open := feature.Of(g), raw.Plane(g.Open); features.Within(spreadSupports) && open.Stride == 1 && open.H <= runs.MaxFloodedRows {
		return floodedLabels(open, features), nil
	}
	return new(Labeler).Label(g)
}

// floodedLabels labels a small board with no table of runs, in two allocations, or three if
// it is tall.
func floodedLabels(open *bitplane.Plane, features feature.Set) *Labels {
	l := new(struct {
		Labels
		room [12]uint64
	})
	var room [16]runs.Measure
	l.measured = slices.Clone(runs.AppendFlooded(room[:0], open.Words, shapeOf(features)))
	l.rows = append(l.room[:0], open.Words...)
	l.count, l.size = len(l.measured), image.Pt(open.W, open.H)
	l.features, l.flooded = features, true
	return &l.Labels
}

// A Labeler labels one graph after another in the same memory: once warm, it
// allocates nothing for a cell, run or component. The zero value works.
// It serves one goroutine at a time, and must not be copied after use.
type Labeler struct {
	// Workers is the number of strips to label, and to paint, at once. The
	// result is the same for any number. With 0 or less, the Labeler chooses by
	// the size of the grid and the number of processors.
	Workers int

	labels Labels
	walls  wallCutter
	_      struct{}
}

// Label is like the function [Label], but its result, and any grid taken from
// that, is valid only until l's next call.
func (l *Labeler) Label(g grid.Graph) (*Labels, error) {
	if err := g.Validate(); err != nil {
		return nil, fmt.Errorf("flood: %w", err)
	}
	return l.label(whole(g, g.Bounds().Max))
}

// A subgraph is a valid graph, less the steps that fail a further test.
type subgraph struct {
	g        grid.Graph // may have neither Open nor Walls: then all cells are open
	size     image.Point
	features feature.Set // of g

	// joins and cut are the further test, if any, for one step and for a row of links.
	joins func(p, q image.Point) bool
	cut   cutter
}

// whole returns the subgraph that has every step of g.
func whole(g grid.Graph, size image.Point) subgraph {
	return subgraph{g: g, size: size, features: feature.Of(g)}
}

// What the engines that label 64 cells at a time support.
const (
	runsSupport  = feature.Adjacent | feature.NoMask | feature.Walls | feature.Wrap
	leapsSupport = feature.AnyMoves | feature.NoMask | feature.Wrap
)

// shape chooses the engine: under runs.Apart each cell is labeled by itself and
// then joined by its steps, and under any other shape whole runs are labeled.
func (sub *subgraph) shape() runs.Shape {
	// Where steps between open cells are not tested, a diagonal that cuts no
	// corner joins nothing that two straight steps do not.
	if !sub.features.Within(runsSupport) || sub.joins != nil && sub.features.Has(feature.EightNoCut) {
		return runs.Apart
	}
	return shapeOf(sub.features)
}

// shapeOf returns the shape of the moves among features.
func shapeOf(features feature.Set) runs.Shape {
	switch {
	case features.Has(feature.Four | feature.EightNoCut):
		return runs.Four
	case features.Has(feature.Eight):
		return runs.Eight
	case features.Has(feature.Hex):
		return runs.Hex
	}
	return runs.Apart
}

// maxRuns is a variable so that TestTooManyComponents can meet the limit on a small grid.
var maxRuns = runs.MaxRuns

func (l *Labeler) label(sub subgraph) (*Labels, error) {
	src := runs.Source{W: sub.size.X, H: sub.size.Y, Open: raw.Plane(sub.g.Open), Shape: sub.shape(), Cut: sub.cut}
	if sub.g.Walls != nil {
		src.Cut = l.walls.at(sub.g.Walls, sub.cut)
		defer l.walls.at(nil, nil) // so that the result does not hold the caller's grids
	}
	out := &l.labels
	out.reset(sub.size, sub.features, sub.g.Moves)
	if !out.table.Scan(src, l.strips(sub.size), maxRuns) {
		return nil, fmt.Errorf("flood: %w: the %dx%d grid has more than %d runs; label it in parts, or use Stream",
			ErrTooMany, src.W, src.H, maxRuns)
	}
	if src.Shape == runs.Apart || sub.features.Has(feature.Wrap) {
		out.index()
		sub.joinSteps(&out.table, src.Shape)
	}
	out.table.Number()
	out.count = out.table.Count
	return out, nil
}

func (l *Labeler) strips(size image.Point) int {
	const ( // TestNumberOfStrips crosses both
		cellsPerStrip = 1 << 20 // enough to repay waking a processor; BenchmarkStrips set it
		most          = 1024
	)
	switch cells := size.X * size.Y; {
	case l.Workers > 0:
		return min(l.Workers, most)
	case cells < 2*cellsPerStrip:
		return 1
	default:
		return min(runtime.GOMAXPROCS(0), cells/cellsPerStrip)
	}
}

// joinSteps takes the steps that the scan knows nothing of: those across a seam,
// and for runs.Apart all the others too.
func (sub *subgraph) joinSteps(t *runs.Table, shape runs.Shape) {
	s := stepper.Sized(sub.g, sub.size)
	room := make([]image.Point, 0, 8) // on the stack
	if len(s.Moves) > cap(room) {
		room = make([]image.Point, 0, len(s.Moves))
	}
	joinFrom := func(p image.Point) {
		for _, q := range s.Append(room, p) {
			if sub.joins == nil || sub.joins(p, q) {
				t.Join(p, q)
			}
		}
	}
	if shape == runs.Apart {
		if !sub.features.Within(leapsSupport) || sub.joins != nil {
			for p := range raw.Mask(&t.Open).All() {
				joinFrom(p)
			}
			return
		}
		t.JoinLeaps(s.Moves)
	}

	// Only a cell in the rim can step across a seam.
	rim := s.LongestMove()
	if !sub.g.WrapX {
		rim.X = 0
	}
	if !sub.g.WrapY {
		rim.Y = 0
	}
	for y := range s.H {
		for x := 0; x < s.W; x++ {
			if x == rim.X && rim.Y <= y && y < s.H-rim.Y {
				x = max(x, s.W-rim.X)
			}
			if t.Open.Has(x, y) {
				joinFrom(image.Pt(x, y))
			}
		}
	}
}
