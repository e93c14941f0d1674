package route

import (
	"cmp"
	"image"
	"slices"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/internal/steps/feature"
)

// Smooth turns the cells of a route into waypoints, for a unit that can move at
// any angle. It keeps the ends, and as few of the others as a quick pass finds;
// that is not always the fewest, nor the shortest way.
//
// A straight line between the centers of two waypoints that were not next to each other in the route:
//
//   - touches only open cells, at a corner too, which is stricter than [grid.Mask.Sees];
//   - crosses no wall, and no side that Allow vetoes in its direction;
//   - touches no cell, but for its first, that is dearer than the cheapest of those
//     that the route entered between the two.
//
// Both ends of a step across a seam are waypoints, and so are those of any step that the
// map does not have, such as a portal's. Under moves other than [grid.Four], [grid.Eight] and
// [grid.EightNoCut], only straight runs merge.
//
// The result is a new slice. For a route of n steps to neighboring cells it takes O(n log n) time.
func (f *Finder) Smooth(cells []image.Point) []image.Point {
	var waypoints []image.Point
	stretch := make([]int, 0, len(cells)) // the places in cells since the last seam
	for k, p := range cells {
		stretch = append(stretch, k)
		if k+1 < len(cells) && f.hasStep(p, cells[k+1].Sub(p)) {
			continue
		}
		// A cell that is hidden does not hide all after it, so a second pass gains a little.
		for _, kept := range f.pullString(cells, f.pullString(cells, stretch)) {
			waypoints = append(waypoints, cells[kept])
		}
		stretch = stretch[:0]
	}
	return waypoints
}

// hasStep reports whether the move d can be taken from p, without crossing a seam.
func (f *Finder) hasStep(p, d image.Point) bool {
	return f.graph.Open.Has(p) && f.graph.Open.Has(p.Add(d)) && slices.Contains(f.ground.Stepper.Moves, d) && f.canCross(p, d)
}

// canCross reports whether nothing stops a unit that goes by d from the open cell p.
// Allow is asked only about the graph's own moves.
func (f *Finder) canCross(p, d image.Point) bool {
	q, ok := f.ground.Stepper.Take(p, d)
	return ok && (f.graph.Allow == nil || !slices.Contains(f.ground.Stepper.Moves, d) || f.graph.Allow(p, q))
}

// pullString keeps the first of some places in cells, and from each one kept, a far one
// to which the route can be cut short. It finds that by a galloping search, and overwrites places.
func (f *Finder) pullString(cells []image.Point, places []int) []int {
	kept := places[:1]
	for len(places) > 1 {
		seen, hidden := 1, len(places)
		for hidden-seen > 1 {
			next := (seen + hidden) / 2
			if hidden == len(places) {
				next = min(2*seen, len(places)-1)
			}
			if f.canCutShort(cells[places[0] : places[next]+1]) {
				seen = next
			} else {
				hidden = next
			}
		}
		places = places[seen:]
		kept = append(kept, places[0])
	}
	return kept
}

// canCutShort reports whether one line can take the place of some steps of a route.
func (f *Finder) canCutShort(cells []image.Point) bool {
	p, q := cells[0], cells[len(cells)-1]
	anyAngle, price, even := f.ground.Features.Has(feature.Four|feature.Eight|feature.EightNoCut), f.Cost(q), true
	for k := 1; k < len(cells) && (!anyAngle || f.ground.Costs != nil); k++ {
		if !anyAngle && cells[k].Sub(cells[k-1]) != cells[1].Sub(p) {
			return false
		}
		price, even = min(price, f.Cost(cells[k])), even && f.Cost(cells[k]) == price
	}
	if f.ground.Features.Has(feature.Hex) {
		return even // a run of hexagons touches no others
	}
	return f.lineIsClear(p, q, price)
}

// lineIsClear walks the supercover of the line between two open cells: all that it touches.
// It reports whether nothing stops it, and no cell after the first is dearer than price.
func (f *Finder) lineIsClear(p, q image.Point, price float64) bool {
	open, maskAlone := f.ground.Stepper.Open, f.ground.Costs == nil && !f.ground.Features.Has(feature.Walls|feature.Allow)
	enters := func(p, d image.Point) bool {
		return open.Has(p.X+d.X, p.Y+d.Y) && (maskAlone || f.canCross(p, d) && f.Cost(p.Add(d)) <= price)
	}
	dx, dy := int64(metric.Abs(q.X-p.X)), int64(metric.Abs(q.Y-p.Y))
	across, down := image.Pt(cmp.Compare(q.X, p.X), 0), image.Pt(0, cmp.Compare(q.Y, p.Y))
	// The line leaves p by a side if lead > 0, by the top or bottom if
	// lead < 0, and otherwise by a corner.
	for lead := dx - dy; p != q; {
		d := across.Add(down)
		switch {
		case lead > 0:
			d, lead = across, lead-2*dy
		case lead < 0:
			d, lead = down, lead+2*dx
		case enters(p, across) && enters(p, down) && enters(p.Add(across), down) && enters(p.Add(down), across):
			lead = 2 * (dx - dy)
		default:
			return false
		}
		if !open.Has(p.X+d.X, p.Y+d.Y) || !maskAlone && !enters(p, d) {
			return false
		}
		p = p.Add(d)
	}
	return true
}
