package backtrack_test

import (
	"image"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// mustEstimate returns an estimate whose numbers fit a float64.
func mustEstimate(t *testing.T, g grid.Graph, start image.Point, samples int, seed uint64) (value, stdErr float64) {
	t.Helper()
	e, err := backtrack.EstimateTours(t.Context(), g, start, samples, seed, nil)
	if err != nil {
		t.Fatal(err)
	}
	value, _ = e.Value.Float64()
	stdErr, _ = e.StdErr.Float64()
	return value, stdErr
}

// wantEstimate checks that an estimate is within four standard errors of want,
// and that the error is at most a share of want.
func wantEstimate(t rapid.TB, value, stdErr, want, share float64) {
	t.Helper()
	if !(math.Abs(value-want) <= 4*stdErr+1e-9*want && stdErr <= share*want) {
		t.Fatalf("estimate = %g ± %g, want %g with an error under %g", value, stdErr, want, share*want)
	}
}

// The totals over all starts are from OEIS A165134.
func TestEstimateMatchesPublishedTotals(t *testing.T) {
	gridtest.SkipIfShort(t)
	for side, want := range map[int]float64{7: 165575218320, 8: 19591828170979904} {
		var total, variance float64
		for i, s := range distinctStarts(side, side) {
			value, stdErr := mustEstimate(t, fullBoard(side, side, grid.Knight), s.at, 2000, uint64(i))
			total += float64(s.images) * value
			variance += math.Pow(float64(s.images)*stdErr, 2)
		}
		wantEstimate(t, total, math.Sqrt(variance), want, 0.05)
	}
}

func TestEstimateMatchesEvery7x7Count(t *testing.T) {
	gridtest.SkipUnlessSlow(t)
	g := fullBoard(7, 7, grid.Knight)
	for i, s := range distinctStarts(7, 7) {
		exact, err := backtrack.CountTours(t.Context(), g, s.at, nil)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := exact.Float64()
		value, stdErr := mustEstimate(t, g, s.at, 200_000, uint64(i))
		t.Logf("from %v: %v, estimated as %.4g ± %.2g", s.at, exact, value, stdErr)
		wantEstimate(t, value, stdErr, want, 0.01)
	}
}

// If the standard error is honest, the squared misses average about 1 of it.
func TestEstimateErrorMatchesItsSpread(t *testing.T) {
	gridtest.SkipIfShort(t)
	const seeds, want = 60, 4542
	squares := 0.0
	for seed := range uint64(seeds) {
		value, stdErr := mustEstimate(t, fullBoard(5, 6, grid.Knight), image.Point{}, 500, seed)
		miss := (value - want) / stdErr
		squares += miss * miss
	}
	if mean := squares / seeds; !(0.5 < mean && mean < 2) {
		t.Errorf("the mean squared miss is %g standard errors, want about 1", mean)
	}
}

func TestEstimateAgainstTextbook(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		c := drawPlainCase(t)
		e, err := backtrack.EstimateTours(ctx, c.g, c.from, 2000, 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		// The margin is wide because rapid tries new boards on every run.
		got, _ := e.Value.Float64()
		if want := float64(len(c.tours)); got < want/2 || got > want*2 || (e.Hits == 0) != (want == 0) {
			t.Fatalf("estimate = %g ± %g from %d hits, want about %g", got, e.StdErr, e.Hits, want)
		}
	})
}

func TestEstimatePastFloat64(t *testing.T) {
	// Every cell is a step from every other, so any order of them is a tour.
	const cells = 180
	var steps []image.Point
	for x := range cells {
		steps = append(steps, image.Pt(x, 0))
	}
	g := grid.Graph{Open: grid.FullMask(cells, 1), Moves: grid.Offsets(steps...), WrapX: true}
	e, err := backtrack.EstimateTours(t.Context(), g, image.Point{}, 4, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := new(big.Float).SetInt(new(big.Int).MulRange(1, cells-1)) // about 1e327
	value, _ := e.Value.Quo(e.Value, want).Float64()
	stdErr, _ := e.StdErr.Quo(e.StdErr, want).Float64()
	wantEstimate(t, value, stdErr, 1, 1e-6)
}

func TestEstimateDependsOnSeedAlone(t *testing.T) {
	estimate := func(seed uint64, workers int) *big.Float {
		e, err := backtrack.EstimateTours(t.Context(), fullBoard(6, 6, grid.Knight), image.Point{}, 1500, seed, &backtrack.Options{Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		return e.Value
	}
	if one, two, other := estimate(1, 1), estimate(1, 2), estimate(2, 1); one.Cmp(two) != 0 || one.Cmp(other) == 0 {
		t.Errorf("one worker gives %v, two give %v and another seed gives %v; want only the first two equal", one, two, other)
	}
}

func TestEstimateWithoutHits(t *testing.T) {
	if value, stdErr := mustEstimate(t, fullBoard(7, 7, grid.Knight), image.Pt(1, 0), 100, 1); value != 0 || stdErr != 0 {
		t.Errorf("from the wrong color: %g ± %g, want 0 ± 0", value, stdErr)
	}
	if value, stdErr := mustEstimate(t, fullBoard(4, 8, grid.Knight), image.Pt(1, 3), 100, 1); value != 0 || !math.IsInf(stdErr, 1) {
		t.Errorf("with no tour found and no proof: %g ± %g, want 0 ± Inf", value, stdErr)
	}
	if _, err := backtrack.EstimateTours(t.Context(), fullBoard(5, 5, grid.Knight), image.Point{}, 0, 1, nil); err == nil {
		t.Error("no samples: no error")
	}
}
