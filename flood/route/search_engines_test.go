package route

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// leastCosts relaxes every step until none improves. Its sums must be exact.
func leastCosts(g grid.Graph, rules Rules[int], starts ...Node[int]) map[place]float64 {
	costs, changed := map[place]float64{}, []place(nil)
	for _, n := range starts {
		lower(costs, place{n.At, n.State}, n.Cost)
		changed = append(changed, place{n.At, n.State})
	}
	for ; len(changed) > 0; changed = changed[1:] {
		from := changed[0]
		for _, to := range oracle.Neighbors(g, from.at) {
			if next, price, ok := rules.Step(from.at, to, from.state); ok && lower(costs, place{to, next}, costs[from]+price) {
				changed = append(changed, place{to, next})
			}
		}
	}
	return costs
}

// checkCheapest fails unless Search reaches the goal at the wanted cost, by steps that add up to it.
func checkCheapest(t rapid.TB, g grid.Graph, rules Rules[int], start Node[int], goal image.Point, want float64) {
	t.Helper()
	rules.Goal = func(at image.Point, _ int) bool { return at == goal }
	trip, err := Search(context.Background(), g, rules, start)
	checkTripAddsUp(t, g, rules, start, goal, want, trip, err)
}

func checkTripAddsUp(t rapid.TB, g grid.Graph, rules Rules[int], start Node[int], goal image.Point, want float64, trip Trip[int], err error) {
	t.Helper()
	if math.IsInf(want, 1) && errors.Is(err, ErrNoPath) {
		return
	}
	if err != nil || trip.Cost != want || trip.Cells[0] != start.At || trip.Cells[len(trip.Cells)-1] != goal {
		t.Fatalf("got %v, %v; want cost %v from %v to %v", trip, err, want, start.At, goal)
	}
	state, sum := start.State, start.Cost
	for i, to := range trip.Cells[1:] {
		next, price, ok := rules.Step(trip.Cells[i], to, state)
		if !ok || next != trip.States[i+1] || !slices.Contains(oracle.Neighbors(g, trip.Cells[i]), to) {
			t.Fatalf("step %d of %v breaks the rules", i, trip)
		}
		state, sum = next, sum+price
	}
	if sum != want {
		t.Fatalf("the steps of %v add up to %v", trip, sum)
	}
}

// checkAgainstRelaxation compares Explore, and Search to a dearest cell, with leastCosts.
// Under Dominates, a node may be missing only if one that Explore yields beats it.
func checkAgainstRelaxation(t rapid.TB, g grid.Graph, rules Rules[int], start Node[int]) {
	t.Helper()
	want, got, last := leastCosts(g, rules, start), map[image.Point][]Node[int]{}, 0.0
	beats := func(a, b Node[int]) bool {
		return a.Cost <= b.Cost && (a.State == b.State || rules.Dominates != nil && rules.Dominates(a.State, b.State))
	}
	var goal image.Point
	for n, err := range Explore(context.Background(), g, rules, start) {
		if err != nil || n.Cost != costOf(want, place{n.At, n.State}) && rules.Dominates == nil || n.Cost < last ||
			slices.ContainsFunc(got[n.At], func(m Node[int]) bool { return beats(m, n) }) {
			t.Fatalf("Explore yields %v, %v after cost %v and after %v; want cost %v", n, err, last, got[n.At], want[place{n.At, n.State}])
		}
		if n.Cost < costOf(want, place{n.At, n.State}) {
			t.Fatalf("Explore yields %v, which no route reaches for so little", n)
		}
		if got[n.At] == nil {
			goal = n.At
		}
		got[n.At], last = append(got[n.At], n), n.Cost
	}
	for p, cost := range want {
		n := Node[int]{At: p.at, State: p.state, Cost: cost}
		if !slices.ContainsFunc(got[p.at], func(m Node[int]) bool { return beats(m, n) }) {
			t.Fatalf("Explore misses %v, and yields %v there", n, got[p.at])
		}
	}
	checkCheapest(t, g, rules, start, goal, got[goal][0].Cost)
}

// scramble is a fixed random number from 0 to n-1 for each cell.
func scramble(p image.Point, n int) int {
	return int((uint32(p.X)*0x9e3779b1 ^ uint32(p.Y)*0x85ebca6b) * 0xc2b2ae35 >> 16 % uint32(n))
}

// lateRules cost 0 or 2, and switch between two states. But a step into odd costs 3.
func lateRules(odd image.Point) Rules[int] {
	return Rules[int]{Step: func(_, to image.Point, s int) (int, float64, bool) {
		if to == odd {
			return s, 3, true
		}
		return s ^ scramble(to, 9)/8, float64(2 * min(scramble(to, 4), 1)), true
	}}
}

// fuelRules burn fuel and buy it, at prices that may be 0.
func fuelRules(tank, prices int) Rules[int] {
	return Rules[int]{
		Step: func(from, to image.Point, fuel int) (int, float64, bool) {
			next := min(tank, fuel-1+[]int{0, 0, 1, 1, 3}[scramble(to, 5)])
			return next, float64((1 + scramble(to.Add(from), prices)) % 4), fuel > 0
		},
		Dominates: func(a, b int) bool { return a >= b },
	}
}

// Each search begins on planes. It widens their window, and stays or has cause to leave.
func TestSearchesLeaveThePlanes(t *testing.T) {
	gridtest.SkipIfShort(t)
	nowhere, middle := image.Pt(-1, -1), Node[int]{At: image.Pt(70, 33), Cost: 5}
	noise := grid.Graph{Open: gridtest.Noise(3, 140, 66, 0.8)}
	noise.Open.Set(middle.At, true)
	tight := lateRules(nowhere)
	tight.MaxMemory = 1 << 20
	states := Rules[int]{Step: func(_, _ image.Point, s int) (int, float64, bool) { return s + 1, 1, true }}
	line := grid.Graph{Open: grid.FullMask(100, 100), Moves: grid.Offsets(image.Pt(1, 1))}
	for name, c := range map[string]struct {
		g     grid.Graph
		rules Rules[int]
		start Node[int]
	}{
		"never":                {noise, lateRules(nowhere), middle},
		"at a third price":     {noise, lateRules(oracle.Cells(noise)[200]), middle},
		"at a part of memory":  {noise, tight, middle},
		"when nodes are few":   {grid.Graph{Open: gridtest.Diagonal(1100)}, lateRules(nowhere), Node[int]{}},
		"when states are many": {line, states, Node[int]{}},
	} {
		t.Run(name, func(t *testing.T) { checkAgainstRelaxation(t, c.g, c.rules, c.start) })
	}
}

func TestSearchesFromStartsFarApart(t *testing.T) {
	for _, far := range []int{60, 200, 3000} {
		starts := []Node[int]{{}, {At: image.Pt(far, far)}}
		var got []Node[int]
		for n, err := range Explore(t.Context(), openSquare(far+1), Rules[int]{}, starts...) {
			if err != nil || n.Cost > 1 {
				break
			}
			got = append(got, n)
		}
		if len(got) != 6 || got[1].Cost != 0 || got[2].Cost != 1 {
			t.Errorf("%d apart: got %v", far, got)
		}
	}
}

func TestRulesOnLongBoards(t *testing.T) {
	i := 0
	for name, g := range gridtest.LongGraphs(25, 1) {
		i++
		if testing.Short() && i%16 != 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			cells := oracle.Cells(g)
			checkAgainstRelaxation(t, g, lateRules(cells[len(cells)/2]), Node[int]{At: cells[0]})
			checkAgainstRelaxation(t, g, fuelRules(6, 4), Node[int]{At: cells[0], State: 6})
		})
	}
}

func drawStart(t *rapid.T, g grid.Graph) image.Point {
	cells := oracle.Cells(g)
	if len(cells) == 0 {
		t.Skip("no cell is open")
	}
	return rapid.SampledFrom(cells).Draw(t, "cell")
}

func TestDominatesAgreesWithRelaxation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := gridtest.Graph(t, rapid.IntRange(1, 12).Draw(t, "w"), rapid.IntRange(1, 9).Draw(t, "h"))
		rules, start := fuelRules(rapid.IntRange(1, 9).Draw(t, "tank"), rapid.IntRange(1, 4).Draw(t, "prices")), Node[int]{At: drawStart(t, g), State: 1}
		if rapid.Bool().Draw(t, "keys") { // a partial order
			rules.Step = func(_, to image.Point, keys int) (int, float64, bool) {
				return keys | 1<<scramble(to, 12)&15, 1, 1<<scramble(to.Mul(3), 12)&15&^keys == 0
			}
			rules.Dominates = func(a, b int) bool { return b&^a == 0 }
		}
		checkAgainstRelaxation(t, g, rules, start)

		// The estimate is a lower bound, and is not consistent.
		goal := drawStart(t, g)
		left := func(n Node[int]) float64 {
			least := math.Inf(1)
			for p, cost := range leastCosts(g, rules, n) {
				if p.at == goal {
					least = min(least, cost)
				}
			}
			return least
		}
		rules.Estimate = func(at image.Point, s int) float64 {
			if scramble(at, 4) > 0 {
				return 0
			}
			return left(Node[int]{At: at, State: s})
		}
		checkCheapest(t, g, rules, start, goal, left(start))
	})
}

// The two states reach the second cell for the same cost, in either order.
func TestDominatesDropsATieButNotFromSearchAll(t *testing.T) {
	for _, first := range []int{1, 2} {
		rules := Rules[int]{Goal: func(at image.Point, _ int) bool { return at.X == 1 }, Dominates: func(a, b int) bool { return a >= b }}
		g, starts := parseGraph("..", grid.Four), []Node[int]{{State: first}, {State: 3 - first}}
		var states []int
		for n := range Explore(t.Context(), g, rules, starts...) {
			states = append(states, n.State)
		}
		all, err := SearchAll(t.Context(), g, rules, starts...)
		if !slices.Equal(states, []int{2, 2}) || err != nil || all.Count.Int64() != 2 {
			t.Errorf("Explore yields the states %v, and SearchAll gives %v routes and %v", states, all.Count, err)
		}
	}
}
