package route_test

import (
	"fmt"
	"image"
	"log"

	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
)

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
