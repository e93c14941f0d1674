package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/gridsearch.git/backtrack"
)

// ErrInterrupted is the error of a search that Ctrl-C stopped.
var ErrInterrupted = errors.New("interrupted")

// ErrOutOfReach is the error of a search that needs too much time or memory.
var ErrOutOfReach = errors.New("out of reach")

// Limits holds the flags of a command whose searches can take very long.
type Limits struct {
	Memory  int64         // bytes; 0 leaves it to the library
	Timeout time.Duration // for each search; 0 is no limit
}

// Declare adds -memory and -timeout to flags.
func (l *Limits) Declare(flags *flag.FlagSet) {
	flags.Func("memory", "let a search hold up to `SIZE`, such as 500MB or 8GiB (default 2GiB, or 1GiB on a 32-bit system)", func(s string) error {
		n, err := humanize.ParseBytes(s)
		if err != nil || n == 0 || n > math.MaxInt64 {
			return errors.New("want a size such as 500MB or 8GiB")
		}
		l.Memory = int64(n)
		return nil
	})
	flags.Func("timeout", "give up on a search after `TIME`, such as 30s or 5m (default: never)", func(s string) (err error) {
		l.Timeout, err = time.ParseDuration(s)
		if err != nil || l.Timeout < 0 {
			return errors.New("want a time such as 30s or 5m")
		}
		return nil
	})
}

// Search calls search with options that follow limits, and a context that ends
// on Ctrl-C or at the timeout. If standard error is a terminal and a second
// passes, a bar there shows its progress. The bar and the errors
// [ErrInterrupted] and [ErrOutOfReach] call the search by the given name.
//
// Ctrl-C is caught only meanwhile, so it still ends a wait for input.
func Search[T any](file *File, name string, limits Limits, search func(context.Context, *backtrack.Options) (T, error)) (T, error) {
	ctx, stopCatching := catchInterrupt()
	if limits.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Timeout)
		defer cancel()
	}
	opt := &backtrack.Options{MaxMemory: limits.Memory}
	if terminalWidth(file.stderr) > 0 {
		bar := &progressBar{w: file.stderr, label: name}
		opt.Progress = bar.set
		defer bar.start(time.Second, func() int { return terminalWidth(file.stderr) })()
	}
	began := time.Now()
	answer, err := search(ctx, opt)
	switch {
	case stopCatching():
		err = fmt.Errorf("%s was %w", name, ErrInterrupted)
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("%s is %w within -timeout %v", name, ErrOutOfReach, limits.Timeout)
	case errors.Is(err, backtrack.ErrTooLarge):
		err = fmt.Errorf("%s is %w: %s", name, ErrOutOfReach, tooLargeCause(err))
	case time.Since(began) > time.Second/10:
		runtime.GC() // or this search's tables would count on top of the next one's
	}
	return answer, err
}

// catchInterrupt returns a context that ends on Ctrl-C, and a function that
// stops catching it and reports whether it came. [signal.NotifyContext] would
// lose one that comes just as a search ends, as it often does among many short
// searches.
func catchInterrupt() (ctx context.Context, stop func() (caught bool)) {
	ctx, cancel := context.WithCancel(context.Background())
	signals, caught := make(chan os.Signal, 1), make(chan bool)
	signal.Notify(signals, os.Interrupt)
	go func() {
		_, ok := <-signals
		cancel()
		caught <- ok
	}()
	return ctx, func() bool {
		signal.Stop(signals)
		close(signals)
		return <-caught
	}
}

// tooLargeCause words the library's error for someone who has only flags.
func tooLargeCause(err error) string {
	_, cause, _ := strings.Cut(err.Error(), backtrack.ErrTooLarge.Error()+": ")
	if strings.Contains(cause, "memory") {
		cause += "; -memory sets that limit"
	}
	return cause
}
