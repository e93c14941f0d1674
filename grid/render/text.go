package render

import (
	"bufio"
	"cmp"
	"image"
	"image/color"
	"io"
	"strconv"
	"strings"
)

// TestWidestText crosses defaultColumns, and the cap on the result of columns.
const defaultColumns = 1000

// WriteText writes the picture as lines of UTF-8 with no escapes. Each cell
// shows its topmost layer:
//
//	·  ▒     an open cell, and one that is not
//	0 to 9   Heat, in tenths of its range
//	a to j   a label, by its color
//	╞═╡      a domino; an upright one is ╥ over ╨
//	╞═╦═╡    a tile; ■ has one cell
//	A to J   a tile that is in parts, or on hexagons, by its color
//	1 2 3    the steps of the path; with Heat, each is a *
//	●        a piece
//
// Under is left out. Walls are lines between the cells. A board too wide for
// Columns is scaled down to an overview of its labels, its mean Heat or else its
// closed cells, with * for the path and ● for pieces; a last line says so.
// Time grows with the cells and the marks.
func (p Picture) WriteText(w io.Writer) error { return p.writeTerminal(w, false) }

// WriteANSI is like [Picture.WriteText], with ANSI escapes that color the cells
// from the 256-color palette. Whether w is a terminal, and whether its user
// wants color, is for the caller to decide.
func (p Picture) WriteANSI(w io.Writer) error { return p.writeTerminal(w, true) }

func (p Picture) writeTerminal(w io.Writer, ansi bool) error {
	cp, err := p.check()
	if err != nil || cp.size.X == 0 {
		return err
	}
	cp.Under = nil // 256 colors cannot keep tinted labels apart
	t := &terminal{checkedPicture: cp, colors: cp.colorLabels(), out: lineWriter{output: output{bufio.NewWriter(w)}, ansi: ansi}}
	t.colorOf = cp.cellColors(t.colors)
	t.measure()
	if limit := cmp.Or(cp.Columns, defaultColumns); t.columns() > limit {
		t.writeOverview(limit)
	} else {
		t.writeCells()
	}
	return t.out.flush()
}

// A terminal draws a board in characters. Each cell is a field of one width,
// and one more column lies between two fields.
type terminal struct {
	*checkedPicture
	colors  coloring
	colorOf func(image.Point) color.RGBA
	field   int
	marks   map[image.Point]mark
	out     lineWriter
}

// A mark is what dominoes, tiles, the path and pieces leave in a cell.
type mark struct {
	text       string
	tint       tint
	west, east bool // part of a domino or tile that goes on that way
}

func (t *terminal) measure() {
	t.field = len(t.stepText(len(t.Path) - 1))
	if t.Text != nil {
		for _, s := range t.Text.All() {
			t.field = max(t.field, columns(printable(s)))
		}
	}
	switch {
	case t.hex:
		t.field |= 1 // so that half a cell is a whole number of columns
	case t.Graph.Walls != nil && t.field < 3:
		// Three columns look square, but one is better than an overview.
		narrow := t.field
		t.field = 3
		if t.columns() > cmp.Or(t.Columns, defaultColumns) {
			t.field = narrow
		}
	}
}

// columns returns the length of the longest line, or one that is surely too long.
func (t *terminal) columns() int {
	cells := float64(t.size.X)
	if t.hex {
		cells += float64(t.size.Y-1) / 2
	}
	n := cells * float64(t.field+1)
	if t.Graph.Walls != nil {
		n++
	}
	return int(min(n, 1<<31-1))
}

func (t *terminal) placeMarks() {
	t.marks = map[image.Point]mark{}
	for _, d := range t.Dominoes {
		move := t.move(d[0], d[1])
		t.marks[d[0]], t.marks[d[1]] = t.dominoHalf(move), t.dominoHalf(move.Mul(-1))
	}
	t.placeTiles()
	for i, p := range t.Path {
		t.marks[p] = mark{text: t.stepText(i), tint: t.stepTint(i)}
	}
	for _, p := range t.Pieces {
		t.marks[p] = mark{text: "●"}
	}
}

// stepText returns the text of Path[i]. Among the digits of Heat, a number would be lost.
func (t *terminal) stepText(i int) string {
	if t.Heat != nil {
		return "*"
	}
	return strconv.Itoa(i + 1)
}

// stepTint returns the tint of Path[i].
func (t *terminal) stepTint(i int) tint {
	return tintOf(paper, pathColor(float64(i)/float64(max(1, len(t.Path)-1))))
}

// letter stands for a color of the palette.
func letter(index int) string { return string(rune('a' + index)) }

// dominoHalf returns the half of a domino whose other half is a move away.
func (t *terminal) dominoHalf(move image.Point) mark {
	m := mark{tint: tintOf(ink, dominoColor(move))}
	if t.hex {
		move.X = 2*move.X + move.Y
	}
	switch {
	case move.Y == 0 && move.X > 0:
		m.text, m.east = "╞", true
	case move.Y == 0:
		m.text, m.west = "╡", true
	case move.X == 0 && move.Y > 0:
		m.text = "╥"
	case move.X == 0:
		m.text = "╨"
	case (move.X > 0) == (move.Y > 0):
		m.text = "╲"
	default:
		m.text = "╱"
	}
	return m
}

// cell returns the look of a cell, and what fills its field beside the text.
func (t *terminal) cell(p image.Point) (m mark, fill string) {
	m, fill = mark{text: "·", tint: tintOf(ink, t.colorOf(p))}, " "
	if l := t.label(p); l != 0 {
		m.text = letter(t.colors.index(l))
	} else if share, ok := t.heat(p); ok {
		m = heatMark(share)
	} else if !t.open(p) {
		m.text, m.tint.text = "", ansiColor(paper)
		if !t.out.ansi {
			fill = "▒"
		}
	}
	if top, ok := t.marks[p]; ok {
		top.tint = cmp.Or(top.tint, m.tint)
		m, fill = top, " "
	}
	if t.Text != nil && t.Text.At(p) != "" {
		m.text, fill = printable(t.Text.At(p)), " "
	}
	return m, fill
}

func (t *terminal) writeCells() {
	t.placeMarks()
	walls := t.Graph.Walls != nil
	for y := range t.size.Y {
		if walls {
			t.writeWallsAbove(y)
			t.writeWallWest(image.Pt(0, y), " ", t.floor(image.Pt(0, y)))
		}
		if t.hex {
			t.out.write(strings.Repeat(" ", y*(t.field+1)/2), tint{})
		}
		for x := range t.size.X {
			t.writeCell(image.Pt(x, y))
		}
		t.out.endLine()
	}
	if walls {
		t.writeWallsAbove(t.size.Y)
	}
}

// writeCell writes a cell's field and the column after it.
func (t *terminal) writeCell(p image.Point) {
	m, fill := t.cell(p)
	before, after := fill, fill
	if m.west {
		before = "═"
	}
	if m.east {
		after = "═"
	}
	// Columns of numbers read best flush right, and rooms with their contents centered.
	spare := t.field - columns(m.text)
	left := spare
	if t.Graph.Walls != nil || t.hex {
		left = (spare + 1) / 2
	}
	t.out.write(strings.Repeat(before, left)+m.text+strings.Repeat(after, spare-left), m.tint)
	t.writeWallWest(p.Add(image.Pt(1, 0)), after, m.tint)
}

// writeWallWest writes the wall west of p, or else the given gap.
func (t *terminal) writeWallWest(p image.Point, gap string, gapTint tint) {
	if t.wallWest(p) {
		gap, gapTint = "│", wallTint
	}
	t.out.write(gap, gapTint)
}

// junctions is indexed by the walls that leave a corner, as a [grid.Walls].
var junctions = strings.Split(" ╴╵┘╶─└┴╷┐│┤┌┬├┼", "")

// writeWallsAbove writes the line between rows y-1 and y.
func (t *terminal) writeWallsAbove(y int) {
	for x := range t.size.X + 1 {
		p := image.Pt(x, y)
		arms := 0
		for bit, walled := range []bool{
			t.wallNorth(image.Pt(x-1, y)), t.wallWest(image.Pt(x, y-1)), t.wallNorth(p), t.wallWest(p),
		} {
			if walled {
				arms |= 1 << bit
			}
		}
		if arms == 0 {
			t.out.write(" ", t.floor(p))
		} else {
			t.out.write(junctions[arms], wallTint)
		}
		if t.wallNorth(p) {
			t.out.write(strings.Repeat("─", t.field), wallTint)
		} else if x < t.size.X {
			t.out.write(strings.Repeat(" ", t.field), t.floor(p))
		}
	}
	t.out.endLine()
}

// floor returns the tint of the cell nearest to p, without its marks, for the
// gaps between cells where no wall stands.
func (t *terminal) floor(p image.Point) tint {
	if c, ok := t.paint(image.Pt(min(p.X, t.size.X-1), min(p.Y, t.size.Y-1)), t.colors); ok {
		return tintOf(ink, c)
	}
	return tintOf(ink, openColor)
}
