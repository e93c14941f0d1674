package grid_test

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkFromImage reads ramps of color with some grain, beside a loop over At.
func BenchmarkFromImage(b *testing.B) {
	r, rng := image.Rect(0, 0, 1024, 1024), rand.New(rand.NewPCG(1, 1))
	photo, veil, ycbcr := image.NewNRGBA(r), image.NewNRGBA(r), image.NewYCbCr(r, image.YCbCrSubsampleRatio420)
	for y := range r.Dy() {
		for x := range r.Dx() {
			c := color.NRGBA{uint8(x/5 + rng.IntN(50)), uint8(y/5 + rng.IntN(50)), uint8((x+y)/10 + rng.IntN(50)), 255}
			i, k := ycbcr.YOffset(x, y), ycbcr.COffset(x, y)
			ycbcr.Y[i], ycbcr.Cb[k], ycbcr.Cr[k] = color.RGBToYCbCr(c.R, c.G, c.B)
			photo.SetNRGBA(x, y, c)
			c.A = uint8(x / 4)
			veil.SetNRGBA(x, y, c)
		}
	}
	as := func(dst draw.Image, src image.Image) image.Image {
		draw.Draw(dst, r, src, image.Point{}, draw.Src)
		return dst
	}
	images := []struct {
		name string
		img  image.Image
	}{
		{"RGBA", as(image.NewRGBA(r), photo)}, {"RGBA-translucent", as(image.NewRGBA(r), veil)},
		{"NRGBA", photo}, {"NRGBA-translucent", veil}, {"YCbCr", ycbcr}, {"Gray16", as(image.NewGray16(r), photo)},
	}
	if !gridtest.Slow() {
		images = images[:1]
	}
	for _, c := range images {
		gridtest.Versus(b, "1024x1024/"+c.name, func(int) { grid.FromImage(c.img) }, func(int) {
			g := grid.New[uint8](r.Dx(), r.Dy())
			for p := range g.All() {
				g.Set(p, color.GrayModel.Convert(c.img.At(p.X, p.Y)).(color.Gray).Y)
			}
		})
	}
}
