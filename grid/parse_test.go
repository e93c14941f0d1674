package grid_test

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"example.com/gridsearch.git/grid"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// savedForms returns text as editors and Go source hold it.
func savedForms(text string) map[string]string {
	crlf := strings.ReplaceAll(text+"\n", "\n", "\r\n")
	return map[string]string{
		"final newline":              text + "\n",
		"CRLF":                       crlf,
		"CR":                         strings.ReplaceAll(text+"\n", "\n", "\r"),
		"byte-order mark":            "\ufeff" + crlf,
		"UTF-16LE":                   inUTF16(crlf, binary.LittleEndian),
		"UTF-16BE":                   inUTF16(crlf, binary.BigEndian),
		"DOS end of file":            crlf + "\x1a",
		"DOS end of file, then CRLF": crlf + "\x1a\r\n",
		"DOS end of file in UTF-16":  inUTF16(crlf+"\x1a", binary.LittleEndian),
		"indented raw string":        "\n\t\t" + strings.ReplaceAll(text, "\n", "\n\t\t") + "\n\t",
		"raw string":                 "\n\t\n" + text + "\n\n\t\t",
	}
}

func TestParseSavedForms(t *testing.T) {
	const text = "   \n#é😀\n .?"
	want := must(grid.FromRows([][]rune{[]rune("   "), []rune("#é😀"), []rune(" .?")}))
	forms := savedForms(text)
	forms["plain"] = text
	for name, form := range forms {
		got, err := grid.Read(iotest.OneByteReader(strings.NewReader(form)))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestParseSizes(t *testing.T) {
	for text, want := range map[string]image.Point{
		"": {}, "\n\t\n": {}, "\ufeff": {}, " ": {1, 1}, "\ta\n\tb": {1, 2}, "\t\ta\n\tbc": {2, 2}, "a\t\nb\t\n\t": {2, 2},
		"abcde\nfghij": {5, 2}, strings.Repeat("#", 1<<20): {1 << 20, 1},
	} {
		if got := grid.MustParse(text).Bounds().Max; got != want {
			t.Errorf("%.20q is %v, want %v", text, got, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for _, c := range []struct {
		text, cause string
		line        int
	}{
		{"\n\nab\nabc", "length is 3, want 2", 4},
		{"ab\r\n\r\nab", "length is 0, want 2", 2},
		{"ab\nab \nab", "length is 3, want 2; line 2 has blanks at its end; ParsePadded", 2},
		{"ab\u00a0\nab", "length is 2, want 3; line 1 has blanks at its end; ParsePadded", 2},
		{"abc\n \nabc", "length is 1, want 3; line 2 is blank; ParsePadded", 2},
		{"\n \nab", "length is 2, want 1; line 2 is blank; ParsePadded", 3},
		{"ab\na\u2764\ufe0f", "length is 3, want 2; line 2 has U+FE0F", 2},
		{"abc\na ", "length is 2, want 3; ParsePadded pads short rows", 2},
		{"ab\n\xe9b", "not valid UTF-8", 2},
		{"ab\n\ufffdb", "not valid", 2},
		{"ab\n\tab", "length is 3, want 2; line 2 is indented further", 2},
		{"a\x00b\x00", "NUL", 1},
		{inUTF16("a\nb", binary.LittleEndian) + "\x00\xd8", "not valid", 2},
		{inUTF16("a\nb", binary.BigEndian) + "x", "not valid", 2},
	} {
		_, err := grid.Parse(c.text)
		var where *grid.ParseError
		if !errors.As(err, &where) || where.Line != c.line || !strings.Contains(err.Error(), c.cause) ||
			errors.Is(err, grid.ErrRagged) != strings.HasPrefix(c.cause, "length") {
			t.Errorf("%q: %v, want line %d and %q", c.text, err, c.line, c.cause)
		}
	}
	if _, err := grid.Read(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read: %v", err)
	}
}

func TestParsePadded(t *testing.T) {
	names, err := filepath.Glob("testdata/parse/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatal("no files", err)
	}
	for _, name := range names {
		want := "##..#\n#..##\n..#.."
		if filepath.Base(name) == "ragged-level.txt" {
			want = "  ####\n###  #\n# $ .#\n#@ ###\n####~~"
		}
		got, err := grid.ParsePadded(string(must(os.ReadFile(name))), '~')
		if err != nil || !got.Equal(grid.MustParse(want)) {
			t.Errorf("%s: got %v\n%v", name, err, got)
		}
	}
	for name, form := range savedForms(" \n a\u3000\n\t\nbcd \t\n ") {
		got, err := grid.ParsePadded(form, '~')
		if err != nil || !got.Equal(grid.MustParse(" a~\n~~~\nbcd")) {
			t.Errorf("%s: got %v\n%v", name, err, got)
		}
	}
	if got, err := grid.ParsePadded(" \n\n", '~'); err != nil || !got.Bounds().Empty() {
		t.Errorf("a blank text: got %v, %v", got, err)
	}
}

func TestEmptyRowsNeedNoIndentation(t *testing.T) {
	if got := must(grid.ParsePadded("\t\tab\n\n\t\t c", '~')).String(); got != "ab\n~~\n c" {
		t.Errorf("got %q", got)
	}
}

func TestParsePaddedErrors(t *testing.T) {
	const side = 1 << 16
	for text, cause := range map[string]string{
		"a\n\xe9": "not valid UTF-8",
		"a\n" + strings.Repeat("a", side) + strings.Repeat("\na", side): "would pass the limit",
	} {
		_, err := grid.ParsePadded(text, ' ')
		if where := (*grid.ParseError)(nil); !errors.As(err, &where) || where.Line != 2 || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q: %v, want line 2 and %q", text, err, cause)
		}
	}
}

// FuzzParse checks that any text gives a grid or an error with a line, and that
// a grid, printed and saved in any form, parses back to itself.
func FuzzParse(f *testing.F) {
	for _, form := range savedForms("#.é\n \t😀") {
		f.Add(form)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := grid.Parse(text)
		if err != nil {
			var where *grid.ParseError
			if !errors.As(err, &where) || where.Line < 1 || where.Line > len(text) {
				t.Fatalf("the error %v names no line of the text", err)
			}
			return
		}
		rows := make([]string, g.Bounds().Dy())
		for y := range rows {
			rows[y] = string(g.Row(y))
		}
		plain := strings.Join(rows, "\n")
		for name, form := range savedForms(plain) {
			if again, err := grid.Parse(form); err != nil || !again.Equal(g) {
				t.Fatalf("%s: %q comes back as %q, %v", name, plain, again, err)
			}
		}
	})
}
