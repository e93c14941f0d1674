package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"example.com/gridsearch.git/examples/internal/clitest"
)

func TestFilesOfThreePatches(t *testing.T) {
	for _, name := range []string{"565.bmp", "alpha-exif.webp", "tiled.tif", "lossy-black.webp", "lossy-alpha.webp"} {
		blobs.Want(t, clitest.Result{Out: "3\n"}, "", "testdata/"+name)
	}
}

func TestLossyWebPHasTheFullRange(t *testing.T) {
	blobs.Want(t, clitest.Result{Out: "3\n"}, "", "-level", "12", "testdata/lossy-black.webp")
	blobs.Want(t, clitest.Result{Out: "1\n"}, "", "-light", "-level", "245", "testdata/lossy-black.webp")
	blobs.Want(t, clitest.Result{Out: "2\n"}, "", "-level", "12", "testdata/lossy-alpha.webp") // the third is dark green

	red := image.NewYCbCr(image.Rect(0, 0, 1, 1), image.YCbCrSubsampleRatio444)
	red.Y[0], red.Cb[0], red.Cr[0] = 81, 90, 240 // by ITU-R BT.601
	widenRange(red)
	if got := color.RGBAModel.Convert(red.At(0, 0)).(color.RGBA); got.R < 253 || got.G > 1 || got.B > 1 {
		t.Errorf("red comes out as %v", got)
	}
}

const bitsPerSample, stripOffsets, stripByteCounts, sampleFormat = 258, 273, 279, 339

// tiffWith returns the directory of a gray 16×16 TIFF, with some tags changed.
func tiffWith(order binary.AppendByteOrder, changed tags, long bool) string {
	all := tags{256: 16, 257: 16, bitsPerSample: 8, compression: uncompressed, photometric: blackIsZero}
	maps.Copy(all, changed)
	data := order.AppendUint16(nil, 'I'<<8|'I')
	if order == binary.BigEndian {
		data = []byte("MM")
	}
	data = order.AppendUint16(order.AppendUint32(order.AppendUint16(data, 42), 8), uint16(len(all)))
	for _, tag := range slices.Sorted(maps.Keys(all)) {
		if data = order.AppendUint16(data, tag); long {
			data = order.AppendUint32(order.AppendUint32(order.AppendUint16(data, 4), 1), all[tag])
		} else {
			data = append(order.AppendUint16(order.AppendUint32(order.AppendUint16(data, 3), 1), uint16(all[tag])), 0, 0)
		}
	}
	return string(data)
}

func TestTIFFsAreRefusedByName(t *testing.T) {
	refusal := func(feature string) string { return " cannot read a TIFF with " + feature + "; save it as PNG" }
	for name, feature := range map[string]string{"big": "64-bit offsets (BigTIFF)", "fill-order": "a reversed fill order", "planar": "separate color planes"} {
		blobs.Refuses(t, clitest.Read(t, "testdata/"+name+".tif"), refusal(feature))
	}
	const extra = "extra samples, other than the alpha of RGB"
	for _, c := range []struct {
		tags    tags
		feature string
	}{
		{tags{photometric: rgb, samplesPerPixel: 3, planarConfiguration: 2, 322: 16, 323: 16}, "separate color planes"}, // in tiles
		{tags{samplesPerPixel: 2, extraSamples: 2}, extra},
		{tags{photometric: rgb, samplesPerPixel: 4, extraSamples: 0}, extra},
		{tags{photometric: rgb, samplesPerPixel: 5, extraSamples: 2}, extra},
		{tags{compression: 5, fillOrder: 2}, "a reversed fill order"},
		{tags{compression: group3, group3Options: 1}, "two-dimensional Group 3 compression"},
		{tags{compression: group3, group3Options: 4}, "fill bits in its Group 3 compression"},
		{tags{predictor: 2}, "a predictor but neither LZW nor Deflate"},
	} {
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			blobs.Refuses(t, tiffWith(order, c.tags, false), refusal(c.feature))
			blobs.Refuses(t, tiffWith(order, c.tags, true), refusal(c.feature))
		}
	}
	for feature, changed := range map[string]tags{
		"compression value 7": {compression: 7, stripOffsets: 8, stripByteCounts: 1},
		"color model":         {photometric: 5, samplesPerPixel: 4},
		"sample format":       {sampleFormat: 3, bitsPerSample: 32},
		"BitsPerSample of 4":  {bitsPerSample: 4},
	} {
		blobs.Refuses(t, tiffWith(binary.BigEndian, changed, false), " cannot read this tiff image: tiff: unsupported feature: "+feature+"; save it as PNG")
	}
}

// bmpOf returns a BMP of 4×1 with a header of the given size. table is what follows the header's first 40 bytes.
func bmpOf(headerSize, bits, kind int, table, pixels string) string {
	table += strings.Repeat("\x00", max(headerSize-40-len(table), 0))
	data := []byte("BM")
	colors := map[int]int{4: 2, 8: 2}[bits]
	for _, field := range []int{0, 0, 54 + len(table), headerSize, 4, 1, 1 | bits<<16, kind, 0, 0, 0, colors, 0} {
		data = binary.LittleEndian.AppendUint32(data, uint32(field))
	}
	return string(data) + table + pixels
}

// Each file is black, white, black and black.
func TestKindsOfBMP(t *testing.T) {
	const (
		palette      = "\xff\xff\xff\x00\x00\x00\x00\x00"
		masks565     = "\x00\xf8\x00\x00\xe0\x07\x00\x00\x1f\x00\x00\x00"
		masksBGRA    = "\x00\x00\xff\x00\x00\xff\x00\x00\xff\x00\x00\x00\x00\x00\x00\xff"
		black, blank = "\x00\x00\x00\xff", "\x00\x00\x00\x00"
	)
	rle8 := bmpOf(40, 8, 1, palette, "\x01\x01\x01\x00\x02\x01\x00\x01")
	for name, file := range map[string]string{
		"RLE8":                            rle8,
		"RLE4":                            bmpOf(40, 4, 2, palette, "\x03\x10\x01\x11\x00\x01"),
		"555":                             bmpOf(40, 16, 0, "", "\x00\x00\xff\x7f\x00\x00\x00\x00"),
		"565":                             bmpOf(40, 16, 3, masks565, "\x00\x00\xff\xff\x00\x00\x00\x00"),
		"alpha":                           bmpOf(124, 32, 3, masksBGRA, black+blank+black+black),
		"alpha, with masks written twice": bmpOf(124, 32, 3, masksBGRA+strings.Repeat("\x00", 68)+masksBGRA[:12], black+blank+black+black),
		"32 bits with no alpha":           bmpOf(108, 32, 0, "", blank+"\xff\xff\xff\x00"+blank+blank),
	} {
		t.Run(name, func(t *testing.T) { blobs.Want(t, clitest.Result{Out: "2\na · b b\n"}, file, "-show") })
	}

	const cannot = " cannot read this bmp image: "
	blobs.Refuses(t, rle8[:len(rle8)-4], cannot+"unexpected EOF")
	blobs.Refuses(t, rle8[:20], cannot+"unexpected EOF")
	blobs.Refuses(t, bmpOf(108, 32, 3, "", strings.Repeat(black, 4)), cannot+"its color masks are empty")
	blobs.Refuses(t, bmpOf(40, 7, 0, "", blank), cannot+"bmp: invalid format: bad bit count 7")
	huge := []byte(rle8)
	binary.LittleEndian.PutUint64(huge[18:], 20000<<32|20000)
	blobs.Refuses(t, string(huge), " the image is 20000x20000, and the limit is 134217728 pixels and 1048576 along a side")
}

func TestLongBMPs(t *testing.T) {
	for _, size := range []image.Point{{maxBMPSide, 1}, {1, maxBMPSide}, {maxBMPSide + 1, 1}, {1, maxBMPSide + 1}} {
		var data bytes.Buffer
		if err := bmp.Encode(&data, image.NewGray(image.Rectangle{Max: size})); err != nil {
			t.Fatal(err)
		}
		if max(size.X, size.Y) > maxBMPSide {
			blobs.Refuses(t, data.String(), fmt.Sprintf(" the image is %dx%d, and the limit for a BMP is 46340 along a side; save it as PNG", size.X, size.Y))
		} else if got := blobs.Run(data.String(), "-csv"); !strings.Contains(got.Out, fmt.Sprintf("\n1,%d,0,0,%d,%d,", size.X*size.Y, size.X, size.Y)) {
			t.Errorf("%v gives %+v", size, got)
		}
	}
}
