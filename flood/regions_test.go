package flood_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

// valuedGraph draws values from a few levels, and a graph to lay over them. plain
// is the same graph for the oracle: g may leave out the mask, and plain does not.
func valuedGraph(t *rapid.T) (g, plain grid.Graph, values *grid.Grid[uint8]) {
	g = anyGraph(t)
	size := g.Bounds().Max
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "value seed"), 0))
	levels, odd := rapid.IntRange(1, 5).Draw(t, "levels"), rapid.SampledFrom([]float64{1, 0.4, 0.1}).Draw(t, "odd")
	values = grid.Map(grid.New[bool](size.X, size.Y), func(bool) uint8 {
		if rng.Float64() < odd {
			return uint8(rng.IntN(levels))
		}
		return 1
	})
	plain = g
	if g.Walls == nil && rapid.Bool().Draw(t, "no mask") {
		g.Open, plain.Open = nil, grid.FullMask(size.X, size.Y)
	}
	return g, plain, values
}

func TestRegionsMatchOracle(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		g, plain, values := valuedGraph(t)
		got := must(flood.Regions(g, values))
		checkLabels(t, got, restricted(plain, func(p, q image.Point) bool { return values.At(p) == values.At(q) }))
		// The wide values differ in one byte only, which may be any.
		shift := 8 * rapid.IntRange(0, 7).Draw(t, "byte")
		for name, other := range map[string]*flood.Labels{
			"string": must(flood.Regions(g, grid.Map(values, func(v uint8) string { return string('a' + rune(v)) }))),
			"int16":  must(flood.Regions(g, grid.Map(values, func(v uint8) int16 { return ^int16(v) << (shift % 16) }))),
			"uint32": must(flood.Regions(g, grid.Map(values, func(v uint8) uint32 { return uint32(v) << (shift % 32) }))),
			"int64":  must(flood.Regions(g, grid.Map(values, func(v uint8) int64 { return int64(v) << shift }))),
		} {
			if !got.Equal(other) {
				t.Fatalf("%s and uint8 give different regions", name)
			}
		}
	})
}

func TestRegionsFuncMatchesOracle(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		g, plain, values := valuedGraph(t)
		oneMore := func(a, b uint8) bool { return a == b+1 || a == 1 && b == 1 } // neither symmetric nor reflexive
		checkLabels(t, must(flood.RegionsFunc(g, values, oneMore)), restricted(plain, func(p, q image.Point) bool {
			return oneMore(values.At(p), values.At(q)) || oneMore(values.At(q), values.At(p))
		}))
	})
}

func TestNaNIsBackground(t *testing.T) {
	nan := math.NaN()
	values := must(grid.FromRows([][]float64{{4, nan, nan}, {nan, nan, 4}}))
	type celsius float32
	narrow := grid.Map(values, func(v float64) celsius { return celsius(v) })
	for name, got := range map[string]*flood.Labels{
		"Regions":              must(flood.Regions(grid.Graph{}, values)),
		"on a mask":            must(flood.Regions(grid.Graph{Open: grid.FullMask(3, 2), Moves: grid.Eight}, narrow)),
		"RegionsFunc":          must(flood.RegionsFunc(grid.Graph{}, values, flood.Tolerance(1.0))),
		"RegionsFunc, float32": must(flood.RegionsFunc(grid.Graph{}, narrow, flood.Tolerance[celsius](1))),
	} {
		if got.Len() != 2 || got.Grid().String() != "1 0 0\n0 0 2" {
			t.Errorf("%s gives\n%v\nwant only the two 4s", name, got.Grid())
		}
	}
	bothOrNeither := func(a, b float64) bool { return math.IsNaN(a) == math.IsNaN(b) }
	if got := must(flood.RegionsFunc(grid.Graph{}, values, bothOrNeither)).Len(); got != 3 {
		t.Errorf("%d regions where NaNs are alike, want 3", got)
	}
	if got := grid.Select(values, nan).String(); got != ".##\n##." {
		t.Errorf("Select of NaN gives\n%s", got)
	}
	if got := must(flood.Fill(grid.Graph{}, values, image.Pt(1, 0), 7)); got != 4 {
		t.Errorf("filled %d NaNs, want 4", got)
	}
	zeros := must(grid.FromRows([][]float64{{0, math.Copysign(0, -1)}}))
	if got := must(flood.Regions(grid.Graph{}, zeros)).Len(); got != 1 {
		t.Errorf("0 and -0 are %d regions, want 1", got)
	}
}

func TestTolerance(t *testing.T) {
	for _, tolerance := range []int8{-1, 0, 1, 100, 127} {
		within := flood.Tolerance(tolerance)
		for a := math.MinInt8; a <= math.MaxInt8; a++ {
			for b := math.MinInt8; b <= math.MaxInt8; b++ {
				if got := within(int8(a), int8(b)); got != (max(a-b, b-a) <= int(tolerance)) {
					t.Fatalf("Tolerance(%d)(%d, %d) = %v", tolerance, a, b, got)
				}
			}
		}
	}
	if within, inf := flood.Tolerance(0.5), math.Inf(1); !within(inf, inf) || within(inf, -inf) || within(math.NaN(), 0) || !within(1, 1.5) {
		t.Error("Tolerance is wrong for floats")
	}
}
