package backtrack_test

// Ordinary boards on which one engine or another would never finish.

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func readBoard(tb testing.TB, name string) *grid.Grid[rune] {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return grid.MustParse(string(text))
}

// A quest looks for one path.
type quest func(ctx context.Context) ([]image.Point, error)

func closedTour(g grid.Graph) quest {
	return func(ctx context.Context) ([]image.Point, error) { return backtrack.FindClosedTour(ctx, g, nil) }
}

func openTour(g grid.Graph, start image.Point) quest {
	return func(ctx context.Context) ([]image.Point, error) { return backtrack.FindTour(ctx, g, start, nil) }
}

func longestFrom(g grid.Graph, start image.Point) quest {
	return func(ctx context.Context) ([]image.Point, error) { return backtrack.LongestPath(ctx, g, start, nil) }
}

func longestBetween(g grid.Graph, from, to image.Point) quest {
	return func(ctx context.Context) ([]image.Point, error) {
		return backtrack.LongestPathTo(ctx, g, from, to, nil)
	}
}

func pillars(n int, at ...image.Point) grid.Graph {
	g := fullBoard(n, n, grid.Four)
	for _, p := range at {
		g.Open.Set(p, false)
	}
	return g
}

// rooms returns an n×n board of square rooms, with a door in each wall at an offset.
func rooms(n, side, door int, moves grid.Neighborhood) grid.Graph {
	g := fullBoard(n, n, moves)
	for p := range grid.FullMask(n, n).All() {
		x, y := p.X%(side+1), p.Y%(side+1)
		g.Open.Set(p, x < side && y < side || x == door || y == door)
	}
	return g
}

type hardBoard struct {
	name string
	quest
	cells int // of the answer; 0 if there is none
}

func hardBoards(tb testing.TB) []hardBoard {
	doors := grid.Graph{Open: grid.Select(readBoard(tb, "rooms.txt"), '#'), Moves: grid.Eight}
	junctions := grid.Graph{Open: grid.Select(readBoard(tb, "junctions.txt"), '#').Invert()}
	room := pillars(12, image.Pt(5, 4), image.Pt(3, 6), image.Pt(9, 6), image.Pt(2, 8), image.Pt(6, 10))
	return []hardBoard{
		{"rooms.txt", closedTour(doors), 0},
		{"junctions.txt", longestBetween(junctions, image.Pt(1, 0), image.Pt(139, 140)), 1641},
		{"pillars", longestFrom(room, image.Pt(4, 3)), 138},
		{"open floor", longestBetween(pillars(30), image.Pt(2, 2), image.Pt(20, 10)), 899},
	}
}

// The context ends after a number of checks, so this bounds the work, not the time.
func TestNoStalls(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, b := range hardBoards(t) {
		path, err := b.quest(newFuseContext(t.Context(), 100_000))
		if len(path) != b.cells || (b.cells == 0) != errors.Is(err, backtrack.ErrNoSolution) {
			t.Errorf("%s: %d cells, %v; want %d", b.name, len(path), err, b.cells)
		}
	}
}

func TestToursOfRoomsAgreeWithTheirCounts(t *testing.T) {
	agree := func(g grid.Graph, find quest, exists bool) {
		if _, err := find(newFuseContext(t.Context(), 100_000)); exists && err != nil || !exists && !errors.Is(err, backtrack.ErrNoSolution) {
			t.Errorf("error %v, though a tour exists: %t, under %v on\n%v", err, exists, g.Moves, g.Open)
		}
	}
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Hex, grid.Eight} {
		for n := 5; n <= 9; n++ {
			for door := range 3 {
				g, start := rooms(n, 3, door, moves), image.Pt(1, 1)
				closed, err1 := backtrack.CountClosedTours(t.Context(), g, nil)
				open, err2 := backtrack.CountTours(t.Context(), g, start, nil)
				if err := errors.Join(err1, err2); err != nil {
					t.Fatal(err)
				}
				agree(g, closedTour(g), closed.Sign() > 0)
				agree(g, openTour(g, start), open.Sign() > 0)
			}
		}
	}
}

// BenchmarkNoStalls reports the slowest board of each family, and how many take
// over a second, where it gives up.
func BenchmarkNoStalls(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	family := func(name string, quests ...quest) {
		b.Run(name, func(b *testing.B) {
			var worst time.Duration
			stalls := 0
			for b.Loop() {
				stalls = 0
				for _, q := range quests {
					ctx, cancel := context.WithTimeout(b.Context(), time.Second)
					began := time.Now()
					_, err := q(ctx)
					cancel()
					worst = max(worst, time.Since(began))
					if err != nil && !errors.Is(err, backtrack.ErrNoSolution) {
						stalls++
					}
				}
			}
			b.ReportMetric(float64(len(quests)), "boards")
			b.ReportMetric(worst.Seconds()*1000, "ms/worst")
			b.ReportMetric(float64(stalls), "stalls")
		})
	}
	for _, board := range hardBoards(b) {
		family(board.name, board.quest)
	}
	for _, n := range []int{12, 20} {
		var free, fixed []quest
		random := rand.New(rand.NewPCG(uint64(n), 0))
		pick := func() image.Point { return image.Pt(random.IntN(n), random.IntN(n)) }
		for len(free) < 500 {
			if g, from, to := pillars(n, pick(), pick(), pick(), pick(), pick()), pick(), pick(); g.Has(from) && g.Has(to) {
				free, fixed = append(free, longestFrom(g, from)), append(fixed, longestBetween(g, from, to))
			}
		}
		family(fmt.Sprintf("five pillars/%d/LongestPath", n), free...)
		family(fmt.Sprintf("five pillars/%d/LongestPathTo", n), fixed...)
	}
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Hex, grid.Eight, grid.EightNoCut} {
		var tours, longest []quest
		for n := 7; n <= 17; n++ {
			for i := range 6 {
				g := rooms(n, 3+i/2, i%2, moves)
				tours, longest = append(tours, closedTour(g), openTour(g, image.Pt(1, 1))), append(longest, longestFrom(g, image.Pt(1, 1)))
			}
		}
		family(fmt.Sprintf("rooms/%v/tours", moves), tours...)
		family(fmt.Sprintf("rooms/%v/LongestPath", moves), longest...)
	}
}
