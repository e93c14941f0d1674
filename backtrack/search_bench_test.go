package backtrack_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// A searchJob is solved from every cell of a board, by Search and by the recursion
// that a user would write.
type searchJob struct {
	name           string
	search, byHand func() int
}

// BenchmarkSearch searches from every cell. In the short jobs, each search ends within a few
// steps. The later jobs need -slow.
func BenchmarkSearch(b *testing.B) {
	// Each job is made in its turn, so that the collector does not scan the others.
	for i, newJob := range []func() searchJob{
		func() searchJob { return oneWordJob(b, "short-4-letters", 4, grid.Four) },
		func() searchJob { return oneWordJob(b, "short-26-letters", 26, grid.Eight) },
		func() searchJob { return wordJob(b, "words-30x30", 30) },
		func() searchJob { return wordJob(b, "words-5x5", 5) },
		func() searchJob { return letterJob(b) },
		func() searchJob { return goldJob(b, "gold-15x15", 15, 0.62) },
		func() searchJob { return goldJob(b, "gold-300x300", 300, 0.35) },
	} {
		if i == 3 && !gridtest.Slow() {
			return
		}
		job := newJob()
		want := job.byHand()
		checked := func(solve func() int) func(int) {
			return func(int) {
				if got := solve(); got != want {
					b.Errorf("got %d, want %d", got, want)
				}
			}
		}
		gridtest.Versus(b, job.name, checked(job.search), checked(job.byHand))
	}
}

// randomBoard returns one n×n board in both forms.
func randomBoard(n int, cell func() int) (*grid.Grid[int], [][]int) {
	g, rows := grid.New[int](n, n), make([][]int, n)
	for p := range grid.FullMask(n, n).All() {
		g.Set(p, cell())
		rows[p.Y] = append(rows[p.Y], g.At(p))
	}
	return g, rows
}

// eachPath calls found with the state of every path from p.
func eachPath[S any](b *testing.B, g grid.Graph, rules backtrack.Rules[S], p image.Point, state S, found func(S)) {
	for path, err := range backtrack.Search(b.Context(), g, rules, p, state, nil) {
		if err != nil {
			b.Fatal(err)
		}
		found(path.State)
	}
}

type letterTrie struct {
	next [26]*letterTrie
	word bool
}

// wordJob counts the paths that spell one of 50,000 random words.
func wordJob(b *testing.B, name string, n int) searchJob {
	random := rand.New(rand.NewPCG(1, 1))
	letter := func() int { return min(random.IntN(26), random.IntN(26), random.IntN(26)) }
	root := new(letterTrie)
	for range 50_000 {
		t := root
		for range 5 + random.IntN(5) {
			c := letter()
			if t.next[c] == nil {
				t.next[c] = new(letterTrie)
			}
			t = t.next[c]
		}
		t.word = true
	}
	board, rows := randomBoard(n, letter)
	g, seen := fullBoard(n, n, grid.Eight), make([]bool, n*n)
	rules := backtrack.Rules[*letterTrie]{
		Step: func(_, to image.Point, t *letterTrie) (*letterTrie, bool) {
			t = t.next[board.At(to)]
			return t, t != nil
		},
		Goal: func(_ image.Point, t *letterTrie) bool { return t.word },
	}
	var walk func(x, y int, t *letterTrie) int
	walk = func(x, y int, t *letterTrie) (words int) {
		if x < 0 || y < 0 || x >= n || y >= n || seen[y*n+x] || t.next[rows[y][x]] == nil {
			return 0
		}
		t = t.next[rows[y][x]]
		if t.word {
			words++
		}
		seen[y*n+x] = true
		for _, d := range [...][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			words += walk(x+d[0], y+d[1], t)
		}
		seen[y*n+x] = false
		return words
	}
	return searchJob{name, func() (words int) {
		for p, c := range board.All() {
			if t := root.next[c]; t != nil {
				eachPath(b, g, rules, p, t, func(*letterTrie) { words++ })
			}
		}
		return words
	}, func() (words int) {
		for i := range n * n {
			words += walk(i%n, i/n, root)
		}
		return words
	}}
}

// oneWordJob counts the paths that spell one word, after any first letter. Most
// searches end within a few steps, so the cost of a call is what counts.
func oneWordJob(b *testing.B, name string, letters int, moves grid.Neighborhood) searchJob {
	const n = 64
	random, word := rand.New(rand.NewPCG(4, 4)), []int{0, 1, 2, 3}
	board, rows := randomBoard(n, func() int { return random.IntN(letters) })
	g, steps, seen := fullBoard(n, n, moves), moves.Steps(), make([]bool, n*n)
	rules := backtrack.Rules[int]{
		Step: func(_, to image.Point, i int) (int, bool) { return i + 1, i < len(word) && board.At(to) == word[i] },
		Goal: func(_ image.Point, i int) bool { return i == len(word) },
	}
	var walk func(x, y, i int) int
	walk = func(x, y, i int) (words int) {
		if i == len(word) {
			return 1
		}
		seen[y*n+x] = true
		for _, d := range steps {
			if x, y := x+d.X, y+d.Y; x >= 0 && y >= 0 && x < n && y < n && !seen[y*n+x] && rows[y][x] == word[i] {
				words += walk(x, y, i+1)
			}
		}
		seen[y*n+x] = false
		return words
	}
	return searchJob{name, func() (words int) {
		for p := range board.All() {
			eachPath(b, g, rules, p, 0, func(int) { words++ })
		}
		return words
	}, func() (words int) {
		for i := range n * n {
			words += walk(i%n, i/n, 0)
		}
		return words
	}}
}

var fourWays = [...][2]int{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}

// letterJob finds the longest path that repeats no letter. The recursion needs no
// marks, since a cell's letter bars it.
func letterJob(b *testing.B) searchJob {
	const n = 12
	random := rand.New(rand.NewPCG(2, 2))
	board, rows := randomBoard(n, func() int { return 1 << random.IntN(20) })
	type letters struct{ set, count int }
	var walk func(x, y, used int) int
	walk = func(x, y, used int) (most int) {
		used |= rows[y][x]
		for _, d := range fourWays {
			if x, y := x+d[0], y+d[1]; x >= 0 && y >= 0 && x < n && y < n && used&rows[y][x] == 0 {
				most = max(most, walk(x, y, used))
			}
		}
		return most + 1
	}
	g := fullBoard(n, n, grid.Four)
	return searchJob{"letters-12x12", func() (most int) {
		rules := backtrack.Rules[letters]{
			Step: func(_, to image.Point, s letters) (letters, bool) {
				c := board.At(to)
				return letters{s.set | c, s.count + 1}, s.set&c == 0
			},
			Goal: func(_ image.Point, s letters) bool { return s.count > most },
		}
		for p, c := range board.All() {
			eachPath(b, g, rules, p, letters{c, 1}, func(s letters) { most = s.count })
		}
		return most
	}, func() (most int) {
		for i := range n * n {
			most = max(most, walk(i%n, i/n, 0))
		}
		return most
	}}
}

// goldJob finds the most gold on a path through cells that have some. The recursion
// marks a cell by emptying it.
func goldJob(b *testing.B, name string, n int, density float64) searchJob {
	random := rand.New(rand.NewPCG(3, 3))
	board, rows := randomBoard(n, func() int {
		if random.Float64() > density {
			return 0
		}
		return 1 + random.IntN(99)
	})
	var walk func(x, y int) int
	walk = func(x, y int) (most int) {
		if x < 0 || y < 0 || x >= n || y >= n || rows[y][x] == 0 {
			return 0
		}
		gold := rows[y][x]
		rows[y][x] = 0
		for _, d := range fourWays {
			most = max(most, walk(x+d[0], y+d[1]))
		}
		rows[y][x] = gold
		return most + gold
	}
	g := grid.Graph{Open: grid.Select(board, 0).Invert()}
	return searchJob{name, func() (most int) {
		rules := backtrack.Rules[int]{
			Step: func(_, to image.Point, gold int) (int, bool) { return gold + board.At(to), true },
			Goal: func(_ image.Point, gold int) bool { return gold > most },
		}
		for p := range g.Open.All() {
			eachPath(b, g, rules, p, board.At(p), func(gold int) { most = gold })
		}
		return most
	}, func() (most int) {
		for i := range n * n {
			most = max(most, walk(i%n, i/n))
		}
		return most
	}}
}
