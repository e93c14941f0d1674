package gridsearch_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
)

// Count the coins in a photo, ignoring specks and those cut by the border.
func Example_coins() {
	// Each digit is a brightness. Any image.Image will do.
	photo := grid.ToImage(grid.MustParse(`
112111221111128998
118998111171112882
189999811111111111
189229811128982112
118998111189998111
111111121189998171
171121111118981111
111111112111111121
`), func(digit rune) color.Color { return color.Gray{Y: uint8(digit-'0') * 28} })

	bright := grid.SelectRange(grid.FromImage(photo), 120, 255)
	solid, _, err := flood.FillHoles(bright, grid.Eight)
	if err != nil {
		log.Fatal(err)
	}
	blobs, err := flood.Label(grid.Graph{Open: solid, Moves: grid.Eight})
	if err != nil {
		log.Fatal(err)
	}
	const minArea = 10
	coins := 0
	for c := range blobs.All() {
		if c.Area >= minArea && c.Bounds.In(blobs.Bounds().Inset(1)) {
			coins++
			fmt.Println(c.Area, "pixels in", c.Bounds)
		}
	}
	fmt.Println(coins, "coins among", blobs.Len(), "bright patches")
	// Output:
	// 20 pixels in (1,1)-(7,5)
	// 16 pixels in (10,3)-(15,7)
	// 2 coins among 6 bright patches
}

// Measure the mean brightness of each component.
func Example_meanBrightness() {
	photo := grid.Map(grid.MustParse(`
19911111
19711561
11111651
`), func(digit rune) uint8 { return uint8(digit-'0') * 28 }) // or grid.FromImage(img)

	spots, err := flood.Label(grid.Graph{Open: grid.SelectRange(photo, 120, 255)})
	if err != nil {
		log.Fatal(err)
	}
	sums := make([]float64, spots.Len()+1) // sums[0] takes the background
	for p, id := range spots.Grid().All() {
		sums[id] += float64(photo.At(p))
	}
	for spot := range spots.All() {
		fmt.Printf("the spot at %v has a mean brightness of %.1f\n", spot.First, sums[spot.ID]/float64(spot.Area))
	}
	// Output:
	// the spot at (1,0) has a mean brightness of 238.0
	// the spot at (5,1) has a mean brightness of 154.0
}

// Export a region as a geometry that GIS tools accept.
func Example_geoJSON() {
	land := grid.MustParse(`
ww.
w.w
www
`)
	regions, err := flood.Regions(grid.Graph{}, land)
	if err != nil {
		log.Fatal(err)
	}
	var shape [][][][2]int
	for _, polygon := range regions.Polygons(regions.At(image.Pt(0, 0))) {
		rings := make([][][2]int, len(polygon))
		for i, ring := range polygon {
			for _, p := range append(ring, ring[0]) {
				rings[i] = append(rings[i], [2]int{p.X, p.Y})
			}
		}
		shape = append(shape, rings)
	}
	coordinates, err := json.Marshal(shape)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf(`{"type":"MultiPolygon","coordinates":%s}`, coordinates)
	// Output:
	// {"type":"MultiPolygon","coordinates":[[[[0,0],[2,0],[2,1],[3,1],[3,3],[0,3],[0,0]],[[1,2],[2,2],[2,1],[1,1],[1,2]]]]}
}

// Part two coins that touch.
func Example_touchingCoins() {
	coins := grid.Select(grid.MustParse(`
..###.........
.#####..###...
#############.
#############.
#############.
.#####..###...
..###.........
`), '#')
	clearance := flood.Clearance(coins)
	const neck = 2.5 // more than half the width where two coins touch
	cores, err := flood.Label(grid.Graph{Open: grid.SelectRange(clearance, neck, math.Inf(1)), Moves: grid.Eight})
	if err != nil {
		log.Fatal(err)
	}
	bowls := grid.Map(clearance, func(d float64) float64 { return -d })
	parted, err := flood.Watershed(grid.Graph{Open: coins}, bowls, cores.Grid())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid.Map(parted, func(id int32) rune { return rune(".ab"[id]) }))
	// Output:
	// ..aaa.........
	// .aaaaa..bbb...
	// aaaaaaabbbbbb.
	// aaaaaaabbbbbb.
	// aaaaaaabbbbbb.
	// .aaaaa..bbb...
	// ..aaa.........
}

// Find the basins of a height map, and how high their lakes rise.
func Example_basins() {
	heights := grid.MustParse(`
..........
.99999999.
.92354349.
.91464238.
.93575346.
.99999999.
..........
`)
	land := grid.Graph{Open: grid.Select(heights, '.').Invert()} // a dot is no data
	pits, err := flood.Minima(land, heights)
	if err != nil {
		log.Fatal(err)
	}
	basins, err := flood.Watershed(land, heights, pits.Grid())
	if err != nil {
		log.Fatal(err)
	}
	water, err := flood.FillSinks(land, heights, nil)
	if err != nil {
		log.Fatal(err)
	}
	for pit := range pits.All() {
		area := grid.Select(basins, int32(pit.ID)).Count()
		fmt.Printf("the basin of %v has %d cells, and fills from %c to %c\n", pit.First, area, heights.At(pit.First), water.At(pit.First))
	}
	// Output:
	// the basin of (2,3) has 20 cells, and fills from 1 to 6
	// the basin of (6,3) has 20 cells, and fills from 2 to 6
}

// Label a 3D volume as stacked floors.
func Example_volume() {
	// Three floors of 5×2, each with a spacer row after it.
	const pitch = 3
	stack := grid.MustParse(`
##..#
...##
-----
.#.#.
##.#.
-----
..#.#
##.#.
-----
`)
	moves := grid.Offsets(append(grid.Four.Steps(), image.Pt(0, -pitch), image.Pt(0, pitch))...)
	inside, solid := grid.Select(stack, '-').Invert(), grid.Select(stack, '#')
	for _, voxels := range []*grid.Mask{solid, inside.AndNot(solid)} {
		parts, err := flood.Label(grid.Graph{Open: voxels, Moves: moves})
		if err != nil {
			log.Fatal(err)
		}
		for part := range parts.All() {
			fmt.Printf("%c: volume %d, on floors %d to %d\n", stack.At(part.First), part.Area, part.Bounds.Min.Y/pitch, (part.Bounds.Max.Y-1)/pitch)
		}
	}
	// Output:
	// #: volume 7, on floors 0 to 2
	// #: volume 6, on floors 0 to 2
	// #: volume 1, on floors 2 to 2
	// #: volume 1, on floors 2 to 2
	// .: volume 8, on floors 0 to 2
	// .: volume 3, on floors 1 to 2
	// .: volume 3, on floors 1 to 2
	// .: volume 1, on floors 2 to 2
}

// Find the least-cost corridor between two places.
func Example_corridor() {
	friction := grid.MustParse("1111111111\n1199999911\n1199999911\n1122222211\n9999999999")
	cost := grid.Map(friction, func(r rune) float64 { return float64(r - '0') })
	g := grid.Graph{Open: grid.FullMask(10, 5), Moves: grid.Eight}
	finder, err := route.NewFinder(g, &route.Options{Cost: cost, MeanCost: true})
	if err != nil {
		log.Fatal(err)
	}
	west, east := image.Pt(0, 2), image.Pt(9, 2)
	there, _ := finder.Within(west, math.Inf(1)) // both ends are open
	back, _ := finder.Toward(east)
	least, _ := back.At(west)
	through := back.Grid()
	for p, soFar := range there.All() {
		through.Set(p, soFar+through.At(p))
	}
	const rounding = 1e-9
	for _, detour := range []float64{0, 0.1} {
		fmt.Printf("up to %.2f:\n%v\n", least*(1+detour), grid.SelectRange(through, 0, least*(1+detour+rounding)))
	}
	// Output:
	// up to 10.66:
	// ..######..
	// .#......#.
	// #........#
	// ..........
	// ..........
	// up to 11.72:
	// .########.
	// ##......##
	// ##......##
	// ..........
	// ..........
}

// Close the gaps in a mask, and keep its border.
func Example_closeGaps() {
	m := grid.Select(grid.MustParse("###.###\n.#.##.."), '#')
	across := grid.Box(1, 0)
	fmt.Println(m.Grow(across).Shrink(across))

	room := m.Bounds().Inset(-1) // as far out as the moves reach
	padded := grid.NewMask(room.Dx(), room.Dy())
	padded.Paste(image.Pt(1, 1), m)
	fmt.Println(padded.Grow(across).Shrink(across).Crop(padded.Bounds().Inset(1)))
	// Output:
	// .#####.
	// .####..
	// #######
	// .####..
}
