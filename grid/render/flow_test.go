package render

import (
	"flag"
	"image"
	"testing"

	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
)

var flowFile = flag.String("flow", "", "save the picture of TestFlowField in this `file`")

// flowField returns the manual's picture: the cost of reaching G, the step to take
// from each cell, and the route from S.
func flowField(t *testing.T) Picture {
	level := grid.MustParse(`
..........#.............
.S........#.............
..........#....######...
....###...#.........#...
......#...#.........#...
......#........G....#...
......#.............#...
......######........#...
...........#...######...
...........#............
...........#............`)
	g := grid.Graph{Open: grid.Select(level, '#').Invert(), Moves: grid.EightNoCut}
	start, _ := grid.Find(level, 'S')
	goal, _ := grid.Find(level, 'G')
	finder, err := route.NewFinder(g, nil)
	if err != nil {
		t.Fatal(err)
	}
	field, err := finder.Toward(goal)
	if err != nil {
		t.Fatal(err)
	}
	path, err := field.Path(start)
	if err != nil {
		t.Fatal(err)
	}
	steps := grid.Map(level, func(rune) string { return "" })
	compass := grid.MustParse("↖↑↗\n←·→\n↙↓↘")
	for p := range field.All() {
		if next, ok := field.Next(p); ok {
			steps.Set(p, string(compass.At(next.Sub(p).Add(image.Pt(1, 1)))))
		}
	}
	for _, p := range path.Cells {
		steps.Set(p, "")
	}
	return Picture{Graph: g, Heat: field.Grid(), Text: steps, Path: path.Cells, CellSize: 32}
}

func TestFlowField(t *testing.T) {
	p := flowField(t)
	img, l := imageOf(t, p), layoutOf(t, p)
	shade := func(cell image.Point) float64 {
		corner := l.corner(cell.X, cell.Y) // clear of the arrow
		return lightness(img.RGBAAt(int(corner.x)+3, int(corner.y)+3))
	}
	onPath := grid.NewMask(l.size.X, l.size.Y)
	for _, cell := range p.Path {
		onPath.Set(cell, true)
	}
	nearPath := onPath.Grow(grid.Eight)
	for cell, arrow := range p.Text.All() {
		for _, c := range arrow {
			if next := cell.Add(arrows[c]); !nearPath.Has(cell) && !nearPath.Has(next) && shade(next) >= shade(cell) {
				t.Errorf("the %c at %v does not point to a darker cell", c, cell)
			}
		}
	}
	if *flowFile != "" {
		if err := p.Save(*flowFile); err != nil {
			t.Fatal(err)
		}
	}
}
