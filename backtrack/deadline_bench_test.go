package backtrack_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkPlacingLateness makes each call again and again with a deadline of
// 50 ms, and reports the longest that one ran past it. Repeating matters: the
// runtime clears a table only if its memory has been used before.
func BenchmarkPlacingLateness(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range []engineCall{
		polynomialCall("half-filled-26", gridtest.Noise(1, 26, 26, 0.5)),
		placingCall("7-rooks-64", gridtest.Noise(1, 64, 64, 0.5), backtrack.Rook, 7),
		placingCall("30-knights-14", squareBoard(14), backtrack.Knight, 30),
		placingCall("4-knights-4000", squareBoard(4000), backtrack.Knight, 4),
		placingCall("3-queens-4000", squareBoard(4000), backtrack.Queen, 3),
		findPlacementCall("find-2000-queens", squareBoard(2000), backtrack.Queen, 2000),
		findPlacementCall("find-knights-2000", squareBoard(2000), backtrack.Knight, 2000*1000),
		findPlacementCall("find-kings-100", gridtest.Noise(1, 100, 100, 0.9), backtrack.King, 2460),
		coverCall("covers-queens-700", queensCover(700)),
		tilingCall("tilings-26", squareBoard(26), dominoes),
		tilingCall("tilings-2000", squareBoard(2000), tilesOf(backtrack.Any, pentominoShapes)),
		findTilingCall("find-tiling-2000", squareBoard(2000), dominoes),
	} {
		b.Run(c.name, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				deadline := time.Now().Add(50 * time.Millisecond)
				ctx, cancel := context.WithDeadline(b.Context(), deadline)
				_, err := c.call(ctx, nil)
				worst = max(worst, time.Since(deadline))
				cancel()
				if !errors.Is(err, context.DeadlineExceeded) {
					b.Fatalf("got %v, want the deadline's error", err)
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "late-ms")
		})
	}
}

// BenchmarkTourCancel reports the longest wait for a call to return after its
// context has ended.
func BenchmarkTourCancel(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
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

// BenchmarkPlacingAndFindingPause reports the longest that each call goes, in its
// first two seconds, without a look at its context.
func BenchmarkPlacingAndFindingPause(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range slices.Concat(largePlacingCalls(), largeFindPlacementCalls(), largeFindingCalls()) {
		b.Run(c.name, func(b *testing.B) {
			var longest time.Duration
			for b.Loop() {
				var mu sync.Mutex
				last := time.Now()
				look := func() {
					mu.Lock()
					defer mu.Unlock()
					now := time.Now()
					longest, last = max(longest, now.Sub(last)), now
				}
				ctx, cancel := context.WithTimeout(b.Context(), 2*time.Second)
				_, err := c.call(watchedContext{ctx, look}, &backtrack.Options{Workers: 1})
				look()
				cancel()
				if err != nil && !errors.Is(err, context.DeadlineExceeded) {
					b.Fatal(err)
				}
			}
			b.ReportMetric(longest.Seconds()*1000, "pause-ms")
		})
	}
}
