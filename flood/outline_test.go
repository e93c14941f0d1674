package flood_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// A side is a unit step from one corner of a cell to the next.
type side = [2]image.Point

// ringSides returns the sides that a ring walks, and its signed area.
func ringSides(t rapid.TB, ring []image.Point) (sides []side, area int) {
	for i, p := range ring {
		q, r := ring[(i+1)%len(ring)], ring[(i+2)%len(ring)]
		if (p.X == q.X) == (p.Y == q.Y) || (p.X == q.X) == (q.X == r.X) {
			t.Fatalf("ring %v is not straight to %v, or does not turn there", ring, q)
		}
		area += p.X * (q.Y - p.Y)
		for d := image.Pt(max(-1, min(q.X-p.X, 1)), max(-1, min(q.Y-p.Y, 1))); p != q; p = p.Add(d) {
			sides = append(sides, side{p, p.Add(d)})
		}
	}
	return sides, area
}

// checkRings checks that rings walk each outer side of cells once, with the cell
// on the right, and that the first is no hole. It returns how many are not holes.
func checkRings(t rapid.TB, rings [][]image.Point, cells []image.Point) (outer int) {
	want, got := map[side]int{}, map[side]int{}
	for _, p := range cells {
		corners := []image.Point{p, p.Add(image.Pt(1, 0)), p.Add(image.Pt(1, 1)), p.Add(image.Pt(0, 1)), p}
		for i := range 4 {
			if back := (side{corners[i+1], corners[i]}); want[back] == 1 {
				delete(want, back)
			} else {
				want[side(corners[i:])] = 1
			}
		}
	}
	for i, ring := range rings {
		sides, area := ringSides(t, ring)
		for _, s := range sides {
			got[s]++
		}
		if area > 0 {
			outer++
		} else if i == 0 {
			t.Fatalf("the rings %v start with a hole", rings)
		}
	}
	if !maps.Equal(want, got) {
		t.Fatalf("the rings %v are not the border of %v", rings, cells)
	}
	return outer
}

// partsOf groups cells, which are in reading order, by what the steps of g join.
func partsOf(cells []image.Point, g grid.Graph) (parts [][]image.Point) {
	left := map[image.Point]bool{}
	for _, p := range cells {
		left[p] = true
	}
	for _, first := range cells {
		if !left[first] {
			continue
		}
		left[first] = false
		part := []image.Point{first}
		for i := 0; i < len(part); i++ {
			for _, q := range oracle.Neighbors(g, part[i]) {
				if left[q] {
					left[q], part = false, append(part, q)
				}
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// outlinedHoles counts the holes of a component. Under moves of the caller's own, a
// gap leaks at a corner unless a step there joins two four-connected parts.
func outlinedHoles(m *grid.Mask, moves grid.Neighborhood) int {
	if slices.ContainsFunc([]grid.Neighborhood{grid.Four, grid.Eight, grid.Hex}, moves.Equal) {
		_, holes := plainFillHoles(m, moves)
		return holes
	}
	parts, _ := plainLabels(grid.Graph{Open: m})
	_, holes := plainFillGaps(m, grid.Graph{Open: m.Invert(), Moves: grid.Eight, Allow: func(p, q image.Point) bool {
		a, b := image.Pt(p.X, q.Y), image.Pt(q.X, p.Y)
		return !m.Has(a) || !m.Has(b) || parts.At(a) == parts.At(b) || !slices.Contains(moves.Steps(), b.Sub(a))
	}})
	return holes
}

// checkShapes checks Cells, Outline and Polygons of the first few components of g.
func checkShapes(t rapid.TB, g grid.Graph, labels *flood.Labels, few int) {
	members := make([][]image.Point, labels.Len()+1)
	for p, id := range labels.Grid().All() {
		members[id] = append(members[id], p)
	}
	// The cells that one outer ring holds are those that these steps join.
	traced := grid.Graph{Open: labels.Select(func(flood.Component) bool { return true }), Moves: grid.Eight}
	if slices.ContainsFunc([]grid.Neighborhood{grid.Four, grid.EightNoCut, grid.Hex}, g.Moves.Equal) {
		traced.Moves = g.Moves
	} else {
		steps := grid.Four.Steps()
		for _, s := range g.Moves.Steps() {
			if slices.Contains(grid.Eight.Steps(), s) {
				steps = append(steps, s, s.Mul(-1))
			}
		}
		traced.Moves = grid.Offsets(steps...)
	}
	for id := 1; id <= min(labels.Len(), few); id++ {
		cells := members[id]
		if got := slices.Collect(labels.Cells(id)); !slices.Equal(got, cells) {
			t.Fatalf("Cells(%d) = %v, want %v", id, got, cells)
		}

		rings := labels.Outline(id)
		if outer, want := checkRings(t, rings, cells), len(partsOf(cells, traced)); outer != want {
			t.Fatalf("Outline(%d) = %v, want %d outer rings, in\n%v", id, rings, want, labels.Grid())
		}
		if id == 1 && g.Moves.Equal(traced.Moves) && !g.Moves.Equal(grid.EightNoCut) && !g.WrapX && !g.WrapY {
			if holes := outlinedHoles(grid.Select(labels.Grid(), int32(id)), g.Moves); len(rings) != 1+holes {
				t.Fatalf("component %d has %d holes, but the rings %v", id, holes, rings)
			}
		}

		// Simple rings round four-connected parts, with one shell each, are valid.
		polygons, parts := labels.Polygons(id), partsOf(cells, grid.Graph{Open: traced.Open})
		if len(polygons) != len(parts) {
			t.Fatalf("Polygons(%d) = %v, want %d of them", id, polygons, len(parts))
		}
		for i, polygon := range polygons {
			if shells := checkRings(t, polygon, parts[i]); shells != 1 {
				t.Fatalf("the polygon %v has %d shells", polygon, shells)
			}
			for _, ring := range polygon {
				sides, _ := ringSides(t, ring)
				passed := map[image.Point]bool{}
				for _, s := range sides {
					if passed[s[0]] {
						t.Fatalf("the ring %v touches itself at %v", ring, s[0])
					}
					passed[s[0]] = true
				}
			}
		}
	}
}

func TestShapesMatchOracle(t *testing.T) {
	var warm flood.Labeler
	checkOften(t, func(t *rapid.T) {
		g, labels := anyLabels(t, &warm)
		checkShapes(t, g, labels, 20)
	})
}

// Random moves are seldom these.
func TestShapesUnderOneDiagonal(t *testing.T) {
	for _, d := range []image.Point{{1, 1}, {1, -1}} {
		for seed := range uint64(50) {
			g := grid.Graph{Open: gridtest.Noise(seed, 8, 8, 0.7), Moves: grid.Offsets(append(grid.Four.Steps(), d, d.Mul(-1))...)}
			checkShapes(t, g, must(flood.Label(g)), 20)
		}
	}
}

func TestOutlineOfACell(t *testing.T) {
	got := must(flood.Label(grid.Graph{Open: drawn("...\n...\n...\n..#")})).Outline(1)
	if diff := cmp.Diff([][]image.Point{{{2, 3}, {3, 3}, {3, 4}, {2, 4}}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOutlineFollowsADiagonalStep(t *testing.T) {
	want := [][]image.Point{{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}}
	all, values := grid.FullMask(2, 2), grid.MustParse("ab\nba")
	alike := func(p, q image.Point) bool { return values.At(p) == values.At(q) }
	for name, labels := range map[string]*flood.Labels{
		"Eight":              must(flood.Regions(grid.Graph{Moves: grid.Eight}, values)),
		"EightNoCut":         must(flood.Regions(grid.Graph{Moves: grid.EightNoCut}, values)),
		"EightNoCut, walls":  must(flood.Regions(grid.Graph{Walls: grid.New[grid.Walls](2, 2), Moves: grid.EightNoCut}, values)),
		"EightNoCut, a veto": must(flood.Label(grid.Graph{Open: all, Moves: grid.EightNoCut, Allow: alike})),
		"diagonals alone":    must(flood.Label(grid.Graph{Open: all, Moves: grid.Leaper(1, 1)})),
		"a one-way diagonal": must(flood.Label(grid.Graph{Open: all, Moves: grid.Offsets(image.Pt(1, 1))})),
	} {
		if diff := cmp.Diff(want, labels.Outline(1)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestOutlineKeepsLeapsApart(t *testing.T) {
	labels := must(flood.Label(grid.Graph{Open: drawn("#..\n.#.\n...\n..#"), Moves: grid.Offsets(image.Pt(2, 3), image.Pt(1, 2))}))
	if rings := labels.Outline(1); len(rings) != 3 {
		t.Errorf("got %v, want a ring for each cell", rings)
	}
}

// The gap meets the outside at a corner that no step crosses, so it is no hole.
func TestOutlineKeepsOffACornerThatNoStepCrosses(t *testing.T) {
	hook := drawn("##.\n#.#\n###")
	walls := grid.New[grid.Walls](3, 3)
	for p := range hook.Invert().All() {
		walls.Set(p, grid.West|grid.North|grid.East|grid.South)
	}
	const want = "[[(0,0) (2,0) (2,1) (1,1) (1,2) (2,2) (2,1) (3,1) (3,3) (0,3)]]"
	for name, g := range map[string]grid.Graph{
		"Four":              {Open: hook},
		"EightNoCut":        {Open: hook, Moves: grid.EightNoCut},
		"EightNoCut, walls": {Walls: walls, Moves: grid.EightNoCut},
		"east and south":    {Open: hook, Moves: grid.Offsets(image.Pt(1, 0), image.Pt(0, 1))},
	} {
		if got := fmt.Sprint(must(flood.Label(g)).Outline(1)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestPolygonsAtPinches(t *testing.T) {
	for board, want := range map[string]string{
		"##.\n#.#\n###":          "[[[(0,0) (2,0) (2,1) (3,1) (3,3) (0,3)] [(1,2) (2,2) (2,1) (1,1)]]]",
		"####\n#.##\n##.#\n####": "[[[(0,0) (4,0) (4,4) (0,4)] [(1,2) (2,2) (2,1) (1,1)] [(2,3) (3,3) (3,2) (2,2)]]]",
		"#.\n.#":                 "[[[(0,0) (1,0) (1,1) (0,1)]] [[(1,1) (2,1) (2,2) (1,2)]]]",
	} {
		if got := fmt.Sprint(must(flood.Label(grid.Graph{Open: drawn(board), Moves: grid.Eight})).Polygons(1)); got != want {
			t.Errorf("Polygons of\n%s\n = %s, want %s", board, got, want)
		}
	}
}

// Boxes overlap on these boards, so the index is built while others are reading.
func TestShapesFromManyGoroutines(t *testing.T) {
	gridtest.SkipIfShort(t)
	var warm flood.Labeler
	for _, g := range []grid.Graph{
		{Open: grid.Select(rings.grid(150), 1)},
		{Open: grid.Select(diagonals.grid(70), 1), Moves: grid.Eight},
		{Open: gridtest.Noise(1, 130, 20, 0.3), Moves: grid.Knight, WrapX: true},
		{Open: grid.Select(rings.grid(100), 0), Moves: grid.Eight},
	} {
		labels := must(warm.Label(g))
		members := make([][]image.Point, labels.Len()+1)
		for p, id := range labels.Grid().All() {
			members[id] = append(members[id], p)
		}
		var readers sync.WaitGroup
		for range 4 {
			readers.Add(1)
			go func() {
				defer readers.Done()
				for id := 1; id <= labels.Len(); id++ {
					for range labels.Cells(id) {
						break
					}
					labels.Polygons(id)
					if got := slices.Collect(labels.Cells(id)); !slices.Equal(got, members[id]) {
						t.Errorf("Cells(%d) = %v, want %v", id, got, members[id])
					}
				}
			}()
		}
		readers.Wait()
		checkShapes(t, g, labels, labels.Len())
	}
}

func TestOnlyOverlappingBoxesBuildAnIndex(t *testing.T) {
	const n = 512
	read := func(labels *flood.Labels, from int) uint64 {
		labels.Component(1)
		labels.At(image.Point{})
		return allocated(func() {
			for id := from; id <= labels.Len(); id++ {
				for range labels.Cells(id) {
					continue
				}
			}
		})
	}
	nested := must(flood.Regions(grid.Graph{}, rings.grid(n)))
	if bytes := read(nested, nested.Len()-3); bytes > 1<<14 {
		t.Errorf("the innermost rings took %d bytes", bytes)
	}
	if bytes := read(nested, 1); bytes < 1<<14 || bytes > 16*n*n {
		t.Errorf("all the rings took %d bytes, want an index of at most 16 a cell", bytes)
	}
	if bytes := read(must(flood.Regions(grid.Graph{}, patches.grid(n))), 1); bytes > 1<<16 {
		t.Errorf("compact regions took %d bytes", bytes)
	}
}
