// Package textfile splits a saved text file into lines, for the parser and the
// example commands alike.
//
// A file is UTF-8, or UTF-16 with a byte-order mark. A line ends at LF, CRLF or CR.
// It loses byte-order marks at its start and DOS end-of-file bytes at its end,
// which files joined end to end have in the middle too.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is for callers that find [utf8.RuneError] in a line. A [Reader] passes
// bad UTF-8 on as it is, and gives U+FFFD for bad UTF-16.
var ErrEncoding = errors.New("text is not valid UTF-8 or UTF-16; save it as UTF-8")

// ErrNUL ends a file that has a zero byte.
var ErrNUL = errors.New("text has a NUL, as UTF-16 with no byte-order mark does; save it as UTF-8")

// MaxPiece is the most bytes that [Reader.Next] returns at once.
// TestParseRowsRoundAPiece in package grid crosses it, and
// TestParseKeepsEndOfFileBytesWithinARow crosses the half of it that a cut may back off.
const MaxPiece = 1 << 14

const dosEOF = '\x1a'

// A Reader hands out a long line in pieces, so that it holds little memory and
// its caller can refuse the line early.
type Reader struct {
	Line int  // the number, from 1, of the line that the latest piece or error is on
	More bool // that line goes on in the next piece

	src     *bufio.Scanner
	afterCR bool // the last line ended in CR, so an LF that follows belongs to it
}

// NewReader returns a Reader of src.
func NewReader(src io.Reader) *Reader {
	r := &Reader{src: bufio.NewScanner(transform.NewReader(src, unicode.BOMOverride(transform.Nop)))}
	r.src.Split(r.split)
	return r
}

// Next returns the next line, or the next whole characters of a long one. They are
// valid until the next call. After the last line the error is [io.EOF].
func (r *Reader) Next() ([]byte, error) {
	continued := r.More
	ok := r.src.Scan()
	if !continued && (ok || r.src.Err() != nil) {
		r.Line++
	}
	if !ok {
		r.More = false
		return nil, cmp.Or(r.src.Err(), io.EOF)
	}
	piece := r.src.Bytes()
	if !continued {
		piece = bytes.TrimLeft(piece, "\ufeff")
	}
	if !r.More {
		piece = bytes.TrimRight(piece, string(dosEOF))
	}
	return piece, nil
}

// split is a [bufio.SplitFunc]. It ends a line at CR without waiting to see whether
// LF follows, since a person may be typing.
func (r *Reader) split(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	if r.afterCR && bytes.HasPrefix(data, []byte("\n")) {
		advance, data = 1, data[1:]
	}
	data = data[:min(len(data), MaxPiece)]
	switch end := bytes.IndexAny(data, "\n\r\x00"); {
	case end >= 0 && data[end] == 0:
		return 0, nil, ErrNUL
	case end >= 0:
		r.More, r.afterCR = false, data[end] == '\r'
		return advance + end + 1, data[:end], nil
	case len(data) == MaxPiece:
		// Leave a character, and what may prove to be the line's last bytes.
		cut := MaxPiece - 1
		for cut > MaxPiece/2 && (!utf8.RuneStart(data[cut]) || data[cut-1] == dosEOF) {
			cut--
		}
		r.More, r.afterCR = true, false
		return advance + cut, data[:cut], nil
	case atEOF && len(data) > 0 && r.src.Err() == nil:
		r.More = false
		return 0, data, bufio.ErrFinalToken
	}
	return 0, nil, nil
}
