package backtrack_test

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"slices"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func BenchmarkCountTilings(b *testing.B) {
	boxes, sizes := []image.Point{{3, 20}}, []image.Point{{16, 16}}
	if gridtest.Slow() {
		boxes, sizes = append(boxes, image.Pt(6, 10)), append(sizes, []image.Point{{4, 4}, {14, 14}, {20, 20}, {10, 1000}}...)
	}
	for _, size := range boxes {
		board := grid.FullMask(size.X, size.Y)
		call := tilingCall(fmt.Sprintf("pentominoes-on-%dx%d", size.X, size.Y), board, pentominoes)
		benchmarkCount(b, call, "dancing-links", byLinks(tilingCover(board, pentominoes)))
	}
	for _, size := range sizes {
		call := tilingCall(fmt.Sprintf("dominoes-on-%dx%d", size.X, size.Y), grid.FullMask(size.X, size.Y), dominoes)
		benchmarkCount(b, call, "profile-arrays", func() *big.Int { return dominoesByProfile(size.X, size.Y) })
	}
	timeCall(b, "dominoes-in-four-14x14-rooms", tilingCall("", fourRooms(14, 14), dominoes), 1)
	if gridtest.Slow() {
		// Each room lacks another domino of its first row, so that no two are alike.
		unlike := without(fourRooms(14, 14), image.Rect(0, 0, 2, 1), image.Rect(17, 0, 19, 1), image.Rect(4, 15, 6, 16), image.Rect(21, 15, 23, 16))
		timeCall(b, "dominoes-in-four-unlike-rooms", tilingCall("", unlike, dominoes), 1)
		squares := largeTileJobs()[0]
		timeCall(b, squares.name, tilingCall("", squares.board, squares.tiles), 1)
	}
}

// BenchmarkCountSlanted counts the tilings by the pentominoes, and the same as exact covers.
func BenchmarkCountSlanted(b *testing.B) {
	for _, s := range slantedBoards() {
		timeCall(b, s.name+"/by=CountTilings", tilingCall("", s.board, pentominoes), 1)
		timeCall(b, s.name+"/by=CountCovers", coverCall("", tilingCover(s.board, pentominoes)), 1)
		if !gridtest.Slow() {
			break
		}
	}
}

func BenchmarkCountTilingsRefusal(b *testing.B) {
	refuse := func(name string, board *grid.Mask, tiles []backtrack.Tile) {
		gridtest.Time(b, name, func(int) {
			if _, err := backtrack.CountTilings(b.Context(), board, tiles, &backtrack.Options{Workers: 1}); !errors.Is(err, backtrack.ErrTooLarge) {
				b.Errorf("got the error %v, want ErrTooLarge", err)
			}
		})
	}
	refuse("tetrominoes-on-30x30", squareBoard(30), tilesOf(backtrack.Any, tetrominoShapes))
	if gridtest.Slow() {
		refuse("dominoes-on-40x40", squareBoard(40), dominoes)
	}
}

func BenchmarkFindTiling(b *testing.B) {
	find := func(name string, jobs ...tilingJob) {
		gridtest.Time(b, name, func(turn int) {
			job := jobs[turn%len(jobs)]
			if _, err := backtrack.FindTiling(b.Context(), job.board, job.tiles, nil); job.exists && err != nil || !job.exists && !errors.Is(err, backtrack.ErrNoSolution) {
				b.Errorf("%s: %v", job.name, err)
			}
		})
	}
	find("calendar-puzzle", calendarJobs()...)
	jobs := []tilingJob{coloringJobs()[0], restartJobs()[1], largeTileJobs()[1]}
	if gridtest.Slow() {
		find("200-shapes-with-gaps", packingJobs()...)
		jobs = slices.Concat(coloringJobs(), restartJobs(), largeTileJobs())
	}
	for _, job := range jobs {
		find(job.name, job)
	}
}
