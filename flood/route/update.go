package route

import "errors"

// keptEdits is how many edits a Finder remembers at least; it keeps up to twice that.
// On 1024×1024, a new field is quicker than repairing an eighth of them; see BenchmarkUpdate and TestFieldFallsBehind.
const keptEdits = 1 << 13

// A journal lists the cells that a Finder's latest edits have changed.
type journal struct {
	cells []int32 // by index, oldest first
	count uint64  // of all edits, the forgotten ones too
}

func (j *journal) add(i int32) {
	if len(j.cells) == 2*keptEdits {
		j.cells = append(j.cells[:0], j.cells[keptEdits:]...)
	}
	j.cells = append(j.cells, i)
	j.count++
}

// Update makes a field of this Finder what the call that made it would now return,
// ties and rounding aside. A start or goal that has been closed counts for nothing
// until it is opened again. Nobody may read the field meanwhile.
//
// Any number of edits may come between updates, and a Finder may have any number
// of fields. The time follows the edits and the cells whose routes change, and is
// never much more than that of a new field. A field is made anew, in its own memory, if it is far
// behind (over 8,192 edits), or holds a cost that needs exact sums (see [Options.Cost]).
// Once the field and the Finder have grown to the job's size, Update allocates nothing.
//
// It is an error, and changes nothing, if the field is nil or another Finder's. A
// [Finder.Clone] is another Finder.
func (f *Finder) Update(field *Field) error {
	if err := f.checkOwn(field); err != nil {
		return err
	}
	switch behind, cells := f.journal.count-field.edits, f.journal.cells; {
	case behind == 0:
		return nil
	case behind > uint64(len(cells)):
		f.jobs().Grower.Grow(&field.tree)
	default:
		f.jobs().Repairer.Repair(&field.tree, cells[len(cells)-int(behind):])
	}
	field.changed()
	return nil
}

func (f *Finder) checkOwn(field *Field) error {
	switch {
	case field == nil:
		return errors.New("route: the field is nil")
	case field.journal == nil || field.journal != f.journal:
		return errors.New("route: the field is another Finder's; only the Finder that made it can change it")
	}
	return nil
}
