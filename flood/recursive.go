package flood

// Connected components by recursive depth-first search (Tarjan, "Depth-first
// search and linear graph algorithms", SIAM Journal on Computing 1, 1972).

import (
	"errors"
	"fmt"
	"image"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// ErrTooDeep reports that [LabelRecursive] would have recursed past its limit.
var ErrTooDeep = errors.New("recursion is too deep")

// maxDepth keeps the stack to 64 MiB. Go ends the process at 250 MB on 32-bit
// systems, with no way to recover. TestLabelRecursiveStopsBeforeTheStackDoes crosses it.
const maxDepth = 1 << 18

// LabelRecursive is the textbook depth-first search, here to be read and to be
// compared with. It gives the same result as [Label], many times more slowly.
//
// It recurses once for each cell of a component, and returns [ErrTooDeep] at a
// depth of 262,144, which no component of up to 512×512 cells reaches. It holds
// 4 bytes for each cell, and up to 64 MiB of stack.
func LabelRecursive(g grid.Graph) (*Labels, error) {
	s, err := stepper.New(g)
	if err != nil {
		return nil, fmt.Errorf("flood: %w", err)
	}
	marks := grid.New[int32](s.W, s.H)
	var id int32

	// visit marks p and all that is joined to it. It reports false if it gave up.
	var visit func(p image.Point, depth int) bool
	visit = func(p image.Point, depth int) bool {
		if marks.At(p) != 0 {
			return true
		}
		if depth > maxDepth {
			return false
		}
		marks.Set(p, id)
		for move := range s.Moves {
			if q, ok := s.Step(p, move); ok && !visit(q, depth+1) {
				return false
			}
			if q, ok := s.Back(p, move); ok && !visit(q, depth+1) { // a one-way step joins too
				return false
			}
		}
		return true
	}

	for p, mark := range marks.All() {
		if mark != 0 || !g.Has(p) {
			continue
		}
		if int(id) == maxRuns {
			return nil, fmt.Errorf("flood: %w: more than %d", ErrTooMany, maxRuns)
		}
		id++
		if !visit(p, 1) {
			return nil, fmt.Errorf("flood: %w in the component at %v; use Label", ErrTooDeep, p)
		}
	}
	return labelsOf(g, marks)
}

// labelsOf stores finished marks in the form that the methods of Labels read.
func labelsOf(g grid.Graph, marks *grid.Grid[int32]) (*Labels, error) {
	l := new(Labels)
	size := marks.Bounds().Max
	l.reset(size, feature.Of(g), g.Moves)
	src := runs.Source{W: size.X, H: size.Y, Open: raw.Plane(g.Open), Shape: runs.Four, Cut: cutUnequal(marks)}
	if !l.table.Adopt(src, marks.Row, maxRuns) {
		return nil, fmt.Errorf("flood: %w: more than %d runs", ErrTooMany, maxRuns)
	}
	l.count = l.table.Count
	return l, nil
}
