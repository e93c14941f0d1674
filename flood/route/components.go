package route

// A search for a goal that is cut off would visit all that it can reach. Two things
// end it sooner, and neither is paid for until a search has run for a while.
//
// A flood goes backwards from the goals, at a fraction of the search's pace. If it runs
// out before it meets the start, the goals lie in a pocket that no route enters.
//
// Labels of the components refuse such a goal at once, until the next edit. But they take
// time for the whole map. So they are made only when a search, with the work that they would
// have saved earlier ones, has spent a good part of that time. It then stops or goes on.

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/feature"
)

// components is what a Finder knows of which cells are joined.
type components struct {
	labels   *flood.Labels // nil until they are needed, and after an edit
	labeler  *flood.Labeler
	patience int // the work that searches may still do without labels

	pocket *pocket // nil until it is needed
	credit int     // the work of this query that the flood has yet to match
	cutOff bool    // the flood or new labels have ended the last search
}

// A pocket is the cells that are known to lead to the goals of the query in hand.
type pocket struct {
	marks *grid.Mask
	cells []image.Point
	done  int // the first cells, whose predecessors are all marked
}

// Work is counted in about the time that labeling takes for a word of the mask. BenchmarkCutOff set these.
const (
	runWork  = 4 // to label a run of open cells
	stepWork = 2 // to label a step, where they are taken one by one

	// See TestShortQueriesAfterAnEditNeedNoLabels and TestCutOffGoalIsRefusedOnce.
	patienceShare = 6    // searches may do one part in this number of a labeling's work,
	leastPatience = 6144 // and enough for a short route on any map

	// See TestPocketsNeedNoLabels.
	headStart  = 768                // of a search, before the flood begins
	pocketWork = 3 * astar.CellWork // of the search, for each cell of the flood
)

// labeledByRuns is where labeling takes a run of cells at a time.
const labeledByRuns = feature.Adjacent | feature.Walls | feature.Wrap

// measurePatience returns the work that searches of t may do without labels.
func (t *terrain) measurePatience() int {
	var work int64
	for _, word := range t.ground.Stepper.Open.Words {
		work += 1 + runWork*int64(bits.OnesCount64(word&^(word<<1|1)))
	}
	if !t.ground.Features.Within(labeledByRuns) {
		work += int64(t.openCells) * (runWork + stepWork*int64(len(t.ground.Stepper.Moves)))
	}
	return int(min(leastPatience+work/patienceShare, math.MaxInt))
}

// relabel brings the labels up to date.
func (f *Finder) relabel() {
	if f.labeler == nil {
		f.labeler = &flood.Labeler{Workers: 1}
	}
	f.labels, _ = f.labeler.Label(f.graph) // the graph is valid, and too small for ErrTooMany
}

// joined reports whether there may be a route from f.from to the open cell p.
func (f *Finder) joined(p image.Point) bool {
	if f.labels == nil {
		return f.pocket == nil || !f.pocket.marks.Has(p)
	}
	return f.labels.Len() == 1 || f.labels.At(f.from) == f.labels.At(p)
}

// watchForCutOff is told of the work of a search, and returns false if f.goals have turned out to be cut off.
func (f *Finder) watchForCutOff(work int) bool {
	if f.labels != nil {
		return true
	}
	f.patience -= work
	if f.patience < 0 {
		f.relabel()
		f.cutOff = !slices.ContainsFunc(f.goals, f.joined)
		return !f.cutOff
	}
	for f.credit += work; f.credit >= pocketWork && !f.cutOff; f.credit -= pocketWork {
		f.floodBack()
	}
	return !f.cutOff
}

// floodBack takes the flood on by one cell.
func (f *Finder) floodBack() {
	if f.pocket == nil {
		f.pocket = &pocket{marks: grid.NewMask(f.ground.Stepper.W, f.ground.Stepper.H)}
	}
	k := f.pocket
	if k.done == len(k.cells) { // a new search, perhaps for goals outside the pockets of earlier ones
		for _, p := range f.goals {
			k.add(p)
		}
	}
	if k.done == len(k.cells) || k.marks.Has(f.from) {
		f.credit = math.MinInt / 2 // there are no goals, or there is a route
		return
	}
	for move := range f.ground.Stepper.Moves {
		if p, ok := f.ground.Stepper.Back(k.cells[k.done], move); ok {
			k.add(p)
		}
	}
	k.done++
	f.cutOff = k.done == len(k.cells)
}

func (k *pocket) add(p image.Point) {
	if !k.marks.Has(p) {
		k.marks.Set(p, true)
		k.cells = append(k.cells, p)
	}
}

// empty forgets the cells, and returns the work that finding them took.
func (k *pocket) empty() (work int) {
	if k == nil {
		return 0
	}
	for _, p := range k.cells {
		k.marks.Set(p, false)
	}
	work = astar.CellWork * k.done
	k.cells, k.done = k.cells[:0], 0
	return work
}
