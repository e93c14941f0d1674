package render

import (
	"image"
	"image/color"
	"maps"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/pixel"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
	paper       = rgb(0xffffff)
	ink         = rgb(0x1d2433)
	openColor   = rgb(0xf6f2e9)
	darkSquare  = rgb(0xe4dccb) // of a chessboard
	closedColor = rgb(0x343d52)
	ruleColor   = color.RGBA{0x08, 0x09, 0x0d, 0x24} // translucent, so that it suits any cell

	// The labels' colors are all light enough to carry ink. TestMoreLabelsThanColors
	// has more touching labels than there are colors.
	palette = [...]color.RGBA{
		rgb(0x5aa9f0), rgb(0xffa23e), rgb(0x5cc26b), rgb(0xf2665e), rgb(0xa98aea),
		rgb(0xf7e05a), rgb(0x4fd8d2), rgb(0xfba6d2), rgb(0xb58a63), rgb(0xc3ec96),
	}

	// A path's colors are all dark enough to show on labels.
	pathStops = []color.RGBA{rgb(0x1668c9), rgb(0x7a3bb8), rgb(0xd62f4b)}
)

// ramp returns the color at t, from 0 to 1, along evenly spaced stops.
func ramp(stops []color.RGBA, t float64) color.RGBA {
	t *= float64(len(stops) - 1)
	i := min(int(t), len(stops)-2)
	return over(stops[i], stops[i+1], t-float64(i))
}

func pathColor(t float64) color.RGBA { return ramp(pathStops, t) }

// over lays top on bottom where it covers that share of a pixel.
func over(bottom, top color.RGBA, share float64) color.RGBA {
	s := uint32(share * 255)
	keep := 255 - uint32(top.A)*s/255
	mix := func(b, t uint8) uint8 { return uint8((uint32(b)*keep + uint32(t)*s) / 255) }
	return color.RGBA{mix(bottom.R, top.R), mix(bottom.G, top.G), mix(bottom.B, top.B), 255}
}

// A coloring holds the palette index of each label that touches another.
type coloring map[int32]int

// index returns the place in the palette of a label other than 0.
func (c coloring) index(label int32) int {
	if i, ok := c[label]; ok {
		return i
	}
	return int(uint32(label-1) % uint32(len(palette)))
}

// colorLabels gives touching labels different colors.
//
// A label with fewer neighbors than there are colors can be colored last,
// whatever they get. Setting it aside lowers its neighbors' counts, and so on;
// among connected regions of a plane, counting corners, some region always has
// at most seven neighbors, so this sets all of them aside.
func (cp *checkedPicture) colorLabels() coloring {
	neighbors := cp.touching()
	labels := slices.Sorted(maps.Keys(neighbors))
	left := make(map[int32]int, len(labels)) // neighbors not yet set aside
	var order []int32
	for _, l := range slices.Backward(labels) {
		left[l] = len(neighbors[l])
		if left[l] < len(palette) {
			order = append(order, l)
		}
	}
	for i := 0; i < len(order); i++ {
		for _, l := range neighbors[order[i]] {
			left[l]--
			if left[l] == len(palette)-1 {
				order = append(order, l)
			}
		}
	}
	for _, l := range labels {
		if left[l] >= len(palette) {
			order = append(order, l)
		}
	}
	colors := make(coloring, len(labels))
	for _, l := range slices.Backward(order) {
		colors[l] = colors.leastUsed(neighbors[l], colors.index(l))
	}
	return colors
}

// leastUsed returns the color that the fewest of labels have so far, the
// nearest after first if there is a choice.
func (c coloring) leastUsed(labels []int32, first int) int {
	var used [len(palette)]int
	for _, l := range labels {
		if i, ok := c[l]; ok {
			used[i]++
		}
	}
	best := first
	for n := range used {
		if i := (first + n) % len(used); used[i] < used[best] {
			best = i
		}
	}
	return best
}

// touching lists, for each label, the others that it meets at a side or corner.
func (cp *checkedPicture) touching() map[int32][]int32 {
	if cp.Labels == nil {
		return nil
	}
	ahead := []image.Point{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}
	if cp.hex {
		ahead = ahead[:3]
	}
	neighbors := map[int32][]int32{}
	met := map[[2]int32]bool{}
	for p, l := range cp.Labels.All() {
		if l == 0 {
			continue
		}
		for _, d := range ahead {
			m, ok := cp.Labels.Get(p.Add(d))
			if !ok {
				m, _ = cp.Labels.Get(cp.wrap(p.Add(d)))
			}
			if pair := [2]int32{min(l, m), max(l, m)}; m != 0 && m != l && !met[pair] {
				met[pair] = true
				neighbors[l] = append(neighbors[l], m)
				neighbors[m] = append(neighbors[m], l)
			}
		}
	}
	return neighbors
}

// paint returns the color that Labels, or else Heat, gives to p, if either does.
func (cp *checkedPicture) paint(p image.Point, colors coloring) (c color.RGBA, ok bool) {
	if l := cp.label(p); l != 0 {
		return palette[colors.index(l)], true
	}
	if share, ok := cp.heat(p); ok {
		return ramp(heatStops, share), true
	}
	return c, false
}

// cellColors returns a function that gives the color of a cell.
func (cp *checkedPicture) cellColors(colors coloring) func(image.Point) color.RGBA {
	if cp.Under != nil {
		return cp.tintedColors(colors)
	}
	chess := cp.Graph.Moves.Equal(grid.Knight)
	return func(p image.Point) color.RGBA {
		switch c, painted := cp.paint(p, colors); {
		case painted:
			return c
		case !cp.open(p):
			return closedColor
		case chess && (p.X+p.Y)%2 == 1:
			return darkSquare
		}
		return openColor
	}
}

// The shares of a label's or Heat's color, and of a closed cell's, in their mix with
// Under. TestLabelsStayApartOverAnyPhoto needs the first to be large.
const (
	paintTint  = 0.75
	closedTint = 0.6
)

// tintedColors is cellColors for a picture that has an Under.
func (cp *checkedPicture) tintedColors(colors coloring) func(image.Point) color.RGBA {
	origin, at := cp.Under.Bounds().Min, pixel.Reader(cp.Under)
	ground := paper
	if model := cp.Under.ColorModel(); model == color.AlphaModel || model == color.Alpha16Model {
		ground = rgb(0) // on white, these would be white throughout
	}
	return func(p image.Point) color.RGBA {
		r, g, b, a := at(origin.X+p.X, origin.Y+p.Y).RGBA()
		c := over(ground, color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}, 1)
		switch top, painted := cp.paint(p, colors); {
		case painted:
			return over(c, top, paintTint)
		case !cp.open(p):
			return over(c, closedColor, closedTint)
		}
		return c
	}
}

// dominoColor tells the directions apart, which makes a tiling easy to read.
func dominoColor(move image.Point) color.RGBA {
	switch {
	case move.Y == 0:
		return palette[1]
	case move.X == 0:
		return palette[0]
	}
	return palette[2]
}
