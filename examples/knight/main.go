// Knight counts knight's tours (OpenJudge 4123): from a given square, how many
// sequences of moves visit every square of the board exactly once?
//
// The input is the number of cases, then for each the board's rows and columns
// and the start's row and column, counted from 0.
//
// The textbook search marks a square, tries every move from it, and takes the
// mark back, so it visits each tour that it counts, and 7×7 has billions. The
// idea of [backtrack.CountTours] is to move a frontier across the board instead,
// and to count together all the partial tours that look alike along it.
// That takes memory: 8×9 from a corner needs -memory 16GiB, and 9×9 far more.
// Where one machine has too little, -end counts only the tours that finish on one
// square, which splits a count into jobs that share nothing; or -estimate samples
// tours at random.
//
// Usage:
//
//	go run ./examples/knight -show examples/knight/sample.txt
//	echo 1 6 6 0 0 | go run ./examples/knight -end 0,1
//	echo 1 9 9 0 0 | go run ./examples/knight -estimate
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"strings"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/examples/internal/cli"
	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

// maxSquares bounds the memory that four numbers can ask for. TestRefusals passes it.
const maxSquares = 1 << 22

var help = fmt.Sprintf(`Counts the knight's tours from a square (OpenJudge 4123). The input is the
number of cases, then for each "ROWS COLUMNS ROW COLUMN": the board's size,
and the start counted from 0. A board may have up to %d squares, but
counts past about 8x8 need more -memory unless the board is narrow.`, maxSquares)

func main() { command().Main() }

type settings struct {
	limits   cli.Limits
	end      *image.Point // nil if a tour may end anywhere
	estimate bool
	samples  int
	seed     uint64
}

func command() cli.Command {
	var s settings
	return cli.Command{Name: "knight", Help: help, Flags: s.declare, Check: s.check, Solve: func(file *cli.File) error {
		return file.In.Counted(func(int) error { return s.solve(file) })
	}}
}

func (s *settings) declare(f *flag.FlagSet) {
	s.limits.Declare(f)
	f.Func("end", "count only the tours that end at `ROW,COLUMN`, from 0; over all squares, these counts sum to the whole",
		cli.PairFlag("a row and a column", func(row, column int) { s.end = &image.Point{X: column, Y: row} }))
	f.BoolVar(&s.estimate, "estimate", false, "estimate by random sampling instead of counting")
	f.IntVar(&s.samples, "samples", 0, "with -estimate, take `N` samples (default 200000, fewer past 100 squares)")
	f.Uint64Var(&s.seed, "seed", 0, "with -estimate, the random seed `N`")
}

func (s *settings) check() error {
	switch {
	case s.samples < 0:
		return errors.New("-samples cannot be negative")
	case s.estimate && s.end != nil:
		return errors.New("-estimate cannot take -end")
	case !s.estimate && (s.samples != 0 || s.seed != 0):
		return errors.New("-samples and -seed need -estimate")
	}
	return nil
}

func (s *settings) solve(file *cli.File) error {
	size, start, err := readCase(file.In)
	if err != nil {
		return err
	}
	board := grid.Graph{Open: grid.FullMask(size.X, size.Y), Moves: grid.Knight}
	name := fmt.Sprintf("%dx%d from row %d, column %d", size.Y, size.X, start.Y, start.X)
	if s.end != nil {
		if err := checkSquare("end", *s.end, size); err != nil {
			return file.In.Wrap(err)
		}
		name += fmt.Sprintf(" to row %d, column %d", s.end.Y, s.end.X)
	}

	answer, err := cli.Search(file, name, s.limits, func(ctx context.Context, opt *backtrack.Options) (fmt.Stringer, error) {
		switch {
		case s.estimate:
			return estimateTours(ctx, board, start, s.samples, s.seed, opt)
		case s.end != nil:
			return backtrack.CountToursTo(ctx, board, start, *s.end, opt)
		}
		return backtrack.CountTours(ctx, board, start, opt)
	})
	if errors.Is(err, cli.ErrOutOfReach) && !s.estimate && s.end == nil {
		const otherWays = "use -end to split it into smaller jobs, or -estimate for an approximate answer"
		if strings.Contains(err.Error(), "-memory") {
			err = fmt.Errorf("%w, and one process with enough is quickest (8x9 from a corner takes -memory 16GiB); failing that, %s", err, otherWays)
		} else {
			err = fmt.Errorf("%w; %s", err, otherWays)
		}
	}
	if err != nil {
		return file.In.Wrap(err)
	}
	file.Print(answer.String())

	if !file.Drawing() {
		return nil
	}
	tour, err := cli.Search(file, "a tour to draw", s.limits, func(ctx context.Context, opt *backtrack.Options) ([]image.Point, error) {
		if s.end != nil {
			return backtrack.FindTourTo(ctx, board, start, *s.end, opt)
		}
		return backtrack.FindTour(ctx, board, start, opt)
	})
	switch {
	case errors.Is(err, backtrack.ErrNoSolution):
		return file.Draw(render.Picture{Graph: board, Pieces: []image.Point{start}})
	case err != nil:
		return file.In.Wrap(err)
	}
	return file.Draw(render.Picture{Graph: board, Path: tour})
}

// readCase turns the judge's rows and columns into points, where X is the column.
func readCase(in *input.Reader) (size, start image.Point, err error) {
	read := func(what string, least int) (n int) {
		if err == nil {
			n, err = in.Int(what, least)
		}
		return n
	}
	size.Y, size.X = read("the number of rows", 1), read("the number of columns", 1)
	start.Y, start.X = read("the start's row", 0), read("the start's column", 0)
	if err != nil {
		return size, start, err
	}
	if size.X > maxSquares/size.Y {
		return size, start, in.Wrap(fmt.Errorf("the board is %dx%d, and the limit is %d squares", size.Y, size.X, maxSquares))
	}
	if err := checkSquare("start", start, size); err != nil {
		return size, start, in.Wrap(err)
	}
	return size, start, nil
}

func checkSquare(name string, p, size image.Point) error {
	bounds := image.Rectangle{Max: size}
	if p.In(bounds) {
		return nil
	}
	err := fmt.Errorf("the %s, row %d and column %d, is off the board: rows go from 0 to %d and columns from 0 to %d", name, p.Y, p.X, size.Y-1, size.X-1)
	if image.Pt(p.Y, p.X).In(bounds) {
		return fmt.Errorf("%w; it would fit with rows and columns swapped", err)
	}
	return err
}
