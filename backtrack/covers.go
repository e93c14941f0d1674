package backtrack

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"reflect"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/choices/cover"
	"example.com/gridsearch.git/internal/container/jagged"
	"example.com/gridsearch.git/internal/work/budget"
)

// Times is how often something is used: from Min to Max. The zero value is an
// error, since it is most often a field that was left out. For never, use Exactly(0).
type Times struct {
	Min, Max int

	never bool // tells Exactly(0) from the zero value
}

// The commonest values of [Times].
var (
	Once     = Times{Min: 1, Max: 1}
	Optional = Times{Max: 1}
	Any      = Times{Max: math.MaxInt}
)

// Exactly returns the Times from n to n. Exactly(0) means never.
func Exactly(n int) Times { return Times{Min: n, Max: n, never: n == 0} }

func (t Times) check() error {
	if t == (Times{}) {
		return errors.New("not set; use Once, Optional, Any or Exactly(n), where n may be 0")
	}
	if t.Min < 0 || t.Min > t.Max {
		return fmt.Errorf("Min is %d and Max is %d; want 0 <= Min <= Max", t.Min, t.Max) //nolint:staticcheck // Min is a field's name
	}
	return nil
}

// A Cover asks for a set of its options in which each item occurs the right number
// of times: the exact cover problem, with multiplicities. In a Sudoku, an option
// writes one digit in one cell, and its items are that cell, and that digit's place
// in a row, a column and a box.
//
// An empty option, an item twice in one option, and a Times that is zero or has Min < 0
// or Min > Max are errors. Two options with the same items are different options.
type Cover[Item comparable] struct {
	Options [][]Item

	// Times says how often each item must occur. The items are its keys and whatever
	// the options have, and one that is not a key is needed [Once]. If the options
	// depend on input, make every needed item a key, so that an item which is left
	// with no option rules out every solution.
	Times map[Item]Times

	_ struct{}
}

// Covers yields every solution of c, as the indexes of its options, ascending. Each
// set comes once, and may hold options whose items are all optional. If no item is
// needed, the empty set is a solution.
//
// Each slice belongs to the caller. An error comes once, last, with a nil slice: for
// a c that is not valid; [ErrTooLarge]; or the context's.
//
// This is Knuth's Algorithm X, which branches on the item with the fewest ways. It runs
// on the caller's goroutine, in memory linear in c. The problem is NP-complete, so the
// wait for a solution can be exponential.
func Covers[Item comparable](ctx context.Context, c Cover[Item], opt *Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		sequence(ctx, opt, yield, func(b *budget.Budget) bool {
			return c.problem(b).List(func(options []int32) bool { return emit(b, yield, ascending(options)) })
		})
	}
}

// FindCover returns one of the solutions that [Covers] would yield, always the same one, or
// [ErrNoSolution] once it has proved that there is none. Its other errors are those of Covers.
//
// A search that makes a bad choice early can take very long to undo it, so FindCover also
// starts afresh from time to time. On a large puzzle it is often far quicker than Covers.
func FindCover[Item comparable](ctx context.Context, c Cover[Item], opt *Options) ([]int, error) {
	return find(ctx, opt, func(b *budget.Budget) []int {
		if options := c.problem(b).Find(); options != nil {
			return ascending(options)
		}
		return nil
	})
}

// CountCovers returns the number of solutions that [Covers] would yield, or the same
// errors. It shares the search among the workers, but visits each solution, so its time
// grows with the answer. For shapes on a board, [CountTilings] is often far quicker.
func CountCovers[Item comparable](ctx context.Context, c Cover[Item], opt *Options) (*big.Int, error) {
	return run(ctx, opt, func(b *budget.Budget) *big.Int { return c.problem(b).Count() })
}

func ascending(options []int32) []int {
	sorted := make([]int, len(options))
	for i, o := range options {
		sorted[i] = int(o)
	}
	slices.Sort(sorted)
	return sorted
}

// problem checks c, and numbers its items in the order that they first occur.
func (c Cover[Item]) problem(b *budget.Budget) *cover.Problem {
	entries := int64(1)
	for _, option := range c.Options {
		entries += int64(max(len(option), 1))
	}
	if entries > cover.MaxEntries {
		b.Refuse(fmt.Sprintf("the options have %d items in all, and the limit is %d", entries-1, cover.MaxEntries-1))
	}
	var (
		options  = jagged.Make[int32](b, len(c.Options), int(entries))
		numbers  = map[Item]int32{}
		latest   []int32 // the last option that had each item
		pace     = b.Pacer()
		mapBytes = 5 * int64(reflect.TypeFor[Item]().Size()+9) // for each key, with the garbage of growing
	)
	for o, option := range c.Options {
		if len(option) == 0 {
			b.Stop(fmt.Errorf("backtrack: Options[%d] is empty", o))
		}
		for _, item := range option {
			n, known := numbers[item]
			if !known {
				b.Spend(1, mapBytes)
				n, latest = int32(len(latest)), budget.Append(b, latest, -1)
				numbers[item] = n
			}
			if latest[n] == int32(o) {
				b.Stop(fmt.Errorf("backtrack: Options[%d] has the item %v twice", o, item))
			}
			latest[n], options.Items = int32(o), append(options.Items, n)
			pace.Tick(8)
		}
		options.End()
	}
	return cover.New(b, options, c.timesOf(b, numbers))
}

// timesOf checks c.Times, and lists them by the items' numbers. One more item, which
// no option has, stands for all such items.
func (c Cover[Item]) timesOf(b *budget.Budget, numbers map[Item]int32) []cover.Times {
	times, pace := budget.Make[cover.Times](b, len(numbers)+1), b.Pacer()
	budget.Fill(b, times[:len(numbers)], cover.Times{Min: 1, Max: 1})
	var first error // by its text, since a map has no order
	for item, t := range c.Times {
		if err := t.check(); err != nil {
			if err = fmt.Errorf("backtrack: Times[%v]: %w", item, err); first == nil || err.Error() < first.Error() {
				first = err
			}
		} else if n, known := numbers[item]; known {
			times[n] = cover.Times{Min: t.Min, Max: t.Max}
		} else if t.Min > 0 {
			times[len(numbers)] = cover.Times{Min: 1, Max: 1}
		}
		pace.Tick(8)
	}
	if first != nil {
		b.Stop(first)
	}
	return times
}
