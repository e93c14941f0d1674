// Blobs counts the connected patches of dark or light pixels in a PNG, JPEG, GIF,
// TIFF, BMP or WebP: the marks on a scanned page, the coins in a photograph.
//
// The idea is to turn the image to gray, keep the pixels on one side of a
// level, and label the connected components of what is kept. A transparent pixel
// belongs to no patch.
//
// Usage:
//
//	go run ./examples/blobs -connect 8 -csv examples/blobs/sample.png
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"
	"strconv"

	"example.com/gridsearch.git/examples/internal/cli"
	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

var help = fmt.Sprintf(`Counts the connected patches of dark pixels in a %s.
An image may have up to %d pixels, and %d along a side (%d in a BMP).`, formats, maxPixels, maxSide, maxBMPSide)

func main() { command().Main() }

type settings struct {
	level      float64
	connect    int
	light, csv bool
}

func command() cli.Command {
	var s settings
	return cli.Command{Name: "blobs", Help: help, Binary: true, Flags: s.declare, Check: s.check, Solve: s.solve}
}

func (s *settings) declare(f *flag.FlagSet) {
	f.Float64Var(&s.level, "level", 128, "a pixel is dark if its gray, from 0 to 255, is below this `level`, and light otherwise;\na step of a 16-bit image is 1/257, so 0.002 parts its 0 from its 1")
	f.BoolVar(&s.light, "light", false, "count light patches instead of dark ones")
	f.IntVar(&s.connect, "connect", 4, "`4` joins pixels that share a side, and 8 also those that share a corner")
	f.BoolVar(&s.csv, "csv", false, "after the count, print a header and a row for each patch: its area, box and centroid")
}

func (s *settings) check() error {
	switch {
	case !(s.level > 0 && s.level <= 255):
		return errors.New("-level must be above 0 and at most 255")
	case s.connect != 4 && s.connect != 8:
		return errors.New("-connect must be 4 or 8")
	}
	return nil
}

func (s *settings) solve(file *cli.File) error {
	img, err := decode(file.Raw)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	g := grid.Graph{Open: s.threshold(img)}
	if s.connect == 8 {
		g.Moves = grid.Eight
	}
	blobs, err := flood.Label(g)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	file.Print(strconv.Itoa(blobs.Len()))

	if s.csv {
		if err := writeCSV(file.Out, blobs); err != nil {
			return err
		}
	}
	if !file.Drawing() {
		return nil
	}
	return file.Draw(render.Picture{Labels: blobs.Grid()})
}

// threshold returns the dark or the light pixels. It lays the image on the other
// shade first, so a pixel that is partly transparent counts as far as it shows.
func (s *settings) threshold(img image.Image) *grid.Mask {
	firstLight := uint16(math.Ceil(s.level * 257))
	if !s.light {
		return grid.SelectRange(grid.FromImage16(img), 0, firstLight-1) // it lays img on white
	}
	if o, ok := img.(interface{ Opaque() bool }); !ok || !o.Opaque() {
		onBlack := image.NewGray16(img.Bounds())
		draw.Draw(onBlack, onBlack.Rect, img, onBlack.Rect.Min, draw.Src)
		img = onBlack
	}
	return grid.SelectRange(grid.FromImage16(img), firstLight, math.MaxUint16)
}

func writeCSV(w io.Writer, blobs *flood.Labels) error {
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	_, _ = fmt.Fprintln(out, "id,area,left,top,width,height,centroid_x,centroid_y")
	for b := range blobs.All() {
		x, y := b.Centroid()
		_, _ = fmt.Fprintf(out, "%d,%d,%d,%d,%d,%d,%.2f,%.2f\n", b.ID, b.Area, b.Bounds.Min.X, b.Bounds.Min.Y, b.Bounds.Dx(), b.Bounds.Dy(), x, y)
	}
	return out.Flush()
}
