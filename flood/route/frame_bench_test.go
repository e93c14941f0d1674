package route

import (
	"errors"
	"fmt"
	"image"
	"math"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkWalledInGoal times an edit far away, and then an Approach to a goal that is shut
// in, six cells away. It should take the same time at both sizes. -slow adds Find, and other kinds of map.
func BenchmarkWalledInGoal(b *testing.B) {
	for _, side := range []int{128, 2048} {
		for _, c := range editCases(side) {
			if c.name != "noise" && !gridtest.Slow() {
				continue
			}
			f, far, goal := mustFinder(b, c.g, c.opt), image.Pt(1, 1), c.from.Add(image.Pt(0, 6))
			enclose(b, f, goal)
			run := func(name string, query func(from, to image.Point) (Path, error), want error) {
				job := func(int) {
					mustSetOpen(b, f, far, !f.graph.Has(far))
					if _, err := query(c.from, goal); !errors.Is(err, want) {
						b.Fatal(err)
					}
				}
				job(0) // for the working memory
				gridtest.Time(b, fmt.Sprintf("%s/%s/%dx%[3]d", name, c.name, side), job)
			}
			run("Approach", f.Approach, nil)
			if gridtest.Slow() {
				run("Find", f.Find, ErrNoPath)
			}
		}
	}
}

// BenchmarkApproachWithin has goals that are just in range, beside Find, and far goals on a budget of 20.
// -slow adds other kinds of map, and routes of three steps.
func BenchmarkApproachWithin(b *testing.B) {
	for k, c := range findCases() {
		if k > 0 && !gridtest.Slow() {
			break
		}
		f, far := mustFinder(b, c.g, c.opt), benchPairs(b, c.g)
		near, costs := far, map[[2]image.Point]float64{}
		for i, pair := range far {
			cells := mustPath(f.Find(pair[0], pair[1])).Cells
			near[i][1] = cells[min(3, len(cells)-1)]
			costs[pair], costs[near[i]] = mustPath(f.Find(pair[0], pair[1])).Cost, mustPath(f.Find(pair[0], near[i][1])).Cost
		}
		run := func(name string, pairs [64][2]image.Point) {
			var budgets [64]float64
			for i, pair := range pairs {
				budgets[i] = costs[pair]
			}
			gridtest.Time(b, name+"/by=ApproachWithin", func(i int) { mustPath(f.ApproachWithin(pairs[i%64][0], pairs[i%64][1], budgets[i%64])) })
			gridtest.Time(b, name+"/by=Find", func(i int) { mustPath(f.Find(pairs[i%64][0], pairs[i%64][1])) })
		}
		mustPath(f.ApproachWithin(far[0][0], far[0][1], 20)) // for the working memory
		run(c.name+"/inRange", far)
		if gridtest.Slow() {
			run(c.name+"/threeSteps", near)
		}
		gridtest.Time(b, c.name+"/budget=20", func(i int) { mustPath(f.ApproachWithin(far[i%64][0], far[i%64][1], 20)) })
	}
}

// BenchmarkMovingGoal gives a flow field on 512×512 another goal.
func BenchmarkMovingGoal(b *testing.B) {
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	f, pairs := mustFinder(b, g, benchCosts()), benchPairs(b, g)
	field, err := f.Toward(pairs[0][0])
	gridtest.Time(b, "by=Reseed", func(i int) { err = errors.Join(err, f.Reseed(field, math.Inf(1), Seed{At: pairs[i%64][0]})) })
	gridtest.Time(b, "by=Toward", func(i int) {
		if _, err := f.Toward(pairs[i%64][0]); err != nil {
			b.Fatal(err)
		}
	})
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkUndoneCost times Find before one cell costs 1e6, and after that is undone.
func BenchmarkUndoneCost(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	g := grid.Graph{Open: benchRocks(), Moves: grid.EightNoCut}
	f, pairs := mustFinder(b, g, benchCosts()), benchPairs(b, g)
	benchQueries(b, "before", pairs, f.Find)
	p := pairs[0][0]
	if old := f.Cost(p); errors.Join(f.SetCost(p, 1e6), f.SetCost(p, old)) != nil {
		b.Fatal("an edit was refused")
	}
	benchQueries(b, "after", pairs, f.Find)
}

// BenchmarkHugeCost crosses a column that needs no exact sums, and one that does.
func BenchmarkHugeCost(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, cost := range []float64{1e9, 1e18, 1e300} {
		f := mustFinder(b, openSquare(512), &Options{Cost: avoidColumns(512, 1, cost)})
		gridtest.Time(b, fmt.Sprint("Find/cost=", cost), func(int) { mustPath(f.Find(image.Pt(0, 256), image.Pt(400, 256))) })
		gridtest.Time(b, fmt.Sprint("Within/cost=", cost), func(int) {
			if _, err := f.Within(image.Pt(0, 256), math.Inf(1)); err != nil {
				b.Fatal(err)
			}
		})
	}
}
