package render

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxShapes keeps documents within what viewers will open.
// It is a variable so that TestMostShapes can meet the limit with a small picture.
var maxShapes = 1 << 20

// WriteSVG writes the picture as a standalone SVG document, which looks like
// [Picture.Image] but stays sharp at any size and has its text as text.
//
// Each stretch of one color in a row is a shape, and so is every cell of a
// board with hexagons, walls or text. Past 2²⁰ shapes, which a scanned page
// seldom needs, the error wraps [ErrTooLarge]. Time grows with the cells and
// the marks, and the output with the shapes and the marks.
//
// With Under, or with Heat on more than 2¹⁴ cells, square cells are not shapes but
// embedded PNGs. They have a pixel for each cell, or are scaled down to 4096 a side.
func (p Picture) WriteSVG(w io.Writer) error {
	cp, err := p.check()
	if err != nil {
		return err
	}
	stretches, ok := cp.stretches()
	if !ok {
		return fmt.Errorf("render: %w: these %dx%d cells take more than the %d shapes allowed in SVG; draw a PNG instead",
			ErrTooLarge, cp.size.X, cp.size.Y, maxShapes)
	}
	l := cp.layOut()
	embedded, err := l.imageElements()
	if err != nil {
		return err
	}
	s := &svg{output: output{bufio.NewWriter(w)}}
	width, height := number(l.extent.x), number(l.extent.y)
	s.put(`<svg xmlns="http://www.w3.org/2000/svg" width="`, width, `" height="`, height, `" viewBox="0 0 `, width, " ", height,
		`" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" text-anchor="middle">`, "\n")
	s.put(`<rect width="100%" height="100%" fill="`, hexColor(paper), "\"/>\n")
	s.put(embedded...)
	s.paintCells(l, stretches)
	l.drawMarks(s)
	s.endPath()
	s.put("</svg>\n")
	return s.flush()
}

// An output keeps its first write error until it is flushed.
type output struct{ w *bufio.Writer }

func (o output) put(parts ...string) {
	for _, s := range parts {
		_, _ = o.w.WriteString(s) // Flush reports it
	}
}

func (o output) flush() error {
	if err := o.w.Flush(); err != nil {
		return fmt.Errorf("render: %w", err)
	}
	return nil
}

// An svg is a canvas that gathers successive lines of one style in one element.
type svg struct {
	output
	style style // of the open path element
	lines int   // in it; 0 if none is open
	pen   vec   // where the last of them ended
}

type style struct {
	width float64
	color color.RGBA
}

// maxPathParts keeps attributes far below the lengths that XML parsers refuse.
// TestLongSVGPathsAreSplit crosses it.
const maxPathParts = 4096

// A stretch is the cells of row y from x up to end, all of one color.
type stretch struct {
	x, end, y int
	color     color.RGBA
}

// stretches cuts the rows into stretches, or returns false if the board takes
// too many shapes. Each hexagon is a stretch by itself.
func (cp *checkedPicture) stretches() (all []stretch, ok bool) {
	if (cp.hex || cp.Graph.Walls != nil || cp.Text != nil) && cp.size.X*cp.size.Y > maxShapes {
		return nil, false
	}
	if cp.embedsCells() {
		return nil, true
	}
	colorOf := cp.cellColors(cp.colorLabels())
	for p := range cp.cells {
		switch c := colorOf(p); {
		case p.X > 0 && !cp.hex && c == all[len(all)-1].color:
			all[len(all)-1].end++
		case len(all) == maxShapes:
			return nil, false
		default:
			all = append(all, stretch{p.X, p.X + 1, p.Y, c})
		}
	}
	return all, true
}

// embedsCells reports whether the cells are an image in SVG. As shapes, those of a
// photo or a field would take one each.
func (cp *checkedPicture) embedsCells() bool {
	const maxHeatShapes = 1 << 14 // about a megabyte; TestSVGOfHeat crosses it
	return (cp.Under != nil || cp.Heat != nil && cp.size.X*cp.size.Y > maxHeatShapes) && !cp.hex && cp.size.X > 0
}

// bandPixels keeps the attribute that holds a PNG under five megabytes. XML parsers refuse
// one of ten. TestSVGOfALargePhotoIsInBands crosses it.
const bandPixels = 1 << 20

// bandGap lies between two bands. libxml2, which librsvg uses, reads 4,000 bytes at a time,
// and frees what it has parsed only where a read ends outside a tag. It gives up at 10 MB.
var bandGap = strings.Repeat(" ", 8000) + "\n"

// imageElements returns the elements that hold the cells, if they are embedded: one
// for each band of rows.
func (l layout) imageElements() (elements []string, err error) {
	if !l.embedsCells() {
		return nil, nil
	}
	k := math.Ceil(float64(max(l.size.X, l.size.Y)) / largestSide) // cells along a pixel
	pixels := vec{math.Ceil(float64(l.size.X) / k), math.Ceil(float64(l.size.Y) / k)}
	cells := layout{checkedPicture: l.checkedPicture, cell: 1 / k, extent: pixels}.paintedCells()
	rows := bandPixels / cells.Rect.Dx()
	for top := 0; top < cells.Rect.Dy(); top += rows {
		// Each band reaches under the next, so that no seam shows in a view that is scaled down.
		band := cells.SubImage(image.Rect(0, top, cells.Rect.Dx(), top+rows+rows/8))
		var data bytes.Buffer
		if err := png.Encode(&data, band); err != nil {
			return nil, fmt.Errorf("render: %w", err)
		}
		at, size := l.corner(0, top*int(k)), vecOf(band.Bounds().Size()).scale(k*l.cell)
		// SVG 1.1 and CSS each have their own word for unblurred pixels.
		if top > 0 {
			elements = append(elements, bandGap)
		}
		elements = append(elements, fmt.Sprintf(`<image x="%s" y="%s" width="%s" height="%s" image-rendering="optimizeSpeed" style="image-rendering:pixelated"`+
			` xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="data:image/png;base64,%s"/>`+"\n",
			number(at.x), number(at.y), number(size.x), number(size.y), base64.StdEncoding.EncodeToString(data.Bytes())))
	}
	return elements, nil
}

// paintCells writes an element for each color in each batch of stretches.
func (s *svg) paintCells(l layout, stretches []stretch) {
	for batch := range slices.Chunk(stretches, maxPathParts) {
		var order []color.RGBA
		shapes := map[color.RGBA][]byte{}
		for _, r := range batch {
			if shapes[r.color] == nil {
				order = append(order, r.color)
			}
			shapes[r.color] = append(shapes[r.color], l.outline(r.x, r.end, r.y)...)
		}
		for _, c := range order {
			s.put(`<path shape-rendering="crispEdges" fill="`, hexColor(c), `" d="`, string(shapes[c]), "\"/>\n")
		}
	}
}

// outline returns the path round the squares from x to end in row y, or round
// the one hexagon there.
func (l layout) outline(x, end, y int) string {
	if !l.hex {
		from, to := l.corner(x, y), l.corner(end, y+1)
		return "M" + pair(from) + "H" + number(to.x) + "V" + number(to.y) + "H" + number(from.x) + "z"
	}
	path := "M"
	for _, corner := range hexCorners {
		path += pair(l.center(image.Pt(x, y)).add(corner.scale(l.cell))) + " "
	}
	return path + "z"
}

func (s *svg) line(a, b vec, width float64, c color.RGBA) {
	if st := (style{width, c}); st != s.style || s.lines == maxPathParts {
		s.endPath()
		s.style = st
	}
	if s.lines == 0 {
		s.put(`<path fill="none" stroke="`, hexColor(c), `" stroke-width="`, number(width))
		if c.A != 255 {
			s.put(`" stroke-opacity="`, number(float64(c.A)/255))
		}
		s.put(`" d="`)
	}
	if s.lines == 0 || a != s.pen || a == b {
		s.put("M", pair(a))
	}
	s.put("L", pair(b))
	s.lines, s.pen = s.lines+1, b
}

func (s *svg) endPath() {
	if s.lines > 0 {
		s.put("\"/>\n")
	}
	s.lines = 0
}

func (s *svg) text(center vec, cell float64, text string, c, halo color.RGBA) {
	s.endPath()
	size := min(0.55*cell, 1.3*cell/float64(max(1, columns(text))))
	s.put(`<text x="`, number(center.x), `" y="`, number(center.y+0.36*size), `" font-size="`, number(size),
		`" fill="`, hexColor(c), `" stroke="`, hexColor(halo), `" stroke-width="`, number(size/6),
		`" paint-order="stroke">`, html.EscapeString(text), "</text>\n")
}

func number(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }

func pair(v vec) string { return number(v.x) + " " + number(v.y) }

func hexColor(c color.RGBA) string {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", n.R, n.G, n.B)
}
