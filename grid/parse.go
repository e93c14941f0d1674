package grid

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/gridsearch.git/internal/textfile"
)

// A ParseError says where and why a text is not a grid.
type ParseError struct {
	Line int   // counted from 1, dropped lines included
	Err  error // wraps ErrRagged for a row of the wrong length
	_    struct{}
}

// Error returns the line number and the cause.
func (e *ParseError) Error() string { return fmt.Sprintf("grid: line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

// Parse returns the grid that text draws: a row for each line, and a cell for
// each rune. The tabs that begin every row are indentation, as in a Go raw string, and
// are dropped. Other tabs, and all spaces, are cells.
//
// Empty and tab-only lines before and after the grid are dropped, as a Go raw
// string has them; a text with no other lines is a 0×0 grid. The text is UTF-8,
// with or without a byte-order mark, or UTF-16 with one. Lines end in LF, CRLF
// or CR, and may have any length. A DOS end-of-file character at a line's end is dropped.
//
// A ragged row, a NUL, a broken encoding or the U+FFFD that stands for one is a
// [*ParseError]. For a file that has been through an editor, [ParsePadded] is the
// more forgiving.
func Parse(text string) (*Grid[rune], error) {
	rows, line, err := splitRows(text, func(c rune) bool { return c == '\t' })
	if err != nil {
		return nil, err
	}
	width := 0
	for y, row := range rows {
		n := utf8.RuneCountInString(row)
		if y > 0 && n != width {
			err := fmt.Errorf("%w; %s", ragged(n, width), raggedAdvice(rows[0], line, row, line+y))
			return nil, &ParseError{Line: line + y, Err: err}
		}
		width = n
	}
	return paddedGrid(rows, width, 0), nil
}

// freePadding is the number of cells that any text may be padded to.
// It is a variable so that TestMostPadding can meet the limit with a small text.
var freePadding int64 = 1 << 26

// paddingPerByte is the number of further cells that each byte of the text allows.
// TestMostPadding crosses it.
const paddingPerByte = 16

// ParsePadded is like [Parse], but drops white space at the end of each row and
// blank lines round the grid, and then pads the short rows with fill. It reads mazes
// and Sokoban levels, whose rows often stop at their last wall.
//
// One long row among many short ones could make a huge grid of a small text, so
// more than 2²⁶ cells, plus 16 for each byte of the text, is a [*ParseError].
func ParsePadded(text string, fill rune) (*Grid[rune], error) {
	rows, line, err := splitRows(text, unicode.IsSpace)
	if err != nil {
		return nil, err
	}
	width, widest := 0, 0
	for y := range rows {
		rows[y] = strings.TrimRightFunc(rows[y], unicode.IsSpace)
		if n := utf8.RuneCountInString(rows[y]); n > width {
			width, widest = n, y
		}
	}
	if limit := freePadding + paddingPerByte*int64(len(text)); int64(width)*int64(len(rows)) > limit {
		err := fmt.Errorf("%w: length is %d, and padding all %d rows to that would pass the limit of %d cells", ErrRagged, width, len(rows), limit)
		return nil, &ParseError{Line: line + widest, Err: err}
	}
	return paddedGrid(rows, width, fill), nil
}

// MustParse is like [Parse] but panics on an error. It is for boards drawn in the source.
func MustParse(text string) *Grid[rune] {
	g, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return g
}

// Read reads r to its end and parses the text as [Parse] does.
// To bound the memory that untrusted input takes, limit r.
func Read(r io.Reader) (*Grid[rune], error) {
	var text strings.Builder
	if _, err := io.Copy(&text, r); err != nil {
		return nil, fmt.Errorf("grid: reading: %w", err)
	}
	return Parse(text.String())
}

// splitRows returns the lines of text, less those at either end that have only
// blank runes and less their indentation, and the number of the first.
func splitRows(text string, blank func(rune) bool) (rows []string, line int, err error) {
	rows, err = splitLines(text)
	line = 1
	for len(rows) > 0 && strings.TrimLeftFunc(rows[0], blank) == "" {
		rows, line = rows[1:], line+1
	}
	for len(rows) > 0 && strings.TrimLeftFunc(rows[len(rows)-1], blank) == "" {
		rows = rows[:len(rows)-1]
	}
	indent := math.MaxInt
	for _, row := range rows {
		if strings.TrimLeftFunc(row, blank) != "" {
			indent = min(indent, leadingTabs(row))
		}
	}
	for y, row := range rows {
		rows[y] = row[min(indent, leadingTabs(row)):]
	}
	return rows, line, err
}

func leadingTabs(row string) int { return len(row) - len(strings.TrimLeft(row, "\t")) }

func splitLines(text string) ([]string, error) {
	var rows []string
	var row []byte
	for r := textfile.NewReader(strings.NewReader(text)); ; {
		piece, err := r.Next()
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return nil, &ParseError{Line: r.Line, Err: err}
		case bytes.ContainsRune(piece, utf8.RuneError): // broken UTF-8 counts as one too
			return nil, &ParseError{Line: r.Line, Err: textfile.ErrEncoding}
		}
		row = append(row, piece...)
		if !r.More {
			rows, row = append(rows, string(row)), row[:0]
		}
	}
}

func paddedGrid(rows []string, width int, fill rune) *Grid[rune] {
	g := New[rune](width, len(rows))
	for y, row := range rows {
		cells, x := g.Row(y), 0
		for _, c := range row {
			cells[x] = c
			x++
		}
		for ; x < width; x++ {
			cells[x] = fill
		}
	}
	return g
}

// raggedAdvice says why a row differs from the first in length, if the cause does not
// show on a screen, and what to do.
func raggedAdvice(first string, firstLine int, row string, line int) string {
	const pads = "ParsePadded drops blanks at a row's end, and pads short rows"
	// Suspect a blank row, or else the longer of the two.
	firstIsLonger := utf8.RuneCountInString(first) > utf8.RuneCountInString(row)
	if strings.TrimSpace(first) == "" || firstIsLonger && strings.TrimSpace(row) != "" {
		row, line = first, firstLine
	}
	drawn := strings.TrimRightFunc(row, unicode.IsSpace)
	unseen := strings.IndexFunc(row, func(c rune) bool { return unicode.In(c, unicode.Cf, unicode.Mn) })
	switch {
	case drawn == "":
		return fmt.Sprintf("line %d is blank; %s", line, pads)
	case drawn != row:
		return fmt.Sprintf("line %d has blanks at its end; %s", line, pads)
	case leadingTabs(row) > 0:
		return fmt.Sprintf("line %d is indented further than another; indent every row alike", line)
	case unseen >= 0:
		c, _ := utf8.DecodeRuneInString(row[unseen:])
		return fmt.Sprintf("line %d has %U, which takes no room but is a cell", line, c)
	}
	return "ParsePadded pads short rows"
}
