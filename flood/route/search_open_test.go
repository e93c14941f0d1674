package route

import (
	"context"
	"errors"
	"image"
	"maps"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func explored(t *rapid.T, g grid.Graph, rules Rules[int], start, origin image.Point) map[place]float64 {
	costs := map[place]float64{}
	for n, err := range Explore(t.Context(), g, rules, Node[int]{At: start.Add(origin)}) {
		if err != nil {
			t.Fatal(err)
		}
		costs[place{n.At.Sub(origin), n.State}] = n.Cost
	}
	return costs
}

// Open must act as a mask does: on a bounded graph, and anywhere on the endless plane.
func TestOpenAgreesWithAMask(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.SampledFrom([]int{1, 2, 7, 12, 70}).Draw(t, "w"), rapid.IntRange(1, 9).Draw(t, "h")
		g, further := gridtest.Graph(t, w, h), gridtest.Noise(rapid.Uint64().Draw(t, "seed"), w, h, 0.85)
		both, origin := g, image.Point{}
		both.Open = further
		if g.Open != nil {
			both.Open = further.And(g.Open)
		}
		if rapid.Bool().Draw(t, "endless") {
			both.Walls, both.WrapX, both.WrapY = nil, false, false
			origin = rapid.SampledFrom([]image.Point{{-3, -2}, {-1 << 30, 1<<30 - h + 1}, {1<<30 - w + 1, -1 << 30}}).Draw(t, "origin")
			g, further = grid.Graph{Moves: g.Moves}, both.Open
		}
		if both.Allow != nil {
			g.Allow = func(from, to image.Point) bool {
				if !further.Has(to.Sub(origin)) {
					t.Fatalf("Allow is asked about %v, which is closed", to)
				}
				return both.Allow(from.Sub(origin), to.Sub(origin))
			}
		}
		start, prices := drawStart(t, both), rapid.IntRange(1, 3).Draw(t, "prices")
		rulesAt := func(origin image.Point) Rules[int] {
			return Rules[int]{
				Step: func(_, to image.Point, s int) (int, float64, bool) {
					return s ^ scramble(to.Sub(origin), 2), float64(1 + scramble(to.Sub(origin), prices)), true
				},
				Extra: func(at image.Point, s int, move moveFunc) { move(at.Add(image.Pt(3, -1)), s, 1) },
			}
		}
		rules := rulesAt(origin)
		rules.Open = func(at image.Point) bool { return further.Has(at.Sub(origin)) }
		if got, want := explored(t, g, rules, start, origin), explored(t, both, rulesAt(image.Point{}), start, image.Point{}); !maps.Equal(got, want) {
			t.Fatalf("got %v; want %v", got, want)
		}
	})
}

func everywhere(image.Point) bool { return true }

func TestOpenErrors(t *testing.T) {
	rules := withGoal(Rules[int]{Open: func(at image.Point) bool { return at.X != 1 }})
	_, all := SearchAll(t.Context(), grid.Graph{}, rules, Node[int]{})
	_, wraps := Search(t.Context(), grid.Graph{WrapY: true}, rules, Node[int]{})
	_, closed := Search(t.Context(), grid.Graph{}, rules, Node[int]{At: image.Pt(1, -5)})
	_, closedOnABoard := Search(t.Context(), openSquare(2), rules, Node[int]{At: image.Pt(1, 0)})
	_, outside := Search(t.Context(), openSquare(2), rules, Node[int]{At: image.Pt(-1, 0)})
	for text, c := range map[string][2]error{
		"SearchAll": {all, grid.ErrInvalidGraph}, "cannot wrap": {wraps, grid.ErrInvalidGraph}, "start (1,-5)": {closed, grid.ErrBlocked},
		"start (1,0)": {closedOnABoard, grid.ErrBlocked}, "start (-1,0)": {outside, grid.ErrOutside},
	} {
		if !errors.Is(c[0], c[1]) || !strings.Contains(c[0].Error(), text) {
			t.Errorf("got %v; want %q, and %v", c[0], text, c[1])
		}
	}
}

func TestEndlessPlaneEnds(t *testing.T) {
	for _, d := range plainMoves {
		for _, dominates := range []func(a, b int) bool{nil, func(a, b int) bool { return a >= b }} {
			for _, c := range []struct {
				start, goal int
				want        error
			}{{-70, 0, nil}, {-70, 1, ErrTooLarge}, {1, 1, ErrTooLarge}} {
				rules := Rules[int]{Open: everywhere, Dominates: dominates, Goal: func(at image.Point, _ int) bool { return at == d.Mul(1<<30+c.goal) }}
				trip, err := Search(t.Context(), grid.Graph{Moves: grid.Offsets(d)}, rules, Node[int]{At: d.Mul(1<<30 + c.start)})
				if !errors.Is(err, c.want) || err == nil && trip.Cost != 70 {
					t.Errorf("by %v, %+v: got cost %v, and %v", d, c, trip.Cost, err)
				}
			}
		}
	}
}

func TestEndlessPlaneKeepsToItsLimits(t *testing.T) {
	for name, rules := range map[string]Rules[int]{
		"planes": {},
		"tiles":  {Estimate: func(image.Point, int) float64 { return 0 }},
		"labels": {Step: tick, Dominates: func(a, b int) bool { return a <= b }},
	} {
		rules = withGoal(rules)
		rules.Open = everywhere
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		if _, err := Search(ctx, grid.Graph{}, rules, Node[int]{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: past a deadline, got %v", name, err)
		}
		cancel()
		for _, limit := range []int64{100 << 10, 4 << 20} {
			var err error
			rules.MaxMemory = limit
			used := allocated(func() { _, err = Search(t.Context(), grid.Graph{}, rules, Node[int]{}) })
			if !errors.Is(err, ErrTooLarge) || used > limit+limit/16 {
				t.Errorf("%s: allocated %d bytes of %d, and gave %v", name, used, limit, err)
			}
		}
	}
}
