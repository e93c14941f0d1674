package render_test

import (
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"
	"strings"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

// Label the islands of a map, and draw each in a letter of its own.
func Example() {
	land := grid.Graph{Open: grid.Select(grid.MustParse(`
##..#.
#..##.
..#...
#.#.##`), '#')}
	islands, err := flood.Label(land)
	if err != nil {
		log.Fatal(err)
	}
	if err := (render.Picture{Labels: islands.Grid()}).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// a a · · b ·
	// a · · b b ·
	// · · c · · ·
	// d · c · e e
}

func ExamplePicture_WriteText() {
	const w, n, e, s = grid.West, grid.North, grid.East, grid.South
	walls, err := grid.FromRows([][]grid.Walls{
		{w | n | e, n, n | e},
		{w | s, s | e, s | e},
	})
	if err != nil {
		log.Fatal(err)
	}
	maze := render.Picture{
		Graph:  grid.Graph{Walls: walls},
		Path:   []image.Point{{0, 0}, {0, 1}, {1, 1}, {1, 0}},
		Pieces: []image.Point{{2, 1}},
	}
	if err := maze.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ┌───┬───────┐
	// │ 1 │ 4   · │
	// │   ╵   ╷   │
	// │ 2   3 │ ● │
	// └───────┴───┘
}

func ExamplePicture_WriteText_dominoes() {
	board := grid.Select(grid.MustParse(`
####.
.#...
.#.##`), '#')
	tiling := render.Picture{
		Graph:    grid.Graph{Open: board},
		Dominoes: flood.Dominoes(board),
	}
	if err := tiling.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ╞═╡ ╞═╡ ▒▒
	// ▒▒╥ ▒▒▒▒▒▒
	// ▒▒╨ ▒▒╞═╡
}

func ExamplePicture_WriteANSI() {
	var text strings.Builder
	square := render.Picture{Graph: grid.Graph{Open: grid.FullMask(1, 1)}}
	if err := square.WriteANSI(&text); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", text.String())
	// Output: "\x1b[0;38;5;235;48;5;255m· \x1b[0m\n"
}

func ExamplePicture_Image() {
	img, err := render.Picture{Graph: grid.Graph{Open: grid.FullMask(5, 2)}, CellSize: 20}.Image()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds()) // with a margin of a quarter of a cell
	// Output: (0,0)-(110,50)
}

// Check a threshold against its photo: what it selects is tinted, and the rest is as it was.
func ExamplePicture_under() {
	photo := &image.Gray{Pix: []uint8{30, 200, 220, 40}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)}
	bright := grid.SelectRange(grid.FromImage(photo), 128, 255)
	img, err := render.Picture{Under: photo, Highlight: bright, CellSize: 1}.Image()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.At(0, 0), img.At(1, 0))
	// Output: {30 30 30 255} {117 176 229 255}
}

// Draw the cost of reaching the top left corner. The cell that is walled off has none.
func ExamplePicture_heat() {
	g := grid.Graph{Open: grid.Select(grid.MustParse(`
..#..#.
..#..##
.......`), '.')}
	finder, err := route.NewFinder(g, nil)
	if err != nil {
		log.Fatal(err)
	}
	field, err := finder.Toward(image.Pt(0, 0))
	if err != nil {
		log.Fatal(err)
	}
	if err := (render.Picture{Graph: g, Heat: field.Grid()}).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 1 ▒▒8 9 ▒▒·
	// 1 2 ▒▒7 8 ▒▒▒▒
	// 2 3 5 6 7 8 9
}

// Captions are escaped, so they can come from anywhere.
func ExamplePicture_WriteSVG() {
	captions := grid.New[string](1, 1)
	captions.Set(image.Pt(0, 0), "a<b")
	var svg strings.Builder
	if err := (render.Picture{Text: captions}).WriteSVG(&svg); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(svg.String(), ">a&lt;b</text>"))
	// Output: true
}

func ExamplePicture_Save() {
	dir, err := os.MkdirTemp("", "render")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is temporary

	queens := render.Picture{
		Graph:  grid.Graph{Open: grid.FullMask(4, 4)},
		Pieces: []image.Point{{1, 0}, {3, 1}, {0, 2}, {2, 3}},
	}
	fmt.Println(queens.Save(filepath.Join(dir, "queens.png")))
	fmt.Println(queens.Save(filepath.Join(dir, "queens.svg")))
	fmt.Println(queens.Save("queens.doc"))
	// Output:
	// <nil>
	// <nil>
	// render: cannot save queens.doc: the name must end in .png or .svg
}
