package gridtest

import (
	"flag"
	"testing"
)

var slow = flag.Bool("slow", false, "also run calibration, and the tests and benchmarks that take minutes and up to 18 GiB (add -timeout 0)")

// Slow reports whether the -slow flag is set.
func Slow() bool { return *slow }

// SkipUnlessSlow skips a test or a benchmark unless the -slow flag is set.
func SkipUnlessSlow(tb testing.TB) {
	tb.Helper()
	if !*slow {
		tb.Skip("needs -slow")
	}
}

// Fewer returns a number of cases, or with -short a tenth of it, rounded up.
func Fewer(n int) int {
	if testing.Short() {
		return (n + 9) / 10
	}
	return n
}

// SkipIfShort skips a test that needs large boards, under -short.
func SkipIfShort(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("skipped by -short")
	}
}
