package jump

// Where a route can go next from a jump point depends on the heading in which it
// arrived, but not on the query. So the scans and runs from it are made once, when
// a search first needs them, and what they find is kept as a list of edges. That
// builds the part in use of a jump point graph (Harabor, Uras, Stuckey and Koenig,
// "Regarding jump point search and subgoal graphs", IJCAI 2019).
//
// A long scan or run is cut short, and the cell that it came to is a jump point
// like any other. So a short route over open ground does not pay for the rest of
// the map.

import "image"

const (
	// The steps after which a scan is cut, and about those after which a run is.
	// Lower limits suit BenchmarkEditAndShortQuery, and higher ones BenchmarkColdMovingAI.
	// TestHairpin and TestRunsKeepToTheirBound cross them.
	scanLimit = 16
	runLimit  = 192

	// longestRun is the most steps that a run can take.
	longestRun = runLimit + runOvershoot
)

// maxEdges bounds what is kept from one search to the next. It is twice what
// the densest map of BenchmarkColdMovingAI needs; see TestEdgesAreKeptUpToALimit.
var maxEdges = 1 << 21

// A jumpGraph holds the jump points that searches have met since the last edit.
type jumpGraph struct {
	*Lanes

	// A cell's id counts only if the point with that id is the cell. So the
	// graph is forgotten without clearing them.
	ids    []int32     // by index
	points []jumpPoint // by id
	edges  []edge
}

type jumpPoint struct {
	node
	x, y int32

	// By heading of arrival; 0 until that is expanded. A search has just written
	// the node when it needs this, so here it is mostly in the cache already.
	firstEdge [8]int32
}

// A node is what a search knows about a jump point.
type node struct {
	cost   uint64 // of the best route so far, in units
	parent int32  // the id before it on that route; a start is its own parent
	state  uint32 // the search's epoch, plus the flags
}

func (p *jumpPoint) at() image.Point { return image.Pt(int(p.x), int(p.y)) }

// An edge is a scan and then a run. A list of them ends with the zero edge.
type edge struct {
	to      int32
	ran     uint16 // steps
	scanned uint8  // steps
	arrived uint8  // a heading
}

// Forget drops the jump points, which an edit to the lanes has outdated.
// It leaves only point 0, which is no cell, and edge 0, which starts no list.
func (g *jumpGraph) Forget() {
	g.points, g.edges = append(g.points[:0], jumpPoint{x: -1}), append(g.edges[:0], edge{})
}

// prepare readies the graph for a search of ls.
func (g *jumpGraph) prepare(ls *Lanes) {
	g.Lanes = ls
	if g.ids == nil {
		g.ids = make([]int32, ls.width*ls.height)
	}
	if len(g.edges) == 0 || len(g.edges) > maxEdges {
		g.Forget()
	}
}

// id returns the id of p, which it adds if need be. No cell's is 0.
func (g *jumpGraph) id(p image.Point) int32 {
	id := &g.ids[p.Y*g.width+p.X]
	if int(*id) >= len(g.points) || g.points[*id].at() != p {
		*id = int32(len(g.points))
		g.points = append(roomy(g.points), jumpPoint{x: int32(p.X), y: int32(p.Y)})
	}
	return *id
}

// roomy returns s with room for another element. It doubles a full slice, where
// append would copy a large one five times over.
func roomy[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, max(2*len(s), 128)), s...)
}

// expand lists the edges from a jump point for one heading of arrival.
func (g *jumpGraph) expand(id int32, arrived heading) {
	g.points[id].firstEdge[arrived] = int32(len(g.edges))
	if p := g.points[id].at(); g.diagonals {
		g.expandEight(p, arrived)
	} else {
		g.expandFour(p, arrived)
	}
	g.edges = append(roomy(g.edges), edge{})
}

// link adds an edge that scans to p, and then runs some steps in the heading h.
func (g *jumpGraph) link(scanned int, p image.Point, ran int, h heading) {
	to := g.id(p.Add(h.step().Mul(ran)))
	g.edges = append(roomy(g.edges), edge{to, uint16(ran), uint8(scanned), uint8(h)})
}

// expandFour goes on from p in each way that a route may, if it takes its
// vertical steps as early as it can.
func (g *jumpGraph) expandFour(p image.Point, arrived heading) {
	switch arrived {
	case east, west:
		g.run(p, arrived)
		l := g.along(arrived)
		for _, side := range [...]heading{south, north} {
			if beside := l.bit(p.Add(side.step())); l.isOpen(beside) && !l.isOpen(beside-1) {
				g.scan(p, side)
			}
		}
		return
	}
	g.run(p, east)
	g.run(p, west)
	g.scan(p, arrived)
}

// expandEight goes on from p in each way that a route may, if it takes its
// diagonal steps as early as it can.
func (g *jumpGraph) expandEight(p image.Point, arrived heading) {
	switch arrived {
	case east, south, west, north:
		g.run(p, arrived)
		l := g.along(arrived)
		for _, side := range [...]int{-1, 1} {
			beside := l.bit(p.Add(arrived.turn(2 * side).step()))
			switch open := l.isOpen(beside); {
			case g.cuts && !open:
				g.scan(p, arrived.turn(side))
			case !g.cuts && open && !l.isOpen(beside-1):
				g.run(p, arrived.turn(2*side))
				g.scan(p, arrived.turn(side))
			}
		}
	default:
		g.scan(p, arrived)
		for _, side := range [...]int{-1, 1} {
			g.run(p, arrived.turn(side))
			if g.cuts && g.cutsCorner(p, arrived, side) {
				g.scan(p, arrived.turn(2*side))
			}
		}
	}
}

// cutsCorner reports whether the diagonal step to p cut a corner, on the left
// (-1) or the right (1), round which a route can turn.
func (g *jumpGraph) cutsCorner(p image.Point, arrived heading, side int) bool {
	l := g.along(east)
	return !l.isOpen(l.bit(p.Add(arrived.turn(3*side).step()))) && l.isOpen(l.bit(p.Add(arrived.turn(2*side).step())))
}

// run goes straight on from p, and links the jump point that it comes to.
func (g *jumpGraph) run(p image.Point, h heading) {
	l := g.along(h)
	if steps, open := l.run(l.bit(p), runLimit); open {
		g.link(0, p, steps, h)
	}
}

// scan goes on from p in the heading h, and from each cell runs in the two
// straight headings beside h.
func (g *jumpGraph) scan(p image.Point, h heading) {
	left, right := h.turn(-1), h.turn(1)
	if !g.diagonals {
		left, right = east, west
	}
	a, b, d := g.along(left), g.along(right), h.step()
	bitA, strideA := a.bit(p), a.offset(d)
	bitB, strideB := b.bit(p), b.offset(d)
	for scanned := 1; g.canStep(a, bitA, strideA); scanned++ {
		p, bitA, bitB = p.Add(d), bitA+strideA, bitB+strideB
		if scanned == scanLimit || g.cuts && (g.cutsCorner(p, h, -1) || g.cutsCorner(p, h, 1)) {
			g.link(scanned, p, 0, h)
			return
		}
		if steps, open := a.run(bitA, runLimit); open {
			g.link(scanned, p, steps, left)
		}
		if steps, open := b.run(bitB, runLimit); open {
			g.link(scanned, p, steps, right)
		}
	}
}
