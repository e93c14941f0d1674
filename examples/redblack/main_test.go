package main

import (
	"strings"
	"testing"

	"example.com/gridsearch.git/examples/internal/clitest"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var redblack clitest.Example = command

func TestSample(t *testing.T) { redblack.Sample(t, "sample.txt", "45\n59\n6\n13\n") }

func TestResaved(t *testing.T) { redblack.Resaved(t, "sample.txt") }

func TestGolden(t *testing.T) { redblack.Golden(t, "testdata") }

func TestCorpus(t *testing.T) { redblack.Golden(t, gridtest.Corpus(t, "judge", "redblack")) }

func FuzzInput(f *testing.F) { redblack.Fuzz(f) }

func TestRefusals(t *testing.T) {
	redblack.Refuses(t, "2 2\n..\n.#\n", "3: the floor that ends here has no @ to start from")
	redblack.Refuses(t, "0 3\n", "1: the floor that ends here has no @ to start from")
	redblack.Refuses(t, "2 2\n@.\n\n.@\n", "4: a second @, want only one; the first is on line 2")
	redblack.Want(t, clitest.Result{Status: 1, Out: "1\n", Err: "redblack: stdin:4: row has 1 cell, want 2\n"}, "1 1\n@\n2 2\n@\n..\n")
}

// Two lines of four are also four rows of two.
func TestFloorThatFitsBothWays(t *testing.T) {
	redblack.Refuses(t, "2 4\n@#..\n.#..\n", "2: each line holds 2 rows, but the rows would fit with width and height swapped, and give another answer; "+
		`write "4 2" if the lines are the rows, or else put each row on its own line`)
	for text, want := range map[string]string{
		"4 2\n@#..\n.#..\n":     "2\n",
		"2 4\n@#\n..\n.#\n..\n": "6\n",
		"2 4 @# .. .# ..":       "6\n",
		"2 4\n...#\n.@..\n":     "7\n", // either way round
		"1 4\n.@#.\n":           "2\n",
	} {
		redblack.Want(t, clitest.Result{Out: want}, text)
	}
}

func TestEmptyInputGetsAWarning(t *testing.T) {
	redblack.Want(t, clitest.Result{Err: "redblack: stdin:1: warning: the input is empty\n"}, " \n")
	redblack.Want(t, clitest.Result{}, "0 0")
}

func TestLongRow(t *testing.T) {
	redblack.Want(t, clitest.Result{Out: "1000000\n"}, "1000000 1\n@"+strings.Repeat(".", 999_999))
}

func TestShow(t *testing.T) {
	redblack.Want(t, clitest.Result{Out: "4\na ● ▒▒·\na a ▒▒·\n"}, "4 2\n.@#.\n..#.", "-show")
}

func TestEndlessRow(t *testing.T) {
	redblack.RefusesEndlessRow(t, "3 3\n", '.')
	redblack.RefusesEndlessRow(t, "3 ", '3')
}
