package route

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// BenchmarkUpdate puts up random walls, and times the Update; then it takes them down.
// The plain way is a new field.
func BenchmarkUpdate(b *testing.B) {
	sides, counts := []int{512}, []int{1, 100}
	if gridtest.Slow() {
		sides, counts = []int{16, 1024}, []int{1, 100, 1000, keptEdits}
	}
	for _, side := range sides {
		goal := image.Pt(side/2, side/2)
		f := mustFinder(b, grid.Graph{Open: grid.FullMask(side, side), Moves: grid.EightNoCut}, wholeCosts(side, 10))
		field, err := f.Toward(goal)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprintf("side=%d/newField", side), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := f.Toward(goal); err != nil {
					b.Fatal(err)
				}
			}
		})
		for _, walls := range counts {
			if walls > side*side/10 {
				continue
			}
			b.Run(fmt.Sprintf("side=%d/walls=%d", side, walls), func(b *testing.B) {
				rng, cells := rand.New(rand.NewPCG(1, 0)), make([]image.Point, walls)
				set := func(open bool) time.Duration {
					for _, p := range cells {
						mustSetOpen(b, f, p, open || p == goal)
					}
					start := time.Now()
					if err := f.Update(field); err != nil {
						b.Fatal(err)
					}
					return time.Since(start)
				}
				var times []time.Duration
				var sum time.Duration
				b.ReportAllocs()
				for b.Loop() {
					for k := range cells {
						cells[k] = image.Pt(rng.IntN(side), rng.IntN(side))
					}
					times = append(times, set(false))
					sum += times[len(times)-1]
					set(true)
				}
				slices.Sort(times)
				b.ReportMetric(float64(sum)/float64(len(times)), "ns/op")
				b.ReportMetric(float64(times[len(times)/2]), "median-ns")
			})
		}
		b.Run(fmt.Sprintf("side=%d/everyRoute", side), func(b *testing.B) {
			gridtest.SkipUnlessSlow(b)
			for cost := 1.0; b.Loop(); cost = 11 - cost { // every route changes
				if err := errors.Join(f.SetCost(goal, cost), f.Update(field)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkTerritory asks every cell of a new field for its town. The plain code follows
// Next until it meets a cell whose town it has noted.
func BenchmarkTerritory(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, side := range []int{16, 512} {
		f := mustFinder(b, openSquare(side), wholeCosts(side, 10))
		field, err := f.Toward(image.Pt(1, 2), image.Pt(side/2, side-1), image.Pt(side-3, side/3))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprintf("side=%d/Source", side), func(b *testing.B) {
			for b.Loop() {
				field.origins = new(origins)
				for i := range side * side {
					field.Source(image.Pt(i%side, i/side))
				}
			}
		})
		b.Run(fmt.Sprintf("side=%d/plain", side), func(b *testing.B) {
			for b.Loop() {
				var trail []int
				towns := make([]int, side*side)
				for i := range towns {
					p, more := image.Pt(i%side, i/side), true
					for trail = trail[:0]; more && towns[p.Y*side+p.X] == 0; p, more = field.Next(p) {
						trail = append(trail, p.Y*side+p.X)
					}
					town := towns[p.Y*side+p.X]
					if !more {
						town = 1 + p.Y*side + p.X
					}
					for _, j := range trail {
						towns[j] = town
					}
				}
			}
		})
	}
}
