package longest

// A block is searched by branch and bound (Land and Doig, "An automatic method of
// solving discrete programming problems", 1960). The score of a path is its steps
// plus the bonus of its last cell.
//
// As the path grows, the rest of the block falls into blocks of its own, and the
// bound is the best score if the path could take in all of each block on its
// way, as far as the colors allow.
//
// The bound is often met, and a search that insists on it prunes far more than
// one that only has to beat its best so far. So the first pass does insist, and
// each later pass settles for twice the shortfall.

import (
	"cmp"
	"math"
	"slices"

	"example.com/gridsearch.git/backtrack/internal/paths/adjacency"
	"example.com/gridsearch.git/backtrack/internal/paths/frontier"
	"example.com/gridsearch.git/internal/work/budget"
)

type blockSearch struct {
	closed []bool // the cells outside the block, or on the path
	rest   *adjacency.Biconnected
	beyond []int32 // scratch for bound; deadEnd between calls

	path    []int32
	options []option // the untried steps from each cell of the path, the next on top

	best   []int32         // the path with the best score so far
	known  frontier.Bounds // of the score; Least is that of best
	shared int             // the cells with which both best and path begin
}

// An option is a step to cell from the path's first depth cells.
type option struct{ cell, depth, exits int32 }

func newBlockSearch(b *budget.Budget, g *adjacency.Graph) blockSearch {
	beyond := budget.Make[int32](b, g.Len())
	budget.Fill(b, beyond, deadEnd)
	return blockSearch{
		closed: fullSet(b, g.Len()), rest: adjacency.NewBiconnected(b, g), beyond: beyond,
		path:    budget.Make[int32](b, g.Len()),
		options: budget.Make[option](b, len(g.Out.Items)),
		best:    budget.Make[int32](b, g.Len()),
	}
}

// solveBlock raises the bonus of cut, if a path into its block does better.
func (s *solver) solveBlock(cut int32, cells []int32) {
	for _, v := range cells {
		s.closed[v] = false
	}
	s.path, s.best, s.shared = append(s.path[:0], cut), append(s.best[:0], cut), 1
	most, _ := s.bound()
	s.known = frontier.Bounds{Least: max(-1, s.bonus[cut]), Most: min(most, s.mostSteps)}
	if len(cells) < leastRaced || s.known.Least >= s.known.Most {
		s.branchAndBound()
	} else {
		s.race(cut, cells)
	}
	for _, v := range cells {
		s.closed[v], s.beyond[v] = true, deadEnd
	}
	s.beyond[cut] = deadEnd
	if len(s.best) > 1 {
		s.bonus[cut] = s.known.Least
	}
	for i, v := range s.best[1:] {
		s.next[s.best[i]] = v
	}
}

// branchAndBound makes passes until the bounds meet.
func (s *solver) branchAndBound() {
	most := s.known.Most
	for shortfall := int32(0); s.known.Least < s.known.Most; shortfall = 2*shortfall + 1 {
		s.pass(most - shortfall)
		s.known.Most = min(s.known.Most, max(s.known.Least, most-shortfall-1))
	}
}

// A bound costs a visit to every cell that the path can still reach. On a large
// block the search pays for that in installments, of this number of cells a step. It
// takes no bound before its first dead end, and always takes one after. See
// BenchmarkLongestPath. TestLongestPathOnLargeBoards takes steps with a bound and without.
const installment = 64

// pass finds the best path, if that scores at least floor.
func (s *solver) pass(floor int32) {
	s.options = s.options[:0]
	s.offerSteps()
	for debt := math.MaxInt; len(s.options) > 0 && s.known.Least < s.known.Most; {
		o := s.options[len(s.options)-1]
		s.options = s.options[:len(s.options)-1]
		s.cutTo(int(o.depth))
		s.extend(o.cell)
		debt -= installment
		if debt <= 0 {
			most, cost := s.bound()
			debt = 0
			if most < floor || most <= s.known.Least {
				continue
			}
			debt = cost
		}
		steps := s.offerSteps()
		if steps == 0 {
			debt = 0
		}
		s.pace.Tick(1 + steps*steps)
	}
	s.cutTo(1)
	s.pace.Tick(1)
}

func (s *solver) cutTo(depth int) {
	for _, v := range s.path[depth:] {
		s.closed[v] = false
	}
	s.path, s.shared = s.path[:depth], min(s.shared, depth)
}

func (s *solver) extend(v int32) {
	score := int32(len(s.path)) + s.bonus[v]
	s.path, s.closed[v] = append(s.path, v), true
	if score > s.known.Least {
		s.best, s.shared, s.known.Least = append(s.best[:s.shared], s.path[s.shared:]...), len(s.path), score
	}
}

// offerSteps adds the steps from the head to the options, and returns how many
// there are. The cell with the fewest exits is tried first (Warnsdorff's rule).
func (s *solver) offerSteps() int {
	first := len(s.options)
	for _, v := range s.graph.Out.Of(s.path[len(s.path)-1]) {
		if s.closed[v] {
			continue
		}
		o := option{cell: v, depth: int32(len(s.path))}
		for _, u := range s.graph.Out.Of(v) {
			if !s.closed[u] {
				o.exits++
			}
		}
		s.options = append(s.options, o)
	}
	slices.SortFunc(s.options[first:], func(a, b option) int { return cmp.Or(cmp.Compare(b.exits, a.exits), cmp.Compare(b.cell, a.cell)) })
	return len(s.options) - first
}

// bound returns a score that no extension of the path exceeds, and the number of
// cells that it looked at.
func (s *solver) bound() (most int32, cost int) {
	head, color := s.path[len(s.path)-1], s.graph.Color
	s.rest.Scan(head, s.closed, func(cut int32, cells []int32) {
		// steps[c] is the most steps in the block to a cell of color c.
		n := int32(len(cells))
		steps := [2]int32{n, n}
		if color != nil {
			unlike := int32(0)
			for _, v := range cells {
				unlike += int32(color[v] ^ color[cut])
			}
			steps[color[cut]], steps[color[cut]^1] = 2*min(unlike, n-unlike), 2*min(unlike, n-unlike+1)-1
		}
		for _, v := range cells {
			within := n
			if color != nil {
				within = steps[color[v]]
			}
			s.beyond[cut] = max(s.beyond[cut], within+max(s.bonus[v], s.beyond[v]))
			s.beyond[v] = deadEnd
		}
		cost += len(cells)
	})
	most = int32(len(s.path)-1) + max(s.bonus[head], s.beyond[head])
	s.beyond[head] = deadEnd
	return most, cost
}
