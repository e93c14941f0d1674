package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/jsummers/gobmp"
)

// maxBMPSide is the longest side that gobmp takes. TestLongBMPs crosses it.
const maxBMPSide = 46340

func decodeBMP(in *bufio.Reader) (image.Image, error) {
	var header [66]byte
	start, _ := in.Peek(len(header)) // the decoder reports a file that ends early
	copy(header[:], start)
	field := func(at int) int64 { return int64(int32(binary.LittleEndian.Uint32(header[at:]))) }
	const headerSize, width, height, compression, bitFields, masks = 14, 18, 22, 30, 3, 54
	w, h := field(width), max(field(height), -field(height)) // a negative height lists the rows from the top
	switch windows := field(headerSize) >= 40; {
	case windows && max(w, h) > maxBMPSide:
		return nil, fmt.Errorf("the image is %dx%d, and the limit for a BMP is %d along a side; save it as PNG", w, h, maxBMPSide)
	case windows && field(compression) == bitFields && field(masks)|field(masks+4)|field(masks+8) == 0:
		return nil, explain(errors.New("its color masks are empty"), "bmp") // gobmp would make it all black
	}
	var read bytes.Buffer
	size, err := gobmp.DecodeConfig(io.TeeReader(in, &read))
	if err := cmp.Or(explain(err, "bmp"), checkSize(size)); err != nil {
		return nil, err
	}
	img, err := gobmp.Decode(io.MultiReader(&read, in, cutOff{}))
	return img, explain(err, "bmp")
}

// A cutOff makes the end of a file an error. At a plain io.EOF, gobmp would leave
// the rest of a run-length image in its first color.
type cutOff struct{}

func (cutOff) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }
