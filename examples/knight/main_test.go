package main

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/examples/internal/clitest"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var knight clitest.Example = command

func TestSample(t *testing.T) { knight.Sample(t, "sample.txt", "32\n") }

func TestResaved(t *testing.T) { knight.Resaved(t, "sample.txt") }

func TestGolden(t *testing.T) { knight.Golden(t, "testdata") }

func TestCorpus(t *testing.T) { knight.Golden(t, gridtest.Corpus(t, "judge", "knight")) }

func FuzzInput(f *testing.F) { knight.Fuzz(f, "-timeout", "20ms", "-memory", "16MB") }

func TestRefusals(t *testing.T) {
	knight.Refuses(t, "1\n5 4 5 0", "2: the start, row 5 and column 0, is off the board: rows go from 0 to 4 and columns from 0 to 3")
	knight.Refuses(t, "1\n5 4 -1 0", "2: the start's row is -1, want at least 0")
	knight.Refuses(t, "1\n0 4 0 0", "2: the number of rows is 0, want at least 1")
	knight.Refuses(t, "1\n5 4 0", "2: the input ends before the start's column")
	knight.Refuses(t, "1\n2000000000 2000000000 0 0", "2: the board is 2000000000x2000000000, and the limit is 4194304 squares")
	knight.Want(t, clitest.Result{Status: 2, Err: "knight: -samples and -seed need -estimate (see knight -h)\n"}, "", "-seed", "1")
}

func TestOutOfReachNamesWhatToDo(t *testing.T) {
	for _, limit := range []string{"-memory=1MB", "-timeout=1ns"} {
		got := knight.Run("1\n7 7 0 0\n", limit)
		flag, _, _ := strings.Cut(limit, "=")
		if got.Status != 1 || !strings.Contains(got.Err, " is out of reach") || !strings.Contains(got.Err, flag) || !strings.Contains(got.Err, "use -end") || !strings.Contains(got.Err, "-estimate") {
			t.Errorf("%s gives %+v", limit, got)
		}
		if first, _, _ := strings.Cut(got.Err, "use -end"); strings.Contains(first, "-memory 16GiB") != (flag == "-memory") {
			t.Errorf("%s gives %q, want more memory advised first, if memory ran out", limit, got.Err)
		}
	}
}

func TestJobsSumToTheWhole(t *testing.T) {
	for _, board := range [][4]int{{1, 1, 0, 0}, {3, 4, 0, 0}, {5, 5, 2, 2}, {5, 6, 1, 2}, {3, 10, 0, 1}} {
		input, sum := fmt.Sprintln(1, board[0], board[1], board[2], board[3]), 0
		for square := range board[0] * board[1] {
			got := knight.Run(input, "-end", fmt.Sprint(square/board[1], ",", square%board[1]))
			tours, err := strconv.Atoi(strings.TrimSpace(got.Out))
			if err != nil || got.Status != 0 {
				t.Fatalf("%v to square %d gives %+v", board, square, got)
			}
			sum += tours
		}
		if whole := knight.Run(input).Out; whole != fmt.Sprintln(sum) || sum == 0 {
			t.Errorf("%v: the jobs sum to %d, and the whole is %s", board, sum, whole)
		}
	}
}

func TestEnd(t *testing.T) {
	knight.Want(t, clitest.Result{Out: "1\n 1  4  7 10\n12  9  2  5\n 3  6 11  8\n"}, "1 3 4 0 0", "-end", "1,0", "-show")
	knight.Refuses(t, "1\n3 4 0 0", "2: the end, row 3 and column 0, is off the board: rows go from 0 to 2 and columns from 0 to 3; it would fit with rows and columns swapped", "-end", "3,0")
	knight.Want(t, clitest.Result{Status: 2, Err: "knight: -estimate cannot take -end (see knight -h)\n"}, "", "-estimate", "-end", "0,0")
	if got := knight.Run("", "-end", "3"); got.Status != 2 || !strings.Contains(got.Err, "want a row and a column") {
		t.Errorf("-end 3 gives %+v", got)
	}
}

func TestEstimate(t *testing.T) {
	run := func(seed string) string {
		return knight.Run("1 6 6 0 0", "-estimate", "-samples", "5000", "-seed", seed).Out
	}
	var value, stdErr float64
	if _, err := fmt.Sscanf(run("1"), "estimate: about %g, standard error %g, from 5000 samples\n", &value, &stdErr); err != nil || math.Abs(value-524486) > 4*stdErr {
		t.Errorf("got %q (%v), want an estimate of 524486", run("1"), err)
	}
	if first, again, other := run("1"), run("1"), run("2"); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 give %q, %q and %q", first, again, other)
	}
}

func TestEstimateNeverLooksLikeACount(t *testing.T) {
	for _, tt := range []struct {
		value, stdErr float64
		hits          int
		want          string
	}{
		{304, 2, 90, "estimate: about 3.040e+02, standard error 2.0e+00, from 100 samples"},
		{304, 31, 9, "unreliable estimate, probably too low: 3e+02 from 100 samples; raise -samples"},
		{0, 0, 0, "estimate: none needed, since this board has no tour from there"},
		{0, math.Inf(1), 0, "no estimate: 0 of 100 samples found a tour; raise -samples"},
	} {
		e := estimate{backtrack.Estimate{Value: big.NewFloat(tt.value), StdErr: big.NewFloat(tt.stdErr), Hits: tt.hits}, 100}
		if got := e.String(); got != tt.want {
			t.Errorf("got %q, want %q", got, tt.want)
		}
	}
}

func TestShowWithoutATour(t *testing.T) {
	knight.Want(t, clitest.Result{Out: "0\n· · ●\n· · ·\n"}, "1 2 3 0 2", "-show")
}

func TestEndlessRow(t *testing.T) {
	knight.RefusesEndlessRow(t, "3 3\n", '.')
	knight.RefusesEndlessRow(t, "1 ", '0')
}
