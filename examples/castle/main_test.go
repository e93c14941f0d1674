package main

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/examples/internal/clitest"
	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var castle clitest.Example = command

func TestSample(t *testing.T) { castle.Sample(t, "sample.txt", "5\n9\n") }

func TestResaved(t *testing.T) { castle.Resaved(t, "sample.txt") }

func TestGolden(t *testing.T) { castle.Golden(t, "testdata") }

func TestCorpus(t *testing.T) { castle.Golden(t, gridtest.Corpus(t, "judge", "castle")) }

func FuzzInput(f *testing.F) { castle.Fuzz(f, "-wall") }

func TestGapInTheOuterWallLeadsNowhere(t *testing.T) {
	castle.Want(t, clitest.Result{Out: "2\n1\n"}, "1 2\n4 1")
}

func TestRefusals(t *testing.T) {
	castle.Refuses(t, "2 1\n7\n15", "3: row 2, column 1 has a wall towards row 1, column 1, which has none there")
	castle.Refuses(t, "4 2\n3 2 2 6\n9 8 8 12", "2: row 2, column 1 has a wall towards row 1, column 1, which has none there; "+
		"the rows would fit with width and height swapped (see -width-first)")
	castle.Refuses(t, "1 1\n15\n15", `3: found "15" after the castle, want the end of the input`)
	castle.Refuses(t, "2 1\n-1", "2: a sum of walls is -1, want at least 0")
	castle.Refuses(t, "2000000000 1\n15", "2: the input ends after 1 of the board's 2000000000 rows")
}

func TestRowOfTheWrongLengthIsNamed(t *testing.T) {
	castle.Refuses(t, "3 2\n15 15\n15\n15 15", "3: row has 1 cell, want 2")
	castle.Refuses(t, "3 2\n15 15 15\n15 15\n15 15", "2: row has 3 cells, want 2")
}

func TestLinesBreakAnywhere(t *testing.T) {
	want := clitest.Result{Out: "5\n9\n"}
	castle.Want(t, want, "", "testdata/several-per-line.txt")
	numbers := strings.Fields(clitest.Read(t, "sample.txt"))
	for perLine := 1; perLine <= len(numbers); perLine++ {
		var text strings.Builder
		for line := range slices.Chunk(numbers, perLine) {
			fmt.Fprintln(&text, strings.Join(line, " "))
		}
		castle.Want(t, want, text.String())
	}
}

func TestWidthFirst(t *testing.T) {
	castle.Want(t, clitest.Result{Out: "5\n9\n16\n4 1 E\n"}, "", "-width-first", "-wall", "testdata/bad-width-first.in")

	both := clitest.Read(t, "testdata/fits-both-ways.txt")
	castle.Want(t, clitest.Result{Out: "4\n2\n4\n2 1 N\n"}, both, "-width-first", "-wall")
	castle.Want(t, clitest.Result{Out: "4\n2\n"}, both) // the same either way round
	castle.Refuses(t, both, "2: the lines are not 4 rows of 2"+fitsBothWays, "-wall")
}

const fitsBothWays = ", and the rows would fit with width and height swapped (see -width-first), with another answer; " +
	"swap the header if it is backwards, and put each row on its own line"

func TestCastleThatFitsBothWays(t *testing.T) {
	castle.Refuses(t, "2 1\n11 14\n", "2: the lines are not 2 rows of 1"+fitsBothWays)
	castle.Refuses(t, "1 2\n11\n14\n", "2: the lines are not 1 row of 2"+fitsBothWays)
	castle.Want(t, clitest.Result{Out: "2\n1\n"}, "2 1\n11\n14\n")
	castle.Want(t, clitest.Result{Out: "1\n2\n"}, "1 2\n11 14\n")
	castle.Want(t, clitest.Result{Out: "1\n2\n"}, "2 1\n11 14\n", "-width-first")
}

func TestWall(t *testing.T) {
	castle.Want(t, clitest.Result{Out: "5\n9\n16\n4 1 E\n"}, "", "-wall", "sample.txt")
	castle.Want(t, clitest.Result{Out: "4\n1\n2\n2 1 N\n"}, "2 2 15 15 15 15", "-wall")
	castle.Want(t, clitest.Result{Out: "1\n2\n2\nnone\n"}, "1 2 11 14", "-wall")
	castle.Want(t, clitest.Result{Out: "0\n0\n0\nnone\n"}, "0 0", "-wall")
}

// The oracle knocks down each wall in turn, and measures the rooms again.
func TestWallAgainstTryingEach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(1, 6).Draw(t, "w"), rapid.IntRange(1, 6).Draw(t, "h")
		walls := grid.New[grid.Walls](w, h)
		type inner struct {
			p, q       image.Point
			ours, back grid.Walls
			name       string
		}
		toggle := func(i inner) {
			walls.Set(i.p, walls.At(i.p)^i.ours)
			walls.Set(i.q, walls.At(i.q)^i.back)
		}
		var built []inner // the most preferred first
		for x := range w {
			for y := h - 1; y >= 0; y-- {
				for _, i := range []inner{
					{image.Pt(x, y), image.Pt(x, y-1), grid.North, grid.South, "N"},
					{image.Pt(x, y), image.Pt(x+1, y), grid.East, grid.West, "E"},
				} {
					if i.q.In(walls.Bounds()) && rapid.IntRange(0, 2).Draw(t, "wall") > 0 {
						toggle(i)
						built = append(built, i)
					}
				}
			}
		}
		measure := func() (count, largest int) {
			rooms, err := flood.LabelRecursive(grid.Graph{Walls: walls})
			if err != nil {
				t.Fatal(err)
			}
			for room := range rooms.All() {
				largest = max(largest, room.Area)
			}
			return rooms.Len(), largest
		}
		count, largest := measure()
		best, name := largest, "none"
		for _, i := range built {
			toggle(i)
			if _, area := measure(); area > best {
				best, name = area, fmt.Sprint(i.p.Y+1, i.p.X+1, " ", i.name)
			}
			toggle(i)
		}
		want := fmt.Sprintf("%d\n%d\n%d\n%s\n", count, largest, best, name)
		if got := castle.Run(fmt.Sprintf("%d %d\n%v", h, w, walls), "-wall"); got.Out != want {
			t.Fatalf("%v\ngot %+v, want %q", walls, got, want)
		}
	})
}

func TestEndlessRow(t *testing.T) {
	castle.RefusesEndlessRow(t, "3 3\n", '.')
	castle.RefusesEndlessRow(t, "3 3\n", '0')
}
