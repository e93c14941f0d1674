package gridsearch_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"
	"os"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

// Price the fence round each field of a letter map, at area times perimeter.
func Example_fences() {
	farm := grid.MustParse(`
WWWWBB
WOOWBB
WWWWBO
RRROOO
`)
	fields, err := flood.Regions(grid.Graph{}, farm)
	if err != nil {
		log.Fatal(err)
	}
	total := 0
	for f := range fields.All() {
		fence := fields.Perimeter(f.ID)
		fmt.Printf("%c: %d × %d = %d\n", farm.At(f.First), f.Area, fence, f.Area*fence)
		total += f.Area * fence
	}
	fmt.Println("total:", total)
	// Output:
	// W: 10 × 20 = 200
	// B: 5 × 10 = 50
	// O: 2 × 6 = 12
	// O: 4 × 10 = 40
	// R: 3 × 8 = 24
	// total: 326
}

// Find the groups on a Go board that have no liberty left.
func Example_captures() {
	board := grid.MustParse(`
OOX....
OX..OO.
X..OXXO
..X.OO.
.XOX...
..O....
`)
	groups, err := flood.Regions(grid.Graph{}, board)
	if err != nil {
		log.Fatal(err)
	}
	empty := func(id int) bool { return board.At(groups.Component(id).First) == '.' }
	free := map[int]bool{}
	for _, c := range groups.Contacts() {
		if empty(c.A) || empty(c.B) {
			free[c.A], free[c.B] = true, true
		}
	}
	for g := range groups.All() {
		if !empty(g.ID) && !free[g.ID] {
			fmt.Printf("%c loses %d stones at %v\n", board.At(g.First), g.Area, g.First)
		}
	}
	// Output:
	// O loses 3 stones at (0,0)
	// X loses 2 stones at (4,2)
}

// Tell whether a mutilated chessboard can be tiled with dominoes.
func Example_dominoes() {
	for _, corner := range []image.Point{{7, 7}, {7, 0}} {
		board := grid.FullMask(8, 8)
		board.Set(image.Pt(0, 0), false)
		board.Set(corner, false)
		n := len(flood.Dominoes(board))
		fmt.Printf("without (0,0) and %v: %d dominoes fit, tiled: %t\n", corner, n, 2*n == board.Count())
	}
	// Output:
	// without (0,0) and (7,7): 30 dominoes fit, tiled: false
	// without (0,0) and (7,0): 31 dominoes fit, tiled: true
}

// Draw a closed knight's tour of a 50×50 board.
func Example_knightsTour() {
	board := grid.Graph{Open: grid.FullMask(50, 50), Moves: grid.Knight}
	tour, err := backtrack.FindClosedTour(context.Background(), board, nil)
	if err != nil {
		log.Fatal(err)
	}
	picture := render.Picture{Graph: board, Path: tour, Closed: true}
	// To write a file instead, call picture.Save("tour.png").
	img, err := picture.Image()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d squares drawn in an %T\n", len(tour), img)
	// Output:
	// 2500 squares drawn in an *image.RGBA
}

// Count the seatings of ten guests, each of whom refuses certain chairs.
func Example_seatings() {
	// A row for each guest, a column for each chair, and x for a refusal.
	wishes := grid.MustParse(`
xx........
.xx.......
..xx......
...xx.....
....xx....
.....xx...
......xx..
.......xx.
........xx
x........x
`)
	n, err := backtrack.CountPlacements(context.Background(), grid.Select(wishes, '.'), backtrack.Rook, 10, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n, "seatings")
	// Output:
	// 439792 seatings
}

// Solve a Sudoku, and tell whether its solution is the only one.
func Example_sudoku() {
	puzzle := grid.MustParse("0030\n4000\n...1\n.2..")
	side := puzzle.Bounds().Dx()
	box := int(math.Sqrt(float64(side)))
	type item struct {
		rule  string
		at    image.Point
		digit rune
	}
	c := backtrack.Cover[item]{Times: map[item]backtrack.Times{}}
	for p, given := range puzzle.All() {
		blank := given < '1' || given > '9'
		for d := '1'; d < '1'+rune(side); d++ {
			option := []item{{"cell", p, 0}, {"row", image.Pt(0, p.Y), d}, {"column", image.Pt(p.X, 0), d}, {"box", p.Div(box), d}}
			for _, it := range option {
				c.Times[it] = backtrack.Once // needed, even if the clues leave it no option
			}
			if blank || given == d {
				c.Options = append(c.Options, option)
			}
		}
	}
	solutions := 0
	for chosen, err := range backtrack.Covers(context.Background(), c, nil) {
		if err != nil {
			log.Fatal(err)
		}
		if solutions++; solutions > 1 {
			break
		}
		for _, o := range chosen {
			puzzle.Set(c.Options[o][0].at, c.Options[o][1].digit)
		}
	}
	fmt.Printf("%v\n%s\n", puzzle, []string{"no solution", "one solution", "several solutions"}[solutions])
	// Output:
	// 2134
	// 4312
	// 3421
	// 1243
	// one solution
}

// Star Battle: two stars in each row, column and region, and no two that touch.
func Example_starBattle() {
	regions := grid.MustParse("AAABBBCCC\nAAABBBCCC\nDDDBEECCC\nDDDEEEEFF\nDDGEEEFFF\nDGGGHHFFF\nGGGHHHIII\nGGHHHHIII\nGGHHHIIII")
	c := backtrack.Cover[string]{Times: map[string]backtrack.Times{}}
	var cells []image.Point // of each option
	for p, region := range regions.All() {
		star := []string{fmt.Sprint("row ", p.Y), fmt.Sprint("column ", p.X), string(region)}
		for _, item := range star {
			c.Times[item] = backtrack.Exactly(2)
		}
		for d := range grid.FullMask(2, 2).All() { // cells that touch share a corner
			corner := p.Add(d).String()
			star, c.Times[corner] = append(star, corner), backtrack.Optional
		}
		c.Options, cells = append(c.Options, star), append(cells, p)
	}
	stars, err := backtrack.FindCover(context.Background(), c, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range stars {
		regions.Set(cells[o], '*')
	}
	fmt.Println(regions)
	// Output:
	// AA*BBBC*C
	// *AABB*CCC
	// DDD*EEC*C
	// D*DEE*EFF
	// DDG*EEFF*
	// *GGGHH*FF
	// GG*H*HIII
	// GGHHHH*I*
	// G*HH*IIII
}

// Fit the twelve pentominoes in a box, and draw them.
func Example_pentominoes() {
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

// Count the ways that dominoes tile a board.
func Example_countTilings() {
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
