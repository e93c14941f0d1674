package pixel

import (
	"encoding/binary"
	"image"
	"image/color"

	"example.com/gridsearch.git/internal/cells/pack"
)

// A Gray is a level from 0 for black to its greatest value for white.
type Gray interface{ uint8 | uint16 }

// GrayReader returns a function that fills row with the grays of img from (x, y)
// on, laid on white. The types that decoders commonly return are read straight
// from their memory, and give the same grays as their At methods would.
func GrayReader[T Gray](img image.Image) func(row []T, x, y int) {
	switch img := img.(type) {
	case *image.Gray:
		return func(row []T, x, y int) { readGray(row, img.Pix[img.PixOffset(x, y):]) }
	case *image.Gray16:
		return func(row []T, x, y int) { readGray16(row, img.Pix[img.PixOffset(x, y):]) }
	case *image.RGBA:
		return func(row []T, x, y int) { readColors(row, img.Pix[img.PixOffset(x, y):], true) }
	case *image.NRGBA:
		return func(row []T, x, y int) { readColors(row, img.Pix[img.PixOffset(x, y):], false) }
	case *image.YCbCr:
		return ycbcrReader[T](img)
	case *image.Paletted:
		var grays [256]T
		for i, c := range img.Palette[:min(len(img.Palette), len(grays))] {
			r, g, b, a := c.RGBA()
			grays[i] = onWhite[T](luma(r, g, b), a)
		}
		return func(row []T, x, y int) {
			for i, index := range img.Pix[img.PixOffset(x, y):][:len(row)] {
				row[i] = grays[index]
			}
		}
	}
	at := Reader(img)
	if model := img.ColorModel(); model == color.AlphaModel || model == color.Alpha16Model {
		return func(row []T, x, y int) { // laid on white, these would be white throughout
			for i := range row {
				row[i] = opaque[T](uint32(at(x+i, y).A))
			}
		}
	}
	return func(row []T, x, y int) {
		for i := range row {
			r, g, b, a := at(x+i, y).RGBA()
			row[i] = onWhite[T](luma(r, g, b), a)
		}
	}
}

// The weights of ITU-R BT.601, which sum to 1<<16.
const red, green, blue = 19595, 38470, 7471

// luma weighs 16-bit channels.
func luma(r, g, b uint32) uint32 { return (red*r + green*g + blue*b + 1<<15) >> 16 }

// luma8 is the luma of a pixel of four bytes, with red in the lowest.
func luma8(p uint32) uint32 {
	return (red*0x101*(p&0xFF) + green*0x101*(p>>8&0xFF) + blue*0x101*(p>>16&0xFF) + 1<<15) >> 16
}

// opaque cuts a luma, which is the low 16 bits, to a T.
func opaque[T Gray](luma uint32) T {
	if uint32(^T(0)) == 0xFF {
		return T(luma >> 8)
	}
	return T(luma)
}

// onWhite lays a premultiplied 16-bit luma on white.
func onWhite[T Gray](luma, alpha uint32) T {
	gray := min(luma+0xFFFF-alpha, 0xFFFF)
	if uint32(^T(0)) == 0xFF && alpha != 0xFFFF {
		return T((gray + 128) / 257)
	}
	return opaque[T](gray)
}

func readGray[T Gray](row []T, pix []byte) {
	if pack.IsByte[T]() {
		copy(pack.Bytes(row), pix)
		return
	}
	for i, v := range pix[:len(row)] {
		row[i] = opaque[T](uint32(v) * 0x101)
	}
}

// readGray16 reads big-endian grays, four at a time while it can.
func readGray16[T Gray](row []T, pix []byte) {
	for ; len(row) >= 4 && len(pix) >= 8; row, pix = row[4:], pix[8:] {
		four := binary.BigEndian.Uint64(pix)
		row[0], row[1] = opaque[T](uint32(four>>48)), opaque[T](uint32(four>>32))
		row[2], row[3] = opaque[T](uint32(four>>16)), opaque[T](uint32(four))
	}
	for i := range row {
		row[i] = opaque[T](uint32(binary.BigEndian.Uint16(pix[2*i:])))
	}
}

// readColorsGo reads pixels of four bytes: red, green, blue and alpha.
func readColorsGo[T Gray](row []T, pix []byte, premultiplied bool) {
	if premultiplied {
		readRGBA(row, pix)
	} else {
		readNRGBA(row, pix)
	}
}

func readRGBA[T Gray](row []T, pix []byte) {
	for i := range row {
		p := binary.LittleEndian.Uint32(pix[4*i : 4*i+4 : 4*i+4])
		if a := p >> 24; a == 0xFF {
			row[i] = opaque[T](luma8(p))
		} else {
			row[i] = onWhite[T](luma8(p), a*0x101)
		}
	}
}

func readNRGBA[T Gray](row []T, pix []byte) {
	for i := range row {
		p := binary.LittleEndian.Uint32(pix[4*i : 4*i+4 : 4*i+4])
		if p>>24 == 0xFF {
			row[i] = opaque[T](luma8(p))
			continue
		}
		a := p >> 24 * 0x101
		row[i] = onWhite[T](luma(p&0xFF*a/0xFF, p>>8&0xFF*a/0xFF, p>>16&0xFF*a/0xFF), a)
	}
}

// ycbcrReader finds once where each column's chroma lies in its row. The Y plane
// alone would not do: a color outside the RGB cube is clamped, which moves its luma.
func ycbcrReader[T Gray](img *image.YCbCr) func(row []T, x, y int) {
	origin := img.Rect.Min
	columns := make([]int, img.Rect.Dx())
	for i := range columns {
		columns[i] = img.COffset(origin.X+i, origin.Y)
	}
	return func(row []T, x, y int) {
		c := img.COffset(origin.X, y)
		readYCbCr(row, img.Y[img.YOffset(x, y):], img.Cb[c:], img.Cr[c:], columns[x-origin.X:])
	}
}

// The factors of JFIF's formulas, in the fixed point of color.YCbCr.RGBA.
const crToRed, cbToGreen, crToGreen, cbToBlue = 91881, -22554, -46802, 116130

// readYCbCrGo reads pixel i's chroma at columns[i], which grows by 0 or 1 at each step.
func readYCbCrGo[T Gray](row []T, ys, cbs, crs []byte, columns []int) {
	ys, columns = ys[:len(row)], columns[:len(row)]
	for i, c := range columns {
		y, cb, cr := int32(ys[i])*0x10101, int32(cbs[c])-128, int32(crs[c])-128
		r, g, b := (y+crToRed*cr)>>8, (y+cbToGreen*cb+crToGreen*cr)>>8, (y+cbToBlue*cb)>>8
		if uint32(r|g|b) > 0xFFFF {
			r, g, b = min(max(r, 0), 0xFFFF), min(max(g, 0), 0xFFFF), min(max(b, 0), 0xFFFF)
		}
		row[i] = opaque[T](luma(uint32(r), uint32(g), uint32(b)))
	}
}
