package gridtest

import "testing"

// Time runs job as the benchmark of the given name, with its allocations. The job is told the turn.
func Time(b *testing.B, name string, job func(turn int)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for turn := 0; b.Loop(); turn++ {
			job(turn)
		}
	})
}

// Versus times the library's way to do a job, and then plain code's.
func Versus(b *testing.B, name string, ours, plain func(turn int)) {
	Time(b, name+"/by=gridsearch", ours)
	Time(b, name+"/by=plain", plain)
}
