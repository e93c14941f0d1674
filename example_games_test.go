package gridsearch_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

// Show a unit's movement range on a hex map with terrain costs.
func Example_movementRange() {
	land := grid.MustParse(`
...ff.^^.
..ff..^..
.~~.....f
.~~..f...
....ff.~~
`)
	price := map[rune]float64{'.': 1, 'f': 2, '^': 3, '~': math.Inf(1)}
	cost := grid.Map(land, func(r rune) float64 { return price[r] })
	hexes := grid.Graph{Open: grid.Select(land, '.', 'f', '^'), Moves: grid.Hex}
	finder, err := route.NewFinder(hexes, &route.Options{Cost: cost})
	if err != nil {
		log.Fatal(err)
	}
	reach, err := finder.Within(image.Pt(4, 2), 3)
	if err != nil {
		log.Fatal(err)
	}
	captions := grid.Map(land, func(r rune) string { return string(r) })
	for p, spent := range reach.All() {
		captions.Set(p, fmt.Sprint(spent))
	}
	if err := (render.Picture{Graph: hexes, Text: captions}).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// . . . f 3 2 ^ ^ .
	//  . . f 3 1 1 ^ 3 .
	//   . ~ ~ 1 0 1 2 3 f
	//    . ~ ~ 1 1 3 3 . .
	//     . 3 2 2 3 f . ~ ~
}

// Route on a hex layer in offset rows, as Tiled saves it.
func Example_tiledHexLayer() {
	const file = `{"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd",
		"layers": [{"width": 5, "height": 3, "data": [1,1,2,1,1, 1,2,2,1,1, 1,1,1,1,2]}]}`
	var level struct {
		StaggerAxis, StaggerIndex string
		Layers                    []struct {
			Width, Height int
			Data          []uint32
		}
	}
	if err := json.Unmarshal([]byte(file), &level); err != nil || level.StaggerAxis != "y" {
		log.Fatal("want a map whose rows are staggered: ", err)
	}
	layer, even := level.Layers[0], map[string]int{"odd": 0, "even": 1}[level.StaggerIndex]
	spare := (layer.Height - 1 + even) / 2
	axial := func(column, row int) image.Point { return image.Pt(column-(row+even)/2+spare, row) }
	hexes := grid.Graph{Open: grid.NewMask(layer.Width+spare, layer.Height), Moves: grid.Hex}
	for i, tile := range layer.Data {
		const grass, flips = 1, 0xf << 28
		hexes.Open.Set(axial(i%layer.Width, i/layer.Width), tile&^flips == grass)
	}
	finder, err := route.NewFinder(hexes, nil)
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.Find(axial(0, 0), axial(4, 0))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range path.Cells { // back to columns and rows
		fmt.Print(image.Pt(p.X+(p.Y+even)/2-spare, p.Y))
	}
	// Output:
	// (0,0)(0,1)(1,2)(2,2)(3,2)(3,1)(4,0)
}

// Carve a random maze.
func Example_randomMaze() {
	rng := rand.New(rand.NewPCG(1, 0))
	cost := grid.Map(grid.New[bool](12, 4), func(bool) float64 { return math.Pow(1e6, rng.Float64()) })
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(12, 4)}, &route.Options{Cost: cost})
	if err != nil {
		log.Fatal(err)
	}
	tree, _ := finder.Toward(image.Pt(0, 0)) // the cell is open
	floor := grid.NewMask(2*12+1, 2*4+1)
	for p := range tree.All() {
		next, _ := tree.Next(p)
		floor.Set(p.Mul(2).Add(image.Pt(1, 1)), true)
		floor.Set(p.Add(next).Add(image.Pt(1, 1)), true) // the wall between the two
	}
	fmt.Println(floor.Invert())
	// Output:
	// #########################
	// #...#.....#.#.....#.....#
	// #.###.#####.#.#######.###
	// #...................#...#
	// #.#.###.###.#.###.###.###
	// #.#...#...#.#...#.#.#...#
	// #.#.###.#####.#.###.#.###
	// #.#.#.......#.#.........#
	// #########################
}

// Solve a maze with thin walls and one-way doors.
func Example_maze() {
	drawing := grid.MustParse(`
+-+-+-+-+
|   <   |
+ +-+-+ +
| |     |
+ +^+-+ +
|   |   |
+-+-+-+-+
`)
	walls, err := grid.WallsFromMask(grid.Select(drawing, '-', '|'))
	if err != nil {
		log.Fatal(err)
	}
	arrows := map[rune]image.Point{'<': {-1, 0}, '>': {1, 0}, '^': {0, -1}, 'v': {0, 1}}
	maze := grid.Graph{Walls: walls, Allow: func(from, to image.Point) bool {
		between := from.Add(to).Add(image.Pt(1, 1)) // in the drawing
		way, isDoor := arrows[drawing.At(between)]
		return !isDoor || way == to.Sub(from)
	}}
	steps, err := flood.Distances(maze, image.Pt(0, 0))
	if err != nil {
		log.Fatal(err)
	}
	path := steps.Path(image.Pt(3, 2)) // nil if there is no way
	if err := (render.Picture{Graph: maze, Path: path}).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ┌───────────────┐
	// │ 1   ·   ·   · │
	// │   ┌───────╴   │
	// │ 2 │ 5   6   7 │
	// │   ╵   ┌───╴   │
	// │ 3   4 │ ·   8 │
	// └───────┴───────┘
}

// Route a round robot past a door that is too narrow for it.
func Example_roundRobot() {
	plan := grid.MustParse(`
#############
#.....#.....#
#...........#
#.....#.....#
#.....#.....#
#...........#
#...........#
#...........#
#############
`)
	const radius = 1.2
	room := grid.SelectRange(flood.Clearance(grid.Select(plan, '.')), radius+math.Sqrt2/2, math.Inf(1))
	finder, err := route.NewFinder(grid.Graph{Open: room, Moves: grid.EightNoCut}, nil)
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.Find(image.Pt(2, 2), image.Pt(10, 2))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range path.Cells {
		plan.Set(p, 'o')
	}
	fmt.Println(plan)
	// Output:
	// #############
	// #.....#.....#
	// #.o.......o.#
	// #..o..#...o.#
	// #...o.#...o.#
	// #...o....o..#
	// #...ooooo...#
	// #...........#
	// #############
}

// Run the frames of a tower defence: refuse a tower that blocks, build, update, move.
func Example_towerDefence() {
	level := grid.MustParse("S...#..\n.......\n.##.#.G\n.S#....")
	spawns := slices.Collect(grid.Select(level, 'S').All())
	creeps := slices.Clone(spawns)
	goal, _ := grid.Find(level, 'G')
	finder, err := route.NewFinder(grid.Graph{Open: grid.Select(level, '#').Invert()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	flow, _ := finder.Toward(goal) // the goal is open
	for _, tower := range []image.Point{{4, 1}, {0, 2}, {3, 3}, {2, 0}} {
		shutsIn := func(start image.Point) bool {
			vital, err := flood.Separators(finder.Graph(), start, goal)
			return err != nil || vital.Has(tower)
		}
		if slices.ContainsFunc(slices.Concat(spawns, creeps), shutsIn) {
			fmt.Print("refused ")
		} else if err := errors.Join(finder.SetOpen(tower, false), finder.Update(flow)); err != nil {
			log.Fatal(err)
		}
		for i := range creeps {
			creeps[i], _ = flow.Next(creeps[i])
		}
		fmt.Println(tower, "- the creeps are at", creeps)
	}
	// Output:
	// (4,1) - the creeps are at [(0,1) (0,3)]
	// refused (0,2) - the creeps are at [(1,1) (0,2)]
	// refused (3,3) - the creeps are at [(2,1) (0,1)]
	// (2,0) - the creeps are at [(3,1) (1,1)]
}

// Join caves by the cheapest tunnels.
func Example_tunnels() {
	cave := grid.MustParse("..######..#\n..######...\n###########\n####..#####")
	cost := grid.Map(cave, func(r rune) float64 { return map[rune]float64{'.': 0.01, '#': 1}[r] })
	finder, err := route.NewFinder(grid.Graph{Open: grid.FullMask(11, 4)}, &route.Options{Cost: cost})
	if err != nil {
		log.Fatal(err)
	}
	for home := image.Pt(0, 0); ; {
		floor := grid.Select(cave, '.', '+')
		joined, _ := flood.Reach(grid.Graph{Open: floor}, home) // home is open
		tunnel, err := finder.FindNearest(home, slices.Collect(floor.AndNot(joined).All())...)
		if err != nil {
			break // no other cave is left
		}
		for _, p := range tunnel.Cells {
			if !floor.Has(p) && finder.SetCost(p, 0.01) == nil {
				cave.Set(p, '+')
			}
		}
	}
	fmt.Println(cave)
	// Output:
	// ..######..#
	// ..++++++...
	// ####+######
	// ####..#####
}

// Grow a cave from noise, and stamp a turned room into it.
func Example_cave() {
	rng := rand.New(rand.NewPCG(4, 0))
	cave := grid.SelectFunc(grid.New[bool](36, 10), func(bool) bool { return rng.Float64() < 0.62 })
	for range 3 { // floor stays with 4 neighbors, and spreads with 5
		cave = cave.WithNeighbors(grid.Eight, 4, 8).And(cave).Or(cave.WithNeighbors(grid.Eight, 5, 8))
	}
	room := grid.Select(grid.MustParse(`
#####
#...#
#...#
#...#
#...#
##.##
`), '.')
	cave.Paste(image.Pt(15, 2), room.Rotate(1)) // the door now faces west
	fmt.Println(cave.Invert())
	// Output:
	// ##########...#############...#######
	// #..######.....######............####
	// ....######.....######............###
	// ......#####....#....#............###
	// #......####.........#............###
	// ##......###....#....#.....##......##
	// ###............######.....##......##
	// ###...............................##
	// ####..##.........................###
	// #####################..##..#########
}

// Cross a room of ice, where each move slides until it hits something.
func Example_ice() {
	rink := grid.MustParse(`
S....#..
........
.#.....#
#G......
....#...
`)
	start, _ := grid.Find(rink, 'S')
	ice := grid.Graph{Open: grid.Select(rink, '#').Invert(), Moves: grid.Offsets()}
	trip, err := route.Search(context.Background(), ice, route.Rules[struct{}]{
		Extra: func(at image.Point, s struct{}, move func(image.Point, struct{}, float64)) {
			for _, d := range grid.Four.Steps() {
				if slide := slices.Collect(ice.Ray(at, d)); len(slide) > 0 {
					move(slide[len(slide)-1], s, 1)
				}
			}
		},
		Goal: func(at image.Point, _ struct{}) bool { return rink.At(at) == 'G' },
	}, route.Node[struct{}]{At: start})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trip.Cost, "slides:", trip.Cells)
	// Output:
	// 3 slides: [(0,0) (4,0) (4,3) (1,3)]
}

// Save a level, and load it again.
func Example_saveAndLoad() {
	type level struct {
		Open  *grid.Mask
		Cost  *grid.Grid[float64]
		Moves grid.Neighborhood
	}
	cost := grid.Map(grid.MustParse("119\n031"), func(r rune) float64 { return float64(r - '0') })
	saved, err := json.Marshal(level{grid.SelectRange(cost, 1, 9), cost, grid.Hex})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(saved))

	var loaded level
	if err := json.Unmarshal(saved, &loaded); err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Open.Count(), "open cells;", loaded.Cost.Equal(cost), loaded.Moves)
	// Output:
	// {"Open":["###",".##"],"Cost":[[1,1,9],[0,3,1]],"Moves":"Hex"}
	// 5 open cells; true Hex
}
