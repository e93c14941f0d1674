package backtrack_test

import (
	"fmt"
	"math/big"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// timeCall times a call on some workers, and returns its answer, or "" if the benchmark was not asked for.
func timeCall(b *testing.B, name string, c engineCall, workers int) string {
	answer := func() string { return "" }
	gridtest.Time(b, name, func(int) {
		var err error
		if answer, err = c.call(b.Context(), &backtrack.Options{Workers: workers}); err != nil {
			b.Error(err)
		}
	})
	return answer()
}

// benchmarkCount times a count on one worker and in another way, which must agree. Under -slow it also uses all the workers.
func benchmarkCount(b *testing.B, c engineCall, otherName string, other func() *big.Int) {
	got := timeCall(b, c.name+"/by=gridsearch", c, 1)
	if gridtest.Slow() {
		timeCall(b, c.name+"/by=all-workers", c, 0)
	}
	var want *big.Int
	gridtest.Time(b, c.name+"/by="+otherName, func(int) { want = other() })
	if got != "" && want != nil && got != want.String() {
		b.Errorf("%s: got %s, want %v", c.name, got, want)
	}
}

func byLinks(c backtrack.Cover[int]) func() *big.Int {
	return func() *big.Int { return big.NewInt(int64(countByLinks(c))) }
}

func BenchmarkCountCovers(b *testing.B) {
	count := func(name string, c backtrack.Cover[int]) {
		benchmarkCount(b, coverCall(name, c), "dancing-links", byLinks(c))
	}
	count("hard-Sudoku", sudokuCover(hardSudoku))
	if gridtest.Slow() {
		count("4-queens", queensCover(4))
		count("13-queens", queensCover(13))
		count("Langford-pairs-for-12", langfordCover(12))
		count("Sudoku-with-many-solutions", sudokuCover(openSudoku))
		count("pentominoes-on-4x15", tilingCover(grid.FullMask(4, 15), pentominoes))
	}
}

func BenchmarkFindCover(b *testing.B) {
	for seed := range uint64(10) {
		c := largeSudoku(seed)
		gridtest.Time(b, fmt.Sprint("Sudoku-25x25/seed=", seed), func(int) {
			if _, err := backtrack.FindCover(b.Context(), c, nil); err != nil {
				b.Error(err)
			}
		})
		if !gridtest.Slow() {
			break
		}
	}
}
