package gridsearch_test

import (
	"context"
	"fmt"
	"image"
	"log"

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
