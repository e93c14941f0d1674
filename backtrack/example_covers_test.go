package backtrack_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
)

// Solve a Sudoku, and tell whether its solution is the only one. An option writes a digit in
// a cell, and its items are the four rules that this fulfils. Anything but a digit from 1 to 9
// is a blank. Breaking at the second solution spares a search for all the rest.
func ExampleCovers() {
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
func ExampleFindCover() {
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

// Pick shifts so that Friday has one and Saturday two. Crew A works once at most, B once, and
// C any number of times. So B takes both days, and A or C the other Saturday shift.
func ExampleCountCovers() {
	shifts := backtrack.Cover[string]{
		Options: [][]string{{"A", "Fri"}, {"A", "Sat"}, {"B", "Fri", "Sat"}, {"C", "Sat"}, {"C", "Fri"}},
		Times:   map[string]backtrack.Times{"Sat": backtrack.Exactly(2), "A": backtrack.Optional, "C": backtrack.Any},
	}
	n, err := backtrack.CountCovers(context.Background(), shifts, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n, "ways")
	// Output: 2 ways
}
