package gridtest

import (
	"runtime/debug"
	"slices"
	"testing"
)

// CheckAllocs fails the test if call, once it has run, allocates more than most
// times. It checks nothing under the race detector, which empties pools at random.
func CheckAllocs(tb testing.TB, name string, most int, call func()) {
	tb.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		call()
		return
	}
	if n := testing.AllocsPerRun(5, call); n > float64(most) {
		tb.Errorf("%s makes %v allocations when warm, want at most %d", name, n, most)
	}
}
