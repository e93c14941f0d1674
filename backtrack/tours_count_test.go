package backtrack_test

import (
	"context"
	"errors"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/dfs"
	"example.com/gridsearch.git/backtrack/internal/paths/frontier"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
	"example.com/gridsearch.git/internal/work/budget"
)

// A forcedCount is one count, which can be given to either engine. The search
// gives nil if it passes its limit.
type forcedCount struct {
	bySearch   func(limit int64) (*big.Int, error)
	byFrontier func() (*big.Int, error)
}

// forcedCounts returns the counts of g that get as far as an engine, by name.
func forcedCounts(ctx context.Context, g grid.Graph, from, to image.Point, workers int) (counts map[string]forcedCount, twoWay bool) {
	terms := budget.Terms{Workers: workers}
	force := func(search func(*budget.Budget, int64) (uint64, bool), byFrontier func(*budget.Budget) *big.Int) forcedCount {
		bySearch := func(limit int64) (*big.Int, error) {
			return budget.Run(ctx, terms, func(b *budget.Budget) *big.Int {
				if n, ok := search(b, limit); ok {
					return new(big.Int).SetUint64(n)
				}
				return nil
			})
		}
		return forcedCount{bySearch, func() (*big.Int, error) { return budget.Run(ctx, terms, byFrontier) }}
	}
	b := budget.New(ctx, terms)
	lists := adjacency.New(b, g)
	u, v := lists.Index(from), lists.Index(to)
	counts = map[string]forcedCount{}
	for name, goal := range map[string]*adjacency.Goal{"tours": lists.OpenGoal(b, u, adjacency.Anywhere), "closed tours": lists.ClosedGoal(b), "tours to": lists.OpenGoal(b, u, v)} {
		if goal != nil && lists.Len() >= 3 {
			counts[name] = force(
				func(b *budget.Budget, limit int64) (uint64, bool) { return dfs.CountTours(b, lists, goal, limit) },
				func(b *budget.Budget) *big.Int { return frontier.CountTours(b, lists, goal) })
		}
	}
	if u != v {
		counts["paths"] = force(
			func(b *budget.Budget, limit int64) (uint64, bool) { return dfs.CountPaths(b, lists, u, v, limit) },
			func(b *budget.Budget) *big.Int { return frontier.CountPaths(b, lists, u, v) })
	}
	return counts, lists.TwoWay
}

func TestCountingEnginesAgainstTextbook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawPlainCase(t)
		want := map[string]int{"tours": len(c.tours), "closed tours": c.closed, "paths": len(c.paths), "tours to": len(c.toursTo())}
		counts, twoWay := forcedCounts(t.Context(), c.g, c.from, c.to, rapid.IntRange(1, 3).Draw(t, "workers"))
		for name, count := range counts {
			wantCount(t, name+" by search", want[name])(count.bySearch(dfs.NoLimit))
			if twoWay {
				wantCount(t, name+" by frontier", want[name])(count.byFrontier())
			}
		}
	})
}

// These boards are past the textbook search. Some are the same after a half turn.
func TestCountingEnginesAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(2, 7).Draw(t, "w"), rapid.IntRange(2, 6).Draw(t, "h")
		g := gridtest.Graph(t, w, h)
		g.Open = gridtest.Noise(rapid.Uint64().Draw(t, "holes"), w, h, 0.93)
		if rapid.Bool().Draw(t, "half turn") {
			for p := range grid.FullMask(w, h).All() {
				g.Open.Set(image.Pt(w-1-p.X, h-1-p.Y), g.Open.Has(p))
			}
		}
		cells := oracle.Cells(g)
		if len(cells) == 0 {
			return
		}
		pick := rapid.SampledFrom(cells)
		counts, twoWay := forcedCounts(t.Context(), g, pick.Draw(t, "from"), pick.Draw(t, "to"), 2)
		for name, count := range counts {
			want, err := count.bySearch(50_000)
			if err != nil {
				t.Fatal(err)
			}
			if twoWay && want != nil {
				wantCount(t, name+" by frontier", int(want.Int64()))(count.byFrontier())
			}
		}
	})
}

func TestCountsOnLongBoards(t *testing.T) {
	ctx := t.Context()
	for _, n := range []int{31, 32, 33, 63, 64, 65, 127, 128, 129} {
		for _, size := range []image.Point{{n, 2}, {2, n}} {
			// A tour of a ladder zigzags for a while, and then runs to the far end
			// and back. A path takes any rungs, but for the last.
			g := fullBoard(size.X, size.Y, grid.Four)
			wantCount(t, "tours of "+size.String(), n)(backtrack.CountTours(ctx, g, image.Point{}, nil))
			wantCount(t, "closed tours of "+size.String(), 1)(backtrack.CountClosedTours(ctx, g, nil))
			if got, err := cornerPaths(ctx, g, nil); err != nil || got.Cmp(new(big.Int).Lsh(big.NewInt(1), uint(n-1))) != 0 {
				t.Errorf("paths of %v = %v, %v; want 2^%d", size, got, err, n-1)
			}
		}
	}
}

func TestCountPathsRightAndDown(t *testing.T) {
	g := fullBoard(130, 70, grid.Offsets(image.Pt(1, 0), image.Pt(0, 1)))
	want := new(big.Int).Binomial(129+69, 69)
	if got, err := cornerPaths(t.Context(), g, nil); err != nil || got.Cmp(want) != 0 {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

// Frontier search cannot cross this board, but a depth-first search soon lists all that it has.
func TestCountFallsBackToAShortSearch(t *testing.T) {
	// The first two cells are each joined to all the rest, which form cliques of
	// five. A path between the two takes 1 to 5 cells of one clique, in any order.
	const cliques, cells = 40, 2 + 5*40
	var steps []image.Point
	for x := range cells {
		steps = append(steps, image.Pt(x, 0), image.Pt(-x, 0))
	}
	g, from, to := fullBoard(cells, 1, grid.Offsets(steps...)), image.Pt(0, 0), image.Pt(1, 0)
	g.Allow = func(p, q image.Point) bool { return (p.X < 2) != (q.X < 2) || p.X >= 2 && (p.X+3)/5 == (q.X+3)/5 }
	counts, _ := forcedCounts(t.Context(), g, from, to, 1)
	if n, err := counts["paths"].byFrontier(); !errors.Is(err, backtrack.ErrTooLarge) {
		t.Fatalf("frontier search gives %v, %v; want ErrTooLarge", n, err)
	}
	wantCount(t, "paths", cliques*(5+20+60+120+120))(backtrack.CountPaths(t.Context(), g, from, to, nil))
}

func TestCountIsTheSameForAnyWorkers(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, workers := range []int{1, 7} {
		counts, _ := forcedCounts(t.Context(), fullBoard(6, 6, grid.Knight), image.Point{}, image.Point{}, workers)
		wantCount(t, "6x6", 524486)(counts["tours"].byFrontier())
		counts, _ = forcedCounts(t.Context(), fullBoard(6, 8, grid.Knight), image.Point{}, image.Point{}, workers)
		wantCount(t, "closed 6x8", 55488142)(counts["closed tours"].byFrontier())
	}
}
