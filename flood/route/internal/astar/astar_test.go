package astar

import (
	"image"
	"math"
	"testing"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// rowOf returns a map of one row.
func rowOf(costs ...float64) *Map {
	g := grid.Graph{Open: grid.FullMask(len(costs), 1)}
	m := &Map{Stepper: stepper.Sized(g, g.Bounds().Max), Features: feature.Of(g), Metric: metric.New(&g, false), Costs: costs, Cheapest: math.Inf(1)}
	for _, cost := range costs {
		m.Cheapest, m.Dearest = min(m.Cheapest, cost), max(m.Dearest, cost)
	}
	return m
}

// grown returns a tree from the first cell.
func grown(j *Jobs, seed, budget float64) *Tree {
	tree := NewTree(false)
	tree.Plant(j.Map, budget, 1, func(int) Seed { return Seed{Cost: seed} })
	j.Grower.Grow(&tree)
	return &tree
}

func TestEpochWrapsRound(t *testing.T) {
	j := NewJobs(rowOf(1, 2, 4, 8))
	for i := range 6 {
		if i == 1 {
			j.epoch = math.MaxUint32 - 2*epochStep + 1
		}
		from, to, want := image.Pt(i%2*3, 0), image.Pt(3-i%2*3, 0), float64(14-i%2*7)
		if cells, cost := j.Router.Find(from, []image.Point{to}, math.Inf(1), nil); len(cells) != 4 || cost != want {
			t.Fatalf("search %d: got %v at %v; want cost %v", i, cells, cost, want)
		}
	}
	if j.epoch == epochStep {
		t.Error("the nodes are cleared for every search")
	}
}

func TestWorkIsReportedForEveryCell(t *testing.T) {
	j, work := NewJobs(rowOf(1, 5, 1, 5, 1)), 0
	j.Router.Find(image.Pt(2, 0), []image.Point{{0, 0}, {4, 0}}, math.Inf(1), func(w int) bool { work += w; return true })
	if work == 0 || work < CellWork*len(j.reached) {
		t.Errorf("reported %d for %d cells", work, len(j.reached))
	}
}

// A tree's size sets how long a repair may go on.
func TestRepairKeepsTheSize(t *testing.T) {
	j := NewJobs(rowOf(1, 1, 1, 9))
	tree := grown(j, 0, 5)
	for _, want := range []int{2, 3} {
		j.Costs[2] = 10 - j.Costs[2]
		j.Forget(image.Pt(2, 0))
		j.Repairer.Repair(tree, []int32{2})
		if tree.size != want {
			t.Errorf("with costs %v the size is %d; want %d", j.Costs, tree.size, want)
		}
	}
}

func TestKeysOutsideTheRingGoToItsEnds(t *testing.T) {
	var r ring
	r.reset(2, 8, []entry{{100.5, 0}})
	r.take(0)
	r.add([]entry{{1000, 1}, {99, 2}})
	for _, want := range []float64{100.5, 104} {
		if got, floor := r.take(0); len(got) != 1 || floor != want {
			t.Fatalf("took %v at %v; want one cell at %v", got, floor, want)
		}
	}
}

func TestSumsOnBothSidesOfExactness(t *testing.T) {
	for seed, exact := range map[float64]bool{0x1p40 - 3: false, 0x1p40 - 2: true, -0x1p39 + 1: false, -0x1p39: true} {
		j := NewJobs(rowOf(1, 1, 1))
		if tree := grown(j, seed, math.Inf(1)); tree.Costs[2] != seed+2 || (j.exact.places != nil) != exact {
			t.Errorf("from %v: the costs are %v, and the sums were exact: %t", seed, tree.Costs, j.exact.places != nil)
		}
	}
}

// TestRingOrHeap has a case on each side of each limit of the ring.
func TestRingOrHeap(t *testing.T) {
	for _, c := range []struct {
		seed, cheap, dear float64
		heap              bool
	}{
		{0, 1, 1, false}, {0, 1, 29, false}, {0, 1, 30, false}, {0, 1, 509, false}, {0, 1, 510, true},
		{0x1p39 - 1, 1, 2, false}, {0x1p39, 1, 2, true},
		{0, 0x1p899, 0x1p899, false}, {0, 0x1p900, 0x1p900, true},
		{0, 0x1p-1000, 0x1p-1000, false}, {0, 0x1p-1074, 0x1p-1074, true},
	} {
		j := NewJobs(rowOf(c.cheap, c.dear, c.dear, c.cheap, c.dear))
		tree := grown(j, c.seed, math.Inf(1))
		if want := c.seed + c.cheap + 3*c.dear; tree.Costs[4] != want || (j.heap != nil) != c.heap {
			t.Errorf("%+v: the last cell costs %v, want %v; the heap served: %t", c, tree.Costs[4], want, (j.heap != nil))
		}
	}
}
