package offsets

import (
	"slices"
	"sort"

	"github.com/yamend/yamend/model"
)

// Footprint is the bytes that some fixes edit, in order. The zero value is empty.
type Footprint []model.Span

// Add takes in the edits of one more fix, unless one collides with those already there.
func (f *Footprint) Add(edits []model.Edit) bool {
	if slices.ContainsFunc(edits, f.collides) {
		return false
	}
	for _, edit := range model.SortEdits(edits) {
		at := sort.Search(len(*f), func(i int) bool { return (*f)[i].End > edit.Start })
		*f = slices.Insert(*f, at, edit.Span)
	}
	return true
}

// collides also counts an insertion that borders on another edit, since their order would be a guess.
func (f *Footprint) collides(edit model.Edit) bool {
	spans := *f
	first := sort.Search(len(spans), func(i int) bool { return spans[i].End >= edit.Start })
	for _, span := range spans[first:] {
		if span.Start > edit.End {
			break
		}
		inserts := span.Start == span.End || edit.Start == edit.End
		if inserts || span.Start < edit.End && edit.Start < span.End {
			return true
		}
	}
	return false
}

// Compatible picks, in order, each fix that can be made along with those picked before it.
func Compatible(fixes []*model.Fix) []*model.Fix {
	var taken Footprint
	var picked []*model.Fix
	seen := map[*model.Fix]bool{}
	for _, fix := range fixes {
		if !seen[fix] && taken.Add(fix.Edits) {
			picked = append(picked, fix)
		}
		seen[fix] = true
	}
	return picked
}

// EditsOf lists the edits of some fixes.
func EditsOf(fixes []*model.Fix) []model.Edit {
	var edits []model.Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	return edits
}
