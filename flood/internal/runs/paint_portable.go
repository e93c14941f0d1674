package runs

import "math/bits"

// paintWordsGo paints the 64 cells of each word of open, and returns the number
// of runs that started. ids[0] belongs to the run that started before them.
// TestPaintersMatchOracle takes each way to paint a word.
func paintWordsGo(dst []int32, open, starts []uint64, ids []int32) (run int) {
	for i, o := range open {
		out, s := (*[64]int32)(dst[i*64:]), starts[i]
		switch {
		case o == 0:
			*out = [64]int32{}
		case s>>1 == 0 && o == ^uint64(0):
			paintSolid(out, ids[run+int(s)])
		case bits.OnesCount64(o&^(o<<1)|s) <= 3:
			paintFewSpans(out, o, s, ids[run:])
		case s>>1 == 0:
			paintOneRun(out, o, ids[run+int(s)])
		default:
			paintRuns(out, o, s, ids[run:])
		}
		run += bits.OnesCount64(s)
	}
	return run
}

func paintSolid(out *[64]int32, id int32) {
	eight := [8]int32{id, id, id, id, id, id, id, id}
	for k := 0; k < 64; k += 8 {
		*(*[8]int32)(out[k:]) = eight
	}
}

// paintFewSpans blanks the word, and writes each span with stores that may
// overlap, so that none needs a loop for its last few cells.
func paintFewSpans(out *[64]int32, open, starts uint64, ids []int32) {
	*out = [64]int32{}
	firsts, lasts := open&(^(open<<1)|starts), open&(^(open>>1)|starts>>1)
	for ; firsts != 0; firsts, lasts = firsts&(firsts-1), lasts&(lasts-1) {
		id, span := ids[upTo(starts, firsts)], out[bits.TrailingZeros64(firsts):bits.TrailingZeros64(lasts)+1]
		if len(span) < 4 {
			span[0], span[len(span)/2], span[len(span)-1] = id, id, id
			continue
		}
		four := [4]int32{id, id, id, id}
		for x := len(span) - 4; x > 0; x -= 4 {
			*(*[4]int32)(span[x : x+4]) = four
		}
		*(*[4]int32)(span) = four
	}
}

func paintOneRun(out *[64]int32, open uint64, id int32) {
	for k := 0; k < 64; k, open = k+8, open>>8 {
		d, keep := (*[8]int32)(out[k&56:]), &blanks[uint8(open)]
		d[0], d[1], d[2], d[3] = id&keep[0], id&keep[1], id&keep[2], id&keep[3]
		d[4], d[5], d[6], d[7] = id&keep[4], id&keep[5], id&keep[6], id&keep[7]
	}
}

func paintRuns(out *[64]int32, open, starts uint64, ids []int32) {
	run := 0
	for k := 0; k < 64; k, open, starts = k+8, open>>8, starts>>8 {
		run += int(starts & 1)
		d, near := (*[8]int32)(out[k&56:]), (*[window]int32)(ids[run:run+window])
		at, keep := &places[uint8(starts)], &blanks[uint8(open)]
		d[0] = near[0] & keep[0]
		d[1] = near[at[1]&7] & keep[1]
		d[2] = near[at[2]&7] & keep[2]
		d[3] = near[at[3]&7] & keep[3]
		d[4] = near[at[4]&7] & keep[4]
		d[5] = near[at[5]&7] & keep[5]
		d[6] = near[at[6]&7] & keep[6]
		d[7] = near[at[7]&7] & keep[7]
		run += int(at[7])
	}
}
