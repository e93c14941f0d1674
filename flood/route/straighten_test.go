package route

import (
	"errors"
	"image"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/step"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// checkTurns fails if cells turn more than once, or at all between ends in one row or column.
func checkTurns(t *testing.T, name string, cells []image.Point, size image.Point) {
	t.Helper()
	turns, most := 0, 1
	for k := 2; k < len(cells); k++ {
		if step.WrapPoint(cells[k].Sub(cells[k-1]), size) != step.WrapPoint(cells[k-1].Sub(cells[k-2]), size) {
			turns++
		}
	}
	if d := cells[len(cells)-1].Sub(cells[0]); d.X == 0 || d.Y == 0 {
		most = 0
	}
	if turns > most {
		t.Fatalf("%s: %d turns in %v", name, turns, cells)
	}
}

func TestPathsOverOpenGroundTurnOnceAtMost(t *testing.T) {
	gridtest.SkipIfShort(t)
	const w, h = 140, 46
	open := grid.FullMask(w, h)
	// The ground is dearer than a cell that no route has reason to enter.
	uneven := evenCosts(w, h, 2.3)
	uneven.Set(image.Pt(0, 0), 2.2999)
	uneven.Set(image.Pt(1, 0), 1000)
	uneven.Set(image.Pt(0, 1), 1000)
	uneven.Set(image.Pt(1, 1), 1000)
	cheap := uneven.Clone()
	cheap.Set(image.Pt(0, 0), 0.1)
	for _, moves := range jumpMoves {
		for name, c := range map[string]struct {
			g     grid.Graph
			costs *grid.Grid[float64]
		}{
			"plain":        {g: grid.Graph{Open: open}},
			"even costs":   {grid.Graph{Open: open}, evenCosts(w, h, 0.1)},
			"uneven costs": {grid.Graph{Open: open}, uneven},
			"a cheap cell": {grid.Graph{Open: open}, cheap},
			"Allow":        {g: grid.Graph{Open: open, Allow: func(_, _ image.Point) bool { return true }}},
			"walls":        {g: grid.Graph{Walls: grid.New[grid.Walls](w, h)}},
			"wrapped":      {g: grid.Graph{Open: open, WrapX: true, WrapY: true}},
		} {
			t.Run(moves.String()+"/"+name, func(t *testing.T) {
				c.g.Moves = moves
				for _, unit := range []bool{false, true} {
					checkOpenGround(t, c.g, &Options{Cost: c.costs, UnitSteps: unit})
				}
			})
		}
	}
}

// checkOpenGround checks paths of every kind, clear of the first two rows.
func checkOpenGround(t *testing.T, g grid.Graph, opt *Options) {
	f, size, rng := mustFinder(t, g, opt), g.Bounds().Max, rand.New(rand.NewPCG(1, 0))
	cell := func() image.Point { return image.Pt(rng.IntN(size.X), 2+rng.IntN(size.Y-2)) }
	from, goals := cell(), []image.Point{cell(), cell(), cell(), cell(), cell(), cell()}
	within, err := f.Within(from, 1e6)
	toward, err2 := f.Toward(goals...)
	steps, err3 := flood.Distances(g, goals...)
	if err := errors.Join(err, err2, err3); err != nil {
		t.Fatal(err)
	}
	queries := map[string]func(image.Point) (Path, error){
		"Within":      within.Path,
		"Toward":      toward.Path,
		"Distances":   func(p image.Point) (Path, error) { return Path{Cells: steps.Path(p)}, nil },
		"Find":        func(p image.Point) (Path, error) { return f.Find(from, p) },
		"FindNearest": func(p image.Point) (Path, error) { return f.FindNearest(p, goals...) },
		"Approach":    func(p image.Point) (Path, error) { return f.Approach(p, from) },
	}
	if f.laidLanes() != nil && g.Moves.Equal(grid.Four) {
		queries["Hadlock"] = func(p image.Point) (Path, error) { return forced(f, byHadlock)(from, p) }
	}
	for range 6 {
		p := cell()
		for _, p := range []image.Point{p, {p.X, from.Y}, {from.X, p.Y}, {p.X, goals[0].Y}, {goals[0].X, p.Y}} {
			for name, query := range queries {
				path, err := query(p)
				if err != nil {
					t.Fatal(err)
				}
				checkTurns(t, name, path.Cells, size)
			}
		}
	}
}

// TestLongPathsStayStraight goes far enough for sums of √2 to round apart.
func TestLongPathsStayStraight(t *testing.T) {
	size := image.Pt(3000, 40)
	f := mustFinder(t, grid.Graph{Open: grid.FullMask(size.X, size.Y), Moves: grid.Eight}, &Options{Cost: evenCosts(size.X, size.Y, 0.7)})
	field, err := f.Toward(image.Pt(0, 0))
	if err != nil {
		t.Fatal(err)
	}
	for y := range size.Y {
		path, err := field.Path(image.Pt(size.X-1, y))
		if err != nil {
			t.Fatal(err)
		}
		checkTurns(t, "Toward", path.Cells, size)
	}
}
