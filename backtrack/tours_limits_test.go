package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/ending"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// A tourCall runs one function from a start, and drops what it returns.
type tourCall func(context.Context, grid.Graph, image.Point, *backtrack.Options) error

func errorOnly[T any](_ T, err error) error { return err }

func lastError[T any](seq iter.Seq2[T, error]) (err error) {
	for _, err = range seq { //nolint:revive // the loop itself keeps the error
	}
	return err
}

func farCorner(g grid.Graph) image.Point { return g.Bounds().Max.Sub(image.Pt(1, 1)) }

var tourCalls = map[string]tourCall{
	"Tours": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return lastError(backtrack.Tours(ctx, g, p, opt))
	},
	"Paths": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return lastError(backtrack.Paths(ctx, g, p, farCorner(g), opt))
	},
	"CountTours": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return errorOnly(backtrack.CountTours(ctx, g, p, opt))
	},
	"CountClosedTours": func(ctx context.Context, g grid.Graph, _ image.Point, opt *backtrack.Options) error {
		return errorOnly(backtrack.CountClosedTours(ctx, g, opt))
	},
	"CountPaths": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return errorOnly(backtrack.CountPaths(ctx, g, p, farCorner(g), opt))
	},
	"EstimateTours": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return errorOnly(backtrack.EstimateTours(ctx, g, p, 1000, 1, opt))
	},
	"LongestPath": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return errorOnly(backtrack.LongestPath(ctx, g, p, opt))
	},
	"LongestPathTo": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return errorOnly(backtrack.LongestPathTo(ctx, g, p, farCorner(g), opt))
	},
	"ToursTo": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return lastError(backtrack.ToursTo(ctx, g, p, farCorner(g), opt))
	},
	"CountToursTo": func(ctx context.Context, g grid.Graph, p image.Point, opt *backtrack.Options) error {
		return errorOnly(backtrack.CountToursTo(ctx, g, p, farCorner(g), opt))
	},
}

// A tourWork is a call on a board, from its first cell.
type tourWork struct {
	call string
	g    grid.Graph
}

func (w tourWork) String() string {
	moves := ""
	if w.g.Moves.Equal(grid.Knight) {
		moves = "knight-"
	}
	return fmt.Sprintf("%s/%s%dx%d", w.call, moves, w.g.Bounds().Dx(), w.g.Bounds().Dy())
}

func (w tourWork) run(ctx context.Context, opt *backtrack.Options) error {
	return tourCalls[w.call](ctx, w.g, image.Point{}, opt)
}

// nearlyKnight is a knight's board on which one step is one-way.
func nearlyKnight(w, h int) grid.Graph {
	g := fullBoard(w, h, grid.Knight)
	g.Allow = func(from, to image.Point) bool { return from != image.Pt(1, 2) || to != image.Point{} }
	return g
}

// modestTourWork reaches every engine that counts, in some milliseconds each.
func modestTourWork() []tourWork {
	return []tourWork{
		{"CountTours", fullBoard(6, 6, grid.Knight)},
		{"CountTours", fullBoard(3, 100, grid.Knight)},
		{"CountTours", nearlyKnight(5, 6)},
		{"CountClosedTours", fullBoard(6, 8, grid.Knight)},
		{"CountClosedTours", nearlyKnight(5, 6)},
		{"CountPaths", fullBoard(10, 10, grid.Four)},
		{"CountPaths", nearlyKnight(4, 5)},
		{"CountPaths", fullBoard(100, 100, grid.Offsets(image.Pt(1, 0), image.Pt(0, 1)))},
		{"EstimateTours", fullBoard(8, 8, grid.Knight)},
	}
}

func TestTourCallsRefuseBadInput(t *testing.T) {
	g := fullBoard(5, 2, grid.Four)
	g.Open.Set(image.Pt(1, 0), false)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, call := range tourCalls {
		check := func(err, want error, mention string) {
			t.Helper()
			if err == nil || want != nil && !errors.Is(err, want) || !strings.HasPrefix(err.Error(), "backtrack: ") || !strings.Contains(err.Error(), mention) {
				t.Errorf("%s: error %v, want %v with %q", name, err, want, mention)
			}
		}
		check(call(t.Context(), grid.Graph{}, image.Point{}, nil), grid.ErrInvalidGraph, "")
		check(call(t.Context(), g, image.Point{}, &backtrack.Options{Workers: -1}), nil, "Workers")
		check(call(t.Context(), g, image.Point{}, &backtrack.Options{MaxMemory: -1}), nil, "MaxMemory")
		check(call(t.Context(), g, image.Point{}, &backtrack.Options{MaxMemory: 100}), backtrack.ErrTooLarge, "100 bytes")
		check(call(ended, g, image.Point{}, nil), context.Canceled, "")
		if name != "CountClosedTours" {
			check(call(t.Context(), g, image.Pt(1, 4), nil), grid.ErrOutside, "(1,4)")
			check(call(t.Context(), g, image.Pt(1, 0), nil), grid.ErrBlocked, "(1,0)")
		}
	}
}

func TestTourCallsLeaveTheBoardAlone(t *testing.T) {
	for name, call := range tourCalls {
		for _, g := range []grid.Graph{fullBoard(5, 2, grid.Four), fullBoard(2, 5, grid.Four)} {
			before := g.Open.Clone()
			if err := call(t.Context(), g, image.Point{}, nil); err != nil || !g.Open.Equal(before) {
				t.Errorf("%s: error %v, and the board is now\n%v", name, err, g.Open)
			}
		}
	}
}

// bytesTaken returns all that f allocates, whether or not it is collected.
func bytesTaken(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestTourCallsStayWithinMaxMemory(t *testing.T) {
	gridtest.SkipIfShort(t)
	const slack = 32 << 10 // for the call's fixed costs, and the runtime's own
	for _, w := range append(modestTourWork(), tourWork{"LongestPath", fullBoard(40, 40, grid.Four)}) {
		// The budget rises from far too little until it is enough.
		err := backtrack.ErrTooLarge
		for limit := int64(4 << 10); errors.Is(err, backtrack.ErrTooLarge) && limit < 64<<20; limit *= 4 {
			if took := bytesTaken(func() { err = w.run(t.Context(), &backtrack.Options{MaxMemory: limit}) }); took > limit+slack {
				t.Errorf("%v took %d bytes, and was allowed %d", w, took, limit)
			}
		}
		if err != nil {
			t.Errorf("%v: %v", w, err)
		}
	}
}

func TestHopelessCountsAreRefusedEarly(t *testing.T) {
	gridtest.SkipIfShort(t)
	const limit = 512 << 20
	for _, w := range []tourWork{
		{"CountTours", fullBoard(9, 9, grid.Knight)},
		{"CountPaths", fullBoard(50, 50, grid.Four)},
	} {
		var err error
		took := bytesTaken(func() { err = w.run(t.Context(), &backtrack.Options{MaxMemory: limit}) })
		if !errors.Is(err, backtrack.ErrTooLarge) || took > limit/8 {
			t.Errorf("%v: error %v after %d bytes; want ErrTooLarge long before %d", w, err, took, limit)
		}
	}
}

func TestTourProgressRisesToOne(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, w := range append(modestTourWork(), tourWork{"Paths", fullBoard(5, 5, grid.Four)}, tourWork{"Tours", fullBoard(5, 6, grid.Knight)}) {
		var busy atomic.Bool
		last, calls := 0.0, 0
		err := w.run(t.Context(), &backtrack.Options{Progress: func(done float64) {
			if busy.Swap(true) || !(last < done && done <= 1) {
				t.Errorf("%v: Progress(%g) came beside another call, or after %g", w, done, last)
			}
			runtime.Gosched()
			last, calls = done, calls+1
			busy.Store(false)
		}})
		if err != nil || last != 1 || calls < 3 {
			t.Errorf("%v: error %v after %d calls of Progress, the last with %g", w, err, calls, last)
		}
	}
}

// A callback that does not return must never leave an answer behind.
func TestTourCallsEndAsTheirProgressDoes(t *testing.T) {
	gridtest.SkipIfShort(t)
	for want, end := range map[string]func(){"panic: oops": func() { panic("oops") }, "Goexit": runtime.Goexit} {
		for _, w := range modestTourWork() {
			opt := &backtrack.Options{Workers: 2, Progress: func(done float64) {
				if 0.3 < done && done < 1 {
					end()
				}
			}}
			var err error
			if got := ending.Of(func() { err = w.run(t.Context(), opt) }); got != want {
				t.Errorf("%v ended in %s with the error %v, want %s", w, got, err, want)
			}
		}
	}
}

// A fuseContext ends once it has been consulted a set number of times.
type fuseContext struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func newFuseContext(parent context.Context, polls int64) *fuseContext {
	c := new(fuseContext)
	c.Context, c.cancel = context.WithCancel(parent)
	c.left.Store(polls)
	return c
}

func (c *fuseContext) Done() <-chan struct{} {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Done()
}

// endlessTourWork would take from seconds to years.
func endlessTourWork() []tourWork {
	holed := fullBoard(30, 30, grid.Four)
	holed.Open = gridtest.Noise(2, 30, 30, 0.85)
	holed.Open.Set(image.Point{}, true)
	return []tourWork{
		{"Tours", fullBoard(8, 8, grid.Knight)},
		{"Paths", fullBoard(9, 9, grid.Four)},
		{"CountTours", fullBoard(7, 8, grid.Knight)},
		{"CountTours", fullBoard(9, 9, grid.Knight)},
		{"CountTours", nearlyKnight(8, 8)},
		{"CountClosedTours", fullBoard(8, 8, grid.Knight)},
		{"CountClosedTours", nearlyKnight(10, 10)},
		{"CountPaths", fullBoard(17, 17, grid.Four)},
		{"CountPaths", nearlyKnight(7, 7)},
		{"EstimateTours", fullBoard(200, 200, grid.Eight)},
		{"LongestPath", holed},
	}
}

func TestTourCallsStopWhenCancelled(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	for _, w := range endlessTourWork() {
		for _, polls := range []int64{1, 10, 100} {
			ctx := newFuseContext(t.Context(), polls)
			// Each worker notices once, and then the call is over.
			if err := w.run(ctx, &backtrack.Options{Workers: 2}); !errors.Is(err, context.Canceled) || ctx.left.Load() < -4 {
				t.Errorf("%v: error %v, with %d polls after the end", w, err, -ctx.left.Load())
			}
		}
	}
	for range backtrack.Tours(t.Context(), fullBoard(6, 6, grid.Knight), image.Point{}, nil) {
		break
	}
	// A goroutine that has finished its work may take a moment to go.
	for wait := 0; runtime.NumGoroutine() > goroutines; wait++ {
		time.Sleep(time.Millisecond)
		if wait == 5000 {
			t.Fatalf("%d goroutines are left, and there were %d", runtime.NumGoroutine(), goroutines)
		}
	}
}
