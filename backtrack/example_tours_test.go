package backtrack_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
)

// The knight problem: in how many ways can a knight visit every square of a board
// of 5 rows and 4 columns just once, starting from a corner?
func Example_knight() {
	board := grid.Graph{Open: grid.FullMask(4, 5), Moves: grid.Knight}
	fmt.Println(backtrack.CountTours(context.Background(), board, image.Pt(0, 0), nil))
	// Output: 32 <nil>
}

// printSteps draws a board with the cells of path lettered in order.
func printSteps(board *grid.Grid[rune], path []image.Point) {
	board = board.Clone()
	for i, p := range path {
		board.Set(p, 'a'+rune(i))
	}
	fmt.Printf("%v\n\n", board)
}

func ExampleTours() {
	lawn := grid.MustParse(`
...
...`)
	g := grid.Graph{Open: grid.Select(lawn, '.')}
	for tour, err := range backtrack.Tours(context.Background(), g, image.Pt(0, 0), nil) {
		if err != nil {
			log.Fatal(err)
		}
		printSteps(lawn, tour)
	}
	// Output:
	// ade
	// bcf
	//
	// afe
	// bcd
	//
	// abc
	// fed
}

func ExamplePaths() {
	maze := grid.MustParse(`
....
.##.
....`)
	g := grid.Graph{Open: grid.Select(maze, '.')}
	for path, err := range backtrack.Paths(context.Background(), g, image.Pt(0, 0), image.Pt(3, 1), nil) {
		if err != nil {
			log.Fatal(err)
		}
		printSteps(maze, path)
	}
	// Output:
	// abcd
	// .##e
	// ....
	//
	// a...
	// b##g
	// cdef
}

func ExampleLongestPath() {
	cave := grid.MustParse(`
...#..
.#....
...#.#`)
	g := grid.Graph{Open: grid.Select(cave, '.')}
	path, err := backtrack.LongestPath(context.Background(), g, image.Pt(0, 0), nil)
	if err != nil {
		log.Fatal(err)
	}
	printSteps(cave, path)
	// Output:
	// a..#ij
	// b#fghk
	// cde#.#
}

func ExampleCountTours() {
	board := grid.MustParse(`
N....#
......
......
......
#.....`)
	start, _ := grid.Find(board, 'N')
	g := grid.Graph{Open: grid.Select(board, '.', 'N'), Moves: grid.Knight}
	fmt.Println(backtrack.CountTours(context.Background(), g, start, nil))
	// Output:
	// 45675 <nil>
}

func ExampleCountClosedTours() {
	// The rounds that a guard can walk through every cell of a yard.
	yard := grid.MustParse(`
......
......
..##..
..##..
......
......`)
	fmt.Println(backtrack.CountClosedTours(context.Background(), grid.Graph{Open: grid.Select(yard, '.')}, nil))
	// Output:
	// 14 <nil>
}

func ExampleCountPaths() {
	town := grid.MustParse(`
S.......
........
...##...
........
.......G`)
	from, _ := grid.Find(town, 'S')
	to, _ := grid.Find(town, 'G')
	g := grid.Graph{Open: grid.Select(town, '.', 'S', 'G')}
	fmt.Println(backtrack.CountPaths(context.Background(), g, from, to, nil))

	g.Moves = grid.Offsets(image.Pt(1, 0), image.Pt(0, 1)) // right and down only
	fmt.Println(backtrack.CountPaths(context.Background(), g, from, to, nil))
	// Output:
	// 397844 <nil>
	// 130 <nil>
}

func ExampleEstimateTours() {
	// 9×9 is too large to count.
	g := grid.Graph{Open: grid.FullMask(9, 9), Moves: grid.Knight}
	e, err := backtrack.EstimateTours(context.Background(), g, image.Pt(0, 0), 10_000, 1, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("about %.2g ± %.1g\n", e.Value, e.StdErr)
	// Output:
	// about 1.2e+21 ± 7e+19
}
