package flood_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// A smallJob is one job done in two ways, which must give the same number.
type smallJob struct {
	name        string
	ours, plain func(*gridtest.SmallBoard) int
}

func largestArea(open *grid.Mask) (area int) {
	for c := range must(flood.Label(grid.Graph{Open: open})).All() {
		area = max(area, c.Area)
	}
	return area
}

func smallJobs(side int) []smallJob {
	plain := gridtest.NewPlain(side)
	count := func(b *gridtest.SmallBoard) int { return len(plain.Flood(b.Rimmed, b.Start)) }
	rimmed := make([]bool, len(plain.Steps))
	var kept flood.Field
	stepsToGoal := func(b *gridtest.SmallBoard) int {
		plain.Flood(b.Rimmed, b.Start)
		return int(plain.Steps[plain.Index(b.Goal)]) - 1
	}
	return []smallJob{
		{"Reach", func(b *gridtest.SmallBoard) int {
			return must(flood.Reach(grid.Graph{Open: b.Open}, b.Start)).Count()
		}, count},
		{"SelectAndReach", func(b *gridtest.SmallBoard) int {
			return must(flood.Reach(grid.Graph{Open: grid.Select(b.Text, '.')}, b.Start)).Count()
		}, func(b *gridtest.SmallBoard) int {
			for y := range side {
				row := rimmed[plain.Index(image.Pt(0, y)):][:side]
				for x, c := range b.Text.Row(y)[:side] {
					row[x] = c == '.'
				}
			}
			return len(plain.Flood(rimmed, b.Start))
		}},
		{"LabelAndLargestArea", func(b *gridtest.SmallBoard) int { return largestArea(b.Open) },
			func(b *gridtest.SmallBoard) int { return plain.Largest(b.Rimmed) }},
		{"Distances", func(b *gridtest.SmallBoard) int {
			steps, _ := must(flood.Distances(grid.Graph{Open: b.Open}, b.Start)).At(b.Goal)
			return steps
		}, stepsToGoal},
		{"DistancesInto", func(b *gridtest.SmallBoard) int {
			steps, _ := must(&kept, flood.DistancesInto(&kept, grid.Graph{Open: b.Open}, math.MaxInt, b.Start)).At(b.Goal)
			return steps
		}, stepsToGoal},
		{"BreadthFirst", func(b *gridtest.SmallBoard) (cells int) {
			for range must(flood.BreadthFirst(grid.Graph{Open: b.Open}, b.Start)) {
				cells++
			}
			return cells
		}, count},
	}
}

func TestSmallBoardsAgreeWithPlainCode(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, side := range gridtest.SmallSides {
		boards := gridtest.SmallBoards(side)
		for _, job := range smallJobs(side) {
			for i := range boards {
				if got, want := job.ours(&boards[i]), job.plain(&boards[i]); got != want {
					t.Errorf("%s of board %d, side %d: got %d, want %d", job.name, i, side, got, want)
				}
			}
		}
	}
}

// BenchmarkSmallBoards shows the fixed costs, beside a search on arrays that are kept
// between calls. It takes 8×8 alone, and with -slow every side.
func BenchmarkSmallBoards(b *testing.B) {
	for _, side := range gridtest.SmallSides {
		if side > 8 && !gridtest.Slow() {
			break
		}
		boards := gridtest.SmallBoards(side)
		for _, job := range smallJobs(side) {
			gridtest.Versus(b, fmt.Sprintf("%s/%dx%d", job.name, side, side),
				func(i int) { job.ours(&boards[uint32(i)%uint32(len(boards))]) },
				func(i int) { job.plain(&boards[uint32(i)%uint32(len(boards))]) })
		}
	}
}
