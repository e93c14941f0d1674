package budget

import (
	"fmt"
	"unsafe"
)

// Limit returns the size of the budget in bytes.
func (b *Budget) Limit() int64 { return b.terms.Memory }

// Left returns the bytes that are not yet spent.
func (b *Budget) Left() int64 { return b.terms.Memory - b.spent.Load() }

// Need stops the call unless this number of bytes are left. It spends nothing, and lets
// an engine refuse before it starts, with its whole need in the error.
func (b *Budget) Need(bytes float64) {
	if left := b.Left(); bytes > float64(left) {
		b.Stop(b.Shortage(float64(b.Limit()-left) + bytes))
	}
}

// Shortage returns the refusal of a call that needs at least this number of bytes.
func (b *Budget) Shortage(bytes float64) error {
	needed, allowed := FormatBytes(bytes), FormatBytes(float64(b.Limit()))
	if needed == allowed {
		return b.refusal(fmt.Sprintf("needs more than the %s of memory allowed", allowed))
	}
	return b.refusal(fmt.Sprintf("needs at least %s of memory, and %s is allowed", needed, allowed))
}

// FormatBytes returns n to three figures, in a binary unit.
func FormatBytes(n float64) string {
	units := []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for n >= 999.5 && len(units) > 1 {
		n, units = n/1024, units[1:]
	}
	return fmt.Sprintf("%.3g %s", n, units[0])
}

// Spend pays for count×size bytes that other code allocates, such as math/big or
// a map. An engine's own memory comes from Make, Grow and Alloc.
func (b *Budget) Spend(count, size int64) {
	for {
		spent := b.spent.Load()
		if size > 0 && count > (b.Limit()-spent)/size {
			b.Stop(b.Shortage(float64(spent) + float64(count)*float64(size)))
		}
		if b.spent.CompareAndSwap(spent, spent+count*size) {
			return
		}
	}
}

// Alloc is new(T), paid for from b.
func Alloc[T any](b *Budget) *T { return &Make[T](b, 1)[0] }

// largeBytes is the size from which clearing new memory may take milliseconds.
// See BenchmarkMake for the cost of the goroutine that it is handed to.
// TestMakeOnBothSidesOfLarge crosses it.
const largeBytes = 8 << 20

// Make is make([]T, n), paid for from b.
func Make[T any](b *Budget, n int) []T {
	var s []T
	size := int64(unsafe.Sizeof(s[0]))
	b.Spend(int64(n), size)
	if int64(n)*size < largeBytes {
		return make([]T, n)
	}
	return makeLarge[T](b, n)
}

// clearing has room for the one large allocation that may be under way.
var clearing = make(chan struct{}, 1)

// makeLarge allocates on another goroutine. The runtime clears memory that it
// uses again, which takes seconds for a gigabyte that the system had taken back,
// and nothing can interrupt it. A call whose context ends meanwhile leaves the
// allocation to finish as garbage. They go one at a time, so that calls that
// keep timing out cannot pile them up.
func makeLarge[T any](b *Budget, n int) (s []T) {
	b.Check()
	select {
	case clearing <- struct{}{}:
	case <-b.ctx.Done():
		b.stopForContext()
	}
	made := make(chan []T, 1)
	go func() {
		defer func() { <-clearing }()
		made <- make([]T, n)
	}()
	select {
	case s = <-made:
	case <-b.ctx.Done():
		b.stopForContext()
	}
	return s
}

// Grow is slices.Grow, paid for from b. It at least doubles a slice that it
// moves, so the garbage is smaller than the slice.
func Grow[T any](b *Budget, s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	return move(b, s, max(len(s)+n, 2*cap(s)))
}

// chunk is the number of elements that are copied or filled between checks.
// TestGrowKeepsEveryElement and TestFillAndClear cross it.
const chunk = 1 << 16

// Fill sets every element of s to elem, and checks b as it goes.
func Fill[T any](b *Budget, s []T, elem T) {
	first := s[:min(len(s), chunk)]
	for i := range first {
		first[i] = elem
	}
	for i := chunk; i < len(s); i += chunk {
		b.Check()
		copy(s[i:], first)
	}
}

// Clear is clear, but checks b as it goes.
func Clear[T any](b *Budget, s []T) {
	for ; len(s) > chunk; s = s[chunk:] {
		clear(s[:chunk])
		b.Check()
	}
	clear(s)
}

func move[T any](b *Budget, s []T, room int) []T {
	moved := Make[T](b, room)[:len(s)]
	for i := 0; i < len(s); i += chunk {
		if i > 0 {
			b.Check()
		}
		copy(moved[i:], s[i:min(len(s), i+chunk)])
	}
	return moved
}

// Append is append of one element, paid for from b.
func Append[T any](b *Budget, s []T, elem T) []T { return append(Grow(b, s, 1), elem) }
