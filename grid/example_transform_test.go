package grid_test

import (
	"fmt"
	"image"
	"slices"

	"example.com/gridsearch.git/grid"
)

func ExampleGrid_Rotate() {
	fmt.Println(grid.MustParse("abc\ndef").Rotate(1))
	// Output:
	// da
	// eb
	// fc
}

// Walls turn with their cells.
func ExampleGrid_Rotate_walls() {
	walls := grid.New[grid.Walls](2, 1)
	walls.Set(image.Pt(0, 0), grid.East)
	turned := walls.Rotate(1)
	fmt.Println(turned.At(image.Pt(0, 0)) == grid.South)
	// Output: true
}

// The dead ends of a maze have one neighbor each.
func ExampleMask_WithNeighbors() {
	paths := grid.Select(grid.MustParse(`
#####.#
#.#.###
#.#....
`), '#')
	fmt.Println(paths.And(paths.WithNeighbors(grid.Four, 1, 1)))
	// Output:
	// ......#
	// .......
	// #.#....
}

// Read the letters from a cell to the south-east.
func ExampleGraph_Ray() {
	letters := grid.MustParse("*xxx\nxrxx\nxxax\nxxxy")
	for p := range (grid.Graph{Open: grid.FullMask(4, 4)}).Ray(image.Pt(0, 0), image.Pt(1, 1)) {
		fmt.Printf("%c", letters.At(p))
	}
	// Output: ray
}

func ExampleLine() {
	fmt.Println(slices.Collect(grid.Line(image.Pt(0, 0), image.Pt(4, 2))))
	// Output: [(0,0) (1,0) (2,1) (3,1) (4,2)]
}
