package render

import (
	"image"
	"image/color"
	"math"

	"example.com/gridsearch.git/grid"
)

// heatStops are evenly spaced in the OKLCh color space: lightness rises from 0.52 to
// 0.92 and hue turns from 290° to 100°, at a chroma of 0.12. So equal steps in value
// look equal, and even the first color is lighter than a closed cell.
var heatStops = []color.RGBA{
	rgb(0x695ba9), rgb(0x5674be), rgb(0x388dc8), rgb(0x07a6c7), rgb(0x16bbbc),
	rgb(0x54cdaa), rgb(0x8dda97), rgb(0xc4e288), rgb(0xf7e785),
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// finiteRange returns the least and the greatest finite value of heat, which may be nil.
func finiteRange(heat *grid.Grid[float64]) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	if heat == nil {
		return least, most
	}
	for _, v := range heat.All() {
		if finite(v) {
			least, most = min(least, v), max(most, v)
		}
	}
	return least, most
}

// heat returns the place of p on the ramp, from 0 to 1, if Heat is finite there.
func (cp *checkedPicture) heat(p image.Point) (share float64, ok bool) {
	if cp.Heat == nil || !finite(cp.Heat.At(p)) {
		return 0, false
	}
	switch v, span := cp.Heat.At(p), cp.mostHeat-cp.leastHeat; {
	case span == 0:
		return 0, true
	case finite(span):
		return (v - cp.leastHeat) / span, true
	default: // halves cannot overflow
		return (v/2 - cp.leastHeat/2) / (cp.mostHeat/2 - cp.leastHeat/2), true
	}
}

// heatMark returns the digit for a place on the ramp, on its color.
func heatMark(share float64) mark {
	text := ink
	if share < 0.2 {
		text = paper
	}
	return mark{text: string('0' + min(rune(10*share), 9)), tint: tintOf(text, ramp(heatStops, share))}
}
