package radix

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridsearch.git/internal/work/budget"
)

func TestQueueAgreesWithAList(t *testing.T) {
	var q Queue[uint64]
	rng := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		q.Reset()
		var keys []uint64
		spread, zeros := rng.IntN(64), rng.IntN(64)
		for range rng.IntN(400) {
			if len(keys) == 0 || rng.IntN(5) < 3 {
				key := (q.Floor + rng.Uint64()>>spread) >> zeros << zeros
				keys = append(keys, max(key, q.Floor))
				q.Push(key, max(key, q.Floor))
				continue
			}
			slices.Sort(keys)
			if rng.IntN(3) == 0 {
				room := make([]uint64, 1+rng.IntN(4))
				n := min(len(room), len(keys))
				for keys[n-1] != keys[0] {
					n--
				}
				if got := q.PopEqual(room); !slices.Equal(got, keys[:n]) || q.Floor != keys[0] {
					t.Fatalf("took %#x from %#x, and the floor is %#x", got, keys, q.Floor)
				}
				keys = keys[n:]
				continue
			}
			if got := q.Pop(); got != keys[0] || q.Floor != got || q.Empty() != (len(keys) == 1) {
				t.Fatalf("took %#x from %#x, and the floor is %#x", got, keys, q.Floor)
			}
			keys = keys[1:]
		}
	}
}

func TestLongBucketHeedsTheContext(t *testing.T) {
	for keys, want := range map[uint64]error{1<<12 - 1: nil, 1<<12 + 1: context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		err := budget.Do(ctx, budget.Terms{}, func(b *budget.Budget) {
			q := Queue[int]{Budget: b}
			q.Reset()
			for k := range keys {
				q.Push(1<<30+k+1, 0)
			}
			cancel()
			q.Pop()
		})
		if !errors.Is(err, want) {
			t.Errorf("%d keys in a bucket: got %v; want %v", keys, err, want)
		}
	}
}

func TestLargestCount(t *testing.T) {
	for n, want := range map[int64]error{math.MaxInt32 - 1: nil, math.MaxInt32: budget.ErrTooLarge} {
		if err := budget.Do(t.Context(), budget.Terms{}, func(b *budget.Budget) { CheckCount(b, n) }); !errors.Is(err, want) {
			t.Errorf("%d: got %v; want %v", n, err, want)
		}
	}
}
