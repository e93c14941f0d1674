package backtrack_test

import (
	"errors"
	"fmt"
	"image"
	"testing"
	"time"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkCountTours counts from every distinct start, and reports the worst.
func BenchmarkCountTours(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, size := range []image.Point{{6, 6}, {6, 7}, {5, 9}, {6, 9}, {7, 7}, {7, 8}} {
		b.Run(fmt.Sprintf("%dx%d", size.X, size.Y), func(b *testing.B) {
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
	gridtest.SkipUnlessSlow(b)
	benchmarkTourWork(b, nil, nil,
		tourWork{"CountClosedTours", fullBoard(7, 8, grid.Knight)},
		tourWork{"CountClosedTours", fullBoard(8, 8, grid.Knight)},
		tourWork{"CountClosedTours", fullBoard(14, 14, grid.Four)},
		tourWork{"CountPaths", fullBoard(10, 10, grid.Four)})
}

func BenchmarkCountWorkers(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint(workers), func(b *testing.B) {
			benchmarkTourWork(b, nil, &backtrack.Options{Workers: workers}, tourWork{"CountTours", fullBoard(7, 7, grid.Knight)})
		})
	}
}

func BenchmarkCountRefusal(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	benchmarkTourWork(b, backtrack.ErrTooLarge, nil,
		tourWork{"CountTours", fullBoard(9, 9, grid.Knight)},
		tourWork{"CountClosedTours", fullBoard(10, 10, grid.Knight)},
		tourWork{"CountTours", fullBoard(500_000, 8, grid.Knight)},
		tourWork{"CountTours", fullBoard(1000, 1000, grid.Knight)})
}

// BenchmarkCountSmall is where the choice between depth-first and frontier search matters.
func BenchmarkCountSmall(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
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
	gridtest.SkipUnlessSlow(b)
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
	gridtest.SkipUnlessSlow(b)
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

func BenchmarkEstimateTours(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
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
