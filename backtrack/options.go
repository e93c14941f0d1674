package backtrack

import (
	"context"
	"errors"
	"fmt"

	"example.com/gridsearch.git/internal/work/budget"
)

// Options sets the resources of one call. A nil *Options, and a zero in any
// field, mean the default. No option changes a count or a length, but a
// MaxMemory too small for one engine may leave another to find a different tour.
type Options struct {
	// Workers is the most goroutines that the call keeps busy. The default is
	// GOMAXPROCS. A negative number is an error.
	Workers int

	// MaxMemory is the most bytes that the call may hold, its own garbage
	// included. What a sequence has yielded is the caller's, and does not
	// count. The default is 2 GiB, or 1 GiB on a 32-bit system, where that is
	// also the most. A negative number is an error.
	MaxMemory int64

	// Progress, if not nil, is told an estimate of the share of the work that
	// is done. The values rise, and the last is 1 if the call succeeds. It may
	// be called from any goroutine, but never twice at once, nor after the call
	// has returned. The work waits for it, so it should be quick.
	Progress func(done float64)

	_ struct{}
}

var (
	// ErrNoSolution means that a search has proved that there is nothing to find.
	ErrNoSolution = errors.New("backtrack: no solution")

	// ErrTooLarge means that the answer is out of reach, most often because it
	// takes more than MaxMemory. It comes wrapped with what was needed and what
	// was allowed. The ErrTooLarge of packages route and render is the same value.
	ErrTooLarge = budget.ErrTooLarge
)

// check returns an error if opt, which may be nil, is not valid.
func (opt *Options) check() error {
	switch {
	case opt == nil:
	case opt.Workers < 0:
		return fmt.Errorf("backtrack: Options.Workers is %d; want 0 or more", opt.Workers)
	case opt.MaxMemory < 0:
		return fmt.Errorf("backtrack: Options.MaxMemory is %d; want 0 or more", opt.MaxMemory)
	}
	return nil
}

// terms returns what opt allows. opt may be nil.
func (opt *Options) terms() budget.Terms {
	terms := budget.Terms{Package: "backtrack"}
	if opt != nil {
		terms.Memory, terms.Workers, terms.Progress = opt.MaxMemory, opt.Workers, opt.Progress
	}
	return terms
}

// run returns the result of engine, which spends a budget of what opt allows, or
// the error that stopped it.
func run[T any](ctx context.Context, opt *Options, engine func(*budget.Budget) T) (result T, err error) {
	if err := opt.check(); err != nil {
		return result, err
	}
	return budget.Run(ctx, opt.terms(), func(b *budget.Budget) T {
		result := engine(b)
		b.Finish()
		return result
	})
}

// find is run for an engine that returns nil if there is no solution.
func find[T any](ctx context.Context, opt *Options, engine func(*budget.Budget) []T) ([]T, error) {
	if err := opt.check(); err != nil {
		return nil, err
	}
	found, err := budget.Run(ctx, opt.terms(), func(b *budget.Budget) []T {
		found := engine(b)
		if found != nil {
			b.Finish()
		}
		return found
	})
	if err == nil && found == nil {
		return nil, ErrNoSolution
	}
	return found, err
}

// emit hands a result to the caller's loop, and reports whether the loop goes on.
func emit[T any](b *budget.Budget, yield func(T, error) bool, result T) bool {
	b.Check() // the caller may have been slow, or cancelled in its loop
	return yield(result, nil)
}

// sequence is run for an engine with many results, on the caller's goroutine. The
// engine reports whether it came to its end. It returns false as soon as emit does.
func sequence[T any](ctx context.Context, opt *Options, yield func(T, error) bool, engine func(*budget.Budget) bool) {
	err := opt.check()
	if err == nil {
		terms := opt.terms()
		terms.Workers = 1
		err = budget.Do(ctx, terms, func(b *budget.Budget) {
			if engine(b) {
				b.Finish()
			}
		})
	}
	if err != nil {
		var none T
		yield(none, err)
	}
}
