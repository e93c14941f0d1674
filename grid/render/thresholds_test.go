package render

// Each test here has pictures on both sides of a constant.

import (
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func layoutOf(t *testing.T, p Picture) layout {
	t.Helper()
	cp, err := p.check()
	if err != nil {
		t.Fatal(err)
	}
	return cp.layOut()
}

// alongRow returns a path through the first n cells of row 0.
func alongRow(n int) (path []image.Point) {
	for x := range n {
		path = append(path, image.Pt(x, 0))
	}
	return path
}

func TestMostPixels(t *testing.T) {
	defer func(old int) { maxPixels = old }(maxPixels)
	maxPixels = 12
	for w, want := range map[int]error{12: nil, 13: ErrTooLarge} {
		if _, err := (Picture{Graph: full(w, 1), CellSize: 1}).Image(); !errors.Is(err, want) {
			t.Errorf("%d pixels: %v, want %v", w, err, want)
		}
	}
}

func TestMostShapes(t *testing.T) {
	defer func(old int) { maxShapes = old }(maxShapes)
	maxShapes = 12
	for w, want := range map[int]error{12: nil, 13: ErrTooLarge} {
		for name, p := range map[string]Picture{
			"stretches": {Graph: grid.Graph{Open: gridtest.Checkerboard(w, 1)}},
			"hexagons":  {Graph: grid.Graph{Open: grid.FullMask(w, 1), Moves: grid.Hex}},
			"walls":     {Graph: grid.Graph{Walls: grid.New[grid.Walls](w, 1)}},
			"captions":  {Text: grid.New[string](w, 1)},
		} {
			if err := p.WriteSVG(io.Discard); !errors.Is(err, want) {
				t.Errorf("%d %s: %v, want %v", w, name, err, want)
			}
		}
	}
}

func TestLargestUnder(t *testing.T) {
	for h, want := range map[int]error{1<<15 - 1: nil, 1 << 15: ErrTooLarge} {
		if _, err := (Picture{Under: image.Rect(0, 0, 1<<16, h)}).size(); !errors.Is(err, want) {
			t.Errorf("65536x%d: %v, want %v", h, err, want)
		}
	}
}

func TestLongSVGPathsAreSplit(t *testing.T) {
	gridtest.SkipIfShort(t)
	data := regexp.MustCompile(` d="([^"]*)"`)
	for _, n := range []int{maxPathParts - 1, maxPathParts, maxPathParts + 1, 2*maxPathParts + 1} {
		for _, c := range []struct {
			p       Picture
			command string // that each part has once
			want    int
		}{
			{Picture{Graph: grid.Graph{Open: grid.FullMask(1, n)}}, "z", n},
			{Picture{Graph: full(n, 1), Pieces: alongRow(n)}, "L", 2 * n}, // a disc and its edge
		} {
			total := 0
			for _, d := range data.FindAllSubmatch(written(t, "svg", c.p), -1) {
				parts := strings.Count(string(d[1]), c.command)
				if parts > maxPathParts {
					t.Errorf("an element has %d of %s", parts, c.command)
				}
				total += parts
			}
			if total != c.want {
				t.Errorf("%d of %s in all, want %d", total, c.command, c.want)
			}
			svgTexts(t, c.p)
		}
	}
}

func TestChosenCellSizes(t *testing.T) {
	for _, c := range []struct {
		side         int
		bare, marked float64
	}{
		{24, 40, 40}, {25, 40, 40}, {26, 38, 38}, {125, 8, 8}, {126, 7, 8}, {500, 2, 8}, {501, 1, 8},
		{511, 1, 8}, {512, 1, 7}, {1001, 1, 4}, {4096, 1, 1}, {4097, 0.5, 0.5}, {8193, 1.0 / 3, 1.0 / 3},
	} {
		bare, marked := Picture{Graph: full(c.side, 1)}, Picture{Graph: full(c.side, 1), Pieces: alongRow(1)}
		if a, b := layoutOf(t, bare).cell, layoutOf(t, marked).cell; a != c.bare || b != c.marked {
			t.Errorf("a side of %d has cells of %v, and %v with marks; want %v and %v", c.side, a, b, c.bare, c.marked)
		}
	}
}

func TestPicturesOfEveryLengthFit(t *testing.T) {
	for n := 1; n <= 6*largestSide; n++ {
		for _, moves := range []grid.Neighborhood{grid.Four, grid.Hex} {
			for _, size := range []image.Point{{n, 1}, {1, n}, {n, n}} {
				cp := checkedPicture{Picture: Picture{Pieces: []image.Point{{}}}, size: size, hex: moves.Equal(grid.Hex)}
				if side := cp.layOut().side(); side > largestSide {
					t.Fatalf("%v cells under %v take %v pixels", size, moves, side)
				}
			}
		}
	}
}

// A pixel is the mean of at most four points each way, however many cells it covers.
func TestScaledDownPixelsMixTheirCells(t *testing.T) {
	for k := 1; k <= 6; k++ {
		open := grid.FullMask(k*largestSide, 1)
		for x := range k*largestSide/2 + k/2 { // to the middle of a pixel, or its edge if k is 1
			open.Set(image.Pt(x, 0), false)
		}
		img := imageOf(t, Picture{Graph: grid.Graph{Open: open}})
		left, middle, right := img.RGBAAt(largestSide/2-1, 0), img.RGBAAt(largestSide/2, 0), img.RGBAAt(largestSide/2+1, 0)
		if mixed := middle != closedColor && middle != openColor; left != closedColor || right != openColor || mixed != (k > 1) {
			t.Errorf("%d cells to a pixel: the border is %v, %v, %v", k, left, middle, right)
		}
	}
}

func TestDetailsNeedRoom(t *testing.T) {
	for size := 1; size <= 12; size++ {
		p := Picture{Graph: full(2, 1), CellSize: size}
		if margin := imageOf(t, p).Rect.Dy() > size; margin != (size >= 4) {
			t.Errorf("cells of %d: margin is %t", size, margin)
		}
		if rules := strings.Contains(string(written(t, "svg", p)), `fill="none"`); rules != (size >= 10) {
			t.Errorf("cells of %d: rules are %t", size, rules)
		}
		bare := imageOf(t, p)
		p.Text = captions("8", "")
		if caption := string(imageOf(t, p).Pix) != string(bare.Pix); caption != (size >= 10) {
			t.Errorf("cells of %d: caption is %t", size, caption)
		}
	}
}

func TestAWindingPathIsFiner(t *testing.T) {
	edged := func(cells int) float64 {
		_, width := layoutOf(t, Picture{Graph: full(20, 20), CellSize: 1, Path: make([]image.Point, cells)}).pathWidths()
		return width
	}
	if direct, winding := edged(16*20-1), edged(16*20); direct < 3 || winding > 1 {
		t.Errorf("the widths are %v and %v, want at least 3 and at most 1", direct, winding)
	}
}

// A tally is a canvas that notes the colors of its lines.
type tally map[color.RGBA]bool

func (c tally) line(_, _ vec, _ float64, shade color.RGBA)      { c[shade] = true }
func (tally) text(vec, float64, string, color.RGBA, color.RGBA) {}

func TestPathsHaveFewShades(t *testing.T) {
	for steps, want := range map[int]int{63: 64, 64: 65, 65: 65, 1000: 65} {
		colors := tally{}
		layoutOf(t, Picture{Graph: full(steps+1, 1), Path: alongRow(steps + 1)}).drawPath(colors)
		delete(colors, paper)
		if len(colors) != want {
			t.Errorf("%d steps have %d shades, want %d", steps, len(colors), want)
		}
	}
}

func TestWidestText(t *testing.T) {
	walled := func(w int) grid.Graph { return grid.Graph{Walls: grid.New[grid.Walls](w, 1)} }
	for _, c := range []struct {
		g        grid.Graph
		begins   string // the line of the cells
		overview bool
	}{
		{full(500, 1), "· · ", false}, {full(501, 1), "", true},
		{walled(249), "  ·   · ", false}, {walled(250), " · · ", false}, {walled(499), " · · ", false}, {walled(500), "", true},
	} {
		text := "\n" + string(written(t, "text", Picture{Graph: c.g}))
		if strings.Contains(text, "to a character") != c.overview || !strings.Contains(text, "\n"+c.begins) {
			t.Errorf("%v, walls %t: got %.20q", c.g.Bounds().Max, c.g.Walls != nil, text)
		}
	}
	for w, want := range map[int]int{1<<30 - 1: math.MaxInt32 - 1, 1 << 30: math.MaxInt32} {
		if got := (&terminal{checkedPicture: &checkedPicture{size: image.Pt(w, 1)}, field: 1}).columns(); got != want {
			t.Errorf("%d cells take %d columns, want %d", w, got, want)
		}
	}
}

// Every two of n labels touch, so they need n colors, or else all that there are.
func TestMoreLabelsThanColors(t *testing.T) {
	for n := len(palette) - 1; n <= len(palette)+2; n++ {
		labels := grid.New[int32](2*n*n, 1)
		for i := range n * n {
			labels.Set(image.Pt(2*i, 0), int32(1+i/n))
			labels.Set(image.Pt(2*i+1, 0), int32(1+i%n))
		}
		img, colors := imageOf(t, Picture{Labels: labels, CellSize: 1}), tally{}
		for p := range labels.All() {
			colors[img.RGBAAt(p.X, p.Y)] = true
		}
		if want := min(n, len(palette)); len(colors) != want {
			t.Errorf("%d labels have %d colors, want %d", n, len(colors), want)
		}
	}
}
