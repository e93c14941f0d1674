package grid_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func checkWithNeighbors(t rapid.TB, m *grid.Mask, moves grid.Neighborhood, least, most int) {
	t.Helper()
	name, steps := fmt.Sprintf("WithNeighbors(%v, %d, %d)", moves, least, most), moves.Steps()
	checkMask(t, name, m.WithNeighbors(moves, least, most), m.Bounds().Dx(), m.Bounds().Dy(), func(p image.Point) bool {
		n := 0
		for _, d := range steps {
			if m.Has(p.Add(d)) {
				n++
			}
		}
		return least <= n && n <= most
	})
}

func TestWithNeighborsMatchesACount(t *testing.T) {
	far := grid.Offsets([]image.Point{{64, 0}, {-64, 1}, {-65, 0}, {127, -1}, {math.MaxInt, 0}, {-math.MaxInt, 0}, {0, math.MaxInt}, {1, 0}}...)
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		m := gridtest.Mask(t, w, h)
		for _, moves := range []grid.Neighborhood{gridtest.Moves(t), grid.Box(1, 2), far} {
			count := rapid.IntRange(-1, len(moves.Steps())+1)
			checkWithNeighbors(t, m, moves, count.Draw(t, "least"), count.Draw(t, "most"))
			checkWithNeighbors(t, m, moves, count.Draw(t, "least"), math.MaxInt)
			checkWithNeighbors(t, m, moves, math.MinInt, count.Draw(t, "most"))
		}
	})
}

func TestWithEightNeighborsInEveryRange(t *testing.T) {
	for least := range 9 {
		for most := least; most <= 8; most++ {
			m := gridtest.Noise(uint64(least), 62+64*most+least, 9, float64(least+1)/10)
			checkWithNeighbors(t, m, grid.Eight, least, most)
		}
	}
}

func TestWithEightNeighborsAcrossStrips(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, size := range []image.Point{{3, 1536}, {3, 1537}, {300, 1100}, {30000, 17}} {
		checkWithNeighbors(t, gridtest.Noise(1, size.X, size.Y, 0.5), grid.Eight, 3, 4)
	}
}

func lifeOnMask(m *grid.Mask) *grid.Mask {
	return m.WithNeighbors(grid.Eight, 2, 2).And(m).Or(m.WithNeighbors(grid.Eight, 3, 3))
}

// lifeOnBytes takes cells with a dead border, and has no branch and no allocation.
func lifeOnBytes(next, cells *grid.Grid[byte]) {
	for y := 1; y < cells.Bounds().Dy()-1; y++ {
		row := cells.Row(y)
		above, below, out := cells.Row(y - 1)[:len(row)], cells.Row(y + 1)[:len(row)], next.Row(y)[:len(row)]
		for x := 1; x < len(row)-1; x++ {
			n := above[x-1] + above[x] + above[x+1] + row[x-1] + row[x+1] + below[x-1] + below[x] + below[x+1]
			out[x] = 1 << 3 >> ((n | row[x]) & 7) & 1 // 1 if that is 3
		}
	}
}

func BenchmarkLife(b *testing.B) {
	for _, side := range []int{8, 1024} {
		m, cells := gridtest.Noise(1, side, side, 0.4), grid.New[byte](side+2, side+2)
		for p := range m.All() {
			cells.Set(p.Add(image.Pt(1, 1)), 1)
		}
		next := cells.Clone()
		lifeOnBytes(next, cells)
		if !grid.Select(next, 1).Crop(next.Bounds().Inset(1)).Equal(lifeOnMask(m)) {
			b.Fatal("the two automata differ")
		}
		name := fmt.Sprintf("%dx%d/by=", side, side)
		var stays, born grid.Mask
		gridtest.Time(b, name+"SetWithNeighbors", func(int) {
			stays.SetAnd(stays.SetWithNeighbors(m, grid.Eight, 2, 2), m).SetOr(&stays, born.SetWithNeighbors(m, grid.Eight, 3, 3))
		})
		gridtest.Time(b, name+"WithNeighbors", func(int) { lifeOnMask(m) })
		gridtest.Time(b, name+"plain", func(int) { lifeOnBytes(next, cells) })
	}
}
