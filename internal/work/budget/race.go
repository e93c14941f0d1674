package budget

import (
	"errors"
	"iter"
)

// A race is an algorithm portfolio: engines that fail in different ways take
// turns, so the time is within a small factor of the quickest one's. Each runs as
// a coroutine, and gives way inside Check, so it need not know that it is racing.
// Turns are counted in Checks and not by the clock, so the same engine always wins.

// checksPerTurn makes a turn about a millisecond, which hides the cost of a switch
// and of the cache that the others have spoiled. TestRaceTakesEqualTurns crosses it.
const checksPerTurn = 64

var errLostRace = errors.New("another engine has settled it")

// Race lets engines take turns on the caller's goroutine, each with one worker,
// until one returns true: it has settled the question. One that returns false, or
// is refused, drops out.
//
// The first engine has a head start of the given work, as a Pacer counts it, and
// the others cost nothing until that is over. Each of them may spend a quarter of
// what is left when it starts. If all drop out, the call stops with the first
// refusal, so at least one must be complete. Races do not nest.
func (b *Budget) Race(headStart int64, engines ...func() (settled bool)) {
	terms := b.terms
	racers := Make[racer](b, len(engines))
	defer func() {
		for i := range racers {
			if racers[i].stop != nil {
				racers[i].stop()
			}
		}
		b.terms, b.racer = terms, nil
	}()
	b.terms.Workers = 1
	racers[0].checks = headStart / workPerCheck
	var refusal error
	for running := len(racers); running > 0; {
		for i := range racers {
			r := &racers[i]
			if r.finished {
				continue
			}
			b.terms.Memory = terms.Memory
			if r.resume == nil {
				r.start(b, engines[i], i == 0)
			}
			r.takeTurn(b)
			switch {
			case r.settled:
				return
			case r.err != nil && !errors.Is(r.err, ErrTooLarge):
				b.Stop(r.err)
			case r.finished:
				running--
				if refusal == nil {
					refusal = r.err
				}
			}
		}
	}
	if refusal == nil {
		panic("budget: no engine of a race is complete")
	}
	b.Stop(refusal)
}

// A racer is one engine of a race.
type racer struct {
	resume  func() (struct{}, bool)
	stop    func()
	giveWay func(struct{}) bool

	checks    int64 // left in its turn
	allowance int64 // the bytes that it may still spend

	finished, settled bool
	err               error
}

func (r *racer) start(b *Budget, engine func() bool, first bool) {
	r.allowance = b.Left()
	if !first {
		r.allowance /= 4
	}
	r.resume, r.stop = iter.Pull(func(yield func(struct{}) bool) {
		r.giveWay = yield
		r.err = b.Catch(func() {
			b.Spend(2, goroutineBytes)
			r.settled = engine()
		})
		r.finished = true
	})
}

func (r *racer) takeTurn(b *Budget) {
	before := b.spent.Load()
	b.terms.Memory = before + min(r.allowance, b.Left())
	b.racer = r
	r.checks += checksPerTurn
	r.resume()
	r.allowance -= b.spent.Load() - before
}

// check counts a Check against the racer's turn.
func (r *racer) check(b *Budget) {
	r.checks--
	if r.checks <= 0 && !r.giveWay(struct{}{}) {
		b.Stop(errLostRace)
	}
}
