package flood_test

import (
	"fmt"
	"image"
	"log"
	"math"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

// What the player cannot see is drawn as ~.
func ExampleVisible() {
	level := grid.MustParse(`
		###############
		#.....#.......#
		#..#..#.......#
		#@............#
		#.....#....o..#
		###############`)
	player, _ := grid.Find(level, '@')
	seen, err := flood.Visible(grid.Select(level, '#').Invert(), player, 11)
	if err != nil {
		log.Fatal(err)
	}
	for p := range seen.Invert().All() {
		level.Set(p, '~')
	}
	fmt.Println(level)
	// Output:
	// ######~~~~~~~~~
	// #...~~~~~~~~~~~
	// #..#~.#~~~~.~~~
	// #@...........~~
	// #.....#~~~~o~~~
	// #######~~~~~~~~
}

// Sight passes between the cells of a diagonal wall. To stop that, keep the floor that
// joins the viewer side by side. To light its walls too, take floor.Grow(grid.Eight).And(seen).
func ExampleVisible_diagonalWall() {
	transparent := grid.Select(grid.MustParse(`
		...#
		..#.
		.#..
		#...`), '.')
	viewer := image.Pt(0, 0)
	seen, err := flood.Visible(transparent, viewer, math.Inf(1))
	if err != nil {
		log.Fatal(err)
	}
	floor, err := flood.Reach(grid.Graph{Open: seen.And(transparent)}, viewer)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n\n%v\n", seen.And(transparent), floor)
	// Output:
	// ###.
	// ##..
	// #.#.
	// ...#
	//
	// ###.
	// ##..
	// #...
	// ....
}

// A player walks east with a torch. One mask serves every turn, and another is the map so far.
func ExampleVisibleInto() {
	transparent := grid.FullMask(11, 5)
	var seen grid.Mask
	explored := grid.NewMask(11, 5)
	for x := 2; x <= 5; x++ {
		if err := flood.VisibleInto(&seen, transparent, image.Pt(x, 2), 2); err != nil {
			log.Fatal(err)
		}
		explored.SetOr(explored, &seen)
	}
	fmt.Println(explored)
	// Output:
	// ..####.....
	// .######....
	// ########...
	// .######....
	// ..####.....
}
