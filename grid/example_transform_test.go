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

func ExampleGrid_Mirror() {
	fmt.Println(grid.MustParse("abc\ndef").Mirror())
	// Output:
	// cba
	// fed
}

func ExampleGrid_Transpose() {
	fmt.Println(grid.MustParse("abc\ndef").Transpose())
	// Output:
	// ad
	// be
	// cf
}

// A rectangle that runs over the edge is clipped.
func ExampleGrid_Crop() {
	letters := grid.MustParse(`
		abcd
		efgh
		ijkl`)
	fmt.Println(letters.Crop(image.Rect(2, 1, 9, 9)))
	// Output:
	// gh
	// kl
}

func ExampleGrid_Paste() {
	level := grid.MustParse(`
		......
		......
		......`)
	level.Paste(image.Pt(3, 1), grid.MustParse("#+##\n#..#"))
	fmt.Println(level)
	// Output:
	// ......
	// ...#+#
	// ...#..
}

func ExampleGrid_Fill() {
	room := grid.New[rune](5, 3)
	room.Fill(room.Bounds(), '#')
	room.Fill(room.Bounds().Inset(1), '.')
	fmt.Println(room)
	// Output:
	// #####
	// #...#
	// #####
}

// Masks turn as grids do. Here an L is rotated, mirrored and transposed.
func ExampleMask_Rotate() {
	shape := grid.Select(grid.MustParse("#..\n###"), '#')
	fmt.Printf("%v\n\n%v\n\n%v\n", shape.Rotate(1), shape.Mirror(), shape.Transpose())
	// Output:
	// ##
	// #.
	// #.
	//
	// ..#
	// ###
	//
	// ##
	// .#
	// .#
}

// Fill a frame, crop its top left corner, and paste that further east.
func ExampleMask_Crop() {
	m := grid.NewMask(9, 3)
	m.Fill(image.Rect(0, 0, 4, 3), true)
	m.Fill(image.Rect(1, 1, 3, 2), false)
	m.Paste(image.Pt(6, 1), m.Crop(image.Rect(0, 0, 3, 2)))
	fmt.Println(m)
	// Output:
	// ####.....
	// #..#..###
	// ####..#..
}

// Which cells can the archer at A shoot at?
func ExampleMask_Sees() {
	field := grid.MustParse(`
		.......
		A.#....
		.......`)
	archer, _ := grid.Find(field, 'A')
	transparent := grid.Select(field, '#').Invert()
	for p := range transparent.All() {
		if !transparent.Sees(archer, p) {
			field.Set(p, '~')
		}
	}
	fmt.Println(field)
	// Output:
	// .....~~
	// A.#~~~~
	// .....~~
}

// A knight in a corner of the board has two moves.
func ExampleGraph_Neighbors() {
	board := grid.Graph{Open: grid.FullMask(8, 8), Moves: grid.Knight}
	fmt.Println(slices.Collect(board.Neighbors(image.Pt(0, 0))))
	// Output: [(2,1) (1,2)]
}
