package tiling

// A tiling is an exact cover whose items are the cells, and then the kinds. A step of
// Algorithm X costs far more than one of ours, but it sees a cell that is hard to cover
// wherever that lies: at the far tips of a diamond, or in a pocket that a tile has just made.

import (
	"math/big"
	"math/bits"

	"example.com/gridsearch.git/backtrack/internal/choices/cover"
	"example.com/gridsearch.git/internal/container/jagged"
	"example.com/gridsearch.git/internal/work/budget"
)

// coverSize returns the number of options, and of the items in all of them.
func (p *Problem) coverSize() (options, entries int64) {
	pace := p.budget.Pacer()
	for _, k := range p.kinds {
		for i := k.word; k.shapes != 0 && i < len(p.fits); i += p.setWords {
			n := int64(bits.OnesCount64(p.fits[i] & k.shapes))
			options, entries = options+n, entries+n*int64(k.area+1)
			pace.Tick(1)
		}
	}
	return options, entries
}

// asCover returns p as an exact cover, and the move of each option.
func (p *Problem) asCover() (*cover.Problem, []move) {
	b, pace := p.budget, p.budget.Pacer()
	n, entries := p.coverSize()
	if entries+int64(len(p.cells)+len(p.kinds)) > cover.MaxEntries {
		b.Refuse("the tiles have too many placements")
	}
	moves, options := budget.Make[move](b, int(n))[:0], jagged.Make[int32](b, int(n), int(entries))
	set := budget.Make[uint64](b, p.setWords)
	for cell := range int32(len(p.cells)) {
		copy(set, p.fitsAt(cell))
		for shape := takeFirst(set); shape >= 0; shape = takeFirst(set) {
			s, corner := &p.shapes[shape], p.corner(move{cell, shape})
			for _, d := range s.shown {
				options.Items = append(options.Items, p.cellAt(corner.Add(p.shownAt(d))))
			}
			options.Items = append(options.Items, int32(len(p.cells)+s.kind))
			options.End()
			moves = append(moves, move{cell, shape})
			pace.Tick(4 * len(s.shown))
		}
	}
	times, slack := budget.Make[cover.Times](b, len(p.cells)+len(p.kinds)), p.slack()
	budget.Fill(b, times, cover.Times{Min: 1, Max: 1})
	for i, k := range p.kinds {
		times[len(p.cells)+i] = cover.Times{Min: k.min, Max: min(k.max, k.min+slack/k.area)}
	}
	return cover.New(b, options, times), moves
}

// findCover returns a tiling, or nil if there is none.
func (p *Problem) findCover() []Placed {
	problem, moves := p.asCover()
	options := problem.Find()
	if options == nil {
		return nil
	}
	path := budget.Make[move](p.budget, len(options))
	for i, option := range options {
		path[i] = moves[option]
	}
	return p.kept(path)
}

// A rival takes over a count where Algorithm X would be quicker. It forecasts that search in a
// small share of the count's work, and starts it if the rest of the count looks dearer. A forecast
// can be far too low, so the search gives up after a few times the steps that were foreseen.
type rival struct {
	*Problem
	counted, entries int64
	isTooLarge       bool
	tooFew           float64 // steps, with which it has given up

	cover    *cover.Problem
	moves    []move
	forecast *cover.Forecast
}

// BenchmarkCountSlanted sets these, and TestCountTilingsOfSlantedBoards crosses them.
const (
	entryNanos = 64 // the work of the count, for each item of each option, before the rival is set up
	entryBytes = 64 // the most that the rival takes for each
)

// countAfter notes more work of the count, given a guess at the work ahead of it, both in about
// nanoseconds. It returns the number of tilings if the rival has found it, and as a rule nil.
func (r *rival) countAfter(work int64, ahead float64) *big.Int {
	r.counted += work
	if r.counted < easyWork {
		return nil
	}
	if r.entries == 0 {
		_, r.entries = r.coverSize()
		r.isTooLarge = r.entries > min(r.budget.Left()/16/entryBytes, cover.MaxEntries/2)
	}
	if r.isTooLarge || r.counted < entryNanos*r.entries {
		return nil
	}
	if r.cover == nil {
		r.cover, r.moves = r.asCover()
		r.forecast = r.cover.NewForecast()
	}
	// Symmetry helps the rival most where the count is good too, so it must then promise more.
	f, counted, margin := r.forecast, float64(r.counted), max(float64(r.symmetries)/2, 1)
	isDue := func() bool { return f.Steps() > r.tooFew && margin*f.Work() <= min(ahead, 16*counted) }
	for f.Spent() < counted/64 || isDue() && f.Spent() < f.Work()/8 {
		f.Probe()
	}
	if !isDue() {
		return nil
	}
	r.tooFew = 4 * f.Steps()
	return r.cover.CountWithin(r.tooFew, func(options []int32) uint64 {
		for _, option := range options {
			if weight := r.weight(r.moves[option]); weight > 1 {
				return uint64(weight)
			}
		}
		return 1
	})
}
