// Package pool keeps scratch memory between calls.
package pool

import "sync"

// Of is a [sync.Pool] of *T. The zero value works.
type Of[T any] struct{ idle sync.Pool }

// Get returns a T that was put back, or else a zero one.
func (p *Of[T]) Get() *T {
	if v, ok := p.idle.Get().(*T); ok {
		return v
	}
	return new(T)
}

// Put offers v to a later Get. v must not point to a caller's data.
func (p *Of[T]) Put(v *T) { p.idle.Put(v) }
