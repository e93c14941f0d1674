package flood

// Single-pass connected components analysis (Bailey and Johnston, "Single pass
// connected components analysis", Image and Vision Computing New Zealand, 2007),
// on runs. A component's measures are summed as its cells arrive, so no row but
// the last is kept, and no cell is labeled twice.

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"math/bits"

	"example.com/gridsearch.git/flood/internal/runs"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/container/unionfind"
)

// A Blob is a component that [Stream] found. It is like a [Component], but has
// no ID, and an area that cannot overflow on 32-bit systems.
type Blob struct {
	Area   int64           // the number of cells
	First  image.Point     // the first cell in reading order
	Bounds image.Rectangle // the least rectangle that holds every cell

	SumX, SumY float64 // the Centroid times Area
	_          struct{}
}

// Centroid returns the mean of the blob's cells.
func (b Blob) Centroid() (x, y float64) { return b.SumX / float64(b.Area), b.SumY / float64(b.Area) }

// Stream labels an image that arrives from the top down, and need never be in
// memory as a whole. Each mask of rows holds the next row or rows. All have the
// same width, and each may be reused once it has been yielded.
//
// Stream yields a blob as soon as a row shows it to be complete, and so in the
// order of their last rows, and then of their first cells. It takes time linear
// in the cells, and holds at most 250 bytes for each column.
//
// An error from rows ends the stream, and the blobs that were incomplete are not
// yielded. So does a nil mask or one of another width, and moves other than
// [grid.Four], [grid.Eight], [grid.EightNoCut] and [grid.Hex]; those errors wrap
// [grid.ErrInvalidGraph].
func Stream(rows iter.Seq2[*grid.Mask, error], moves grid.Neighborhood) iter.Seq2[Blob, error] {
	return func(yield func(Blob, error) bool) {
		shape, err := adjacentShape(moves)
		if rows == nil {
			err = errors.New("flood: the sequence of rows is nil")
		}
		if err != nil {
			yield(Blob{}, err)
			return
		}
		s := streamer{shape: shape, width: -1, yield: yield}
		for m, err := range rows {
			if err == nil {
				err = s.admit(m)
			}
			if err != nil {
				yield(Blob{}, fmt.Errorf("flood: row %d: %w", s.y, err))
				return
			}
			for y := range m.Bounds().Dy() {
				if !s.add(raw.Plane(m).Row(y)) {
					return
				}
			}
		}
		s.add(nil)
	}
}

// A streamer remembers only the last row, and the blobs that reach it.
type streamer struct {
	shape runs.Shape
	width int // -1 until it is known
	y     int // the next row
	yield func(Blob, error) bool

	above, here []stretch
	live        []Blob                // in reading order of their first cells
	parent      unionfind.Forest[int] // over live; a root is its tree's least
}

// A stretch is the cells x0 <= x < x1 of a row, and their blob's index in live.
type stretch struct{ x0, x1, blob int }

func (s *streamer) admit(m *grid.Mask) error {
	if m == nil {
		return fmt.Errorf("%w: the mask is nil", grid.ErrInvalidGraph)
	}
	size := m.Bounds().Max
	if s.width < 0 {
		s.width = size.X
	}
	if size.X != s.width {
		return fmt.Errorf("%w: %w: its width is %d, want %d", grid.ErrInvalidGraph, grid.ErrRagged, size.X, s.width)
	}
	if size.Y >= math.MaxInt-s.y {
		return fmt.Errorf("%w: there are more rows than an int counts", grid.ErrInvalidGraph)
	}
	return nil
}

// add takes the next row. It reports false if the caller wants no more blobs.
func (s *streamer) add(row []uint64) bool {
	s.above, s.here = s.here, appendStretches(s.above[:0], row)
	s.connect()
	more := s.retire()
	s.y++
	return more
}

func appendStretches(dst []stretch, row []uint64) []stretch {
	var carry uint64
	for i, word := range row {
		for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
			if x := i*64 + bits.TrailingZeros64(edges); word&edges&-edges != 0 {
				dst = append(dst, stretch{x0: x, x1: len(row) * 64})
			} else {
				dst[len(dst)-1].x1 = x
			}
		}
		carry = word >> 63
	}
	return dst
}

// connect gives each new stretch to the blob above it, merging if there are several.
func (s *streamer) connect() {
	var west, east int // how far past its ends a stretch touches the row above
	if s.shape >= runs.Hex {
		east = 1
	}
	if s.shape == runs.Eight {
		west = 1
	}
	above := s.above
	for i := range s.here {
		h := &s.here[i]
		for len(above) > 0 && above[0].x1 <= h.x0-west {
			above = above[1:]
		}
		n := float64(h.x1 - h.x0)
		own := Blob{
			Area: int64(h.x1 - h.x0), First: image.Pt(h.x0, s.y), Bounds: image.Rect(h.x0, s.y, h.x1, s.y+1),
			SumX: float64(n * float64(h.x0+(h.x1-1)) * 0.5), SumY: float64(n * float64(s.y)),
		}
		if len(above) == 0 || above[0].x0 >= h.x1+east {
			h.blob = len(s.live)
			s.live, s.parent = append(s.live, own), append(s.parent, h.blob)
			continue
		}
		h.blob = s.parent.Find(above[0].blob)
		for k := 1; k < len(above) && above[k].x0 < h.x1+east; k++ {
			h.blob = s.merge(h.blob, above[k].blob)
		}
		s.live[h.blob].absorb(&own)
	}
}

// merge joins the blobs a and b, and returns the root that remains.
func (s *streamer) merge(a, b int) int {
	root, merged := s.parent.Union(a, b)
	if root != merged {
		s.live[root].absorb(&s.live[merged])
	}
	return root
}

// absorb adds the cells of c, whose first comes after b's.
func (b *Blob) absorb(c *Blob) {
	b.Area += c.Area
	b.SumX += c.SumX
	b.SumY += c.SumY
	b.Bounds.Min.X = min(b.Bounds.Min.X, c.Bounds.Min.X)
	b.Bounds.Max.X = max(b.Bounds.Max.X, c.Bounds.Max.X)
	b.Bounds.Max.Y = max(b.Bounds.Max.Y, c.Bounds.Max.Y)
}

// retire yields the blobs that the new row did not extend, and closes up the rest.
func (s *streamer) retire() bool {
	// Going up through the forest, each entry is replaced by its blob's new index.
	moved, kept := s.parent, 0
	for i, parent := range s.parent {
		switch {
		case parent != i:
			moved[i] = moved[parent]
		case s.live[i].Bounds.Max.Y > s.y:
			s.live[kept], moved[i] = s.live[i], kept
			kept++
		case !s.yield(s.live[i], nil):
			return false
		}
	}
	for i := range s.here {
		s.here[i].blob = moved[s.here[i].blob]
	}
	s.live, s.parent = s.live[:kept], s.parent[:kept]
	s.parent.Reset()
	return true
}
