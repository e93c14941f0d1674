package flood_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// A pattern gives the value of each cell of an n×n board.
type pattern struct {
	name  string
	value func(x, y, n int) int
}

func (p pattern) grid(n int) *grid.Grid[uint8] {
	values := grid.New[uint8](n, n)
	for c := range values.All() {
		values.Set(c, uint8(p.value(c.X, c.Y, n)))
	}
	return values
}

func scatter(x, y int) int { return int(rand.NewPCG(uint64(x), uint64(y)).Uint64() >> 40) }

var (
	diagonals = pattern{"diagonals", func(x, y, _ int) int { return (x + y) / 2 % 2 }}
	rings     = pattern{"rings", func(x, y, n int) int { return min(x, y, n-1-x, n-1-y) % 2 }}
	squares   = pattern{"squares", func(x, y, _ int) int { return (x/2 + y/2) % 2 }}
	specks    = pattern{"specks", func(x, y, _ int) int { return scatter(x, y) % 3 }}
	patches   = pattern{"patches", func(x, y, _ int) int { return scatter(x/16, y/16) % 3 }}

	// In comb, the lower half is one region, which each column of the upper half touches.
	comb = pattern{"comb", func(x, y, n int) int {
		if y >= n/2 || x%2 == 0 && y >= 2 {
			return 0
		}
		return 1 + x%2
	}}
)

// BenchmarkContacts has about a million regions in squares and in specks.
func BenchmarkContacts(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range []struct {
		pattern
		n int
	}{{squares, 2000}, {specks, 1650}, {patches, 2000}, {comb, 2000}} {
		labels := must(flood.Regions(grid.Graph{}, c.grid(c.n)))
		b.Run(c.name+"/Contacts", func(b *testing.B) {
			b.ReportAllocs()
			contacts := 0
			for b.Loop() {
				contacts = len(labels.Contacts())
			}
			b.ReportMetric(float64(contacts), "contacts")
			b.ReportMetric(float64(labels.Len()), "regions")
		})
		// A map of pairs, which is not even sorted.
		b.Run(c.name+"/plain", func(b *testing.B) {
			b.ReportAllocs()
			ids := labels.Grid()
			for b.Loop() {
				sides := map[[2]int32]int{}
				for p, id := range ids.All() {
					for _, d := range []image.Point{{1, 0}, {0, 1}} {
						if other, ok := ids.Get(p.Add(d)); ok && other != id {
							sides[[2]int32{min(id, other), max(id, other)}]++
						}
					}
				}
			}
		})
	}
}

// BenchmarkEveryComponent labels a board and asks one thing of each component, at
// two sizes ten times apart.
func BenchmarkEveryComponent(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	each := func(ask func(l *flood.Labels, id int)) func(*flood.Labels) {
		return func(l *flood.Labels) {
			for id := 1; id <= l.Len(); id++ {
				ask(l, id)
			}
		}
	}
	var last image.Point
	jobs := []struct {
		name string
		run  func(*flood.Labels)
	}{
		{"Cells", each(func(l *flood.Labels, id int) {
			for p := range l.Cells(id) {
				last = last.Add(p)
			}
		})},
		{"Outline", each(func(l *flood.Labels, id int) { l.Outline(id) })},
		{"Polygons", each(func(l *flood.Labels, id int) { l.Polygons(id) })},
		{"Perimeter", each(func(l *flood.Labels, id int) { l.Perimeter(id) })},
		{"plain", func(l *flood.Labels) { // in place of Cells
			cells := make([][]image.Point, l.Len()+1)
			for p, id := range l.Grid().All() {
				cells[id] = append(cells[id], p)
			}
		}},
	}
	for _, p := range []pattern{diagonals, rings, specks, patches} {
		for _, n := range []int{640, 2024} {
			values := p.grid(n)
			for _, job := range jobs {
				b.Run(fmt.Sprintf("%s/side=%d/%s", p.name, n, job.name), func(b *testing.B) {
					bytes := allocated(func() {
						for b.Loop() {
							job.run(must(flood.Regions(grid.Graph{}, values)))
						}
					})
					cells := float64(b.N) * float64(n*n)
					b.ReportMetric(float64(b.Elapsed())/cells, "ns/cell")
					b.ReportMetric(float64(bytes)/cells, "B/cell")
				})
			}
		}
	}
}
