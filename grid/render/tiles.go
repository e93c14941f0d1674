package render

import (
	"image"
	"image/color"

	"example.com/gridsearch.git/grid"
)

// A tile is one of Picture.Tiles, ready to draw.
type tile struct {
	cells []image.Point
	has   map[image.Point]bool
	color int              // in the palette
	ties  [][2]image.Point // join its parts, if it has several
}

// tiles yields the tiles, with different colors for those that touch.
func (cp *checkedPicture) tiles(yield func(tile) bool) {
	if len(cp.Tiles) == 0 {
		return
	}
	numbered := *cp
	numbered.Labels = grid.New[int32](cp.size.X, cp.size.Y)
	for i, cells := range cp.Tiles {
		for _, p := range cells {
			numbered.Labels.Set(p, int32(i+1))
		}
	}
	colors := numbered.colorLabels()
	for i, cells := range cp.Tiles {
		t := tile{cells: cells, has: make(map[image.Point]bool, len(cells)), color: colors.index(int32(i + 1))}
		for _, p := range cells {
			t.has[p] = true
		}
		t.ties = cp.ties(t)
		if !yield(t) {
			return
		}
	}
}

// squareSides are in the order of grid.Walls.
var squareSides = [4]image.Point{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}

// sides returns the moves to the cells that share a side.
func (cp *checkedPicture) sides() []image.Point {
	if cp.hex {
		return hexSides[:]
	}
	return squareSides[:]
}

// ties joins the first cell of each part of t, after the first, to the cell that is listed before it.
func (cp *checkedPicture) ties(t tile) (ties [][2]image.Point) {
	seen := make(map[image.Point]bool, len(t.cells))
	for i, first := range t.cells {
		if i > 0 && !seen[first] {
			ties = append(ties, [2]image.Point{t.cells[i-1], first})
		}
		for pending := []image.Point{first}; len(pending) > 0; pending = pending[1:] {
			if p := pending[0]; t.has[p] && !seen[p] {
				seen[p] = true
				for _, d := range cp.sides() {
					pending = append(pending, cp.wrap(p.Add(d)))
				}
			}
		}
	}
	return ties
}

func (l layout) drawTiles(c canvas) {
	for t := range l.tiles {
		if l.cell >= legibleCell {
			l.strokeTile(c, t, 0.08*l.cell, ink)
		}
		l.strokeTile(c, t, 0, palette[t.color])
	}
}

// strokeTile draws a thick line across each side that two cells of t share, as for a domino.
func (l layout) strokeTile(c canvas, t tile, edge float64, col color.RGBA) {
	for _, tie := range t.ties {
		l.drawStep(c, tie[0], tie[1], 0.15*l.cell+edge, col)
	}
	width := 0.7*l.cell + edge
	for _, p := range t.cells {
		c.line(l.center(p), l.center(p), width, col)
		for _, d := range l.sides() {
			// Each pair is drawn from the cell that comes first in reading order.
			if q := l.wrap(p.Add(d)); t.has[q] && (d.Y > 0 || d.Y == 0 && d.X > 0) {
				l.drawMove(c, p, q, d, width, col)
			}
		}
		if far := p.Add(image.Pt(1, 1)); !l.hex && t.has[far] && t.has[image.Pt(far.X, p.Y)] && t.has[image.Pt(p.X, far.Y)] {
			c.line(l.center(p), l.center(far), width, col) // fills the middle of the four
		}
	}
}

// joints is indexed by the sides on which a tile goes on, as a [grid.Walls].
var joints = []rune("■╡╨╝╞═╚╩╥╗║╣╔╦╠╬")

func (t *terminal) placeTiles() {
	for piece := range t.tiles {
		for _, p := range piece.cells {
			m := mark{text: string(rune('A' + piece.color)), tint: tintOf(ink, palette[piece.color])}
			if !t.hex && piece.ties == nil {
				var goesOn grid.Walls
				for i, d := range t.sides() {
					if piece.has[t.wrap(p.Add(d))] {
						goesOn |= grid.West << i
					}
				}
				m.text, m.west, m.east = string(joints[goesOn]), goesOn&grid.West != 0, goesOn&grid.East != 0
			}
			t.marks[p] = m
		}
	}
}
