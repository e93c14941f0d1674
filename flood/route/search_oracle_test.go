package route

import (
	"errors"
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

type place = plainNode[int]

type ruledMove struct {
	from, to place
	price    float64
}

// A game is a set of random rules, and beside them a list of every move. The list
// has whole prices, so that its sums are exact; those of the rules are in units.
type game struct {
	graph  grid.Graph
	rules  Rules[int]
	starts []Node[int]
	unit   float64

	moves  []ruledMove // but none out of a goal
	spent  map[place]float64
	isGoal map[place]bool
}

func drawGame(t *rapid.T) game {
	w, h := rapid.IntRange(1, 11).Draw(t, "w"), rapid.IntRange(1, 7).Draw(t, "h")
	g := game{
		graph: gridtest.Graph(t, w, h), unit: rapid.SampledFrom([]float64{1, 0.1, 1 << 44}).Draw(t, "unit"),
		spent: map[place]float64{}, isGoal: map[place]bool{},
	}
	prices := rapid.SampledFrom([][]float64{
		{1, 2}, {0, 1, 1, 2, 3}, {1}, {0, 1}, {0}, {1, 3, 7, 20, math.Inf(1)},
		{math.Copysign(0, -1), 0, 2, 2, math.Inf(1)}, append(slices.Repeat([]float64{0, 1, 1}, 10), 3), // the last leaves the planes midway
	}).Draw(t, "prices")
	states, goalShare := rapid.IntRange(1, 4).Draw(t, "states"), rapid.SampledFrom([]float64{0.03, 0.2, 0}).Draw(t, "goals")
	hasStep, hasExtra := rapid.IntRange(0, 5).Draw(t, "step") < 5, rapid.Bool().Draw(t, "extra")
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	price := func() float64 { return prices[rng.IntN(len(prices))] }
	if !hasStep {
		g.unit = 1
	}

	cells := oracle.Cells(g.graph)
	steps, extras := map[place]map[image.Point]ruledMove{}, map[place][]ruledMove{}
	for i := range len(cells) * states {
		from := place{cells[i/states], i % states}
		g.isGoal[from], steps[from] = rng.Float64() < goalShare, map[image.Point]ruledMove{}
		add := func(m ruledMove) {
			if !g.isGoal[from] && g.graph.Has(m.to.at) && !math.IsInf(m.price, 1) {
				g.moves = append(g.moves, m)
			}
		}
		for _, q := range oracle.Neighbors(g.graph, from.at) {
			if !hasStep {
				add(ruledMove{from, place{q, from.state}, 1})
			} else if rng.IntN(8) > 0 {
				steps[from][q] = ruledMove{from, place{q, rng.IntN(states)}, price()}
				add(steps[from][q])
			}
		}
		for hasExtra && rng.IntN(3) == 0 {
			anywhere := image.Pt(rng.IntN(w+2)-1, rng.IntN(h+2)-1)
			to := []image.Point{from.at, from.at.Add(image.Pt(1, 0)), anywhere}[rng.IntN(3)]
			m := ruledMove{from, place{to, rng.IntN(states)}, price()}
			extras[from] = append(extras[from], m)
			add(m)
		}
	}
	for range min(len(cells), rapid.SampledFrom([]int{1, 2, 6, 0}).Draw(t, "starts")) {
		start, spent := place{cells[rng.IntN(len(cells))], rng.IntN(states)}, price()
		g.starts = append(g.starts, Node[int]{At: start.at, State: start.state, Cost: spent * g.unit})
		lower(g.spent, start, spent)
	}

	g.rules.Goal = func(at image.Point, s int) bool { return g.isGoal[place{at, s}] }
	if hasStep {
		g.rules.Step = func(from, to image.Point, s int) (int, float64, bool) {
			m, ok := steps[place{from, s}][to]
			return m.to.state, m.price * g.unit, ok
		}
	}
	if hasExtra {
		g.rules.Extra = func(at image.Point, s int, move func(image.Point, int, float64)) {
			for _, m := range extras[place{at, s}] {
				move(m.to.at, m.to.state, m.price*g.unit)
			}
		}
	}
	if rapid.Bool().Draw(t, "estimate") {
		left, estimates := g.costsToGoals(), map[place]float64{}
		for i := range len(cells) * states {
			p := place{cells[i/states], i % states}
			estimates[p] = costOf(left, p) * g.unit * []float64{1, 1, 0.5, 1e-9, -1}[rng.IntN(5)]
		}
		g.rules.Estimate = func(at image.Point, s int) float64 { return estimates[place{at, s}] }
	}
	return g
}

// tooHigh is an estimate that is no lower bound.
func (g game) tooHigh(at image.Point, s int) float64 {
	return float64((at.X*7+at.Y*3+s)%11) * 5 * g.unit
}

func costOf(costs map[place]float64, p place) float64 {
	if cost, ok := costs[p]; ok {
		return cost
	}
	return math.Inf(1)
}

func lower(costs map[place]float64, p place, cost float64) bool {
	if cost >= costOf(costs, p) {
		return false
	}
	costs[p] = cost
	return true
}

func (g game) costsFromStarts() map[place]float64 {
	costs := map[place]float64{}
	for p, cost := range g.spent {
		costs[p] = cost
	}
	g.relaxAll(func(m ruledMove) bool { return lower(costs, m.to, costOf(costs, m.from)+m.price) })
	return costs
}

func (g game) costsToGoals() map[place]float64 {
	costs := map[place]float64{}
	for p, isGoal := range g.isGoal {
		if isGoal {
			costs[p] = 0
		}
	}
	g.relaxAll(func(m ruledMove) bool { return lower(costs, m.from, costOf(costs, m.to)+m.price) })
	return costs
}

func (g game) relaxAll(relax func(ruledMove) bool) {
	for changed := true; changed; {
		changed = false
		for _, m := range g.moves {
			changed = relax(m) || changed
		}
	}
}

// wantRoutes follows every cheapest route forwards. Its cost is not in units.
func (g game) wantRoutes() Routes {
	left, size := g.costsToGoals(), g.graph.Bounds().Size()
	want := Routes{Cost: math.Inf(1), Cells: grid.NewMask(size.X, size.Y), Count: new(big.Int)}
	for p, spent := range g.spent {
		want.Cost = min(want.Cost, spent+costOf(left, p))
	}
	counts, endless := map[place]*big.Int{}, false
	var count func(place) *big.Int
	count = func(p place) *big.Int {
		if n, seen := counts[p]; seen && n == nil {
			endless = true
			return new(big.Int)
		} else if seen {
			return n
		}
		counts[p] = nil
		want.Cells.Set(p.at, true)
		n, taken := new(big.Int), map[place]bool{}
		if g.isGoal[p] {
			n.SetInt64(1)
		}
		for _, m := range g.moves {
			if m.from == p && !taken[m.to] && m.price+costOf(left, m.to) == left[p] {
				taken[m.to] = true
				n.Add(n, count(m.to))
			}
		}
		counts[p] = n
		return n
	}
	for p, spent := range g.spent {
		if rest, ok := left[p]; ok && spent+rest == want.Cost {
			want.Count.Add(want.Count, count(p))
		}
	}
	if endless {
		want.Count = nil
	}
	return want
}

// checkTrip fails unless trip is a legal route that costs what it says.
func (g game) checkTrip(t *rapid.T, trip Trip[int]) {
	if len(trip.Cells) == 0 || len(trip.Cells) != len(trip.States) {
		t.Fatalf("the trip is %v", trip)
	}
	at := place{trip.Cells[0], trip.States[0]}
	sum := costOf(g.spent, at)
	for i := 1; i < len(trip.Cells); i++ {
		to, price := place{trip.Cells[i], trip.States[i]}, math.Inf(1)
		for _, m := range g.moves {
			if m.from == at && m.to == to {
				price = min(price, m.price)
			}
		}
		at, sum = to, sum+price
	}
	if math.IsInf(sum, 1) || !g.isGoal[at] || !same(sum*g.unit, trip.Cost) {
		t.Fatalf("the trip %v costs %v, and ends at a goal: %t", trip, sum*g.unit, g.isGoal[at])
	}
}

func checkGames(t *testing.T, check func(*rapid.T, game)) {
	rounds := 5
	if testing.Short() {
		rounds = 1
	}
	for range rounds {
		rapid.Check(t, func(t *rapid.T) { check(t, drawGame(t)) })
	}
}

func TestSearchAgreesWithRelaxation(t *testing.T) {
	checkGames(t, func(t *rapid.T, g game) {
		want := g.wantRoutes().Cost * g.unit
		trip, err := Search(t.Context(), g.graph, g.rules, g.starts...)
		if math.IsInf(want, 1) && errors.Is(err, ErrNoPath) {
			return
		}
		if err != nil || math.IsInf(want, 1) || !same(trip.Cost, want) {
			t.Fatalf("got %v, %v; want cost %v", trip, err, want)
		}
		g.checkTrip(t, trip)

		g.rules.Estimate = g.tooHigh
		trip, err = Search(t.Context(), g.graph, g.rules, g.starts...)
		if err != nil {
			t.Fatalf("with an estimate that is too high: %v", err)
		}
		g.checkTrip(t, trip)
	})
}

func TestSearchAllAgreesWithRelaxation(t *testing.T) {
	checkGames(t, func(t *rapid.T, g game) {
		want := g.wantRoutes()
		want.Cost *= g.unit
		got, err := SearchAll(t.Context(), g.graph, g.rules, g.starts...)
		if err != nil || !got.Cells.Equal(want.Cells) || got.Count.String() != want.Count.String() ||
			got.Cost != want.Cost && !(math.Abs(got.Cost-want.Cost) < 1e-9) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}

		g.rules.Estimate = g.tooHigh
		got, err = SearchAll(t.Context(), g.graph, g.rules, g.starts...)
		found := got.Count == nil || got.Count.Sign() > 0
		if err != nil || found == math.IsInf(want.Cost, 1) || got.Cost < want.Cost-1e-9 {
			t.Fatalf("with an estimate that is too high: got %v, %v; the cheapest costs %v", got, err, want.Cost)
		}
	})
}

func TestExploreAgreesWithRelaxation(t *testing.T) {
	checkGames(t, func(t *rapid.T, g game) {
		want := g.costsFromStarts()
		var costs []float64
		for n, err := range Explore(t.Context(), g.graph, g.rules, g.starts...) {
			p := place{n.At, n.State}
			if cost, ok := want[p]; err != nil || !ok || !same(n.Cost, cost*g.unit) {
				t.Fatalf("got %v, %v; want cost %v, and to be new: %t", n, err, cost*g.unit, ok)
			}
			delete(want, p)
			costs = append(costs, n.Cost)
		}
		if len(want) > 0 || !slices.IsSorted(costs) {
			t.Fatalf("yielded the costs %v, and missed %v", costs, want)
		}
	})
}
