package grid

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/gridsearch.git/internal/steps/step"
)

// A Neighborhood is the set of moves from a cell. The zero value is [Four].
// It cannot be changed once made.
type Neighborhood struct {
	// Package raw relies on the order of these fields.
	steps []image.Point // in reading order; nil is Four, and empty is no moves
	kind  step.Kind
	leaps bool // some move passes over a cell
}

var (
	// Four moves to the cells that share a side.
	Four Neighborhood

	// Eight moves to the cells that share a side or a corner, as a king does.
	Eight = Box(1, 1)

	// EightNoCut is Eight, but a diagonal step needs both cells beside it open.
	EightNoCut = Neighborhood{steps: Eight.steps, kind: step.EightNoCut}

	// Hex moves to the six cells round a hexagon, in axial coordinates: each row
	// lies half a cell to the right of the one above it, so the moves are those
	// of Four with (1,-1) and (-1,1). All six have length 1.
	//
	// Take a rectangular map of w columns and h rows, with the odd rows pushed
	// right. If it does not wrap, column c of row y is at x = c - y/2 + (h-1)/2,
	// on a grid that is (h-1)/2 wider; leave the two spare corners closed. With
	// WrapX it is at x = (c - y/2) mod w, from 0 to w-1, on a grid w wide with no
	// spare cells. That layout suits WrapY too only if h is a multiple of 2w.
	Hex = Neighborhood{steps: Offsets(append(Four.Steps(), image.Pt(1, -1), image.Pt(-1, 1))...).steps, kind: step.Hex}

	// Knight moves as the chess piece does. It is Leaper(1, 2).
	Knight = Leaper(1, 2)
)

// Leaper returns the moves of a cells along one axis and b along the other, in
// every direction. The signs and the order of a and b do not matter.
// Leaper(0, 1) is [Four], and Leaper(0, 0) has no moves.
// It panics as [Offsets] does.
func Leaper(a, b int) Neighborhood {
	return Offsets([]image.Point{{a, b}, {a, -b}, {-a, b}, {-a, -b}, {b, a}, {b, -a}, {-b, a}, {-b, -a}}...)
}

// maxBoxCells is a variable so that TestLargestBox can meet the limit with a small box.
var maxBoxCells = 1 << 26

// Box returns every move of up to rx cells across and ry cells down, either way.
// Box(1, 1) is [Eight], and Box(0, 0) has no moves. It is meant for [Mask.Grow]
// and [Mask.Shrink], which take a box whole; a search tries each move in turn.
//
// The moves take 16 bytes each. Box panics if rx or ry is negative, or if the box
// has more than 2²⁶ cells. Growing by Box(rx, 0) and then by Box(0, ry) gives the
// same mask as Box(rx, ry) does, with far fewer moves; so does shrinking.
func Box(rx, ry int) Neighborhood {
	if rx < 0 || ry < 0 {
		panic(fmt.Sprintf("grid: Box(%d, %d) has a negative radius", rx, ry))
	}
	if max(rx, ry) > maxBoxCells || 2*rx+1 > maxBoxCells/(2*ry+1) {
		panic(fmt.Sprintf("grid: Box(%d, %d) has more than %d cells", rx, ry, maxBoxCells))
	}
	steps := make([]image.Point, 0, (2*rx+1)*(2*ry+1)-1)
	for y := -ry; y <= ry; y++ {
		for x := -rx; x <= rx; x++ {
			if x != 0 || y != 0 {
				steps = append(steps, image.Pt(x, y))
			}
		}
	}
	return classify(steps)
}

// Offsets returns the neighborhood with a copy of steps, less repeats and (0,0).
// A step whose opposite is missing is one-way. With no steps there are no
// moves; that is not [Four]. It panics on [math.MinInt], which has no opposite.
func Offsets(steps ...image.Point) Neighborhood {
	own := make([]image.Point, 0, len(steps))
	for _, d := range steps {
		if d.X == math.MinInt || d.Y == math.MinInt {
			panic(fmt.Sprintf("grid: step %v overflows when reversed", d))
		}
		if d != (image.Point{}) {
			own = append(own, d)
		}
	}
	slices.SortFunc(own, func(p, q image.Point) int { return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X)) })
	return classify(slices.Compact(own))
}

// classify returns the neighborhood of steps, which are distinct and in reading order.
func classify(steps []image.Point) Neighborhood {
	n := Neighborhood{steps: steps, kind: step.TwoWay, leaps: slices.ContainsFunc(steps, isLeap)}
	isNotKnights := func(d image.Point) bool { return uint(d.X+2) > 4 || uint(d.Y+2) > 4 || d.X*d.X+d.Y*d.Y != 5 }
	switch {
	case slices.Equal(steps, step.FourSteps):
		n.kind = step.Four
	case len(steps) == 8 && !n.leaps:
		n.kind = step.Eight
	case len(steps) == 8 && !slices.ContainsFunc(steps, isNotKnights):
		n.kind = step.Knight
	case !reversible(steps):
		n.kind = step.OneWay
	}
	return n
}

// reversible reports whether each step has its opposite. In reading order, the
// opposite is as far from the end as the step is from the start.
func reversible(steps []image.Point) bool {
	for i, d := range steps {
		if d != steps[len(steps)-1-i].Mul(-1) {
			return false
		}
	}
	return true
}

// isLeap reports whether the move d passes over a cell.
func isLeap(d image.Point) bool { return uint(d.X+1) > 2 || uint(d.Y+1) > 2 }

func (n Neighborhood) shared() []image.Point {
	if n.steps == nil {
		return step.FourSteps
	}
	return n.steps
}

func (n Neighborhood) avoidsCorners() bool { return n.kind == step.EightNoCut }

// Steps returns a copy of the moves, as offsets in reading order.
func (n Neighborhood) Steps() []image.Point { return slices.Clone(n.shared()) }

// Equal reports whether n and m allow the same moves, however they were made.
// [EightNoCut] and [Hex] mean more than their steps, and equal only themselves.
func (n Neighborhood) Equal(m Neighborhood) bool {
	return n.kind == m.kind && (n.kind < step.TwoWay || slices.Equal(n.steps, m.steps))
}

// String returns the name of a predefined neighborhood, or else lists the steps.
func (n Neighborhood) String() string {
	if n.kind < step.TwoWay {
		return names[n.kind]
	}
	return fmt.Sprint("Offsets", n.steps)
}

// names are those of the predefined neighborhoods, by their kinds.
var names = [step.TwoWay]string{"Four", "Eight", "EightNoCut", "Hex", "Knight"}
