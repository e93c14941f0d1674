package route_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"unicode"

	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
)

// The route with the fewest turns. The state is the heading, and only a change
// of heading costs anything.
func ExampleSearch() {
	maze := grid.Select(grid.MustParse(`
......
..###.
#..##.
##....`), '.')
	rules := route.Rules[image.Point]{
		Step: func(from, to, heading image.Point) (image.Point, float64, bool) {
			if d := to.Sub(from); d != heading {
				return d, 1, true
			}
			return heading, 0, true
		},
		Goal: func(at, _ image.Point) bool { return at == image.Pt(3, 3) },
	}
	east := route.Node[image.Point]{At: image.Pt(0, 0), State: image.Pt(1, 0)}
	trip, err := route.Search(context.Background(), grid.Graph{Open: maze}, rules, east)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cost, "turns in", len(trip.Cells)-1, "steps")
	// Output: 2 turns in 10 steps
}

// Key a opens door A, and so on. The state has a bit for each key that is held.
func ExampleSearch_keysAndDoors() {
	vault := grid.MustParse(`
..A.b#.
.###.B.
..a#.#$`)
	rules := route.Rules[uint32]{
		Step: func(_, to image.Point, keys uint32) (uint32, float64, bool) {
			c := vault.At(to)
			if unicode.IsLower(c) {
				keys |= 1 << (c - 'a')
			}
			return keys, 1, !unicode.IsUpper(c) || keys&(1<<(c-'A')) != 0
		},
		Goal: func(at image.Point, _ uint32) bool { return vault.At(at) == '$' },
	}
	g := grid.Graph{Open: grid.Select(vault, '#').Invert()}
	trip, err := route.Search(context.Background(), g, rules, route.Node[uint32]{At: image.Pt(0, 0)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cost, "steps")
	// Output: 16 steps
}

// A dungeon of several floors. The state is the floor, and stairs lead down (>)
// and up (<).
func ExampleSearch_floors() {
	floors := []*grid.Grid[rune]{
		grid.MustParse(".>#.$\n..#.>"),
		grid.MustParse("#<..#\n###.<"),
	}
	rules := route.Rules[int]{
		Step: func(_, to image.Point, z int) (int, float64, bool) { return z, 1, floors[z].At(to) != '#' },
		Extra: func(at image.Point, z int, move func(image.Point, int, float64)) {
			switch floors[z].At(at) {
			case '>':
				move(at, z+1, 1)
			case '<':
				move(at, z-1, 1)
			}
		},
		Goal: func(at image.Point, z int) bool { return floors[z].At(at) == '$' },
	}
	trip, err := route.Search(context.Background(), grid.Graph{Open: grid.FullMask(5, 2)}, rules, route.Node[int]{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("floors:", trip.States)
	// Output: floors: [0 0 1 1 1 1 1 0 0]
}

// A portal is an extra move, here a free one. There is no state.
func ExampleSearch_portals() {
	rooms := grid.Select(grid.MustParse(`
..#...
..#...`), '.')
	portals := map[image.Point]image.Point{{1, 1}: {4, 0}, {4, 0}: {1, 1}}
	rules := route.Rules[struct{}]{
		Extra: func(at image.Point, s struct{}, move func(image.Point, struct{}, float64)) {
			if exit, ok := portals[at]; ok {
				move(exit, s, 0)
			}
		},
		Goal: func(at image.Point, _ struct{}) bool { return at == image.Pt(5, 0) },
	}
	trip, err := route.Search(context.Background(), grid.Graph{Open: rooms}, rules, route.Node[struct{}]{At: image.Pt(0, 1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cells, "costs", trip.Cost)
	// Output: [(0,1) (1,1) (4,0) (5,0)] costs 2
}

// Storms (v) drift down a row each turn, and come round again. The state is the
// time, modulo their period so that the nodes are not endless.
func ExampleSearch_movingObstacles() {
	sky := grid.MustParse(`
.v.v.
..v..
.v...`)
	const period = 3
	calm := func(p image.Point, t int) bool { return sky.At(image.Pt(p.X, (p.Y-t+period)%period)) != 'v' }
	step := func(_, to image.Point, t int) (int, float64, bool) { return (t + 1) % period, 1, calm(to, t+1) }
	wait := func(at image.Point, t int, move func(image.Point, int, float64)) {
		if next, cost, ok := step(at, at, t); ok {
			move(at, next, cost)
		}
	}
	rules := route.Rules[int]{Step: step, Extra: wait, Goal: func(at image.Point, _ int) bool { return at == image.Pt(4, 0) }}
	trip, err := route.Search(context.Background(), grid.Graph{Open: grid.FullMask(5, 3)}, rules, route.Node[int]{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cells)
	// Output: [(0,0) (0,0) (1,0) (2,0) (3,0) (4,0)]
}

// To break through the fewest walls, open every cell, and charge only for a wall.
func ExampleSearch_fewestWalls() {
	walls := grid.Select(grid.MustParse(`
.##.##.
.#..##.
.##.#..`), '#')
	rules := route.Rules[struct{}]{
		Step: func(_, to image.Point, s struct{}) (struct{}, float64, bool) {
			if walls.Has(to) {
				return s, 1, true
			}
			return s, 0, true
		},
		Goal: func(at image.Point, _ struct{}) bool { return at == image.Pt(6, 0) },
	}
	trip, err := route.Search(context.Background(), grid.Graph{Open: grid.FullMask(7, 3)}, rules, route.Node[struct{}]{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cost, "walls")
	// Output: 2 walls
}

// A step burns a unit of fuel, and a pump (P) fills the tank. More fuel is never worse,
// so Dominates drops a route that reaches a cell no sooner than another, and with less.
func ExampleSearch_fuel() {
	desert := grid.MustParse(`
S.......G
.........
..P...P..`)
	const tank = 4
	rules := route.Rules[int]{
		Step: func(_, to image.Point, fuel int) (int, float64, bool) {
			if desert.At(to) == 'P' {
				return tank, 1, fuel > 0
			}
			return fuel - 1, 1, fuel > 0
		},
		Goal:      func(at image.Point, _ int) bool { return desert.At(at) == 'G' },
		Dominates: func(a, b int) bool { return a >= b },
	}
	trip, err := route.Search(context.Background(), grid.Graph{Open: grid.FullMask(9, 3)}, rules, route.Node[int]{State: tank})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cost, "steps, with fuel", trip.States)
	// Output: 12 steps, with fuel [4 3 2 1 4 3 2 1 4 3 2 1 0]
}

// The route whose worst change of height is least. The state is the worst so far, and a
// step costs what it adds to that. Dominates leaves about one state at each cell.
func ExampleSearch_leastWorstStep() {
	hills := grid.MustParse(`
1391
2992
4564`)
	rules := route.Rules[rune]{
		Step: func(from, to image.Point, worst rune) (rune, float64, bool) {
			rise := hills.At(to) - hills.At(from)
			next := max(worst, rise, -rise)
			return next, float64(next - worst), true
		},
		Goal:      func(at image.Point, _ rune) bool { return at == image.Pt(3, 0) },
		Dominates: func(a, b rune) bool { return a <= b },
	}
	trip, err := route.Search(context.Background(), grid.Graph{Open: grid.FullMask(4, 3)}, rules, route.Node[rune]{})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range trip.Cells {
		hills.Set(p, '*')
	}
	fmt.Printf("the worst step is %v\n%v\n", trip.Cost, hills)
	// Output:
	// the worst step is 2
	// *39*
	// *99*
	// ****
}

// A map that repeats in every direction. With Open, a graph that has no mask is an
// endless plane.
func ExampleSearch_repeatingMap() {
	tile := grid.MustParse(`
.#..
.#.#
...#`)
	rules := route.Rules[struct{}]{
		Open: func(at image.Point) bool { return tile.At(at.Mod(tile.Bounds())) == '.' },
		Goal: func(at image.Point, _ struct{}) bool { return at == image.Pt(-40, -30) },
	}
	trip, err := route.Search(context.Background(), grid.Graph{}, rules, route.Node[struct{}]{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cost, "steps")
	// Output: 70 steps
}

// Every cell on any best route, and how many such routes there are.
func ExampleSearchAll() {
	town := grid.MustParse(`
...#.
.#...
.....
..#..`)
	rules := route.Rules[struct{}]{Goal: func(at image.Point, _ struct{}) bool { return at == image.Pt(4, 2) }}
	best, err := route.SearchAll(context.Background(), grid.Graph{Open: grid.Select(town, '.')}, rules, route.Node[struct{}]{})
	if err != nil {
		log.Fatal(err)
	}
	for p := range best.Cells.All() {
		town.Set(p, '*')
	}
	fmt.Printf("%v routes of %v steps\n%v\n", best.Count, best.Cost, town)
	// Output:
	// 4 routes of 6 steps
	// ***#.
	// *#***
	// *****
	// ..#..
}

// Where can a walker be after exactly three steps? The state is the time, so the
// nodes are endless, and the loop stops when it has seen enough.
func ExampleExplore() {
	yard := grid.MustParse(`
.....
.#...
.....`)
	rules := route.Rules[int]{Step: func(_, _ image.Point, t int) (int, float64, bool) { return t + 1, 1, true }}
	for n, err := range route.Explore(context.Background(), grid.Graph{Open: grid.Select(yard, '.')}, rules, route.Node[int]{}) {
		if err != nil {
			log.Fatal(err)
		}
		if n.Cost > 3 {
			break
		}
		if n.Cost == 3 {
			yard.Set(n.At, '*')
		}
	}
	fmt.Println(yard)
	// Output:
	// .*.*.
	// *#*..
	// .*...
}
