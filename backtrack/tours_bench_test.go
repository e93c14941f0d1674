package backtrack_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"runtime"
	"slices"
	"testing"
	"time"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/backtrack/internal/paths/dfs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// BenchmarkCountTours counts from every distinct start, and reports the worst.
func BenchmarkCountTours(b *testing.B) {
	for _, size := range []image.Point{{6, 6}, {6, 7}, {5, 9}, {6, 9}, {7, 7}, {7, 8}} {
		b.Run(fmt.Sprintf("%dx%d", size.X, size.Y), func(b *testing.B) {
			if size.X*size.Y > 54 {
				gridtest.SkipUnlessSlow(b)
			}
			var seconds, bytes float64
			for b.Loop() {
				for _, s := range distinctStarts(size.X, size.Y) {
					began := time.Now()
					bytes = max(bytes, float64(bytesTaken(func() {
						if _, err := backtrack.CountTours(b.Context(), fullBoard(size.X, size.Y, grid.Knight), s.at, nil); err != nil {
							b.Fatal(err)
						}
					})))
					seconds = max(seconds, time.Since(began).Seconds())
				}
			}
			b.ReportMetric(seconds, "s/worst-start")
			b.ReportMetric(bytes/(1<<20), "MiB/worst-start")
		})
	}
}

func benchmarkTourWork(b *testing.B, want error, opt *backtrack.Options, works ...tourWork) {
	for _, w := range works {
		b.Run(w.String(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := w.run(b.Context(), opt); !errors.Is(err, want) {
					b.Fatalf("error %v, want %v", err, want)
				}
			}
		})
	}
}

func BenchmarkCountLoopsAndPaths(b *testing.B) {
	benchmarkTourWork(b, nil, nil,
		tourWork{"CountClosedTours", fullBoard(7, 8, grid.Knight)},
		tourWork{"CountClosedTours", fullBoard(8, 8, grid.Knight)},
		tourWork{"CountClosedTours", fullBoard(14, 14, grid.Four)},
		tourWork{"CountPaths", fullBoard(10, 10, grid.Four)})
}

func BenchmarkCountWorkers(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint(workers), func(b *testing.B) {
			benchmarkTourWork(b, nil, &backtrack.Options{Workers: workers}, tourWork{"CountTours", fullBoard(7, 7, grid.Knight)})
		})
	}
}

func BenchmarkCountRefusal(b *testing.B) {
	benchmarkTourWork(b, backtrack.ErrTooLarge, nil,
		tourWork{"CountTours", fullBoard(9, 9, grid.Knight)},
		tourWork{"CountClosedTours", fullBoard(10, 10, grid.Knight)},
		tourWork{"CountTours", fullBoard(500_000, 8, grid.Knight)},
		tourWork{"CountTours", fullBoard(1000, 1000, grid.Knight)})
}

// BenchmarkCountSmall is where the choice between depth-first and frontier search matters.
func BenchmarkCountSmall(b *testing.B) {
	for b.Loop() {
		for seed := range uint64(40) {
			g := boardWithHoles(seed, 4+int(seed%3), 1+int(seed%2), []grid.Neighborhood{grid.Knight, grid.Four}[seed/20])
			if _, err := backtrack.CountTours(b.Context(), g, image.Point{}, nil); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// BenchmarkFindResisting finds tours on boards that patching alone does not settle.
func BenchmarkFindResisting(b *testing.B) {
	var boards []grid.Graph
	for seed := range uint64(30) {
		boards = append(boards, oneWayDoors(seed), boardWithHoles(seed, 30, 12, grid.Hex), boardWithHoles(seed, 20, 4, grid.Leaper(2, 3)))
	}
	for b.Loop() {
		for _, g := range boards {
			if _, err := backtrack.FindTour(b.Context(), g, image.Point{}, nil); err != nil && !errors.Is(err, backtrack.ErrNoSolution) {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkLongestPath(b *testing.B) {
	for b.Loop() {
		for seed := range uint64(10) {
			for _, g := range []grid.Graph{boardWithHoles(seed, 9, 3, grid.Four), fullBoard(41+2*int(seed), 41, grid.Four)} {
				if _, err := backtrack.LongestPath(b.Context(), g, g.Bounds().Max.Div(2).Sub(image.Pt(0, 1)), nil); err != nil && !errors.Is(err, grid.ErrBlocked) {
					b.Fatal(err)
				}
			}
		}
	}
}

// BenchmarkTourCancel reports the longest wait for a call to return after its
// context has ended.
func BenchmarkTourCancel(b *testing.B) {
	huge := fullBoard(2000, 2000, grid.Eight)
	for _, w := range append(endlessTourWork(), tourWork{"CountTours", huge}, tourWork{"CountPaths", huge}, tourWork{"LongestPath", huge}) {
		b.Run(w.String(), func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				for after := 20 * time.Millisecond; after < time.Second; after = after * 5 / 2 {
					ctx, cancel := context.WithTimeout(b.Context(), after)
					if errors.Is(w.run(ctx, nil), context.DeadlineExceeded) {
						deadline, _ := ctx.Deadline()
						worst = max(worst, time.Since(deadline))
					}
					cancel()
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "ms/worst-wait")
		})
	}
}

func BenchmarkEstimateTours(b *testing.B) {
	for _, side := range []int{8, 9, 10, 12} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			for b.Loop() {
				e, err := backtrack.EstimateTours(b.Context(), fullBoard(side, side, grid.Knight), image.Point{}, 200_000, 1, nil)
				if err != nil {
					b.Fatal(err)
				}
				share, _ := e.StdErr.Quo(e.StdErr, e.Value).Float64()
				b.ReportMetric(100*share, "%error")
			}
		})
	}
}

// BenchmarkCountReach gives each engine ever larger boards, until one takes it
// over ten seconds, and checks that they agree.
func BenchmarkCountReach(b *testing.B) {
	for _, problem := range []struct {
		name  string
		moves grid.Neighborhood
		sizes []image.Point
	}{
		{"tours", grid.Knight, []image.Point{{5, 5}, {5, 6}, {6, 6}, {6, 7}, {6, 8}, {7, 7}, {7, 8}}},
		{"closed tours", grid.Knight, []image.Point{{5, 6}, {6, 6}, {6, 7}, {6, 8}, {7, 8}, {8, 8}}},
		{"paths", grid.Four, []image.Point{{5, 5}, {6, 6}, {7, 7}, {10, 10}, {14, 14}, {16, 16}}},
	} {
		answers := map[image.Point]string{}
		for _, engine := range []string{"textbook", "search", "frontier"} {
			for _, size := range problem.sizes {
				late := false
				b.Run(fmt.Sprintf("%s/%s/%dx%d", problem.name, engine, size.X, size.Y), func(b *testing.B) {
					for b.Loop() {
						ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
						n, err := countByEngine(ctx, engine, problem.name, fullBoard(size.X, size.Y, problem.moves))
						cancel()
						late = errors.Is(err, context.DeadlineExceeded)
						if late {
							b.Skip("over 10 s")
						}
						answers[size] = cmp.Or(answers[size], n.String())
						if err != nil || n.String() != answers[size] {
							b.Fatalf("got %v, %v; want %s", n, err, answers[size])
						}
					}
				})
				if late {
					break
				}
			}
		}
	}
}

// countByEngine counts from the first cell of g. Paths end at the last.
func countByEngine(ctx context.Context, engine, problem string, g grid.Graph) (*big.Int, error) {
	if engine == "textbook" {
		return big.NewInt(countPlainly(ctx, problem, g)), ctx.Err()
	}
	counts, _ := forcedCounts(ctx, g, image.Point{}, farCorner(g), runtime.GOMAXPROCS(0))
	if engine == "frontier" {
		return counts[problem].byFrontier()
	}
	return counts[problem].bySearch(dfs.NoLimit)
}

// countPlainly is the textbook search for countByEngine. It stops when ctx ends.
func countPlainly(ctx context.Context, problem string, g grid.Graph) int64 {
	cells := oracle.Cells(g)
	near, seen := make([][]int, len(cells)), make([]bool, len(cells))
	for v, p := range cells {
		for _, q := range oracle.Neighbors(g, p) {
			near[v] = append(near[v], slices.Index(cells, q))
		}
	}
	paths, closed, steps, stopped := problem == "paths", problem == "closed tours", 0, false
	var walk func(v, left int) int64
	walk = func(v, left int) (n int64) {
		if paths && v == len(cells)-1 || !paths && left == 0 && (!closed || slices.Contains(near[v], 0)) {
			return 1
		}
		steps++
		if steps&0xfffff == 0 {
			stopped = ctx.Err() != nil
		}
		seen[v] = true
		for _, u := range near[v] {
			if !seen[u] && !stopped {
				n += walk(u, left-1)
			}
		}
		seen[v] = false
		return n
	}
	if closed {
		return walk(0, len(cells)-1) / 2
	}
	return walk(0, len(cells)-1)
}
