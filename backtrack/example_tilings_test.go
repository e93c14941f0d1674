package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

// Fit the twelve pentominoes in a box, and draw them. A shape's margin does not matter, so
// all twelve can be selected from one drawing.
func ExampleFindTiling() {
	shapes := grid.MustParse(`
.FF.IIIII.LLLL.NNN..PPP.TTT.U.U.V...W....X..YYYY.ZZ.
FF........L......NN.PP...T..UUU.V...WW..XXX..Y....Z.
.F.......................T......VVV..WW..X........ZZ
`)
	var tiles []backtrack.Tile
	for _, name := range "FILNPTUVWXYZ" {
		tiles = append(tiles, backtrack.Tile{Shape: grid.Select(shapes, name), Times: backtrack.Once})
	}
	picture := render.Picture{Graph: grid.Graph{Open: grid.FullMask(10, 6)}}
	tiling, err := backtrack.FindTiling(context.Background(), picture.Graph.Open, tiles, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, piece := range tiling {
		picture.Tiles = append(picture.Tiles, piece.Cells)
	}
	if err := picture.WriteText(os.Stdout); err != nil { // or picture.Save("pentominoes.png")
		log.Fatal(err)
	}
	// Output:
	// ╥ ╞═══════╡ ╥ ╞═══╗
	// ╚═╦═╡ ╔═══╡ ╚═══╗ ║
	// ╥ ╨ ╞═╝ ╞═══╦═╡ ╨ ╨
	// ║ ╔═╦═╡ ╥ ╥ ╨ ╥ ╞═╗
	// ║ ╚═╝ ╔═╝ ║ ╞═╬═╡ ║
	// ╚═╡ ╞═╝ ╞═╩═╡ ╨ ╞═╝
}

// Colors prove at once that 1×4 bars cannot tile a 22×22, though its area would do.
func ExampleFindTiling_none() {
	bar := []backtrack.Tile{{Shape: grid.FullMask(4, 1), Times: backtrack.Any}}
	_, err := backtrack.FindTiling(context.Background(), grid.FullMask(22, 22), bar, nil)
	fmt.Println(errors.Is(err, backtrack.ErrNoSolution))
	// Output: true
}

// Draw each way to tile a 3×2 with dominoes.
func ExampleTilings() {
	domino := []backtrack.Tile{{Shape: grid.FullMask(2, 1), Times: backtrack.Any}}
	for tiling, err := range backtrack.Tilings(context.Background(), grid.FullMask(3, 2), domino, nil) {
		if err != nil {
			log.Fatal(err)
		}
		picture := grid.MustParse("...\n...")
		for i, piece := range tiling {
			for _, p := range piece.Cells {
				picture.Set(p, 'a'+rune(i))
			}
		}
		fmt.Printf("%v\n\n", picture)
	}
	// Output:
	// aac
	// bbc
	//
	// abb
	// acc
	//
	// abc
	// abc
}

// Count the ways that dominoes tile a square. The count does not visit them.
func ExampleCountTilings() {
	domino := []backtrack.Tile{{Shape: grid.FullMask(2, 1), Times: backtrack.Any}}
	for _, side := range []int{8, 14} {
		n, err := backtrack.CountTilings(context.Background(), grid.FullMask(side, side), domino, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(n)
	}
	// Output:
	// 12988816
	// 112202208776036178000000
}

// A tile of one cell stands for the gaps.
func ExampleCountTilings_gaps() {
	tiles := []backtrack.Tile{
		{Shape: grid.Select(grid.MustParse("##\n#."), '#'), Times: backtrack.Exactly(2)},
		{Shape: grid.FullMask(1, 1), Times: backtrack.Any},
	}
	n, err := backtrack.CountTilings(context.Background(), grid.FullMask(3, 3), tiles, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n, "ways to lay two L-trominoes on 3×3")
	// Output: 22 ways to lay two L-trominoes on 3×3
}

// Sort the domino tilings of 4×2 by how many dominoes lie flat.
func ExampleExactly() {
	for n := range 5 {
		tiles := []backtrack.Tile{
			{Shape: grid.FullMask(2, 1), Fixed: true, Times: backtrack.Exactly(n)},
			{Shape: grid.FullMask(1, 2), Fixed: true, Times: backtrack.Any},
		}
		ways, err := backtrack.CountTilings(context.Background(), grid.FullMask(4, 2), tiles, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(n, "flat:", ways)
	}
	// Output:
	// 0 flat: 1
	// 1 flat: 0
	// 2 flat: 3
	// 3 flat: 0
	// 4 flat: 1
}
