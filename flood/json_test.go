package flood_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"image"
	"strings"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
)

func checkNoJSON[T any](t *testing.T, result *T, advice string) {
	t.Helper()
	_, byPointer := json.Marshal(result)
	_, byValue := json.Marshal(map[string]T{"": *result})
	for _, err := range []error{byPointer, byValue, json.Unmarshal([]byte("{}"), result)} {
		if err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("JSON of %T: %v, want an error that says %q", result, err, advice)
		}
	}
}

func TestResultsHaveNoJSON(t *testing.T) {
	g := grid.Graph{Open: grid.FullMask(2, 2)}
	checkNoJSON(t, must(flood.Label(g)), "save their Grid")
	checkNoJSON(t, must(flood.Distances(g, image.Point{})), "save what All yields")
}

func checkSurvives[T interface {
	comparable
	Centroid() (x, y float64)
}](t *testing.T, saved T) {
	t.Helper()
	var fromJSON, fromGob T
	var stream bytes.Buffer
	err := errors.Join(json.Unmarshal(must(json.Marshal(saved)), &fromJSON), gob.NewEncoder(&stream).Encode(saved), gob.NewDecoder(&stream).Decode(&fromGob))
	if x, y := fromJSON.Centroid(); err != nil || fromJSON != saved || fromGob != saved || x != 2 || y != 1 {
		t.Errorf("%+v comes back as %+v and %+v, with the error %v", saved, fromJSON, fromGob, err)
	}
}

func TestCentroidsSurviveSaving(t *testing.T) {
	m := drawn("....\n.###")
	checkSurvives(t, must(flood.Label(grid.Graph{Open: m})).Component(1))
	blobs := 0
	for blob, err := range flood.Stream(func(yield func(*grid.Mask, error) bool) { yield(m, nil) }, grid.Four) {
		checkSurvives(t, must(blob, err))
		blobs++
	}
	if blobs != 1 {
		t.Errorf("%d blobs, want 1", blobs)
	}
}
