package states

import (
	"errors"
	"testing"

	"example.com/gridsearch.git/internal/work/budget"
)

// TestTilesSpreadOverTheTable bounds the longest probe, for tiles in a row, in a column and in many states.
func TestTilesSpreadOverTheTable(t *testing.T) {
	for _, d := range []tileKey{{x: tileSide}, {y: tileSide}, {state: 1}} {
		var n nodeStore
		err := budget.Do(t.Context(), budget.Terms{}, func(b *budget.Budget) {
			n.reset(b)
			for i := range int32(1000) {
				n.add(tileKey{i * d.x, i * d.y, i * d.state})
			}
		})
		longest, run := 0, 0
		for _, slot := range n.slots {
			run++
			if slot.last == 0 {
				run = 0
			}
			longest = max(longest, run)
		}
		if err != nil || longest > 50 {
			t.Errorf("tiles %+v apart: %d slots in a row are full, and the error is %v", d, longest, err)
		}
	}
}

func TestTooManyNodes(t *testing.T) {
	err := budget.Do(t.Context(), budget.Terms{}, func(b *budget.Budget) {
		n := nodeStore{budget: b, size: 1<<31 - tileCells}
		n.add(tileKey{})
	})
	if !errors.Is(err, budget.ErrTooLarge) {
		t.Errorf("got %v; want a refusal", err)
	}
}
