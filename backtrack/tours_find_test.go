package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// findChecked finds a tour from start, or a closed one if that is nil, and reports
// whether there is one. A path that is not such a tour is an error.
func findChecked(ctx context.Context, g grid.Graph, start *image.Point) (exists bool, err error) {
	var tour []image.Point
	if start == nil {
		tour, err = backtrack.FindClosedTour(ctx, g, nil)
	} else {
		tour, err = backtrack.FindTour(ctx, g, *start, nil)
	}
	if errors.Is(err, backtrack.ErrNoSolution) && tour == nil {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if len(tour) != len(oracle.Cells(g)) || start != nil && tour[0] != *start || start == nil && len(tour) < 3 {
		return true, fmt.Errorf("wrong length or start: %v", tour)
	}
	seen, moves := grid.NewMask(g.Bounds().Dx(), g.Bounds().Dy()), g.Moves.Steps()
	for i, p := range tour {
		next := tour[(i+1)%len(tour)]
		leadsOn := slices.ContainsFunc(moves, func(d image.Point) bool {
			if !g.WrapX && !g.WrapY && p.Add(d) != next {
				return false
			}
			q, ok := oracle.Step(g, p, d)
			return ok && q == next
		})
		if !g.Has(p) || seen.Has(p) || !leadsOn && (start == nil || i+1 < len(tour)) {
			return true, fmt.Errorf("cell %d of the tour, %v, is shut, is repeated or does not lead to %v", i, p, next)
		}
		seen.Set(p, true)
	}
	return true, nil
}

func wantFound(ctx context.Context, t rapid.TB, g grid.Graph, start *image.Point, want bool) {
	t.Helper()
	if got, err := findChecked(ctx, g, start); got != want || err != nil {
		t.Fatalf("%v on %v from %v: found is %t, %v; want %t", g.Moves, g.Bounds().Max, start, got, err, want)
	}
}

// boardWithHoles returns a square board that lacks the given number of pairs of
// cells, one of each color. It has its first cell.
func boardWithHoles(seed uint64, n, pairs int, moves grid.Neighborhood) grid.Graph {
	g, rng := fullBoard(n, n, moves), rand.New(rand.NewPCG(seed, 0))
	for holes := 0; holes < 2*pairs; {
		if p := image.Pt(rng.IntN(n), rng.IntN(n)); g.Has(p) && (p.X+p.Y)%2 == holes%2 && p != (image.Point{}) {
			g.Open.Set(p, false)
			holes++
		}
	}
	return g
}

func TestFindAgainstTextbook(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		c := drawPlainCase(t)
		wantFound(ctx, t, c.g, &c.from, len(c.tours) > 0)
		wantFound(ctx, t, c.g, nil, c.closed > 0)
	})
}

// knightHasTour says from which starts a rectangle with h <= w has a tour. The
// theorems leave out some small boards, which the pruned search settles.
func knightHasTour(t *testing.T, w, h int, start image.Point) bool {
	if w*h <= 30 {
		for _, err := range backtrack.Tours(t.Context(), fullBoard(w, h, grid.Knight), start, nil) {
			return err == nil
		}
		return false
	}
	return h > 2 && (w*h%2 == 0 || (start.X+start.Y)%2 == 0) && (h != 4 || start.Y%3 == 0)
}

func TestFindKnightTourFromEveryStart(t *testing.T) {
	gridtest.SkipIfShort(t)
	checkUpTo := func(t *testing.T, narrow, square int) {
		for h := 1; h <= square; h++ {
			for w := h; w <= square || h <= 5 && w <= narrow; w++ {
				wide, tall := fullBoard(w, h, grid.Knight), fullBoard(h, w, grid.Knight)
				for p := range wide.Open.All() {
					want := knightHasTour(t, w, h, p)
					wantFound(t.Context(), t, wide, &p, want)
					if w%5 == 0 {
						wantFound(t.Context(), t, tall, &image.Point{p.Y, p.X}, want)
					}
				}
				// Schwenk's theorem.
				closed := w*h%2 == 0 && h != 1 && h != 2 && h != 4 && (h != 3 || w > 8)
				wantFound(t.Context(), t, wide, nil, closed)
				wantFound(t.Context(), t, tall, nil, closed)
			}
		}
	}
	checkUpTo(t, 21, 11)
	t.Run("larger", func(t *testing.T) {
		gridtest.SkipUnlessSlow(t)
		checkUpTo(t, 80, 30)
	})
}

func TestFindOnLargeRectangles(t *testing.T) {
	for _, size := range []image.Point{{3, 1001}, {1000, 3}, {4, 1000}, {1001, 4}, {5, 1001}, {1000, 5}, {129, 127}, {130, 65}} {
		g := fullBoard(size.X, size.Y, grid.Knight)
		short := min(size.X, size.Y)
		wantFound(t.Context(), t, g, nil, short != 4 && size.X*size.Y%2 == 0)
		for _, p := range []image.Point{{}, size.Div(2), size.Sub(image.Pt(1, 2))} {
			across := p
			if size.Y > size.X {
				across = image.Pt(p.Y, p.X)
			}
			wantFound(t.Context(), t, g, &p, knightHasTour(t, max(size.X, size.Y), short, across))
		}
	}
}

func TestFindOnRectangleWithinMask(t *testing.T) {
	g, r := grid.Graph{Open: grid.NewMask(140, 30), Moves: grid.Knight}, image.Rect(60, 3, 130, 9)
	for p := range grid.FullMask(r.Dx(), r.Dy()).All() {
		g.Open.Set(p.Add(r.Min), true)
	}
	before := g.Open.Clone()
	wantFound(t.Context(), t, g, &image.Point{70, 8}, true)
	wantFound(t.Context(), t, g, nil, true)
	for start, want := range map[image.Point]error{{0, 0}: grid.ErrBlocked, {-1, 4}: grid.ErrOutside} {
		if _, err := backtrack.FindTour(t.Context(), g, start, nil); !errors.Is(err, want) {
			t.Errorf("from %v: got %v, want %v", start, err, want)
		}
	}
	if !g.Open.Equal(before) {
		t.Error("the search changed the board")
	}
	if _, err := backtrack.FindClosedTour(t.Context(), grid.Graph{Moves: grid.Knight}, nil); !errors.Is(err, grid.ErrInvalidGraph) {
		t.Errorf("got %v, want ErrInvalidGraph", err)
	}
}

// A theorem needs no memory, however large the board.
func TestFindRulesOutAtOnce(t *testing.T) {
	opt := &backtrack.Options{MaxMemory: 1}
	for _, size := range []image.Point{{4, 100000}, {100000, 4}, {2, 100000}, {1001, 1001}} {
		g := fullBoard(size.X, size.Y, grid.Knight)
		_, open := backtrack.FindTour(t.Context(), g, image.Pt(1, 2), opt)
		_, closed := backtrack.FindClosedTour(t.Context(), g, opt)
		if !errors.Is(open, backtrack.ErrNoSolution) || !errors.Is(closed, backtrack.ErrNoSolution) {
			t.Errorf("%v: got %v and %v, want ErrNoSolution", size, open, closed)
		}
	}
}

func TestFindOnOtherLargeGraphs(t *testing.T) {
	torus := fullBoard(30, 20, grid.Offsets(image.Pt(1, 0), image.Pt(0, 1)))
	torus.WrapX, torus.WrapY = true, true
	for _, g := range []grid.Graph{
		boardWithHoles(1, 40, 3, grid.Knight), boardWithHoles(1, 40, 3, grid.Leaper(2, 3)), boardWithHoles(1, 40, 3, grid.Leaper(1, 4)),
		boardWithHoles(1, 40, 3, grid.Four), boardWithHoles(1, 40, 20, grid.Eight), boardWithHoles(1, 40, 20, grid.Hex), torus,
	} {
		wantFound(t.Context(), t, g, &image.Point{}, true)
		wantFound(t.Context(), t, g, nil, true)
	}

	// The argument against a closed tour on 4 rows holds with fewer steps too, but
	// here the search has to find that out.
	narrow := fullBoard(2000, 4, grid.Knight)
	narrow.Allow = func(from, to image.Point) bool { return from.X+to.X != 1001 || from.Y+to.Y != 2 }
	wantFound(t.Context(), t, narrow, nil, false)
}

// The counts come from another engine, on boards too large for the textbook search.
func TestFindAgainstCounts(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(6, 12).Draw(t, "w"), rapid.IntRange(3, 4).Draw(t, "h")
		g := grid.Graph{
			Open:  gridtest.Noise(rapid.Uint64().Draw(t, "seed"), w, h, rapid.Float64Range(0.8, 1).Draw(t, "density")),
			Moves: rapid.SampledFrom([]grid.Neighborhood{grid.Knight, grid.Four, grid.Eight, grid.EightNoCut, grid.Hex}).Draw(t, "moves"),
		}
		start := image.Pt(rapid.IntRange(0, w-1).Draw(t, "x"), rapid.IntRange(0, h-1).Draw(t, "y"))
		g.Open.Set(start, true)
		open, err1 := backtrack.CountTours(ctx, g, start, nil)
		closed, err2 := backtrack.CountClosedTours(ctx, g, nil)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		wantFound(ctx, t, g, &start, open.Sign() > 0)
		wantFound(ctx, t, g, nil, closed.Sign() > 0)
	})
}

// oneWayDoors returns a small board that lacks a quarter of its steps.
func oneWayDoors(seed uint64) grid.Graph {
	g := fullBoard(6, 5, grid.Hex)
	g.Allow = func(from, to image.Point) bool {
		return rand.NewPCG(seed<<8+uint64(from.X*8+from.Y), uint64(to.X*8+to.Y)).Uint64()%4 != 0
	}
	return g
}

// Boards of one-way doors are the hardest kind: the search has to start again many
// times, and take turns with the pruned search.
func TestFindThroughOneWayDoors(t *testing.T) {
	gridtest.SkipIfShort(t)
	for seed := range uint64(60) {
		g := oneWayDoors(seed)
		want := false
		for _, err := range backtrack.Tours(t.Context(), g, image.Point{}, nil) {
			want = err == nil
			break
		}
		wantFound(t.Context(), t, g, &image.Point{}, want)
	}
}
