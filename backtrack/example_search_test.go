package backtrack_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/bits"
	"slices"
	"strings"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
)

// Find the words of a list on a letter grid. The state is the letters so far, and
// a step must leave them the start of some word.
func ExampleSearch() {
	board := grid.MustParse("gri\nadx\nthp")
	words := []string{"grad", "grid", "path", "rat", "rag", "tag", "tart"}
	slices.Sort(words)
	rules := backtrack.Rules[string]{
		Step: func(_, to image.Point, s string) (string, bool) {
			s += string(board.At(to))
			i, _ := slices.BinarySearch(words, s)
			return s, i < len(words) && strings.HasPrefix(words[i], s)
		},
		Goal: func(_ image.Point, s string) bool {
			_, found := slices.BinarySearch(words, s)
			return found
		},
	}
	g := grid.Graph{Open: grid.FullMask(3, 3), Moves: grid.Eight}
	for p, letter := range board.All() {
		for path, err := range backtrack.Search(context.Background(), g, rules, p, string(letter), nil) {
			if err != nil {
				log.Fatal(err)
			}
			fmt.Println(path.State, path.Cells)
		}
	}
	// Unordered output:
	// grad [(0,0) (1,0) (0,1) (1,1)]
	// grid [(0,0) (1,0) (2,0) (1,1)]
	// rag [(1,0) (0,1) (0,0)]
	// rat [(1,0) (0,1) (0,2)]
	// tag [(0,2) (0,1) (0,0)]
}

// A word search that prunes its trie as it goes. Each node counts the words below it
// that are still to find, and Step turns away from a node that has none. Without that,
// this board of nearly one letter would have millions of paths to try.
func ExampleSearch_pruningATrie() {
	type trie struct {
		parent *trie
		next   [26]*trie
		word   string // that ends here, until it is found
		left   int
	}
	root := new(trie)
	for _, word := range []string{"aaaaaaaaaa", "aaaaa", "aab"} {
		t := root
		for _, c := range word {
			if t.next[c-'a'] == nil {
				t.next[c-'a'] = &trie{parent: t}
			}
			t = t.next[c-'a']
			t.left++
		}
		t.word = word
	}

	board, attempts := grid.MustParse("aaaaa\nabaaa\naaaaa\naaaaa\naaaaa"), 0
	rules := backtrack.Rules[*trie]{
		Step: func(_, to image.Point, t *trie) (*trie, bool) {
			attempts++
			t = t.next[board.At(to)-'a']
			return t, t != nil && t.left > 0
		},
		Goal: func(_ image.Point, t *trie) bool { return t.word != "" },
	}
	g := grid.Graph{Open: grid.FullMask(5, 5), Moves: grid.Eight}
	for p, c := range board.All() {
		first := root.next[c-'a']
		if first == nil || first.left == 0 {
			continue
		}
		for path, err := range backtrack.Search(context.Background(), g, rules, p, first, nil) {
			if err != nil {
				log.Fatal(err)
			}
			fmt.Println(path.State.word)
			path.State.word = ""
			for t := path.State; t != root; t = t.parent {
				t.left--
			}
		}
	}
	fmt.Println(attempts, "attempts")
	// Output:
	// aaaaa
	// aaaaaaaaaa
	// aab
	// 44 attempts
}

// The longest path from a corner that repeats no letter. The state is the set of
// letters, a bit for each.
func ExampleSearch_noLetterTwice() {
	board := grid.MustParse("ABCA\nBDAE\nCEFB")
	bit := func(p image.Point) uint { return 1 << (board.At(p) - 'A') }
	rules := backtrack.Rules[uint]{
		Step: func(_, to image.Point, used uint) (uint, bool) { return used | bit(to), used&bit(to) == 0 },
	}
	g, start, most := grid.Graph{Open: grid.FullMask(4, 3)}, image.Pt(0, 0), 0
	for path, err := range backtrack.Search(context.Background(), g, rules, start, bit(start), nil) {
		if err != nil {
			log.Fatal(err)
		}
		most = max(most, bits.OnesCount(path.State))
	}
	fmt.Println(most, "letters")
	// Output: 5 letters
}

// The most gold on one path, from any cell. Empty cells are closed, and the state
// is the gold so far.
func ExampleSearch_gold() {
	mine := grid.MustParse("1.7\n2.6\n345\n.3.\n9.8")
	gold := func(p image.Point) int { return int(mine.At(p) - '0') }
	rules := backtrack.Rules[int]{
		Step: func(_, to image.Point, sum int) (int, bool) { return sum + gold(to), true },
	}
	g := grid.Graph{Open: grid.Select(mine, '.').Invert()}
	var best backtrack.Path[int]
	for p := range g.Open.All() {
		for path, err := range backtrack.Search(context.Background(), g, rules, p, gold(p), nil) {
			if err != nil {
				log.Fatal(err)
			}
			if path.State > best.State {
				best = path
			}
		}
	}
	fmt.Println(best.State, best.Cells)
	// Output: 28 [(0,0) (0,1) (0,2) (1,2) (2,2) (2,1) (2,0)]
}
