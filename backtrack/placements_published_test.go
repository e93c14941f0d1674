package backtrack_test

import (
	"fmt"
	"math/big"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func squareBoard(n int) *grid.Mask { return grid.FullMask(n, n) }

// The values are from the OEIS, for n pieces on an n×n board.
func TestPublishedPlacements(t *testing.T) {
	for _, c := range []struct {
		name  string
		piece backtrack.Piece
		board func(n int) *grid.Mask
		want  map[int]string
	}{
		{"queens A000170", backtrack.Queen, squareBoard, map[int]string{
			0: "1", 1: "1", 2: "0", 3: "0", 4: "2", 5: "10", 6: "4", 7: "40", 8: "92", 9: "352",
			10: "724", 11: "2680", 12: "14200", 13: "73712", 14: "365596", 15: "2279184",
			16: "14772512", 17: "95815104", 18: "666090624",
		}},
		{"bishops A002465", backtrack.Bishop, squareBoard, map[int]string{
			3: "26", 4: "260", 5: "3368", 6: "53744", 7: "1022320", 8: "22522960",
		}},
		{"kings A201513", backtrack.King, squareBoard, map[int]string{
			3: "8", 4: "79", 5: "1974", 6: "62266", 7: "2484382",
		}},
		{"knights A201540", backtrack.Knight, squareBoard, map[int]string{
			3: "36", 4: "412", 5: "9386", 6: "257318", 7: "8891854",
		}},
		{"derangements A000166", backtrack.Rook, derangementBoard, map[int]string{
			0: "1", 1: "0", 4: "9", 8: "14833", 10: "1334961", 20: "895014631192902121",
			21: "18795307255050944540",
		}},
		{"menages A000179", backtrack.Rook, menageBoard, map[int]string{
			3: "1", 4: "2", 5: "13", 8: "4738", 10: "439792", 20: "312400218671253762",
		}},
	} {
		for n, want := range c.want {
			t.Run(fmt.Sprint(c.name, "/", n), func(t *testing.T) {
				if c.piece.Moves.Equal(grid.Eight) && n > 12 {
					gridtest.SkipUnlessSlow(t)
				}
				got, err := backtrack.CountPlacements(t.Context(), c.board(n), c.piece, n, nil)
				if err != nil || got.String() != want {
					t.Errorf("got %v, %v; want %s", got, err, want)
				}
			})
		}
	}
}

// The values are from OEIS A008277.
func TestPublishedStirlingNumbers(t *testing.T) {
	for _, c := range []struct{ n, k, want int }{
		{4, 2, 7}, {5, 3, 25}, {6, 3, 90}, {8, 4, 1701}, {10, 5, 42525}, {11, 5, 246730},
	} {
		wantCount(t, fmt.Sprint(c), c.want)(backtrack.CountPlacements(t.Context(), staircaseBoard(c.n), backtrack.Rook, c.n-c.k, nil))
	}
}

// Each of these boards is far out of reach unless its structure is found. One
// term of its polynomial follows from a recurrence or a formula.
func TestRookPolynomialFindsStructure(t *testing.T) {
	const n = 130
	// recur returns a(n), where a(0) = 1, a(1) = first and a(i) = weight(i)·(a(i-1) + a(i-2)).
	recur := func(first int64, weight func(i int64) int64) *big.Int {
		a, b := big.NewInt(1), big.NewInt(first)
		for i := int64(2); i <= n; i++ {
			a, b = b, a.Mul(a.Add(a, b), big.NewInt(weight(i)))
		}
		return b
	}
	// Touchard's formula.
	menages := new(big.Int)
	for k := int64(n); k >= 0; k-- {
		term := new(big.Int).Binomial(2*n-k, k)
		term.Mul(term, big.NewInt(2*n)).Quo(term, big.NewInt(2*n-k)).Mul(term, new(big.Int).MulRange(1, n-k))
		menages.Sub(term, menages)
	}
	for _, c := range []struct {
		name  string
		board *grid.Mask
		k     int
		want  *big.Int
	}{
		{"band", bandBoard(n), n, recur(1, func(int64) int64 { return 1 })},
		{"derangements", derangementBoard(n), n, recur(0, func(i int64) int64 { return i - 1 })},
		{"menages", menageBoard(n), n, menages},
		{"staircase", staircaseBoard(n), n - 2, new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), n-1), big.NewInt(1))},
		{"blocks", shuffledBoard(n, func(x, y int) bool { return x/10 == y/10 && x != y }), n, new(big.Int).Exp(big.NewInt(1334961), big.NewInt(n/10), nil)},
	} {
		p, err := backtrack.RookPolynomial(t.Context(), c.board, nil)
		if err != nil || len(p) <= c.k || p[c.k].Cmp(c.want) != 0 {
			t.Fatalf("%s: got %d terms, %v; want %v at %d", c.name, len(p), err, c.want, c.k)
		}
		for _, k := range []int{2, 4, 5, 6, 70} {
			if got, err := backtrack.CountPlacements(t.Context(), c.board, backtrack.Rook, k, nil); err != nil || got.Cmp(p[k]) != 0 {
				t.Errorf("%s: %d rooks in %v ways, %v; the polynomial says %v", c.name, k, got, err, p[k])
			}
		}
	}
}
