package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/gridsearch.git/examples/internal/cli"
	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/grid/render"
)

// tolerance allows for published lengths, which may have only two decimals.
const tolerance = 0.01

// A checker runs the scenarios of one file.
type checker struct {
	*settings
	file *cli.File
	maps map[string]*world // by the name that scenarios give

	total, wrong int
	firstWrong   int            // its line
	picture      render.Picture // of the first wrong route, or else the longest
	longest      float64
}

// runScenarios reports each length that differs, and fails if any does.
func (s *settings) runScenarios(file *cli.File, first input.Line) error {
	if s.from != nil || s.to != nil || s.cells {
		return file.In.Wrap(errors.New("-from, -to and -cells go with a map or a maze, and these are scenarios"))
	}
	c := checker{settings: s, file: file, maps: map[string]*world{}}
	if err := readScenarios(file.In, first, c.run); err != nil {
		return err
	}
	if c.total == 0 {
		return file.In.Wrap(errors.New("the input ends before its first scenario"))
	}
	file.Print(fmt.Sprintf("%s: %d of %d scenarios match", file.Name, c.total-c.wrong, c.total))
	if err := file.Draw(c.picture); err != nil || c.wrong == 0 {
		return err
	}
	return file.In.ErrorAt(c.firstWrong, fmt.Errorf("the length differs; in all, %s", input.Plural(c.wrong, "difference")))
}

func (c *checker) run(s scenario) error {
	in := c.file.In
	original, err := c.world(s.mapName)
	if err != nil {
		return err
	}
	w, err := original.scaledTo(cmp.Or(s.size, original.Cells.Bounds().Max))
	if err != nil {
		return in.Wrap(err)
	}
	var closed error
	for _, err := range []error{w.check("goal", s.to), w.check("start", s.from)} {
		if err != nil && !errors.Is(err, errClosed) {
			return in.Wrap(err)
		}
		closed = cmp.Or(err, closed)
	}
	found, err := w.find(c.moves, s.from, s.to)
	if err != nil {
		return in.Wrap(err)
	}
	c.total++
	length := found.Cost
	if found.Cells == nil {
		length = 0 // as the files give it
	}
	differs := closed != nil || math.Abs(length-s.length) > tolerance
	if c.wrong == 0 && (differs || length >= c.longest) {
		c.picture, c.longest, c.firstWrong = w.picture(s.from, s.to, found), length, in.Line()
	}
	if !differs {
		return nil
	}
	c.wrong++
	got := describe(found)
	if closed != nil {
		got = closed.Error()
	}
	if w != original {
		got += " on the map scaled to " + dimensions(s.size)
	}
	c.file.Print(fmt.Sprintf("%s:%d: from %s to %s: %s; the file says %v", c.file.Name, in.Line(), coordinates(s.from), coordinates(s.to), got, s.length))
	return nil
}

// world returns the map that a scenario names, and reads it only once.
func (c *checker) world(name string) (*world, error) {
	path := c.mapFile
	if path != "" {
		name = path
	}
	if w := c.maps[name]; w != nil {
		return w, nil
	}
	var err error
	if path == "" {
		path, err = locateMap(c.file.Name, name)
		if err != nil {
			return nil, c.file.In.Wrap(err)
		}
	}
	c.maps[name], err = loadMap(path)
	return c.maps[name], err
}

// locateMap finds the map that the scenario file scen names. It tries the path from
// scen's folder; the name there less its folders, which are often those of another
// machine; the path from the working folder; and scen's own name less ".scen".
func locateMap(scen, name string) (string, error) {
	dir := filepath.Dir(scen)
	name = strings.ReplaceAll(name, `\`, "/")
	given := filepath.FromSlash(name)
	places := []string{filepath.Join(dir, given), filepath.Join(dir, path.Base(name)), given}
	if filepath.IsAbs(given) {
		places[0] = given
	}
	if own, ok := strings.CutSuffix(scen, ".scen"); ok {
		places = append(places, own)
	}
	for _, file := range places {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && file != filepath.Clean(scen) {
			return file, nil
		}
	}
	return "", fmt.Errorf("found no map %.255q in the folder %s; name it with -map", path.Base(name), dir)
}

func loadMap(file string) (*world, error) {
	f, err := cli.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // it was only read
	return readMap(file, input.NewReader(file, f), nil)
}
