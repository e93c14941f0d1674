// Package input reads the examples' text as people save and type it.
//
// It has two layers. [Reader.Lines] only decodes: it yields numbered lines
// with their spaces intact, for formats in which layout matters. The other
// methods read numbers and boards, and overlook blank lines, indentation,
// commas and full-width characters. Change layers only at the end of a line.
//
// Memory follows the input that has been read, never what a header claims.
// Only Lines holds a whole line at once.
package input

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"example.com/gridsearch.git/internal/textfile"
)

// A Reader reads one file of UTF-8, or of UTF-16 with a byte-order mark.
type Reader struct {
	// Typed says that a person is typing the input, so that nothing should
	// wait for its end once the last case is complete.
	Typed bool

	// OnWarning, if not nil, is told of input that is legal but probably not
	// what was meant.
	OnWarning func(message string)

	name string
	src  *textfile.Reader
	err  error  // what ended src
	rest []byte // what has been read of the line but not parsed, folded to ASCII
}

// NewReader returns a Reader whose errors call src by the given name.
func NewReader(name string, src io.Reader) *Reader {
	return &Reader{name: name, src: textfile.NewReader(src)}
}

// Line returns the number of the line that was read last, or 1 before any.
func (r *Reader) Line() int { return max(r.src.Line, 1) }

// ErrorAt wraps err in the name of this file and the given line, from 1.
func (r *Reader) ErrorAt(line int, err error) error {
	return fmt.Errorf("%s:%d: %w", r.name, line, err)
}

// Wrap is [Reader.ErrorAt] for the line that was read last.
func (r *Reader) Wrap(err error) error { return r.ErrorAt(r.Line(), err) }

// Warn passes a message about the given line to OnWarning.
func (r *Reader) Warn(line int, message string) {
	if r.OnWarning != nil {
		r.OnWarning(r.ErrorAt(line, errors.New("warning: "+message)).Error())
	}
}

// A Line is a line of text without its ending.
type Line struct {
	Number int // from 1
	Text   string
}

// MaxLine is the most bytes in a line that [Reader.Lines] yields.
// TestEndlessRow of the route command passes it.
const MaxLine = 1 << 26

// Lines yields the remaining lines, blank ones included. An error comes once,
// last. After a break, a new loop carries on with the next line.
func (r *Reader) Lines() iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for {
			line, err := r.readLine()
			if errors.Is(err, io.EOF) || !yield(line, err) || err != nil {
				return
			}
		}
	}
}

func (r *Reader) readLine() (Line, error) {
	var pieces []string
	for size := 0; len(pieces) == 0 || r.src.More; {
		piece := r.nextPiece()
		size += len(piece)
		if size > MaxLine {
			r.err = r.Wrap(fmt.Errorf("the line is longer than the limit of %d MiB", MaxLine>>20))
		}
		if r.err != nil {
			return Line{}, r.err
		}
		pieces = append(pieces, string(piece))
	}
	return Line{r.src.Line, strings.Join(pieces, "")}, nil
}

// nextPiece returns the next line or part of one, unless it sets r.err.
func (r *Reader) nextPiece() (piece []byte) {
	if r.err != nil {
		return nil
	}
	piece, r.err = r.src.Next()
	if r.err != nil && !errors.Is(r.err, io.EOF) {
		r.err = r.Wrap(r.err)
	}
	return piece
}
