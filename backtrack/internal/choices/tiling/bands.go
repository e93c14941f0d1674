package tiling

// Some tiles, such as the T-tetromino, fit together in so few ways that a wrong start shows
// only many rows later. On a narrow band a walk remembers its way through them all.

import (
	"image"
	"math"

	"example.com/gridsearch.git/internal/work/budget"
)

// maxBand is the most rows in a band. A walk takes time exponential in that. TestEachSearchIsNeeded has a wider board.
const maxBand = 12

// findBanded cuts the board into bands of rows that each have a tiling, the narrowest
// first. It does not count the tiles until the end, and returns nil if they are then wrong.
func (p *Problem) findBanded() []Placed {
	type band struct {
		top, bottom int
		tiles       []Placed
	}
	b, size := p.budget, p.board.Bounds().Size()
	unlimited := budget.Make[Tile](b, len(p.tiles))
	for i, t := range p.tiles {
		unlimited[i] = Tile{Shape: t.Shape, Max: min(t.Max, 1) * math.MaxInt, Symmetries: t.Symmetries}
	}
	bands, tried := []band{{}}, budget.Make[bool](b, size.Y+1) // as the bottom of a band
	for len(bands) > 0 {
		last := &bands[len(bands)-1]
		last.bottom++
		if last.bottom > min(last.top+maxBand, size.Y) {
			bands = bands[:len(bands)-1]
			continue
		}
		if tried[last.bottom] {
			continue
		}
		part := paid(b, p.board.Crop(image.Rect(0, last.top, size.X, last.bottom)))
		if p.transposed {
			part = paid(b, part.Transpose())
		}
		narrow := New(b, part, unlimited)
		narrow.origin = narrow.origin.Add(p.origin).Add(p.shownAt(image.Pt(0, last.top)))
		if narrow.impossible {
			continue
		}
		w := narrow.newWalk()
		if w.next(math.MaxInt64) != tiled {
			continue
		}
		last.tiles = narrow.kept(w.moves())
		if last.bottom == size.Y {
			var all []Placed
			for _, band := range bands {
				all = append(budget.Grow(b, all, len(band.tiles)), band.tiles...)
			}
			return p.ifCountsHold(all)
		}
		tried[last.bottom] = true
		bands = budget.Append(b, bands, band{top: last.bottom, bottom: last.bottom})
	}
	return nil
}

// ifCountsHold returns laid if it uses each tile the right number of times, or else nil.
func (p *Problem) ifCountsHold(laid []Placed) []Placed {
	used := budget.Make[int](p.budget, len(p.tiles))
	for _, piece := range laid {
		used[piece.Tile]++
	}
	for i, t := range p.tiles {
		if used[i] < t.Min || used[i] > t.Max {
			return nil
		}
	}
	return laid
}
