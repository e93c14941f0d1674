package flood_test

import (
	"fmt"
	"image"
	"testing"

	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// Three of the five problems are floods. Each is timed at its judge's largest size.

// versusTextbook checks that both ways to solve a problem agree on its n cases, and times them.
func versusTextbook(b *testing.B, name string, n int, ours, textbook func(i int) int) {
	for i := range n {
		if got, want := ours(i), textbook(i); got != want {
			b.Fatalf("%s, case %d: got %d, but the textbook's search gives %d", name, i, got, want)
		}
	}
	gridtest.Time(b, name+"/by=gridsearch", func(turn int) { ours(turn % n) })
	gridtest.Time(b, name+"/by=textbook", func(turn int) { textbook(turn % n) })
}

func BenchmarkRedAndBlack(b *testing.B) {
	const side = 20
	boards, unseen := gridtest.SmallBoards(side), make([]bool, (side+2)*(side+2))
	var count func(i int) int
	count = func(i int) int {
		if !unseen[i] {
			return 0
		}
		unseen[i] = false
		return 1 + count(i-1) + count(i+1) + count(i-side-2) + count(i+side+2)
	}
	versusTextbook(b, fmt.Sprintf("%dx%[1]d", side), len(boards), func(i int) int {
		return must(flood.Reach(grid.Graph{Open: boards[i].Open}, boards[i].Start)).Count()
	}, func(i int) int {
		copy(unseen, boards[i].Rimmed)
		return count((boards[i].Start.Y+1)*(side+2) + boards[i].Start.X + 1)
	})
}

func BenchmarkCastle(b *testing.B) {
	const side = 50
	var sums [8][]grid.Walls // as the judge gives them: each wall is noted in both of its cells
	var castles [len(sums)]grid.Graph
	for i := range sums {
		drawing := grid.FullMask(2*side+1, 2*side+1)
		drawing.Paste(image.Pt(1, 1), gridtest.Noise(uint64(i), 2*side-1, 2*side-1, 0.5))
		castles[i].Walls = must(grid.WallsFromMask(drawing))
		for _, w := range castles[i].Walls.All() {
			sums[i] = append(sums[i], w)
		}
	}
	seen, offsets := make([]bool, side*side), [...]int{-1, -side, 1, side}
	var area func(walls []grid.Walls, i int) int
	area = func(walls []grid.Walls, i int) int {
		n := 1
		seen[i] = true
		for k, d := range offsets {
			if walls[i]>>k&1 == 0 && !seen[i+d] {
				n += area(walls, i+d)
			}
		}
		return n
	}
	versusTextbook(b, fmt.Sprintf("%dx%[1]d", side), len(sums), func(i int) (largest int) {
		for room := range must(flood.Label(castles[i])).All() {
			largest = max(largest, room.Area)
		}
		return largest
	}, func(i int) (largest int) {
		clear(seen)
		for cell := range seen {
			if !seen[cell] {
				largest = max(largest, area(sums[i], cell))
			}
		}
		return largest
	})
}

// The textbook's search is Kuhn's: an augmenting path from each black cell in turn.
func BenchmarkOilSkimming(b *testing.B) {
	const side, stride = 600, 603 // with an odd stride, a cell is black if its index is even
	slick, oil := gridtest.Noise(1, side, side, 0.75), make([]bool, stride*(side+2))
	for p := range slick.All() {
		oil[(p.Y+1)*stride+p.X+1] = true
	}
	partner, triedBy := make([]int, len(oil)), make([]int, len(oil))
	var augment func(black, root int) bool
	augment = func(black, root int) bool {
		for _, white := range [...]int{black - 1, black + 1, black - stride, black + stride} {
			if oil[white] && triedBy[white] != root {
				triedBy[white] = root
				if partner[white] == 0 || augment(partner[white], root) {
					partner[white] = black
					return true
				}
			}
		}
		return false
	}
	versusTextbook(b, fmt.Sprintf("%dx%[1]d", side), 1, func(int) int { return len(flood.Dominoes(slick)) }, func(int) (scoops int) {
		clear(partner)
		clear(triedBy)
		for black := 0; black < len(oil); black += 2 {
			if oil[black] && augment(black, black) {
				scoops++
			}
		}
		return scoops
	})
}
