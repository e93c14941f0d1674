package route

import (
	"context"
	"errors"
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/ending"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

type intSearch func(context.Context, grid.Graph, Rules[int], ...Node[int]) error

// eachSearch runs a test of the errors of all three calls.
func eachSearch(t *testing.T, test func(*testing.T, intSearch)) {
	for name, search := range map[string]intSearch{
		"Search": func(ctx context.Context, g grid.Graph, rules Rules[int], starts ...Node[int]) error {
			_, err := Search(ctx, g, withGoal(rules), starts...)
			return err
		},
		"SearchAll": func(ctx context.Context, g grid.Graph, rules Rules[int], starts ...Node[int]) error {
			_, err := SearchAll(ctx, g, withGoal(rules), starts...)
			return err
		},
		"Explore": func(ctx context.Context, g grid.Graph, rules Rules[int], starts ...Node[int]) (last error) {
			for _, err := range Explore(ctx, g, rules, starts...) {
				if last != nil {
					return errors.New("the sequence went on after an error")
				}
				last = err
			}
			return last
		},
	} {
		t.Run(name, func(t *testing.T) { test(t, search) })
	}
}

// withGoal gives rules that have no Goal one that nothing passes.
func withGoal(rules Rules[int]) Rules[int] {
	if rules.Goal == nil {
		rules.Goal = func(image.Point, int) bool { return false }
	}
	return rules
}

func openSquare(side int) grid.Graph { return grid.Graph{Open: grid.FullMask(side, side)} }

// tick counts the steps in the state, so that the nodes are endless.
func tick(_, _ image.Point, steps int) (int, float64, bool) { return steps + 1, 1, true }

func allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestSearchErrors(t *testing.T) {
	g := parseGraph("..#", grid.Four)
	step := func(cost float64) Rules[int] {
		return Rules[int]{Step: func(_, _ image.Point, s int) (int, float64, bool) { return s, cost, true }}
	}
	wait := Rules[int]{Extra: func(at image.Point, s int, move func(image.Point, int, float64)) { move(at, s, math.Inf(-1)) }}
	eachSearch(t, func(t *testing.T, search intSearch) {
		for _, c := range []struct {
			g     grid.Graph
			rules Rules[int]
			start Node[int]
			is    error
			text  string
		}{
			{is: grid.ErrInvalidGraph, text: "both nil"},
			{g: g, start: Node[int]{At: image.Pt(3, 0)}, is: grid.ErrOutside, text: "start (3,0)"},
			{g: g, start: Node[int]{At: image.Pt(2, 0)}, is: grid.ErrBlocked, text: "start (2,0)"},
			{g: g, start: Node[int]{State: 7, Cost: -1}, text: "(0,0) in state 7 costs -1"},
			{g: g, start: Node[int]{Cost: math.NaN()}, text: "costs NaN"},
			{g: g, rules: step(-2), text: "from (0,0) in state 0 to (1,0) costs -2"},
			{g: g, rules: step(math.NaN()), text: "costs NaN"},
			{g: g, rules: wait, text: "to (0,0) costs -Inf"},
			{g: g, rules: Rules[int]{MaxMemory: -1}, text: "MaxMemory is -1"},
			{g: g, rules: Rules[int]{MaxMemory: 1}, is: ErrTooLarge, text: "memory"},
		} {
			err := search(t.Context(), c.g, c.rules, c.start)
			if err == nil || c.is != nil && !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.text) {
				t.Errorf("got %v; want %q, and %v", err, c.text, c.is)
			}
		}
	})
	nan := Rules[int]{Estimate: func(image.Point, int) float64 { return math.NaN() }}
	if _, err := Search(t.Context(), g, withGoal(nan), Node[int]{}); err == nil || !strings.Contains(err.Error(), "(0,0) in state 0 is NaN") {
		t.Errorf("an estimate of NaN gives %v", err)
	}
}

func TestSearchNeedsAGoal(t *testing.T) {
	rules := Rules[int]{Step: func(_, _ image.Point, s int) (int, float64, bool) {
		t.Error("the search began")
		return s, 1, true
	}}
	_, one := Search(t.Context(), openSquare(2), rules, Node[int]{})
	_, all := SearchAll(t.Context(), openSquare(2), rules, Node[int]{})
	for _, err := range []error{one, all} {
		if err == nil || errors.Is(err, ErrNoPath) || !strings.Contains(err.Error(), "Rules.Goal is nil") {
			t.Errorf("got %v; want an error that names Goal", err)
		}
	}
}

func TestEndlessSearchKeepsToItsBudget(t *testing.T) {
	gridtest.SkipIfShort(t)
	eachSearch(t, func(t *testing.T, search intSearch) {
		for _, side := range []int{2, 40} {
			for _, limit := range []int64{100 << 10, 1 << 20, 5 << 20} {
				var err error
				g := openSquare(side)
				used := allocated(func() { err = search(t.Context(), g, Rules[int]{Step: tick, MaxMemory: limit}, Node[int]{}) })
				if !errors.Is(err, ErrTooLarge) || used > limit+limit/16 || used < limit/2 {
					t.Errorf("side %d: allocated %d bytes of %d, and gave %v", side, used, limit, err)
				}
			}
		}
	})
}

func TestSearchStopsWithItsContext(t *testing.T) {
	eachSearch(t, func(t *testing.T, search intSearch) {
		for _, last := range []int{0, 1, 5000} {
			ctx, cancel := context.WithCancel(t.Context())
			visits := 0
			rules := Rules[int]{Step: tick, Goal: func(image.Point, int) bool {
				visits++
				if visits == last {
					cancel()
				}
				return false
			}}
			if last == 0 {
				cancel()
			}
			if err := search(ctx, openSquare(9), rules, Node[int]{}); !errors.Is(err, context.Canceled) || visits > last+16 {
				t.Errorf("cancelled at visit %d: made %d, and gave %v", last, visits, err)
			}
			cancel()
		}
	})
}

func TestPanicInARuleReachesTheCaller(t *testing.T) {
	eachSearch(t, func(t *testing.T, search intSearch) {
		rules := Rules[int]{Goal: func(image.Point, int) bool { panic("mine") }}
		if got := ending.Of(func() { t.Error(search(t.Context(), openSquare(2), rules, Node[int]{})) }); got != "panic: mine" {
			t.Errorf("the call ended with %q", got)
		}
	})
}

func TestExploreStopsAndStartsAgain(t *testing.T) {
	nodes := Explore(t.Context(), openSquare(3), Rules[int]{Step: tick}, Node[int]{})
	for range 2 {
		seen := 0
		for n, err := range nodes {
			if err != nil || n.Cost == 2 {
				break
			}
			seen++
		}
		if seen != 3 {
			t.Errorf("%d nodes cost under 2, want 3", seen)
		}
	}
}

func TestShortSearchIgnoresTheBoard(t *testing.T) {
	g, start := openSquare(8192), image.Pt(4000, 4000)
	rules := Rules[int]{Step: tick, Goal: func(at image.Point, _ int) bool { return at == start.Add(image.Pt(3, 3)) }}
	used := allocated(func() {
		if trip, err := Search(t.Context(), g, rules, Node[int]{At: start}); err != nil || trip.Cost != 6 {
			t.Errorf("got %v, %v", trip, err)
		}
	})
	if used > 100<<10 {
		t.Errorf("allocated %d bytes", used)
	}
}

// An estimate that is exact at the start and 0 elsewhere leaves every other sum
// below the bound. Taken in any order but that of cost, nodes are visited many times.
func TestInconsistentEstimateVisitsEachNodeOnce(t *testing.T) {
	const side = 40
	costs, visits := randomCosts(side, (*rand.Rand).Float64), 0
	rules := Rules[int]{
		Step:  func(_, to image.Point, s int) (int, float64, bool) { return s, costs.At(to), true },
		Extra: func(image.Point, int, func(image.Point, int, float64)) { visits++ },
		Goal:  farCorner[int](side),
	}
	want, err := Search(t.Context(), openSquare(side), rules, Node[int]{})
	rules.Estimate = func(at image.Point, _ int) float64 { return map[image.Point]float64{{}: want.Cost}[at] }
	visits = 0
	got, err2 := Search(t.Context(), openSquare(side), rules, Node[int]{})
	if err := errors.Join(err, err2); err != nil || got.Cost != want.Cost || visits > side*side {
		t.Errorf("got cost %v in %d visits, and %v; want %v", got.Cost, visits, err, want.Cost)
	}
}

func TestExactEstimateVisitsOnlyTheRoute(t *testing.T) {
	visits := 0
	rules := Rules[int]{
		Extra:    func(image.Point, int, func(image.Point, int, float64)) { visits++ },
		Goal:     farCorner[int](100),
		Estimate: func(at image.Point, _ int) float64 { return float64(198 - at.X - at.Y) },
	}
	if _, err := Search(t.Context(), openSquare(100), rules, Node[int]{}); err != nil || visits != 198 {
		t.Errorf("made %d visits, and gave %v; want 198", visits, err)
	}
}

func TestSearchAllStopsPastTheGoals(t *testing.T) {
	rules := Rules[int]{Step: tick, Goal: farCorner[int](3), Estimate: func(image.Point, int) float64 { return 0 }, MaxMemory: 1 << 20}
	if all, err := SearchAll(t.Context(), openSquare(3), rules, Node[int]{}); err != nil || all.Count.Int64() != 6 {
		t.Errorf("among endless nodes: got %v routes, and %v; want 6", all.Count, err)
	}
}

func TestSearchAllCounts(t *testing.T) {
	const side = 100
	diagonals := openSquare(side)
	diagonals.Moves = grid.Eight
	length := func(from, to image.Point, s int) (int, float64, bool) {
		return s, math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)), true
	}
	flat := func(cost float64) func(_, _ image.Point, s int) (int, float64, bool) {
		return func(_, _ image.Point, s int) (int, float64, bool) { return s, cost, true }
	}
	for name, c := range map[string]struct {
		g     grid.Graph
		step  func(from, to image.Point, s int) (int, float64, bool)
		spent float64
		goal  image.Point
		want  *big.Int
	}{
		"past 64 bits":             {openSquare(side), nil, 0, image.Pt(99, 99), new(big.Int).Binomial(198, 99)},
		"sums that round apart":    {diagonals, length, 0, image.Pt(99, 40), new(big.Int).Binomial(99, 40)},
		"large whole costs":        {openSquare(side), nil, 1e15, image.Pt(3, 3), big.NewInt(20)},
		"tiny steps are not free":  {openSquare(side), flat(0x1p-30), 1e6, image.Pt(3, 3), big.NewInt(20)},
		"nor are tiny detours":     {diagonals, flat(0x1p-30), 1e6, image.Pt(3, 3), big.NewInt(1)},
		"negative zero is free":    {openSquare(3), flat(math.Copysign(0, -1)), math.Copysign(0, -1), image.Pt(2, 2), nil},
		"a start that is the goal": {openSquare(3), flat(0), 0, image.Pt(0, 0), big.NewInt(1)},
	} {
		rules := Rules[int]{Step: c.step, Goal: func(at image.Point, _ int) bool { return at == c.goal }}
		got, err := SearchAll(t.Context(), c.g, rules, Node[int]{Cost: c.spent}, Node[int]{Cost: c.spent})
		if err != nil || got.Count.String() != c.want.String() {
			t.Errorf("%s: got %v, %v; want %v", name, got.Count, err, c.want)
		}
	}
}

func TestSearchOverflow(t *testing.T) {
	rules := Rules[int]{Step: func(_, _ image.Point, s int) (int, float64, bool) { return s, math.MaxFloat64, true }, Goal: farCorner[int](2)}
	if trip, err := Search(t.Context(), openSquare(2), rules, Node[int]{}); err != nil || !math.IsInf(trip.Cost, 1) || len(trip.Cells) != 3 {
		t.Errorf("Search gives %v, %v", trip, err)
	}
	if _, err := SearchAll(t.Context(), openSquare(2), rules, Node[int]{}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("SearchAll gives %v", err)
	}
}
