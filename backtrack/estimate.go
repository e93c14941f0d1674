package backtrack

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"example.com/gridsearch.git/backtrack/internal/paths/dfs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/work/budget"
)

// An Estimate is a count measured by sampling. Its numbers are big.Floats
// because a count of tours soon passes the largest float64; they print with the
// usual verbs, such as %.3g.
type Estimate struct {
	// Value is the estimate. Its mean over all seeds is the exact count.
	Value *big.Float

	// StdErr is the standard error of Value, as judged from the samples. It is
	// 0 if a quick proof shows that there is no tour, and otherwise +Inf if fewer
	// than two samples found one. Trust it only when it is under about a tenth of
	// Value: with too few samples for the board, both tend to be far too low.
	StdErr *big.Float

	// Hits is the number of samples that found a tour.
	Hits int

	_ struct{}
}

// EstimateTours estimates what [CountTours] would return, for boards that are
// out of its reach. It works on any graph. Each sample is one random attempt at
// a tour, weighted by how unlikely it was (importance sampling), and the error
// falls with the square root of their number. The same seed gives the same
// estimate, whatever the options.
//
// Time is linear in samples times cells, and memory in cells times
// workers. The samples needed grow quickly with the board: for an error of 1%,
// a knight takes about 10⁵ on 8×8, 3×10⁵ on 10×10 and 2×10⁶ on 12×12.
//
// Fewer than one sample is an error. The other errors are as for [Tours].
func EstimateTours(ctx context.Context, g grid.Graph, start image.Point, samples int, seed uint64, opt *Options) (Estimate, error) {
	if samples < 1 {
		return Estimate{}, fmt.Errorf("backtrack: samples is %d; want 1 or more", samples)
	}
	return run(ctx, opt, func(b *budget.Budget) Estimate {
		lists, goal := tourGoal(b, g, start)
		if goal == nil {
			return Estimate{Value: new(big.Float), StdErr: new(big.Float)}
		}
		tally := dfs.SampleTours(b, lists, goal, samples, seed)
		value, stdErr := tally.Mean(samples)
		return Estimate{Value: value, StdErr: stdErr, Hits: tally.Hits}
	})
}
