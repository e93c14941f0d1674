package grid

// The JSON forms are a stored format, which docs/saving.md describes: what one
// release writes, every later one must read. The marshalers have value receivers,
// so that they also serve a field or a map's value that is not a pointer.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/steps/step"
)

// MarshalJSON writes g as an array of rows, each an array of its cells in T's own
// JSON: [[1,2,3],[4,5,6]]. Bytes and runes are numbers too. With no rows, the
// width is not kept. A cell that JSON cannot hold, such as +Inf, is an error that names it.
func (g Grid[T]) MarshalJSON() ([]byte, error) {
	rows := make([][]byte, g.h)
	for y := range rows {
		var err error
		if rows[y], err = encodeRow(g.Row(y), y); err != nil {
			return nil, err
		}
	}
	return array(rows), nil
}

func encodeRow[T any](row []T, y int) ([]byte, error) {
	// A slice of bytes would come out in base64, and an error would not name its cell.
	if !pack.IsByte[T]() {
		if text, err := json.Marshal(row); err == nil {
			return text, nil
		}
	}
	cells := make([][]byte, len(row))
	for x := range row {
		var err error
		if cells[x], err = json.Marshal(&row[x]); err != nil {
			return nil, fmt.Errorf("grid: cell %v: %w", image.Pt(x, y), err)
		}
	}
	return array(cells), nil
}

func array(elements [][]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(elements, []byte(",")), []byte("]"))
}

// UnmarshalJSON replaces g by the grid that [Grid.MarshalJSON] wrote, in new memory.
// A null changes nothing.
//
// Rows of different lengths ([ErrRagged]) and a cell that does not fit T are errors
// that name the place, and leave g as it was. A null does not fit a T that cannot be nil.
func (g *Grid[T]) UnmarshalJSON(data []byte) error {
	return decodeArray(g, data, "an array of rows", func(texts []json.RawMessage) (*Grid[T], error) {
		rows := make([][]T, len(texts))
		for y, text := range texts {
			if text[0] != '[' {
				return nil, fmt.Errorf("grid: rows[%d]: got %s, want an array of cells", y, excerpt(text))
			}
			row, x, err := decodeRow[T](text)
			if err != nil {
				return nil, fmt.Errorf("grid: cell %v: %w", image.Pt(x, y), err)
			}
			rows[y] = row
		}
		return FromRows(rows)
	})
}

// decodeRow reads a JSON array. With an error, x is the element that caused it.
func decodeRow[T any](text []byte) (row []T, x int, err error) {
	if !bytes.Contains(text, []byte("null")) && json.Unmarshal(text, &row) == nil {
		return row, 0, nil
	}
	var cells []json.RawMessage
	if err := json.Unmarshal(text, &cells); err != nil {
		return nil, 0, err
	}
	row = make([]T, len(cells))
	for x, cell := range cells {
		// JavaScript writes null for an infinite number, and package json would read it as 0.
		if string(cell) == "null" && !takesNull[T]() {
			return nil, x, fmt.Errorf("got null, want a value of type %v", reflect.TypeFor[T]())
		}
		if err := json.Unmarshal(cell, &row[x]); err != nil {
			return nil, x, err
		}
	}
	return row, 0, nil
}

// takesNull reports whether T can be nil, or reads its own JSON.
func takesNull[T any]() bool {
	nillable := []reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface}
	return slices.Contains(nillable, reflect.TypeFor[T]().Kind()) || reflect.TypeFor[*T]().Implements(reflect.TypeFor[json.Unmarshaler]())
}

// MarshalJSON writes m as an array of rows, each a string with # for a cell in the
// set and . for one that is not: ["#..",".##"]. With no rows, the width is not kept.
func (m Mask) MarshalJSON() ([]byte, error) {
	return json.Marshal(strings.Split(m.String(), "\n")[:m.bits.H])
}

// UnmarshalJSON replaces m by the mask that [Mask.MarshalJSON] wrote. A null changes
// nothing. Rows of different lengths ([ErrRagged]) and
// any character but # and . are errors that name the place, and leave m as it was.
func (m *Mask) UnmarshalJSON(data []byte) error {
	return decodeArray(m, data, "an array of strings", func(texts []json.RawMessage) (*Mask, error) {
		rows := make([][]byte, len(texts))
		for y, text := range texts {
			var row string
			if text[0] != '"' || json.Unmarshal(text, &row) != nil {
				return nil, fmt.Errorf("grid: rows[%d]: got %s, want a string", y, excerpt(text))
			}
			if rest := strings.TrimLeft(row, "#."); rest != "" {
				stray, _ := utf8.DecodeRuneInString(rest)
				return nil, fmt.Errorf("grid: cell %v: got %q, want '#' or '.'", image.Pt(len(row)-len(rest), y), stray)
			}
			rows[y] = []byte(row)
		}
		cells, err := FromRows(rows)
		if err != nil {
			return nil, err
		}
		return Select(cells, '#'), nil
	})
}

// MarshalJSON writes the name of a predefined neighborhood, such as "Hex", or else
// the steps as x and y: [[1,0],[0,1]].
func (n Neighborhood) MarshalJSON() ([]byte, error) {
	if n.kind < step.TwoWay {
		return json.Marshal(n.String())
	}
	steps := make([][2]int, len(n.steps))
	for i, d := range n.steps {
		steps[i] = [2]int{d.X, d.Y}
	}
	return json.Marshal(steps)
}

// UnmarshalJSON replaces n by the neighborhood that [Neighborhood.MarshalJSON] wrote.
// It takes steps as [Offsets] does, and a null changes nothing. An
// unknown name and a step that is not two integers are errors, and leave n as it was.
func (n *Neighborhood) UnmarshalJSON(data []byte) error {
	var name string
	if json.Unmarshal(data, &name) == nil {
		if i := slices.Index(names[:], name); i >= 0 {
			*n = []Neighborhood{Four, Eight, EightNoCut, Hex, Knight}[i]
			return nil
		}
	}
	return decodeArray(n, data, fmt.Sprintf("one of %q, or an array of steps", names), func(texts []json.RawMessage) (*Neighborhood, error) {
		steps := make([]image.Point, len(texts))
		for i, text := range texts {
			xy, _, err := decodeRow[int](text)
			switch {
			case text[0] != '[' || err == nil && len(xy) != 2:
				err = fmt.Errorf("got %s, want [x,y]", excerpt(text))
			case slices.Contains(xy, math.MinInt):
				err = errors.New("the step overflows when reversed")
			}
			if err != nil {
				return nil, fmt.Errorf("grid: steps[%d]: %w", i, err)
			}
			steps[i] = image.Pt(xy[0], xy[1])
		}
		moves := Offsets(steps...)
		return &moves, nil
	})
}

// decodeArray stores in v what build makes of the elements of a JSON array. It also takes null.
func decodeArray[V any](v *V, data []byte, want string, build func([]json.RawMessage) (*V, error)) error {
	var elements []json.RawMessage
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(data, &elements); {
	case errors.As(err, &syntax):
		return fmt.Errorf("grid: byte %d: %w", syntax.Offset, err)
	case err != nil:
		return fmt.Errorf("grid: got %s, want %s", excerpt(data), want)
	case elements != nil:
		built, err := build(elements)
		if err != nil {
			return err
		}
		*v = *built
	}
	return nil
}

// excerpt returns the start of a JSON value, on one line.
func excerpt(text []byte) string {
	return fmt.Sprintf("%.40s", bytes.Join(bytes.Fields(text[:min(len(text), 200)]), []byte(" ")))
}
