package states

// A search keeps its nodes in tiles. A tile holds a small square of
// cells in one state, and is made when a route first enters it. So memory follows
// the nodes that are reached, and neighbors mostly share a line of the cache. A hash
// table with linear probing finds a tile from its corner and its state's number.

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"example.com/gridsearch.git/flood/route/internal/radix"
	"example.com/gridsearch.git/internal/work/budget"
)

const (
	// Larger tiles suit few states, and smaller ones many; see BenchmarkSearchAnyCosts.
	tileSide  = 4
	tileCells = tileSide * tileSide

	// Tiles are allocated a page at a time, and never move. See TestSearchesFillTilesAndPages.
	pageTiles = 32
)

// A nodeID is its tile's number times tileCells, plus its cell in the tile.
type nodeID uint32

const noNode nodeID = math.MaxUint32

func (id nodeID) cell() uint { return uint(id % tileCells) }

// sibling returns the node at p in id's tile.
func (id nodeID) sibling(p image.Point) nodeID {
	return id - id%tileCells + nodeID(p.Y)%tileSide*tileSide + nodeID(p.X)%tileSide
}

func sameTile(p, q image.Point) bool { return uint((p.X^q.X)|(p.Y^q.Y)) < tileSide }

type tileKey struct{ x, y, state int32 }

type tile struct {
	tileKey
	visited uint16            // a bit for each node that has been visited
	waiting uint16            // a bit for each node that has not been visited at its cost
	costs   [tileCells]uint64 // a float64's bits, or unreached
	parents [tileCells]nodeID // noNode for a start
}

// unreached is above the bits of every cost, +Inf included.
const unreached = math.MaxUint64

type nodeStore struct {
	budget *budget.Budget
	pages  []*[pageTiles]tile
	size   nodeID     // the first node of the next tile
	slots  []tileSlot // a power of two, and at most half full
	shift  uint       // takes a hash to a slot
	rests  rests      // of the costs
}

type tileSlot struct {
	tileKey
	last nodeID // of the tile's nodes; 0 if the slot is free
}

// reset empties a store of at most one page, and keeps its memory.
func (n *nodeStore) reset(b *budget.Budget) {
	n.budget, n.size, n.shift = b, 0, uint(bits.LeadingZeros64(2*pageTiles-1))
	n.rests = nil
	n.slots = append(n.slots[:0], make([]tileSlot, 2*pageTiles)...)
}

func (n *nodeStore) tile(id nodeID) *tile {
	return &n.pages[id/tileCells/pageTiles][id/tileCells%pageTiles]
}

func (n *nodeStore) parent(id nodeID) nodeID { return n.tile(id).parents[id.cell()] }

// cost is NaN for a node that has not been reached.
func (n *nodeStore) cost(id nodeID) sum {
	return sum{math.Float64frombits(n.tile(id).costs[id.cell()]), n.rests.of(id)}
}

func (n *nodeStore) point(id nodeID) image.Point {
	t := n.tile(id)
	return image.Pt(int(t.x)+int(id%tileSide), int(t.y)+int(id.cell()/tileSide))
}

// improves reports whether cost is below that of every route to id so far.
func (n *nodeStore) improves(id nodeID, cost sum) bool {
	key, known := math.Float64bits(cost.rounded), n.tile(id).costs[id.cell()]
	return key < known || cost.rest < n.rests.of(id) && key == known
}

// reach notes a route to id, which then waits for a visit.
func (n *nodeStore) reach(id, parent nodeID, cost sum) {
	t, i := n.tile(id), id.cell()
	t.costs[i], t.parents[i] = math.Float64bits(cost.rounded), parent
	t.waiting |= 1 << i
	if cost.rest != 0 || n.rests != nil {
		n.rests.set(n.budget, id, cost.rest)
	}
}

// visit ends a node's wait, and reports whether it was waiting.
func (n *nodeStore) visit(id nodeID) bool {
	t, bit := n.tile(id), uint16(1)<<id.cell()
	waited := t.waiting&bit != 0
	t.waiting &^= bit
	t.visited |= bit
	return waited
}

// find returns the node at p in a state, and makes its tile if need be.
func (n *nodeStore) find(p image.Point, state int32) nodeID {
	key := tileKey{int32(p.X &^ (tileSide - 1)), int32(p.Y &^ (tileSide - 1)), state}
	last := n.slot(key).last
	if last == 0 {
		last = n.add(key)
	}
	return last.sibling(p)
}

// slot returns the slot that has key, or else the free one where it belongs.
func (n *nodeStore) slot(key tileKey) *tileSlot {
	hash := uint64(key.x)*0x9e3779b97f4a7c15 + uint64(key.y)*0xc2b2ae3d27d4eb4f + uint64(key.state)*0xd6e8feb86659fd93
	for i := int(hash >> (n.shift % 64)); ; i++ {
		if slot := &n.slots[i&(len(n.slots)-1)]; (slot.x^key.x)|(slot.y^key.y)|(slot.state^key.state) == 0 || slot.last == 0 {
			return slot
		}
	}
}

// add makes a tile, and returns its last node.
func (n *nodeStore) add(key tileKey) nodeID {
	radix.CheckCount(n.budget, int64(n.size)+tileCells)
	tiles := int(n.size / tileCells)
	if tiles == len(n.pages)*pageTiles {
		n.pages = budget.Append(n.budget, n.pages, budget.Alloc[[pageTiles]tile](n.budget))
	}
	if 2*tiles == len(n.slots) {
		n.doubleSlots()
	}
	t := n.tile(n.size)
	t.tileKey, t.visited, t.waiting = key, 0, 0
	for i := range t.costs {
		t.costs[i], t.parents[i] = unreached, noNode
	}
	n.size += tileCells
	*n.slot(key) = tileSlot{key, n.size - 1}
	return n.size - 1
}

func (n *nodeStore) doubleSlots() {
	old, pacer := n.slots, n.budget.Pacer()
	n.slots, n.shift = budget.Make[tileSlot](n.budget, 2*len(old)), n.shift-1
	for _, slot := range old {
		pacer.Tick(1)
		if slot.last != 0 {
			*n.slot(slot.tileKey) = slot
		}
	}
}

// takeFromTiles makes id the node in hand, unless it has been visited at its cost.
func (s *Search[S]) takeFromTiles(id nodeID) bool {
	t := s.nodes.tile(id)
	repeat := int64(t.visited >> id.cell() & 1)
	if !s.nodes.visit(id) {
		return false
	}
	s.queue.repeats += repeat
	s.queue.noteVisit(int64(s.nodes.size))
	s.id, s.at, s.cost = id, s.nodes.point(id), s.nodes.cost(id)
	s.stateID, s.state = t.state, s.states[t.state]
	return true
}

// refresh makes the cost of the node in hand that of its route. Under an estimate that is
// too high, a node on the way may have become cheaper since its visit, so it is visited again.
func (s *Search[S]) refresh() {
	var ids []nodeID
	for goal, stale := s.id, true; stale; {
		ids, stale = ids[:0], false
		for id := s.nodes.parent(goal); id != noNode; id = s.nodes.parent(id) {
			s.pacer.Tick(1)
			ids = budget.Append(s.budget, ids, id)
		}
		for _, id := range slices.Backward(ids) {
			if s.takeFromTiles(id) {
				s.expand()
				stale = true
			}
		}
		s.id, s.cost = goal, s.nodes.cost(goal)
	}
}
