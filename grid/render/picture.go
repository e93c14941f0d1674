// Package render draws boards, and what searches find on them, as terminal
// text, as images and as SVG.
//
// Fill in the layers of a [Picture] that you have, and ask for the form that
// you want:
//
//	board := grid.Graph{Open: grid.FullMask(50, 50), Moves: grid.Knight}
//	tour, err := backtrack.FindClosedTour(ctx, board, nil)
//	...
//	err = render.Picture{Graph: board, Path: tour, Closed: true}.Save("tour.png")
//
// Pictures are for people to look at. Their colors, symbols and sizes may
// change from one release to the next.
package render

import (
	"fmt"
	"image"
	"math"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/step"
	"example.com/gridsearch.git/internal/work/budget"
)

// ErrTooLarge reports a picture past the limit of the form asked for. It comes
// wrapped with the size and the limit. The ErrTooLarge of packages backtrack and
// route is the same value.
var ErrTooLarge = budget.ErrTooLarge

// A Picture is a board with layers on it, each drawn over those listed before
// it. Any layer may be left out, but Under, Graph, Heat, Labels, Highlight or Text
// must give the board its size, and those that are given must agree.
//
// Drawing changes nothing that a Picture refers to. A point off the board is an
// error that wraps [grid.ErrOutside], and an invalid Graph one that wraps
// [grid.ErrInvalidGraph]. Nothing is written in either case.
type Picture struct {
	// Under is a photo or terrain with a pixel for each cell, the first at the
	// top left of its bounds. Open cells show it as it is, while closed cells,
	// Heat, Labels and Highlight tint it. The later layers are opaque. Where Under
	// is transparent, it is white, but the values of an [image.Alpha] are grays.
	// Terminal text takes its size and leaves it out.
	// With 2³¹ pixels or more, as in an [image.Uniform], the error wraps [ErrTooLarge].
	Under image.Image

	// Graph is the board: its open cells are light, the others dark, and its
	// walls are drawn. With [grid.Hex] moves the cells are hexagons. With WrapX
	// or WrapY, a step across an edge leaves there and comes in opposite. Allow
	// is not shown. To draw a mask m, use grid.Graph{Open: m}.
	Graph grid.Graph

	// Heat is a field, such as costs or heights. Each finite value gets a color
	// from a perceptually even ramp: violet for the least, through blue and green,
	// to yellow for the greatest. If all are equal, all are violet. A cell that is
	// infinite or NaN is left clear. In text, the ramp is the digits 0 to 9.
	Heat *grid.Grid[float64]

	// Labels gives a color to each cell that is not 0, one color for each
	// value. Values that touch, even at a corner, get clearly different
	// colors; there are ten, which is enough if each value is one connected
	// region of a flat board. Values that do not touch may share a color.
	Labels *grid.Grid[int32]

	// Highlight is a set of cells, such as those that a search reached. It is
	// drawn as one more label.
	Highlight *grid.Mask

	// Dominoes are pairs of cells, each drawn as one tile. They need not adjoin.
	Dominoes [][2]image.Point

	// Tiles are sets of cells, each drawn as one piece, as Dominoes are. Those
	// that touch get different colors. The cells of one need not adjoin.
	Tiles [][]image.Point

	// Path is a route or a tour, drawn as a line that runs from blue at its
	// first cell to red at its last, with a white edge that sets it off from any
	// color. Closed joins the last to the first.
	Path   []image.Point
	Closed bool

	// Pieces are drawn as discs. On a large board they are wider than their
	// cells, as far as their number leaves room.
	Pieces []image.Point

	// Text is a short caption for each cell. It is never taken as markup or as
	// terminal escapes: what cannot be printed is shown as a symbol, such as ␛.
	Text *grid.Grid[string]

	// CellSize is the width of a cell in pixels, in an image or SVG.
	// If it is 0, it is chosen to suit the board.
	CellSize int

	// Columns is the widest that terminal text may be. If it is 0, it is 1000.
	Columns int

	_ struct{}
}

// A checkedPicture is a Picture whose layers agree.
type checkedPicture struct {
	Picture
	size  image.Point
	hex   bool
	steps []image.Point // Graph.Moves

	leastHeat, mostHeat float64 // the ends of the ramp
}

func (p Picture) check() (*checkedPicture, error) {
	size, err := p.size()
	if err != nil {
		return nil, err
	}
	if p.CellSize < 0 || p.Columns < 0 {
		return nil, fmt.Errorf("render: CellSize is %d and Columns is %d; neither may be negative", p.CellSize, p.Columns)
	}
	inside := func(layer string, i int, cells ...image.Point) {
		for _, c := range cells {
			if err == nil && !c.In(image.Rectangle{Max: size}) {
				err = fmt.Errorf("render: %s[%d] is at %v on a %dx%d board: %w", layer, i, c, size.X, size.Y, grid.ErrOutside)
			}
		}
	}
	for i, d := range p.Dominoes {
		inside("Dominoes", i, d[0], d[1])
	}
	for i, cells := range p.Tiles {
		inside("Tiles", i, cells...)
	}
	for i, c := range p.Path {
		inside("Path", i, c)
	}
	for i, c := range p.Pieces {
		inside("Pieces", i, c)
	}
	if err != nil {
		return nil, err
	}
	if p.Highlight != nil {
		p.Labels = p.highlighted()
	}
	if size.X == 0 || size.Y == 0 {
		size = image.Point{}
	}
	cp := &checkedPicture{Picture: p, size: size, hex: p.Graph.Moves.Equal(grid.Hex), steps: p.Graph.Moves.Steps()}
	cp.leastHeat, cp.mostHeat = finiteRange(p.Heat)
	return cp, nil
}

// highlighted returns a copy of the labels with a new value for the highlight.
func (p Picture) highlighted() *grid.Grid[int32] {
	size := p.Highlight.Bounds().Max
	labels, used := grid.New[int32](size.X, size.Y), map[int32]bool{}
	if p.Labels != nil {
		for c, l := range p.Labels.All() {
			labels.Set(c, l)
			used[l] = true
		}
	}
	spare := int32(1)
	for used[spare] {
		spare++
	}
	for c := range p.Highlight.All() {
		labels.Set(c, spare)
	}
	return labels
}

func (p Picture) hasGraph() bool { return p.Graph.Open != nil || p.Graph.Walls != nil }

// size returns the size on which the layers agree.
func (p Picture) size() (image.Point, error) {
	type layer struct {
		name string
		size image.Point
	}
	var layers []layer
	if p.Under != nil {
		bounds := p.Under.Bounds()
		size := vecOf(bounds.Max).sub(vecOf(bounds.Min))   // an int might overflow
		if max(size.x, 1)*max(size.y, 1) > math.MaxInt32 { // TestLargestUnder
			return image.Point{}, fmt.Errorf("render: %w: Under is %.0fx%.0f pixels, and the limit is %d; crop it to the board",
				ErrTooLarge, size.x, size.y, math.MaxInt32)
		}
		layers = append(layers, layer{"Under", image.Pt(int(max(size.x, 0)), int(max(size.y, 0)))})
	}
	if p.hasGraph() {
		if err := p.Graph.Validate(); err != nil {
			return image.Point{}, fmt.Errorf("render: %w", err)
		}
		layers = append(layers, layer{"Graph", p.Graph.Bounds().Max})
	}
	if p.Heat != nil {
		layers = append(layers, layer{"Heat", p.Heat.Bounds().Max})
	}
	if p.Labels != nil {
		layers = append(layers, layer{"Labels", p.Labels.Bounds().Max})
	}
	if p.Highlight != nil {
		layers = append(layers, layer{"Highlight", p.Highlight.Bounds().Max})
	}
	if p.Text != nil {
		layers = append(layers, layer{"Text", p.Text.Bounds().Max})
	}
	if len(layers) == 0 {
		return image.Point{}, fmt.Errorf("render: %w: it has no Open or Walls, and no other layer gives the board a size", grid.ErrInvalidGraph)
	}
	first := layers[0]
	for _, l := range layers[1:] {
		if l.size != first.size {
			return image.Point{}, fmt.Errorf("render: %s is %dx%d but %s is %dx%d",
				first.name, first.size.X, first.size.Y, l.name, l.size.X, l.size.Y)
		}
	}
	return first.size, nil
}

func (cp *checkedPicture) open(p image.Point) bool {
	return cp.Graph.Open == nil || cp.Graph.Open.Has(p)
}

func (cp *checkedPicture) label(p image.Point) int32 {
	if cp.Labels == nil {
		return 0
	}
	return cp.Labels.At(p)
}

// hasMarks reports whether there is more to draw than the colors of cells.
func (cp *checkedPicture) hasMarks() bool {
	return cp.Graph.Walls != nil || cp.Text != nil || len(cp.Dominoes)+len(cp.Tiles)+len(cp.Path)+len(cp.Pieces) > 0
}

// wrap brings p back onto the board along the axes that wrap.
func (cp *checkedPicture) wrap(p image.Point) image.Point {
	var period image.Point
	if cp.Graph.WrapX {
		period.X = cp.size.X
	}
	if cp.Graph.WrapY {
		period.Y = cp.size.Y
	}
	return step.WrapPoint(p, period)
}

// wallWest reports whether a wall stands on the west side of p, noted on either
// side of it. p may be one column past the board, or anywhere off it.
func (cp *checkedPicture) wallWest(p image.Point) bool {
	return p.Y >= 0 && p.Y < cp.size.Y && p.X >= 0 && p.X <= cp.size.X &&
		(cp.notes(p, grid.West) || cp.notes(p.Sub(image.Pt(1, 0)), grid.East))
}

// wallNorth is like wallWest for the north side.
func (cp *checkedPicture) wallNorth(p image.Point) bool {
	return p.X >= 0 && p.X < cp.size.X && p.Y >= 0 && p.Y <= cp.size.Y &&
		(cp.notes(p, grid.North) || cp.notes(p.Sub(image.Pt(0, 1)), grid.South))
}

func (cp *checkedPicture) notes(p image.Point, side grid.Walls) bool {
	if cp.Graph.Walls == nil {
		return false
	}
	walls, _ := cp.Graph.Walls.Get(cp.wrap(p))
	return walls&side != 0
}

// move returns the offset that leads from p to q. On a wrapped board that is a
// move of the graph if one fits, and otherwise the shortest way round.
func (cp *checkedPicture) move(p, q image.Point) image.Point {
	d := q.Sub(p)
	if !cp.Graph.WrapX && !cp.Graph.WrapY {
		return d
	}
	wrapped, found := d, false
	for _, move := range cp.steps {
		if move == d {
			return d
		}
		if !found && cp.wrap(p.Add(move)) == q {
			wrapped, found = move, true
		}
	}
	if found {
		return wrapped
	}
	half := cp.size.Div(2)
	return cp.wrap(d.Add(half)).Sub(half)
}
