package flood

import "image"

// tileRows is the height of a tile. BenchmarkSmallFill and BenchmarkShortSearch
// set it, and TestSearchesCrossTiles crosses it.
const tileRows = 16

// A tileSet is a set of cells that takes memory only where it has any. It is a
// mask cut into tiles one word wide, each made on first use.
type tileSet struct {
	tiles map[image.Point]*[tileRows]uint64 // by the top left cell

	// A search mostly stays in one tile, and then needs no look-up.
	last       *[tileRows]uint64
	lastCorner image.Point
}

// word returns the word that holds p, whose coordinates are not negative.
func (s *tileSet) word(p image.Point) *uint64 {
	if corner := image.Pt(p.X&^63, p.Y&^(tileRows-1)); s.last == nil || corner != s.lastCorner {
		s.enter(corner)
	}
	return &s.last[p.Y&(tileRows-1)]
}

// add puts p in the set, and reports whether it is new there.
func (s *tileSet) add(p image.Point) bool {
	word, bit := s.word(p), uint64(1)<<(uint(p.X)&63)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (s *tileSet) enter(corner image.Point) {
	if s.tiles == nil {
		s.tiles = make(map[image.Point]*[tileRows]uint64)
	}
	s.last, s.lastCorner = s.tiles[corner], corner
	if s.last == nil {
		s.last = new([tileRows]uint64)
		s.tiles[corner] = s.last
	}
}

// words is the set as a region.
func (s *tileSet) words(yield func(image.Point, uint64) bool) {
	for corner, tile := range s.tiles {
		for dy, word := range tile {
			if word != 0 && !yield(image.Pt(corner.X, corner.Y+dy), word) {
				return
			}
		}
	}
}
