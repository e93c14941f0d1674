package grid_test

import (
	"fmt"

	"example.com/gridsearch.git/grid"
)

// And, and the other operations on sets.
func ExampleMask_And() {
	a, b := grid.Select(grid.MustParse("##.."), '#'), grid.Select(grid.MustParse(".##."), '#')
	fmt.Println(a.And(b), "And")
	fmt.Println(a.Or(b), "Or")
	fmt.Println(a.Xor(b), "Xor")
	fmt.Println(a.AndNot(b), "AndNot")
	fmt.Println(a.Invert(), "Invert")
	// Output:
	// .#.. And
	// ###. Or
	// #.#. Xor
	// #... AndNot
	// ..## Invert
}

// The Set methods store their results in masks that the loop keeps. In four steps of
// Life, a glider moves one cell to the south-east.
func ExampleMask_SetAnd() {
	alive := grid.Select(grid.MustParse(`
		.#...
		..#..
		###..
		.....`), '#')
	var two, three grid.Mask
	for range 4 {
		two.SetWithNeighbors(alive, grid.Eight, 2, 2)
		three.SetWithNeighbors(alive, grid.Eight, 3, 3)
		alive.SetAnd(alive, &two).SetOr(alive, &three)
	}
	fmt.Println(alive)
	// Output:
	// .....
	// ..#..
	// ...#.
	// .###.
}
