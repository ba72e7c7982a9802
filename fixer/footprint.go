package fixer

import (
	"slices"
	"sort"

	"github.com/yamend/yamend/model"
)

// footprint is the bytes that some fixes edit, in order.
type footprint []model.Span

// claim adds a fix's edits, unless one collides with those already there.
func (f *footprint) claim(edits []model.Edit) bool {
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
func (f *footprint) collides(edit model.Edit) bool {
	spans := *f
	for i := sort.Search(len(spans), func(i int) bool { return spans[i].End >= edit.Start }); i < len(spans) && spans[i].Start <= edit.End; i++ {
		if span := spans[i]; span.Start == span.End || edit.Start == edit.End || span.Start < edit.End && edit.Start < span.End {
			return true
		}
	}
	return false
}

// compatible picks, in order, each fix that can be made along with those picked before it.
func compatible(fixes []*model.Fix) []*model.Fix {
	var taken footprint
	var picked []*model.Fix
	seen := map[*model.Fix]bool{}
	for _, fix := range fixes {
		if !seen[fix] && taken.claim(fix.Edits) {
			picked = append(picked, fix)
		}
		seen[fix] = true
	}
	return picked
}

func editsOf(fixes []*model.Fix) []model.Edit {
	var edits []model.Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	return edits
}
