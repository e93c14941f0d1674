package route_test

import (
	"errors"
	"fmt"
	"image"
	"log"
	"math"

	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
)

// Each cell goes to the town that reaches it most cheaply. Hills (^) cost 4. B is the weaker
// town, so its influence starts at 2.5, and all influence ends at 8.
func ExampleFinder_SpreadFrom() {
	land := grid.MustParse(`
...^^.......
.A.^^.....B.
...^^.......
............`)
	cost := grid.Map(land, func(r rune) float64 { return map[bool]float64{false: 1, true: 4}[r == '^'] })
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(12, 4)}, &route.Options{Cost: cost})
	if err != nil {
		log.Fatal(err)
	}
	field, err := finder.SpreadFrom(8, route.Seed{At: image.Pt(1, 1)}, route.Seed{At: image.Pt(10, 1), Cost: 2.5})
	if err != nil {
		log.Fatal(err)
	}
	owners := land.Clone()
	for p := range field.All() {
		town, _ := field.Source(p)
		owners.Set(p, land.At(town))
	}
	fmt.Println(owners)
	// Output:
	// AAAA^.BBBBBB
	// AAAA^BBBBBBB
	// AAAA^ABBBBBB
	// AAAAAAABBBBB
}

// The goal on the right is worth 6 more than the one on the left, so it draws units from farther away.
func ExampleFinder_SpreadTo() {
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(9, 1)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	field, err := finder.SpreadTo(math.Inf(1), route.Seed{At: image.Pt(0, 0)}, route.Seed{At: image.Pt(8, 0), Cost: -6})
	if err != nil {
		log.Fatal(err)
	}
	next, _ := field.Next(image.Pt(2, 0))
	fmt.Println(field.Grid().Row(0), "- from (2,0), go to", next)
	// Output: [0 1 0 -1 -2 -3 -4 -5 -6] - from (2,0), go to (3,0)
}

// A flee map makes every cell a goal, worth a little more than its distance from the threat (@).
// A monster (m) that follows it slips past the threat to the long corridor, and does not cower in the dead end.
func ExampleFinder_SpreadTo_fleeMap() {
	cave := grid.MustParse(`
.m...#########
#.@...........
##############`)
	threat, _ := grid.Find(cave, '@')
	monster, _ := grid.Find(cave, 'm')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(cave, '#').Invert()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	danger, err := finder.Within(threat, math.Inf(1))
	if err != nil {
		log.Fatal(err)
	}
	var refuges []route.Seed
	for p, distance := range danger.All() {
		refuges = append(refuges, route.Seed{At: p, Cost: -1.6 * distance})
	}
	if err := finder.SetOpen(threat, false); err != nil { // nobody flees through the threat
		log.Fatal(err)
	}
	flee, err := finder.SpreadTo(math.Inf(1), refuges...)
	if err != nil {
		log.Fatal(err)
	}
	for p, more := flee.Next(monster); more; p, more = flee.Next(p) {
		cave.Set(p, '*')
	}
	fmt.Println(cave)
	// Output:
	// .m**.#########
	// #.@***********
	// ##############
}

// A door shuts, and the distances behind it are mended.
func ExampleFinder_Update() {
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(4, 2)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	field, err := finder.Toward(image.Pt(0, 0))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(field.Grid().Row(0))
	if err := errors.Join(finder.SetOpen(image.Pt(1, 0), false), finder.Update(field)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(field.Grid().Row(0))
	// Output:
	// [0 1 2 3]
	// [0 +Inf 4 5]
}

// One field follows the player, out to a cost of 3, with no new memory.
func ExampleFinder_Reseed() {
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(7, 1)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	field, err := finder.Toward() // empty so far
	if err != nil {
		log.Fatal(err)
	}
	for _, player := range []image.Point{{1, 0}, {2, 0}, {3, 0}} {
		if err := finder.Reseed(field, 3, route.Seed{At: player}); err != nil {
			log.Fatal(err)
		}
		fmt.Println(field.Grid().Row(0))
	}
	// Output:
	// [1 0 1 2 3 +Inf +Inf]
	// [2 1 0 1 2 3 +Inf]
	// [3 2 1 0 1 2 3]
}

// Which exit is nearer, and how far is it?
func ExampleField_Source() {
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(8, 1)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	field, err := finder.Toward(image.Pt(0, 0), image.Pt(7, 0))
	if err != nil {
		log.Fatal(err)
	}
	exit, _ := field.Source(image.Pt(5, 0))
	cost, _ := field.At(image.Pt(5, 0))
	fmt.Println(exit, cost)
	// Output: (7,0) 2
}
