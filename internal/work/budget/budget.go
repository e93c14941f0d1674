// Package budget holds a long search to what its caller allows: a context, a
// number of bytes and a number of workers.
//
// An engine only spends. It allocates with [Make] and [Grow], notes its work
// with a [Pacer], and shares it out with [Budget.Each]. None of these returns an
// error. When the time or the memory runs out they stop the engine, by a panic
// that unwinds to [Run] and is an error from there on, as in encoding/json and
// regexp/syntax. So an engine has no error paths, and must keep nothing that
// outlives the call in a half-changed state.
//
// The panic must not pass through the caller's code. A function that is handed to
// the caller therefore does its work inside [Budget.Catch]. The panic is for
// failures only: an engine that has an answer, or finds none, returns.
//
// Bytes are counted as they are allocated and never given back, because dropped
// memory stays with the process until a collection that the call does not
// control. An engine that is done with a buffer uses it again.
package budget

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/gridsearch.git/internal/container/pool"
)

// DefaultMemory is 2 GiB, or 1 GiB on a 32-bit system, where it is also the most.
const DefaultMemory = bits.UintSize / 32 << 30

// ErrTooLarge is wrapped by every refusal. The public packages export this one value.
var ErrTooLarge = errors.New("too large")

// Terms say what a call may use, and how it reports.
type Terms struct {
	Package string // begins the text of every error

	Memory   int64         // in bytes; 0 is DefaultMemory
	Workers  int           // 0 is GOMAXPROCS, which is also the most
	Progress func(float64) // may be nil
}

// A Budget is what is left to one call. Its methods are safe for concurrent use,
// except that only one Each or Race may run at a time.
type Budget struct {
	terms   Terms
	ctx     context.Context
	spent   atomic.Int64
	failure atomic.Pointer[error] // why the running Each stops
	racer   *racer                // whose turn it is, during a Race

	progressMu sync.Mutex
	done       float64
}

// A stop is the value of the panic that unwinds an engine.
type stop struct {
	budget *Budget
	err    error
}

// Run returns the result of engine, or the error that stopped it.
func Run[T any](ctx context.Context, terms Terms, engine func(*Budget) T) (result T, err error) {
	err = Do(ctx, terms, func(b *Budget) { result = engine(b) })
	return result, err
}

// budgets spares a short call the allocation of its budget.
var budgets pool.Of[Budget]

// Do is Run for an engine with no result. The budget must not be used afterwards.
func Do(ctx context.Context, terms Terms, engine func(*Budget)) error {
	b := budgets.Get()
	b.init(ctx, terms)
	err := b.Catch(func() {
		b.Check()
		engine(b)
	})
	*b = Budget{}
	budgets.Put(b)
	return err
}

// New returns a budget with nothing spent. Outside Catch, as in a test of one
// engine, running out of it is a plain panic.
func New(ctx context.Context, terms Terms) *Budget {
	b := new(Budget)
	b.init(ctx, terms)
	return b
}

func (b *Budget) init(ctx context.Context, terms Terms) {
	if terms.Workers != 1 { // GOMAXPROCS takes a lock, which a short call would feel
		cores := runtime.GOMAXPROCS(0)
		terms.Workers = min(cmp.Or(terms.Workers, cores), cores)
	}
	if terms.Memory == 0 || bits.UintSize == 32 && terms.Memory > DefaultMemory {
		terms.Memory = DefaultMemory
	}
	b.terms, b.ctx = terms, ctx
}

// Catch runs f, and returns the error with which b stopped it. Other panics go on,
// and so does the stop of another budget.
func (b *Budget) Catch(f func()) (err error) {
	defer func() {
		value := recover()
		if s, ok := value.(stop); ok && s.budget == b {
			err = s.err
		} else if value != nil {
			panic(value)
		}
	}()
	f()
	return nil
}

// Stop ends the call with err. It does not return.
func (b *Budget) Stop(err error) { panic(stop{b, err}) }

// Refuse stops the call as too large, for a reason that more memory would not mend.
func (b *Budget) Refuse(reason string) { b.Stop(b.refusal(reason)) }

func (b *Budget) refusal(reason string) error {
	return fmt.Errorf("%s: %w: %s", b.terms.Package, ErrTooLarge, reason)
}

// Try runs an engine that another could stand in for, and returns its refusal if
// it is too large. What it spent stays spent. Any other stop ends the call.
func (b *Budget) Try(engine func()) (refusal error) {
	err := b.Catch(engine)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		b.Stop(err)
	}
	return err
}

// Check stops the call if the context has ended, or another task of the running
// Each has stopped. Engines call it once a millisecond or more often, as a rule
// through a Pacer.
func (b *Budget) Check() {
	if b.racer != nil {
		b.racer.check(b)
	}
	if err := b.failure.Load(); err != nil {
		b.Stop(*err)
	}
	select {
	case <-b.ctx.Done():
		b.stopForContext()
	default:
	}
}

func (b *Budget) stopForContext() { b.Stop(fmt.Errorf("%s: %w", b.terms.Package, b.ctx.Err())) }

// A Pacer spaces out the calls to Check in a hot loop. Each goroutine has its own.
type Pacer struct {
	budget *Budget
	work   int
}

// Pacer returns a new Pacer for b.
func (b *Budget) Pacer() Pacer { return Pacer{budget: b} }

// workPerCheck is some tens of microseconds: far below the 100 ms in which a call
// must return, and far above the cost of a Check.
const workPerCheck = 1 << 12

// CallWork is the work of one call of the caller's code, which may be slow. At 2 ms
// a call, a Pacer checks every 32 ms.
const CallWork = workPerCheck / 16

// Tick notes work, in units of some nanoseconds, and checks the budget whenever
// enough has gathered.
func (p *Pacer) Tick(work int) {
	p.work += work
	if p.work >= workPerCheck {
		p.check()
	}
}

//go:noinline
func (p *Pacer) check() {
	p.work = 0
	p.budget.Check()
}

// Paced returns a graph's Allow with a Pacer of its own, for use on one goroutine.
// Nil stays nil.
func Paced[P any](b *Budget, allow func(from, to P) bool) func(from, to P) bool {
	if allow == nil {
		return nil
	}
	pacer := b.Pacer()
	return func(from, to P) bool {
		pacer.Tick(CallWork)
		return allow(from, to)
	}
}

// Report says that a share of the work is done. It passes on only values that
// have risen by a visible amount, and stays below 1 until Finish. Progress
// may be slow, so Report stops the call instead if the context has ended.
func (b *Budget) Report(done float64) { b.report(min(done, 0.999)) }

// Reported returns the most that has been passed on.
func (b *Budget) Reported() float64 {
	b.progressMu.Lock()
	defer b.progressMu.Unlock()
	return b.done
}

// Finish reports that all the work is done.
func (b *Budget) Finish() { b.report(1) }

func (b *Budget) report(done float64) {
	if b.terms.Progress == nil {
		return
	}
	b.progressMu.Lock()
	defer b.progressMu.Unlock()
	if done >= b.done+1e-4 {
		if done < 1 && b.ctx.Err() != nil {
			b.stopForContext() // Check would count against a racer's turn
		}
		b.done = done
		b.terms.Progress(done)
	}
}
