package frontier

import (
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

// randomProblem returns an open tour, a tour with a fixed end, a closed tour or a
// path, on a board with a few holes. It is nil if there is plainly none.
func randomProblem(b *budget.Budget, rng *rand.Rand) *problem {
	moves := []grid.Neighborhood{grid.Knight, grid.Knight, grid.Four, grid.Eight, grid.Hex}[rng.IntN(5)]
	open := grid.FullMask(4+rng.IntN(2), 4+rng.IntN(3))
	for range rng.IntN(3) {
		open.Set(image.Pt(rng.IntN(4), rng.IntN(4)), false)
	}
	g := adjacency.New(b, grid.Graph{Open: open, Moves: moves})
	cells := rng.Perm(g.Len())
	from, to := int32(cells[0]), int32(cells[1])
	var goal *adjacency.Goal
	switch rng.IntN(4) {
	case 0:
		goal = g.OpenGoal(b, from, adjacency.Anywhere)
	case 1:
		goal = g.OpenGoal(b, from, to)
	case 2:
		goal = g.ClosedGoal(b)
	default:
		return pathProblem(b, g, from, to)
	}
	if goal == nil {
		return nil
	}
	return tourProblem(b, g, goal)
}

// Package backtrack checks whole levels against brute force.
func TestClassesSumToTheWhole(t *testing.T) {
	counted := 0
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		b := budget.New(t.Context(), budget.Terms{Workers: 1})
		p := randomProblem(b, rng)
		if p == nil {
			continue
		}
		c := newCounter(b, bestPlan(b, p))
		if c.plan.along == (image.Point{}) {
			continue
		}
		want := c.countWhole()

		d := c.newDivider(int64(1) << rng.IntN(8))
		var each func(n int)
		depth := min(len(d.pins), 1+rng.IntN(3))
		each = func(n int) {
			if n == depth {
				d.countClass(d.pins[:n])
				return
			}
			for d.pins[n].digit = 0; d.pins[n].digit <= 2; d.pins[n].digit++ {
				each(n + 1)
			}
		}
		each(0)
		if d.total.Cmp(want) != 0 {
			t.Errorf("seed %d: the classes of %d pins sum to %v, want %v", seed, depth, &d.total, want)
		}
		counted += want.Sign()
	}
	if counted < 50 {
		t.Errorf("only %d boards had anything to count", counted)
	}
}

// countWithin counts the tours from a corner, or the closed ones, in a budget of mib MiB.
func countWithin(tb testing.TB, mib int64, w, h int, moves grid.Neighborhood, closed bool) (n *big.Int, byClasses bool, err error) {
	var progress []float64
	terms := budget.Terms{Memory: mib << 20, Progress: func(done float64) { progress = append(progress, done) }}
	n, err = budget.Run(tb.Context(), terms, func(b *budget.Budget) *big.Int {
		c := newTourCounter(b, w, h, moves, closed)
		first := c.plan
		defer func() { byClasses = c.plan != first }()
		return c.count()
	})
	for i := 1; i < len(progress); i++ {
		if progress[i]-progress[i-1] > 0.25 && byClasses {
			tb.Errorf("the progress leaps from %.2f to %.2f", progress[i-1], progress[i])
		}
	}
	return n, byClasses, err
}

func TestClassesFitWhereWholeLevelsDoNot(t *testing.T) {
	gridtest.SkipIfShort(t)
	n, byClasses, err := countWithin(t, 32, 7, 8, grid.Knight, true)
	const want = "34524432316" // OEIS A193054
	if err != nil || !byClasses || n.String() != want {
		t.Errorf("got %v, %v, by classes %t; want %v by classes", n, err, byClasses, want)
	}
}

func TestAdviceIsNear(t *testing.T) {
	gridtest.SkipIfShort(t)
	_, _, err := countWithin(t, 128, 8, 8, grid.Knight, false)
	advice := regexp.MustCompile(`is (\S+) GiB, and it may be several times that`).FindStringSubmatch(fmt.Sprint(err))
	if advice == nil {
		t.Fatalf("got %v, want advice in GiB", err)
	}
	// BenchmarkCountByClasses counts this board in 2 GiB.
	if gib, err := strconv.ParseFloat(advice[1], 64); err != nil || gib < 1 || gib > 4 {
		t.Errorf("the advice is %q, want about 2 GiB", advice[0])
	}
}

func BenchmarkCountByClasses(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range []struct {
		w, h int
		mib  int64
	}{{7, 8, 1024}, {7, 8, 256}, {7, 8, 128}, {8, 8, 2048}} {
		b.Run(fmt.Sprintf("%dx%d/%dMiB", c.w, c.h, c.mib), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := countWithin(b, c.mib, c.w, c.h, grid.Knight, false); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
