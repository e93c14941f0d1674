package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/ending"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// An engineCall is a call that leads to one engine. It puts off printing its
// answer, so that its own memory can be measured.
type engineCall struct {
	name string
	call func(context.Context, *backtrack.Options) (answer func() string, err error)
}

func printed[T any](v T, err error) (func() string, error) {
	return func() string { return fmt.Sprint(v) }, err
}

func placingCall(name string, board *grid.Mask, piece backtrack.Piece, k int) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		return printed(backtrack.CountPlacements(ctx, board, piece, k, opt))
	}}
}

func polynomialCall(name string, board *grid.Mask) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		return printed(backtrack.RookPolynomial(ctx, board, opt))
	}}
}

func firstPlacementCall(name string, board *grid.Mask, piece backtrack.Piece, k int) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		for cells, err := range backtrack.Placements(ctx, board, piece, k, opt) {
			return printed(cells, err)
		}
		return nil, errors.New("no placement")
	}}
}

// findPlacementCall counts ErrNoSolution as an answer.
func findPlacementCall(name string, board *grid.Mask, piece backtrack.Piece, k int) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		cells, err := backtrack.FindPlacement(ctx, board, piece, k, opt)
		if errors.Is(err, backtrack.ErrNoSolution) {
			err = nil
		}
		return printed(cells, err)
	}}
}

func findingCall(name string, g grid.Graph, start *image.Point) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		if start == nil {
			return printed(backtrack.FindClosedTour(ctx, g, opt))
		}
		return printed(backtrack.FindTour(ctx, g, *start, opt))
	}}
}

func smallEngineCalls() []engineCall {
	nightrider := backtrack.Piece{Moves: grid.Knight, Slides: true}
	return []engineCall{
		polynomialCall("rook subsets", gridtest.Noise(1, 16, 16, 0.5)),
		polynomialCall("rook band", bandBoard(100)),
		polynomialCall("rook staircase", staircaseBoard(150)),
		polynomialCall("rook holes", menageBoard(80)),
		polynomialCall("rook blocks", shuffledBoard(120, func(x, y int) bool { return x/(3+x/60*5) == y/(3+y/60*5) && x != y })),
		placingCall("rook moments", gridtest.Noise(1, 130, 130, 0.5), backtrack.Rook, 5),
		placingCall("rook layers", gridtest.Noise(1, 24, 24, 0.5), backtrack.Rook, 6),
		placingCall("leaper transfer", grid.FullMask(4, 16), backtrack.Knight, 20),
		placingCall("leaper expansion", squareBoard(40), backtrack.King, 4),
		placingCall("queens", squareBoard(10), backtrack.Queen, 10),
		placingCall("three queens", squareBoard(70), backtrack.Queen, 3),
		placingCall("sliding search", squareBoard(9), nightrider, 4),
		findPlacementCall("matching of lines", squareBoard(100), backtrack.Bishop, 198),
		findPlacementCall("matching of colors", gridtest.Noise(1, 60, 60, 0.9), backtrack.Knight, 1600),
		findPlacementCall("repair", squareBoard(88), backtrack.Queen, 88),
		findPlacementCall("branch and reduce", squareBoard(20), backtrack.Piece{Moves: grid.Hex}, 134),
		coverCall("covers", queensCover(9)),
		coverCall("covers with multiplicities", tilingCover(grid.FullMask(4, 6), tilesOf(backtrack.Times{Min: 1, Max: 2}, tetrominoShapes))),
		tilingCall("tilings", grid.FullMask(3, 20), pentominoes),
		findTilingCall("a tiling", squareBoard(100), dominoes),
		findingCall("tour of a rectangle", fullBoard(100, 101, grid.Knight), nil),
		findingCall("tour round holes", boardWithHoles(1, 40, 20, grid.Knight), &image.Point{}),
		findingCall("tour with odd cycles", boardWithHoles(1, 40, 100, grid.Hex), &image.Point{}),
	}
}

// A watchedContext calls look whenever it is asked whether it is done.
type watchedContext struct {
	context.Context
	look func()
}

func (c watchedContext) Done() <-chan struct{} {
	c.look()
	return c.Context.Done()
}

func TestPlacingAndFindingOptions(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, c := range smallEngineCalls() {
		t.Run(c.name, func(t *testing.T) {
			var looks atomic.Int64
			var reports []float64
			opt := &backtrack.Options{Workers: 1, Progress: func(done float64) { reports = append(reports, done) }}
			answer, err := c.call(watchedContext{t.Context(), func() { looks.Add(1) }}, opt)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
				t.Errorf("progress was %v", reports)
			}
			wantCancellation(t, c, looks.Load())
			wantBudgetKept(t, c, answer())
		})
	}
}

// wantCancellation ends the context at points all through a call that looks at it
// the given number of times.
func wantCancellation(t *testing.T, c engineCall, looks int64) {
	if looks < 10 {
		t.Errorf("the call looked at its context only %d times", looks)
	}
	for at := looks - 1; at > 0; at = at * 2 / 3 {
		ctx, cancel := context.WithCancel(t.Context())
		var seen atomic.Int64
		_, err := c.call(watchedContext{ctx, func() {
			if seen.Add(1) == at {
				cancel()
			}
		}}, &backtrack.Options{Workers: 1})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("cancelled at look %d of %d: got %v", at, looks, err)
		}
	}
}

// wantBudgetKept raises the budget until it is enough, on all the workers.
func wantBudgetKept(t *testing.T, c engineCall, want string) {
	for limit, refused := int64(64), false; ; limit += limit / 2 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		answer, err := c.call(t.Context(), &backtrack.Options{MaxMemory: limit})
		runtime.ReadMemStats(&after)
		// The allocator rounds sizes up by as much as an eighth.
		if used := int64(after.TotalAlloc - before.TotalAlloc); used > limit+limit/8+32<<10 {
			t.Fatalf("allocated %d bytes of %d allowed", used, limit)
		}
		if errors.Is(err, backtrack.ErrTooLarge) && limit < 1<<26 {
			refused = true
		} else if err != nil || answer() != want || !refused {
			t.Fatalf("with %d bytes: error %v, or a different answer, or no smaller budget was refused", limit, err)
		} else {
			return
		}
	}
}

func TestRooksThatNeedNoTable(t *testing.T) {
	gridtest.SkipIfShort(t)
	// Two rows have the same one cell, so they cannot both have a rook.
	crowded := gridtest.Noise(1, 100, 100, 0.5)
	for x := range 100 {
		crowded.Set(image.Pt(x, 0), x == 0)
		crowded.Set(image.Pt(x, 1), x == 0)
	}
	wantCount(t, "100 rooks", 0)(backtrack.CountPlacements(t.Context(), crowded, backtrack.Rook, 100, nil))

	sparse := gridtest.Noise(1, 34, 34, 0.2)
	want, err1 := backtrack.CountPlacements(t.Context(), sparse, backtrack.Rook, 6, nil)
	got, err2 := backtrack.CountPlacements(t.Context(), sparse, backtrack.Rook, 6, &backtrack.Options{MaxMemory: 1 << 18})
	if err1 != nil || err2 != nil || got.Cmp(want) != 0 {
		t.Errorf("in little memory got %v, %v; want %v, %v", got, err2, want, err1)
	}
}

func TestPlacingOutOfReach(t *testing.T) {
	for _, c := range []engineCall{
		polynomialCall("rooks", gridtest.Noise(1, 100, 100, 0.5)),
		placingCall("bishops", gridtest.Noise(1, 200, 200, 0.5), backtrack.Bishop, 50),
		placingCall("knights", squareBoard(70), backtrack.Knight, 200),
	} {
		if _, err := c.call(t.Context(), &backtrack.Options{MaxMemory: 8 << 20}); !errors.Is(err, backtrack.ErrTooLarge) {
			t.Errorf("%s: got %v, want ErrTooLarge", c.name, err)
		}
	}
}

// Progress is called on the workers, so they must pass on how it ends.
func TestPlacingEndsAsProgressDoes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for _, c := range []engineCall{
		placingCall("queens", squareBoard(11), backtrack.Queen, 11),
		placingCall("expansion", squareBoard(40), backtrack.King, 3),
		coverCall("covers", queensCover(10)),
		tilingCall("tilings", squareBoard(8), dominoes),
		placingCall("search", squareBoard(9), backtrack.Piece{Moves: grid.Knight, Slides: true}, 4),
	} {
		for want, end := range map[string]func(){"Goexit": runtime.Goexit, "panic: boom": func() { panic("boom") }} {
			// Only the first report ends badly: the last is made by the caller's goroutine.
			var first sync.Once
			opt := &backtrack.Options{Workers: 2, Progress: func(float64) { first.Do(end) }}
			var err error
			if got := ending.Of(func() { _, err = c.call(t.Context(), opt) }); got != want {
				t.Errorf("%s ended by %s with error %v, want %s", c.name, got, err, want)
			}
		}
	}
}
