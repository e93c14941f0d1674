package route

import (
	"container/heap"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/container/minheap"
	"example.com/gridsearch.git/internal/testonly/gridtest"
	"example.com/gridsearch.git/internal/work/budget"
)

type plainNode[S comparable] struct {
	at    image.Point
	state S
}

type plainItem[S comparable] struct {
	node      plainNode[S]
	cost, sum float64
}

type plainHeap[S comparable] []plainItem[S]

func (h plainHeap[S]) Len() int           { return len(h) }
func (h plainHeap[S]) Less(i, j int) bool { return h[i].sum < h[j].sum }
func (h plainHeap[S]) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *plainHeap[S]) Push(x any)        { *h = append(*h, x.(plainItem[S])) }

func (h *plainHeap[S]) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// plainSearch is what people write by hand: container/heap, and one map. It has
// four moves, and finds only the cost, where Search also finds the route.
func plainSearch[S comparable](open *grid.Mask, rules Rules[S], start Node[S]) float64 {
	first := plainNode[S]{start.At, start.State}
	best, queue := map[plainNode[S]]float64{first: 0}, &plainHeap[S]{{first, 0, 0}}
	for queue.Len() > 0 {
		item := heap.Pop(queue).(plainItem[S])
		if item.cost > best[item.node] {
			continue
		}
		if rules.Goal(item.node.at, item.node.state) {
			return item.cost
		}
		for _, d := range plainMoves {
			to := item.node.at.Add(d)
			if !open.Has(to) {
				continue
			}
			state, price, ok := rules.Step(item.node.at, to, item.node.state)
			if !ok {
				continue
			}
			next := plainItem[S]{plainNode[S]{to, state}, item.cost + price, item.cost + price}
			if old, seen := best[next.node]; !seen || next.cost < old {
				best[next.node] = next.cost
				if rules.Estimate != nil {
					next.sum += rules.Estimate(to, state)
				}
				heap.Push(queue, next)
			}
		}
	}
	return math.Inf(1)
}

// raceRules times plain code beside ours. Both give one number.
func raceRules(b *testing.B, plain, ours func() float64) {
	want := plain()
	for i, solve := range []func() float64{ours, plain} {
		gridtest.Time(b, []string{"by=gridsearch", "by=plain"}[i], func(int) {
			if got := solve(); got != want {
				b.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

// searchCost returns a function that gives the cost of a Search from (0,0).
func searchCost[S comparable](b *testing.B, g grid.Graph, rules Rules[S], state S) func() float64 {
	return func() float64 {
		trip, err := Search(b.Context(), g, rules, Node[S]{State: state})
		if err != nil {
			b.Fatal(err)
		}
		return trip.Cost
	}
}

// raceHeap times plainSearch and Search from the top left corner.
func raceHeap[S comparable](b *testing.B, name string, open *grid.Mask, state S, rules Rules[S]) {
	b.Run(name, func(b *testing.B) {
		plain := func() float64 { return plainSearch(open, rules, Node[S]{State: state}) }
		raceRules(b, plain, searchCost(b, grid.Graph{Open: open}, rules, state))
	})
}

// scattered returns a square with a fifth of its cells closed, but none near two corners.
func scattered(side int) *grid.Mask {
	open := gridtest.Noise(1, side, side, 0.8)
	for p := range grid.FullMask(4, 4).All() {
		open.Set(p, true)
		open.Set(image.Pt(side-1, side-1).Sub(p), true)
	}
	return open
}

func randomCosts(side int, draw func(*rand.Rand) float64) *grid.Grid[float64] {
	rng := rand.New(rand.NewPCG(4, 0))
	return grid.Map(grid.New[float64](side, side), func(float64) float64 { return draw(rng) })
}

func farCorner[S comparable](side int) func(image.Point, S) bool {
	return func(at image.Point, _ S) bool { return at == image.Pt(side-1, side-1) }
}

// weighted returns rules that cross a square of costs under Manhattan distance times
// a weight, and count their visits.
func weighted(costs *grid.Grid[float64], weight float64, visits *int) Rules[int] {
	side := costs.Bounds().Dx()
	return Rules[int]{
		Step: func(_, to image.Point, s int) (int, float64, bool) { return s, costs.At(to), true },
		Goal: func(at image.Point, _ int) bool {
			*visits++
			return at == image.Pt(side-1, side-1)
		},
		Estimate: func(at image.Point, _ int) float64 { return weight * float64(2*(side-1)-at.X-at.Y) },
	}
}

var plainMoves = [...]image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}

// BenchmarkSearchNoStep goes from the middle to a random cell, on each of 32 boards.
func BenchmarkSearchNoStep(b *testing.B) {
	for _, side := range gridtest.SmallSides {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			boards, plain, ctx := gridtest.SmallBoards(side), gridtest.NewPlain(side), b.Context()
			var goal image.Point
			rules := Rules[struct{}]{Goal: func(at image.Point, _ struct{}) bool { return at == goal }}
			raceRules(b, func() (steps float64) {
				for i := range boards {
					steps += float64(plain.Find(boards[i].Rimmed, boards[i].Start, boards[i].Goal))
				}
				return steps
			}, func() (steps float64) {
				for i := range boards {
					goal = boards[i].Goal
					trip, err := Search(ctx, grid.Graph{Open: boards[i].Open}, rules, Node[struct{}]{At: boards[i].Start})
					if err != nil {
						b.Fatal(err)
					}
					steps += trip.Cost
				}
				return steps
			})
		})
	}
}

// BenchmarkSearchKeysAndDoors gathers six keys on 96×96, where one cell in twenty is a door.
// The plain code is a breadth-first search with a mark for each cell and set of keys.
func BenchmarkSearchKeysAndDoors(b *testing.B) {
	vault, rng := scattered(96), rand.New(rand.NewPCG(5, 0))
	keys, doors := grid.New[uint8](96, 96), grid.New[uint8](96, 96)
	for range 96 * 96 / 20 {
		doors.Set(image.Pt(4+rng.IntN(92), rng.IntN(96)), 1<<rng.IntN(6))
	}
	for k := range 6 {
		p := image.Pt(rng.IntN(96), rng.IntN(96))
		keys.Set(p, 1<<k)
		doors.Set(p, 0)
		vault.Set(p, true)
	}
	keyRules := Rules[uint8]{
		Step: func(_, to image.Point, held uint8) (uint8, float64, bool) {
			return held | keys.At(to), 1, doors.At(to)&^held == 0
		},
		Goal: func(_ image.Point, held uint8) bool { return held == 1<<6-1 },
	}
	type node struct{ x, y, held uint8 }
	seen, level, next := make([]bool, 64*96*96), []node(nil), []node(nil)
	raceRules(b, func() float64 {
		clear(seen)
		level = append(level[:0], node{})
		for steps := 0.0; len(level) > 0; steps++ {
			next = next[:0]
			for _, n := range level {
				if n.held == 1<<6-1 {
					return steps
				}
				for _, d := range plainMoves {
					if to := image.Pt(int(n.x), int(n.y)).Add(d); vault.Has(to) && doors.At(to)&^n.held == 0 {
						held := n.held | keys.At(to)
						if i := (int(held)*96+to.Y)*96 + to.X; !seen[i] {
							seen[i], next = true, append(next, node{uint8(to.X), uint8(to.Y), held})
						}
					}
				}
			}
			level, next = next, level
		}
		return -1
	}, searchCost(b, grid.Graph{Open: vault}, keyRules, 0))
}

// BenchmarkSearchAnyCosts has jobs for the heap and the tiles. The plain code is plainSearch.
// All but the first need -slow.
func BenchmarkSearchAnyCosts(b *testing.B) {
	raceHeap(b, "turns", scattered(256), image.Pt(1, 0), Rules[image.Point]{
		Step: func(from, to, heading image.Point) (image.Point, float64, bool) {
			if d := to.Sub(from); d != heading {
				return d, 1001, true
			}
			return heading, 1, true
		},
		Goal: farCorner[image.Point](256),
	})

	if !gridtest.Slow() {
		return
	}

	type line struct {
		heading image.Point
		steps   int
	}
	digits := randomCosts(141, func(r *rand.Rand) float64 { return float64(1 + r.IntN(9)) })
	raceHeap(b, "lines", grid.FullMask(141, 141), line{steps: 3}, Rules[line]{
		Step: func(from, to image.Point, l line) (line, float64, bool) {
			d := to.Sub(from)
			if d == l.heading {
				return line{d, l.steps + 1}, digits.At(to), l.steps < 8
			}
			return line{d, 1}, digits.At(to), l.steps >= 3 && d != l.heading.Mul(-1)
		},
		Goal: func(at image.Point, l line) bool { return at == image.Pt(140, 140) && l.steps >= 3 },
	})

	stateless := func(name string, draw func(*rand.Rand) float64) {
		costs := randomCosts(512, draw)
		raceHeap(b, name, grid.FullMask(512, 512), struct{}{}, Rules[struct{}]{
			Step: func(_, to image.Point, s struct{}) (struct{}, float64, bool) { return s, costs.At(to), true },
			Goal: farCorner[struct{}](512),
		})
	}
	stateless("costs-0-and-1", func(r *rand.Rand) float64 { return float64(r.IntN(2)) })
	stateless("real-costs", func(r *rand.Rand) float64 { return 1 + 9*r.Float64() })

	// A hardest 8-puzzle. The cell is the blank, so each state occurs at one cell.
	type board [3][3]uint8
	raceHeap(b, "8-puzzle", grid.FullMask(3, 3), board{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}}, Rules[board]{
		Step: func(from, to image.Point, s board) (board, float64, bool) {
			s[from.Y][from.X], s[to.Y][to.X] = s[to.Y][to.X], 0
			return s, 1, true
		},
		Goal: func(_ image.Point, s board) bool { return s == board{{8, 0, 6}, {5, 4, 7}, {2, 3, 1}} },
	})

	var visits int
	raceHeap(b, "estimate-too-high", grid.FullMask(1000, 1000), 0, weighted(randomCosts(1000, func(*rand.Rand) float64 { return 1 }), 1.001, &visits))
}

// BenchmarkSearchBreakingWalls crosses 200×200, of which half is walls, and may break 40.
// The plain code is a breadth-first search that keeps the most breaks left at each cell.
func BenchmarkSearchBreakingWalls(b *testing.B) {
	const side, breaks = 200, 40
	walls := gridtest.Noise(2, side, side, 0.5)
	rules := Rules[int]{
		Step: func(_, to image.Point, left int) (int, float64, bool) {
			if walls.Has(to) {
				left--
			}
			return left, 1, left >= 0
		},
		Goal:      farCorner[int](side),
		Dominates: func(a, b int) bool { return a >= b },
	}
	type node struct{ cell, left int32 }
	wall, most := gridtest.NewPlain(side).Rimmed(walls), make([]int32, (side+2)*(side+2))
	inside := gridtest.NewPlain(side).Rimmed(grid.FullMask(side, side))
	var level, next []node
	raceRules(b, func() float64 {
		for i := range most {
			most[i] = -1
		}
		level = append(level[:0], node{side + 3, breaks})
		for steps := 0.0; len(level) > 0; steps++ {
			next = next[:0]
			for _, n := range level {
				if n.cell == side*(side+3) {
					return steps
				}
				for _, d := range [...]int32{-side - 2, -1, 1, side + 2} {
					to := node{n.cell + d, n.left}
					if wall[to.cell] {
						to.left--
					}
					if inside[to.cell] && to.left > most[to.cell] {
						most[to.cell], next = to.left, append(next, to)
					}
				}
			}
			level, next = next, level
		}
		return -1
	}, searchCost(b, grid.Graph{Open: grid.FullMask(side, side)}, rules, breaks))
}

// BenchmarkSearchLeastWorstStep crosses 100×100 random heights. The plain code is
// Dijkstra's algorithm on an array, with a binary heap of its own.
func BenchmarkSearchLeastWorstStep(b *testing.B) {
	const side = 100
	heights, open := randomCosts(side, func(r *rand.Rand) float64 { return float64(r.IntN(1e6)) }), grid.FullMask(side, side)
	rules := Rules[float64]{
		Step: func(from, to image.Point, worst float64) (float64, float64, bool) {
			next := max(worst, math.Abs(heights.At(to)-heights.At(from)))
			return next, next - worst, true
		},
		Goal:      farCorner[float64](side),
		Dominates: func(a, b float64) bool { return a <= b },
	}
	var queue minheap.Heap[plainNode[float64]]
	least, unlimited := make([]float64, side*side), budget.New(b.Context(), budget.Terms{})
	raceRules(b, func() float64 {
		for i := range least {
			least[i] = math.Inf(1)
		}
		least[0], queue = 0, queue[:0]
		for n := (plainNode[float64]{}); ; n = queue.Pop() {
			if n.at == image.Pt(side-1, side-1) {
				return n.state
			}
			if n.state > least[n.at.Y*side+n.at.X] {
				continue
			}
			for _, d := range plainMoves {
				if to := n.at.Add(d); open.Has(to) {
					if worst := max(n.state, math.Abs(heights.At(to)-heights.At(n.at))); worst < least[to.Y*side+to.X] {
						least[to.Y*side+to.X] = worst
						queue.Push(unlimited, worst, plainNode[float64]{to, worst})
					}
				}
			}
		}
	}, searchCost(b, grid.Graph{Open: open}, rules, 0))
}

// BenchmarkSearchEndlessPlane goes 300 cells over a map that repeats. The plain code is
// a breadth-first search with a map of the cells that it has seen.
func BenchmarkSearchEndlessPlane(b *testing.B) {
	chunk, goal := scattered(64), image.Pt(-192, 128)
	open := func(p image.Point) bool { return chunk.Has(image.Pt(p.X&63, p.Y&63)) }
	rules := Rules[struct{}]{Open: open, Goal: func(at image.Point, _ struct{}) bool { return at == goal }}
	steps, queue := map[image.Point]int{}, []image.Point(nil)
	raceRules(b, func() float64 {
		clear(steps)
		steps[image.Point{}], queue = 0, append(queue[:0], image.Point{})
		for i := 0; queue[i] != goal; i++ {
			next := steps[queue[i]] + 1
			for _, d := range plainMoves {
				if to := queue[i].Add(d); open(to) {
					if _, seen := steps[to]; !seen {
						steps[to], queue = next, append(queue, to)
					}
				}
			}
		}
		return float64(steps[goal])
	}, searchCost(b, grid.Graph{}, rules, struct{}{}))
}

// BenchmarkExploreZeroOne sums the costs to all of 2000×2000, where a step costs 0 or 1.
// The plain code is a breadth-first search on arrays, whose deque is two stacks.
func BenchmarkExploreZeroOne(b *testing.B) {
	const side, stride = 2000, 2002
	open, plain := grid.FullMask(side, side), gridtest.NewPlain(side)
	prices := randomCosts(side, func(r *rand.Rand) float64 { return float64(r.IntN(2)) })
	price, inside, costs := grid.Map(prices, func(p float64) uint8 { return uint8(p) }), plain.Rimmed(open), plain.Steps
	dear := plain.Rimmed(grid.Select(price, 1))
	rules := Rules[struct{}]{Step: func(_, to image.Point, s struct{}) (struct{}, float64, bool) { return s, float64(price.At(to)), true }}
	var front, back []int32
	raceRules(b, func() (sum float64) {
		for i := range costs {
			costs[i] = math.MaxInt32
		}
		costs[stride+1], front = 0, append(front[:0], stride+1)
		for cost := int32(0); len(front) > 0; cost++ {
			for len(front) > 0 {
				i := front[len(front)-1]
				front = front[:len(front)-1]
				if costs[i] < cost {
					continue
				}
				sum += float64(cost)
				for _, d := range [...]int32{-stride, -1, 1, stride} {
					switch j := i + d; {
					case !inside[j] || costs[j] <= cost:
					case !dear[j]:
						costs[j], front = cost, append(front, j)
					case costs[j] > cost+1:
						costs[j], back = cost+1, append(back, j)
					}
				}
			}
			front, back = back, front
		}
		return sum
	}, func() (sum float64) {
		for n, err := range Explore(b.Context(), grid.Graph{Open: open}, rules, Node[struct{}]{}) {
			if err != nil {
				b.Fatal(err)
			}
			sum += n.Cost
		}
		return sum
	})
}

// BenchmarkExploreNearby counts the cells within 4 steps of every cell of 64×64. The plain
// code is a breadth-first search that keeps its memory.
func BenchmarkExploreNearby(b *testing.B) {
	const side, steps = 64, 4
	open, ctx := scattered(side), b.Context()
	seenFrom, queue := make([]int, side*side), []plainNode[int]{}
	raceRules(b, func() (cells float64) {
		clear(seenFrom)
		for p := range open.All() {
			stamp := p.Y*side + p.X + 1
			seenFrom[stamp-1], queue = stamp, append(queue[:0], plainNode[int]{p, 0})
			for i := 0; i < len(queue) && queue[i].state < steps; i++ {
				for _, d := range plainMoves {
					if q := queue[i].at.Add(d); open.Has(q) && seenFrom[q.Y*side+q.X] != stamp {
						seenFrom[q.Y*side+q.X], queue = stamp, append(queue, plainNode[int]{q, queue[i].state + 1})
					}
				}
			}
			cells += float64(len(queue))
		}
		return cells
	}, func() (cells float64) {
		for p := range open.All() {
			for n, err := range Explore(ctx, grid.Graph{Open: open}, Rules[struct{}]{}, Node[struct{}]{At: p}) {
				if err != nil || n.Cost > steps {
					break
				}
				cells++
			}
		}
		return cells
	})
}
