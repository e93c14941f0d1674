package render

import (
	_ "embed"
	"image"
	"strings"
	"sync"
)

// The standard library has no font, so font.txt draws one: the characters from
// space to DEL, sixteen to a band, as dots that are joined into strokes.
//
//	.###.       ___
//	#...#      /   \
//	#####  ->  |---|
//	#...#      |   |
//
//go:embed font.txt
var fontSheet string

// Sizes in dots.
const (
	glyphPitch = 6 // five columns and a gap
	capHeight  = 7
	bandHeight = 10 // with two rows for descenders, and a gap
	bandGlyphs = 16
)

// missing is the character whose glyph, a box, stands for all that have none.
const missing = 0x7f

// arrows holds the direction of each arrow that has a glyph.
var arrows = map[rune]image.Point{
	'←': {-1, 0}, '↑': {0, -1}, '→': {1, 0}, '↓': {0, 1}, '↖': {-1, -1}, '↗': {1, -1}, '↘': {1, 1}, '↙': {-1, 1},
}

// arrow returns a shaft through the middle of a capital's place, and two barbs.
func arrow(along image.Point) [][2]image.Point {
	middle, across := image.Pt(glyphPitch/2-1, capHeight/2), image.Pt(-along.Y, along.X)
	half, barb := 4, 4 // in steps, and in half steps
	if along.X != 0 && along.Y != 0 {
		half, barb = 3, 3
	}
	tip := middle.Add(along.Mul(half))
	return [][2]image.Point{
		{tip, middle.Sub(along.Mul(half))},
		{tip, tip.Sub(along.Add(across).Mul(barb).Div(2))},
		{tip, tip.Sub(along.Sub(across).Mul(barb).Div(2))},
	}
}

// glyph returns the strokes of a character.
func glyph(c rune) [][2]image.Point {
	if along, ok := arrows[c]; ok {
		return arrow(along)
	}
	if c < ' ' || c > missing {
		c = missing
	}
	return glyphs()[c-' ']
}

var glyphs = sync.OnceValue(func() [][][2]image.Point {
	rows := strings.Split(fontSheet, "\n")
	all := make([][][2]image.Point, missing+1-' ')
	for i := range all {
		origin := image.Pt(i%bandGlyphs*glyphPitch, i/bandGlyphs*bandHeight)
		all[i] = joinDots(func(p image.Point) bool {
			p = p.Add(origin)
			return p.X >= 0 && p.Y < len(rows) && p.X < len(rows[p.Y]) && rows[p.Y][p.X] == '#'
		})
	}
	return all
})

// joinDots joins dots that share a side, and those that share only a corner.
func joinDots(dot func(image.Point) bool) (strokes [][2]image.Point) {
	for y := range bandHeight - 1 {
		for x := range glyphPitch - 1 {
			p := image.Pt(x, y)
			if !dot(p) {
				continue
			}
			strokes = append(strokes, [2]image.Point{p, p})
			for _, q := range []image.Point{{x + 1, y}, {x, y + 1}, {x - 1, y + 1}, {x + 1, y + 1}} {
				straight := q.X == x || q.Y == y
				if dot(q) && (straight || !dot(image.Pt(q.X, y)) && !dot(image.Pt(x, q.Y))) {
					strokes = append(strokes, [2]image.Point{p, q})
				}
			}
		}
	}
	return strokes
}
