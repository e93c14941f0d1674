// Package metric measures lengths on a graph, as if nothing were in the way.
//
// The heuristic that guides A* is the length of the shortest route over open
// ground, if a move could be made in part.
//
// Scale every move to length 1, and join the tips into a polygon: that is all
// that a route of length 1 can reach. For Four it is a diamond, and for Eight an
// octagon. Each side lies on a line n·d = 1, and no move adds more than its
// length to n·d. So the largest n·d over the sides is a safe estimate for a
// displacement d, and is exact for Four and Eight: the Manhattan and the octile
// distance.
//
//	 /\         Four's sides have n = (±1, ±1),
//	/  \        so the estimate is |dx| + |dy|.
//	\  /
//	 \/
//
// A leaper's moves all have one length, so its estimate is then rounded up to
// whole moves, and for one that always changes color, to an odd or even number.
//
// With UnitSteps the moves are not scaled, and an octagon round their tips stands
// in for the polygon. For Four, Eight and every leaper the two are the same.
//
// Products are written float64(a*b), here and in the engines. That stops the
// compiler fusing them with a sum, so that every CPU rounds alike.
package metric

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/steps/feature"
)

// A Metric holds the lengths of a graph's moves, and estimates those of its routes.
type Metric struct {
	Moves   []image.Point // in the order in which A* tries them
	Lengths []float64     // of each move
	Longest float64       // of those, and at least 1
	Period  image.Point   // the grid's size along each axis that wraps, or else 0
	Unit    bool          // every move has length 1
	Norm    Norm          // the estimate, if the moves are adjacent and nothing wraps; or else zero

	hex        bool
	sides      []vector // n for each side of the polygon
	mirrored   bool     // the polygon is symmetric in both axes, and sides holds one quarter
	leap       float64  // the length of every move, if the estimate is rounded up to whole moves; or else 0
	alternates bool     // every move changes color, as on a chessboard
}

// A Norm is a polygon in closed form: the weights of the longer and the shorter side of a
// displacement. Skew is 1 on hexes, where |dx + dy| may be the longer side, and otherwise 0.
type Norm struct {
	Long, Short float64
	Skew        int
}

// Of returns the length of a displacement.
func (n Norm) Of(dx, dy int) float64 {
	x, y := max(dx, -dx), max(dy, -dy)
	return float64(n.Long*float64(max(x, y, Abs(dx+dy)*n.Skew))) + float64(n.Short*float64(min(x, y)))
}

type vector struct{ x, y float64 }

func vectorOf(d image.Point) vector { return vector{float64(d.X), float64(d.Y)} }

func (u vector) dot(v vector) float64 { return float64(u.x*v.x) + float64(u.y*v.y) }

func (u vector) length() float64 { return math.Sqrt(u.dot(u)) }

// bearing rises from 0 to 4 as u turns from east through south, west and north.
func (u vector) bearing() float64 {
	x := u.x / (math.Abs(u.x) + math.Abs(u.y))
	if u.y < 0 {
		return 3 + x
	}
	return 1 - x
}

// named holds the metrics that many graphs share, by their moves' feature, less and with unit steps.
var named [feature.Knight + 1][2]atomic.Pointer[Metric]

// New returns the metric of g, which must not be changed. If unit is set, every move has length 1.
func New(g *grid.Graph, unit bool) *Metric {
	kind := feature.OfMoves(g.Moves)
	if kind > feature.Knight || g.WrapX || g.WrapY {
		return measure(g, unit)
	}
	shared := &named[kind][0]
	if unit {
		shared = &named[kind][1]
	}
	if shared.Load() == nil {
		shared.Store(measure(g, unit))
	}
	return shared.Load()
}

func measure(g *grid.Graph, unit bool) *Metric {
	m := &Metric{hex: g.Moves.Equal(grid.Hex), Unit: unit, Longest: 1}
	if g.WrapX {
		m.Period.X = g.Bounds().Dx()
	}
	if g.WrapY {
		m.Period.Y = g.Bounds().Dy()
	}
	moves := g.Moves.Steps()
	if unit {
		// Many more routes tie, and A* follows the tie that it met last.
		slices.SortStableFunc(moves, func(c, d image.Point) int { return cmp.Compare(vectorOf(d).length(), vectorOf(c).length()) })
	}
	m.Moves = moves
	switch diagonal := m.Length(image.Pt(1, 1)); {
	case g.WrapX || g.WrapY:
	case m.hex:
		m.Norm = Norm{Long: 1, Skew: 1}
	case g.Moves.Equal(grid.Four):
		m.Norm = Norm{Long: 1, Short: 1}
	case g.Moves.Equal(grid.Eight) || g.Moves.Equal(grid.EightNoCut):
		m.Norm = Norm{Long: 1, Short: diagonal - 1}
	}

	m.alternates = m.Period.X%2 == 0 && m.Period.Y%2 == 0
	var images []image.Point
	for _, d := range moves {
		m.Lengths, m.Longest = append(m.Lengths, m.Length(d)), max(m.Longest, m.Length(d))
		m.alternates = m.alternates && (d.X^d.Y)&1 == 1
		images = append(images, d, image.Pt(-d.X, d.Y), image.Pt(d.X, -d.Y), d.Mul(-1))
	}
	if len(moves) > 0 && (unit || m.Lengths[0] > 1) && slices.Min(m.Lengths) == slices.Max(m.Lengths) {
		m.leap = m.Lengths[0]
	}

	// Going the short way round each axis is best only if the moves are
	// symmetric. Adding their mirror images makes them so, and lengthens no route.
	images = grid.Offsets(images...).Steps()
	m.mirrored = g.WrapX || g.WrapY || len(images) == len(moves)
	sides := polygon
	if unit {
		sides = octagon
	}
	if m.mirrored {
		m.sides = slices.DeleteFunc(sides(images), func(n vector) bool { return n.x < 0 || n.y < 0 })
	} else {
		m.sides = sides(moves)
	}
	return m
}

// Length returns the length of the move d.
func (m *Metric) Length(d image.Point) float64 {
	if m.Unit || m.hex {
		return 1
	}
	return vectorOf(d).length()
}

// polygon returns n for each side of the polygon that the moves span.
func polygon(moves []image.Point) (sides []vector) {
	tips := make([]vector, len(moves))
	for i, d := range moves {
		u := vectorOf(d)
		tips[i] = vector{u.x / u.length(), u.y / u.length()}
	}
	slices.SortStableFunc(tips, func(u, v vector) int { return cmp.Compare(u.bearing(), v.bearing()) })
	for i, u := range tips {
		v := tips[(i+1)%len(tips)]
		// Across a gap of about half a turn or more there is no side, but the
		// tangents at its two ends are safe.
		if scale := 1 + u.dot(v); scale < 1e-3 || u.dot(vector{v.y, -v.x}) < 0 {
			sides = append(sides, u, v)
		} else {
			sides = append(sides, vector{(u.x + v.x) / scale, (u.y + v.y) / scale})
		}
	}
	return sides
}

// octagon returns n for each side of the least octagon round the moves' tips,
// with its sides along the axes and the diagonals.
func octagon(moves []image.Point) (sides []vector) {
	for _, d := range grid.Eight.Steps() {
		n, reach := vectorOf(d), 0.0
		for _, move := range moves {
			reach = max(reach, n.dot(vectorOf(move)))
		}
		if reach > 0 {
			sides = append(sides, vector{n.x / reach, n.y / reach})
		}
	}
	return sides
}

// Estimate returns a length that no route from p to q can beat. No step
// lowers it by more than the step's length.
func (m *Metric) Estimate(p, q image.Point) float64 {
	if m.Norm != (Norm{}) {
		return m.Norm.Of(q.X-p.X, q.Y-p.Y)
	}
	d := m.ShortWay(q.Sub(p))
	if m.hex {
		return float64(hexSteps(d))
	}
	if m.mirrored {
		d = image.Pt(Abs(d.X), Abs(d.Y))
	}
	length := 0.0
	for _, n := range m.sides {
		if l := n.dot(vectorOf(d)); l > length {
			length = l
		}
	}
	if m.leap == 0 {
		return length
	}
	leaps := int64(math.Ceil(length/m.leap - 1e-4)) // rounding must not add a leap
	if m.alternates {
		leaps += (leaps ^ int64(d.X^d.Y)) & 1
	}
	return float64(leaps) * m.leap
}

// Gap returns the square of the size of d: in steps on hexes, and otherwise in a straight line.
func (m *Metric) Gap(d image.Point) int64 {
	if m.hex {
		steps := int64(hexSteps(d))
		return steps * steps
	}
	return int64(d.X)*int64(d.X) + int64(d.Y)*int64(d.Y)
}

// ShortWay returns the displacement with the least Gap that ends where d does.
func (m *Metric) ShortWay(d image.Point) image.Point {
	x, y := otherWay(d.X, m.Period.X), otherWay(d.Y, m.Period.Y)
	if m.hex { // the way that is longer along one axis may make the shorter route
		for _, other := range [...]image.Point{{x, d.Y}, {d.X, y}, {x, y}} {
			if hexSteps(other) < hexSteps(d) {
				d = other
			}
		}
		return d
	}
	if Abs(x) < Abs(d.X) {
		d.X = x
	}
	if Abs(y) < Abs(d.Y) {
		d.Y = y
	}
	return d
}

func hexSteps(d image.Point) int { return max(Abs(d.X), Abs(d.Y), Abs(d.X+d.Y)) }

// otherWay returns the displacement that ends where d does, but sets out in
// the opposite direction. With a period of 0 that is d.
func otherWay(d, period int) int {
	if d < 0 {
		return d + period
	}
	return d - period
}

// Abs returns the absolute value of i.
func Abs(i int) int { return max(i, -i) }
