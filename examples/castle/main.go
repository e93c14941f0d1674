// Castle solves The Castle (IOI 1994, POJ 1164): how many rooms does a castle
// have, and how large is the largest?
//
// The input is the number of rows and of columns, then for each cell the sum of
// its walls: west 1, north 2, east 4 and south 8. An inner wall is noted in both
// of its cells, and a gap in the outer wall leads nowhere. USACO's form of the
// problem gives the columns first: use -width-first. Lines may be broken anywhere,
// unless the sums also fit a swapped header and then give another answer.
//
// The idea is that rooms are the connected components of a graph whose walls
// stand between cells. With -wall it answers the rest of the IOI task, the one
// wall whose removal makes the largest room, which lies between the two
// touching rooms that have the most cells together.
//
// Usage:
//
//	go run ./examples/castle -wall -show examples/castle/sample.txt
package main

import (
	"flag"
	"fmt"
	"image"

	"example.com/gridsearch.git/examples/internal/cli"
	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/grid/render"
)

const help = `Prints a castle's number of rooms and the area of the largest (The Castle,
IOI 1994, POJ 1164). The input is "ROWS COLUMNS", then for each cell the sum
of its walls: west 1, north 2, east 4, south 8.`

func main() { command().Main() }

type settings struct{ wall, widthFirst bool }

func command() cli.Command {
	var s settings
	return cli.Command{Name: "castle", Help: help, Flags: s.declare, Solve: s.solve}
}

func (s *settings) declare(f *flag.FlagSet) {
	f.BoolVar(&s.wall, "wall", false, "also print the largest room that removing one wall makes, and that wall\nas a row, a column (both from 1) and N or E")
	f.BoolVar(&s.widthFirst, "width-first", false, `the input starts with "COLUMNS ROWS", as USACO's does`)
}

func (s *settings) solve(file *cli.File) error {
	castle, err := readListing(file.In, s.widthFirst)
	if err != nil {
		return err
	}
	got, err := s.answer(castle)
	// Unless each line is a row, the header may be the other way round.
	if castle.rows != castle.columns && castle.oddLine() >= 0 {
		hint := input.SwapHint + " (see -width-first)"
		switch other, otherErr := s.answer(castle.swapped()); {
		case otherErr != nil:
		case err != nil:
			err = fmt.Errorf("%w; %s", err, hint)
		case other.text != got.text:
			err = file.In.ErrorAt(castle.lines[castle.oddLine()].line, fmt.Errorf("the lines are not %s of %d, and %s, with another answer; "+
				"swap the header if it is backwards, and put each row on its own line", input.Plural(castle.rows, "row"), castle.columns, hint))
		}
	}
	if err != nil {
		return err
	}
	file.Print(got.text)
	if !file.Drawing() {
		return nil
	}
	return file.Draw(render.Picture{Graph: got.castle, Labels: got.rooms.Grid(), Pieces: got.beside})
}

// An answer is what to print and draw.
type answer struct {
	text   string
	castle grid.Graph
	rooms  *flood.Labels
	beside []image.Point // the cells on either side of the wall to remove
}

func (s *settings) answer(l listing) (a answer, err error) {
	a.castle.Walls, err = l.walls()
	if err != nil {
		return a, err
	}
	a.rooms, err = flood.Label(a.castle)
	if err != nil {
		return a, l.in.Wrap(err)
	}
	largest := 0
	for room := range a.rooms.All() {
		largest = max(largest, room.Area)
	}
	a.text = fmt.Sprintf("%d\n%d", a.rooms.Len(), largest)
	if !s.wall {
		return a, nil
	}
	if w, area, ok := bestWall(a.rooms); ok {
		a.text += fmt.Sprintf("\n%d\n%d %d %c", area, w.cell.Y+1, w.cell.X+1, w.side)
		a.beside = []image.Point{w.cell, w.beyond}
	} else {
		a.text += fmt.Sprintf("\n%d\nnone", largest)
	}
	return a, nil
}

// A wall is named by the cell to its south or west.
type wall struct {
	cell, beyond image.Point
	side         rune // 'N' or 'E'
}

// bestWall returns the wall whose removal makes the largest room, and that
// room's area. Ties go to the cell farthest west, then farthest south, then to
// N before E. There is no such wall in a castle of one room.
func bestWall(rooms *flood.Labels) (best wall, area int, ok bool) {
	joined := func(a, b int) int { return rooms.Component(a).Area + rooms.Component(b).Area }
	for _, c := range rooms.Contacts() {
		area = max(area, joined(c.A, c.B))
	}
	size := rooms.Bounds().Max
	for x := range size.X {
		for y := size.Y - 1; y >= 0; y-- {
			p := image.Pt(x, y)
			for _, w := range []wall{{p, image.Pt(x, y-1), 'N'}, {p, image.Pt(x+1, y), 'E'}} {
				if a, b := rooms.At(p), rooms.At(w.beyond); b != 0 && a != b && joined(a, b) == area {
					return w, area, true
				}
			}
		}
	}
	return wall{}, 0, false
}
