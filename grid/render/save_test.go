package render

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestSave(t *testing.T) {
	dir := t.TempDir()
	starts := map[string]string{"a.png": "\x89PNG", "b.SVG": "<svg"}
	for name, start := range starts {
		name = filepath.Join(dir, name)
		if err := (Picture{Graph: full(2, 1)}).Save(name); err != nil {
			t.Fatal(err)
		}
		if err := (Picture{}).Save(name); err == nil {
			t.Errorf("%s: saved a picture with no board", name)
		}
		if data, err := os.ReadFile(name); err != nil || !bytes.HasPrefix(data, []byte(start)) {
			t.Errorf("%s starts with %.8q (%v), want the first picture", name, data, err)
		}
	}
	if files, err := os.ReadDir(dir); err != nil || len(files) != len(starts) {
		t.Errorf("the folder holds %v (%v), want the pictures alone", files, err)
	}
	if err := (Picture{Graph: full(2, 1)}).Save(filepath.Join(dir, "missing", "a.png")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("saving in a missing folder: %v, want fs.ErrNotExist", err)
	}
}

// A file that is written in place keeps its owner, its attributes and its other names.
func TestSaveWritesAnOlderFileInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("a.svg", []byte("old"), 0o600), os.Link("a.svg", "b.svg")); err != nil {
		t.Skip(err)
	}
	if err := (Picture{Graph: full(2, 1)}).Save("a.svg"); err != nil {
		t.Fatal(err)
	}
	if data, err := os.ReadFile("b.svg"); err != nil || !bytes.HasPrefix(data, []byte("<svg")) {
		t.Errorf("a hard link holds %.8q (%v), want the new picture", data, err)
	}
}
