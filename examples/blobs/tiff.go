package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"golang.org/x/image/tiff"
)

// maxTIFF is the most bytes of a TIFF that are read: eight a pixel, and some to spare.
const maxTIFF = 9 * maxPixels

// decodeTIFF reads the whole file, since its directory may be anywhere in it.
func decodeTIFF(r io.Reader) (image.Image, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxTIFF))
	if err != nil {
		return nil, explain(err, "tiff")
	}
	tags := readTags(data)
	if feature := tags.unreadable(); feature != "" {
		return nil, refuseTIFF(feature)
	}
	size, err := tiff.DecodeConfig(bytes.NewReader(data))
	if err := cmp.Or(explainTIFF(err), checkSize(size)); err != nil {
		return nil, err
	}
	img, err := tiff.Decode(bytes.NewReader(data))
	// Package tiff gives the negative of a fax in which 0 is black, as Pillow saves it.
	if gray, ok := img.(*image.Gray); ok && tags.isFax() && tags[photometric] == blackIsZero {
		for i := range gray.Pix {
			gray.Pix[i] ^= 0xff
		}
	}
	return img, explainTIFF(err)
}

func explainTIFF(err error) error {
	var unsupported tiff.UnsupportedError
	if errors.As(err, &unsupported) {
		return fmt.Errorf("%w; save it as PNG", explain(err, "tiff"))
	}
	return explain(err, "tiff")
}

func refuseTIFF(feature string) error {
	return fmt.Errorf("cannot read a TIFF with %s; save it as PNG", feature)
}

// The tags and values of the TIFF 6.0 specification that matter here.
const (
	compression, photometric, fillOrder, samplesPerPixel        = 259, 262, 266, 277
	planarConfiguration, group3Options, predictor, extraSamples = 284, 292, 317, 338

	uncompressed, group3, group4, packBits = 1, 3, 4, 32773
	blackIsZero, rgb, paletted             = 1, 2, 3
)

// tags holds the first value of each field of a TIFF's first directory.
type tags map[uint16]uint32

// readTags returns what it can. The decoder reports a file that is broken.
func readTags(data []byte) tags {
	const entrySize, short = 12, 3
	order := map[byte]binary.ByteOrder{'I': binary.LittleEndian, 'M': binary.BigEndian}[data[0]]
	// at returns the entry's worth of bytes from an offset on, with zeros past the file's end.
	at := func(offset int64) []byte {
		window := make([]byte, entrySize)
		copy(window, data[min(offset, int64(len(data))):])
		return window
	}
	found, directory := tags{}, int64(order.Uint32(at(4)))
	for i := range int64(order.Uint16(at(directory))) {
		entry := at(directory + 2 + i*entrySize)
		tag, kind, count, value := order.Uint16(entry), order.Uint16(entry[2:]), order.Uint32(entry[4:]), entry[8:]
		switch {
		case kind != short:
			found[tag] = order.Uint32(value)
		case count > 2: // they do not fit the entry, which has their offset
			found[tag] = uint32(order.Uint16(at(int64(order.Uint32(value)))))
		default:
			found[tag] = uint32(order.Uint16(value))
		}
	}
	return found
}

func (t tags) isFax() bool { return t[compression] == group3 || t[compression] == group4 }

// unreadable names a feature that package tiff would misread, or refuse as a broken file.
func (t tags) unreadable() string {
	samples := uint32(1)
	if t[photometric] == rgb {
		samples = 3 + min(t[extraSamples], 1) // it reads an alpha channel, but not one of no stated meaning
	}
	switch {
	case t[planarConfiguration] == 2 && t[samplesPerPixel] > 1:
		return "separate color planes"
	case t[samplesPerPixel] > samples && t[photometric] <= paletted: // it refuses the other color models by name
		return "extra samples, other than the alpha of RGB"
	case t[fillOrder] == 2 && !t.isFax():
		return "a reversed fill order"
	case t[compression] == group3 && t[group3Options]&1 != 0:
		return "two-dimensional Group 3 compression"
	case t[compression] == group3 && t[group3Options]&4 != 0:
		return "fill bits in its Group 3 compression"
	case t[predictor] > 1 && (t[compression] == uncompressed || t[compression] == packBits):
		return "a predictor but neither LZW nor Deflate"
	}
	return ""
}
