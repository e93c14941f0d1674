// Package pixel reads the pixels of any image, without allocating where it can.
package pixel

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
)

// Check refuses an image that is nil, or too large to have a cell for each pixel.
// TestCheckAtTheLimit crosses the limit.
func Check(img image.Image) error {
	if img == nil {
		return errors.New("the image is nil")
	}
	const most = min(1<<34, math.MaxInt)
	bounds := img.Bounds()
	size := bounds.Size() // a side that overflows is negative
	if !bounds.Empty() && (size.X < 0 || size.Y < 0 || size.X > most/size.Y) {
		return fmt.Errorf("the image %v has more than %d pixels; draw the part that you need into a smaller one", bounds, most)
	}
	return nil
}

// Of returns c as premultiplied 16-bit channels.
func Of(c color.Color) color.RGBA64 {
	r, g, b, a := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
}

// Reader returns a function that gives Of(img.At(x, y)).
func Reader(img image.Image) func(x, y int) color.RGBA64 {
	switch img.(type) {
	case *image.RGBA, *image.NRGBA, *image.RGBA64, *image.NRGBA64, *image.Gray, *image.Gray16,
		*image.YCbCr, *image.NYCbCrA, *image.CMYK, *image.Alpha, *image.Alpha16:
		// RGBA64At does not allocate. It is trusted only on these types, since
		// one that embeds them to override At inherits an RGBA64At that does not.
		return img.(image.RGBA64Image).RGBA64At
	}
	return func(x, y int) color.RGBA64 { return Of(img.At(x, y)) }
}
