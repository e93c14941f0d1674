package tiling

// A coloring argument gives each cell a weight, such that every placement weighs 0 modulo
// some number and the board does not. One test finds all those whose weights have period k.
// Fold the board onto a k×k torus, by counting its cells at each (x mod k, y mod k), and fold
// every placement likewise. A tiling makes the board's vector a sum of the placements', so
// there is none unless it lies in the integer lattice that they span. A tile whose number
// of copies is known has one more coordinate, which counts them.

import (
	"image"
	"math/bits"

	"example.com/gridsearch.git/internal/work/budget"
)

// A doubt tries ever longer periods while a search runs, in a small share of its work.
type doubt struct {
	rooms   []room
	refuted bool
	isOver  bool // no further period will be tried

	period          int // the last that was tried, or 0
	searched, spent int64
	lattice         modularLattice
}

// The colorings wait until a search has done easyWork, which is about a millisecond, and then
// get 1/coloringShare as much work as the search. TestColoringsRefute crosses both.
const (
	easyWork      = 1 << 20
	coloringShare = 48
)

// refutesAfter notes the work of a search, in about nanoseconds, and reports whether there is a proof that it is in vain.
func (d *doubt) refutesAfter(work int64) bool {
	d.searched += work
	for !d.isOver && d.searched > easyWork && d.spent < d.searched/coloringShare {
		k, tried := max(d.period+1, 2), false
		for _, r := range d.rooms {
			n := float64(k*k + len(r.kinds))
			if !d.refuted && k <= r.board.Bounds().Dy() && 8*n*n < float64(r.budget.Left()/128) {
				d.refuted, tried = d.refutesBy(r.Problem, k), true
			}
		}
		d.period, d.isOver = k, d.refuted || !tried
	}
	return d.refuted
}

// refutesBy reports whether a coloring of period k rules out every tiling of p.
func (d *doubt) refutesBy(p *Problem, k int) bool {
	b, l, slack := p.budget, &d.lattice, p.slack()
	fold := func(at image.Point) int { return at.Y%k*k + at.X%k }
	l.reset(b, k*k+len(p.kinds))
	defer func() { d.spent += l.work }()
	board, vector, cells := budget.Make[uint64](b, l.n), budget.Make[uint64](b, l.n), budget.Make[uint64](b, k*k)
	fits := budget.Make[uint64](b, k*k*p.setWords) // the shapes that fit on some cell of each color
	for cell := range int32(len(p.cells)) {
		color := fold(p.point(cell))
		board[color]++
		for word, shapes := range p.fitsAt(cell) {
			fits[color*p.setWords+word] |= shapes
		}
		l.tick(32 + p.setWords)
	}
	for i, kind := range p.kinds {
		board[k*k+i] = uint64(kind.min)
	}
	for i, kind := range p.kinds {
		if kind.max > kind.min && kind.area <= slack { // any number of copies will do
			vector[k*k+i] = 1
			l.add(vector)
		}
	}
	for shape, s := range p.shapes {
		if s.mask == nil {
			continue
		}
		clear(cells)
		for at := range s.mask.All() {
			cells[fold(at.Add(image.Pt(k-s.anchor.X%k, 0)))]++
			l.tick(16)
		}
		for anchor := range k * k {
			if fits[anchor*p.setWords+shape/64]>>(shape%64)&1 != 0 {
				for color, n := range cells {
					if n != 0 {
						vector[fold(image.Pt(anchor%k+color%k, anchor/k+color/k))] = n
					}
				}
				vector[k*k+s.kind] = 1
				l.add(vector)
			}
		}
		if l.reduce(board) { // more vectors cannot change that
			return false
		}
	}
	return !l.reduce(board)
}

// modulus keeps the numbers of a modularLattice within a word. That only adds to the lattice,
// so a refutation stays a proof. It is a multiple of 2¹⁰ and of every number up to 42, so it
// loses only the colorings that need some other modulus.
const modulus = 1 << 10 * 27 * 25 * 7 * 11 * 13 * 17 * 19 * 23 * 29 * 31 * 37 * 41

// A modularLattice is all the sums of whole multiples of some vectors, and of modulus times
// each unit vector. It keeps a triangular basis, as in the Hermite normal form.
type modularLattice struct {
	n    int
	rows []uint64 // n of n each; row i starts at column i, with a divisor of modulus
	pace budget.Pacer
	work int64
}

func (l *modularLattice) reset(b *budget.Budget, n int) {
	*l = modularLattice{n: n, rows: budget.Grow(b, l.rows[:0], n*n)[:n*n], pace: b.Pacer()}
	budget.Clear(b, l.rows)
	for i := range n {
		l.row(i)[0] = modulus
	}
}

func (l *modularLattice) row(i int) []uint64 { return l.rows[i*l.n+i : (i+1)*l.n] }

func (l *modularLattice) tick(work int) {
	l.work += int64(work)
	l.pace.Tick(work)
}

// add adds v, by Euclid's algorithm on each coordinate in turn. That leaves v all zeros.
func (l *modularLattice) add(v []uint64) {
	for i := range v {
		for row, rest := l.row(i), v[i:]; !l.subtract(rest, row); {
			for j := range row {
				row[j], rest[j] = rest[j], row[j]
			}
		}
	}
	l.tick(8 * l.n)
}

// reduce subtracts members of the lattice from v, and reports whether v was itself one.
func (l *modularLattice) reduce(v []uint64) bool {
	for i := range v {
		if !l.subtract(v[i:], l.row(i)) {
			return false
		}
	}
	return true
}

// subtract takes row from v as often as their first numbers allow, and reports whether that of v is then 0.
func (l *modularLattice) subtract(v, row []uint64) bool {
	if v[0] >= row[0] {
		times, work := v[0]/row[0], len(row)
		v[0] %= row[0]
		for j := 1; j < len(row); j++ {
			if row[j] != 0 {
				hi, lo := bits.Mul64(times, row[j])
				v[j] = (v[j] + modulus - bits.Rem64(hi, lo, modulus)) % modulus
				work += 16
			}
		}
		l.tick(work)
	}
	return v[0] == 0
}
