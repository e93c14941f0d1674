// Package rookpoly computes rook polynomials (Kaplansky and Riordan, "The problem
// of the rooks and its applications", 1946). They count the matchings of a
// bipartite graph by size, and their coefficients are the sums of the permanental
// minors of a 0-1 matrix.
//
// It sees a board only as which columns each row meets, so the order of the
// rows and columns never matters. It takes the board apart as far as it can,
//
//   - into blocks that share no row or column, whose polynomials multiply;
//   - by peeling off full rows and columns, which is all a Ferrers board has;
//   - by passing to the complement, if that comes apart or is narrower;
//
// and gives what is left to the cheapest of three engines: closed formulas for
// a few rooks (moments.go), a table of the small subsets of the columns
// (layers.go), or a subset DP that remembers only a frontier (subsets.go).
package rookpoly

import (
	"example.com/gridsearch.git/backtrack/internal/placements/poly"
	"example.com/gridsearch.git/internal/work/budget"
)

// Polynomial returns the rook polynomial of b up to x^k, without trailing
// zeros. It overwrites b.
func Polynomial(bud *budget.Budget, b Matrix, k int) poly.Poly {
	return newSolver(bud).solve(b, min(k, len(b.Rows), b.Cols), span{0, 1})
}

// A solver is what the parts of one board share.
type solver struct {
	*budget.Budget
	calc  *poly.Calc
	words []uint64 // the memory of one table after another
}

func newSolver(bud *budget.Budget) *solver { return &solver{Budget: bud, calc: poly.NewCalc(bud)} }

// available returns the bytes of the largest table that there is room for.
func (s *solver) available() float64 { return float64(max(s.Left(), 8*int64(len(s.words)))) }

// table returns memory of the given size and any content, valid until the next call.
func (s *solver) table(bytes float64) []uint64 {
	if bytes > 8*float64(len(s.words)) {
		s.Need(bytes)
		s.words = budget.Make[uint64](s.Budget, max(int(bytes/8), min(2*len(s.words), int(s.Left()/16))))
	}
	return s.words
}

// wordsPerWorker is the least work for which a goroutine is started; see BenchmarkTables.
// TestEnginesAgreeOnLargerBoards crosses it.
const wordsPerWorker = 4 * chunkWords

// A pass is work on a table, in tasks that may run at once. It is a value, where a
// closure would be garbage even when no goroutine is started.
type pass interface{ run(task int) }

// each runs the tasks of p, which go through the given number of words in all.
func each[P pass](s *solver, tasks, words int, p P) {
	if workers := min(s.Workers(), 1+words/wordsPerWorker); workers > 1 {
		s.Each(workers, tasks, func(_, task int) { p.run(task) })
		return
	}
	for task := range tasks {
		s.Check()
		p.run(task)
	}
}

// A clearPass zeroes its words, a chunk to a task.
type clearPass []uint64

func (p clearPass) run(chunk int) { clear(p[chunk*chunkWords : min(len(p), (chunk+1)*chunkWords)]) }

func (s *solver) clear(words []uint64) {
	each(s, (len(words)+chunkWords-1)/chunkWords, len(words), clearPass(words))
}

// A span is the stretch of the whole work that one part stands for.
type span struct{ from, to float64 }

func (p span) at(done float64) float64 { return p.from + done*(p.to-p.from) }

// solve multiplies the polynomials of the blocks of b.
func (s *solver) solve(b Matrix, k int, whole span) poly.Poly {
	product := s.calc.One()
	done, total := 0.0, float64(b.cells())
	for _, block := range b.blocks(s.Budget) {
		from := whole.at(done / total)
		done += float64(block.cells())
		part := span{from, whole.at(done / total)}
		p := s.solveBlock(block, min(k, len(block.Rows), block.Cols), part)
		product = s.calc.Mul(product, p, k)
		s.Report(part.to)
	}
	return product
}

// solveBlock chooses how to treat a connected board.
func (s *solver) solveBlock(b Matrix, k int, part span) poly.Poly {
	if k <= 1 {
		return s.calc.Unpack([]uint64{1, uint64(b.cells())}[:k+1], 1)
	}
	if k <= maxMoment {
		return s.byMoments(b, k)
	}
	core, peeled := b.peel(s.Budget)
	if len(peeled) > 0 {
		return s.addFullLines(s.solve(core, k, part), peeled, k)
	}
	direct := s.cheapestEngine(b, k)
	if direct.cost > complementCost(b, k) {
		return s.complementOr(direct, b, k, part)
	}
	return direct.run(part)
}

// An engine is a way to finish a board, with its price.
type engine struct {
	cost  float64 // about the number of words that it adds; +Inf if it cannot run; see BenchmarkTables
	bytes float64
	run   func(span) poly.Poly
}

// cheapestEngine returns the fastest engine that fits in memory. If none does,
// it returns the smallest, whose run fails at once and says what it needs.
func (s *solver) cheapestEngine(b Matrix, k int) engine {
	g := newBigraph(s.Budget, b)
	subsets, layers := s.subsetsEngine(g, k), s.layersEngine(g, k)
	if layers.better(subsets) {
		return layers
	}
	return subsets
}

func (e engine) better(f engine) bool {
	return e.cost < f.cost || e.cost == f.cost && e.bytes < f.bytes
}
