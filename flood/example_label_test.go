package flood_test

import (
	"fmt"
	"log"
	"slices"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

func ExampleLabel() {
	ink := grid.Select(grid.MustParse(`
##..#
..#.#
#...#
`), '#')
	labels, err := flood.Label(grid.Graph{Open: ink, Moves: grid.Eight})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(labels.Grid())
	for c := range labels.All() {
		x, y := c.Centroid()
		fmt.Printf("%d: area %d, box %v, center %.1f %.1f\n", c.ID, c.Area, c.Bounds, x, y)
	}
	// Output:
	// 1 1 0 0 2
	// 0 0 1 0 2
	// 3 0 0 0 2
	// 1: area 3, box (0,0)-(3,2), center 1.0 0.3
	// 2: area 3, box (4,0)-(5,3), center 4.0 1.0
	// 3: area 1, box (0,2)-(1,3), center 0.0 2.0
}

func ExampleLabelRecursive() {
	labels, err := flood.LabelRecursive(grid.Graph{Open: grid.Select(grid.MustParse("#.\n.#"), '#')})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(labels.Grid())
	// Output:
	// 1 0
	// 0 2
}

// One Labeler serves every frame of a video, in the same memory.
func ExampleLabeler() {
	var labeler flood.Labeler
	for _, frame := range []string{"#...#", ".#.#.", "..#.."} {
		labels, err := labeler.Label(grid.Graph{Open: grid.Select(grid.MustParse(frame), '#')})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(labels.Len())
	}
	// Output:
	// 2
	// 2
	// 1
}

func ExampleRegions() {
	crops := grid.MustParse(`
AAB
BAB
`)
	fields, err := flood.Regions(grid.Graph{}, crops)
	if err != nil {
		log.Fatal(err)
	}
	for f := range fields.All() {
		fmt.Printf("%c at %v: %d\n", crops.At(f.First), f.First, f.Area)
	}
	// Output:
	// A at (0,0): 3
	// B at (2,0): 2
	// B at (0,1): 1
}

// Terraces: neighbors belong together if their heights differ by at most 1.
func ExampleRegionsFunc() {
	heights, _ := grid.FromRows([][]int{
		{1, 2, 3, 7},
		{9, 9, 4, 8},
	})
	terraces, err := flood.RegionsFunc(grid.Graph{}, heights, flood.Tolerance(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(terraces.Grid())
	// Output:
	// 1 1 1 2
	// 3 3 1 2
}

func ExampleLabels_Cells() {
	labels, _ := flood.Label(grid.Graph{Open: grid.Select(grid.MustParse("#.#\n.##"), '#')})
	fmt.Println(slices.Collect(labels.Cells(2)))
	// Output:
	// [(2,0) (1,1) (2,1)]
}

func ExampleLabels_Select() {
	labels, _ := flood.Label(grid.Graph{Open: grid.Select(grid.MustParse(`
###.....
...#.##.
........
`), '#')})
	largest := labels.Component(1)
	for c := range labels.All() {
		if c.Area > largest.Area {
			largest = c
		}
	}
	inside := labels.Bounds().Inset(1)
	fmt.Printf("no specks:\n%v\n", labels.Select(func(c flood.Component) bool { return c.Area > 1 }))
	fmt.Printf("the largest:\n%v\n", labels.Select(func(c flood.Component) bool { return c == largest }))
	fmt.Printf("clear of the border:\n%v\n", labels.Select(func(c flood.Component) bool { return c.Bounds.In(inside) }))
	// Output:
	// no specks:
	// ###.....
	// .....##.
	// ........
	// the largest:
	// ###.....
	// ........
	// ........
	// clear of the border:
	// ........
	// ...#.##.
	// ........
}

func ExampleLabels_Perimeter() {
	fields, _ := flood.Regions(grid.Graph{}, grid.MustParse(`
AAA
ABA
AAA
`))
	fmt.Println(fields.Perimeter(1), fields.Perimeter(2))
	// Output:
	// 16 4
}

func ExampleLabels_Outline() {
	labels, _ := flood.Label(grid.Graph{Open: grid.Select(grid.MustParse(`
###.
#.#.
####
`), '#')})
	rings := labels.Outline(1)
	fmt.Println("outer:", rings[0])
	fmt.Println("holes:", rings[1:])
	// Output:
	// outer: [(0,0) (3,0) (3,2) (4,2) (4,3) (0,3)]
	// holes: [[(1,2) (2,2) (2,1) (1,1)]]
}

// The gap meets the outside at a corner, and the last cell hangs on by another.
func ExampleLabels_Polygons() {
	labels, _ := flood.Label(grid.Graph{Moves: grid.Eight, Open: grid.Select(grid.MustParse(`
##..
#.#.
###.
...#
`), '#')})
	for _, polygon := range labels.Polygons(1) {
		fmt.Println("shell:", polygon[0], "holes:", polygon[1:])
	}
	// Output:
	// shell: [(0,0) (2,0) (2,1) (3,1) (3,3) (0,3)] holes: [[(1,2) (2,2) (2,1) (1,1)]]
	// shell: [(3,3) (4,3) (4,4) (3,4)] holes: []
}

func ExampleLabels_Contacts() {
	world := grid.MustParse(`
AABB
ACCB
`)
	countries, _ := flood.Regions(grid.Graph{}, world)
	for _, c := range countries.Contacts() {
		fmt.Printf("%c and %c: %d\n", world.At(c.Cells[0]), world.At(c.Cells[1]), c.Sides)
	}
	// Output:
	// A and B: 1
	// A and C: 2
	// B and C: 2
}

// On a map that wraps, the island at both edges has its center at the seam.
func ExampleComponent_Centroid() {
	labels, _ := flood.Label(grid.Graph{Open: grid.Select(grid.MustParse("##..###..#"), '#'), WrapX: true})
	for c := range labels.All() {
		fmt.Println(c.Centroid())
	}
	// Output:
	// 0 0
	// 5 0
}
