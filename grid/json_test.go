package grid_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"net/netip"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// TestStoredFormat holds every release to what the first one wrote. Never edit
// its file: a new form gets a file of its own beside it.
func TestStoredFormat(t *testing.T) {
	type level struct {
		Open, Wide        *grid.Mask
		Cost              *grid.Grid[float64]
		Bytes             *grid.Grid[byte]
		Runes             *grid.Grid[rune]
		Walls             *grid.Grid[grid.Walls]
		Flags             *grid.Grid[bool]
		Names             *grid.Grid[string]
		Items             *grid.Grid[*image.Point]
		NoColumns, NoRows *grid.Grid[int]
		Missing           *grid.Mask
		Moves             []grid.Neighborhood
	}
	want := level{
		Open:      drawn("#..\n.##"),
		Wide:      drawn("#" + strings.Repeat(".", 63) + "##"),
		Cost:      must(grid.FromRows([][]float64{{1, 2.5, -3}, {0, 1e-9, 1e300}})),
		Bytes:     must(grid.FromRows([][]byte{{0, 255}})),
		Runes:     grid.MustParse("a\né"),
		Walls:     must(grid.FromRows([][]grid.Walls{{grid.West | grid.North, grid.East | grid.South}})),
		Flags:     must(grid.FromRows([][]bool{{true, false}})),
		Names:     must(grid.FromRows([][]string{{"grass", `é "x"`}})),
		Items:     must(grid.FromRows([][]*image.Point{{nil, {X: 1, Y: -2}}})),
		NoColumns: grid.New[int](0, 2),
		NoRows:    grid.New[int](0, 0),
		Moves: []grid.Neighborhood{
			grid.Four, grid.Eight, grid.EightNoCut, grid.Hex, grid.Knight, grid.Offsets(image.Pt(1, 0), image.Pt(0, 1)), grid.Offsets(),
		},
	}
	stored := must(os.ReadFile("testdata/json/v1.json"))
	var got level
	if err := json.Unmarshal(stored, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("reading (-want +got):\n%s", diff)
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, stored); err != nil {
		t.Fatal(err)
	}
	if written := must(json.Marshal(want)); !bytes.Equal(written, compact.Bytes()) {
		t.Errorf("wrote\n%s\nwant\n%s", written, &compact)
	}
}

// values holds each type without a pointer.
type values struct {
	Open  grid.Mask
	Cost  grid.Grid[float64]
	Bytes grid.Grid[byte]
	Moves grid.Neighborhood
}

func (v *values) same(u *values) bool {
	return v.Open.Equal(&u.Open) && v.Cost.Equal(&u.Cost) && v.Bytes.Equal(&u.Bytes) && v.Moves.Equal(u.Moves)
}

func someValues() values {
	return values{*drawn("#."), *grid.New[float64](1, 2), *grid.New[byte](3, 1), grid.Hex}
}

func TestJSONRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		w *= min(h, 1) // with no rows, the width is not kept
		costs := rapid.SliceOfN(rapid.Float64(), 16, 16).Draw(t, "costs")
		want := values{Open: *gridtest.Mask(t, w, h), Moves: gridtest.Moves(t)}
		want.Bytes = *must(grid.FromSlice(rapid.SliceOfN(rapid.Byte(), (w+1)*h, (w+1)*h).Draw(t, "bytes"), w, h, w+1))
		want.Cost = *grid.Map(&want.Bytes, func(b byte) float64 { return costs[b%16] })
		got, text := someValues(), must(json.MarshalIndent(want, "", " "))
		if err := json.Unmarshal(text, &got); err != nil || !got.same(&want) {
			t.Fatalf("%s comes back as %s, with the error %v", text, must(json.Marshal(got)), err)
		}
	})
}

func TestJSONNullChangesNothing(t *testing.T) {
	got, want := someValues(), someValues()
	if err := json.Unmarshal([]byte(`{"Open":null,"Cost":null,"Moves":null}`), &got); err != nil || !got.same(&want) {
		t.Errorf("null gives %v, %v", got, err)
	}
}

func TestJSONErrors(t *testing.T) {
	for text, want := range map[string]string{
		`"Open":["#.","#"]`:            "rows[1]: ragged row: its length is 1, want 2",
		`"Open":["#.",".é"]`:           `cell (1,1): got 'é', want '#' or '.'`,
		`"Open":["#.",null]`:           "rows[1]: got null, want a string",
		`"Open":[[1,0]]`:               "rows[0]: got [1,0], want a string",
		`"Open":"#."`:                  `got "#.", want an array of strings`,
		`"Open":{}`:                    "got {}, want an array of strings",
		`"Cost":{ }`:                   "got { }, want an array of rows",
		`"Moves":{}`:                   "got {}, want one of",
		`"Open":{"W":1}`:               `got {"W":1}, want an array of strings`,
		`"Cost":[[1],[2,3]]`:           "rows[1]: ragged row",
		`"Cost":[[1,2,3],[4,5,1e999]]`: "cell (2,1): json: cannot unmarshal number 1e999",
		`"Cost":[[1,null]]`:            "cell (1,0): got null, want a value of type float64",
		`"Cost":[[1,"2"]]`:             "cell (1,0): json: cannot unmarshal string",
		`"Cost":[null]`:                "rows[0]: got null, want an array",
		`"Cost":[1,2]`:                 "rows[0]: got 1, want an array",
		`"Bytes":[[1],[256]]`:          "cell (0,1): json: cannot unmarshal number 256",
		`"Bytes":["AQI="]`:             `rows[0]: got "AQI=", want an array`,
		`"Moves":"hex"`:                `got "hex", want one of ["Four" "Eight" "EightNoCut" "Hex" "Knight"]`,
		`"Moves":""`:                   `got "", want one of`,
		`"Moves":[[1,0],[1]]`:          "steps[1]: got [1], want [x,y]",
		`"Moves":[[1,0,0]]`:            "steps[0]: got [1,0,0], want [x,y]",
		`"Moves":[{"X":1,"Y":0}]`:      `steps[0]: got {"X":1,"Y":0}, want [x,y]`,
		`"Moves":[[0.5,1]]`:            "steps[0]: json: cannot unmarshal number 0.5",
		`"Moves":[[1,null]]`:           "steps[0]: got null",

		fmt.Sprintf(`"Moves":[[1,%d]]`, math.MinInt): "steps[0]: the step overflows",
	} {
		got, before := someValues(), someValues()
		err := json.Unmarshal([]byte("{"+text+"}"), &got)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, grid.ErrRagged) != strings.Contains(want, "ragged") {
			t.Errorf("%s: got the error %v, want %s", text, err, want)
		}
		if !got.same(&before) {
			t.Errorf("%s has changed the receiver", text)
		}
	}

	cost := grid.New[float64](3, 2)
	cost.Set(image.Pt(2, 1), math.Inf(1))
	if _, err := json.Marshal(cost); err == nil || !strings.Contains(err.Error(), "cell (2,1): json: unsupported value: +Inf") {
		t.Errorf("saving +Inf: %v", err)
	}
}

// A terrain is a byte with a text of its own.
type terrain byte

func (v *terrain) MarshalText() ([]byte, error) { return []byte{byte(*v)}, nil }

func TestJSONOfCellsWithTheirOwnForm(t *testing.T) {
	if got := string(must(json.Marshal(must(grid.FromRows([][]terrain{{'a', 'b'}}))))); got != `[["a","b"]]` {
		t.Errorf("got %s", got)
	}
	var hosts grid.Grid[netip.Prefix]
	if err := json.Unmarshal([]byte(`[["192.0.2.0/24","null"]]`), &hosts); err == nil || !strings.Contains(err.Error(), "cell (1,0)") {
		t.Errorf("got the error %v", err)
	}
	var floors grid.Grid[grid.Mask]
	if err := json.Unmarshal([]byte(`[[null,["#"]]]`), &floors); err != nil || floors.Row(0)[1].Count() != 1 {
		t.Errorf("got %v, %v", floors, err)
	}
}

// FuzzJSON checks that a reader either fails and changes nothing, or gives what can be saved and read again.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`["#.",".#"]`, `[[1,2],[3,4]]`, ` [ [1e3 , -0.5] ]`, `"Hex"`, `{}`, `null`, `[[],[]]`, `[[1,null]]`, `[`, ``} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got := someValues()
		for _, reader := range []json.Unmarshaler{&got.Open, &got.Cost, &got.Bytes, &got.Moves} {
			before := got
			if err := reader.UnmarshalJSON(data); err != nil && !got.same(&before) || err == nil && !json.Valid(data) {
				t.Fatalf("%T gives %v, with the error %v", reader, reader, err)
			}
		}
		var again values
		if err := json.Unmarshal(must(json.Marshal(got)), &again); err != nil || !again.same(&got) {
			t.Fatalf("%v comes back as %v, with the error %v", got, again, err)
		}
	})
}

func BenchmarkJSON(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	g := gridtest.Terrain(1, 256, 64, 4)
	rows := make([][]float32, 256)
	for y := range rows {
		rows[y] = g.Row(y)
	}
	b.Run("Grid", func(b *testing.B) { benchmarkRoundTrip(b, g) })
	b.Run("slices", func(b *testing.B) { benchmarkRoundTrip(b, &rows) })
}

func benchmarkRoundTrip[T any](b *testing.B, v *T) {
	for b.Loop() {
		if err := json.Unmarshal(must(json.Marshal(v)), new(T)); err != nil {
			b.Fatal(err)
		}
	}
}
