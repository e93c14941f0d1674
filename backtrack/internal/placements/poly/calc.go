package poly

import (
	"math/big"
	"math/bits"

	"example.com/gridsearch.git/backtrack/internal/wide"
	"example.com/gridsearch.git/internal/work/budget"
)

// A Calc does long arithmetic within a budget: it pays for the digits, and checks
// the time. It serves one goroutine.
//
// Left to itself, a big.Int that grows a little at a time moves every few words,
// and its garbage is the square of its size. A Calc makes room first, and by a
// constant factor.
type Calc struct {
	budget *budget.Budget
	pace   budget.Pacer
	term   big.Int
}

// NewCalc returns a Calc that spends b.
func NewCalc(b *budget.Budget) *Calc { return &Calc{budget: b, pace: b.Pacer()} }

const wordBytes = bits.UintSize / 8

// fit gives z room for the given number of words, and keeps its value.
func (c *Calc) fit(z *big.Int, words int) {
	if words <= cap(z.Bits()) {
		return
	}
	room := budget.Make[big.Word](c.budget, words+words/2)
	negative := z.Sign() < 0
	z.SetBits(append(room[:0], z.Bits()...))
	if negative {
		z.Neg(z)
	}
}

// Extend returns p with zeros appended, so that it has at least n coefficients.
func (c *Calc) Extend(p Poly, n int) Poly {
	if n <= len(p) {
		return p
	}
	p = budget.Grow(c.budget, p, n-len(p))
	store := budget.Make[big.Int](c.budget, n-len(p))
	for i := range store {
		p = append(p, &store[i])
	}
	return p
}

// One returns the polynomial of an empty board.
func (c *Calc) One() Poly { return c.Unpack([]uint64{1}, 1) }

// Add adds x to z.
func (c *Calc) Add(z, x *big.Int) {
	words := max(len(z.Bits()), len(x.Bits())) + 1
	c.fit(z, words)
	z.Add(z, x)
	c.pace.Tick(1 + words/8)
}

// AddMul adds x·y to z.
func (c *Calc) AddMul(z, x, y *big.Int) {
	m, n := len(x.Bits()), len(y.Bits())
	c.fit(&c.term, 3*(m+n)) // Karatsuba's method works in the spare room
	c.pace.Tick(m / 8 * min(n, 1<<8))
	c.Add(z, c.term.Mul(x, y))
}

// Scale sets z to op(z, x), where op is Mul or Quo of big.Int.
func (c *Calc) Scale(z, x *big.Int, op func(z, x, y *big.Int) *big.Int) {
	c.budget.Spend(int64(len(z.Bits())+len(x.Bits())+8), 3*wordBytes)
	op(z, z, x)
	c.budget.Check()
}

// Mul returns p times q, up to x^k: the polynomial of two boards that do not
// attack each other. Both constant terms must be 1, and neither polynomial may go
// past x^k. It overwrites the longer.
func (c *Calc) Mul(p, q Poly, k int) Poly {
	if len(q) > len(p) {
		p, q = q, p
	}
	old := len(p)
	p = c.Extend(p, min(k+1, old+len(q)-1))
	for n := len(p) - 1; n > 0; n-- {
		for i := max(1, n-old+1); i <= min(n, len(q)-1); i++ {
			c.AddMul(p[n], p[n-i], q[i])
		}
	}
	return p
}

// Unpack returns the polynomial whose coefficients are packed in words.
func (c *Calc) Unpack(words []uint64, limbs int) Poly {
	p, size := c.Extend(nil, len(words)/limbs), limbs*wide.WordsPerLimb
	digits := budget.Make[big.Word](c.budget, len(p)*size)
	for i, z := range p {
		wide.SetInt(z, digits[i*size:][:size:size], words[i*limbs:])
		c.pace.Tick(size)
	}
	return p
}
