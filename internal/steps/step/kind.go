package step

import "image"

// A Kind classifies the moves of a grid.Neighborhood, once, when it is made.
type Kind uint8

// The kinds. Those before TwoWay are the predefined neighborhoods.
const (
	Four Kind = iota
	Eight
	EightNoCut
	Hex
	Knight
	TwoWay // any other moves, each with its opposite
	OneWay // some move lacks its opposite
)

// FourSteps are the moves of the zero grid.Neighborhood, in reading order.
var FourSteps = []image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}
