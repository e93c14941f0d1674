package tiling

// The broken-profile method. A level holds the states at one cell, each with the number
// of ways to reach it. Equal states are merged, and each leads on to states at the next
// cell, so the time is linear in the board's length.
//
// A level is lists of records, parted into shards by their hash. A worker merges one
// shard in a table that fits its cache, and writes what follows to lists of its own. So
// workers meet only between levels.
//
// A state that there is no memory for is counted at once, by a walk. If the walks do
// not end soon enough to get through a level, the count is refused.

import (
	"math/big"

	"golang.org/x/sys/cpu"

	"example.com/gridsearch.git/backtrack/internal/wide"
	"example.com/gridsearch.git/internal/work/budget"
)

// BenchmarkCountTilings sets these. TestDominoesOnEveryRectangle crosses them and roomyLimb,
// but for maxShards, which takes too much memory.
const (
	blockWords  = 256
	shardBytes  = 128 << 10
	maxShards   = 1024
	sharedWords = 1 << 16 // a level that is smaller than this stays on one worker
)

// roomyLimb bounds the top limb of each number in a level, so that 2³⁷ of them, with
// weights up to 8, add up without a carry. Once a number passes it, all get another limb.
const roomyLimb = 1 << 24

// A walk may take maxWalkSteps, which is under a second. Those of one level may take levelSteps
// in all, and stateSteps more for each state. TestCountTilingsGoesOnInLittleMemory stays within
// them, and TestCountTilingsOutOfReach does not.
const (
	maxWalkSteps = 1 << 22
	levelSteps   = 1 << 27
	stateSteps   = 64
)

// A block is a stretch of a list of records.
type block struct {
	words []uint64
	next  *block
}

// A count is what the workers share.
type count struct {
	*Problem
	*house
	workers []*worker

	cell, oldCell   int32 // of the states being expanded, and of the records being read
	limbs, oldLimbs int   // of the records being written, and of those being read
	shards          int   // being written
	wage            int64 // the steps that each walk of this level earns
}

// A worker keeps its memory from level to level.
type worker struct {
	_ cpu.CacheLinePad // or the end of another worker would share a line with this
	*count
	pace        budget.Pacer
	walk        walk
	table       table
	lists, old  []*block // by shard
	record, set []uint64
	written     int    // words, in this level
	topLimbs    uint64 // ORed together, in this level
	common      uint64 // the first words of the states, ANDed together, in this level
	credit      int64  // the steps that its next walk may take

	total, ways, product, number big.Int
	digits                       []big.Word
}

func (c *count) hire() *worker {
	b := c.budget
	w := budget.Alloc[worker](b)
	*w = worker{count: c, pace: b.Pacer(), walk: walk{Problem: c.Problem, pace: b.Pacer()}, table: table{keyWords: c.stateWords}, credit: maxWalkSteps}
	w.set, w.lists = budget.Make[uint64](b, c.setWords+8)[:c.setWords], budget.Make[*block](b, 1)
	c.workers = append(c.workers, w)
	return w
}

// level turns the states at c.cell into those at a later cell, and returns the words that these take.
func (c *count) level() (written int) {
	b, words, oldShards, common := c.budget, 0, c.shards, ^uint64(0)
	c.oldLimbs = c.limbs
	for _, w := range c.workers {
		words, common = words+w.written, common&w.common
		if w.topLimbs >= roomyLimb {
			c.limbs = c.oldLimbs + 1
		}
	}
	// Cells that every state has covered, as under a large tile, need no level of their own.
	for c.oldCell = c.cell; int(c.cell) < len(c.cells) && common>>(c.cells[c.cell]-c.cells[c.oldCell])&1 != 0; {
		c.cell++
	}
	c.wage = stateSteps + levelSteps/int64(1+words/(c.stateWords+c.oldLimbs))
	workers := c.staff(words)
	for _, w := range c.workers {
		w.lists, w.old = budget.Grow(b, w.old[:0], c.shards)[:c.shards], w.lists
		clear(w.lists)
		w.record = budget.Grow(b, w.record[:0], c.stateWords+c.limbs+8)[:c.stateWords+c.limbs]
		w.table.recordWords, w.written, w.topLimbs, w.common = len(w.record), 0, 0, ^uint64(0)
	}
	if workers == 1 { // a closure for each level would be garbage
		for shard := range oldShards {
			c.workers[0].merge(shard)
		}
	} else {
		b.Each(workers, oldShards, func(worker, shard int) { c.workers[worker].merge(shard) })
	}
	c.cell++
	for _, w := range c.workers {
		written += w.written
	}
	return written
}

// staff sets the shards for a level that reads the given number of words. It returns
// the number of workers that the level keeps busy and the budget can feed.
func (c *count) staff(words int) (workers int) {
	bytes := 8 * int64(words)
	shards := min(bytes/max(min(shardBytes, c.reserve/8), 8*blockWords)+1, maxShards)
	workers = max(min(c.budget.Workers(), 4*words/sharedWords), 1)
	if words < sharedWords {
		workers = 1
	}
	// A worker has a table, with the garbage of its growth, and a block under way for each shard of two levels.
	appetite := 8*bytes/shards + 2*(shards+int64(workers))*8*int64(blockWordsFor(c.stateWords+c.limbs))
	workers = int(min(int64(workers), 1+c.reserve/2/appetite))
	c.fed = max(c.fed, int64(workers-1)*appetite)
	for len(c.workers) < workers {
		c.hire()
	}
	c.shards = (int(shards) + workers - 1) / workers * workers
	return workers
}

func blockWordsFor(recordWords int) int { return max(blockWords, 16*recordWords) }

// merge merges the equal states of a shard, and expands each. If the table cannot
// hold them all, it does so in batches, which may leave a state in several records.
func (w *worker) merge(shard int) {
	b, t, size := w.budget, &w.table, w.stateWords+w.oldLimbs
	room := 0
	for _, from := range w.workers {
		for list := from.oldList(shard); list != nil; list = list.next {
			room += len(list.words) / size
		}
	}
	if room == 0 {
		return
	}
	for room = min(room, maxTableRoom); room > 1 && t.bytesFor(room) > max(b.Left()-w.reserve*3/4+w.fed, 0); {
		room /= 2
	}
	t.reset(b, room)
	for _, from := range w.workers {
		for list := from.oldList(shard); list != nil; list = w.release(list) {
			for words := list.words; len(words) > 0; words = words[size:] {
				if t.isFull() {
					w.expandTable()
					t.reset(b, room)
				}
				if size == t.recordWords {
					t.add(words[:size])
				} else {
					clear(w.record[copy(w.record, words[:size]):])
					t.add(w.record)
				}
			}
			w.pace.Tick(len(list.words))
		}
	}
	w.expandTable()
}

func (w *worker) oldList(shard int) *block {
	if shard >= len(w.old) { // it has just been hired
		return nil
	}
	return w.old[shard]
}

// expandTable writes the states that follow from each in the table.
func (w *worker) expandTable() {
	p, cell, next := w.Problem, w.cell, w.record[:w.stateWords]
	for records := w.table.records; len(records) > 0; records = records[len(w.record):] {
		state, ways := records[:len(next)], records[len(next):len(w.record)]
		w.pace.Tick(len(w.record) + p.stepWork)
		if w.oldCell != cell {
			p.advance(state, w.oldCell, cell)
		}
		switch {
		case int(cell) == len(p.cells):
			w.finish(state, ways, cell)
		case state[0]&1 != 0:
			p.advance(state, cell, cell+1)
			w.write(state, ways, cell+1)
		case p.options(w.set, cell, state, state[:p.frontierWords], 0):
			for shape := takeFirst(w.set); shape >= 0; shape = takeFirst(w.set) {
				p.follow(next, state, shape)
				p.advance(next, cell, cell+1)
				for range p.weight(move{cell, shape}) {
					w.write(next, ways, cell+1)
				}
			}
		}
	}
}

// write adds a record to the next level, which is at cell.
func (w *worker) write(state, ways []uint64, cell int32) {
	shard, size := hash(state)>>32*uint64(w.shards)>>32, len(state)+len(ways)
	list := w.lists[shard]
	if list == nil || len(list.words)+size > cap(list.words) {
		fresh := w.acquire(size)
		if fresh == nil {
			w.finish(state, ways, cell)
			return
		}
		fresh.next, list, w.lists[shard] = list, fresh, fresh
	}
	list.words = append(append(list.words, state...), ways...)
	w.written += size
	w.common &= state[0]
	w.topLimbs |= ways[len(ways)-1]
}

// finish adds to the total the tilings that pass through a state at cell. limbs
// is the number of ways to reach it.
func (w *worker) finish(state, limbs []uint64, cell int32) {
	p, ways := w.Problem, uint64(0)
	w.credit = min(w.credit+w.wage, maxWalkSteps)
	w.walk.begin(cell, state)
	for result := w.walk.next(w.credit); result != exhausted; result = w.walk.next(w.credit - w.walk.steps) {
		if result == paused {
			p.budget.Stop(p.budget.Shortage(float64(p.budget.Limit())))
		}
		weight := uint64(1)
		for i := 0; p.symmetries > 1 && i < len(w.walk.frames); i++ {
			weight *= uint64(p.weight(w.walk.frames[i].move))
		}
		ways += weight
	}
	w.credit -= w.walk.steps
	if ways > 0 {
		w.digits = budget.Grow(p.budget, w.digits[:0], len(limbs)*wide.WordsPerLimb)[:len(limbs)*wide.WordsPerLimb]
		w.total.Add(&w.total, w.product.Mul(wide.SetInt(&w.number, w.digits, limbs), w.ways.SetUint64(ways)))
	}
}

// acquire returns an empty block for records of the given size, or nil if there is no memory for one.
func (c *count) acquire(size int) *block {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.spare != nil {
		b := c.spare
		c.spare = b.next
		if cap(b.words) >= 4*size { // or else the numbers have outgrown it
			b.words = b.words[:0]
			return b
		}
	}
	words := blockWordsFor(size)
	if c.budget.Left()-8*int64(words) < c.reserve-c.fed {
		return nil
	}
	b := budget.Alloc[block](c.budget)
	b.words = budget.Make[uint64](c.budget, words)[:0]
	return b
}

// release makes b spare, and returns the rest of its list.
func (c *count) release(b *block) (rest *block) {
	c.mu.Lock()
	defer c.mu.Unlock()
	rest, b.next, c.spare = b.next, c.spare, b
	return rest
}
