package states

// In a breadth-first search, each state has a plane of marks, a byte for each cell of a
// window on the board. The window is a square about the first start, whose side doubles
// when a route leaves it. Each step from an inner cell lands in the window, at a fixed
// offset. The window may take in a rim round the board, so that the edge is inner too.

import (
	"encoding/binary"
	"image"
	"math"
	"unsafe"

	"example.com/gridsearch.git/internal/cells/bitplane"
	"example.com/gridsearch.git/internal/cells/pack"
	"example.com/gridsearch.git/internal/work/budget"
)

// A node's mark only rises. So it is logged twice at most, and its later entry holds.
const (
	unseen  = iota
	reached // by a move of the unit price, or as a start
	urgent  // by a free move
	visited

	closed = 0xff // by the board's mask, if it has one
)

// TestSearchesLeaveThePlanes crosses these, and the benchmarks of Search and Explore time them.
const (
	firstWindow = 32
	pageEntries = 256

	// The marks may take spareMarks bytes, and marksPerEntry more for each node.
	// Beyond that, tiles are smaller.
	spareMarks    = 128 << 10
	marksPerEntry = 64

	// The planes may hold this part of the budget, which leaves most of it to the tiles.
	budgetParts = 16
)

// An entry of the log is a node that has been reached.
type entry struct {
	x, y, state int32
	parent      nodeID // noNode for a start
}

// An offset is a move, and how far it goes among the marks.
type offset struct{ x, y, place int32 }

func (d offset) move() image.Point { return image.Pt(int(d.x), int(d.y)) }

// pages are a list that grows without moving, and so leaves no garbage.
type pages[T any] []*[pageEntries]T

func (p pages[T]) at(id nodeID) *T { return &p[id/pageEntries][id%pageEntries] }

// reach makes room for id, which is at most one past the end.
func (p *pages[T]) reach(b *budget.Budget, id nodeID) {
	if int(id/pageEntries) == len(*p) {
		*p = budget.Append(b, *p, budget.Alloc[[pageEntries]T](b))
	}
}

type planes struct {
	budget *budget.Budget
	most   int64 // bytes
	board  *board

	side          int
	center        image.Point
	window, inner image.Rectangle
	w, area       int
	offsets       []offset // of the marks that the board's moves lead to
	marks         []uint8  // by state, row and column

	log      pages[entry]
	size     nodeID // of the log
	room     nodeID // the end of the log's last page; 0 once the search has left
	head     nodeID // the next entry to visit
	tested   nodeID // a sweep has asked Goal about the entries before this
	levelEnd nodeID // the first entry of the next level
	stack    []nodeID
	unit     float64 // 0 until a move costs something
}

func (p *planes) reset(b *budget.Budget, board *board) {
	p.budget, p.most, p.board = b, min(b.Limit()/budgetParts, 1<<29), board
	p.marks, p.stack = p.marks[:0], p.stack[:0]
	p.unit, p.tested = 0, 0
	p.size, p.room, p.head, p.levelEnd = 0, 0, 0, 0
}

func (p *planes) bytes() int { return cap(p.marks) + len(p.log)*int(unsafe.Sizeof(*p.log[0])) }

func (e *entry) at() image.Point { return image.Pt(int(e.x), int(e.y)) }

// run returns the entries from first to end, or to the end of the first one's page.
func (p *planes) run(first, end nodeID) []entry {
	return p.log[first/pageEntries][first%pageEntries : min(first%pageEntries+end-first, pageEntries)]
}

// place returns the index of a node's mark.
func (p *planes) place(at image.Point, state int32) int {
	return int(state)*p.area + (at.Y-p.window.Min.Y)*p.w + (at.X - p.window.Min.X)
}

// rank returns the mark that a move leaves, and whether its price is 0 or the unit.
// It has no branch, since prices are hard to predict.
func (p *planes) rank(price float64) (rank uint8, suits bool) {
	bits := math.Float64bits(price)
	return reached + uint8(pack.Bit(bits == 0)), min(bits, bits^math.Float64bits(p.unit)) == 0
}

// start adds a start, or returns false if there is no room.
func (p *planes) start(at image.Point, state int32) bool {
	if p.size == 0 {
		p.center = at
		p.setWindow(firstWindow)
	}
	ok := p.add(at, state, reached, noNode)
	p.levelEnd = p.size
	return ok
}

// offer acts on a move, or returns false if it does not suit the planes.
func (p *planes) offer(to image.Point, state int32, price float64, from nodeID) bool {
	price = math.Abs(price) // not -0
	if p.unit == 0 {
		p.unit = price
	}
	rank, suits := p.rank(price)
	return suits && p.add(to, state, rank, from)
}

// add logs a node if that raises its mark. It returns false if there is no room.
func (p *planes) add(at image.Point, state int32, rank uint8, parent nodeID) bool {
	for int(state)*p.area >= len(p.marks) || !at.In(p.window) {
		if !p.widen(state) {
			return false
		}
	}
	mark := &p.marks[p.place(at, state)]
	if *mark >= rank {
		return true
	}
	if p.size == p.room && !p.addPage() {
		return false
	}
	*mark = rank
	p.push(at, state, rank, parent)
	return true
}

// push logs a node, and keeps it on the stack if it is urgent. Both have room.
func (p *planes) push(at image.Point, state int32, rank uint8, parent nodeID) {
	n := len(p.stack)
	p.stack[:n+1][n] = p.size
	p.stack = p.stack[:n+int(rank-reached)]
	p.log[p.size/pageEntries][p.size%pageEntries] = entry{int32(at.X), int32(at.Y), state, parent}
	p.size++
}

// fits reports whether the planes may have so many marks, and another page of the log.
// What an earlier search has left does not count, so no result depends on it.
func (p *planes) fits(marks int64) bool {
	return marks <= spareMarks+marksPerEntry*int64(p.size) && marks+int64(p.size+pageEntries)*int64(unsafe.Sizeof(entry{})) <= p.most
}

// addPage makes room for another page of the log, and for as many nodes on the stack.
func (p *planes) addPage() bool {
	if !p.fits(int64(len(p.marks))) {
		return false
	}
	p.log.reach(p.budget, p.room)
	p.stack = budget.Grow(p.budget, p.stack, pageEntries)
	p.room += pageEntries
	return true
}

// widen adds a plane for a new state, or else doubles the window.
func (p *planes) widen(state int32) bool {
	if marks := int64(state+1) * int64(p.area); marks > int64(len(p.marks)) {
		if !p.fits(marks) {
			return false
		}
		had := len(p.marks)
		p.marks = budget.Grow(p.budget, p.marks, int(marks)-had+8)[:marks]
		p.blank(had)
		return true
	}
	states, old, oldMarks := len(p.marks)/p.area, p.window, p.marks
	if size := p.square(2 * p.side).Size(); !p.fits(int64(states) * int64(size.X) * int64(size.Y)) {
		return false
	}
	p.setWindow(2 * p.side)
	p.marks = budget.Make[uint8](p.budget, states*p.area+8)[:states*p.area]
	p.blank(0)
	shift, pacer := old.Min.Sub(p.window.Min), p.budget.Pacer()
	for row := range states * old.Dy() {
		pacer.Tick(old.Dx())
		copy(p.marks[row/old.Dy()*p.area+(row%old.Dy()+shift.Y)*p.w+shift.X:], oldMarks[row*old.Dx():][:old.Dx()])
	}
	return true
}

// blank resets the planes from the given place on. It may write 8 bytes past them.
func (p *planes) blank(place int) {
	if p.board.mask == nil {
		budget.Clear(p.budget, p.marks[place:])
		return
	}
	mask, window, pacer := p.board.mask, p.window, p.budget.Pacer()
	for place < len(p.marks) {
		for y := window.Min.Y; y < window.Max.Y; y++ {
			var row []uint64
			if uint(y) < uint(mask.H) {
				row = mask.Row(y)
			}
			blankRow(p.marks[place:place+p.w+8], row, window.Min.X)
			place += p.w
			pacer.Tick(p.w)
		}
	}
}

// blankRow gives all but the last 8 marks the cells of a mask's row from x on, 8 at a time.
func blankRow(marks []uint8, row []uint64, x int) {
	for ; len(marks) > 8; marks, x = marks[8:], x+8 {
		// The product has a copy of the byte every 9 bits, so its bit i tops byte 7-i.
		shut := uint64(^uint8(bitplane.Window(row, x))) * 0x8040201008040201 >> 7 & 0x0101010101010101
		binary.BigEndian.PutUint64(marks, shut*closed)
	}
}

// square returns a square about the center, moved and then cut to lie on the board and its rim.
func (p *planes) square(side int) image.Rectangle {
	rim := image.Pt(p.board.leap, p.board.leap)
	least, most := p.board.bounds.Min.Sub(rim), p.board.bounds.Max.Add(rim)
	x := max(min(p.center.X-side/2, most.X-side), least.X)
	y := max(min(p.center.Y-side/2, most.Y-side), least.Y)
	return image.Rectangle{image.Pt(x, y), image.Pt(min(x+side, most.X), min(y+side, most.Y))}
}

func (p *planes) setWindow(side int) {
	window, leap := p.square(side), p.board.leap
	p.side, p.window, p.w, p.area = side, window, window.Dx(), window.Dx()*window.Dy()
	p.inner, p.offsets = image.Rectangle{}, p.offsets[:0]
	if leap > 0 {
		p.inner = window.Inset(leap)
		for _, d := range p.board.Moves {
			p.offsets = append(p.offsets, offset{int32(d.X), int32(d.Y), int32(d.Y*p.w + d.X)})
		}
	}
}
