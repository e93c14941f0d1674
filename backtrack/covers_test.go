package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func drawTimes(t *rapid.T) backtrack.Times {
	least := rapid.IntRange(0, 3).Draw(t, "least")
	return rapid.SampledFrom([]backtrack.Times{
		backtrack.Any, backtrack.Optional, backtrack.Once, backtrack.Exactly(least), backtrack.Exactly(0),
		{Max: least + 1}, {Min: least, Max: least + 1}, {Min: least, Max: math.MaxInt},
	}).Draw(t, "times")
}

func drawCover(t *rapid.T) backtrack.Cover[int] {
	item := rapid.IntRange(0, rapid.IntRange(0, 6).Draw(t, "items"))
	option := rapid.SliceOfNDistinct(item, 1, 3, rapid.ID)
	c := backtrack.Cover[int]{Options: rapid.SliceOfN(option, rapid.IntRange(0, 9).Draw(t, "options"), 10).Draw(t, "option"), Times: map[int]backtrack.Times{}}
	for _, i := range rapid.SliceOf(item).Draw(t, "timed") {
		c.Times[i] = drawTimes(t)
	}
	return c
}

func wantCovers(ctx context.Context, t rapid.TB, c backtrack.Cover[int], want [][]int) {
	t.Helper()
	var got [][]int
	for options, err := range backtrack.Covers(ctx, c, nil) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, options)
	}
	found, err := backtrack.FindCover(ctx, c, nil)
	if len(got) == 0 && !errors.Is(err, backtrack.ErrNoSolution) || len(got) > 0 && (err != nil || !slices.ContainsFunc(got, func(options []int) bool { return slices.Equal(options, found) })) {
		t.Fatalf("FindCover gives %v, %v; Covers gives %v", found, err, got)
	}
	slices.SortFunc(got, slices.Compare)
	slices.SortFunc(want, slices.Compare)
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("Covers gives %v, want %v", got, want)
	}
	wantCount(t, "CountCovers", len(want))(backtrack.CountCovers(ctx, c, nil))
}

func TestCoversAgainstEverySubset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			c := drawCover(t)
			wantCovers(t.Context(), t, c, plainCovers(c))
		}
	})
}

// Spacers part the options into several words, or too many for a table of conflicts.
// A chain of branches, each with one right choice, leads past those that have copies.
// More items make the state too large to copy at all.
func TestCoversOnBothSidesOfTheirLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCover(t)
		wide := backtrack.Cover[int]{Times: c.Times}
		wide.Times[-1] = backtrack.Exactly(0)
		want, spacers := plainCovers(c), rapid.SampledFrom([]int{20, 63, 64, 250}).Draw(t, "spacers")
		var chain []int
		for link := range rapid.SampledFrom([]int{0, 124, 126, 128, 200}).Draw(t, "chain") {
			a := 100 + 4*link
			chain = append(chain, len(wide.Options), len(wide.Options)+3)
			wide.Options = append(wide.Options, []int{a, a + 1}, []int{a, a + 2}, []int{a + 1, a + 2}, []int{a + 2, a + 3}, []int{a + 3, a + 1, a + 2})
		}
		wide.Options = append(wide.Options, []int{-1})
		for i := range rapid.SampledFrom([]int{0, 1020}).Draw(t, "more items") {
			wide.Options[len(wide.Options)-1] = append(wide.Options[len(wide.Options)-1], -2-i)
			wide.Times[-2-i] = backtrack.Optional
		}
		first := len(wide.Options)
		for _, option := range c.Options {
			wide.Options = append(append(wide.Options, option), slices.Repeat([][]int{{-1}}, spacers)...)
		}
		for i, options := range want {
			want[i] = slices.Clone(chain)
			for _, o := range options {
				want[i] = append(want[i], first+o*(spacers+1))
			}
		}
		wantCovers(t.Context(), t, wide, want)
	})
}

func TestCountCoversAgainstDancingLinks(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for seed := range uint64(gridtest.Fewer(8)) {
		rng, c := rand.New(rand.NewPCG(seed, 0)), backtrack.Cover[int]{}
		for range 100 + 5*seed {
			c.Options = append(c.Options, rng.Perm(26)[:2+rng.IntN(3)])
		}
		want := countByLinks(c)
		for _, workers := range []int{1, 2, 4} {
			wantCount(t, fmt.Sprint("seed ", seed), want)(backtrack.CountCovers(t.Context(), c, &backtrack.Options{Workers: workers}))
		}
	}
}

func queensCover(n int) backtrack.Cover[int] {
	c := backtrack.Cover[int]{Times: map[int]backtrack.Times{}}
	for cell := range n * n {
		x, y := cell%n, cell/n
		c.Options = append(c.Options, []int{y, n + x, 2*n + x + y, 5*n + x - y})
		c.Times[2*n+x+y], c.Times[5*n+x-y] = backtrack.Optional, backtrack.Optional
	}
	return c
}

// langfordCover puts two copies of each k from 1 to n in a row, with k places between them.
func langfordCover(n int) (c backtrack.Cover[int]) {
	for k := 1; k <= n; k++ {
		for place := range 2*n - k - 1 {
			c.Options = append(c.Options, []int{k - 1, n + place, n + place + k + 1})
		}
	}
	return c
}

// hardSudoku is Arto Inkala's puzzle of 2012. Without two of its clues, it has thousands of solutions.
const (
	hardSudoku = "8......../..36...../.7..9.2../.5...7.../....457../...1...3./..1....68/..85...1./.9....4.."
	openSudoku = "8......../..36...../.7..9.2../.5...7.../....457../...1...3./..1....68/...5...1./......4.."
)

// largeSudoku returns a 25×25 with 45% of the clues of a solution, which is about the hardest share.
func largeSudoku(seed uint64) backtrack.Cover[int] {
	rng := rand.New(rand.NewPCG(seed, 0))
	cells, digits := slices.Repeat([]byte{'.'}, 625), rng.Perm(25)
	for i := range cells {
		if x, y := i%25, i/25; rng.Float64() < 0.45 {
			cells[i] = byte('1' + digits[(x+5*y+y/5)%25])
		}
	}
	return sudokuCover(string(cells))
}

// The fuse is far too short for the first solution that Covers yields.
func TestFindCoverStartsAgain(t *testing.T) {
	gridtest.SkipIfShort(t)
	c := largeSudoku(2)
	found, err := backtrack.FindCover(newFuseContext(t.Context(), 30_000), c, nil)
	covered := map[int]bool{}
	for _, o := range found {
		for _, item := range c.Options[o] {
			covered[item] = true
		}
	}
	if err != nil || len(found) != 625 || len(covered) != 4*625 {
		t.Fatalf("got %d options that cover %d items, and %v", len(found), len(covered), err)
	}
	if again, err := backtrack.FindCover(t.Context(), c, nil); err != nil || !slices.Equal(again, found) {
		t.Errorf("a second call gives another answer, or the error %v", err)
	}
	if _, err := backtrack.FindCover(t.Context(), langfordCover(10), nil); !errors.Is(err, backtrack.ErrNoSolution) {
		t.Errorf("Langford pairs for 10: got the error %v, want a proof that there are none", err)
	}
}

func sudokuCover(puzzle string) (c backtrack.Cover[int]) {
	cells := strings.ReplaceAll(puzzle, "/", "")
	side := int(math.Sqrt(float64(len(cells))))
	box := int(math.Sqrt(float64(side)))
	for cell, given := range cells {
		x, y := cell%side, cell/side
		for digit := range side {
			if given == '.' || given == '1'+rune(digit) {
				c.Options = append(c.Options, []int{cell, (side+y)*side + digit, (2*side+x)*side + digit, (3*side+y/box*box+x/box)*side + digit})
			}
		}
	}
	return c
}

// The counts of queens are OEIS A000170, and those of Langford pairs twice A014552.
func TestPublishedCovers(t *testing.T) {
	for n, want := range []int{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724} {
		wantCount(t, fmt.Sprint(n, " queens"), want)(backtrack.CountCovers(t.Context(), queensCover(n), nil))
	}
	for n, want := range map[int]int{3: 2, 4: 2, 5: 0, 6: 0, 7: 52, 8: 300} {
		wantCount(t, fmt.Sprint("Langford pairs for ", n), want)(backtrack.CountCovers(t.Context(), langfordCover(n), nil))
	}
	wantCount(t, "a hard Sudoku", 1)(backtrack.CountCovers(t.Context(), sudokuCover(hardSudoku), nil))
	if want := countByLinks(sudokuCover(openSudoku)); want < 2000 {
		t.Errorf("the open Sudoku has only %d solutions", want)
	}
	wantCount(t, "a small Sudoku", 2)(backtrack.CountCovers(t.Context(), sudokuCover("..../.1../1.43/.31."), nil))
}

func TestCoversGoAsDeepAsTheirInput(t *testing.T) {
	n := 1000 * gridtest.Fewer(200)
	for _, ways := range []int{1, 2} {
		var c backtrack.Cover[int]
		for o := range n * ways {
			c.Options = append(c.Options, []int{o / ways})
		}
		// The fuse ends a search that looks at every item for each choice.
		if got, err := backtrack.FindCover(newFuseContext(t.Context(), 10_000), c, nil); err != nil || len(got) != n {
			t.Errorf("%d ways each: got %d options, and %v", ways, len(got), err)
		}
	}
}

func TestCountCoversPastAWord(t *testing.T) {
	c := queensCover(8)
	for i := range 100 {
		c.Options, c.Times[-2-i], c.Times[-1] = append(c.Options, []int{-2 - i, -1}), backtrack.Optional, backtrack.Any
	}
	if got, err := backtrack.CountCovers(t.Context(), c, nil); err != nil || got.Cmp(new(big.Int).Lsh(big.NewInt(92), 100)) != 0 {
		t.Errorf("got %v, %v; want 92×2^100", got, err)
	}
}

func TestCoverErrors(t *testing.T) {
	type times = map[string]backtrack.Times
	for want, c := range map[string]backtrack.Cover[string]{
		"Options[1] is empty":              {Options: [][]string{{"a"}, {}}},
		"Options[1] has the item a twice":  {Options: [][]string{{"a"}, {"a", "b", "a"}}},
		"Times[a]: not set":                {Options: [][]string{{"a"}}, Times: times{"a": {}}},
		"Times[a]: Min is 2 and Max is 0":  {Options: [][]string{{"a"}}, Times: times{"a": {Min: 2}}},
		"Times[x]: Min is -1 and Max is -": {Times: times{"z": {Min: 1}, "x": backtrack.Exactly(-1), "y": {Min: 1}}},
	} {
		for _, err := range []error{
			lastError(backtrack.Covers(t.Context(), c, nil)),
			errorOnly(backtrack.FindCover(t.Context(), c, nil)),
			errorOnly(backtrack.CountCovers(t.Context(), c, nil)),
		} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v, want %q", err, want)
			}
		}
	}
	// The options share their memory, so they take little.
	huge := backtrack.Cover[byte]{Options: slices.Repeat([][]byte{make([]byte, 1<<20)}, 1<<9)}
	if _, err := backtrack.CountCovers(t.Context(), huge, nil); !errors.Is(err, backtrack.ErrTooLarge) || !strings.Contains(err.Error(), "the limit is") {
		t.Errorf("2^29 items: got the error %v", err)
	}
}

func coverCall(name string, c backtrack.Cover[int]) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		return printed(backtrack.CountCovers(ctx, c, opt))
	}}
}
