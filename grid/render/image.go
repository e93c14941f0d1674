package render

import (
	"fmt"
	"image"
	"image/color"
	"math"
)

// maxPixels is a variable so that TestMostPixels can meet the limit with a small picture.
var maxPixels = 1 << 26

// Image draws the picture in an [*image.RGBA] whose origin is (0,0).
//
// With a CellSize of 0, no side is longer than 4096 pixels: a board with more
// cells than that is scaled down. With a CellSize that would need more than
// 2²⁶ pixels, the error wraps [ErrTooLarge].
//
// Text is set in a built-in font that has ASCII and the arrows ←↑→↓↖↗↘↙. Other
// characters come out as boxes, and a caption too small to read is left out. SVG
// has neither limit. Time and memory grow with the cells and the pixels.
func (p Picture) Image() (image.Image, error) {
	cp, err := p.check()
	if err != nil {
		return nil, err
	}
	l := cp.layOut()
	if l.extent.x*l.extent.y > float64(maxPixels) {
		return nil, fmt.Errorf("render: %w: %.0fx%.0f pixels, and the limit is %d; lower CellSize, or leave it 0",
			ErrTooLarge, l.extent.x, l.extent.y, maxPixels)
	}
	r := l.paintedCells()
	l.drawMarks(r)
	return r.RGBA, nil
}

// A raster is a canvas of pixels.
type raster struct{ *image.RGBA }

// paintedCells gives each pixel the mean color of a few points within it.
func (l layout) paintedCells() raster {
	r := raster{image.NewRGBA(image.Rect(0, 0, int(l.extent.x), int(l.extent.y)))}
	colorOf := l.cellColors(l.colorLabels())
	n := min(int(math.Ceil(1/l.cell)), 4) // points along each side of a pixel; see TestScaledDownPixelsMixTheirCells
	for y := range r.Rect.Max.Y {
		for x := range r.Rect.Max.X {
			var red, green, blue, hits int
			for i := range n * n {
				within := vec{float64(i%n) + 0.5, float64(i/n) + 0.5}.scale(1 / float64(n))
				// A board thinner than a pixel must still be hit.
				within = vec{min(within.x, l.cell*(float64(l.size.X)-0.5)), min(within.y, l.cell*(float64(l.size.Y)-0.5))}
				if p, ok := l.cellAt(vec{float64(x), float64(y)}.add(within)); ok {
					c := colorOf(p)
					red, green, blue, hits = red+int(c.R), green+int(c.G), blue+int(c.B), hits+1
				}
			}
			if hits == 0 {
				r.SetRGBA(x, y, paper)
			} else {
				r.SetRGBA(x, y, color.RGBA{uint8(red / hits), uint8(green / hits), uint8(blue / hits), 255})
			}
		}
	}
	return r
}

// line shades each pixel by its distance from the segment, which smooths the
// edges. It visits only the pixels near the segment, not all of its box.
func (r raster) line(a, b vec, width float64, c color.RGBA) {
	if a.y > b.y {
		a, b = b, a
	}
	d, reach := b.sub(a), width/2+0.5
	for y := max(0, int(a.y-reach)); y < min(r.Rect.Max.Y, int(b.y+reach)+1); y++ {
		middle := float64(y) + 0.5
		from, to := a.x, b.x
		if d.y > 0 {
			from = a.x + d.x*clamp((middle-reach-a.y)/d.y)
			to = a.x + d.x*clamp((middle+reach-a.y)/d.y)
		}
		for x := max(0, int(min(from, to)-reach)); x < min(r.Rect.Max.X, int(max(from, to)+reach)+1); x++ {
			v := vec{float64(x) + 0.5, middle}.sub(a)
			if a != b {
				v = v.sub(d.scale(clamp(v.dot(d) / d.dot(d))))
			}
			if share := min(reach-math.Sqrt(v.dot(v)), width, 1); share > 0 {
				r.SetRGBA(x, y, over(r.RGBAAt(x, y), c, share))
			}
		}
	}
}

// clamp returns the nearest value from 0 to 1.
func clamp(t float64) float64 { return min(max(t, 0), 1) }

func (r raster) text(center vec, cell float64, s string, c, halo color.RGBA) {
	runes := []rune(s)
	dots := float64(len(runes)*glyphPitch - 2) // from the first column to the last
	unit := min(cell/16, 0.74*cell/dots)
	if unit < 0.6 { // TestDetailsNeedRoom
		return
	}
	origin := center.sub(vec{dots / 2, (capHeight - 1) / 2.0}.scale(unit))
	write := func(width float64, c color.RGBA) {
		for i, char := range runes {
			at := origin.add(vec{float64(i*glyphPitch) * unit, 0})
			for _, stroke := range glyph(char) {
				r.line(at.add(vecOf(stroke[0]).scale(unit)), at.add(vecOf(stroke[1]).scale(unit)), width, c)
			}
		}
	}
	write(2.4*unit, halo)
	write(0.9*unit, c)
}
