package flood

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/container/pool"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// Reach returns the cells that steps of g lead to from any of seeds, the seeds
// included. It follows one-way steps forwards only. With no seeds the mask is empty.
//
// Besides clearing the mask, one bit for each cell of the grid, it takes time linear
// in the cells reached. To visit a small region of a huge grid with no
// such mask, use [BreadthFirst] or [Fill].
func Reach(g grid.Graph, seeds ...image.Point) (*grid.Mask, error) {
	if err := checkStarts(&g, "seed", seeds); err != nil {
		return nil, err
	}
	reached := grid.NewMask(g.Bounds().Dx(), g.Bounds().Dy())
	reach(raw.Plane(reached), &g, seeds, 0)
	return reached, nil
}

// ReachInto is like [Reach], but stores the cells in dst, which takes the size of g, in
// its own memory if that is enough. Once warm it allocates nothing, so unlike Reach it
// never shares a huge grid among processors.
//
// A dst that is nil or is g.Open is an error. After any error, dst is as it was.
func ReachInto(dst *grid.Mask, g grid.Graph, seeds ...image.Point) error {
	if err := checkDestination(dst, g.Open); err != nil {
		return err
	}
	if err := checkStarts(&g, "seed", seeds); err != nil {
		return err
	}
	raw.Plane(dst).Reset(g.Bounds().Dx(), g.Bounds().Dy())
	reach(raw.Plane(dst), &g, seeds, 1)
	return nil
}

var (
	errNilDestination = errors.New("flood: dst is nil")
	errOwnDestination = errors.New("flood: dst is the mask being searched; give it a mask of its own")
)

// checkDestination checks that a search of the mask searched, if any, can be written to dst.
func checkDestination(dst, searched *grid.Mask) error {
	switch {
	case dst == nil:
		return errNilDestination
	case searched != nil && raw.Plane(dst).Shares(raw.Plane(searched)):
		return errOwnDestination
	}
	return nil
}

// checkStarts checks g, and that a search can start from each of cells, which an
// error calls by role.
func checkStarts(g *grid.Graph, role string, cells []image.Point) error {
	if err := g.Validate(); err != nil {
		return fmt.Errorf("flood: %w", err)
	}
	for _, p := range cells {
		if g.Open != nil && g.Open.Has(p) {
			continue
		}
		if err := stepper.Check(*g, p); err != nil {
			return fmt.Errorf("flood: %s %w", role, err)
		}
	}
	return nil
}

// spreadSupports is what runs.Spread supports.
const spreadSupports = feature.Adjacent

// reach chooses the engine, and marks the cells in reached, which is clear and has the
// size of g. Where labeling is word-parallel, a search that visits only the region goes
// first, until it has cost a fair part of labeling the grid. workers is as in a Labeler.
func reach(reached *bitplane.Plane, g *grid.Graph, seeds []image.Point, workers int) {
	features := feature.Of(*g)
	spreads := features.Within(spreadSupports)
	if spreads && runs.Spread(reached, raw.Plane(g.Open), shapeOf(features), seeds) {
		return
	}
	sub, budget := whole(*g, g.Bounds().Max), math.MaxInt
	if sub.shape() != runs.Apart {
		budget = smallRegion(sub.size)
	}
	if !spreads && reachByCell(reached, sub, seeds, budget) || reachByLabel(reached, sub, seeds, workers) {
		return
	}
	clear(reached.Words) // there are too many runs, a limit that going cell by cell does not have
	reachByCell(reached, sub, seeds, math.MaxInt)
}

// smallRegion returns how many cells a search can visit one by one in about the
// time that a word-parallel pass over the whole grid takes. BenchmarkSmallRegion
// set it, and TestRegionsOfEverySmallSize crosses it.
func smallRegion(size image.Point) int { return size.X*size.Y/64 + 16 }

// reachByCell reports false once it has visited more than budget cells.
func reachByCell(reached *bitplane.Plane, sub subgraph, seeds []image.Point, budget int) bool {
	return explore(stepper.Sized(sub.g, sub.size), seeds, budget, func(p image.Point) bool {
		fresh := !reached.Has(p.X, p.Y)
		reached.Set(p.X, p.Y)
		return fresh
	})
}

// A fillMemory is the scratch memory of explore.
type fillMemory struct{ stack, next []image.Point }

var fillMemories pool.Of[fillMemory]

// explore is a flood fill with an explicit stack. It offers claim the seeds, and
// the neighbors of each cell that it accepts. claim must accept no cell twice.
// explore reports false if it stopped because more than budget cells were accepted.
func explore(s stepper.Stepper, seeds []image.Point, budget int, claim func(image.Point) bool) bool {
	memory := fillMemories.Get()
	stack, next := memory.stack[:0], memory.next
	for offers := seeds; ; offers = next {
		for _, p := range offers {
			if claim(p) {
				stack = append(stack, p)
				budget--
			}
		}
		if budget < 0 || len(stack) == 0 {
			memory.stack, memory.next = stack, next
			fillMemories.Put(memory)
			return budget >= 0
		}
		last := len(stack) - 1
		next, stack = s.Append(next[:0], stack[last]), stack[:last]
	}
}

// A labelMemory is the scratch memory of reachByLabel.
type labelMemory struct {
	Labeler
	kept []bool // by component
}

var labelMemories pool.Of[labelMemory]

// reachByLabel keeps the components of the seeds, which on a two-way graph are
// what they reach. It reports false if the graph has too many runs.
func reachByLabel(reached *bitplane.Plane, sub subgraph, seeds []image.Point, workers int) bool {
	m := labelMemories.Get()
	defer labelMemories.Put(m)
	m.Workers = workers
	labels, err := m.label(sub)
	if err != nil {
		return false
	}
	m.kept = slices.Grow(m.kept[:0], labels.Len()+1)[:labels.Len()+1]
	clear(m.kept)
	for _, p := range seeds {
		m.kept[labels.At(p)] = true
	}
	labels.table.Select(reached, m.kept)
	return true
}
