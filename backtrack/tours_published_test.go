package backtrack_test

import (
	"context"
	"fmt"
	"image"
	"math/big"
	"slices"
	"testing"

	"example.com/gridsearch.git/backtrack"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// A publishedCount is a value from the On-Line Encyclopedia of Integer Sequences.
type publishedCount struct {
	w, h int
	want string
}

// A boardCounter counts something on a full board.
type boardCounter func(context.Context, grid.Graph, *backtrack.Options) (*big.Int, error)

func checkPublishedCounts(t *testing.T, moves grid.Neighborhood, count boardCounter, quick, long []publishedCount) {
	for i, c := range slices.Concat(quick, long) {
		t.Run(fmt.Sprintf("%dx%d", c.w, c.h), func(t *testing.T) {
			opt := new(backtrack.Options)
			if i >= len(quick) {
				gridtest.SkipUnlessSlow(t)
				if c.w*c.h > 64 {
					opt.MaxMemory = 18 << 30
				}
			}
			if got, err := count(t.Context(), fullBoard(c.w, c.h, moves), opt); err != nil || got.String() != c.want {
				t.Errorf("got %v, %v; want %s", got, err, c.want)
			}
		})
	}
}

// A startClass is a start, and the number that a rectangle's symmetries make of it.
type startClass struct {
	at     image.Point
	images int
}

// distinctStarts returns one start of each class on a w×h rectangle.
func distinctStarts(w, h int) []startClass {
	var starts []startClass
	for p := range grid.FullMask(w, h).All() {
		p = image.Pt(min(p.X, w-1-p.X), min(p.Y, h-1-p.Y))
		if w == h && p.X < p.Y {
			p.X, p.Y = p.Y, p.X
		}
		if i := slices.IndexFunc(starts, func(s startClass) bool { return s.at == p }); i >= 0 {
			starts[i].images++
		} else {
			starts = append(starts, startClass{p, 1})
		}
	}
	return starts
}

func directedTours(ctx context.Context, g grid.Graph, opt *backtrack.Options) (*big.Int, error) {
	total := new(big.Int)
	for _, s := range distinctStarts(g.Bounds().Dx(), g.Bounds().Dy()) {
		n, err := backtrack.CountTours(ctx, g, s.at, opt)
		if err != nil {
			return nil, err
		}
		total.Add(total, n.Mul(n, big.NewInt(int64(s.images))))
	}
	return total, nil
}

func undirectedTours(ctx context.Context, g grid.Graph, opt *backtrack.Options) (*big.Int, error) {
	n, err := directedTours(ctx, g, opt)
	if err == nil && n.Bit(0) == 0 {
		n.Rsh(n, 1)
	}
	return n, err
}

func cornerPaths(ctx context.Context, g grid.Graph, opt *backtrack.Options) (*big.Int, error) {
	return backtrack.CountPaths(ctx, g, image.Point{}, farCorner(g), opt)
}

// OEIS A165134, A118067, A306282.
func TestPublishedDirectedTours(t *testing.T) {
	gridtest.SkipIfShort(t)
	checkPublishedCounts(t, grid.Knight, directedTours, []publishedCount{
		{1, 1, "1"}, {2, 2, "0"}, {3, 3, "0"}, {4, 4, "0"}, {5, 5, "1728"}, {6, 6, "6637920"}, {4, 3, "16"},
		{5, 3, "0"}, {6, 3, "0"}, {7, 3, "104"}, {8, 3, "792"}, {9, 3, "1120"}, {10, 3, "6096"},
		{11, 3, "21344"}, {12, 3, "114496"}, {5, 4, "164"}, {6, 4, "1488"}, {7, 4, "12756"}, {8, 4, "62176"},
		{6, 5, "37568"}, {7, 5, "1245736"},
	}, []publishedCount{
		{7, 7, "165575218320"}, {8, 8, "19591828170979904"}, {28, 3, "58641619298000"}, {8, 5, "36122108"}, {7, 6, "779938932"},
	})
}

// OEIS A169696, A079137, A083386, A306281, A306283, A389760.
func TestPublishedUndirectedTours(t *testing.T) {
	gridtest.SkipIfShort(t)
	checkPublishedCounts(t, grid.Knight, undirectedTours, []publishedCount{
		{8, 3, "396"}, {9, 3, "560"}, {10, 3, "3048"}, {5, 4, "82"}, {6, 4, "744"}, {7, 4, "6378"},
		{8, 4, "31088"}, {9, 4, "189688"}, {10, 4, "1213112"}, {11, 4, "6683852"}, {12, 4, "36486328"},
		{5, 5, "864"}, {6, 5, "18784"}, {7, 5, "622868"}, {6, 6, "3318960"},
	}, []publishedCount{
		{24, 4, "12270473056485396"}, {8, 5, "18061054"}, {9, 5, "264895640"}, {10, 5, "7886117822"},
		{17, 5, "10364916108987670024"}, {18, 5, "267426031403733462626"}, {7, 6, "389969466"},
		{8, 6, "24964893804"}, {9, 6, "1770631206422"}, {10, 6, "143827657320448"},
		{11, 6, "10668015492137018"}, {7, 7, "82787609160"}, {7, 8, "20666425060328"},
	})
}

// OEIS A001230, A070030, A175855, A175881, A193054, A193055.
func TestPublishedClosedTours(t *testing.T) {
	gridtest.SkipIfShort(t)
	checkPublishedCounts(t, grid.Knight, backtrack.CountClosedTours, []publishedCount{
		{4, 4, "0"}, {6, 6, "9862"}, {8, 3, "0"}, {10, 3, "16"}, {12, 3, "176"}, {14, 3, "1536"},
		{6, 5, "8"}, {8, 5, "44202"}, {10, 5, "13311268"}, {20, 5, "53034853662012222798"},
		{7, 6, "1067638"}, {8, 6, "55488142"}, {10, 6, "239187240144"},
	}, []publishedCount{
		{8, 8, "13267364410532"}, {8, 7, "34524432316"}, {10, 7, "1250063279938854"},
		{9, 8, "7112881119092574"}, {10, 8, "4235482818156697040"},
	})
}

// OEIS A003763.
func TestPublishedGridCycles(t *testing.T) {
	gridtest.SkipIfShort(t)
	checkPublishedCounts(t, grid.Four, backtrack.CountClosedTours, []publishedCount{
		{2, 2, "1"}, {4, 4, "6"}, {6, 6, "1072"}, {8, 8, "4638576"}, {10, 10, "467260456608"},
		{14, 14, "56126499620491437281263608"},
	}, nil)
}

// OEIS A120443.
func TestPublishedGridTours(t *testing.T) {
	gridtest.SkipIfShort(t)
	checkPublishedCounts(t, grid.Four, undirectedTours, []publishedCount{
		{2, 2, "4"}, {3, 3, "20"}, {4, 4, "276"}, {5, 5, "4324"}, {6, 6, "229348"}, {7, 7, "13535280"},
		{8, 8, "3023313284"}, {9, 9, "745416341496"},
	}, []publishedCount{
		{10, 10, "730044829512632"},
	})
}

// OEIS A007764.
func TestPublishedGridPaths(t *testing.T) {
	checkPublishedCounts(t, grid.Four, cornerPaths, []publishedCount{
		{2, 2, "2"}, {3, 3, "12"}, {4, 4, "184"}, {5, 5, "8512"}, {6, 6, "1262816"}, {7, 7, "575780564"},
		{8, 8, "789360053252"}, {9, 9, "3266598486981642"}, {10, 10, "41044208702632496804"},
	}, nil)
}

// OEIS A165134.
func TestPublishedToursFromEachStart(t *testing.T) {
	for start, want := range map[image.Point]int{{0, 0}: 304, {1, 0}: 0, {2, 0}: 56, {1, 1}: 56, {2, 1}: 0, {2, 2}: 64} {
		wantCount(t, "5x5 from "+start.String(), want)(backtrack.CountTours(t.Context(), fullBoard(5, 5, grid.Knight), start, nil))
	}
}
