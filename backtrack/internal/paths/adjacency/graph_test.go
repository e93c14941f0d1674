package adjacency

import (
	"errors"
	"math"
	"testing"

	"example.com/gridsearch.git/internal/work/budget"
)

// A real graph of this size would take gigabytes, so this asks only for the room.
func TestMostSteps(t *testing.T) {
	if math.MaxInt == math.MaxInt32 {
		t.Skip("a 32-bit system runs out of memory first")
	}
	for cells, want := range map[int]error{1<<27 - 1: nil, 1 << 27: budget.ErrTooLarge} {
		err := budget.Do(t.Context(), budget.Terms{Memory: 1 << 40}, func(b *budget.Budget) { needRoom(b, cells, 8) })
		if !errors.Is(err, want) {
			t.Errorf("%d cells with 8 moves: %v, want %v", cells, err, want)
		}
	}
}
