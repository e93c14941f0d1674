package route

import (
	"cmp"
	"errors"
	"image"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood/route/internal/astar"
	"example.com/gridsearch.git/flood/route/internal/jump"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

func TestQueriesAgreeWithDijkstra(t *testing.T) {
	for range 4 {
		rapid.Check(t, func(t *rapid.T) {
			w, h := gridtest.Size(t)
			f, m := drawFinder(t, gridtest.Graph(t, w, h))
			checkQueries(t, f, m)
		})
	}
}

// TestEachEngineAgreesWithDijkstra forces the engines, and so also sends them
// after goals in other components. The maps are large enough for runs to cross
// words and be cut short, both across and down.
func TestEachEngineAgreesWithDijkstra(t *testing.T) {
	side := rapid.SampledFrom([]int{24, 7, 40, 1, 63, 64, 65, 130, 260})
	rapid.Check(t, func(t *rapid.T) {
		w := side.Draw(t, "w")
		g := drawJumpGraph(t, w, min(side.Draw(t, "h"), 3000/w))
		cells := oracle.Cells(g)
		if len(cells) == 0 {
			return
		}
		m, cell := newModel(g), rapid.SampledFrom(cells)
		m.unit = rapid.Bool().Draw(t, "unit steps")
		f, err := NewFinder(g, &Options{UnitSteps: m.unit})
		if err != nil {
			t.Fatal(err)
		}
		from := cell.Draw(t, "from")
		costs := m.costsFrom(from)
		for i := 0; i < len(cells); i += 1 + len(cells)/30 {
			goal := cells[i : i+1]
			checkNearest(t, forced(f, byJumpPoints), m, costs, from, goal)
			checkNearest(t, forced(f, byAStar), m, costs, from, goal)
			if g.Moves.Equal(grid.Four) {
				checkNearest(t, forced(f, byHadlock), m, costs, from, goal)
			}
		}
		for _, n := range []int{2, 3, 4, 5, 8, 40, 500} {
			// Goals from a stretch of the reading order are seldom next to the start.
			first := rapid.IntRange(0, len(cells)-1).Draw(t, "first goal")
			goals := rapid.SliceOfN(rapid.SampledFrom(cells[first:min(first+20*n, len(cells))]), n, n).Draw(t, "goals")
			checkNearest(t, forced(f, byJumpPoints), m, costs, from, goals)
			checkNearest(t, forced(f, byAStar), m, costs, from, goals)
		}
	})
}

// TestEditsAndClones keeps a family of Finders, each beside its model.
func TestEditsAndClones(t *testing.T) {
	for _, draw := range []func(*rapid.T, int, int) grid.Graph{gridtest.Graph, drawJumpGraph} {
		rapid.Check(t, func(t *rapid.T) {
			w := rapid.SampledFrom([]int{6, 3, 9, 1, 66}).Draw(t, "w")
			h := rapid.IntRange(1, min(8, 200/w)).Draw(t, "h")
			f, m := drawFinder(t, draw(t, w, h))
			finders, models := []*Finder{f}, []model{m}
			for range 40 {
				i := rapid.IntRange(0, len(finders)-1).Draw(t, "finder")
				f, m, p := finders[i], models[i], drawPoint(t, m)
				var err error
				switch rapid.SampledFrom([]string{"flip", "query", "flip", "cost", "clone", "flip"}).Draw(t, "action") {
				case "flip":
					m.enabled.Set(p, !m.enabled.Has(p))
					err = f.SetOpen(p, m.enabled.Has(p))
				case "cost":
					m.costs.Set(p, rapid.SampledFrom([]float64{math.Inf(1), 1, 0.25, 3, 0.01}).Draw(t, "cost"))
					err = f.SetCost(p, m.costs.At(p))
				case "clone":
					finders, models = append(finders, f.Clone()), append(models, m.clone())
				case "query":
					// Have the labels made at any point of a search, or not at all.
					f.patience = rapid.SampledFrom([]int{f.patience, 0, astar.CellWork, 5 * astar.CellWork}).Draw(t, "patience")
					checkQueries(t, f, m)
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			for i, f := range finders {
				checkFind(t, f, models[i], 4)
				if f.lanes != nil && !reflect.DeepEqual(f.lanes, jump.NewLanes(models[i].graph())) {
					t.Fatal("the edited lanes differ from fresh ones")
				}
			}
		})
	}
}

func drawPoint(t *rapid.T, m model) image.Point {
	size := m.costs.Bounds().Size()
	return image.Pt(rapid.IntRange(0, size.X-1).Draw(t, "x"), rapid.IntRange(0, size.Y-1).Draw(t, "y"))
}

func checkQueries(t *rapid.T, f *Finder, m model) {
	cells := oracle.Cells(m.graph())
	if len(cells) == 0 {
		return
	}
	cell := rapid.SampledFrom(cells)
	from := cell.Draw(t, "from")
	costs := m.costsFrom(from)
	checkApproach(t, f, m, costs, from, drawPoint(t, m))
	for _, n := range []int{1, 1, 1, 0, 3, astar.MaxAimed + 4} {
		checkNearest(t, f.FindNearest, m, costs, from, rapid.SliceOfN(cell, n, n).Draw(t, "goals"))
	}
	checkApproach(t, f, m, costs, from, drawPoint(t, m))
	checkApproachWithin(t, f, m, costs, from, drawPoint(t, m), rapid.SampledFrom([]float64{5, 2, 0, 40, math.Inf(1)}).Draw(t, "reach"))

	budget := rapid.SampledFrom([]float64{2, 3.5, 0, 12, math.Inf(1)}).Draw(t, "budget")
	within, err := f.Within(from, budget)
	goals := rapid.SliceOfN(cell, 0, 3).Draw(t, "goals")
	toward, err2 := f.Toward(goals...)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	maps.DeleteFunc(costs, func(_ image.Point, cost float64) bool { return cost > budget && !same(cost, budget) })
	checkField(t, m, within, costs, func(p image.Point, path Path) bool {
		return m.checkPath(t, path, from, costs[p]) == p
	})
	costs = m.costsTo(goals)
	checkField(t, m, toward, costs, func(p image.Point, path Path) bool {
		next, _ := toward.Next(p)
		return slices.Contains(goals, m.checkPath(t, path, p, costs[p])) && next == path.Cells[min(1, len(path.Cells)-1)]
	})
}

// checkFind checks routes from one start to some goals, spread over the map.
func checkFind(t *rapid.T, f *Finder, m model, goals int) {
	cells := oracle.Cells(m.graph())
	if len(cells) == 0 {
		return
	}
	from := rapid.SampledFrom(cells).Draw(t, "from")
	costs := m.costsFrom(from)
	for i := 0; i < len(cells); i += 1 + len(cells)/goals {
		checkNearest(t, f.FindNearest, m, costs, from, cells[i:i+1])
	}
}

func checkNearest(t rapid.TB, find query, m model, costs map[image.Point]float64, from image.Point, goals []image.Point) {
	want := math.Inf(1)
	for _, goal := range goals {
		if cost, ok := costs[goal]; ok {
			want = min(want, cost)
		}
	}
	path, err := find(from, goals...)
	switch {
	case math.IsInf(want, 1) && errors.Is(err, ErrNoPath):
	case math.IsInf(want, 1) || err != nil:
		t.Fatalf("from %v to %v: got %v, %v; want cost %v", from, goals, path, err, want)
	case !slices.Contains(goals, m.checkPath(t, path, from, want)):
		t.Fatalf("path %v ends at none of %v", path.Cells, goals)
	}
}

func checkApproach(t rapid.TB, f *Finder, m model, costs map[image.Point]float64, from, goal image.Point) {
	path, err := f.Approach(from, goal)
	if err != nil {
		t.Fatal(err)
	}
	checkClosest(t, m, costs, path, from, goal)
}

func checkApproachWithin(t rapid.TB, f *Finder, m model, costs map[image.Point]float64, from, goal image.Point, budget float64) {
	path, err := f.ApproachWithin(from, goal, budget)
	if err != nil {
		t.Fatal(err)
	}
	costs = maps.Clone(costs)
	maps.DeleteFunc(costs, func(_ image.Point, cost float64) bool { return cost > budget && !same(cost, budget) })
	checkClosest(t, m, costs, path, from, goal)
}

// checkClosest fails unless path leads to the cell of costs that is closest to the goal, and then cheapest.
func checkClosest(t rapid.TB, m model, costs map[image.Point]float64, path Path, from, goal image.Point) {
	best := slices.MinFunc(slices.Collect(maps.Keys(costs)), func(p, q image.Point) int {
		return cmp.Or(cmp.Compare(m.gap(p, goal), m.gap(q, goal)), cmp.Compare(costs[p], costs[q]))
	})
	if end := m.checkPath(t, path, from, costs[best]); m.gap(end, goal) != m.gap(best, goal) {
		t.Fatalf("the approach from %v to %v ends at %v, but %v is closer", from, goal, end, best)
	}
}

// checkField compares every cost with want, and has pathOK judge a few of the paths.
func checkField(t rapid.TB, m model, field *Field, want map[image.Point]float64, pathOK func(image.Point, Path) bool) {
	var cells, listed []image.Point
	costs := field.Grid()
	for p := range m.costs.All() {
		wantCost, wantOK := want[p]
		if cost, ok := field.At(p); ok != wantOK || !same(cost, wantCost) {
			t.Fatalf("At(%v) = %v, %t; want %v, %t", p, cost, ok, wantCost, wantOK)
		}
		if got := costs.At(p); wantOK && !same(got, wantCost) || math.IsInf(got, 1) == wantOK {
			t.Fatalf("Grid has %v at %v; want %v, %t", got, p, wantCost, wantOK)
		}
		if wantOK {
			cells = append(cells, p)
		} else if _, err := field.Path(p); !errors.Is(err, ErrNoPath) {
			t.Fatalf("Path(%v) gives %v, want ErrNoPath", p, err)
		}
	}
	for p, cost := range field.All() {
		listed = append(listed, p)
		if !same(cost, want[p]) {
			t.Fatalf("All gives %v the cost %v, want %v", p, cost, want[p])
		}
	}
	if !slices.Equal(listed, cells) {
		t.Fatalf("All yields %v, want %v", listed, cells)
	}
	for i := 0; i < len(cells); i += 1 + len(cells)/5 {
		if path, err := field.Path(cells[i]); err != nil || !pathOK(cells[i], path) {
			t.Fatalf("Path(%v) = %v, %v", cells[i], path, err)
		}
	}
}
