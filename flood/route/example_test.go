package route_test

import (
	"errors"
	"fmt"
	"image"
	"log"
	"math"
	"slices"
	"sync"

	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
)

func Example() {
	maze := grid.MustParse(`
S.#....
..#.##.
....#.G`)
	start, _ := grid.Find(maze, 'S')
	goal, _ := grid.Find(maze, 'G')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(maze, '#').Invert(), Moves: grid.Eight}, nil)
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.Find(start, goal)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range path.Cells {
		maze.Set(p, '*')
	}
	fmt.Printf("%v\nlength %.2f\n", maze, path.Cost)
	// Output:
	// *.#.**.
	// .*#*##*
	// ..*.#.*
	// length 9.07
}

// The road (=) is longer than the way through the marsh (~), but cheaper.
func ExampleNewFinder() {
	land := grid.MustParse(`
=~~~~=
=~##~=
======`)
	cost := grid.Map(land, func(c rune) float64 { return map[rune]float64{'=': 0.5, '~': 3, '#': math.Inf(1)}[c] })
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(6, 3)}, &route.Options{Cost: cost})
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.Find(image.Pt(0, 0), image.Pt(5, 0))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range path.Cells {
		land.Set(p, '*')
	}
	fmt.Printf("%v\ncost %v\n", land, path.Cost)
	// Output:
	// *~~~~*
	// *~##~*
	// ******
	// cost 4.5
}

// The moves decide whether a route may cut a corner.
func ExampleFinder_Find() {
	open := grid.Select(grid.MustParse(`
S#
.G`), 'S', '.', 'G')
	for _, moves := range []grid.Neighborhood{grid.Eight, grid.EightNoCut, grid.Knight} {
		finder, err := route.NewFinder(grid.Graph{Open: open, Moves: moves}, nil)
		if err != nil {
			log.Fatal(err)
		}
		switch path, err := finder.Find(image.Pt(0, 0), image.Pt(1, 1)); {
		case errors.Is(err, route.ErrNoPath):
			fmt.Println(moves, "finds no way")
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Printf("%v %v %.2f\n", moves, path.Cells, path.Cost)
		}
	}
	// Output:
	// Eight [(0,0) (1,1)] 1.41
	// EightNoCut [(0,0) (0,1) (1,1)] 2.00
	// Knight finds no way
}

func ExampleFinder_FindNearest() {
	cave := grid.MustParse(`
$#@...$
.#.###.
.......`)
	start, _ := grid.Find(cave, '@')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(cave, '#').Invert()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.FindNearest(start, slices.Collect(grid.Select(cave, '$').All())...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the coin at", path.Cells[len(path.Cells)-1], "costs", path.Cost)
	// Output: the coin at (6,0) costs 4
}

// A unit that is sent to an island walks to the nearest shore.
func ExampleFinder_Approach() {
	coast := grid.MustParse(`
@.~~~~~
~.~~~X~
~.~~~~~
~.....~`)
	unit, _ := grid.Find(coast, '@')
	island, _ := grid.Find(coast, 'X')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(coast, '~').Invert()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.Approach(unit, island)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range path.Cells[1:] {
		coast.Set(p, '*')
	}
	fmt.Println(coast)
	// Output:
	// @*~~~~~
	// ~*~~~X~
	// ~*~~~~~
	// ~*****~
}

// A unit has 3 points to spend, and a forest (T) costs 2 to enter.
func ExampleFinder_Within() {
	land := grid.MustParse(`
...T.....
....@TT..
...#.....`)
	unit, _ := grid.Find(land, '@')
	cost := grid.Map(land, func(c rune) float64 {
		if c == 'T' {
			return 2
		}
		return 1
	})
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(land, '#').Invert()}, &route.Options{Cost: cost})
	if err != nil {
		log.Fatal(err)
	}
	reach, err := finder.Within(unit, 3)
	if err != nil {
		log.Fatal(err)
	}
	for p, spent := range reach.All() {
		land.Set(p, '0'+rune(spent))
	}
	fmt.Println(land)
	// Output:
	// ..33123..
	// .32102T..
	// ..3#123..
}

// One search shows every cell its way to the exit.
func ExampleFinder_Toward() {
	floor := grid.MustParse(`
..#..
#.#.#
....X`)
	exit, _ := grid.Find(floor, 'X')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(floor, '#').Invert()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	field, err := finder.Toward(exit)
	if err != nil {
		log.Fatal(err)
	}
	arrows := map[image.Point]rune{{0, -1}: '^', {-1, 0}: '<', {1, 0}: '>', {0, 1}: 'v'}
	for p := range field.All() {
		if next, ok := field.Next(p); ok {
			floor.Set(p, arrows[next.Sub(p)])
		}
	}
	fmt.Println(floor)
	// Output:
	// >v#v<
	// #v#v#
	// >>>>X
}

// A click on a cell in range gives the route to it, with no second search.
func ExampleField_Path() {
	open := grid.Select(grid.MustParse(`
.#..
....`), '.')
	finder, err := route.NewFinder(grid.Graph{Open: open}, nil)
	if err != nil {
		log.Fatal(err)
	}
	reach, err := finder.Within(image.Pt(0, 0), 4)
	if err != nil {
		log.Fatal(err)
	}
	for _, click := range []image.Point{{2, 0}, {3, 0}} {
		path, err := reach.Path(click)
		fmt.Println(path.Cells, err)
	}
	// Output:
	// [(0,0) (0,1) (1,1) (2,1) (2,0)] <nil>
	// [] route: no path
}

func ExampleFinder_SetOpen() {
	house := grid.MustParse(`
..D..
.###.
.....`)
	door, _ := grid.Find(house, 'D')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(house, '.')}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, open := range []bool{true, false} {
		if err := finder.SetOpen(door, open); err != nil {
			log.Fatal(err)
		}
		path, err := finder.Find(image.Pt(0, 0), image.Pt(4, 0))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("door open: %t, cost %v\n", open, path.Cost)
	}
	// Output:
	// door open: true, cost 4
	// door open: false, cost 8
}

// Once the toll is high enough, it pays to go round.
func ExampleFinder_SetCost() {
	town := grid.MustParse(`
..T..
.###.
.....`)
	gate, _ := grid.Find(town, 'T')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(town, '.', 'T')}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, toll := range []float64{2, 10} {
		if err := finder.SetCost(gate, toll); err != nil {
			log.Fatal(err)
		}
		path, err := finder.Find(image.Pt(0, 0), image.Pt(4, 0))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("toll %v: %d steps, cost %v\n", toll, len(path.Cells)-1, path.Cost)
	}
	// Output:
	// toll 2: 4 steps, cost 5
	// toll 10: 8 steps, cost 8
}

// Each goroutine needs a Finder of its own.
func ExampleFinder_Clone() {
	open := grid.Select(grid.MustParse(`
.#..
.#.#
....`), '.')
	finder, err := route.NewFinder(grid.Graph{Open: open}, nil)
	if err != nil {
		log.Fatal(err)
	}
	goals := []image.Point{{0, 2}, {3, 2}, {3, 0}}
	costs := make([]float64, len(goals))
	var wg sync.WaitGroup
	for i, goal := range goals {
		wg.Add(1)
		go func(own *route.Finder) {
			defer wg.Done()
			if path, err := own.Find(image.Pt(0, 0), goal); err == nil {
				costs[i] = path.Cost
			}
		}(finder.Clone())
	}
	wg.Wait()
	fmt.Println(costs)
	// Output: [2 5 7]
}

func ExampleFinder_Smooth() {
	open := grid.Select(grid.MustParse(`
..........
....##....
....##....
....##....
`), '.')
	finder, err := route.NewFinder(grid.Graph{Open: open, Moves: grid.EightNoCut}, nil)
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.Find(image.Pt(0, 2), image.Pt(9, 3))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(path.Cells), "cells, by way of", finder.Smooth(path.Cells))
	// Output:
	// 10 cells, by way of [(0,2) (4,0) (6,0) (9,3)]
}

// In a roguelike a diagonal takes one turn like any other step, so a range is a square.
func ExampleOptions_unitSteps() {
	room := grid.Graph{Open: grid.FullMask(9, 9), Moves: grid.Eight}
	for _, unit := range []bool{false, true} {
		finder, err := route.NewFinder(room, &route.Options{UnitSteps: unit})
		if err != nil {
			log.Fatal(err)
		}
		reach, err := finder.Within(image.Pt(4, 4), 3)
		if err != nil {
			log.Fatal(err)
		}
		cells := 0
		for range reach.All() {
			cells++
		}
		fmt.Println(unit, cells)
	}
	// Output:
	// false 29
	// true 49
}

// A unit with 5 points to spend gets as close to the flag as they take it.
func ExampleFinder_ApproachWithin() {
	land := grid.MustParse(`
@..#....
.#.#....
.......F`)
	unit, _ := grid.Find(land, '@')
	flag, _ := grid.Find(land, 'F')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(land, '#').Invert()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.ApproachWithin(unit, flag, 5)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range path.Cells[1:] {
		land.Set(p, '*')
	}
	fmt.Println(land)
	// Output:
	// @..#....
	// *#.#....
	// ****...F
}

// Two wolves chase a deer. In each frame, a wolf plans within a budget of 6, and takes two
// steps of that plan. So a frame's work is bounded, however large the map is.
func ExampleFinder_ApproachWithin_chase() {
	wood := grid.MustParse(`
a....#..........
.....#..........
................
b....#..........`)
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(wood, '#').Invert()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	deer, wolves := image.Pt(7, 0), []image.Point{{0, 0}, {0, 3}}
	for !slices.Contains(wolves, deer) {
		deer.X = min(deer.X+1, 15)
		for i, wolf := range wolves {
			plan, err := finder.ApproachWithin(wolf, deer, 6)
			if err != nil {
				log.Fatal(err)
			}
			wolves[i] = plan.Cells[min(2, len(plan.Cells)-1)]
			wood.Set(wolves[i], 'a'+rune(i))
		}
	}
	wood.Set(deer, 'D')
	fmt.Println(wood)
	// Output:
	// a.a..#.babababaD
	// .....#ba........
	// .bababa.........
	// b....#..........
}

// On a raster of a GIS, a step pays for half of each of its cells, so a route costs the same both ways.
func ExampleOptions_meanCost() {
	cost := grid.Map(grid.MustParse("139"), func(r rune) float64 { return float64(r - '0') })
	for _, mean := range []bool{false, true} {
		finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(3, 1)}, &route.Options{Cost: cost, MeanCost: mean})
		if err != nil {
			log.Fatal(err)
		}
		east, _ := finder.Find(image.Pt(0, 0), image.Pt(2, 0)) // every cell is open
		west, _ := finder.Find(image.Pt(2, 0), image.Pt(0, 0))
		fmt.Println(mean, east.Cost, west.Cost)
	}
	// Output:
	// false 12 4
	// true 8 8
}
