package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"math"
	"strings"

	_ "golang.org/x/image/webp"
)

const formats = "PNG, JPEG, GIF, TIFF, BMP or WebP"

// A decoder allocates whatever a header claims, so the size is checked first.
// TestRefusals crosses both limits.
const (
	maxPixels = 1 << 27 // an A3 page at 800 dpi fits
	maxSide   = 1 << 20 // a row costs memory however short it is
)

// decode reads an image, or the first of several in one file.
func decode(r io.Reader) (image.Image, error) {
	in := bufio.NewReader(r)
	start, _ := in.Peek(4) // a file that is shorter is no image
	is := func(magic string) bool { return strings.HasPrefix(string(start), magic) }
	switch {
	case is("II*\x00"), is("MM\x00*"):
		return decodeTIFF(in)
	case is("II+\x00"), is("MM\x00+"):
		return nil, refuseTIFF("64-bit offsets (BigTIFF)")
	case is("BM"):
		return decodeBMP(in)
	}
	var header bytes.Buffer
	size, format, err := image.DecodeConfig(io.TeeReader(in, &header))
	if err := cmp.Or(explain(err, format), checkSize(size)); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(io.MultiReader(&header, in))
	screen := image.Rect(0, 0, size.Width, size.Height)
	switch {
	case err != nil:
		return nil, explain(err, format)
	case format == "webp":
		widenRange(img)
	case img.Bounds() != screen: // a GIF's frame may cover only part of it
		whole := image.NewNRGBA(screen)
		draw.Draw(whole, img.Bounds(), img, img.Bounds().Min, draw.Src)
		return whole, nil
	}
	return img, nil
}

// widenRange mends a lossy WebP. Its luma runs from 16 to 235 and its chroma from 16
// to 240, but an image.YCbCr means both to run from 0 to 255 (golang/go#40173).
func widenRange(img image.Image) {
	planes, ok := img.(*image.YCbCr)
	if withAlpha, has := img.(*image.NYCbCrA); has {
		planes, ok = &withAlpha.YCbCr, true
	}
	if !ok {
		return
	}
	widen := func(plane []uint8, from, to, span float64) {
		var wide [256]uint8
		for v := range wide {
			wide[v] = uint8(min(max(math.Round(to+(float64(v)-from)*255/span), 0), 255))
		}
		for i, v := range plane {
			plane[i] = wide[v]
		}
	}
	widen(planes.Y, 16, 0, 219)
	widen(planes.Cb, 128, 128, 224)
	widen(planes.Cr, 128, 128, 224)
}

func checkSize(size image.Config) error {
	if max(size.Width, size.Height) > maxSide || int64(size.Width)*int64(size.Height) > maxPixels {
		return fmt.Errorf("the image is %dx%d, and the limit is %d pixels and %d along a side", size.Width, size.Height, maxPixels, maxSide)
	}
	return nil
}

func explain(err error, format string) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, image.ErrFormat):
		return errors.New("not a " + formats + " image")
	case errors.Is(err, io.EOF):
		err = io.ErrUnexpectedEOF
	}
	return fmt.Errorf("cannot read this %s image: %w", format, err)
}
