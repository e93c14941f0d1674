package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/flood"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// tilesOf takes shapes with a blank between them, and a slash between their rows.
func tilesOf(times backtrack.Times, shapes string) (tiles []backtrack.Tile) {
	for _, shape := range strings.Fields(shapes) {
		tiles = append(tiles, backtrack.Tile{Shape: grid.Select(grid.MustParse(strings.ReplaceAll(shape, "/", "\n")), '#'), Times: times})
	}
	return tiles
}

const (
	tetrominoShapes = "#### ##/## ###/.#. ###/#.. .##/##."
	pentominoShapes = ".##/##./.#. ##### ####/#... ###./..## ###/##. ###/.#./.#. ###/#.# ###/#../#.. #../##./.## .#./###/.#. ####/.#.. ##./.#./.##"
)

var (
	pentominoes = tilesOf(backtrack.Once, pentominoShapes)
	dominoes    = tilesOf(backtrack.Any, "##")
	gaps        = tilesOf(backtrack.Any, "#")
)

func without(m *grid.Mask, holes ...image.Rectangle) *grid.Mask {
	for _, r := range holes {
		m.Fill(r, false)
	}
	return m
}

func cellAt(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1) }

func spelled(laid []backtrack.Placed) string {
	return fmt.Sprint(slices.SortedFunc(slices.Values(laid), func(a, b backtrack.Placed) int { return readingOrder(a.Cells[0], b.Cells[0]) }))
}

// wantTilings compares all three calls with the plain recursion, unless that takes too long.
func wantTilings(ctx context.Context, t rapid.TB, board *grid.Mask, tiles []backtrack.Tile) {
	t.Helper()
	want := map[string]bool{}
	if !plainTilings(board, tiles, 3000, func(laid []backtrack.Placed) { want[spelled(laid)] = true }) {
		return
	}
	wantCount(t, "CountTilings", len(want))(backtrack.CountTilings(ctx, board, tiles, nil))
	if found, err := backtrack.FindTiling(ctx, board, tiles, nil); len(want) == 0 && !errors.Is(err, backtrack.ErrNoSolution) || len(want) > 0 && (err != nil || !want[spelled(found)]) {
		t.Fatalf("FindTiling gives %v, %v; there are %d tilings", found, err, len(want))
	}
	for laid, err := range backtrack.Tilings(ctx, board, tiles, nil) {
		if err != nil || !want[spelled(laid)] {
			t.Fatalf("Tilings gives %v, %v, which is wrong or a repeat", laid, err)
		}
		delete(want, spelled(laid))
	}
	if len(want) > 0 {
		t.Fatalf("Tilings has missed %v", want)
	}
}

func drawTiles(t *rapid.T) (tiles []backtrack.Tile) {
	for range rapid.IntRange(0, 4).Draw(t, "tiles") {
		tile := backtrack.Tile{Shape: grid.NewMask(4, 3), Times: drawTimes(t)}
		for range rapid.IntRange(1, 4).Draw(t, "area") {
			tile.Shape.Set(image.Pt(rapid.IntRange(1, 3).Draw(t, "x"), rapid.IntRange(0, 2).Draw(t, "y")), true)
		}
		tile.OneSided, tile.Fixed = rapid.Bool().Draw(t, "one-sided"), rapid.IntRange(0, 4).Draw(t, "fixed") == 4
		tiles = append(tiles, tile)
	}
	return append(tiles, tilesOf(drawTimes(t), rapid.SampledFrom([]string{"#", "# ##", "##", "##/#. #", ""}).Draw(t, "small"))...)
}

func TestTilingsAgainstPlainRecursion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 8 {
			board := gridtest.Mask(t, rapid.IntRange(0, 5).Draw(t, "w"), rapid.IntRange(0, 4).Draw(t, "h"))
			wantTilings(t.Context(), t, board, drawTiles(t))
		}
	})
}

// The board is a few small islands on a large grid, so that a frontier spans several words and has long gaps.
func TestTilingsOfIslands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.SampledFrom([]int{29, 31, 32, 33, 61, 63, 64, 65, 130}).Draw(t, "side")
		board := grid.NewMask(side, side)
		for _, corner := range []image.Point{{side - 2, 0}, {0, rapid.IntRange(0, side-3).Draw(t, "y")}, {side - 3, side - 3}} {
			board.Paste(corner, gridtest.Mask(t, 3, 3))
		}
		wantTilings(t.Context(), t, board, drawTiles(t))
	})
}

// Each board has some symmetry, and the first tile is used once.
func TestCountTilingsUnderEachSymmetry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := rapid.IntRange(3, 5).Draw(t, "w")
		board := gridtest.Noise(rapid.Uint64().Draw(t, "seed"), w, rapid.IntRange(w-1, w).Draw(t, "h"), 0.93)
		for _, s := range rapid.SliceOfN(rapid.IntRange(1, 7), 1, 2).Draw(t, "symmetries") {
			for range 3 {
				twin := board.Rotate(s)
				if s >= 4 {
					twin = twin.Mirror()
				}
				if twin.Bounds() == board.Bounds() {
					board = board.And(twin)
				}
			}
		}
		tiles := append(drawTiles(t), dominoes...)
		tiles[0].Times = backtrack.Once
		tiles = append(tiles, tilesOf(backtrack.Optional, "#")...)
		ctx := newFuseContext(t.Context(), 1000)
		if want, err := backtrack.CountCovers(ctx, tilingCover(board, tiles), &backtrack.Options{Workers: 1}); err == nil {
			wantCount(t, "CountTilings", int(want.Int64()))(backtrack.CountTilings(t.Context(), board, tiles, nil))
		}
	})
}

// Thirty tiles with 240 orientations fill several words of a set, and of counters.
func TestTilingsByManyTiles(t *testing.T) {
	tiles := slices.Concat(gaps, slices.Repeat(tilesOf(backtrack.Times{Max: 2}, "###/#.."), 30))
	tiles[0].Times, tiles[30].Times = backtrack.Exactly(3), backtrack.Once
	want := 0
	plainTilings(grid.FullMask(3, 5), tiles[:3], math.MaxInt, func(laid []backtrack.Placed) {
		if slices.Equal(tilesIn(laid), []int{0, 0, 0, 1, 1, 2}) {
			want += 29 * 29 // the last tile takes the place of 2, and any of the others that of each 1
		}
	})
	wantCount(t, "CountTilings", want)(backtrack.CountTilings(t.Context(), grid.FullMask(3, 5), tiles, nil))
}

func tilesIn(laid []backtrack.Placed) (tiles []int) {
	for _, piece := range laid {
		tiles = append(tiles, piece.Tile)
	}
	slices.Sort(tiles)
	return tiles
}

func TestKnownTilings(t *testing.T) {
	oneSided := slices.Concat(tilesOf(backtrack.Exactly(2), "#### ##/## ###/.#."), tilesOf(backtrack.Once, "###/#.. ###/..# .##/##. ##./.##"))
	for i := range oneSided {
		oneSided[i].OneSided = true
	}
	for _, c := range []struct {
		name  string
		board *grid.Mask
		tiles []backtrack.Tile
		want  int
	}{
		{"pentominoes on 20x3", grid.FullMask(20, 3), pentominoes, 8},
		{"pentominoes round a hole", without(squareBoard(8), image.Rect(3, 3, 5, 5)), pentominoes, 520},
		{"dominoes", squareBoard(8), dominoes, 12_988_816},
		{"one-sided tetrominoes", grid.FullMask(5, 8), oneSided, 740},
		{"free tetrominoes", grid.FullMask(5, 8), tilesOf(backtrack.Exactly(2), tetrominoShapes), 3106},
		{"trominoes with gaps", squareBoard(3), append(tilesOf(backtrack.Exactly(2), "##/#."), gaps...), 22},
		{"no monominoes", squareBoard(4), append(tilesOf(backtrack.Exactly(0), "#"), dominoes...), 36},
		{"no cells", grid.NewMask(3, 3), dominoes, 1},
		{"no tiles", squareBoard(1), nil, 0},
	} {
		wantCount(t, c.name, c.want)(backtrack.CountTilings(t.Context(), c.board, c.tiles, nil))
	}

	if !testing.Short() {
		wantCount(t, "pentominoes on 6x10", 9356)(backtrack.CountTilings(t.Context(), grid.FullMask(6, 10), pentominoes, nil))
	}

	// A box that a pentomino fills has it in each orientation of that size.
	total := 0
	for _, tile := range pentominoes {
		boxes := map[image.Rectangle]bool{tile.Shape.Bounds(): true, tile.Shape.Transpose().Bounds(): true}
		for box := range boxes {
			n, err := backtrack.CountTilings(t.Context(), grid.FullMask(box.Dx(), box.Dy()), append(slices.Clone(gaps), tile), nil)
			if err != nil {
				t.Fatal(err)
			}
			total += int(n.Int64())
		}
	}
	if total != 63 {
		t.Errorf("the pentominoes have %d orientations, want 63", total)
	}
}

// dominoesByProfile is the textbook's broken-profile count, with an array for each cell.
func dominoesByProfile(w, h int) *big.Int {
	ways, next := make([]big.Int, 1<<w), make([]big.Int, 1<<w)
	ways[0].SetInt64(1)
	for cell := range w * h {
		for covered := range ways {
			add := func(to int) { next[to].Add(&next[to], &ways[covered]) }
			switch {
			case ways[covered].Sign() == 0:
			case covered&1 != 0:
				add(covered >> 1)
			case covered&2 == 0 && cell%w < w-1:
				add(covered>>1 | 1)
				fallthrough
			default:
				add(covered>>1 | 1<<(w-1))
			}
			ways[covered].SetInt64(0)
		}
		ways, next = next, ways
	}
	return &ways[0]
}

// The sizes cross the growth of limbs and blocks, and the levels that are sharded and shared.
func TestDominoesOnEveryRectangle(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	sizes, side := []image.Point{{2, 9000}, {4, 3000}, {8, 201}, {15, 16}}, 11
	if testing.Short() {
		sizes, side = []image.Point{{8, 41}}, 6
	}
	for p := range squareBoard(side).All() {
		sizes = append(sizes, p.Add(image.Pt(1, 1)))
	}
	for _, size := range sizes {
		if got, err := backtrack.CountTilings(t.Context(), grid.FullMask(size.X, size.Y), dominoes, nil); err != nil || got.Cmp(dominoesByProfile(size.X, size.Y)) != 0 {
			t.Errorf("%v: got %v, %v", size, got, err)
		}
	}
}

func TestCountTilingsGoesOnInLittleMemory(t *testing.T) {
	for limit := int64(48 << 10); limit < 2<<20; limit *= 3 {
		if testing.Short() && limit < 256<<10 {
			continue
		}
		var count *big.Int
		var err error
		took := bytesTaken(func() {
			count, err = backtrack.CountTilings(t.Context(), grid.FullMask(4, 15), pentominoes, &backtrack.Options{MaxMemory: limit})
		})
		wantCount(t, fmt.Sprint(limit, " bytes"), 4*368)(count, err)
		if took > limit+limit/8+8<<10 {
			t.Errorf("allocated %d bytes of %d allowed", took, limit)
		}
	}
}

// The fuse allows the work of setting up, and no search of boards so wide.
func TestTilingsAreRefutedAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		board *grid.Mask
		tiles []backtrack.Tile
	}{
		"the colors of corners": {without(squareBoard(50), cellAt(0, 0), cellAt(49, 49)), dominoes},
		"an odd area":           {squareBoard(51), tilesOf(backtrack.Any, "## ###/#..")},
		"more tile than board":  {squareBoard(50), append(tilesOf(backtrack.Exactly(501), "###/#.#"), gaps...)},
		"a count past an int":   {squareBoard(50), tilesOf(backtrack.Exactly(math.MaxInt), "## ###")},
		"more board than tile":  {squareBoard(50), tilesOf(backtrack.Times{Max: 400}, "## ####")},
		"too few gaps":          {without(squareBoard(50), cellAt(0, 0), cellAt(2, 0), cellAt(4, 0), cellAt(6, 0)), append(tilesOf(backtrack.Times{Max: 3}, "#"), dominoes...)},
		"a tile too long":       {squareBoard(50), append(tilesOf(backtrack.Once, strings.Repeat("#", 51)), gaps...)},
		"a tile with no place":  {gridtest.Checkerboard(50, 50), append(tilesOf(backtrack.Once, "##"), tilesOf(backtrack.Any, "# #./.#")...)},
	} {
		wantNoTiling(t, name, 100, c.board, c.tiles)
	}
}

// The board ends in two cells that share their one neighbor, and a walk that forgot
// its dead ends would try 10¹¹⁴ ways to get there. No coloring shows it.
func TestTilingsRememberDeadEnds(t *testing.T) {
	board := without(grid.FullMask(4, 256), cellAt(0, 254), image.Rect(2, 254, 4, 255), cellAt(3, 255), cellAt(0, 241), cellAt(3, 246))
	for laid, err := range backtrack.Tilings(newFuseContext(t.Context(), 10_000), board, dominoes, nil) {
		t.Errorf("got %v, %v", laid, err)
	}
}

// A tilingJob is a board that FindTiling must settle in little work.
type tilingJob struct {
	name   string
	board  *grid.Mask
	tiles  []backtrack.Tile
	exists bool
}

// packingJobs have 200 shapes of six kinds, whose boxes just fit.
func packingJobs() (jobs []tilingJob) {
	for i, shapes := range []string{
		"###/##./##. ###/##./.## .##/###/##. ##./###/##. ###/#../### ###/.#./###",
		"###/#.#/### .#./###/.#. #.#/.#./#.# ###/###/### #.#/###/#.# ##./###/.##",
		"###/###/##. ###/###/#.# ###/###/.#. .##/###/##. ###/#.#/### #.#/###/#.#",
	} {
		tiles := tilesOf(backtrack.Exactly(33), shapes)
		tiles[0].Times = backtrack.Exactly(35)
		for _, size := range []image.Point{{30, 60}, {3, 600}, {77, 26}} {
			jobs = append(jobs, tilingJob{fmt.Sprint("packing-", i, "-", size.X), grid.FullMask(size.X, size.Y), append(tiles, gaps...), true})
		}
	}
	return jobs
}

// calendarJobs leave a month and a day open, on the board of the puzzle A-Puzzle-A-Day.
func calendarJobs() (jobs []tilingJob) {
	tiles := tilesOf(backtrack.Once, "###/### ####/#... ###./..## ###/##. ###/#.# ###/#../#.. ####/.#.. ##./.#./.##")
	for date := range 12 * 31 {
		month, day := date/31, date%31
		board := without(squareBoard(7), image.Rect(6, 0, 7, 2), image.Rect(3, 6, 7, 7), cellAt(month%6, month/6), cellAt(day%7, 2+day/7))
		jobs = append(jobs, tilingJob{fmt.Sprint("calendar-", month+1, "-", day+1), board, tiles, true})
	}
	return jobs
}

func regularTilingJobs() (jobs []tilingJob) {
	for _, n := range []int{4, 8, 12, 32, 40, 64} {
		add := func(name string, board *grid.Mask, shapes string) {
			jobs = append(jobs, tilingJob{fmt.Sprint(name, "-", n), board, tilesOf(backtrack.Any, shapes), true})
		}
		add("T", squareBoard(n), "###/.#.")
		add("L", squareBoard(n), "###/#..")
		add("tetrominoes", squareBoard(n+2), tetrominoShapes)
		add("pentominoes", grid.FullMask(n, n/4*5), pentominoShapes)
		jobs = append(jobs,
			tilingJob{fmt.Sprint("counted-T-", n), squareBoard(n), tilesOf(backtrack.Exactly(n*n/4), "###/.#."), true},
			tilingJob{fmt.Sprint("counted-tetrominoes-", n), grid.FullMask(n, 10), tilesOf(backtrack.Exactly(n/2), tetrominoShapes), true})
		if n%3 != 0 {
			add("trominoes", without(squareBoard(n), cellAt(n/3, n/2)), "##/#.")
		}
		board := without(squareBoard(n), cellAt(1, 1), cellAt(n-2, n-3))
		jobs = append(jobs, tilingJob{fmt.Sprint("dominoes-", n), board, dominoes, 2*len(flood.Dominoes(board)) == board.Count()})
		walled := without(squareBoard(n+2), cellAt(n, n+1), cellAt(n+1, n), cellAt(n, 0), cellAt(0, 0), cellAt(2, 0), cellAt(4, 0))
		jobs = append(jobs, tilingJob{fmt.Sprint("walled-in-", n), walled, tilesOf(backtrack.Any, "## ###"), false})
	}
	return jobs
}

func (job tilingJob) check(ctx context.Context) error {
	laid, err := backtrack.FindTiling(ctx, job.board, job.tiles, nil)
	switch {
	case !job.exists && errors.Is(err, backtrack.ErrNoSolution):
		return nil
	case err != nil:
		return err
	}
	return checkTiling(job.board, job.tiles, laid)
}

func TestFindTilingDoesNotStall(t *testing.T) {
	for i, job := range slices.Concat(packingJobs(), calendarJobs(), regularTilingJobs()) {
		if testing.Short() && i%20 != 0 {
			continue
		}
		if err := job.check(newFuseContext(t.Context(), 100_000)); err != nil {
			t.Errorf("%s: %v", job.name, err)
		}
	}
}

func TestTilingErrors(t *testing.T) {
	for want, tile := range map[string]backtrack.Tile{
		"tiles[1].Shape has no cell":            {Times: backtrack.Once},
		"tiles[1].Shape has no":                 {Shape: grid.NewMask(2, 2)},
		"tiles[1].Times: not set":               {Shape: grid.FullMask(2, 1)},
		"tiles[1].Times: Min is 3 and Max is 2": {Shape: squareBoard(1), Times: backtrack.Times{Min: 3, Max: 2}},
	} {
		tiles := []backtrack.Tile{gaps[0], tile}
		for _, err := range []error{
			lastError(backtrack.Tilings(t.Context(), squareBoard(2), tiles, nil)),
			errorOnly(backtrack.FindTiling(t.Context(), squareBoard(2), tiles, nil)),
			errorOnly(backtrack.CountTilings(t.Context(), squareBoard(2), tiles, nil)),
		} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v, want %q", err, want)
			}
		}
	}
	if _, err := backtrack.CountTilings(t.Context(), nil, dominoes, nil); !errors.Is(err, grid.ErrInvalidGraph) {
		t.Errorf("a nil board gives %v", err)
	}
}

func tilingCall(name string, board *grid.Mask, tiles []backtrack.Tile) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		return printed(backtrack.CountTilings(ctx, board, tiles, opt))
	}}
}

func findTilingCall(name string, board *grid.Mask, tiles []backtrack.Tile) engineCall {
	return engineCall{name, func(ctx context.Context, opt *backtrack.Options) (func() string, error) {
		laid, err := backtrack.FindTiling(ctx, board, tiles, opt)
		return func() string { return fmt.Sprint(checkTiling(board, tiles, laid)) }, err
	}}
}
