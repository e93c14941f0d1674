package clitest

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"
)

// Resaved checks that a judge's input gives the same answer in every form that
// people save or type it in.
func (e Example) Resaved(t *testing.T, file string) {
	text := strings.ReplaceAll(Read(t, file), "\r\n", "\n")
	want := e.Run(text)
	if want.Status != 0 || want.Out == "" {
		t.Fatalf("%s gives %+v", file, want)
	}
	replace := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
	utf16 := func(order unicode.Endianness, end string) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(replace(`\n`, "\r\n") + end)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	for name, form := range map[string]string{
		"CRLF":                      replace(`\n`, "\r\n"),
		"CR":                        replace(`\n`, "\r"),
		"byte-order mark":           "\ufeff" + text,
		"UTF-16LE":                  utf16(unicode.LittleEndian, ""),
		"UTF-16BE":                  utf16(unicode.BigEndian, ""),
		"DOS end of file in UTF-16": utf16(unicode.LittleEndian, "\x1a"),
		"no final newline":          strings.TrimSpace(text),
		"blank lines":               "\n" + replace(`\n`, "\n \n\n"),
		"indented":                  replace(`(?m)^`, " \t"),
		"trailing blanks":           replace(`\n`, " \t\n"),
		"tabs":                      replace(` `, "\t"),
		"commas":                    replace(` `, ","),
		"spaced rows":               replace(`[.#@]`, "$0 "),
		"full width":                width.Widen.String(text),
		"no-break spaces":           replace(` `, "\u00a0"),
		"split header":              replace(`(?m)^(-?\d+) (-?\d+)$`, "$1\n$2"),
		"one line":                  replace(`\n`, " "),
		"no terminator":             replace(`\n(0 0|-1 -1)\n$`, "\n"),
		"DOS end of file":           text + "\x1a",
	} {
		t.Run(name, func(t *testing.T) { e.Want(t, want, form) })
	}
}
