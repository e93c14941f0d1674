// Package cli is the frame round every example: flags and help, files or
// standard input, one-line errors, exit statuses and pictures.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"

	"example.com/gridsearch.git/examples/internal/input"
)

// Exit statuses other than 0.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130 // as a shell reports Ctrl-C
)

// A Command is one example. Each value is run once.
type Command struct {
	Name string
	Help string // what -h prints between the usage line and the flags

	// Binary says that the input cannot be typed, so that a terminal on
	// standard input gets a hint and no wait.
	Binary bool

	// Flags, if not nil, declares flags beside -show and -o.
	Flags func(*flag.FlagSet)

	// Check, if not nil, vets the flags before any input is read.
	Check func() error

	// Solve answers one file. The first error ends the command.
	Solve func(*File) error
}

// A File is one input file and the places that its answers go.
type File struct {
	Name string        // of the file, or "stdin"
	In   *input.Reader // the file as text
	Raw  io.Reader     // the file as bytes; use this or In

	// Out is standard output, unbuffered so that each answer appears when it
	// is known. After a failed write, all writes fail and so does the command.
	Out io.Writer

	*session
}

// A session is what the files of one run share.
type session struct {
	command        string
	files          []string
	stdin          io.Reader
	stdout, stderr io.Writer
	out            stickyWriter
	pictures       pictures
}

// Main runs c as this process, and exits.
func (c Command) Main() {
	os.Exit(c.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs c and returns its exit status: 0, 1 for bad input or any other
// failure, 2 for bad flags, or 130 for [ErrInterrupted].
func (c Command) Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := &session{command: c.Name, stdin: stdin, stdout: stdout, stderr: stderr, out: stickyWriter{w: stdout}}
	flags := flag.NewFlagSet(c.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	s.pictures.declare(flags)
	if c.Flags != nil {
		c.Flags(flags)
	}
	var err error
	s.files, err = parse(flags, args)
	if err == nil && c.Check != nil {
		err = c.Check()
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, _ = fmt.Fprintf(&s.out, "Usage: %s [flags] [file ...]\n\n%s\n\nWith no file, or with -, it reads standard input.\n\nFlags:\n", c.Name, c.Help)
		flags.SetOutput(&s.out)
		flags.PrintDefaults()
		err = s.out.err
	case err != nil:
		s.Note(fmt.Sprintf("%v (see %s -h)", err, c.Name))
		return statusUsage
	default:
		err = s.solveAll(c)
	}
	if err == nil {
		return 0
	}
	s.Note(err.Error())
	if errors.Is(err, ErrInterrupted) {
		return statusInterrupted
	}
	return statusFailed
}

// parse returns the file names in args. Flags may come before or after them.
func parse(flags *flag.FlagSet, args []string) (files []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(files, rest...), nil
		}
		files, args = append(files, rest[0]), rest[1:]
	}
}

func (s *session) solveAll(c Command) error {
	if len(s.files) == 0 {
		s.files = []string{"-"}
	}
	for _, name := range s.files {
		if err := s.solve(c, name); err != nil {
			return err
		}
		if s.out.err != nil {
			return s.out.err
		}
	}
	return nil
}

func (s *session) solve(c Command, name string) error {
	file := &File{Name: "stdin", Raw: s.stdin, Out: &s.out, session: s}
	if name != "-" {
		f, err := Open(name)
		if err != nil {
			return err
		}
		defer f.Close() //nolint:errcheck // it was only read
		file.Name, file.Raw = name, f
	}
	file.In = input.NewReader(file.Name, file.Raw)
	file.In.OnWarning = s.Note
	if f, ok := file.Raw.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		if c.Binary {
			return fmt.Errorf("name a file, or pipe one in (see %s -h)", c.Name)
		}
		file.In.Typed = true
		s.Note(fmt.Sprintf("type the input and end it with %s, or name a file (see -h)", endOfInputKey()))
	}
	return c.Solve(file)
}

// Open opens a file for reading. Its errors read "name: cause".
func Open(name string) (*os.File, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: is a directory", name)
	}
	f, err := os.Open(name)
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		return nil, fmt.Errorf("%s: %w", name, cause.Err)
	}
	return f, err
}

// Note prints one line on standard error, after the command's name.
func (s *session) Note(message string) {
	// A file's name may hold anything, line breaks and escapes included.
	if strings.ContainsFunc(message, unicode.IsControl) {
		message = strconv.Quote(message)
	}
	_, _ = fmt.Fprintf(s.stderr, "%s: %s\n", s.command, message) // there is nowhere to report a failure
}

// Print writes text and a line break to standard output. If that fails, so
// does the command.
func (s *session) Print(text string) {
	_, _ = io.WriteString(&s.out, text+"\n") // s.out keeps the error
}

// A stickyWriter remembers its first error, and writes nothing after it.
type stickyWriter struct {
	w   io.Writer
	err error
}

func (s *stickyWriter) Write(p []byte) (n int, err error) {
	if s.err == nil {
		n, err = s.w.Write(p)
		if err != nil {
			s.err = fmt.Errorf("cannot write the output: %w", err)
		}
	}
	return n, s.err
}
