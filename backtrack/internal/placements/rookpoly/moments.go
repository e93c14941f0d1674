package rookpoly

import (
	"math/big"
	"math/bits"
	"strings"

	"example.com/gridsearch.git/backtrack/internal/placements/poly"
	"example.com/gridsearch.git/internal/work/budget"
)

// Up to five rooks are counted by formula, on a board of any size, from the moments
// (power sums) of the roots of the matching polynomial.
//
// Take the board as a graph: rows and columns are vertices, and each cell joins
// its row to its column. The logarithm of the rook polynomial has only connected
// figures in it: up to sign, the coefficient of x^k in x·R'/R is half the number
// of closed tree-like walks of 2k steps (Godsil, "Matchings and walks in
// graphs", 1981). Up to k = 5 the only cycle that such a walk can meet is a
// rectangle with a cell at each corner, and all else follows from the sizes of
// the lines and of their neighbors.
//
// So the coefficient is a weighted sum, over all lines, of a few products of
//
//	d  the size of the line
//	s  the sum of d over the lines that cross it
//	t  the sum of s over those
//	u  the sum of d² over those
//	r  the number of rectangles with a side on it
//
// The weights are the same for every board, so a few small ones determine them.
// TestWeightsFollowFromSmallBoards solves for them.

// maxMoment is the most rooks that have weights. TestEachEngineAgainstPlain crosses it.
const maxMoment = 5

// A profile holds the five numbers of a line, in the order of profileNames. None
// is more than the square of the board's cells.
type profile [5]int64

const (
	lineD = iota
	lineS
	lineT
	lineU
	lineR
	profileNames = "dstur"
)

// terms lists the products, with their weights in twice the coefficient of x,
// x² and so on.
var terms = []struct {
	product string
	weights [maxMoment]int64
}{
	{"d", [...]int64{1, 1, 2, 5, 14}},
	{"dd", [...]int64{0, -2, -6, -20, -70}},
	{"ddd", [...]int64{0, 0, 2, 12, 60}},
	{"dddd", [...]int64{0, 0, 0, -2, -20}},
	{"ddddd", [...]int64{0, 0, 0, 0, 2}},
	{"ds", [...]int64{0, 0, 3, 16, 75}},
	{"dds", [...]int64{0, 0, 0, -8, -70}},
	{"ddds", [...]int64{0, 0, 0, 0, 10}},
	{"ss", [...]int64{0, 0, 0, -4, -30}},
	{"dss", [...]int64{0, 0, 0, 0, 10}},
	{"ddt", [...]int64{0, 0, 0, 0, 10}},
	{"ddu", [...]int64{0, 0, 0, 0, 5}},
	{"st", [...]int64{0, 0, 0, 0, 5}},
	{"r", [...]int64{0, 0, 0, 2, 20}},
	{"dr", [...]int64{0, 0, 0, 0, -20}},
}

// byMoments returns the polynomial of b up to x^k, for k <= maxMoment.
func (s *solver) byMoments(b Matrix, k int) poly.Poly {
	return s.sumTerms(s.profiles(b, k), k)
}

// profiles returns those of all the lines. Fewer than four rooks need no rectangles.
func (s *solver) profiles(b Matrix, k int) []profile {
	all := budget.Make[profile](s.Budget, len(b.Rows)+b.Cols)
	if k < 4 {
		s.measure(b, all[:len(b.Rows)], all[len(b.Rows):])
		return all
	}
	g := newBigraph(s.Budget, b)
	rows, cols := all[:len(g.byRow.Rows)], all[len(g.byRow.Rows):]
	s.measure(g.byRow, rows, cols)
	s.countRectangles(g, rows, cols)
	return all
}

// measure fills in all of the profiles but the rectangles.
func (s *solver) measure(b Matrix, rows, cols []profile) {
	b.visit(s.Budget, func(r int, crossing []int32) {
		d := int64(len(crossing))
		rows[r][lineD] = d
		for _, c := range crossing {
			col := &cols[c]
			col[lineD], col[lineS], col[lineU] = col[lineD]+1, col[lineS]+d, col[lineU]+d*d
		}
	})
	b.visit(s.Budget, func(r int, crossing []int32) {
		var s, t, u int64
		for _, c := range crossing {
			d := cols[c][lineD]
			s, t, u = s+d, t+cols[c][lineS], u+d*d
		}
		rows[r][lineS], rows[r][lineT], rows[r][lineU] = s, t, u
		for _, c := range crossing {
			cols[c][lineT] += s
		}
	})
}

func (s *solver) sumTerms(profiles []profile, k int) poly.Poly {
	s.Spend(1, 3<<10) // the big.Ints below, which are few and short
	q := poly.Zero(k + 1)
	var sum, product, next, factor big.Int
	for _, term := range terms {
		if term.weights[k-1] == 0 {
			continue // it has no weight in the lower coefficients either
		}
		sum.SetInt64(0)
		for _, p := range profiles {
			s.Check()
			product.SetInt64(1)
			for _, name := range term.product {
				product.Set(next.Mul(&product, factor.SetInt64(p[strings.IndexRune(profileNames, name)])))
			}
			sum.Add(&sum, &product)
		}
		for i, weight := range term.weights[:k] {
			q[i+1].Add(q[i+1], product.Mul(&sum, factor.SetInt64(weight)))
		}
	}
	for _, twice := range q {
		twice.Rsh(twice, 1)
	}
	return poly.FromLogDerivative(q)
}

// countRectangles fills in r. Two lines that n others cross make C(n, 2)
// rectangles, and each of the n is a side of n-1 of them.
func (s *solver) countRectangles(g bigraph, rows, cols []profile) {
	m, n, pairs := float64(len(rows)), float64(len(cols)), 0.0
	for _, row := range rows {
		pairs += float64(row[lineD]) * float64(row[lineD])
	}
	// A pair of cells costs about as much as four words; see BenchmarkRectangles.
	if m*m*(n/64+1)+n*n*(m/64+1) < 4*pairs {
		s.compareByWords(g.byRow, rows)
		s.compareByWords(g.byCol, cols)
		return
	}
	s.compareByCells(g, rows, cols)
}

// compareByCells fills in r for a sparse board, from the pairs of cells in each row.
func (s *solver) compareByCells(g bigraph, rows, cols []profile) {
	shared := budget.Make[int32](s.Budget, len(cols)) // rows that cross both an earlier column and this
	pace := s.Pacer()
	for c, crossing := range g.byCol.Rows {
		for _, r := range crossing {
			row := g.byRow.Rows[r]
			for _, other := range row {
				if int(other) < c {
					shared[other]++
				}
			}
			pace.Tick(len(row))
		}
		for _, r := range crossing {
			row := g.byRow.Rows[r]
			for _, other := range row {
				if int(other) < c {
					rows[r][lineR] += int64(shared[other] - 1)
				}
			}
			pace.Tick(len(row))
		}
		for other, n := range shared[:c] {
			if n > 1 {
				addRectangles(&cols[c], &cols[other], int64(n))
			}
		}
		clear(shared[:c])
		pace.Tick(c)
	}
}

func addRectangles(a, b *profile, shared int64) {
	a[lineR] += shared * (shared - 1) / 2
	b[lineR] += shared * (shared - 1) / 2
}

// compareByWords fills in r for the rows of a dense board, 64 columns at a time.
func (s *solver) compareByWords(b Matrix, rows []profile) {
	words := (b.Cols + 63) / 64
	packed := budget.Make[uint64](s.Budget, len(b.Rows)*words)
	b.visit(s.Budget, func(r int, row []int32) {
		this := packed[r*words:][:words]
		for _, c := range row {
			this[c>>6] |= 1 << (c & 63)
		}
		for other := range r {
			shared := 0
			for i, w := range packed[other*words:][:words] {
				shared += bits.OnesCount64(w & this[i])
			}
			addRectangles(&rows[r], &rows[other], int64(shared))
		}
	})
}
