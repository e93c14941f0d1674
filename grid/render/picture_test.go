package render

import (
	"bytes"
	"errors"
	"image"
	"io"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// forms draws a picture in each way that there is.
var forms = map[string]func(Picture, io.Writer) error{
	"text": Picture.WriteText,
	"ansi": Picture.WriteANSI,
	"svg":  Picture.WriteSVG,
	"image": func(p Picture, w io.Writer) error {
		img, err := p.Image()
		if err == nil {
			_, err = w.Write(img.(*image.RGBA).Pix)
		}
		return err
	},
}

func full(w, h int) grid.Graph { return grid.Graph{Open: grid.FullMask(w, h)} }

func drawn(text string) *grid.Mask { return grid.Select(grid.MustParse(text), '.') }

func digits(text string) *grid.Grid[int32] {
	return grid.Map(grid.MustParse(text), func(c rune) int32 { return c - '0' })
}

func captions(row ...string) *grid.Grid[string] {
	g := grid.New[string](len(row), 1)
	copy(g.Row(0), row)
	return g
}

func TestBadPictures(t *testing.T) {
	tests := []struct {
		picture Picture
		is      error
		says    string
	}{
		{Picture{}, grid.ErrInvalidGraph, "size"},
		{Picture{Graph: grid.Graph{Walls: grid.New[grid.Walls](2, 2), Moves: grid.Knight}}, grid.ErrInvalidGraph, "render: "},
		{Picture{Graph: full(5, 2), Labels: grid.New[int32](2, 5)}, nil, "Graph is 5x2 but Labels is 2x5"},
		{Picture{Graph: full(5, 2), Highlight: grid.NewMask(2, 5)}, nil, "Graph is 5x2 but Highlight is 2x5"},
		{Picture{Graph: full(5, 2), Heat: grid.New[float64](2, 5)}, nil, "Graph is 5x2 but Heat is 2x5"},
		{Picture{Labels: grid.New[int32](2, 1), Text: captions("a")}, nil, "Labels is 2x1 but Text is 1x1"},
		{Picture{Graph: full(5, 2), Under: image.NewGray(image.Rect(3, 3, 5, 8))}, nil, "Under is 2x5 but Graph is 5x2"},
		{Picture{Under: image.Black}, ErrTooLarge, "Under is 2000000000x2000000000"},
		{Picture{Under: image.Rect(math.MinInt, 0, math.MaxInt, 0)}, ErrTooLarge, "Under is"},
		{Picture{Graph: full(5, 2), Path: []image.Point{{4, 1}, {1, 4}}}, grid.ErrOutside, "Path[1] is at (1,4)"},
		{Picture{Graph: full(5, 2), Pieces: []image.Point{{-1, 0}}}, grid.ErrOutside, "Pieces[0]"},
		{Picture{Graph: full(5, 2), Dominoes: [][2]image.Point{{{4, 0}, {5, 0}}}}, grid.ErrOutside, "Dominoes[0]"},
		{Picture{Graph: full(5, 2), Tiles: [][]image.Point{nil, {{4, 0}, {4, 2}}}}, grid.ErrOutside, "Tiles[1]"},
		{Picture{Graph: full(1, 1), CellSize: -1}, nil, "negative"},
		{Picture{Graph: full(1, 1), Columns: -1}, nil, "negative"},
	}
	for _, tt := range tests {
		for name, draw := range forms {
			var out bytes.Buffer
			err := draw(tt.picture, &out)
			if err == nil || !strings.Contains(err.Error(), tt.says) || tt.is != nil && !errors.Is(err, tt.is) || out.Len() > 0 {
				t.Errorf("%s: wrote %d bytes with error %v; want none, and an error with %q", name, out.Len(), err, tt.says)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	gridtest.SkipIfShort(t)
	if _, err := (Picture{Graph: full(100, 100), CellSize: 1 << 30}).Image(); !errors.Is(err, ErrTooLarge) {
		t.Errorf("Image with a huge CellSize: %v, want ErrTooLarge", err)
	}
	for _, g := range []grid.Graph{{Open: gridtest.Checkerboard(1025, 1024)}, {Walls: grid.New[grid.Walls](1025, 1024)}} {
		if err := (Picture{Graph: g}).WriteSVG(io.Discard); !errors.Is(err, ErrTooLarge) {
			t.Errorf("WriteSVG of a huge, busy board: %v, want ErrTooLarge", err)
		}
	}
	if err := (Picture{Graph: full(1025, 1024)}).WriteSVG(io.Discard); err != nil {
		t.Errorf("WriteSVG of a huge, plain board: %v", err)
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWriteErrorsAreReported(t *testing.T) {
	for name, draw := range forms {
		if err := draw(Picture{Graph: full(2, 2)}, brokenWriter{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: %v, want the writer's error", name, err)
		}
	}
}

// anyPicture draws a small picture with any of the layers.
func anyPicture(t *rapid.T) Picture {
	w, h := rapid.IntRange(0, 7).Draw(t, "w"), rapid.IntRange(0, 7).Draw(t, "h")
	p := Picture{
		Graph:    gridtest.Graph(t, w, h),
		CellSize: rapid.IntRange(1, 11).Draw(t, "CellSize"),
		Columns:  rapid.IntRange(0, 40).Draw(t, "Columns"),
		Closed:   rapid.Bool().Draw(t, "Closed"),
	}
	if rapid.Bool().Draw(t, "Under") {
		p.Under = photo(w, h)
	}
	if rapid.Bool().Draw(t, "Heat") {
		value := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), -math.MaxFloat64, math.MaxFloat64}))
		p.Heat = grid.Map(grid.New[float64](w, h), func(float64) float64 { return value.Draw(t, "heat") })
	}
	if w*h == 0 {
		return p
	}
	cell := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(0, w-1).Draw(t, "x"), rapid.IntRange(0, h-1).Draw(t, "y"))
	})
	cells := rapid.SliceOfN(cell, 0, 12)
	p.Path, p.Pieces = cells.Draw(t, "Path"), cells.Draw(t, "Pieces")
	for _, c := range cells.Draw(t, "Dominoes") {
		p.Dominoes = append(p.Dominoes, [2]image.Point{c, cell.Draw(t, "half")})
	}
	p.Tiles = rapid.SliceOfN(cells, 0, 3).Draw(t, "Tiles")
	p.Labels, p.Text = grid.New[int32](w, h), grid.New[string](w, h)
	for _, c := range cells.Draw(t, "filled") {
		p.Labels.Set(c, rapid.Int32().Draw(t, "label"))
		p.Text.Set(c, rapid.StringN(0, 2, -1).Draw(t, "caption"))
	}
	return p
}

func TestAnyPictureDrawsTheSameTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPicture(t)
		for name, draw := range forms {
			var first, second bytes.Buffer
			if err := errors.Join(draw(p, &first), draw(p, &second)); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if !bytes.Equal(first.Bytes(), second.Bytes()) {
				t.Fatalf("%s: the second drawing differs", name)
			}
		}
	})
}
