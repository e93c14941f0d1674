package render

import (
	"image"
	"image/color"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// standingOut counts the pixels in part of img that are much lighter or darker than c.
func standingOut(img *image.RGBA, part image.Rectangle, c color.Color) (n int) {
	gray := func(c color.Color) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if d := gray(img.RGBAAt(x, y)) - gray(c); max(d, -d) >= 64 {
				n++
			}
		}
	}
	return n
}

func TestMarksShowOnAnyColor(t *testing.T) {
	walls := grid.New[grid.Walls](9, 3)
	walls.Set(image.Pt(4, 1), grid.North)
	for name, p := range map[string]Picture{
		"path":  {Path: []image.Point{{0, 1}, {4, 1}, {8, 1}}},
		"piece": {Pieces: []image.Point{{4, 1}}},
		"wall":  {Graph: grid.Graph{Walls: walls}},
	} {
		for _, c := range append([]color.RGBA{paper, ink, rgb(0), rgb(0x808080), rgb(0xaaaaaa)}, pathStops[:]...) {
			for _, cell := range []int{8, 40} {
				p.Under, p.CellSize = plainPhoto(9, 3, c), cell
				column := image.Rect(0, cell/4, 1, 3*cell).Add(image.Pt(cell/4+4*cell+cell/2, 0))
				if standingOut(imageOf(t, p), column, c) == 0 {
					t.Errorf("a %s is lost on %s, in cells of %d pixels", name, hexColor(c), cell)
				}
			}
		}
	}
}

func TestPiecesKeepAShareOfALargeBoard(t *testing.T) {
	gridtest.SkipIfShort(t)
	var crowd []image.Point
	for i := range 100 * 100 {
		crowd = append(crowd, image.Pt(i%100*10+5, i/100*10+5))
	}
	for _, tt := range []struct {
		pieces      []image.Point
		least, most int // dark pixels in a million
	}{{[]image.Point{{500, 500}}, 80, 200}, {crowd, len(crowd), 100_000}} {
		img := imageOf(t, Picture{Graph: full(1000, 1000), Pieces: tt.pieces, CellSize: 1})
		if got := standingOut(img, img.Rect, openColor); got < tt.least || got > tt.most {
			t.Errorf("%d pieces take %d pixels, want %d to %d", len(tt.pieces), got, tt.least, tt.most)
		}
	}
}

func TestAWindingPathShowsOnALargeBoard(t *testing.T) {
	gridtest.SkipIfShort(t)
	const side, rows = 1000, 20
	var path []image.Point
	for i := range side * rows {
		x, row := i%side, i/side
		if row%2 == 1 {
			x = side - 1 - x
		}
		path = append(path, image.Pt(x, 25+50*row))
	}
	img := imageOf(t, Picture{Graph: full(side, side), Path: path, CellSize: 1})
	if got := standingOut(img, image.Rect(side/2, 0, side/2+1, side), openColor); got < rows || got > side/10 {
		t.Errorf("%d crossings take %d pixels of a column", rows, got)
	}
}
