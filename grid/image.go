package grid

import (
	"image"
	"image/color"

	"example.com/gridsearch.git/internal/cells/pixel"
)

// FromImage returns the gray levels of img, from 0 for black to 255 for white,
// as [color.GrayModel] weighs them. Pixels are first laid on white, so that a
// transparent one is 255. An [image.Alpha] or [image.Alpha16] has no color, and
// gives its own values. The cell (0,0) is the pixel at img.Bounds().Min.
//
// Pixels that differ may have the same gray, so an image of labels or classes
// needs another call:
//
//   - A 16-bit image loses its low byte: the values 0 to 255 all become 0. Use
//     [FromImage16].
//   - An [image.Paletted] loses its indexes. Give its Pix and Stride to [FromSlice].
//   - Colors lose their hue. To tell them apart, fill a Grid[color.RGBA64].
//
// An [image.YCbCr] is taken to have the full range of a JPEG. A lossy WebP from
// golang.org/x/image/webp has not: its black comes out as 16 and its white as 235
// (golang/go#40173). Map each gray g of one to (g-16)·255/219, or move the threshold.
//
// The grid is a copy. To share the pixels of an [image.Gray], use [FromSlice].
//
// FromImage panics if img has more than 2³⁴ pixels (2³¹-1 on 32-bit systems), as
// the endless [image.Uniform] has.
func FromImage(img image.Image) *Grid[uint8] { return fromImage[uint8](img) }

// FromImage16 is like [FromImage], but its grays go from 0 to 65535. An
// [image.Gray16] keeps its values, and those of an [image.Gray] are multiplied
// by 257.
func FromImage16(img image.Image) *Grid[uint16] { return fromImage[uint16](img) }

func fromImage[T pixel.Gray](img image.Image) *Grid[T] {
	if err := pixel.Check(img); err != nil {
		panic("grid: " + err.Error())
	}
	b := img.Bounds()
	g := New[T](max(b.Dx(), 0), max(b.Dy(), 0))
	if b.Empty() {
		return g
	}
	readRow := pixel.GrayReader[T](img)
	for y := range g.h {
		readRow(g.Row(y), b.Min.X, b.Min.Y+y)
	}
	return g
}

// ToImage returns an image with one pixel for each cell of g, of the color that
// paint gives its value.
func ToImage[T any](g *Grid[T], paint func(T) color.Color) *image.NRGBA {
	img := image.NewNRGBA(g.Bounds())
	for p, v := range g.All() {
		img.Set(p.X, p.Y, paint(v))
	}
	return img
}

// Image returns a picture of the mask, one pixel for each cell: black ink for
// the cells in the set, on white.
func (m *Mask) Image() *image.Gray {
	img := image.NewGray(m.Bounds())
	for i := range img.Pix {
		img.Pix[i] = 0xFF
	}
	for p := range m.All() {
		img.Pix[img.PixOffset(p.X, p.Y)] = 0
	}
	return img
}
