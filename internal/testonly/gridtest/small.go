package gridtest

import (
	"flag"
	"image"
	"math/rand/v2"

	"example.com/gridsearch.git/grid"
)

// SmallSides are the sides of the boards on which fixed costs are measured.
var SmallSides = []int{8, 11, 20, 50, 141}

// NumSmallBoards is the usual number of boards. Some processors learn all their branches at
// sides of 8 and 11, which flatters plain code; -boards 1024 is too many for that.
const NumSmallBoards = 32

var numBoards = flag.Int("boards", NumSmallBoards, "the number of small boards that a benchmark cycles through")

// A SmallBoard is a square of noise, three quarters open, in the forms that the
// library and plain code take.
type SmallBoard struct {
	Text   *grid.Grid[rune] // '.' is open
	Open   *grid.Mask
	Rimmed []bool // row by row, inside a closed rim; see Plain.Index

	Start image.Point // the middle cell
	Goal  image.Point // a random cell that Start leads to
}

// SmallBoards returns the boards that a benchmark cycles through.
func SmallBoards(side int) []SmallBoard {
	boards := make([]SmallBoard, max(*numBoards, NumSmallBoards))
	plain, rng := NewPlain(side), rand.New(rand.NewPCG(uint64(side), 5))
	for i := range boards {
		b := &boards[i]
		b.Start = image.Pt(side/2, side/2)
		b.Open = Noise(rng.Uint64(), side, side, 0.75)
		b.Open.Set(b.Start, true)
		b.Text = grid.MustParse(b.Open.Invert().String())
		b.Rimmed = plain.Rimmed(b.Open)
		reached := plain.Flood(b.Rimmed, b.Start)
		b.Goal = plain.Point(reached[rng.IntN(len(reached))])
	}
	return boards
}

// Plain is the four-way breadth-first search that a good programmer would write
// by hand: on flat arrays with a closed rim, which it keeps between calls.
type Plain struct {
	Steps  []int32 // by Index: the steps from the start plus 1, or 0 if not reached
	queue  []int32
	stride int32
}

// NewPlain returns a search for square boards.
func NewPlain(side int) *Plain {
	cells := (side + 2) * (side + 2)
	return &Plain{Steps: make([]int32, cells), queue: make([]int32, 0, cells), stride: int32(side + 2)}
}

// Index returns the place of p in the arrays.
func (s *Plain) Index(p image.Point) int32 { return int32(p.Y+1)*s.stride + int32(p.X+1) }

// Rimmed returns m as the array that a search takes.
func (s *Plain) Rimmed(m *grid.Mask) []bool {
	open := make([]bool, len(s.Steps))
	for p := range m.All() {
		open[s.Index(p)] = true
	}
	return open
}

// Point is the inverse of Index.
func (s *Plain) Point(i int32) image.Point { return image.Pt(int(i%s.stride)-1, int(i/s.stride)-1) }

// Flood returns the cells that start leads to, nearest first.
func (s *Plain) Flood(open []bool, start image.Point) []int32 {
	clear(s.Steps)
	return s.search(open, s.Index(start), -1)
}

// Find stops at the goal, and returns the steps to it, or -1.
func (s *Plain) Find(open []bool, start, goal image.Point) int {
	clear(s.Steps)
	s.search(open, s.Index(start), s.Index(goal))
	return int(s.Steps[s.Index(goal)]) - 1
}

// Largest floods every component, and returns the largest area.
func (s *Plain) Largest(open []bool) (area int) {
	clear(s.Steps)
	for i, isOpen := range open {
		if isOpen && s.Steps[i] == 0 {
			area = max(area, len(s.search(open, int32(i), -1)))
		}
	}
	return area
}

func (s *Plain) search(open []bool, start, goal int32) []int32 {
	steps, queue := s.Steps, append(s.queue[:0], start)
	moves := [4]int32{-s.stride, -1, 1, s.stride}
	steps[start] = 1
	for head := 0; head < len(queue) && queue[head] != goal; head++ {
		i := queue[head]
		for _, d := range moves {
			if j := i + d; open[j] && steps[j] == 0 {
				steps[j] = steps[i] + 1
				queue = append(queue, j)
			}
		}
	}
	return queue
}
