package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"example.com/gridsearch.git/examples/internal/clitest"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var example clitest.Example = command

func TestSample(t *testing.T) { example.Sample(t, "sample.txt", "length 47.6569, 46 steps\n") }

func TestGolden(t *testing.T) { example.Golden(t, "testdata") }

func FuzzMazeOrScenarios(f *testing.F) { example.Fuzz(f) }

func FuzzMap(f *testing.F) { example.Fuzz(f, "-from", "0,0", "-to", "2,1") }

// TestCorpus reads real files. Package route's own test runs the slow maps too.
func TestCorpus(t *testing.T) {
	for name, n := range map[string]int{"AR0011SR": 427, "Berlin_0_256": 465, "arena": 160, "den312d": 320, "warehouse-10-20-10-2-1": 450} {
		file := gridtest.Corpus(t, "movingai", name+".map.scen")
		example.Want(t, clitest.Result{Out: fmt.Sprintf("%s: %d of %d scenarios match\n", file, n, n)}, "", file)
	}
}

func TestResaved(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, c := range []struct {
		file, want string
		args       []string
		rowsMatter bool
	}{
		{"sample.txt", "length 47.6569, 46 steps\n", nil, true},
		{"testdata/spaces.in", "length 6.4142, 6 steps\n", nil, true},
		{"sample.map", "length 26.4853, 24 steps\n", []string{"-from", "1,1", "-to", "22,10"}, false},
		{"sample.map.scen", "stdin: 6 of 6 scenarios match\n", nil, false},
	} {
		text := strings.ReplaceAll(clitest.Read(t, c.file), "\r\n", "\n")
		wide, err := utf16.String(text)
		if err != nil {
			t.Fatal(err)
		}
		forms := []string{wide, "\ufeff" + text, text + "\x1a", strings.TrimSpace(text), " \t" + strings.ReplaceAll(text, "\n", "\n \t")}
		for _, ending := range []string{"\r\n", "\r", "\n \n\n", " \t\n"} {
			forms = append(forms, strings.ReplaceAll(text, "\n", ending))
		}
		forms = append(forms, strings.ReplaceAll(text, " ", "\u00a0"))
		if !strings.HasSuffix(c.file, ".scen") { // a map's name is taken as written
			forms = append(forms, width.Widen.String(text))
		}
		if !c.rowsMatter {
			for _, separator := range []string{" ", ",", "\t"} {
				forms = append(forms, strings.Join(strings.Fields(text), separator))
			}
		}
		for _, form := range forms {
			example.Want(t, clitest.Result{Out: c.want}, form, c.args...)
		}
	}
}

func TestBlanksInMazes(t *testing.T) {
	for maze, want := range map[string]string{
		"S # G\n. . .\n":        "length 4.0000, 4 steps\n",
		"S#G\n   \n###\n":       "length 4.0000, 4 steps\n",
		"S#G\n    \n###\n":      "length 4.0000, 4 steps\n",
		"S#G\n \n###\n\n":       "no route\n",
		"S  █\n██ █\nG  █   \n": "length 6.0000, 6 steps\n",
	} {
		example.Want(t, clitest.Result{Out: want}, maze)
	}
}

// Whatever blanks lie round a maze, no route walks through them.
func TestMarginsAreNotFloor(t *testing.T) {
	for _, name := range []string{"clean", "indented", "trailing-space"} {
		example.Want(t, clitest.Result{Out: "length 16.0000, 16 steps\n"}, "", "testdata/maze-"+name+".txt")
	}
	for _, maze := range []string{
		"#####\nS   #\n### #\nG   #\n#####", "#####\n#   S\n# ###\n#   G\n#####",
		"#S#G#\n# # #\n#   #\n#####", "#####\n#   #\n# # #\n#S#G#",
		"#####\nS # G\n#####", "#####\n#S   \n### #\n#G  #\n#####", "S   #\n### #\nG   #",
	} {
		want := example.Run(maze, "-cells")
		if want.Status != 0 {
			t.Fatalf("%q gives %+v", maze, want)
		}
		rows := strings.Split(maze, "\n")
		blank := strings.Repeat(" ", len(rows[0]))
		framed := slices.Concat([]string{blank}, rows, []string{blank})
		for _, form := range []string{
			"  " + strings.Join(rows, "\n  "), "\t" + strings.Join(rows, "\n\t"), strings.Join(rows, " \n") + " ",
			strings.Join(framed, "\n"), " " + strings.Join(framed, "  \n ") + "  ", regexp.MustCompile(`(?m) +$`).ReplaceAllString(maze, ""),
		} {
			if got := example.Run(form, "-cells"); got.Status != 0 || got.Out != want.Out {
				t.Errorf("%q gives %+v, want %+v", form, got, want)
			}
		}
	}
}

func TestLostMarginsAreNamed(t *testing.T) {
	example.Want(t, clitest.Result{Out: "length 10.0000, 10 steps\n"}, " S    #\n #### #\n G    #\n")
	for maze, line := range map[string]int{
		" S    #\n ######\n G    #\n": 1, "  S  \n#### \n  G  \n": 1, "S#G\n   \n": 1, "S#G\n \n": 1, "   \nS#G\n": 2,
	} {
		example.Want(t, clitest.Result{Out: "no route\n", Err: fmt.Sprintf("route: stdin:%d: warning: no route; %s\n", line, marginHint)}, maze)
	}
	example.Want(t, clitest.Result{Out: "length 4.0000, 4 steps\n"}, ".S....#\n.######\n.G....#\n")
}

func TestCellsCountFromTheCornerOfTheMaze(t *testing.T) {
	const room = "  #####\n  #S G#\n  #####\n"
	example.Want(t, clitest.Result{Out: "length 2.0000, 2 steps\n1,1\n2,1\n3,1\n"}, room, "-from", "1,1", "-to", "3,1", "-cells")
	example.Refuses(t, room, "2: the start 4,1 is not an open cell; "+marginHint, "-from", "4,1")
	example.Refuses(t, room, "2: the goal 5,1 is outside the map, which is 5 wide and 3 high; "+marginHint, "-from", "3,1", "-to", "5,1")
	example.Refuses(t, "#####\n#S G#\n#####\n", "2: the start 4,1 is not an open cell", "-from", "4,1")
}

func TestMazeInAnotherEncoding(t *testing.T) {
	example.Refuses(t, clitest.Read(t, "testdata/maze-cp437.txt"), "1: text is not valid UTF-8 or UTF-16; save it as UTF-8")
}

func TestScenarioForms(t *testing.T) {
	for name, n := range map[string]int{"unreachable-zero": 1, "water.map": 2, "version0": 1, "scaled": 1} {
		file := "testdata/" + name + ".scen"
		example.Want(t, clitest.Result{Out: fmt.Sprintf("%s: %d of %d scenarios match\n", file, n, n)}, "", file)
	}
	example.Want(t, clitest.Result{Out: "stdin: 2 of 2 scenarios match\n"}, "0 testdata/split.map 0 0 0 1 1 0 testdata/split.map 2 0 2 1 1")
}

func TestDifferencesDoNotEndTheRun(t *testing.T) {
	const scenarios = `version 1
0 split.map 3 2 1 0 2 0 0
0 split.map 3 2 0 0 2 0 2
0 split.map 3 2 0 0 0 1 0
0 split.map 6 4 0 0 1 3 3
0 split.map 3 2 0 0 0 1 1`
	example.Want(t, clitest.Result{Status: 1, Err: "route: stdin:2: the length differs; in all, 4 differences\n", Out: "" +
		"stdin:2: from 1,0 to 2,0: the start 1,0 is not an open cell; the file says 0\n" +
		"stdin:3: from 0,0 to 2,0: no route; the file says 2\n" +
		"stdin:4: from 0,0 to 0,1: length 1.0000, 1 step; the file says 0\n" +
		"stdin:5: from 0,0 to 1,3: length 3.4142, 3 steps on the map scaled to 6 wide and 4 high; the file says 3\n" +
		"stdin: 1 of 5 scenarios match\n",
	}, scenarios, "-map", "testdata/split.map", "-o", filepath.Join(t.TempDir(), "first.png"))
}

func TestWater(t *testing.T) {
	const lake = "height 3 width 4 map\nWW.w\n.Wg.\n.t..\n"
	for ends, want := range map[string]string{
		"0,0 1,1": "length 2.0000, 2 steps", // not across the corner of the land
		"1,0 2,1": "no route",
		"0,0 0,2": "no route",
		"2,0 3,1": "length 2.0000, 2 steps", // nor that of the water
		"2,0 1,0": "no route",
		"0,1 2,1": "no route",
		"0,0 3,0": "no route",
	} {
		from, to, _ := strings.Cut(ends, " ")
		example.Want(t, clitest.Result{Out: want + "\n"}, lake, "-from", from, "-to", to)
	}
	for _, moves := range []string{"four", "eight", "nocut"} {
		example.Want(t, clitest.Result{Out: "no route\n"}, "height 1 width 3 map W..", "-from", "0,0", "-to", "2,0", "-moves", moves)
	}
}

func TestMapsAreFoundByTheirNamesAsWritten(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	scen := filepath.Join("scenarios", "x.scen")
	for name, place := range map[string]string{
		"a,b.map": "scenarios/a,b.map", "地图（1）.map": "scenarios/地图（1）.map", "two  spaces.map": "scenarios/two  spaces.map",
		"../maps/up.map": "maps/up.map", "maps/here.map": "maps/here.map", filepath.Join(dir, "whole.map"): "whole.map",
	} {
		write(t, scen, "version 1\n0\t"+name+"\t2\t1\t0\t0\t1\t0\t1\n")
		example.Want(t, clitest.Result{Status: 1, Err: fmt.Sprintf("route: %s:2: found no map %q in the folder scenarios; name it with -map\n",
			scen, filepath.Base(name))}, "", scen)
		write(t, place, "height 1 width 2 map ..")
		example.Want(t, clitest.Result{Out: scen + ": 1 of 1 scenarios match\n"}, "", scen)
	}
}

func TestFlags(t *testing.T) {
	const maze = "S#\n.G"
	example.Want(t, clitest.Result{Out: "length 2.0000, 2 steps\n0,0\n0,1\n1,1\n"}, maze, "-cells")
	example.Want(t, clitest.Result{Out: "length 1.4142, 1 step\n"}, maze, "-moves", "eight")
	example.Want(t, clitest.Result{Out: "length 2.0000, 2 steps\n"}, "S.\n.G", "-moves", "four")
	example.Want(t, clitest.Result{Out: "length 0.0000, 0 steps\n"}, maze, "-to", "(0, 0)")
	for _, args := range [][]string{{"-moves", "six"}, {"-from", "1"}, {"-to", "1,y"}} {
		if got := example.Run(maze, args...); got.Status != 2 || !strings.Contains(got.Err, "want ") {
			t.Errorf("%q gives %+v, want status 2 and advice", args, got)
		}
	}
	example.Refuses(t, maze, "1: -map goes with a .scen file, and this is not one", "-map", "sample.map")
	example.Refuses(t, "version 1", "1: -from, -to and -cells go with a map or a maze, and these are scenarios", "-cells")
}

func TestBadMazes(t *testing.T) {
	for maze, message := range map[string]string{
		"\n":        "1: the input ends before a maze, a map or scenarios",
		"S.\n..":    "2: the maze that ends here has no G for its goal",
		"S.\nSG":    "2: a second S, want only one; the first is on line 1",
		"S.\n?G":    `2: unknown character "?" in a maze, want S, G, . or a wall such as #`,
		"S G#\n###": "2: row has 3 cells, want 4",
	} {
		example.Refuses(t, maze, message)
	}
}

func TestBadMaps(t *testing.T) {
	const header = "type octile\nheight 2\nwidth 3\nmap\n"
	for text, message := range map[string]string{
		header + "...\n":                     "5: the input ends after 1 of the board's 2 rows",
		header + "...\n..\n":                 "6: row has 2 cells, want 3",
		header + "..\n..\n..\n":              "5: row has 2 cells, want 3; the rows would fit with width and height swapped",
		header + "...\n.#.\n":                `6: unknown character "#", want one of . G S @ O T W`,
		header + "...\n...\n...\n":           `7: found "..." after the map, want the end of the input`,
		header + "...\n..T\n":                "6: the goal 2,1 is not an open cell",
		"width 2 height 4 map\n....\n....":   "2: row has 4 cells, want 2; the rows would fit with width and height swapped",
		"\nwidth 3 height 1 map ...":         "2: the goal 2,1 is outside the map, which is 3 wide and 1 high",
		"width 3 height 1 map ...\n...":      `2: found "..." after the map, want the end of the input`,
		"height 999999999 width 2 map\n..\n": "2: the input ends after 1 of the board's 999999999 rows",
		"height 99999999999999999999":        `1: the height is out of range: "99999999999999999999"`,
		"type hex":                           `1: the type is "hex", want octile`,
		"height 0":                           `1: found "0", want the height as a whole number from 1 up`,
		"height 2\nheight 3":                 "2: the height is given twice",
		"height 2\nmap":                      "2: the header must give a height and a width",
		"height 1\nwidth 3\n...":             `3: found "...", want type, height, width or map`,
		"height 1\nwidth":                    "2: the input ends before the width",
	} {
		example.Refuses(t, text, message, "-from", "0,0", "-to", "2,1")
	}
}

func TestBadScenarios(t *testing.T) {
	const fields = "bucket, map, width, height, start X and Y, goal X and Y, length"
	for line, message := range map[string]string{
		"version 2":                          `found "version 2", want "version 1"`,
		"0 sample.map 24 12 1 1 3 2":         "scenario has 8 fields, want 9: " + fields,
		"0 sample.map 24 12 1 1 3 2 2,41":    "scenario has 10 fields, want 9: " + fields,
		"0 sample.map 24 12 1 -1 3 2 2":      `found "-1", want the start's Y as a whole number from 0 up`,
		"0 sample.map 24 12 1 1 3 2 NaN":     `found "NaN", want the length as a number from 0 up`,
		"0 sample.map 12 24 1 1 3 2 2.41":    "the scenario is for a map 12 wide and 24 high, but this one is 24 wide and 12 high",
		"0 sample.map 99999 99999 1 1 3 2 2": "the scenario is for a map 99999 wide and 99999 high, and the limit for scaling is 67108864 cells",
		"0 sample.map 1 1 3 2 2.41":          "scenario has 7 fields, want 9: " + fields,
		"0 sample.map 24 12 1 1 24 2 2.41":   "the goal 24,2 is outside the map, which is 24 wide and 12 high",
		"0 maps/lost.map 24 12 1 1 3 2 2.4":  `found no map "lost.map" in the folder .; name it with -map`,
		" ":                                  "the input ends before its first scenario",
	} {
		example.Refuses(t, "version 1\n"+line, "2: "+message)
	}
}

func TestWhereMapsAreFound(t *testing.T) {
	const line, rows = "0 maps/a.map 2 1 0 0 1 0 1\n", "height 1 width 2 map\n"
	for _, place := range []string{"maps/a.map", "a.map", "b.map"} {
		dir := t.TempDir()
		scen, file := filepath.Join(dir, "b.map.scen"), filepath.Join(dir, filepath.FromSlash(place))
		write(t, scen, line)
		write(t, file, rows+"..")
		example.Want(t, clitest.Result{Out: scen + ": 1 of 1 scenarios match\n"}, "", scen)
		example.Want(t, clitest.Result{Out: "stdin: 1 of 1 scenarios match\n"}, line, "-map", file)
		write(t, file, rows+".")
		example.Want(t, clitest.Result{Status: 1, Err: "route: " + file + ":2: row has 1 cell, want 2\n"}, "", scen)
	}
}

func write(t *testing.T, file, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestEndlessRow(t *testing.T) {
	gridtest.SkipIfShort(t)
	example.RefusesEndlessRow(t, "3 3\n", '.')
	example.RefusesEndlessRow(t, "height 3 width 3 map\n", '.')
}
