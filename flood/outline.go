package flood

import (
	"image"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/feature"
)

// Outline returns the border of the component id as closed rings: the outer one
// first, and then one for each hole. It follows the graph's moves, so cells that
// a diagonal step joins lie in one ring. Use it to draw or walk round a
// component, or to count its holes. For GIS and geometry libraries, which reject
// a ring that touches itself, use [Labels.Polygons].
//
// The points are corners of cells, as those of an [image.Rectangle] are, so the
// lone cell (2,3) gives (2,3) (3,3) (3,4) (2,4). A ring lists only the corners
// where it turns, and does not repeat its first. It keeps the component on its
// right, which as the grid is drawn makes an outer ring clockwise and a hole
// counterclockwise. Where two cells meet only at a corner, rings touch or a ring
// touches itself, but none crosses.
//
// Cells are squares here, even under [grid.Hex], and walls are not traced. A
// component in pieces, as leaps or a seam can make it, has an outer ring for each.
//
// It costs no more than [Labels.Cells], and memory linear in the length of the rings.
func (l *Labels) Outline(id int) [][]image.Point {
	t := l.tracer(id)
	defer tracers.Put(t)
	t.link(func(p pinch) bool { return l.joinsAt(t, p) })
	var rings [][]image.Point
	t.eachRing(func(ring []image.Point, _ int) { rings = append(rings, ring) })
	return rings
}

// joinsAt reports whether an outline passes from one cell of a pinch to the other.
//
// Where walls or the caller's own moves would decide, a corner joins only cells that
// no chain of sides does, which is enough to give them one outer ring.
func (l *Labels) joinsAt(t *tracer, p pinch) bool {
	switch f := l.features; {
	case f.Has(feature.Four | feature.Knight):
		return false
	case f.Has(feature.Eight):
		return true
	case f.Has(feature.Hex):
		return !p.falling
	case f.Has(feature.EightNoCut):
		// The other two cells may be open, and in other components.
		west, east := p.at.Y-1, p.at.Y
		if p.falling {
			west, east = east, west
		}
		uncut := l.table.Open.Has(p.at.X-1, west) && l.table.Open.Has(p.at.X, east)
		return uncut && (!f.Has(feature.Walls) || !t.samePart(p))
	}
	if p.falling {
		return l.diagonals.falling && !t.samePart(p)
	}
	return l.diagonals.rising && !t.samePart(p)
}

// diagonals says which ways a neighborhood steps across a corner.
type diagonals struct{ falling, rising bool }

// ownDiagonals returns those of moves that are not predefined.
func ownDiagonals(f feature.Set, moves grid.Neighborhood) (d diagonals) {
	if f.Has(feature.Four | feature.Eight | feature.EightNoCut | feature.Hex | feature.Knight) {
		return d
	}
	for _, s := range raw.Steps(&moves) {
		d.falling = d.falling || s == image.Pt(1, 1) || s == image.Pt(-1, -1)
		d.rising = d.rising || s == image.Pt(1, -1) || s == image.Pt(-1, 1)
	}
	return d
}

// Polygons returns the component id as a multipolygon that is valid by the rules
// of the Open Geospatial Consortium's Simple Features, which GIS tools check. It
// has a polygon for each four-connected part of the component, in reading order
// of their first cells. A polygon is a shell, and then a ring for each hole.
//
// No ring touches itself, and two rings meet only at corners. The result depends
// on the cells alone, not on the moves, walls or seams that joined them.
//
// Corners, directions and cost are those of [Labels.Outline]. So for WKT or
// GeoJSON, repeat each ring's first point at its end.
func (l *Labels) Polygons(id int) [][][]image.Point {
	t := l.tracer(id)
	defer tracers.Put(t)
	t.findParts()
	// Joining two cells of one part at a corner closes a loop of that part, with a
	// gap on each side of it. So no ring comes to that corner twice.
	t.link(t.samePart)
	var polygons [][][]image.Point
	t.eachRing(func(ring []image.Point, span int) {
		part := t.part[span]
		if part == len(polygons) {
			polygons = append(polygons, nil)
		}
		polygons[part] = append(polygons[part], ring)
	})
	return polygons
}
