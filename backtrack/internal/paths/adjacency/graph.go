// Package adjacency turns a grid.Graph into numbered cells and adjacency lists,
// splits it into biconnected or strongly connected components, and proves in
// linear time that many graphs have no Hamiltonian path or cycle.
package adjacency

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/cells/raw"
	"example.com/gridsearch.git/internal/container/jagged"
	"example.com/gridsearch.git/internal/steps/feature"
	"example.com/gridsearch.git/internal/steps/stepper"
	"example.com/gridsearch.git/internal/work/budget"
)

// A Graph has its cells numbered from 0 in reading order, and its lists in rising
// order. It is read-only once made.
type Graph struct {
	Cells  []image.Point
	Out    jagged.Lists[int32] // where a step from each cell may lead
	In     jagged.Lists[int32] // whence a step may lead to each cell
	Near   jagged.Lists[int32] // either of those
	TwoWay bool                // every step can be taken back, so the three lists are one

	// Color is 0 or 1 for each cell, such that every step changes it. It is nil
	// if there is no such coloring.
	Color []uint8
}

// New numbers the cells of a valid graph. It takes about 25 bytes a cell and 4 a
// step, or 16 a step if the graph is one-way.
func New(b *budget.Budget, source grid.Graph) *Graph {
	s := pacedStepper(b, source)
	g := new(Graph)
	g.link(b, source, &s, g.number(b, source, len(s.Moves)))
	return g
}

// pacedStepper prepares a valid graph, so that a slow Allow cannot outlast b.
func pacedStepper(b *budget.Budget, source grid.Graph) stepper.Stepper {
	source.Allow = budget.Paced(b, source.Allow)
	return stepper.Sized(source, source.Bounds().Max)
}

// Induced returns the graph of some cells, which are in rising order, and of the
// steps among them. Its cell i is cells[i].
func (g *Graph) Induced(b *budget.Budget, cells []int32) *Graph {
	if len(cells) == g.Len() {
		return g
	}
	steps := 0
	for _, v := range cells {
		steps += len(g.Out.Of(v))
	}
	sub := &Graph{Cells: budget.Make[image.Point](b, len(cells)), Out: jagged.Make[int32](b, len(cells), steps)}
	pace := b.Pacer()
	for i, v := range cells {
		sub.Cells[i] = g.Cells[v]
		for _, u := range g.Out.Of(v) {
			if k, ok := slices.BinarySearch(cells, u); ok {
				sub.Out.Items = append(sub.Out.Items, int32(k))
			}
		}
		sub.Out.End()
		pace.Tick(1 + 8*len(g.Out.Of(v)))
	}
	sub.complete(b, g.TwoWay)
	return sub
}

// link makes the lists of a graph that has its Cells.
func (g *Graph) link(b *budget.Budget, source grid.Graph, s *stepper.Stepper, index func(image.Point) int32) {
	g.listSteps(b, s, index)
	g.complete(b, feature.Of(source).Within(feature.TwoWay))
}

// complete works out all that follows from Out.
func (g *Graph) complete(b *budget.Budget, surelyTwoWay bool) {
	g.In, g.Near, g.TwoWay = g.Out, g.Out, true
	if !surelyTwoWay {
		g.listStepsBack(b)
	}
	g.color(b)
}

// Len returns the number of cells.
func (g *Graph) Len() int { return len(g.Cells) }

// Leads reports whether a step leads from v to u.
func (g *Graph) Leads(v, u int32) bool {
	_, ok := slices.BinarySearch(g.Out.Of(v), u)
	return ok
}

// Touches reports whether a step leads from v to u, or from u to v.
func (g *Graph) Touches(v, u int32) bool {
	_, ok := slices.BinarySearch(g.Near.Of(v), u)
	return ok
}

// Has reports whether p is one of the cells.
func (g *Graph) Has(p image.Point) bool {
	_, ok := slices.BinarySearchFunc(g.Cells, p, readingOrder)
	return ok
}

// Index returns the number of p, which is one of the cells.
func (g *Graph) Index(p image.Point) int32 {
	i, _ := slices.BinarySearchFunc(g.Cells, p, readingOrder)
	return int32(i)
}

// AppendPoints appends the cells of path to dst.
func (g *Graph) AppendPoints(dst []image.Point, path []int32) []image.Point {
	for _, v := range path {
		dst = append(dst, g.Cells[v])
	}
	return dst
}

func readingOrder(p, q image.Point) int {
	return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
}

// number fills in Cells, and returns a quick version of Index.
func (g *Graph) number(b *budget.Budget, source grid.Graph, moves int) (index func(image.Point) int32) {
	size := source.Bounds().Max
	open := raw.Plane(source.Open)
	n := size.X * size.Y
	index = func(p image.Point) int32 { return int32(p.Y*size.X + p.X) }
	if open != nil {
		numbers := open.Number(b)
		n, index = numbers.Len, numbers.Of
	}
	needRoom(b, n, moves)
	g.Cells = budget.Make[image.Point](b, n)[:0]
	pace := b.Pacer()
	for y := 0; len(g.Cells) < n; y++ {
		for x := 0; x < size.X; x++ {
			if open == nil || open.Has(x, y) {
				g.Cells = append(g.Cells, image.Pt(x, y))
			} else if open.Row(y)[x/64] == 0 {
				x |= 63
			}
			pace.Tick(1)
		}
	}
	return index
}

// needRoom refuses a graph of n cells if it cannot be held.
func needRoom(b *budget.Budget, n, moves int) {
	const maxSteps = math.MaxInt32 / 2 // Near may be twice as long as Out; see TestMostSteps
	steps := float64(n) * float64(max(1, min(moves, n)))
	b.Need(25*float64(n) + 4*steps)
	if steps > maxSteps {
		b.Refuse(fmt.Sprintf("%d cells with %d moves each, and %d steps in all are allowed", n, moves, maxSteps))
	}
}

func (g *Graph) listSteps(b *budget.Budget, s *stepper.Stepper, index func(image.Point) int32) {
	out := jagged.Make[int32](b, g.Len(), g.Len()*min(len(s.Moves), g.Len()))
	var near []image.Point
	pace := b.Pacer()
	for v, p := range g.Cells {
		near = s.Append(near[:0], p)
		for _, q := range near {
			out.Items = append(out.Items, index(q))
		}
		slices.Sort(out.Items[out.Starts[v]:])
		out.End()
		pace.Tick(1 + 8*len(s.Moves))
	}
	g.Out = out
}

// listStepsBack works out In and Near, for a graph that may be one-way.
func (g *Graph) listStepsBack(b *budget.Budget) {
	in := jagged.Transpose(b, &g.Out, g.Len())
	if slices.Equal(in.Starts, g.Out.Starts) && slices.Equal(in.Items, g.Out.Items) {
		return
	}
	near := jagged.Make[int32](b, g.Len(), 2*len(in.Items))
	pace := b.Pacer()
	for v := range int32(g.Len()) {
		both := append(append(near.Items[len(near.Items):], g.Out.Of(v)...), in.Of(v)...)
		slices.Sort(both)
		near.Items = near.Items[:len(near.Items)+len(slices.Compact(both))]
		near.End()
		pace.Tick(1 + len(both))
	}
	g.In, g.Near, g.TwoWay = in, near, false
}

// color two-colors the graph, if it is bipartite.
func (g *Graph) color(b *budget.Budget) {
	color := budget.Make[uint8](b, g.Len()) // 0 until reached, then 2 or 3
	queue := budget.Make[int32](b, g.Len())
	pace := b.Pacer()
	for root := range color {
		if color[root] == 0 {
			color[root], queue = 2, append(queue[:0], int32(root))
			for i := 0; i < len(queue); i++ {
				v := queue[i]
				for _, u := range g.Near.Of(v) {
					switch color[u] {
					case 0:
						color[u], queue = color[v]^1, append(queue, u)
					case color[v]:
						return
					}
				}
				pace.Tick(1 + len(g.Near.Of(v)))
			}
		}
	}
	for v := range color {
		color[v] &= 1
	}
	g.Color = color
}
