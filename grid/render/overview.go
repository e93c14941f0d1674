package render

import (
	"fmt"
	"image"
)

// shades run from a block with none of its cells lit to one with all of them.
var shades = [...]string{" ", "░", "▒", "▓", "█"}

// writeOverview draws a block of cells in each character. Blocks are twice as
// tall as they are wide, as characters are. Hex rows are not shifted.
func (t *terminal) writeOverview(limit int) {
	k := (t.size.X-1)/limit + 1
	marks := map[image.Point]mark{} // by the top left cell of their block
	corner := func(p image.Point) image.Point { return image.Pt(p.X-p.X%k, p.Y-p.Y%(2*k)) }
	for i, p := range t.Path {
		marks[corner(p)] = mark{text: "*", tint: t.stepTint(i)}
	}
	for _, p := range t.Pieces {
		marks[corner(p)] = mark{text: "●"}
	}
	for y := 0; y < t.size.Y; y += 2 * k {
		for x := 0; x < t.size.X; x += k {
			m, ok := marks[image.Pt(x, y)]
			if !ok {
				m = t.summarize(image.Rect(x, y, x+k, y+2*k).Intersect(image.Rectangle{Max: t.size}))
			}
			t.out.write(m.text, m.tint)
		}
		t.out.endLine()
	}
	note := fmt.Sprintf("(%dx%d cells, %dx%d to a character", t.size.X, t.size.Y, k, 2*k)
	if t.Graph.Walls != nil || t.Text != nil || len(t.Dominoes)+len(t.Tiles) > 0 {
		note += "; too wide to show walls, dominoes, tiles or text"
	}
	t.out.put(note, ")\n")
}

// summarize shades a block by its share of labeled cells, in the color of the
// first, or by its share of closed cells if there are no labels. Only an empty
// block is blank, so that specks show. With no color to tell labels apart, a
// block that is all labeled shows a letter. A block with Heat and no label shows
// its mean Heat.
func (t *terminal) summarize(block image.Rectangle) mark {
	var lit, heated int
	var heat float64
	var first int32
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for x := block.Min.X; x < block.Max.X; x++ {
			p := image.Pt(x, y)
			if l := t.label(p); l != 0 || t.Labels == nil && !t.open(p) {
				lit++
				if lit == 1 {
					first = l
				}
			}
			if share, ok := t.heat(p); ok {
				heated++
				heat += share
			}
		}
	}
	if heated > 0 && first == 0 {
		return heatMark(heat / float64(heated))
	}
	if lit == 0 {
		return mark{text: shades[0]}
	}
	share := float64(lit) / float64(block.Dx()*block.Dy())
	m := mark{text: shades[1+int(share*float64(len(shades)-2))]}
	if first != 0 {
		i := t.colors.index(first)
		m.tint.text = ansiColor(palette[i])
		if share == 1 && !t.out.ansi {
			m.text = letter(i)
		}
	}
	return m
}
