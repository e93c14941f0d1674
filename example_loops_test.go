package gridsearch_test

import (
	"fmt"
	"image"
	"log"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

// Share a board between two snakes, a step at a time, while their tails recede.
func Example_snakes() {
	board := grid.MustParse(`
		.a.......
		.a....Bbb
		.aaA....b
		........b`)
	tails := [2][]image.Point{{{1, 0}, {1, 1}, {1, 2}, {2, 2}}, {{8, 3}, {8, 2}, {8, 1}, {7, 1}}} // tip first
	free, mine, theirs := grid.Select(board, '.'), grid.Select(board, 'A'), grid.Select(board, 'B')
	myNext, theirNext, tie := grid.NewMask(9, 4), grid.NewMask(9, 4), grid.NewMask(9, 4)
	for step := 0; step < len(tails[0]) || myNext.Count()+theirNext.Count() > 0; step++ {
		for _, tail := range tails {
			if step < len(tail) {
				free.Set(tail[step], true)
			}
		}
		myNext.SetGrow(mine, grid.Four).SetAnd(myNext, free)
		theirNext.SetGrow(theirs, grid.Four).SetAnd(theirNext, free)
		free.SetAndNot(free, myNext).SetAndNot(free, theirNext)
		tie.SetAnd(myNext, theirNext)
		mine.SetOr(mine, myNext).SetAndNot(mine, tie)
		theirs.SetOr(theirs, theirNext).SetAndNot(theirs, tie)
	}
	fmt.Printf("%d cells against %d:\n%v\n", mine.Count(), theirs.Count(), mine)
	// Output:
	// 18 cells against 14:
	// ####.....
	// ####.....
	// #####....
	// #####....
}

// Count the liberties of each black group on a Go board.
func Example_liberties() {
	board := grid.MustParse(`
		XXO....
		XO..XX.
		..OOXO.
		.OXO...`)
	black, empty := grid.Select(board, 'X'), grid.Select(board, '.')
	group, liberties, counted := grid.NewMask(7, 4), grid.NewMask(7, 4), grid.NewMask(7, 4)
	for stone := range black.All() {
		if counted.Has(stone) {
			continue
		}
		if err := flood.ReachInto(group, grid.Graph{Open: black}, stone); err != nil {
			log.Fatal(err)
		}
		counted.SetOr(counted, group)
		liberties.SetGrow(group, grid.Four).SetAnd(liberties, empty)
		board.Set(stone, '0'+rune(liberties.Count()))
	}
	fmt.Println(board)
	// Output:
	// 1XO....
	// XO..5X.
	// ..OOXO.
	// .O0O...
}
