package flood_test

import (
	"fmt"
	"image"
	"log"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

// The doorway and the cells on both sides of it each part the two rooms.
func ExampleCutCells() {
	level := grid.MustParse(`
		...#...
		.......
		...#...`)
	cuts, err := flood.CutCells(grid.Graph{Open: grid.Select(level, '.')})
	if err != nil {
		log.Fatal(err)
	}
	for p := range cuts.All() {
		level.Set(p, '+')
	}
	fmt.Println(level)
	// Output:
	// ...#...
	// ..+++..
	// ...#...
}

// Every route from S to G takes the first door. The second wall has two.
func ExampleSeparators() {
	level := grid.MustParse(`
		S.#.....G
		.....#...
		..#......`)
	vital, err := flood.Separators(grid.Graph{Open: grid.Select(level, '#').Invert()}, image.Pt(0, 0), image.Pt(8, 0))
	if err != nil {
		log.Fatal(err)
	}
	for p := range vital.All() {
		level.Set(p, '+')
	}
	fmt.Println(level)
	// Output:
	// +.#.....+
	// .+++.#...
	// ..#......
}
