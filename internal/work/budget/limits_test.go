package budget

import (
	"context"
	"errors"
	"math/bits"
	"runtime"
	"slices"
	"testing"
)

func TestBudgetCatchesOnlyItsOwnStop(t *testing.T) {
	err := run(t.Context(), 0, func(outer *Budget) {
		err := run(t.Context(), 0, func(*Budget) { outer.Refuse("outer") })
		t.Errorf("the inner call returned %v", err)
	})
	if !errors.Is(err, ErrTooLarge) {
		t.Errorf("the outer call returned %v", err)
	}
}

func TestTermsHaveDefaultsAndCaps(t *testing.T) {
	most := int64(DefaultMemory)
	if bits.UintSize == 64 {
		most++
	}
	for asked, want := range map[int64]int64{0: DefaultMemory, DefaultMemory - 1: DefaultMemory - 1, DefaultMemory + 1: most} {
		if got := New(t.Context(), Terms{Memory: asked}).Limit(); got != want {
			t.Errorf("asked for %d bytes and got %d, want %d", asked, got, want)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for asked, want := range []int{3, 1, 2, 3, 3} {
		if got := New(t.Context(), Terms{Workers: asked}).Workers(); got != want {
			t.Errorf("asked for %d workers and got %d, want %d", asked, got, want)
		}
	}
}

func cancelled(t *testing.T, terms Terms) *Budget {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return New(ctx, terms)
}

func TestPacerChecksOnceEnoughHasGathered(t *testing.T) {
	b := cancelled(t, Terms{})
	pacer := b.Pacer()
	early := b.Catch(func() { pacer.Tick(workPerCheck - 1) })
	if due := b.Catch(func() { pacer.Tick(1) }); early != nil || due == nil {
		t.Errorf("got %v, and then %v; want nil, and then an error", early, due)
	}
	calls := 0
	allow := Paced(b, func(_, _ int) bool { calls++; return true })
	err := b.Catch(func() {
		for range 100 {
			allow(0, 0)
		}
	})
	if err == nil || calls != 15 {
		t.Errorf("got %v after %d calls; want an error in place of the 16th", err, calls)
	}
}

// Only a large allocation looks at the context.
func TestMakeOnBothSidesOfLarge(t *testing.T) {
	b := cancelled(t, Terms{})
	small := b.Catch(func() { Make[byte](b, largeBytes-1) })
	if large := b.Catch(func() { Make[byte](b, largeBytes) }); small != nil || large == nil {
		t.Errorf("got %v, and then %v; want nil, and then an error", small, large)
	}
}

func TestReportPassesOnVisibleRises(t *testing.T) {
	var got []float64
	terms := Terms{Progress: func(done float64) { got = append(got, done) }}
	b := New(t.Context(), terms)
	for _, done := range []float64{0.00009, 0.00011, 0.0002, 0.998, 0.5, 1, 1} {
		b.Report(done)
	}
	b = cancelled(t, terms)
	err := b.Catch(func() { b.Report(0.5) })
	b.Finish()
	if want := []float64{0.00011, 0.998, 0.999, 1}; err == nil || !slices.Equal(got, want) {
		t.Errorf("passed on %v, and gave %v; want %v, and the context's error", got, err, want)
	}
}

func TestRaceTurnsHaveTheirLength(t *testing.T) {
	for checks, want := range map[int]bool{checksPerTurn - 1: false, checksPerTurn: true} {
		b, secondRan := New(t.Context(), Terms{}), false
		b.Race(0, func() bool {
			for range checks {
				b.Check()
			}
			return true
		}, func() bool {
			secondRan = true
			return true
		})
		if secondRan != want {
			t.Errorf("after %d checks, the second engine has run: %t", checks, secondRan)
		}
	}
}
