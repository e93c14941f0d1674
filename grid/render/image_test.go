package render

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"example.com/gridsearch.git/grid"
)

func TestImageLayers(t *testing.T) {
	walls := grid.New[grid.Walls](5, 2)
	walls.Set(image.Pt(1, 0), grid.East)
	img, err := Picture{
		Graph:    grid.Graph{Open: drawn(".#...\n....."), Walls: walls},
		Labels:   digits("00100\n00000"),
		Dominoes: [][2]image.Point{{{3, 0}, {3, 1}}},
		Path:     []image.Point{{0, 1}, {1, 1}, {2, 1}},
		Pieces:   []image.Point{{4, 1}},
		CellSize: 40,
	}.Image()
	if err != nil {
		t.Fatal(err)
	}
	// Cell (x, y) has its center at (30+40x, 30+40y).
	for _, tt := range []struct {
		what string
		x, y int
		want color.RGBA
	}{
		{"margin", 2, 2, paper},
		{"open cell", 30, 30, openColor},
		{"closed cell", 70, 30, closedColor},
		{"wall", 90, 30, ink},
		{"label", 110, 30, palette[0]},
		{"middle of the domino", 150, 50, dominoColor(image.Pt(0, 1))},
		{"start of the path", 30, 70, pathColor(0)},
		{"last step", 90, 70, pathColor(1)},
		{"piece", 190, 70, ink},
	} {
		if got := img.At(tt.x, tt.y); got != tt.want {
			t.Errorf("%s is %v, want %v", tt.what, got, tt.want)
		}
	}
}

func TestWrappedStepLeavesTheMiddleAlone(t *testing.T) {
	g := full(5, 1)
	g.WrapX = true
	img, err := Picture{Graph: g, Path: []image.Point{{4, 0}, {0, 0}}, CellSize: 40}.Image()
	if err != nil {
		t.Fatal(err)
	}
	if left, middle, right := img.At(12, 30), img.At(110, 30), img.At(208, 30); left != pathColor(1) || middle != openColor || right != left {
		t.Errorf("left, middle and right are %v, %v and %v; want the path at the edges alone", left, middle, right)
	}
}

func TestLongBoardsAreScaledDown(t *testing.T) {
	for _, size := range []image.Point{{50_000, 1}, {1, 50_000}} {
		img, err := Picture{Graph: grid.Graph{Open: grid.NewMask(size.X, size.Y)}}.Image()
		if err != nil {
			t.Fatal(err)
		}
		got := img.Bounds().Max
		if long := max(got.X, got.Y); long > largestSide || long < largestSide/2 || (got.X > got.Y) != (size.X > size.Y) {
			t.Errorf("%v cells take %v pixels", size, got)
		}
		if c := img.At(got.X/2, got.Y/2); c != closedColor {
			t.Errorf("the middle of %v cells is %v, want %v", size, c, closedColor)
		}
	}
}

func TestEveryCharacterHasItsOwnGlyph(t *testing.T) {
	seen := map[string]rune{}
	all := []rune("←↑→↓↖↗↘↙")
	for c := ' '; c <= missing; c++ {
		all = append(all, c)
	}
	for _, c := range all {
		strokes := fmt.Sprint(glyph(c))
		if other, ok := seen[strokes]; ok {
			t.Errorf("%q looks like %q", c, other)
		}
		seen[strokes] = c
	}
}

func TestTilesAreWholeAndApart(t *testing.T) {
	square, bar, parts := []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, []image.Point{{2, 0}, {2, 1}}, []image.Point{{0, 2}, {2, 2}}
	img, err := Picture{Graph: full(3, 3), Tiles: [][]image.Point{square, bar, parts}, CellSize: 40}.Image()
	if err != nil {
		t.Fatal(err)
	}
	at := func(x, y float64) color.Color { return img.At(30+int(40*x), 30+int(40*y)) } // the margin is 10
	if at(0, 0) != at(0.5, 0.5) || at(2, 0) != at(2, 0.5) || at(0, 2) != at(1, 2) || at(0, 2) != at(2, 2) {
		t.Error("a tile has a break in it")
	}
	if at(1, 0) == at(2, 0) || at(1, 1) == at(0, 2) || at(2, 1) == at(2, 2) || at(1.55, 0) != openColor {
		t.Error("two tiles run together")
	}
}
