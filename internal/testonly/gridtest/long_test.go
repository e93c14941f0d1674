package gridtest_test

import (
	"fmt"
	"image"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

func TestLongBoardsAreConnected(t *testing.T) {
	gridtest.SkipIfShort(t)
	for name, m := range gridtest.Long() {
		g := grid.Graph{Open: m}
		queue := oracle.Cells(g)[:1:1]
		unseen := m.Clone()
		unseen.Set(queue[0], false)
		for i := 0; i < len(queue); i++ {
			for _, q := range oracle.Neighbors(g, queue[i]) {
				if unseen.Has(q) {
					unseen.Set(q, false)
					queue = append(queue, q)
				}
			}
		}
		if unseen.Count() != 0 {
			t.Errorf("%s: %d cells are cut off", name, unseen.Count())
		}
	}
}

func TestWays(t *testing.T) {
	m := gridtest.Hairpin(5)
	bends := map[string]image.Point{"east": {0, 1}, "west": {4, 1}, "south": {1, 0}, "north": {1, 4}}
	for _, way := range gridtest.Ways() {
		bend, turned := way.Point(m, image.Pt(0, 1)), way.Turn(m)
		if bend != bends[way.String()] || !turned.Has(bend) || turned.Count() != m.Count() {
			t.Errorf("%v: the bend is at %v in\n%v", way, bend, turned)
		}
	}
}

// Rules that changed nothing would test nothing. Under one kind of moves, no two sets may take the same steps.
func TestRulesDiffer(t *testing.T) {
	seen := map[string]string{}
	for name, graphOf := range gridtest.Rules() {
		g := graphOf(gridtest.Hall(100))
		var steps [][]image.Point
		for _, p := range oracle.Cells(g) {
			steps = append(steps, oracle.Neighbors(g, p))
		}
		key := fmt.Sprint(g.Moves, steps)
		if other, ok := seen[key]; ok {
			t.Errorf("%s takes the steps of %s", name, other)
		}
		seen[key] = name
	}
}
