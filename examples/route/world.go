package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/flood/route"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

// A world is a map or a maze.
type world struct {
	input.Matrix
	maze        bool // its S and G are the start and the goal, not kinds of ground
	lostMargins bool // it is a maze that had blanks round it

	ashore, afloat router // for routes that start on land, and in water
	scaled         *world // the latest copy of another size
}

// A router is made by the first find that needs it.
type router struct {
	graph  grid.Graph
	finder *route.Finder
}

const (
	landCells   = ".GS"
	water       = 'W'
	openCells   = landCells + string(water)
	closedCells = "@OT"
)

// find returns a shortest route, or if there is none, a path with no cells and
// infinite length. Every call on one world must give the same moves.
func (w *world) find(moves grid.Neighborhood, from, to image.Point) (path route.Path, err error) {
	r, kind := w.routerFrom(from)
	if r.finder == nil {
		r.graph = grid.Graph{Open: grid.Select(w.Cells, []byte(kind)...), Moves: moves}
		r.finder, err = route.NewFinder(r.graph, nil)
		if err != nil {
			return path, err
		}
	}
	if r.graph.Open.Has(from) && r.graph.Open.Has(to) {
		path, err = r.finder.Find(from, to)
		if !errors.Is(err, route.ErrNoPath) {
			return path, err
		}
	}
	return route.Path{Cost: math.Inf(1)}, nil
}

// routerFrom returns the router for a start, and the kind of cells that are open to it.
// As in Moving AI's HOG2, land is closed to a route in water, and water to one on land.
func (w *world) routerFrom(start image.Point) (r *router, kind string) {
	if w.Cells.At(start) == water {
		return &w.afloat, string(water)
	}
	return &w.ashore, landCells
}

// maxClaimed is the most cells in a map that is scaled or a maze that is padded,
// since the input does not hold them all. TestBadScenarios passes it.
const maxClaimed = 1 << 26

// scaledTo returns the map at the given size. Each cell is that of the original
// under its top left corner, as in Moving AI's HOG2.
func (w *world) scaledTo(size image.Point) (*world, error) {
	own := w.Cells.Bounds().Max
	switch {
	case size == own:
		return w, nil
	case size == image.Pt(own.Y, own.X): // far more likely a slip than a wish to stretch it
		return nil, fmt.Errorf("the scenario is for a map %s, but this one is %s", dimensions(size), dimensions(own))
	case size.X > maxClaimed/size.Y:
		return nil, fmt.Errorf("the scenario is for a map %s, and the limit for scaling is %d cells", dimensions(size), maxClaimed)
	case w.scaled != nil && w.scaled.Cells.Bounds().Max == size:
		return w.scaled, nil
	}
	source := func(i, before, after int) int { return int(int64(i) * int64(before) / int64(after)) }
	cells := grid.New[byte](size.X, size.Y)
	for y := range size.Y {
		from, to := w.Cells.Row(source(y, own.Y, size.Y)), cells.Row(y)
		for x := range to {
			to[x] = from[source(x, own.X, size.X)]
		}
	}
	w.scaled = &world{Matrix: input.Matrix{Cells: cells}}
	return w.scaled, nil
}

func describe(path route.Path) string {
	if path.Cells == nil {
		return "no route"
	}
	return fmt.Sprintf("length %.4f, %s", path.Cost, input.Plural(len(path.Cells)-1, "step"))
}

func (w *world) picture(from, to image.Point, path route.Path) render.Picture {
	r, _ := w.routerFrom(from)
	return render.Picture{Graph: r.graph, Path: path.Cells, Pieces: []image.Point{from, to}}
}

// ends returns the start and the goal: those of the flags, or else of the maze.
func (w *world) ends(in *input.Reader, fromFlag, toFlag *image.Point) (from, to image.Point, err error) {
	if !w.maze && (fromFlag == nil || toFlag == nil) {
		return from, to, in.ErrorAt(1, errors.New("a map needs -from X,Y and -to X,Y; to run its scenarios, name only the .scen file"))
	}
	from, err = w.end(in, "start", fromFlag, 'S')
	if err == nil {
		to, err = w.end(in, "goal", toFlag, 'G')
	}
	return from, to, err
}

func (w *world) end(in *input.Reader, role string, given *image.Point, letter byte) (image.Point, error) {
	if given != nil {
		if err := w.check(role, *given); err != nil {
			if w.lostMargins {
				err = fmt.Errorf("%w; %s", err, marginHint)
			}
			return *given, in.ErrorAt(w.Lines[min(max(given.Y, 0), len(w.Lines)-1)], err)
		}
		return *given, nil
	}
	p, found, err := in.Only(w.Matrix, letter)
	if !found {
		return p, in.Wrap(fmt.Errorf("the maze that ends here has no %c for its %s", letter, role))
	}
	return p, err
}

// check returns an error unless p is an open cell.
func (w *world) check(role string, p image.Point) error {
	switch c, inside := w.Cells.Get(p); {
	case !inside:
		return fmt.Errorf("the %s %s is outside the map, which is %s", role, coordinates(p), dimensions(w.Cells.Bounds().Max))
	case strings.IndexByte(openCells, c) < 0:
		return fmt.Errorf("the %s %s is %w", role, coordinates(p), errClosed)
	}
	return nil
}

var errClosed = errors.New("not an open cell")

func dimensions(size image.Point) string { return fmt.Sprintf("%d wide and %d high", size.X, size.Y) }

func coordinates(p image.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }
