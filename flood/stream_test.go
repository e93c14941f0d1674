package flood_test

import (
	"cmp"
	"errors"
	"image"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// inBands yields m in bands of the given height, and counts the rows sent.
func inBands(m *grid.Mask, height int, sent *int) iter.Seq2[*grid.Mask, error] {
	return func(yield func(*grid.Mask, error) bool) {
		size := m.Bounds().Max
		for y := 0; y < size.Y; y += height {
			band := grid.NewMask(size.X, min(height, size.Y-y))
			for p := range band.Invert().All() {
				band.Set(p, m.Has(p.Add(image.Pt(0, y))))
			}
			*sent += band.Bounds().Dy()
			if !yield(band, nil) {
				return
			}
		}
	}
}

// checkStream streams g in bands of the given height.
func checkStream(t rapid.TB, g grid.Graph, height int) {
	want := slices.Collect(must(flood.LabelRecursive(g)).All())
	slices.SortStableFunc(want, func(a, b flood.Component) int { return cmp.Compare(a.Bounds.Max.Y, b.Bounds.Max.Y) })
	sent := 0
	for b, err := range flood.Stream(inBands(g.Open, height, &sent), g.Moves) {
		if err != nil || len(want) == 0 {
			t.Fatalf("unexpected %+v, %v", b, err)
		}
		c := want[0]
		want = want[1:]
		x, y := b.Centroid()
		if cx, cy := c.Centroid(); b.Area != int64(c.Area) || b.First != c.First || b.Bounds != c.Bounds || x != cx || y != cy {
			t.Fatalf("got %+v, want %+v", b, c)
		}
		if sent > b.Bounds.Max.Y+height {
			t.Fatalf("%+v came only after %d rows", b, sent)
		}
	}
	if len(want) > 0 {
		t.Fatalf("missed %+v", want)
	}
}

func TestStreamMatchesOracle(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		w, h := gridtest.Size(t)
		g := grid.Graph{Open: gridtest.Mask(t, w, h), Moves: adjacentMoves.Draw(t, "moves")}
		checkStream(t, g, rapid.IntRange(1, 4).Draw(t, "band"))
	})
}

func repeated(m *grid.Mask, times int) iter.Seq2[*grid.Mask, error] {
	return func(yield func(*grid.Mask, error) bool) {
		for i := 0; i < times && yield(m, nil); {
			i++
		}
	}
}

func TestStreamAreaPasses32Bits(t *testing.T) {
	gridtest.SkipIfShort(t)
	var areas []int64
	for b := range flood.Stream(repeated(grid.FullMask(1<<16, 1), 1<<16+1), grid.Four) {
		areas = append(areas, b.Area)
	}
	if want := int64(1<<32 + 1<<16); len(areas) != 1 || areas[0] != want {
		t.Errorf("areas = %v, want only %d", areas, want)
	}
}

func TestStreamMemoryIgnoresHeight(t *testing.T) {
	use := func(bands int) uint64 {
		return allocated(func() {
			n := 0
			for range flood.Stream(repeated(gridtest.Checkerboard(1000, 2), bands), grid.Four) {
				n++
			}
			if n != 1000*bands {
				t.Errorf("%d blobs, want %d", n, 1000*bands)
			}
		})
	}
	if short, tall := use(2), use(500); tall > 2*short {
		t.Errorf("4 rows allocate %d bytes, and 1000 rows %d", short, tall)
	}
}

func TestStreamStopsEarly(t *testing.T) {
	sent := 0
	for range flood.Stream(inBands(gridtest.Checkerboard(9, 9), 1, &sent), grid.Four) {
		break
	}
	if sent != 2 {
		t.Errorf("read %d rows for the first blob, want 2", sent)
	}
}

func TestStreamErrors(t *testing.T) {
	for _, c := range []struct {
		last      *grid.Mask
		err, want error
	}{
		{nil, io.ErrUnexpectedEOF, io.ErrUnexpectedEOF},
		{nil, nil, grid.ErrInvalidGraph},
		{drawn("##"), nil, grid.ErrRagged},
	} {
		rows := func(yield func(*grid.Mask, error) bool) {
			_ = yield(drawn("#.#\n..#"), nil) && yield(c.last, c.err) && yield(drawn("..."), nil)
		}
		var errs []error
		for _, err := range flood.Stream(rows, grid.Four) {
			errs = append(errs, err)
		}
		if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], c.want) || !strings.Contains(errs[1].Error(), "row 2") {
			t.Errorf("got %v, want the one complete blob, then %v at row 2", errs, c.want)
		}
	}
	var last error
	for _, err := range flood.Stream(repeated(drawn("#"), 1), grid.Knight) {
		last = err
	}
	if !errors.Is(last, grid.ErrInvalidGraph) {
		t.Errorf("Knight: %v, want ErrInvalidGraph", last)
	}
}
