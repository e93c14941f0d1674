package tiling

// Two sums prove at once that many boards have no tiling. The tiles' areas add up to the
// board's. And on a checkerboard, a tile covers e more cells of one color than of the other
// wherever it lies, so the board's own excess is at most the sum of e for each copy.
// A search that lasts goes on to other colorings (colorings.go).

import "example.com/gridsearch.git/grid"

// refuted reports whether area or colors rule out every tiling, given the board's excess.
func (p *Problem) refuted(boardExcess int64) bool {
	slack := int64(p.slack())
	if slack < 0 {
		return true
	}
	var room, mostExcess, divisor int64 // the last divides every area that may fill the slack
	for _, k := range p.kinds {
		if k.min > k.max {
			return true
		}
		area := int64(k.area)
		optional := min(int64(k.max-k.min), slack/area)
		room += optional * area
		mostExcess += (int64(k.min) + optional) * k.excess
		for optional > 0 && area > 0 {
			divisor, area = area, divisor%area
		}
	}
	return room < slack || mostExcess < boardExcess || slack%max(divisor, 1) != 0
}

// excess returns how many more cells of m have one color than the other.
func (p *Problem) excess(m *grid.Mask) (n int64) {
	pace := p.budget.Pacer()
	for at := range m.All() {
		n += int64((at.X+at.Y)&1*2 - 1)
		pace.Tick(1)
	}
	return max(n, -n)
}
