package input

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"example.com/gridsearch.git/internal/textfile"
)

func lines(src io.Reader) (texts []string, err error) {
	for line, err := range NewReader("f", src).Lines() {
		if err != nil {
			return texts, err
		}
		texts = append(texts, line.Text)
		if line.Number != len(texts) {
			return texts, errors.New("wrong line number")
		}
	}
	return texts, nil
}

// FuzzLines compares the reader with a split, however the bytes arrive.
func FuzzLines(f *testing.F) {
	for _, seed := range []string{"", "\n", "a\r\nb\rc\n\r\n\r d ", "a\n\x1a", "\r\r\n\n", "a\n\ufeffb", strings.Repeat("x", 4095) + "\r\ny",
		strings.Repeat("é", textfile.MaxPiece/2-1) + "\x1a\x1a\x1a\r\ny"} {
		f.Add(seed)
	}
	ending := regexp.MustCompile("\r\n|\r|\n")
	f.Fuzz(func(t *testing.T, text string) {
		whole, err := lines(strings.NewReader(text))
		dripped, dripErr := lines(iotest.OneByteReader(strings.NewReader(text)))
		if (err == nil) != (dripErr == nil) || !cmp.Equal(whole, dripped) {
			t.Fatalf("at once %q, %v; byte by byte %q, %v", whole, err, dripped, dripErr)
		}
		if regexp.MustCompile("^\ufeff|^\ufffd|\x00").MatchString(text) {
			return // decoded or refused
		}
		want := ending.Split(text, -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		for i := range want {
			want[i] = strings.TrimLeft(strings.TrimRight(want[i], "\x1a"), "\ufeff")
		}
		if err != nil || len(whole) != len(want) || len(want) > 0 && !cmp.Equal(want, whole) {
			t.Fatalf("got %q, %v; want %q", whole, err, want)
		}
	})
}

func TestReadErrorNamesItsLine(t *testing.T) {
	_, err := lines(io.MultiReader(strings.NewReader("abc\nd"), iotest.ErrReader(io.ErrClosedPipe)))
	if !errors.Is(err, io.ErrClosedPipe) || !strings.HasSuffix(err.Error(), ":2: "+io.ErrClosedPipe.Error()) {
		t.Errorf("got %v, want the reader's error on line 2", err)
	}
}

// boards reads cases of "w h" and a board, and describes what it read.
func boards(r *Reader) string {
	var got []string
	err := r.Until(0, "w", "h", func(w, h int) error {
		b, err := r.Symbols(w, h, ".#")
		if err != nil {
			return err
		}
		var rows []string
		for y := range b.Lines {
			rows = append(rows, string(b.Cells.Row(y)))
		}
		got = append(got, strings.Join(rows, "/"))
		return nil
	})
	if err != nil {
		got = append(got, err.Error())
	}
	return strings.Join(got, " ")
}

func TestBoards(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "",
		"2 2 .# #. 1 1 # 0 0":           ".#/#. #",
		"2 3\n.##.\n..":                 ".#/#./..",
		"2 2\n.\n#":                     "f:2: row has 1 cell, want 2",
		"2 1\n.#.#":                     "f:2: row has 4 cells, want 2",
		"2 3\n.#.\n\n#..\n0 0":          "f:2: row has 3 cells, want 2; " + SwapHint,
		"2 3\n.#.\n0 0":                 "f:2: row has 3 cells, want 2",
		"2 2\n.#\n0 0":                  `f:3: found "0" after 1 of the board's 2 rows`,
		"1 1 #\n2000000000 2000000000":  "# f:2: the input ends after 0 of the board's 2000000000 rows",
		"2 1\n.o":                       `f:2: unknown character "o", want one of . #`,
		"2 1\n.\x1b":                    `f:2: unknown character "\x1b", want one of . #`,
		"2 1\n.\xa0":                    "f:2: " + textfile.ErrEncoding.Error(),
		"2 1\n.\ufffd":                  "f:2: " + textfile.ErrEncoding.Error(),
		"\xff\xfe2\x00 \x001":           "f:1: " + textfile.ErrEncoding.Error(),
		"2":                             "f:1: the input ends before h",
		"2.5 1":                         `f:1: found "2.5", want w as a whole number`,
		"-2 1":                          "f:1: w is -2, want at least 0",
		"1 999999999999999999999999999": `f:1: h is out of range: "99999999999999999999"...`,
		"0 0\n1 1":                      `f:2: found "1" after the closing "0 0", want the end of the input`,
		"1\x00 \x001\x00":               "f:1: " + textfile.ErrNUL.Error(),
	} {
		if got := boards(NewReader("f", strings.NewReader(text))); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTypedInputDoesNotWaitAfterTheLastCase(t *testing.T) {
	r := NewReader("f", io.MultiReader(strings.NewReader("1 1\n#\n0 0\n"), iotest.ErrReader(errors.New("waited"))))
	r.Typed = true
	if got := boards(r); got != "#" {
		t.Errorf("got %s, want #", got)
	}
}

// Every word and character of a line falls on the edge of a piece in turn.
func TestLongLines(t *testing.T) {
	const cases = "12 1 .．#......... 2 2 .＃\u00a0#. １ 1 # 0 0"
	for short := range len(cases) + 2 {
		text := strings.Repeat(" ", textfile.MaxPiece-short) + cases
		if got, want := boards(NewReader("f", strings.NewReader(text))), "..#......... .#/#. #"; got != want {
			t.Fatalf("%d bytes before the edge: got %s, want %s", short, got, want)
		}
	}
	row := strings.Repeat(".#", 50000)
	if got := boards(NewReader("f", strings.NewReader("100000 1\n"+row))); got != row {
		t.Errorf("a row of 100000 cells: got %.80s", got)
	}
}
