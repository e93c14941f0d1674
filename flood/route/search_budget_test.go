package route

import (
	"context"
	"errors"
	"image"
	"runtime"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
)

type moveFunc = func(image.Point, int, float64)

// failures are the ways in which a call of move can end a search. Each takes the
// rules and the context's cancel, and returns the price of a move.
var failures = map[string]func(*Rules[int], context.CancelFunc) (price func() float64){
	"of memory": func(rules *Rules[int], _ context.CancelFunc) func() float64 {
		rules.MaxMemory = 100 << 10
		return func() float64 { return 1 }
	},
	"context canceled": func(_ *Rules[int], cancel context.CancelFunc) func() float64 {
		return func() float64 { cancel(); return 1 }
	},
	"costs -1": func(*Rules[int], context.CancelFunc) func() float64 {
		return func() float64 { return -1 }
	},
}

// Extra ranges over an inner search, and would recover from any panic.
func TestFailureDoesNotPassThroughExtra(t *testing.T) {
	eachSearch(t, func(t *testing.T, search intSearch) {
		for want, prepare := range failures {
			ctx, cancel := context.WithCancel(t.Context())
			var rules Rules[int]
			price, calls, moves := prepare(&rules, cancel), 0, 0
			rules.Extra = func(at image.Point, _ int, move moveFunc) {
				defer func() {
					if value := recover(); value != nil {
						t.Errorf("%s: Extra met the panic %v", want, value)
					}
				}()
				calls++
				for _, err := range Explore(t.Context(), openSquare(30), Rules[int]{}, Node[int]{}) {
					if err != nil {
						t.Errorf("%s: the inner search gave %v", want, err)
					}
					moves++
					move(at, moves, price())
				}
			}
			err := search(ctx, openSquare(1), rules, Node[int]{})
			if err == nil || !strings.Contains(err.Error(), want) || calls != 1 || moves != 900 {
				t.Errorf("got %v after %d calls and %d moves; want %q after 1 and 900", err, calls, moves, want)
			}
			cancel()
		}
	})
}

// At 2 ms a call, 50 calls are the 100 ms within which a search must return.
func TestSlowRuleDoesNotOutlastTheContext(t *testing.T) {
	const mostLate = 16
	eachSearch(t, func(t *testing.T, search intSearch) {
		for name, slow := range map[string]func(*grid.Graph, *Rules[int], func()){
			"Step": func(_ *grid.Graph, r *Rules[int], call func()) {
				r.Step = func(_, _ image.Point, s int) (int, float64, bool) { call(); return s, 1, true }
			},
			"Goal": func(_ *grid.Graph, r *Rules[int], call func()) {
				r.Goal = func(image.Point, int) bool { call(); return false }
			},
			"Extra": func(_ *grid.Graph, r *Rules[int], call func()) {
				r.Extra = func(image.Point, int, moveFunc) { call() }
			},
			"Allow": func(g *grid.Graph, _ *Rules[int], call func()) {
				g.Allow = func(_, _ image.Point) bool { call(); return true }
			},
			"Open": func(_ *grid.Graph, r *Rules[int], call func()) {
				r.Open = func(image.Point) bool { call(); return true }
			},
			"Dominates": func(_ *grid.Graph, r *Rules[int], call func()) {
				r.Step, r.Dominates = tick, func(_, _ int) bool { call(); return false }
			},
			"Estimate": func(_ *grid.Graph, r *Rules[int], call func()) {
				r.Estimate = func(image.Point, int) float64 { call(); return 0 }
				r.Extra = func(at image.Point, s int, move moveFunc) {
					for i := range 100 {
						move(at, s+i, 1)
					}
				}
			},
		} {
			if name == "Estimate" && strings.HasSuffix(t.Name(), "Explore") || name == "Dominates" && strings.HasSuffix(t.Name(), "SearchAll") {
				continue
			}
			for _, moves := range []grid.Neighborhood{grid.Four, grid.Box(9, 9)} {
				for _, last := range []int{1, 7, 100} {
					ctx, cancel := context.WithCancel(t.Context())
					g, rules, calls := grid.Graph{Open: grid.FullMask(20, 20), Moves: moves}, Rules[int]{}, 0
					slow(&g, &rules, func() {
						calls++
						if calls == last {
							cancel()
						}
					})
					if err := search(ctx, g, rules, Node[int]{}); !errors.Is(err, context.Canceled) || calls > last+mostLate {
						t.Errorf("%s cancelled in call %d: got %v after %d", name, last, err, calls)
					}
					cancel()
				}
			}
		}
	})
}

func TestExploreYieldsNoNodeAfterACancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range Explore(ctx, openSquare(9), Rules[int]{}, Node[int]{}) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("yielded the errors %v; want nil, and then the context's", errs)
	}
}

// The race detector makes a sync.Pool drop a quarter of what it is given.
func TestShortSearchesShareTheirMemory(t *testing.T) {
	const searches = 200
	g := openSquare(4)
	runtime.GC() // twice, to empty the pool of what other tests have left
	runtime.GC()
	used := allocated(func() {
		for range searches {
			if _, err := Search(t.Context(), g, Rules[int]{Goal: farCorner[int](4)}, Node[int]{}); err != nil {
				t.Fatal(err)
			}
		}
	})
	if used > searches*12<<10 {
		t.Errorf("a search allocates %d bytes", used/searches)
	}
}
