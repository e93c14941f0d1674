// Redblack solves Red and Black (POJ 1979): how many tiles of a floor can be
// reached from where you stand, by steps up, down, left and right?
//
// A case is a width and a height, then the rows. A dot can be walked on, a #
// cannot, and the one @ is the start. Cases go on until "0 0" or the end of the
// input. Here the answer is 4, the start included:
//
//	4 2
//	.@#.
//	..#.
//
// The idea is a flood fill. A tile that has been reached stays marked, so each
// is looked at once, however many ways lead to it.
//
// Usage:
//
//	go run ./examples/redblack -show examples/redblack/sample.txt
package main

import (
	"errors"
	"fmt"
	"image"
	"strconv"

	"example.com/gridsearch.git/examples/internal/cli"
	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

const help = `Counts the tiles that can be reached from @ (Red and Black, POJ 1979).
A case is "WIDTH HEIGHT" and then the rows: . can be walked on, # cannot, and
@ is the start. Cases go on until "0 0" or the end of the input.`

func main() { command().Main() }

func command() cli.Command {
	return cli.Command{Name: "redblack", Help: help, Solve: func(file *cli.File) error {
		return file.In.Until(0, "the width", "the height", func(w, h int) error { return solve(file, w, h) })
	}}
}

func solve(file *cli.File, w, h int) error {
	floor, err := file.In.Symbols(w, h, ".#@")
	if err != nil {
		return err
	}
	start, found, err := file.In.Only(floor, '@')
	if err != nil {
		return err
	}
	if !found {
		return file.In.Wrap(errors.New("the floor that ends here has no @ to start from"))
	}
	g, reached, err := walk(floor.Cells, start)
	if err == nil && floor.LooksSwapped {
		err = checkSwapped(floor.Cells, reached.Count())
	}
	if err != nil {
		return file.In.ErrorAt(floor.Lines[0], err)
	}
	file.Print(strconv.Itoa(reached.Count()))

	if !file.Drawing() {
		return nil
	}
	return file.Draw(render.Picture{Graph: g, Highlight: reached, Pieces: []image.Point{start}})
}

// walk returns the floor as a graph, and the tiles that can be reached on it.
func walk(floor *grid.Grid[byte], start image.Point) (grid.Graph, *grid.Mask, error) {
	g := grid.Graph{Open: grid.Select(floor, '.', '@')}
	reached, err := flood.Reach(g, start)
	return g, reached, err
}

// checkSwapped is for a floor whose lines hold several rows each, or else are the rows
// of a header in the wrong order. It returns an error if that changes the answer.
func checkSwapped(floor *grid.Grid[byte], answer int) error {
	w, h := floor.Bounds().Dx(), floor.Bounds().Dy()
	swapped := grid.New[byte](h, w)
	for y := range h {
		copy(swapped.Row(y * w / h)[y*w%h:], floor.Row(y))
	}
	start, _ := grid.Find(swapped, '@')
	_, reached, err := walk(swapped, start)
	if err != nil || reached.Count() == answer {
		return err
	}
	return fmt.Errorf(`each line holds %d rows, but %s, and give another answer; write "%d %d" if the lines are the rows, or else put each row on its own line`,
		h/w, input.SwapHint, h, w)
}
