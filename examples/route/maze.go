package main

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/grid"
)

const mazeWalls = "#+-|█" + closedCells + string(water)

// marginHint explains an answer that the loss of a maze's margins may have caused.
const marginHint = "blank margins are outside the maze, and cells count from its corner; draw the floor with dots to give it an open edge"

// readMaze reads a text maze, whose first lines have been read. In a maze with dots,
// blanks mean nothing, as in the other examples' boards. In one without, they are the
// floor, but its blank margins are outside it: indentation neither moves the cells nor
// opens a way round.
func readMaze(in *input.Reader, lines []input.Line) (*world, error) {
	for line, err := range in.Lines() {
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	dotted, tabbed := false, false
	for i, line := range lines {
		if err := input.CheckEncoding(line.Text); err != nil {
			return nil, in.ErrorAt(line.Number, err)
		}
		lines[i].Text = input.Fold(line.Text)
		dotted = dotted || strings.Contains(lines[i].Text, ".")
		tabbed = tabbed || strings.Contains(line.Text, "\t")
	}
	if dotted {
		return mazeOf(in, dottedRows(lines))
	}
	rows, width, lostMargins := withoutMargins(lines)
	if !tabbed { // a tab hides a row's length
		padRows(rows, width)
	}
	w, err := mazeOf(in, rows)
	if err != nil {
		return nil, err
	}
	w.lostMargins = lostMargins
	return w, nil
}

func mazeOf(in *input.Reader, rows []input.Line) (*world, error) {
	w := &world{maze: true}
	var cells []byte
	width := utf8.RuneCountInString(rows[0].Text)
	for _, row := range rows {
		var err error
		cells, err = appendMazeRow(cells, row.Text, width)
		if err != nil {
			return nil, in.ErrorAt(row.Number, err)
		}
		w.Lines = append(w.Lines, row.Number)
	}
	var err error
	w.Cells, err = grid.FromSlice(cells, width, len(rows), width)
	return w, err
}

// dottedRows drops every blank, and the lines that hold nothing else.
func dottedRows(lines []input.Line) []input.Line {
	for i := range lines {
		lines[i].Text = strings.Join(input.Fields(lines[i].Text), "")
	}
	return slices.DeleteFunc(lines, func(line input.Line) bool { return line.Text == "" })
}

// withoutMargins cuts the lines down to the smallest rectangle that holds all but their
// blanks, and reports whether any blanks lay outside it. Within the rectangle, a line of
// blanks is a row only if it reaches the right edge.
func withoutMargins(lines []input.Line) (rows []input.Line, width int, lost bool) {
	var box image.Rectangle // in characters and lines
	for y, line := range lines {
		drawn := strings.TrimRight(line.Text, " ")
		indent := len(drawn) - len(strings.TrimLeft(drawn, " "))
		box = box.Union(image.Rect(indent, y, utf8.RuneCountInString(drawn), y+1))
	}
	for y, line := range lines {
		spare := utf8.RuneCountInString(line.Text) - box.Max.X
		switch {
		case y < box.Min.Y || y >= box.Max.Y:
			lost = lost || line.Text != ""
		case spare >= 0 || strings.Trim(line.Text, " ") != "":
			row := line.Text[box.Min.X : len(line.Text)-max(spare, 0)]
			lost = lost || row != line.Text
			rows = append(rows, input.Line{Number: line.Number, Text: row})
		}
	}
	return rows, box.Dx(), lost
}

// padRows fills out short rows with floor, if the first and the last row are whole.
// An editor trims the blanks of a row that has a gap in its outer wall.
func padRows(rows []input.Line, width int) {
	missing := func(i int) int { return width - utf8.RuneCountInString(rows[i].Text) }
	if missing(0) > 0 || missing(len(rows)-1) > 0 || width > maxClaimed/len(rows) {
		return
	}
	for i := range rows {
		rows[i].Text += strings.Repeat(" ", missing(i))
	}
}

// appendMazeRow appends a row's cells, spelled as a map would have them.
func appendMazeRow(cells []byte, row string, width int) ([]byte, error) {
	start := len(cells)
	for _, c := range row {
		switch {
		case c == ' ':
			cells = append(cells, '.')
		case strings.ContainsRune(landCells, c):
			cells = append(cells, byte(c))
		case strings.ContainsRune(mazeWalls, c):
			cells = append(cells, '@')
		default:
			return nil, fmt.Errorf("unknown character %s in a maze, want S, G, . or a wall such as #", input.Quote(string(c)))
		}
	}
	if n := len(cells) - start; n != width {
		return nil, input.WrongLength(n, width)
	}
	return cells, nil
}
