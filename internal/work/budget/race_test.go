package budget

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"example.com/gridsearch.git/internal/testonly/ending"
)

// checking returns an engine that settles the question after the given number of
// checks, and counts them in done.
func checking(b *Budget, checks int, done *int) func() bool {
	return func() bool {
		for *done < checks {
			*done++
			b.Check()
		}
		return true
	}
}

func TestRaceTakesEqualTurns(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	for _, c := range []struct{ headStart, first, second, wantFirst, wantSecond int }{
		{0, 1 << 30, 10*checksPerTurn - 1, 10 * checksPerTurn, 10*checksPerTurn - 1},
		{1000, 1000, 1, 1000, 0},
	} {
		var first, second int
		err := run(t.Context(), 0, func(b *Budget) {
			dropOut := func() bool { return false }
			b.Race(int64(c.headStart)*workPerCheck, checking(b, c.first, &first), dropOut, checking(b, c.second, &second))
			b.Check()
		})
		if err != nil || first != c.wantFirst || second != c.wantSecond {
			t.Errorf("%+v: got %d and %d checks, and the error %v", c, first, second, err)
		}
	}
	if left := runtime.NumGoroutine(); left > goroutines {
		t.Errorf("%d goroutines are left, and there were %d", left, goroutines)
	}
}

func TestRaceOutlivesAGreedyEngine(t *testing.T) {
	var checks int
	err := run(t.Context(), 1<<20, func(b *Budget) {
		greedy := func() bool {
			for {
				Make[byte](b, 1024)
			}
		}
		b.Race(0, checking(b, 1000, &checks), greedy)
		Make[byte](b, 700<<10)
	})
	if err != nil || checks != 1000 {
		t.Errorf("got %v after %d checks; want the first engine to finish, with memory to spare", err, checks)
	}
}

func TestRaceStops(t *testing.T) {
	err := run(t.Context(), 1<<20, func(b *Budget) {
		b.Race(0, func() bool { return Make[byte](b, 2<<20) != nil }, func() bool { return false })
	})
	if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "1 MiB is allowed") {
		t.Errorf("with every engine out: got %v, want the first one's refusal", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = run(ctx, 0, func(b *Budget) {
		b.Race(0, checking(b, 1<<30, new(int)), func() bool { cancel(); return false })
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	b := New(t.Context(), Terms{})
	if got := ending.Of(func() { b.Race(0, checking(b, 1<<30, new(int)), func() bool { panic("oops") }) }); got != "panic: oops" {
		t.Errorf("a panic ended in %s", got)
	}
}
