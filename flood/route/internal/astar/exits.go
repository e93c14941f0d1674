package astar

import (
	"image"
	"slices"

	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/step"
)

// A cell's exits are a byte, with a bit for each move that can be taken from it. So
// edges, corners, walls and Allow are asked about once, when the cell is first expanded,
// and not again until an edit beside it.
//
// Some exits cannot improve on anything. If the cell's parent has a step to the same
// neighbor that is no longer than either of the two, that step was offered already:
//
//	x . .      Entered from its parent P, the middle cell has
//	P > .      nothing to offer P, or the cells marked x.
//	x . .

// exits holds the steps of a map in one direction.
type exits struct {
	backward bool
	legal    []uint8 // by index; 0 if not known, or if some move does not follow moves
	moves    moves
	plain    image.Rectangle // the cells whose exits the mask alone decides

	// A step costs its length times these shares of the prices of the cell that is
	// expanded and of its neighbor.
	own, other float64
}

// stepCost returns the cost of a step from a cell with one price to a neighbor with another.
func (e *exits) stepCost(length, own, other float64) float64 {
	return float64(length * (float64(e.own*own) + float64(e.other*other)))
}

// moves says what each bit of a byte of exits does.
type moves [8]move

type move struct {
	offset int32  // to the index
	skip   uint32 // the exits of the cell entered that are of no use, as flags of its node
	length float64
}

func (s *search) exitsOf(backward bool) *exits {
	e, sign, own := &s.exits[0], 1, 0.0
	if backward {
		e, sign, own = &s.exits[1], -1, 1
	}
	if s.Mean {
		own = 0.5
	}
	if e.legal == nil {
		*e = exits{backward: backward, legal: make([]uint8, len(s.nodes)), own: own, other: 1 - own}
		if s.Features.Within(feature.Adjacent | feature.Knight | feature.Wrap) {
			e.plain = s.Stepper.Inner()
		}
		for k, d := range s.Metric.Moves[:min(len(s.Metric.Moves), len(e.moves))] {
			e.moves[k] = move{int32(sign * s.Index(d)), s.needless(d) << skipShift, s.Metric.Lengths[k]}
		}
	}
	return e
}

// needless returns a bit for each move that is of no use after the move d.
func (m *Map) needless(d image.Point) (moves uint32) {
	for k, next := range m.Metric.Moves[:min(len(m.Metric.Moves), 8)] {
		both := d.Add(next)
		direct := m.Features.Within(feature.Adjacent|feature.Wrap) && slices.Contains(m.Metric.Moves, both) &&
			m.Metric.Length(both) <= min(m.Metric.Length(d), m.Metric.Length(next)) &&
			(both.X == 0 || both.Y == 0 || !m.Features.Has(feature.EightNoCut))
		if direct || both == (image.Point{}) {
			moves |= 1 << k
		}
	}
	return moves
}

// ahead returns the cell that the move d leads to from p in this direction, whether or
// not the step can be taken. It wraps round even if the map does not.
func (e *exits) ahead(m *Map, p, d image.Point) int32 {
	if e.backward {
		d = d.Mul(-1)
	}
	return int32(m.Index(image.Pt(step.Wrap(p.X, d.X, m.Stepper.W), step.Wrap(p.Y, d.Y, m.Stepper.H))))
}

// Forget drops the exits that an edit to p may have outdated.
func (s *search) Forget(p image.Point) {
	for k := range s.exits {
		if e := &s.exits[k]; e.legal != nil {
			e.legal[s.Index(p)] = 0
			for _, d := range s.Metric.Moves {
				e.legal[e.ahead(s.Map, p, d.Mul(-1))] = 0
			}
		}
	}
}

// step returns the neighbor of p along move k, or against it, and whether the graph has that step.
func (m *Map) step(p image.Point, k int, backward bool) (image.Point, bool) {
	if backward {
		return m.Stepper.Back(p, k)
	}
	return m.Stepper.Step(p, k)
}

// learn expands a cell whose exits only the graph can tell. It keeps them for the
// next time, unless a step wraps round or there are more moves than bits.
func (s *search) learn(e entry) {
	var odd moves
	p, legal, regular := s.Point(e.cell), uint8(0), true
	if p.In(s.way.plain) {
		s.learnSpan(p)
		s.relax(e, s.way.legal[e.cell], &s.way.moves)
		return
	}
	for k, length := range s.Metric.Lengths {
		q, ok := s.step(p, k, s.way.backward)
		if !ok {
			continue
		}
		j := s.Index(q)
		s.nodes[j].price = s.Cost(j)
		if k < len(odd) && int32(j) == e.cell+s.way.moves[k].offset {
			legal |= 1 << k
			continue
		}
		regular, odd[0] = false, move{offset: int32(j) - e.cell, length: length}
		s.improved = slices.Grow(s.improved, 1+maxBatch*len(odd)) // and the rest of the batch keeps its room
		s.relax(e, 1, &odd)
	}
	if regular {
		s.way.legal[e.cell] = legal
	}
	s.relax(e, legal, &s.way.moves)
}

// spanCells is how many cells of a row have their exits worked out together. Longer
// spans suit BenchmarkColdField, and shorter ones BenchmarkEditAndShortQuery. TestQueriesOnLongBoards has many.
const spanCells = 32

// learnSpan works out the exits of the plain cell p and of those beside it, a move at a time.
func (s *search) learnSpan(p image.Point) {
	way, open := s.way, s.Stepper.Open
	lo, hi := max(p.X&^(spanCells-1), way.plain.Min.X), min(p.X|(spanCells-1)+1, way.plain.Max.X)
	var exits [spanCells / 8]uint64 // a byte for each cell
	for k, d := range s.Metric.Moves {
		if way.backward {
			d = d.Mul(-1)
		}
		can := open.From(lo+d.X, p.Y+d.Y)
		if s.Stepper.NoCut && d.X != 0 && d.Y != 0 {
			can &= open.From(lo+d.X, p.Y) & open.From(lo, p.Y+d.Y)
		}
		for i := range exits {
			exits[i] |= bitsToBytes(uint8(can>>(8*i))) << k
		}
	}
	for x := range uint(hi - lo) {
		way.legal[p.Y*open.W+lo+int(x)] = uint8(exits[x/8] >> (x % 8 * 8))
	}
	rim := way.plain.Min
	for y := p.Y - rim.Y; y <= p.Y+rim.Y; y++ {
		first := y*open.W + lo - rim.X
		for x, nodes := 0, s.nodes[first:][:hi-lo+2*rim.X]; x < len(nodes); x++ {
			nodes[x].price = s.Cost(first + x)
		}
	}
}

// bitsToBytes moves bit i of b to the lowest bit of byte i. It copies b to every
// byte, keeps one bit of each, and lets that bit carry to the top of its byte.
func bitsToBytes(b uint8) uint64 {
	const ones = 0x0101010101010101
	return (uint64(b)*ones&0x8040201008040201 + 0x7f*ones) >> 7 & ones
}
