package flood_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// checkClearance measures from every cell to every obstacle.
func checkClearance(t rapid.TB, m *grid.Mask) {
	t.Helper()
	obstacles, got := slices.Collect(m.Invert().All()), flood.Clearance(m)
	if got.Bounds() != m.Bounds() {
		t.Fatalf("the bounds are %v, want %v", got.Bounds(), m.Bounds())
	}
	for p, distance := range got.All() {
		square := math.Inf(1)
		for _, q := range obstacles {
			dx, dy := int64(p.X-q.X), int64(p.Y-q.Y)
			square = min(square, float64(dx*dx+dy*dy))
		}
		if want := math.Sqrt(square); distance != want {
			t.Fatalf("in %v, the clearance of %v is %v, want %v", m.Bounds(), p, distance, want)
		}
	}
}

func TestClearanceMatchesDefinition(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		checkClearance(t, gridtest.Mask(t, w, h))
		w, h = rapid.IntRange(1, 70).Draw(t, "sparse w"), rapid.IntRange(1, 70).Draw(t, "sparse h")
		obstacles := rapid.Float64Range(1, 40).Draw(t, "obstacles")
		checkClearance(t, gridtest.Noise(rapid.Uint64().Draw(t, "seed"), w, h, 1-obstacles/float64(w*h)))
	})
}

func TestClearanceOnRegularBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, m := range gridtest.Suite(1, 66) {
		checkClearance(t, m)
	}
	for n := 1; n <= 34; n++ {
		for _, blocked := range []func(x, y int) bool{
			func(x, y int) bool { return x == y },
			func(x, y int) bool { return x+2*y == n },
			func(x, y int) bool { return x == 0 || y == n-1 },
			func(x, y int) bool { return x%7 == 3 && y%5 == 2 },
			func(x, y int) bool { return (2*x-n)*(2*x-n)+(2*y-n)*(2*y-n) >= n*n },
		} {
			m := grid.NewMask(n, n)
			for p := range m.Invert().All() {
				m.Set(p, !blocked(p.X, p.Y))
			}
			checkClearance(t, m)
		}
	}
}

// The squares here are past 32 bits, and their products with a length past 64.
func TestClearanceOnThinBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	t.Parallel()
	for _, size := range []image.Point{{3_000_000, 1}, {1, 1_000_000}, {200_000, 3}, {3, 200_000}} {
		m := grid.FullMask(size.X, size.Y)
		m.Set(image.Pt(0, 0), false)
		m.Set(size.Mul(9).Div(10), false)
		checkClearance(t, m)
	}
}

func TestClearanceRefusesEndlessSides(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("no side is that long")
	}
	side := int64(1 << 31)
	if got := flood.Clearance(grid.NewMask(int(side), 0)).Bounds().Dx(); int64(got) != side {
		t.Errorf("at the limit, the width is %d", got)
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "a side is longer") {
			t.Errorf("the panic is %q", got)
		}
	}()
	flood.Clearance(grid.NewMask(int(side+1), 0))
}

func TestClearanceOfNil(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); got != "flood: Clearance needs a mask, and got nil" {
			t.Errorf("the panic is %q", got)
		}
	}()
	flood.Clearance(nil)
}
