package flood_test

import (
	"fmt"
	"image"
	"log"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

// Red and Black: how many tiles can be reached from the @?
func Example_redAndBlack() {
	floor := grid.MustParse(`
..#..
.#@.#
..#.#
`)
	start, _ := grid.Find(floor, '@')
	reached, err := flood.Reach(grid.Graph{Open: grid.Select(floor, '.', '@')}, start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reached.Count())
	// Output:
	// 5
}

// The Castle: how many rooms are there, and how large is the largest? A cell is
// the sum of its walls: west 1, north 2, east 4, south 8.
func Example_castle() {
	walls, _ := grid.FromRows([][]grid.Walls{
		{3, 6, 7, 7},
		{9, 12, 13, 13},
	})
	rooms, err := flood.Label(grid.Graph{Walls: walls})
	if err != nil {
		log.Fatal(err)
	}
	largest := 0
	for room := range rooms.All() {
		largest = max(largest, room.Area)
	}
	fmt.Println(rooms.Len(), largest)
	// Output:
	// 3 4
}

// Oil Skimming: how many scoops of two adjacent cells can be taken? Counting the
// cells of each chessboard color would promise 3.
func Example_oil() {
	sea := grid.MustParse(`
.#..
####
..#.
`)
	fmt.Println(len(flood.Dominoes(grid.Select(sea, '#'))))
	// Output:
	// 2
}

func ExampleReach() {
	cave := grid.MustParse(`
..#..
.#..#
#..#.
`)
	reached, err := flood.Reach(grid.Graph{Open: grid.Select(cave, '.')}, image.Pt(4, 0))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reached)
	// Output:
	// ...##
	// ..##.
	// .##..
}

func ExampleDominoes() {
	board := grid.MustParse(`
###
#.#
###
`)
	for i, pair := range flood.Dominoes(grid.Select(board, '#')) {
		board.Set(pair[0], 'a'+rune(i))
		board.Set(pair[1], 'a'+rune(i))
	}
	fmt.Println(board)
	// Output:
	// aab
	// c.b
	// cdd
}

func ExampleFillHoles() {
	ink := grid.Select(grid.MustParse(`
###..#.
#.#.#.#
###..#.
`), '#')
	for _, moves := range []grid.Neighborhood{grid.Four, grid.Eight} {
		filled, holes, err := flood.FillHoles(ink, moves)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %d\n%v\n", moves, holes, filled)
	}
	// Output:
	// Four: 1
	// ###..#.
	// ###.#.#
	// ###..#.
	// Eight: 2
	// ###..#.
	// ###.###
	// ###..#.
}

func ExampleStream() {
	rows := func(yield func(*grid.Mask, error) bool) {
		for _, line := range []string{"##..#", "....#", "#..##"} {
			fmt.Println("read", line)
			if !yield(grid.Select(grid.MustParse(line), '#'), nil) {
				return
			}
		}
	}
	for blob, err := range flood.Stream(rows, grid.Eight) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("area", blob.Area, "in", blob.Bounds)
	}
	// Output:
	// read ##..#
	// read ....#
	// area 2 in (0,0)-(2,1)
	// read #..##
	// area 4 in (3,0)-(5,3)
	// area 1 in (0,2)-(1,3)
}

// How much room does each move leave a snake? One mask serves them all.
func ExampleReachInto() {
	board := grid.MustParse(`
		..#....
		..@....
		###....`)
	head, _ := grid.Find(board, '@')
	g := grid.Graph{Open: grid.Select(board, '.')}
	var room grid.Mask
	for _, d := range grid.Four.Steps() {
		if !g.Has(head.Add(d)) {
			continue
		}
		if err := flood.ReachInto(&room, g, head.Add(d)); err != nil {
			log.Fatal(err)
		}
		fmt.Println(d, room.Count())
	}
	// Output:
	// (-1,0) 4
	// (1,0) 12
}
