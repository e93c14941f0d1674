package render

import (
	"image"
	"image/color"
	"math"
)

// A canvas is an image or an SVG document whose cells have been colored.
// Everything else is made of these two calls, so the two forms look alike.
type canvas interface {
	// line draws from a to b with round ends. If they are equal it is a disc.
	line(a, b vec, width float64, c color.RGBA)

	// text centers printable text in a cell of the given width.
	text(center vec, cell float64, s string, c, halo color.RGBA)
}

// drawMarks draws all the layers above the cells, from the bottom up.
func (l layout) drawMarks(c canvas) {
	l.drawRules(c)
	l.drawWalls(c)
	l.drawDominoes(c)
	l.drawTiles(c)
	l.drawPath(c)
	l.drawPieces(c)
	l.drawText(c)
}

// drawRules draws the thin lines between cells, if there is room for them.
func (l layout) drawRules(c canvas) {
	if l.cell < 10 || l.size.X == 0 { // TestDetailsNeedRoom
		return
	}
	if l.hex {
		for p := range l.cells {
			for i, corner := range hexCorners {
				// A shared side is drawn from its left or lower cell alone.
				if side := hexSides[i]; i < 3 || !p.Add(side).In(image.Rectangle{Max: l.size}) {
					next := hexCorners[(i+1)%len(hexCorners)]
					c.line(l.center(p).add(corner.scale(l.cell)), l.center(p).add(next.scale(l.cell)), l.cell/16, paper)
				}
			}
		}
		return
	}
	crisp := vec{0.5, 0.5} // the middle of a pixel
	for x := range l.size.X + 1 {
		c.line(l.corner(x, 0).add(crisp), l.corner(x, l.size.Y).add(crisp), 1, ruleColor)
	}
	for y := range l.size.Y + 1 {
		c.line(l.corner(0, y).add(crisp), l.corner(l.size.X, y).add(crisp), 1, ruleColor)
	}
}

// hexSides[i] leads across the side that starts at hexCorners[i].
var hexSides = [6]image.Point{{1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}}

// cells yields every cell in reading order.
func (cp *checkedPicture) cells(yield func(image.Point) bool) {
	for y := range cp.size.Y {
		for x := range cp.size.X {
			if !yield(image.Pt(x, y)) {
				return
			}
		}
	}
}

// corner returns the top left corner of a square cell.
func (l layout) corner(x, y int) vec { return l.pixel(vec{float64(x) - 0.5, float64(y) - 0.5}) }

// drawWalls gives the walls an edge where Under may be as dark as they are.
func (l layout) drawWalls(c canvas) {
	if l.Graph.Walls == nil || l.size.X == 0 {
		return
	}
	width := max(2*math.Round(l.cell/16), l.cell/8)
	if l.Under != nil {
		l.strokeWalls(c, width+min(width, 2), paper)
	}
	l.strokeWalls(c, width, ink)
}

// strokeWalls draws each straight stretch of wall as one line.
func (l layout) strokeWalls(c canvas, width float64, col color.RGBA) {
	drawAlong := func(from, along image.Point, length int, walled func(image.Point) bool) {
		start := from
		for i := range length + 1 {
			p := from.Add(along.Mul(i))
			if !walled(p) {
				if p != start {
					c.line(l.corner(start.X, start.Y), l.corner(p.X, p.Y), width, col)
				}
				start = p.Add(along)
			}
		}
	}
	for y := range l.size.Y + 1 {
		drawAlong(image.Pt(0, y), image.Pt(1, 0), l.size.X, l.wallNorth)
	}
	for x := range l.size.X + 1 {
		drawAlong(image.Pt(x, 0), image.Pt(0, 1), l.size.Y, l.wallWest)
	}
}

// drawStep joins two cells, in two parts if the step crosses a wrapped edge.
func (l layout) drawStep(c canvas, p, q image.Point, width float64, col color.RGBA) {
	l.drawMove(c, p, q, l.move(p, q), width, col)
}

// drawMove is drawStep for a known move.
func (l layout) drawMove(c canvas, p, q, move image.Point, width float64, col color.RGBA) {
	if p.Add(move) == q {
		c.line(l.center(p), l.center(q), width, col)
		return
	}
	c.line(l.center(p), l.exit(p, move), width, col)
	c.line(l.exit(q, move.Mul(-1)), l.center(q), width, col)
}

func (l layout) drawDominoes(c canvas) {
	if l.cell >= legibleCell {
		for _, d := range l.Dominoes {
			l.drawStep(c, d[0], d[1], 0.78*l.cell, ink)
		}
	}
	for _, d := range l.Dominoes {
		l.drawStep(c, d[0], d[1], 0.7*l.cell, dominoColor(l.move(d[0], d[1])))
	}
}

// side returns the longer side of the picture. A mark that must be found on a huge
// board keeps a share of it.
func (l layout) side() float64 { return max(l.extent.x, l.extent.y) }

// pathWidths returns the width of the path's line, without its edge and with it.
func (l layout) pathWidths() (line, edged float64) {
	line = l.cell / 4
	if len(l.Path) > 1 {
		// Leaps cross each other, and need a finer line than steps do.
		if move := vecOf(l.move(l.Path[0], l.Path[1])); move.dot(move) > 2 {
			line = l.cell / 10
		}
	}
	findable := max(1.5, l.side()/600)
	if len(l.Path)/16 >= max(l.size.X, l.size.Y) { // TestAWindingPathIsFiner
		// A winding path grows only until it covers a tenth of the board.
		room := l.cell * float64(l.size.X) * float64(l.size.Y) / 10 / float64(len(l.Path))
		line = max(line, min(findable, room))
		return line, 1.8 * line
	}
	line = max(line, findable)
	return line, line + max(2, 0.6*line, findable)
}

// drawPath draws a dark line over a wider light one. No color is close to both.
func (l layout) drawPath(c canvas) {
	n := len(l.Path)
	if n == 0 {
		return
	}
	width, edged := l.pathWidths()
	first, last, dot := l.center(l.Path[0]), l.center(l.Path[n-1]), max(l.cell/2, 5, l.side()/100)
	stroke := func(edge float64, colorAt func(t float64) color.RGBA) {
		const shades = 64 // few enough for SVG to group the steps by color; see TestPathsHaveFewShades
		for i := 1; i < n; i++ {
			l.drawStep(c, l.Path[i-1], l.Path[i], width+edge, colorAt(math.Round(shades*float64(i)/float64(n-1))/shades))
		}
		if l.Closed {
			l.drawStep(c, l.Path[n-1], l.Path[0], width+edge, colorAt(1))
		} else {
			c.line(last, last, dot+edge, colorAt(1))
			c.line(last, last, dot/2, paper)
		}
		c.line(first, first, dot+edge, colorAt(0))
	}
	stroke(edged-width, func(float64) color.RGBA { return paper })
	stroke(0, pathColor)
}

func (l layout) drawPieces(c canvas) {
	// Grown past their cells, all of them together cover under a tenth of the picture.
	room := math.Sqrt(l.extent.x * l.extent.y / 7 / float64(max(len(l.Pieces), 1)))
	size := max(l.cell, min(max(5, l.side()/60), room))
	disc, edge := 0.66*size, size/4
	if size == l.cell { // on one color, a finer edge will do
		edge = min(edge, max(2, size/10))
	}
	for _, p := range l.Pieces {
		c.line(l.center(p), l.center(p), disc+edge, paper)
	}
	for _, p := range l.Pieces {
		c.line(l.center(p), l.center(p), disc, ink)
	}
}

func (l layout) drawText(c canvas) {
	if l.Text == nil {
		return
	}
	onPiece := make(map[image.Point]bool, len(l.Pieces))
	for _, p := range l.Pieces {
		onPiece[p] = true
	}
	for p, s := range l.Text.All() {
		_, heated := l.heat(p)
		switch dark := !l.open(p) && l.label(p) == 0 && !heated; {
		case s == "":
		case onPiece[p]:
			c.text(l.center(p), 0.7*l.cell, printable(s), paper, ink)
		case dark:
			c.text(l.center(p), l.cell, printable(s), paper, closedColor)
		default:
			c.text(l.center(p), l.cell, printable(s), ink, openColor)
		}
	}
}
