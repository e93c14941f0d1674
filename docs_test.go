package gridsearch_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	goBlock     = regexp.MustCompile("(?ms)^```go\n(.*?)^```")
	link        = regexp.MustCompile(`\]\(([^)#:]+)[)#]`)
	exampleBody = regexp.MustCompile(`(?ms)^func Example\w*\(\) \{\n(.*?)^\}`)
)

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// manual returns the text of each page, by its file name.
func manual(t *testing.T) map[string]string {
	t.Helper()
	return readAll(t, "README.md", "CHANGELOG.md", "docs/*.md", "docs/recipes/*.md")
}

// readAll returns the text of each file that matches a pattern, by its name.
func readAll(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range patterns {
		names, err := filepath.Glob(filepath.FromSlash(pattern))
		if err != nil || len(names) == 0 {
			t.Fatalf("%s matches %v: %v", pattern, names, err)
		}
		for _, name := range names {
			texts[name] = readText(t, name)
		}
	}
	return texts
}

// TestManualCode checks every block of Go in the manual. A block is either the
// body of an Example in this folder, which is compiled and run anyway, or a
// whole program, which is run here and must print what its Output comment says.
func TestManualCode(t *testing.T) {
	unshown := map[string]bool{}
	for _, source := range readAll(t, "example*_test.go") {
		for _, m := range exampleBody.FindAllStringSubmatch(source, -1) {
			unshown[strings.ReplaceAll("\n"+m[1], "\n\t", "\n")[1:]] = true
		}
	}
	programs := 0
	for name, page := range manual(t) {
		for _, m := range goBlock.FindAllStringSubmatch(page, -1) {
			if _, isExample := unshown[m[1]]; isExample {
				unshown[m[1]] = false
			} else if strings.HasPrefix(m[1], "package main\n") {
				checkProgram(t, name, m[1])
				programs++
			} else {
				t.Errorf("%s: this is neither a program nor the body of an Example:\n%s", name, m[1])
			}
		}
	}
	for body, missing := range unshown {
		if missing {
			t.Errorf("no page shows this Example:\n%s", body)
		}
	}
	if programs == 0 {
		t.Error("the manual has no program")
	}
}

// checkProgram runs source with this module's packages. It writes nothing in the
// module, which may be a read-only download.
func checkProgram(t *testing.T, page, source string) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(program, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	var messages strings.Builder // downloads are noted here too
	run := exec.CommandContext(t.Context(), "go", "run", program)
	run.Stderr = &messages
	out, err := run.Output()
	if err != nil || len(out) == 0 || !strings.Contains(source, "// Output: "+string(out)) {
		t.Errorf("%s: the program ends with the error %v, and prints:\n%s%s", page, err, out, &messages)
	}
}

func TestManualLinks(t *testing.T) {
	for name, page := range manual(t) {
		for _, m := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(page, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), m[1])); err != nil {
				t.Errorf("%s: broken link: %v", name, err)
			}
		}
	}
}
