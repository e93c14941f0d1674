package budget

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"

	"example.com/gridsearch.git/internal/testonly/ending"
)

func run(ctx context.Context, memory int64, engine func(*Budget)) error {
	_, err := Run(ctx, Terms{Package: "test", Memory: memory}, func(b *Budget) bool {
		engine(b)
		return true
	})
	return err
}

func TestRefusals(t *testing.T) {
	for want, engine := range map[string]func(*Budget){
		"needs at least 2 KiB of memory, and 1 KiB is allowed":   func(b *Budget) { Make[int32](b, 512) },
		"needs at least 1.5 KiB of memory, and 1 KiB is allowed": func(b *Budget) { Alloc[[512]byte](b); b.Need(1024) },
		"needs at least 16 EiB of memory, and 1 KiB is allowed":  func(b *Budget) { b.Spend(1<<32, 1<<32) },
		"needs more than the 1 KiB of memory allowed":            func(b *Budget) { Make[byte](b, 1024); Make[byte](b, 1) },
		"too wide": func(b *Budget) { b.Refuse("too wide") },
	} {
		if err := run(t.Context(), 1024, engine); !errors.Is(err, ErrTooLarge) || err.Error() != "test: too large: "+want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTryCatchesOnlyARefusal(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var refusal error
	err := run(ctx, 1024, func(b *Budget) {
		refusal = b.Try(func() { Make[byte](b, 2048) })
		cancel()
		t.Errorf("Try returned %v after the context ended", b.Try(b.Check))
	})
	if !errors.Is(refusal, ErrTooLarge) || !errors.Is(err, context.Canceled) {
		t.Errorf("Try gave %v and Run %v; want a refusal, and the context's error", refusal, err)
	}
}

func TestGrowKeepsEveryElement(t *testing.T) {
	b := New(t.Context(), Terms{})
	var s []int32
	for i := range int32(3 << 20) {
		s = Append(b, s, i)
	}
	for i, v := range s {
		if int(v) != i {
			t.Fatalf("element %d is %d", i, v)
		}
	}
	if spent := b.Limit() - b.Left(); spent < 4*int64(cap(s)) || spent > 8*int64(cap(s)) {
		t.Errorf("spent %d bytes on room for %d", spent, 4*cap(s))
	}
}

// An allocation that takes for ever is played by one that never gets its turn.
func TestLargeMakeDoesNotOutlastTheContext(t *testing.T) {
	clearing <- struct{}{}
	defer func() { <-clearing }()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := run(ctx, 0, func(b *Budget) {
		go cancel()
		Make[byte](b, largeBytes)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestEachEndsAsATaskDid(t *testing.T) {
	for want, end := range map[string]func(*Budget){
		"return test: too large: no": func(b *Budget) { b.Refuse("no") },
		"panic: oops <nil>":          func(*Budget) { panic("oops") },
		"Goexit <nil>":               func(*Budget) { runtime.Goexit() },
	} {
		var err error
		how := ending.Of(func() {
			err = run(t.Context(), 0, func(b *Budget) {
				b.Each(3, 3, func(_, task int) {
					if task == 2 {
						end(b)
					}
					for {
						b.Check()
						runtime.Gosched()
					}
				})
			})
		})
		if got := fmt.Sprint(how, " ", err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachPaysForItsGoroutines(t *testing.T) {
	b := New(t.Context(), Terms{})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range 2000 {
		var seen [2]int
		b.Each(2, 2, func(_, task int) { seen[task] = i })
	}
	runtime.ReadMemStats(&after)
	if used, paid := int64(after.TotalAlloc-before.TotalAlloc), b.Limit()-b.Left(); used > paid {
		t.Errorf("allocated %d bytes, and paid for %d", used, paid)
	}
}

func TestFillAndClear(t *testing.T) {
	for _, n := range []int{0, 1, chunk, chunk + 1, 3*chunk - 1} {
		b, s := New(t.Context(), Terms{}), make([]byte, n)
		Fill(b, s, 7)
		if got := bytes.Count(s, []byte{7}); got != n {
			t.Errorf("Fill set %d of %d", got, n)
		}
		Clear(b, s)
		if got := bytes.Count(s, []byte{0}); got != n {
			t.Errorf("Clear cleared %d of %d", got, n)
		}
	}
	for name, write := range map[string]func(*Budget, []byte){
		"Fill":  func(b *Budget, s []byte) { Fill(b, s, 0) },
		"Clear": Clear[byte],
	} {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		s := bytes.Repeat([]byte{1}, 2*chunk)
		b := New(ctx, Terms{})
		err := b.Catch(func() { write(b, s) })
		if !errors.Is(err, context.Canceled) || s[chunk] != 1 {
			t.Errorf("%s went on after the context had ended; error %v", name, err)
		}
	}
}
