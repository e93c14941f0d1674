// Package feature classifies a grid.Graph for the choice of an engine.
//
// An engine declares the features that it supports, and serves a graph whose own
// are [Set.Within] those. So a new feature turns every fast path off, until
// someone teaches an engine about it.
package feature

import (
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
)

// A Set is a set of features.
type Set uint16

// A graph has exactly one of the features from Four to OneWayMoves. They are in
// the order of step.Kind.
const (
	Four Set = 1 << iota
	Eight
	EightNoCut
	Hex
	Knight
	TwoWayMoves // any other moves, each with its opposite
	OneWayMoves // some move lacks its opposite

	NoMask // Open is nil
	Walls
	WrapX
	WrapY
	Allow
)

// Groups of features.
const (
	Adjacent = Four | Eight | EightNoCut | Hex // moves to the cells that touch
	AnyMoves = Adjacent | Knight | TwoWayMoves | OneWayMoves
	Wrap     = WrapX | WrapY

	// TwoWay is all that treats a step and its reverse alike. A graph that is
	// not within it may have one-way steps.
	TwoWay = AnyMoves&^OneWayMoves | NoMask | Walls | Wrap
)

// Of returns the features of g, which need not be valid. Those of a plain mask
// are just its moves: a knight's is Of(g) == Knight.
func Of(g grid.Graph) Set {
	return OfMoves(g.Moves) |
		NoMask.when(g.Open == nil) |
		Walls.when(g.Walls != nil) |
		WrapX.when(g.WrapX) |
		WrapY.when(g.WrapY) |
		Allow.when(g.Allow != nil)
}

// OfMoves returns the one feature that describes moves.
func OfMoves(moves grid.Neighborhood) Set { return 1 << raw.Kind(&moves) }

// Within reports whether s has no feature beyond those supported.
func (s Set) Within(supported Set) bool { return s&^supported == 0 }

// Has reports whether s has any of the features of t.
func (s Set) Has(t Set) bool { return s&t != 0 }

func (s Set) when(present bool) Set {
	if present {
		return s
	}
	return 0
}
