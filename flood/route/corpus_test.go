package route

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// movingAIMaps are from Sturtevant, "Benchmarks for Grid-Based Pathfinding" (2012).
var movingAIMaps = []string{
	"AR0011SR", "Aftershock", "Berlin_0_256", "arena", "den312d", "maze512-8-0", "random512-10-0", "warehouse-10-20-10-2-1",
}

// A scenario is a query and its published length.
type scenario struct {
	from, to image.Point
	length   float64
}

func readMovingAI(tb testing.TB, name string) (open *grid.Mask, scenarios []scenario) {
	read := func(ext string) string {
		text, err := os.ReadFile(filepath.Join(gridtest.Corpus(tb, "movingai"), name+ext))
		if err != nil {
			tb.Fatal(err)
		}
		return string(text)
	}
	for line := range strings.Lines(read(".map.scen")) {
		if fields := strings.Fields(line); len(fields) > 2 {
			var s scenario
			if _, err := fmt.Sscan(strings.Join(fields[4:], " "), &s.from.X, &s.from.Y, &s.to.X, &s.to.Y, &s.length); err != nil {
				tb.Fatalf("%q: %v", line, err)
			}
			scenarios = append(scenarios, s)
		}
	}
	if len(scenarios) == 0 {
		tb.Fatalf("%s has no scenarios", name)
	}
	_, rows, _ := strings.Cut(read(".map"), "\nmap")
	return grid.Select(grid.MustParse(rows), '.', 'G', 'S'), scenarios
}

// TestMovingAI runs every scenario. A few are also checked against A*, which
// is far slower, with the moves for which no length is published too.
func TestMovingAI(t *testing.T) {
	for _, name := range movingAIMaps {
		t.Run(name, func(t *testing.T) {
			open, scenarios := readMovingAI(t, name)
			f := mustFinder(t, grid.Graph{Open: open, Moves: grid.EightNoCut}, nil)
			for _, s := range scenarios {
				if path, err := f.Find(s.from, s.to); err != nil || math.Abs(path.Cost-s.length) > 0.01 {
					t.Errorf("from %v to %v: got %v, %v; want %v", s.from, s.to, path.Cost, err, s.length)
				}
			}
			for k, moves := range jumpMoves {
				f := mustFinder(t, grid.Graph{Open: open, Moves: moves}, nil)
				for i := 20 * k; i < len(scenarios); i += 80 {
					s := scenarios[i]
					got, _ := f.Find(s.from, s.to)
					if want, err := forced(f, byAStar)(s.from, s.to); err != nil || !same(got.Cost, want.Cost) {
						t.Errorf("%v from %v to %v: got %v, but A* gives %v, %v", moves, s.from, s.to, got.Cost, want.Cost, err)
					}
				}
			}
		})
	}
}

// BenchmarkMovingAI reports the mean time of a map's queries.
func BenchmarkMovingAI(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, moves := range jumpMoves {
		for _, name := range movingAIMaps {
			b.Run(moves.String()+"/"+name, func(b *testing.B) {
				open, scenarios := readMovingAI(b, name)
				f := mustFinder(b, grid.Graph{Open: open, Moves: moves}, nil)
				for b.Loop() {
					for _, s := range scenarios {
						if _, err := f.Find(s.from, s.to); err != nil {
							b.Fatal(err)
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(scenarios)), "ns/op")
			})
		}
	}
}

// BenchmarkColdMovingAI times a new Finder and then all of a map's queries.
func BenchmarkColdMovingAI(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, name := range movingAIMaps {
		b.Run(name, func(b *testing.B) {
			open, scenarios := readMovingAI(b, name)
			for b.Loop() {
				f := mustFinder(b, grid.Graph{Open: open, Moves: grid.EightNoCut}, nil)
				for _, s := range scenarios {
					if _, err := f.Find(s.from, s.to); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
