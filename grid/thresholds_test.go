package grid_test

// Each test here has input on both sides of a constant. The comment on the constant names its test.

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/textfile"
)

// panicOf returns the text that f panics with, or "<nil>".
func panicOf(f func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestLargestSize(t *testing.T) {
	const w = math.MaxInt / 3
	if got := grid.New[struct{}](w, 3).Bounds().Dx(); got != w {
		t.Errorf("at the limit, the width is %d", got)
	}
	if got := panicOf(func() { grid.New[struct{}](w+1, 3) }); !strings.Contains(got, "more cells than an int") {
		t.Errorf("past the limit, the panic is %q", got)
	}
}

func TestLargestBox(t *testing.T) {
	grid.SetMaxBoxCells(t, 35)
	for _, r := range []image.Point{{2, 3}, {3, 2}, {17, 0}, {0, 17}} {
		if got := len(grid.Box(r.X, r.Y).Steps()); got != 34 {
			t.Errorf("Box%v has %d steps, want 34", r, got)
		}
	}
	for _, r := range []image.Point{{1, 6}, {6, 1}, {18, 0}, {0, 18}} {
		if got := panicOf(func() { grid.Box(r.X, r.Y) }); !strings.Contains(got, "more than 35") {
			t.Errorf("Box%v panics with %q", r, got)
		}
	}
}

func TestMostPadding(t *testing.T) {
	text := strings.Repeat("a", 100) + strings.Repeat("\na", 99)
	need := int64(100*100 - 16*len(text))
	grid.SetFreePadding(t, need)
	if g, err := grid.ParsePadded(text, ' '); err != nil || g.Bounds().Max != image.Pt(100, 100) {
		t.Errorf("at the limit: error %v, or the size is not 100x100", err)
	}
	grid.SetFreePadding(t, need-1)
	if _, err := grid.ParsePadded(text, ' '); !errors.Is(err, grid.ErrRagged) {
		t.Errorf("past the limit: %v, want ErrRagged", err)
	}
}

// A long line is read in pieces. Each byte of each ending takes its turn at the cut.
func TestParseRowsRoundAPiece(t *testing.T) {
	for n := textfile.MaxPiece - 8; n <= textfile.MaxPiece+1; n++ {
		for _, ending := range []string{"", "é", "😀", "\ufeff#", "\x1a#"} {
			row := strings.Repeat(".", n) + ending
			want := must(grid.FromRows([][]rune{[]rune(row), []rune(row)}))
			for _, end := range []string{"\n", "\r\n", "\x1a\x1a\r"} {
				if got, err := grid.Parse(row + end + row); err != nil || !got.Equal(want) {
					t.Fatalf("%d dots and %q: error %v, or the wrong cells", n, ending+end, err)
				}
			}
		}
	}
}

// The cut backs off from DOS end-of-file bytes, but by half a piece at most.
func TestParseKeepsEndOfFileBytesWithinARow(t *testing.T) {
	for dots := textfile.MaxPiece/2 - 2; dots <= textfile.MaxPiece/2+2; dots++ {
		row := strings.Repeat(".", dots) + strings.Repeat("\x1a", textfile.MaxPiece) + "#"
		if got, err := grid.Parse(row); err != nil || string(got.Row(0)) != row {
			t.Errorf("after %d dots: error %v, or the wrong cells", dots, err)
		}
	}
}

// With its gap, a row of 64 cells takes two words, so a strip holds 1536 of them.
// A block of 385 rows makes the strips taller than that.
func TestGrowRoundAStrip(t *testing.T) {
	for _, h := range []int{1535, 1536, 1537, 1541, 3072, 3073} {
		checkGrow(t, gridtest.Noise(1, 64, h, 0.02), grid.Eight)
		for _, ry := range []int{191, 192} {
			m := grid.NewMask(64, h)
			m.Set(image.Pt(0, h-1), true)
			m.Set(image.Pt(63, 1500), true)
			if moves := grid.Box(1, ry); !m.Grow(moves).Equal(plainGrow(m, moves.Steps())) {
				t.Errorf("%d rows, grown by Box(1, %d), are wrong", h, ry)
			}
		}
	}
}

// A pixel's index is a byte, but a palette may be longer than that can reach.
func TestFromImageOfLongPalettes(t *testing.T) {
	for _, n := range []int{255, 256, 257} {
		colors := make(color.Palette, n)
		for i := range colors {
			colors[i] = color.Gray{Y: uint8(255 - min(i, 255))}
		}
		img, last := image.NewPaletted(image.Rect(0, 0, 2, 1), colors), uint8(min(n, 256)-1)
		img.SetColorIndex(1, 0, last)
		if got := grid.FromImage(img).Row(0); got[0] != 255 || got[1] != 255-last {
			t.Errorf("%d colors: got %v, want [255 %d]", n, got, 255-last)
		}
	}
}
