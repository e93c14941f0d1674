// Route finds the shortest way across a map. A straight step has length 1, and a
// diagonal one has length √2 and cuts no corners. It reads three kinds of file,
// which it tells apart by their first word:
//
//   - a text maze, for the route from S to G;
//   - a Moving AI map (.map), for the route between -from and -to;
//   - Moving AI scenarios (.scen), to check every length in them.
//
// Here the length is 4, since each diagonal would cut the corner of a wall:
//
//	S#G
//	...
//
// The idea is A*: always extend the route whose length so far, plus the length
// still to go if nothing were in the way, is least. Over open ground many routes
// tie, and jump-point search skips all but one of them.
//
// Usage:
//
//	go run ./examples/route -show examples/route/sample.txt
//	go run ./examples/route -from 1,1 -to 22,10 -o route.png examples/route/sample.map
//	go run ./examples/route examples/route/sample.map.scen
package main

import (
	"errors"

	"example.com/gridsearch.git/examples/internal/cli"
	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/grid"
)

const help = `Finds shortest routes. Diagonal steps have length √2 and cut no corners.
Cells are X,Y from 0,0 at the top left. A file is one of:

  a maze      with an S and a G. Walls are any of # + - | █ @ O T W. The floor
              is dots, or in a maze that has no dot, spaces. Blank margins are
              outside the maze, and cells count from its corner.
  a .map      in the Moving AI format, with -from and -to. The cells . G S are
              land, and @ O T are closed. W is water: no step leads between
              it and land.
  a .scen     in the Moving AI format. Each length that is off by more than 0.01
              is reported, and the exit status is then 1. Length 0 matches a pair
              with no route. The map is looked for beside the file, and by its
              path. A picture shows the first difference, or else the longest route.`

func main() { command().Main() }

func command() cli.Command {
	s := &settings{moves: grid.EightNoCut}
	return cli.Command{Name: "route", Help: help, Flags: s.declare, Solve: s.solve}
}

func (s *settings) solve(file *cli.File) error {
	head, err := readThroughText(file.In, "a maze, a map or scenarios")
	if err != nil {
		return err
	}
	var w *world
	first := head[len(head)-1]
	switch words := input.Fields(first.Text); {
	case startsScenarios(words):
		return s.runScenarios(file, first)
	case s.mapFile != "":
		return file.In.Wrap(errors.New("-map goes with a .scen file, and this is not one"))
	case startsMap(words):
		w, err = readMap(file.Name, file.In, words)
	default:
		w, err = readMaze(file.In, head)
	}
	if err != nil {
		return err
	}
	return s.answer(file, w)
}

// answer prints and draws the one route that a map or a maze is asked for.
func (s *settings) answer(file *cli.File, w *world) error {
	from, to, err := w.ends(file.In, s.from, s.to)
	if err != nil {
		return err
	}
	path, err := w.find(s.moves, from, to)
	if err != nil {
		return file.In.Wrap(err)
	}
	file.Print(describe(path))
	if path.Cells == nil && w.lostMargins {
		file.In.Warn(w.Lines[0], "no route; "+marginHint)
	}
	for i := 0; s.cells && i < len(path.Cells); i++ {
		file.Print(coordinates(path.Cells[i]))
	}
	return file.Draw(w.picture(from, to, path))
}
