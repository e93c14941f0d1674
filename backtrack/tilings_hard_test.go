package backtrack_test

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"runtime"
	"testing"

	"math/rand/v2"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

func rectangles(times backtrack.Times, sizes ...image.Point) (tiles []backtrack.Tile) {
	for _, size := range sizes {
		tiles = append(tiles, backtrack.Tile{Shape: grid.FullMask(size.X, size.Y), Times: times})
	}
	return tiles
}

func boardWhere(w, h int, has func(x, y int) bool) *grid.Mask {
	board := grid.NewMask(w, h)
	for p := range grid.FullMask(w, h).All() {
		board.Set(p, has(p.X, p.Y))
	}
	return board
}

// coloringJobs have no tiling, and a search alone would not prove that.
func coloringJobs() []tilingJob {
	return []tilingJob{
		{"1x4-bars-on-22x22", squareBoard(22), tilesOf(backtrack.Any, "####"), false},
		{"L-tetrominoes-on-14x14", squareBoard(14), tilesOf(backtrack.Any, "###/#.."), false},
		{"1x6-bars-on-20x21", grid.FullMask(20, 21), tilesOf(backtrack.Any, "######"), false},
		{"2x4-bricks-on-18x22", grid.FullMask(18, 22), tilesOf(backtrack.Any, "####/####"), false},
		{"1x3-bars-on-20x20-less-a-corner", without(squareBoard(20), cellAt(0, 0)), tilesOf(backtrack.Any, "###"), false},
		{"2x2-and-3x3-on-23x23", squareBoard(23), tilesOf(backtrack.Any, "##/## ###/###/###"), false},
		{"1x12-bars-on-54x54", squareBoard(54), rectangles(backtrack.Any, image.Pt(1, 12)), false},
	}
}

// restartJobs stall a search that never starts again.
func restartJobs() []tilingJob {
	return []tilingJob{
		{"3-of-each-pentomino-on-12x15", grid.FullMask(12, 15), tilesOf(backtrack.Exactly(3), pentominoShapes), true},
		{"6-of-each-pentomino-on-18x20", grid.FullMask(18, 20), tilesOf(backtrack.Exactly(6), pentominoShapes), true},
		{"Y-pentominoes-on-15x15", squareBoard(15), tilesOf(backtrack.Any, "####/.#.."), true},
		{"20-of-each-tetromino-on-20x20", squareBoard(20), tilesOf(backtrack.Exactly(20), tetrominoShapes), true},
	}
}

// largeTileJobs end with panels that fill 87% of a sheet, and do not fit if the largest go first.
func largeTileJobs() []tilingJob {
	sheet := grid.FullMask(305, 610)
	loose := rectangles(backtrack.Once, []image.Point{{150, 200}, {150, 200}, {100, 180}, {100, 180}, {75, 150}, {75, 150}, {140, 90}}...)
	tight := rectangles(backtrack.Once, []image.Point{{139, 138}, {293, 127}, {176, 137}, {176, 131}, {147, 147}, {144, 133}, {134, 138}}...)
	return []tilingJob{
		{"nine-160x160-on-480x480", squareBoard(480), rectangles(backtrack.Exactly(9), image.Pt(160, 160)), true},
		{"seven-loose-panels-on-305x610", sheet, append(loose, gaps...), true},
		{"seven-tight-panels-on-305x610", sheet, append(tight, gaps...), true},
	}
}

// A slantedBoard has this many tilings by the pentominoes.
type slantedBoard struct {
	name  string
	board *grid.Mask
	count int
}

// The boards are from David Goodger's Polyform Puzzler, whose counts leave out mirror images.
func slantedBoards() []slantedBoard {
	abs := func(n int) int { return max(n, -n) }
	return []slantedBoard{
		{"diamond", boardWhere(11, 10, func(x, y int) bool { return abs(x-5)+abs(y-5) <= 5 }), 2 * 8},
		{"chevron-1", boardWhere(11, 11, func(x, y int) bool { return x+y >= 10 && max(x, y) > 6 }), 2 * 101},
		{"chevron-2", boardWhere(11, 11, func(x, y int) bool { return abs(x-y) <= 7 && max(x, y) > 6 }), 2 * 82},
		{"trapezoid", boardWhere(11, 11, func(x, y int) bool { return x+y >= 10 && x+y < 18 }), 2 * 140},
		{"triangle", boardWhere(15, 8, func(x, y int) bool { return y <= x && y < 15-x && (x != 7 || y < 1 || y > 4) }), 2 * 8},
	}
}

// fourRooms returns four rooms of a size, two by two, with walls one cell thick.
func fourRooms(w, h int) *grid.Mask {
	return without(grid.FullMask(2*w+1, 2*h+1), image.Rect(w, 0, w+1, 2*h+1), image.Rect(0, h, 2*w+1, h+1))
}

// wantNoTiling asks all three calls, each within the given looks at its context.
func wantNoTiling(t *testing.T, name string, looks int64, board *grid.Mask, tiles []backtrack.Tile) {
	t.Helper()
	wantCount(t, name, 0)(backtrack.CountTilings(newFuseContext(t.Context(), looks), board, tiles, nil))
	if _, err := backtrack.FindTiling(newFuseContext(t.Context(), looks), board, tiles, nil); !errors.Is(err, backtrack.ErrNoSolution) {
		t.Errorf("%s: FindTiling gives %v", name, err)
	}
	for laid, err := range backtrack.Tilings(newFuseContext(t.Context(), looks), board, tiles, nil) {
		t.Errorf("%s: Tilings gives %v, %v", name, laid, err)
		break
	}
}

func TestColoringsRefute(t *testing.T) {
	jobs := append(coloringJobs(),
		tilingJob{name: "an odd number of Ts", board: squareBoard(50), tiles: tilesOf(backtrack.Any, "###/.#.")},
		tilingJob{name: "one T among others", board: squareBoard(50), tiles: append(tilesOf(backtrack.Once, "###/.#."), tilesOf(backtrack.Any, "## ###/#..")...)})
	for _, job := range jobs {
		wantNoTiling(t, job.name, 100_000, job.board, job.tiles)
	}
}

func TestRoomsAreRefutedAlone(t *testing.T) {
	tied := tilesOf(backtrack.Times{Min: 100, Max: 1000}, "## ####")
	wantNoTiling(t, "odd rooms", 2000, fourRooms(21, 21), tied)
	wantNoTiling(t, "a walled-in cell", 2000, without(squareBoard(40), cellAt(38, 39), cellAt(39, 38)), tilesOf(backtrack.Any, "## ###"))
	wantNoTiling(t, "rooms of the wrong colors", 5000, fourRooms(22, 22), tilesOf(backtrack.Any, "####"))

	// The corridor joins the rooms, but no tile can lie in it.
	door := without(grid.FullMask(61, 30), image.Rect(30, 1, 31, 30), cellAt(60, 29))
	wantNoTiling(t, "a narrow door", 2000, door, tilesOf(backtrack.Any, "##/## ###/###/###"))
}

// Taken as one board, these rooms would have the product of their states.
func TestRoomsMultiply(t *testing.T) {
	board, want := grid.NewMask(60, 60), big.NewInt(1)
	for _, r := range []image.Rectangle{
		image.Rect(0, 0, 10, 10), image.Rect(11, 0, 21, 10), image.Rect(22, 0, 30, 11), image.Rect(31, 0, 40, 10), image.Rect(0, 12, 50, 16), image.Rect(56, 0, 60, 60),
	} {
		board.Fill(r, true)
		want.Mul(want, dominoesByProfile(min(r.Dx(), r.Dy()), max(r.Dx(), r.Dy())))
	}
	for _, times := range []backtrack.Times{backtrack.Any, backtrack.Exactly(board.Count() / 2)} {
		if got, err := backtrack.CountTilings(newFuseContext(t.Context(), 5000), board, tilesOf(times, "##"), nil); err != nil || got.Cmp(want) != 0 {
			t.Errorf("%v: got %v, %v; want %v", times, got, err, want)
		}
	}
	// The pentominoes are counted, but fit in only one room.
	board = without(grid.FullMask(20, 8), image.Rect(0, 3, 20, 7), image.Rect(1, 7, 20, 8))
	wantCount(t, "a room for each tile", 8)(backtrack.CountTilings(t.Context(), board, append(tilesOf(backtrack.Any, "#"), pentominoes...), nil))
}

// Each job runs past its fuse if the search that it names is left out of the race.
func TestEachSearchIsNeeded(t *testing.T) {
	for _, c := range []struct {
		search string
		job    tilingJob
	}{
		{"the walk, for its colorings", coloringJobs()[0]},
		{"bands", tilingJob{"Ts in four rooms", fourRooms(32, 36), tilesOf(backtrack.Any, "###/.#."), true}},
		{"Algorithm X", restartJobs()[1]},
		{"boxes", largeTileJobs()[2]},
	}[:max(gridtest.Fewer(4), 2)] {
		if err := c.job.check(newFuseContext(t.Context(), 100_000)); err != nil {
			t.Errorf("%s, which needs %s: %v", c.job.name, c.search, err)
		}
	}
}

// These calls go past the head start, so they spend on rooms, colorings, races and forecasts.
func TestHardTilingsKeepTheirOptions(t *testing.T) {
	speckled := gridtest.Noise(1, 60, 60, 0.4)
	panels := append(rectangles(backtrack.Once, []image.Point{{28, 27}, {58, 25}, {35, 27}, {35, 26}, {29, 29}, {29, 26}, {27, 27}}...), gaps...)
	for _, c := range []engineCall{
		tilingCall("many rooms", speckled, tilesOf(backtrack.Any, "# ##")),
		tilingCall("colorings", squareBoard(22), tilesOf(backtrack.Any, "####")),
		findTilingCall("rooms", fourRooms(20, 24), tilesOf(backtrack.Any, "###/.#.")),
		findTilingCall("boxes", grid.FullMask(61, 122), panels),
	}[:gridtest.Fewer(4)] {
		t.Run(c.name, func(t *testing.T) {
			var looks int64
			answer, err := c.call(watchedContext{t.Context(), func() { looks++ }}, &backtrack.Options{Workers: 1})
			if err != nil {
				t.Fatal(err)
			}
			wantCancellation(t, c, looks)
			wantBudgetKept(t, c, answer())
		})
	}
}

func TestFindTilingStartsAgain(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for _, job := range restartJobs() {
		if err := job.check(newFuseContext(t.Context(), 500_000)); err != nil {
			t.Errorf("%s: %v", job.name, err)
		}
	}
}

func magnified(m *grid.Mask, by int) *grid.Mask {
	return boardWhere(by*m.Bounds().Dx(), by*m.Bounds().Dy(), func(x, y int) bool { return m.Has(image.Pt(x/by, y/by)) })
}

func TestTilingsByLargeTiles(t *testing.T) {
	for seed := range uint64(gridtest.Fewer(200)) {
		// Magnifying a problem changes no count, since each tile must lie on the first free cell.
		rng := rand.New(rand.NewPCG(seed, 0))
		board, by := gridtest.Noise(seed, 5, 3, 0.9), []int{4, 5, 8, 9, 13}[seed%5]
		tiles, want := append(tilesOf(backtrack.Times{Max: 2}, "# #.#"), tilesOf(backtrack.Any, "##/#. ###/#.#")...), 0
		plainTilings(board, tiles, 1<<30, func([]backtrack.Placed) { want++ })
		for i := range tiles {
			tiles[i].Shape = magnified(tiles[i].Shape, by)
		}
		wantLargeTilings(t, seed, magnified(board, by), tiles, want)

		// One ragged tile among gaps has a tiling for each of its places.
		tile := backtrack.Tile{Shape: gridtest.Noise(seed, 8+rng.IntN(3), 9, 0.85), Times: backtrack.Once}
		board, want = gridtest.Noise(rng.Uint64(), 9+rng.IntN(3), 10+rng.IntN(3), 0.99), 0
		for _, shape := range orientations(tile) {
			for anchor := range board.All() {
				want += min(len(layOn(board, anchor, shape)), 1)
			}
		}
		wantLargeTilings(t, seed, board, []backtrack.Tile{tile, gaps[0]}, want)
	}
}

func wantLargeTilings(t *testing.T, seed uint64, board *grid.Mask, tiles []backtrack.Tile, want int) {
	t.Helper()
	wantCount(t, fmt.Sprint("seed ", seed), want)(backtrack.CountTilings(t.Context(), board, tiles, nil))
	got := 0
	for laid, err := range backtrack.Tilings(t.Context(), board, tiles, nil) {
		if err == nil && got == 0 {
			err = checkTiling(board, tiles, laid)
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got++
	}
	if got != want {
		t.Errorf("seed %d: Tilings gives %d, want %d", seed, got, want)
	}
}

// The fuse ends a call whose work is the board's area times a tile's.
func TestLargeTilesCostLittle(t *testing.T) {
	jobs := largeTileJobs()
	wantCount(t, jobs[0].name, 1)(backtrack.CountTilings(newFuseContext(t.Context(), 10_000), jobs[0].board, jobs[0].tiles, nil))
	for _, job := range jobs[:gridtest.Fewer(3)] {
		if _, err := backtrack.FindTiling(newFuseContext(t.Context(), 50_000), job.board, job.tiles, nil); err != nil {
			t.Errorf("%s: %v", job.name, err)
		}
	}
}

// The fuse is too short for the levels alone on the diamond and the chevrons.
func TestCountTilingsOfSlantedBoards(t *testing.T) {
	gridtest.SkipIfShort(t)
	boards := slantedBoards()
	if testing.Short() {
		boards = boards[1:2]
	}
	for _, s := range boards {
		wantCount(t, s.name, s.count)(backtrack.CountTilings(newFuseContext(t.Context(), 40_000), s.board, pentominoes, nil))
	}
}

func TestCountTilingsOutOfReach(t *testing.T) {
	gridtest.SkipIfShort(t)
	tetrominoes := tilesOf(backtrack.Any, tetrominoShapes)
	for _, c := range []struct {
		name          string
		board         *grid.Mask
		tiles         []backtrack.Tile
		memory, takes int64
	}{
		{"foreseen", squareBoard(30), tetrominoes, 256 << 20, 32 << 20},
		{"the default budget", squareBoard(30), tetrominoes, 0, 128 << 20},
		{"a walk does not end", squareBoard(20), dominoes, 1 << 20, 2 << 20},
	}[:gridtest.Fewer(3)] {
		var err error
		took := bytesTaken(func() {
			_, err = backtrack.CountTilings(newFuseContext(t.Context(), 200_000), c.board, c.tiles, &backtrack.Options{MaxMemory: c.memory})
		})
		if !errors.Is(err, backtrack.ErrTooLarge) || took > c.takes {
			t.Errorf("%s: got the error %v after taking %d bytes", c.name, err, took)
		}
	}
}

// One worker needs nearly all of 4 MiB, and 32 MiB feeds several.
func TestCountTilingsOnMoreWorkers(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	want := dominoesByProfile(18, 18)
	for _, opt := range []backtrack.Options{{Workers: 1, MaxMemory: 4 << 20}, {Workers: 8, MaxMemory: 4 << 20}, {Workers: 8, MaxMemory: 32 << 20}} {
		if got, err := backtrack.CountTilings(newFuseContext(t.Context(), 1_000_000), squareBoard(18), dominoes, &opt); err != nil || got.Cmp(want) != 0 {
			t.Errorf("%d workers in %d bytes: got %v, %v", opt.Workers, opt.MaxMemory, got, err)
		}
	}
}
