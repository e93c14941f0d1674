package budget_test

import (
	"fmt"
	"testing"

	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

// BenchmarkMake allocates on both sides of largeBytes.
func BenchmarkMake(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, n := range []int{8<<20 - 1, 8 << 20} {
		gridtest.Time(b, fmt.Sprint("bytes=", n), func(int) { budget.Make[byte](budget.New(b.Context(), budget.Terms{}), n) })
	}
}
