package flood_test

import (
	"fmt"
	"image"
	"log"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

// The nearest coin is not the one that looks nearest.
func ExampleBreadthFirst() {
	cave := grid.MustParse(`
$#@...$
.#.###.
.......`)
	start, _ := grid.Find(cave, '@')
	cells, err := flood.BreadthFirst(grid.Graph{Open: grid.Select(cave, '.', '@', '$')}, start)
	if err != nil {
		log.Fatal(err)
	}
	for p, steps := range cells {
		if cave.At(p) == '$' {
			fmt.Println(p, "is", steps, "steps away")
			break
		}
	}
	// Output: (6,0) is 4 steps away
}

func ExampleDistances() {
	maze := grid.MustParse(`
..#..
.##.#
.....`)
	field, err := flood.Distances(grid.Graph{Open: grid.Select(maze, '.')}, image.Pt(0, 0))
	if err != nil {
		log.Fatal(err)
	}
	for p, steps := range field.All() {
		maze.Set(p, '0'+rune(steps))
	}
	fmt.Println(maze)
	fmt.Println(field.Path(image.Pt(1, 2)))
	// Output:
	// 01#78
	// 1##6#
	// 23456
	// [(0,0) (0,1) (0,2) (1,2)]
}

// Where can a knight in the corner be after at most two moves?
func ExampleDistancesWithin() {
	board := grid.MustParse(`
......
......
......
......`)
	g := grid.Graph{Open: grid.Select(board, '.'), Moves: grid.Knight}
	field, err := flood.DistancesWithin(g, 2, image.Pt(0, 0))
	if err != nil {
		log.Fatal(err)
	}
	for p, steps := range field.All() {
		board.Set(p, '0'+rune(steps))
	}
	fmt.Println(board)
	// Output:
	// 0.2.2.
	// ..12..
	// 21..2.
	// .2.2..
}

// Each cell of a floor is given the letter of its nearest exit.
func ExampleField_Source() {
	floor := grid.MustParse(`
a..#....
...#.##.
.......b`)
	a, _ := grid.Find(floor, 'a')
	b, _ := grid.Find(floor, 'b')
	field, err := flood.Distances(grid.Graph{Open: grid.Select(floor, '#').Invert()}, a, b)
	if err != nil {
		log.Fatal(err)
	}
	for p := range field.All() {
		exit, _ := field.Source(p)
		floor.Set(p, floor.At(exit))
	}
	fmt.Println(floor)
	// Output:
	// aaa#bbbb
	// aaa#b##b
	// aaabbbbb
}

// A monster hears the player within three steps. One field serves every turn.
func ExampleDistancesInto() {
	cave := grid.MustParse(`
		.....
		.###.
		..M..`)
	monster, _ := grid.Find(cave, 'M')
	g := grid.Graph{Open: grid.Select(cave, '#').Invert()}
	var noise flood.Field
	for _, player := range []image.Point{{0, 0}, {0, 1}, {0, 2}} {
		if err := flood.DistancesInto(&noise, g, 3, player); err != nil {
			log.Fatal(err)
		}
		fmt.Println(noise.At(monster))
	}
	// Output:
	// 0 false
	// 3 true
	// 2 true
}

func ExampleField_Path() {
	maze := grid.MustParse(`
		..#....
		#.#.##.
		#...#..`)
	field, err := flood.Distances(grid.Graph{Open: grid.Select(maze, '.')}, image.Pt(0, 0))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range field.Path(image.Pt(6, 1)) {
		maze.Set(p, 'o')
	}
	fmt.Println(maze)
	// Output:
	// oo#oooo
	// #o#o##o
	// #ooo#..
}
