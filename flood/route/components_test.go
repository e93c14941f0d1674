package route

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/flood/route/internal/metric"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/testonly/oracle"
)

// An editCase is a square map, clear round its middle but for a short wall.
type editCase struct {
	name     string
	g        grid.Graph
	opt      *Options
	from, to image.Point // 11 steps apart, with the wall between them
}

// editCases has a map for each engine, and for each way of labeling.
func editCases(side int) (cases []editCase) {
	from := image.Pt(side/2, side/2)
	empty, rocks := grid.FullMask(side, side), gridtest.Blocks(1, side, side, 0.8, image.Pt(8, 8))
	noise := gridtest.Noise(1, side, side, 0.8)
	for p := range grid.FullMask(40, 40).All() {
		d := p.Sub(image.Pt(20, 20))
		for _, open := range []*grid.Mask{empty, rocks, noise} {
			open.Set(from.Add(d), d.X != 4 || metric.Abs(d.Y) > 2)
		}
	}
	add := func(name string, g grid.Graph) {
		cases = append(cases, editCase{name, g, nil, from, from.Add(image.Pt(11, 0))})
	}
	add("empty", grid.Graph{Open: empty, Moves: grid.EightNoCut})
	add("rocks", grid.Graph{Open: rocks, Moves: grid.EightNoCut})
	add("noise", grid.Graph{Open: noise, Moves: grid.EightNoCut})
	add("Four", grid.Graph{Open: noise})
	add("Hex", grid.Graph{Open: rocks, Moves: grid.Hex})
	add("Allow", grid.Graph{Open: rocks, Moves: grid.EightNoCut, Allow: func(_, _ image.Point) bool { return true }})
	add("costs", grid.Graph{Open: empty, Moves: grid.EightNoCut})
	cases[len(cases)-1].opt = wholeCosts(side, 10)
	return cases
}

func mustSetOpen(tb testing.TB, f *Finder, p image.Point, open bool) {
	if err := f.SetOpen(p, open); err != nil {
		tb.Fatal(err)
	}
}

// enclose closes the eight cells round p.
func enclose(tb testing.TB, f *Finder, p image.Point) {
	for _, d := range grid.Eight.Steps() {
		mustSetOpen(tb, f, p.Add(d), false)
	}
}

func TestShortQueriesAfterAnEditNeedNoLabels(t *testing.T) {
	for _, c := range editCases(256) {
		if c.opt != nil {
			continue // with costs, the search takes longer than labeling so small a map
		}
		f := mustFinder(t, c.g, nil)
		mustSetOpen(t, f, image.Pt(1, 1), !c.g.Has(image.Pt(1, 1)))
		for _, f := range []*Finder{f, f.Clone()} {
			for range 1000 {
				_, err := f.Find(c.from, c.to)
				_, err2 := f.Approach(c.from, c.from.Add(image.Pt(4, 0)))
				if err := errors.Join(err, err2); err != nil || f.labels != nil {
					t.Fatalf("%s: got %v, and labeled: %t", c.name, err, f.labels != nil)
				}
			}
		}
	}
}

// encloseRoom closes the cells at a distance of radius from p.
func encloseRoom(tb testing.TB, f *Finder, p image.Point, radius int) {
	for _, d := range grid.Box(radius, radius).Steps() {
		mustSetOpen(tb, f, p.Add(d), max(metric.Abs(d.X), metric.Abs(d.Y)) < radius)
	}
}

// TestPocketsNeedNoLabels has a room at either end of a query, after each of many edits.
func TestPocketsNeedNoLabels(t *testing.T) {
	gridtest.SkipIfShort(t)
	for _, c := range editCases(256) {
		for radius := 1; radius <= 4; radius++ {
			f := mustFinder(t, c.g, c.opt)
			encloseRoom(t, f, c.to, radius)
			for _, ends := range [][2]image.Point{{c.from, c.to}, {c.to, c.from}} {
				mustSetOpen(t, f, image.Pt(1, 1), !f.graph.Has(image.Pt(1, 1)))
				if _, err := f.Find(ends[0], ends[1]); !errors.Is(err, ErrNoPath) || f.labels != nil {
					t.Fatalf("%s, radius %d, from %v: got %v, and labeled: %t", c.name, radius, ends[0], err, f.labels != nil)
				}
				if c.opt != nil {
					continue // with costs, the search for the room's wall takes longer than labeling so small a map
				}
				mustSetOpen(t, f, image.Pt(1, 1), !f.graph.Has(image.Pt(1, 1)))
				got, err := f.Approach(ends[0], ends[1])
				labeled := f.labels != nil
				f.relabel()
				if want, _ := f.Approach(ends[0], ends[1]); err != nil || labeled || !same(got.Cost, want.Cost) {
					t.Fatalf("%s, radius %d, from %v: got %v, %v, and labeled: %t; want %v", c.name, radius, ends[0], got, err, labeled, want)
				}
			}
		}
	}
}

// TestPocketsAgreeWithDijkstra has maps of many pockets, and no labels however long the searches take.
func TestPocketsAgreeWithDijkstra(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	sealed := 0
	for _, graphOf := range gridtest.Rules() {
		open := gridtest.Noise(rng.Uint64(), 40, 30, 0.4)
		open.Paste(image.Pt(0, 0), gridtest.Noise(rng.Uint64(), 20, 30, 0.9))
		f, m := randomModel(t, graphOf(open), longPalettes[rng.IntN(2)], rng)
		cells := oracle.Cells(m.graph())
		from := cells[0]
		costs := m.costsFrom(from)
		f.patience = math.MaxInt
		for range 8 {
			checkNearest(t, f.FindNearest, m, costs, from, []image.Point{cells[rng.IntN(len(cells))], cells[len(cells)-1]})
			if f.cutOff {
				sealed++
			}
			checkApproach(t, f, m, costs, from, randomPoint(rng, m))
		}
	}
	if sealed == 0 {
		t.Error("no search was ended by a pocket")
	}
}

// TestCutOffGoalIsRefusedOnce has failed searches add up to a labeling, on a map that a wall halves and for a pocket.
// The last of them stops soon after the patience has run out.
func TestCutOffGoalIsRefusedOnce(t *testing.T) {
	for _, c := range editCases(256) {
		for _, halved := range []bool{true, false} {
			f := mustFinder(t, c.g, c.opt)
			enclose(t, f, c.to)
			if halved {
				f = mustFinder(t, c.g, c.opt)
				for y := range 256 {
					mustSetOpen(t, f, image.Pt(c.from.X+4, y), false)
				}
			}
			searches := 0
			for ; f.labels == nil && searches*headStart <= f.fullPatience; searches++ {
				if _, err := f.Find(c.from, c.to); !errors.Is(err, ErrNoPath) {
					t.Fatalf("%s: got %v, want ErrNoPath", c.name, err)
				}
			}
			if f.patience < -4000 {
				t.Errorf("%s: %d searches left a patience of %d", c.name, searches, f.patience)
			}
			if _, err := f.Find(c.from, c.to); !errors.Is(err, ErrNoPath) || len(f.goals) != 0 {
				t.Errorf("%s, halved %t: got %v from a search for %v, want ErrNoPath from none", c.name, halved, err, f.goals)
			}
		}
	}
}

// Labeling open ground takes a unit of work for each word, and under Allow several for each cell.
func TestPatienceIsAPartOfALabeling(t *testing.T) {
	const cells = 256 * 256
	g := openSquare(256)
	byWords := mustFinder(t, g, nil).fullPatience - leastPatience
	g.Allow = allowAll
	if byCells := mustFinder(t, g, nil).fullPatience - leastPatience; byWords <= 0 || byWords >= cells/64 || byCells < cells {
		t.Errorf("past the least, the patience is %d, and under Allow %d", byWords, byCells)
	}
}

// BenchmarkEditAndShortQuery times a Find alone, and after an edit far away.
func BenchmarkEditAndShortQuery(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range editCases(2048) {
		for _, job := range []string{"alone", "edit"} {
			b.Run(c.name+"/"+job, func(b *testing.B) {
				f, far := mustFinder(b, c.g, c.opt), image.Pt(1, 1)
				find := func() {
					if _, err := f.Find(c.from, c.to); err != nil {
						b.Fatal(err)
					}
				}
				find()
				for b.Loop() {
					if job == "edit" {
						mustSetOpen(b, f, far, !f.graph.Has(far))
					}
					find()
				}
			})
		}
	}
}

// BenchmarkCutOff times a labeling, and an edit and then a Find for a goal beyond a wall that halves the map.
func BenchmarkCutOff(b *testing.B) {
	gridtest.SkipUnlessSlow(b)
	for _, c := range editCases(2048) {
		for _, job := range []string{"label", "find"} {
			b.Run(c.name+"/"+job, func(b *testing.B) {
				f, far := mustFinder(b, c.g, c.opt), image.Pt(1, 1)
				for y := range 2048 {
					mustSetOpen(b, f, image.Pt(c.from.X+4, y), false)
				}
				_, _ = f.Find(c.from, c.to) // for its working memory
				for b.Loop() {
					mustSetOpen(b, f, far, !f.graph.Has(far))
					if job == "label" {
						f.relabel()
					} else if _, err := f.Find(c.from, c.to); !errors.Is(err, ErrNoPath) {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
