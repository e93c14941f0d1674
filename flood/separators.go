package flood

// Every separator lies on any one route, so the search takes a shortest one and
// looks for ways round its cells. From each cell of the route in turn, it floods
// the cells off the route that are still unmarked, and notes the farthest cell of
// the route that it comes back to. A cell is a separator unless an earlier flood has passed it:
//
//	. . . # #      The flood from S comes back at b, and passes a.
//	S a b c G      So the separators are S, b, c and G.

import (
	"image"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/steps/stepper"
)

// Separators returns the cells that every route from the start to any of the goals
// passes, ends included: where a tower would shut the way. It is empty if there is no
// route. One-way steps are followed forwards only. A route to one goal is enough, so
// to keep several places all in reach, call it for each and join the results with Or.
//
// With both [grid.EightNoCut] and Allow, closing some other cell can shut the way
// too, by ending a diagonal that passes its corner.
//
// Its needs and its errors are those of [Distances], for the goals as for the start.
func Separators(g grid.Graph, from image.Point, goals ...image.Point) (*grid.Mask, error) {
	if err := checkStarts(&g, "start", []image.Point{from}); err != nil {
		return nil, err
	}
	if err := checkStarts(&g, "goal", goals); err != nil {
		return nil, err
	}
	g, size := withoutNeedlessDiagonals(g), g.Bounds().Max
	field, err := Distances(g, from)
	if err != nil {
		return nil, err
	}
	separators, route := grid.NewMask(size.X, size.Y), field.Path(field.nearest(goals))

	// A flood stops at marked cells. Those of the route and the goals are its ends.
	ends := grid.NewMask(size.X, size.Y)
	for _, cells := range [][]image.Point{route, goals} {
		for _, p := range cells {
			ends.Set(p, true)
		}
	}
	s, isEnd, marked := stepper.Sized(g, size), raw.Plane(ends), raw.Plane(ends.Clone())
	var level, near []image.Point
	farthest := 0 // along the route
	for k, p := range route {
		separators.Set(p, farthest == k)
		for level = append(level, p); len(level) > 0 && k < len(route)-1; {
			near = near[:0]
			for _, p := range level {
				near = s.Append(near, p)
			}
			level = level[:0]
			for _, q := range near {
				switch {
				case !marked.Has(q.X, q.Y):
					marked.Set(q.X, q.Y)
					level = append(level, q)
				case isEnd.Has(q.X, q.Y):
					steps, _ := field.At(q)
					if steps >= len(route) || route[steps] != q {
						return separators, nil // another goal, so no later cell is on every route
					}
					farthest = max(farthest, steps)
				}
			}
		}
	}
	return separators, nil
}

// nearest returns the cell with the fewest steps, or one outside the grid if none was reached.
func (f *Field) nearest(cells []image.Point) image.Point {
	best, least := image.Pt(-1, -1), -1
	for _, p := range cells {
		if steps, ok := f.At(p); ok && (least < 0 || steps < least) {
			best, least = p, steps
		}
	}
	return best
}
