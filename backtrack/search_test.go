package backtrack_test

import (
	"context"
	"errors"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// The state is a hash of the path, and decides at random what is pruned and yielded.
func TestSearchAgainstTextbook(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		c, seed := drawPlainCase(t), rapid.Uint32().Draw(t, "seed")
		step := func(from, to image.Point, s uint32) (uint32, bool) {
			s = (s + uint32(from.X+7*from.Y+50*to.X+350*to.Y)) * 2654435761
			return s, s>>29 != 0
		}
		var rules backtrack.Rules[uint32]
		if rapid.Bool().Draw(t, "prunes") {
			rules.Step = step
		}
		if rapid.Bool().Draw(t, "has a goal") {
			rules.Goal = func(at image.Point, s uint32) bool { return (s>>20+uint32(at.X))%3 == 0 }
		}
		stateOf := func(path []image.Point) (s uint32, ok bool) {
			s, ok = seed, true
			for i := 1; i < len(path) && ok && rules.Step != nil; i++ {
				s, ok = step(path[i-1], path[i], s)
			}
			return s, ok
		}
		var want [][]image.Point
		plainWalk(c.g, c.from, func(path []image.Point) bool {
			if s, ok := stateOf(path); ok && (rules.Goal == nil || rules.Goal(path[len(path)-1], s)) {
				want = append(want, slices.Clone(path))
			}
			return true
		})
		wantPaths(t, "Search", func(yield func([]image.Point, error) bool) {
			for path, err := range backtrack.Search(ctx, c.g, rules, c.from, seed, nil) {
				if s, _ := stateOf(path.Cells); err == nil && s != path.State {
					t.Fatalf("%v has the state %d, want %d", path.Cells, path.State, s)
				}
				if !yield(path.Cells, err) {
					return
				}
			}
		}, want)
	})
}

// The paths are many more than the visits after which Search changes its method.
func TestSearchKeepsTheOrderOfNeighbors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawPlainCase(t)
		var want [][]image.Point
		var extend func(path []image.Point)
		extend = func(path []image.Point) {
			want = append(want, slices.Clone(path))
			for to := range c.g.Neighbors(path[len(path)-1]) {
				if !slices.Contains(path, to) {
					extend(append(path, to))
				}
			}
		}
		extend([]image.Point{c.from})
		for path, err := range backtrack.Search(t.Context(), c.g, backtrack.Rules[int]{}, c.from, 0, nil) {
			if err != nil || len(want) == 0 || !slices.Equal(path.Cells, want[0]) {
				t.Fatalf("got %v, %v; want %v", path.Cells, err, want[:min(len(want), 1)])
			}
			want = want[1:]
		}
		if len(want) > 0 {
			t.Fatalf("%v is missing", want[0])
		}
	})
}

// The rules prune by how many calls they have had, so one call too many, too few or out of
// turn changes all that follows.
func TestSearchAsksItsRulesOnceAndInOrder(t *testing.T) {
	type event struct {
		what     string
		from, to image.Point
		state    int
	}
	rapid.Check(t, func(t *rapid.T) {
		c, prunes := drawPlainCase(t), rapid.SampledFrom([]int{1000, 7, 3}).Draw(t, "one step pruned in")
		var got []event
		note := func(e event) int { got = append(got, e); return len(got) }
		rules := backtrack.Rules[int]{
			Step: func(from, to image.Point, s int) (int, bool) {
				n := note(event{"Step", from, to, s})
				return n, n%prunes != 0
			},
			Goal: func(at image.Point, s int) bool { return note(event{"Goal", at, at, s})%3 == 0 },
		}
		var extend func(path []image.Point, s int)
		extend = func(path []image.Point, s int) {
			at := path[len(path)-1]
			if rules.Goal(at, s) {
				note(event{"yield", at, at, s})
			}
			for to := range c.g.Neighbors(at) {
				if !slices.Contains(path, to) {
					if next, ok := rules.Step(at, to, s); ok {
						extend(append(path, to), next)
					}
				}
			}
		}
		extend([]image.Point{c.from}, 0)
		want := got
		got = nil
		for path, err := range backtrack.Search(t.Context(), c.g, rules, c.from, 0, nil) {
			if err != nil {
				t.Fatal(err)
			}
			at := path.Cells[len(path.Cells)-1]
			note(event{"yield", at, at, path.State})
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the calls were %v; want %v", got, want)
		}
	})
}

func TestShortSearchAllocatesNothing(t *testing.T) {
	g, ctx := fullBoard(9, 9, grid.Eight), t.Context()
	rules := backtrack.Rules[int]{
		Step: func(_, _ image.Point, steps int) (int, bool) { return steps + 1, steps < 1 },
		Goal: func(image.Point, int) bool { return false },
	}
	gridtest.CheckAllocs(t, "Search", 0, func() {
		for path, err := range backtrack.Search(ctx, g, rules, image.Pt(4, 4), 0, nil) {
			t.Errorf("got %v, %v", path, err)
		}
	})
}

// The context ends before the search, at a first path, and at one past the first 24 visits.
func TestSearchYieldsNoPathAfterACancel(t *testing.T) {
	for _, last := range []int{0, 1, 24, 30} {
		ctx, cancel := context.WithCancel(t.Context())
		if last == 0 {
			cancel()
		}
		var errs []error
		for _, err := range backtrack.Search(ctx, fullBoard(9, 9, grid.Four), backtrack.Rules[int]{}, image.Point{}, 0, nil) {
			errs = append(errs, err)
			if len(errs) == last {
				cancel()
			}
		}
		if len(errs) != last+1 || !errors.Is(errs[last], context.Canceled) {
			t.Errorf("cancelled at path %d: yielded the errors %v", last, errs)
		}
		cancel()
	}
}

func TestSearchReportsItsEnd(t *testing.T) {
	for _, side := range []int{1, 2, 3} {
		var reports []float64
		opt := &backtrack.Options{Progress: func(done float64) { reports = append(reports, done) }}
		err := lastError(backtrack.Search(t.Context(), fullBoard(side, side, grid.EightNoCut), backtrack.Rules[int]{}, image.Point{}, 0, opt))
		if err != nil || !slices.Equal(reports, []float64{1}) {
			t.Errorf("side %d: the reports are %v, and the error %v", side, reports, err)
		}
	}
}

func TestSearchGoesAsDeepAsItsBudget(t *testing.T) {
	gridtest.SkipIfShort(t)
	const n = 300_000
	g := fullBoard(n, 1, grid.Four)
	rules := backtrack.Rules[int]{Goal: func(at image.Point, _ int) bool { return at.X == n-1 }}
	var lengths []int
	for path, err := range backtrack.Search(t.Context(), g, rules, image.Point{}, 0, nil) {
		if err != nil {
			t.Fatal(err)
		}
		lengths = append(lengths, len(path.Cells))
	}
	if !slices.Equal(lengths, []int{n}) {
		t.Errorf("the paths have %v cells, want one of %d", lengths, n)
	}
	const limit = 1 << 20
	var err error
	took := bytesTaken(func() {
		err = lastError(backtrack.Search(t.Context(), g, rules, image.Point{}, 0, &backtrack.Options{MaxMemory: limit}))
	})
	if !errors.Is(err, backtrack.ErrTooLarge) || took > limit+32<<10 {
		t.Errorf("error %v after %d bytes, want ErrTooLarge within %d", err, took, limit)
	}
}

func TestSearchStopsThoughItYieldsNothing(t *testing.T) {
	rules := backtrack.Rules[int]{Goal: func(image.Point, int) bool { return false }}
	err := lastError(backtrack.Search(newFuseContext(t.Context(), 5), fullBoard(9, 9, grid.Four), rules, image.Point{}, 0, nil))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, want context.Canceled", err)
	}
}

func TestSearchNamesABadStart(t *testing.T) {
	g := grid.Graph{Open: grid.Select(grid.MustParse(".#"), '.')}
	for start, want := range map[image.Point]error{{1, 0}: grid.ErrBlocked, {2, 0}: grid.ErrOutside} {
		if err := lastError(backtrack.Search(t.Context(), g, backtrack.Rules[int]{}, start, 0, nil)); !errors.Is(err, want) {
			t.Errorf("from %v: error %v, want %v", start, err, want)
		}
	}
}

// Searches use one another's memory again, but never while it is in use.
func TestSearchesNest(t *testing.T) {
	g, pairs := fullBoard(2, 2, grid.Four), 0
	paths := backtrack.Search(t.Context(), g, backtrack.Rules[int]{}, image.Point{}, 0, nil)
	for range paths {
		for range paths {
			pairs++
		}
	}
	if pairs != 7*7 {
		t.Errorf("%d pairs of paths, want 49", pairs)
	}
}
