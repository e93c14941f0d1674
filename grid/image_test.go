package grid_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/gridsearch.git/grid"
)

func TestFromImageOfEveryType(t *testing.T) {
	r, part := image.Rect(-2, 3, 9, 9), image.Rect(1, 4, 6, 6)
	for _, img := range []interface {
		draw.Image
		SubImage(image.Rectangle) image.Image
	}{
		image.NewGray(r), image.NewGray16(r), image.NewRGBA(r), image.NewRGBA64(r), image.NewNRGBA(r), image.NewNRGBA64(r),
		image.NewCMYK(r), image.NewPaletted(r, color.Palette{color.Transparent, color.White, color.Black, color.Gray{Y: 85}}),
	} {
		draw.Draw(img, r, image.White, image.Point{}, draw.Src)
		img.Set(1, 4, color.Black)
		img.Set(5, 5, color.Gray{Y: 85})
		want := must(grid.FromRows([][]uint8{{0, 255, 255, 255, 255}, {255, 255, 255, 255, 85}}))
		if diff := cmp.Diff(want, grid.FromImage(img.SubImage(part))); diff != "" {
			t.Errorf("%T:\n%s", img, diff)
		}
		if got := grid.FromImage(img.SubImage(image.Rectangle{})).Bounds(); !got.Empty() {
			t.Errorf("%T: an empty image gives %v", img, got)
		}
	}
}

// checkGrays compares FromImage and FromImage16 with their definition.
func checkGrays(t *testing.T, img image.Image) {
	t.Helper()
	bounds, got, got16 := img.Bounds(), grid.FromImage(img), grid.FromImage16(img)
	if got.Bounds().Max != bounds.Size() || got16.Bounds().Max != bounds.Size() {
		t.Fatalf("%T %v: the grids are %v and %v", img, bounds, got.Bounds(), got16.Bounds())
	}
	for p, gray := range got.All() {
		c := img.At(bounds.Min.X+p.X, bounds.Min.Y+p.Y)
		_, _, _, alpha := c.RGBA()
		if model := img.ColorModel(); model == color.AlphaModel || model == color.Alpha16Model {
			alpha = 0xFFFF // these keep their own values
		}
		want16 := min(uint32(color.Gray16Model.Convert(c).(color.Gray16).Y)+0xFFFF-alpha, 0xFFFF)
		want := color.GrayModel.Convert(c).(color.Gray).Y
		if alpha != 0xFFFF {
			want = uint8(math.Round(float64(want16) / 257))
		}
		if gray != want || got16.At(p) != uint16(want16) {
			t.Fatalf("%T %v: cell %v of color %v is %d and %d, want %d and %d", img, bounds, p, c, gray, got16.At(p), want, want16)
		}
	}
}

func TestFromImageMatchesOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for w := 1; w <= 140; w++ {
		// Max stays positive: otherwise NewYCbCr can make too little chroma for its own At.
		r := image.Rect(-w, -5, 0, 0).Add(image.Pt(1+rng.IntN(2*w), 1+rng.IntN(10)))
		rarity := []int{1, 2, 30, 1000}[rng.IntN(4)] // of a pixel that is not opaque
		scribble := func(planes ...[]byte) {
			for _, pix := range planes {
				for i := range pix {
					pix[i] = []byte{0, 255, byte(rng.Uint32()), byte(rng.Uint32())}[rng.IntN(4)]
				}
			}
		}
		gray, gray16, rgba, nrgba, alpha := image.NewGray(r), image.NewGray16(r), image.NewRGBA(r), image.NewNRGBA(r), image.NewAlpha(r)
		scribble(gray.Pix, gray16.Pix, rgba.Pix, nrgba.Pix, alpha.Pix)
		for i := 3; i < len(rgba.Pix); i += 4 {
			if rng.IntN(rarity) > 0 {
				rgba.Pix[i], nrgba.Pix[i] = 255, 255
			}
		}
		images := []interface {
			image.Image
			SubImage(image.Rectangle) image.Image
		}{gray, gray16, rgba, nrgba, alpha}
		for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
			img := image.NewYCbCr(r, ratio)
			scribble(img.Y, img.Cb, img.Cr)
			images = append(images, img)
		}
		for _, img := range images {
			checkGrays(t, img)
			checkGrays(t, img.SubImage(image.Rectangle{r.Min.Add(image.Pt(rng.IntN(w), 1)), r.Max}))
		}
	}
}

func TestFromImageOfEveryLevelAndAlpha(t *testing.T) {
	r := image.Rect(0, 0, 256, 256)
	rgba, nrgba, gray16 := image.NewRGBA(r), image.NewNRGBA(r), image.NewGray16(r)
	for p := range grid.FullMask(256, 256).All() {
		v, a := uint8(p.X), uint8(p.Y)
		rgba.SetRGBA(p.X, p.Y, color.RGBA{v, v, v, a})
		nrgba.SetNRGBA(p.X, p.Y, color.NRGBA{v, v, v, a})
		gray16.SetGray16(p.X, p.Y, color.Gray16{uint16(p.Y<<8 | p.X)})
	}
	checkGrays(t, rgba)
	checkGrays(t, nrgba)
	for p, got := range grid.FromImage16(gray16).All() {
		if want := uint16(p.Y<<8 | p.X); got != want {
			t.Fatalf("the gray %d became %d", want, got)
		}
	}
}

// vast claims bounds that no memory could hold.
type vast struct {
	*image.Uniform
	bounds image.Rectangle
}

func (v vast) Bounds() image.Rectangle { return v.bounds }

func TestFromImageRefusesWhatNoGridHolds(t *testing.T) {
	for _, c := range []struct {
		img  image.Image
		want string
	}{
		{nil, "grid: the image is nil"},
		{image.White, "grid: the image (-1000000000,-1000000000)-(1000000000,1000000000) has more than"},
		{vast{image.White, image.Rect(0, 0, 1<<20, 1<<20)}, "has more than"},
		{vast{image.White, image.Rect(math.MinInt, 0, math.MaxInt, 1)}, "has more than"},
		{vast{image.White, image.Rect(0, math.MinInt, 1, math.MaxInt)}, "has more than"},
	} {
		for _, read := range []func(){func() { grid.FromImage(c.img) }, func() { grid.FromImage16(c.img) }} {
			func() {
				defer func() {
					if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
						t.Errorf("the panic is %q, want %q", got, c.want)
					}
				}()
				read()
			}()
		}
	}
}

func TestAlphaImagesKeepTheirValues(t *testing.T) {
	r := image.Rect(0, 0, 2, 1)
	narrow, wide := &image.Alpha{Pix: []byte{0, 200}, Stride: 2, Rect: r}, &image.Alpha16{Pix: []byte{0, 1, 200, 0}, Stride: 4, Rect: r}
	got := fmt.Sprint(grid.FromImage(narrow), ", ", grid.FromImage(wide), ", ", grid.FromImage16(narrow), ", ", grid.FromImage16(wide))
	if want := "  0 200,   0 200,     0 51400,     1 51200"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTransparentIsWhite(t *testing.T) {
	colors := color.Palette{color.NRGBA{}, color.NRGBA{R: 200}, color.NRGBA{A: 128}, color.NRGBA{R: 255, A: 255}}
	r := image.Rect(0, 0, 4, 1)
	for _, img := range []draw.Image{image.NewNRGBA(r), image.NewRGBA(r), image.NewPaletted(r, colors)} {
		for x, c := range colors {
			img.Set(x, 0, c)
		}
		if diff := cmp.Diff([]uint8{255, 255, 127, 76}, grid.FromImage(img).Row(0)); diff != "" {
			t.Errorf("%T:\n%s", img, diff)
		}
	}
}

// inverted overrides At, but inherits an RGBA64At that knows nothing of it.
type inverted struct{ *image.Gray }

func (i inverted) At(x, y int) color.Color { return color.Gray{Y: 255 - i.GrayAt(x, y).Y} }

func TestFromImageBelievesAt(t *testing.T) {
	if got := grid.FromImage(inverted{image.NewGray(image.Rect(0, 0, 1, 1))}).At(image.Point{}); got != 255 {
		t.Errorf("got %d, want 255", got)
	}
}

func TestImageRoundTrips(t *testing.T) {
	g := must(grid.FromRows([][]uint8{{0, 1, 2, 3, 4}, {100, 127, 128, 254, 255}}))
	if diff := cmp.Diff(g, grid.FromImage(grid.ToImage(g, func(v uint8) color.Color { return color.Gray{Y: v} }))); diff != "" {
		t.Error(diff)
	}
	m := drawn("#.\n.#\n##")
	if diff := cmp.Diff(m, grid.Select(grid.FromImage(m.Image()), 0)); diff != "" {
		t.Error(diff)
	}
}
