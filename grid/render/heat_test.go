package render

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
)

func heatRow(values ...float64) *grid.Grid[float64] {
	g := grid.New[float64](len(values), 1)
	copy(g.Row(0), values)
	return g
}

// slope returns a w×h field that rises from left to right.
func slope(w, h int) *grid.Grid[float64] {
	g := grid.New[float64](w, h)
	for p := range g.All() {
		g.Set(p, float64(p.X))
	}
	return g
}

func TestHeatAsText(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for name, tt := range map[string]struct {
		picture Picture
		want    string
	}{
		"every digit":       {Picture{Heat: slope(10, 1)}, "0 1 2 3 4 5 6 7 8 9\n"},
		"negative values":   {Picture{Heat: heatRow(-30, -20, -10)}, "0 5 9\n"},
		"not finite":        {Picture{Heat: heatRow(1, inf, -inf, nan, 2), Graph: grid.Graph{Open: drawn(".#..#")}}, "0 ▒▒· · 9\n"},
		"none finite":       {Picture{Heat: heatRow(inf, nan)}, "· ·\n"},
		"all equal":         {Picture{Heat: heatRow(7, inf, 7)}, "0 · 0\n"},
		"the widest range":  {Picture{Heat: heatRow(-math.MaxFloat64, 0, math.MaxFloat64)}, "0 5 9\n"},
		"the finest range":  {Picture{Heat: heatRow(0, math.SmallestNonzeroFloat64)}, "0 9\n"},
		"under the labels":  {Picture{Heat: heatRow(0, 1, 2), Labels: digits("001")}, "0 5 a\n"},
		"under a long path": {Picture{Heat: slope(12, 1), Path: alongRow(10)}, "* * * * * * * * * * 9 9\n"},
		"overview":          {Picture{Heat: heatRow(0, 1, nan, nan, 5, inf, 9, 10), Columns: 4}, "0 59\n(8x1 cells, 2x4 to a character)\n"},
		"overview, labeled": {Picture{Heat: heatRow(0, 0, 1, 1), Labels: digits("0011"), Columns: 2}, "0a\n(4x1 cells, 2x4 to a character)\n"},
	} {
		if got := string(written(t, "text", tt.picture)); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestHeatInEveryColoredForm(t *testing.T) {
	p := Picture{
		Graph:    grid.Graph{Open: drawn(".#.#..")},
		Heat:     heatRow(2, 4, math.NaN(), math.Inf(1), 6, 6),
		Labels:   digits("000001"),
		CellSize: 1,
	}
	img, svg, ansi := imageOf(t, p), string(written(t, "svg", p)), string(written(t, "ansi", p))
	for x, want := range []color.RGBA{heatStops[0], heatStops[4], openColor, closedColor, heatStops[8], palette[0]} {
		if got := img.RGBAAt(x, 0); got != want {
			t.Errorf("cell %d is %s, want %s", x, hexColor(got), hexColor(want))
		}
		if shape := `fill="` + hexColor(want) + `" d="M` + strconv.Itoa(x) + " 0H"; !strings.Contains(svg, shape) {
			t.Errorf("the SVG has no %s", shape)
		}
		if escape := ";48;5;" + strconv.Itoa(int(ansiColor(want))) + "m"; !strings.Contains(ansi, escape) {
			t.Errorf("%q has no %s for cell %d", ansi, escape, x)
		}
	}

	p.Under = plainPhoto(6, 1, color.Black)
	img = imageOf(t, p)
	if low, high, bare := img.RGBAAt(0, 0), img.RGBAAt(4, 0), img.RGBAAt(2, 0); low != rgb(0x4e447e) || high != rgb(0xb9ad63) || bare != rgb(0) {
		t.Errorf("over black, the least is %s, the greatest %s and NaN %s", hexColor(low), hexColor(high), hexColor(bare))
	}
}

// lightness returns the L* of CIELAB, which is not the space that the ramp was made in.
func lightness(c color.RGBA) float64 {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	return 116*math.Cbrt(0.2126*linear(c.R)+0.7152*linear(c.G)+0.0722*linear(c.B)) - 16
}

func TestHeatRampIsEven(t *testing.T) {
	const n = 256
	img := imageOf(t, Picture{Heat: slope(n, 1), CellSize: 1})
	first, last := lightness(img.RGBAAt(0, 0)), lightness(img.RGBAAt(n-1, 0))
	for x := range n {
		c := img.RGBAAt(x, 0)
		if got, want := lightness(c), first+(last-first)*float64(x)/(n-1); math.Abs(got-want) > 3 || last-first < 45 {
			t.Errorf("step %d has a lightness of %.1f, want %.1f on the way from %.1f to %.1f", x, got, want, first, last)
		}
		if min(distance(c, openColor), distance(c, closedColor)) < 80 {
			t.Errorf("step %d, %s, looks like a cell with no value", x, hexColor(c))
		}
	}
}

func TestSVGOfHeat(t *testing.T) {
	if n := len(embeddedImages(t, Picture{Heat: slope(128, 128)})); n != 0 {
		t.Errorf("128x128 cells are in %d images, want shapes", n)
	}
	p := Picture{Heat: slope(129, 128), CellSize: 1}
	embedded := embeddedImages(t, p)
	if len(embedded) != 1 || !bytes.Equal(embedded[0].decode(t).(*image.RGBA).Pix, imageOf(t, p).Pix) {
		t.Errorf("129x128 cells are in %d images, want one that is the same as Image", len(embedded))
	}
}
