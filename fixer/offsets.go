package fixer

import (
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/model"
)

// offsets maps places between a text and the same text after some edits.
type offsets struct {
	edits []model.Edit
	// starts holds where each edit's text begins afterwards.
	starts []int
}

func newOffsets(edits []model.Edit) offsets {
	o := offsets{edits: model.SortEdits(edits)}
	grown := 0
	for _, edit := range o.edits {
		o.starts = append(o.starts, edit.Start+grown)
		grown += len(edit.Text) - (edit.End - edit.Start)
	}
	return o
}

// original maps an offset of the edited text back. One within new text maps to the start of its edit.
func (o offsets) original(at int) int {
	i := sort.SearchInts(o.starts, at+1) - 1
	if i < 0 {
		return at
	}
	if beyond := at - o.starts[i] - len(o.edits[i].Text); beyond >= 0 {
		return o.edits[i].End + beyond
	}
	return o.edits[i].Start
}

// edited maps a span forward, widening it over each edit that it shares bytes with.
func (o offsets) edited(span model.Span) model.Span {
	forward := func(at int, end bool) int {
		i := sort.Search(len(o.edits), func(i int) bool { return o.edits[i].Start >= at }) - 1
		switch {
		case i < 0:
			return at
		case at >= o.edits[i].End:
			return o.starts[i] + len(o.edits[i].Text) + at - o.edits[i].End
		case end:
			return o.starts[i] + len(o.edits[i].Text)
		}
		return o.starts[i]
	}
	return model.Span{Start: forward(span.Start, false), End: forward(span.End, true)}
}

// untouched reports whether a span of the edited text holds none of the new text, and borders on none.
func (o offsets) untouched(span model.Span) bool {
	i := sort.SearchInts(o.starts, span.End) - 1
	return i < 0 || o.starts[i]+len(o.edits[i].Text) <= span.Start
}

// mapBack moves the findings of a repaired copy to the text as it is. A fix comes along only where the repair
// is certain, and the fix rewrites part of one line that the repair left alone. The others are offered once it is made.
func mapBack(found []finding, repair []model.Edit, certain bool) []finding {
	back := newOffsets(repair)
	mapped := mapFindings(found, func(span model.Span) (model.Span, bool) {
		start := back.original(span.Start)
		end := start
		if span.End > span.Start {
			end = back.original(span.End-1) + 1
		}
		return model.Span{Start: start, End: end}, certain && span.End > span.Start && back.untouched(span)
	})
	for i := range mapped {
		m := &mapped[i]
		m.Fixes = slices.DeleteFunc(m.Fixes, func(fix *model.Fix) bool {
			return slices.ContainsFunc(fix.Edits, func(edit model.Edit) bool { return edit.Text == "" || strings.Contains(edit.Text, "\n") })
		})
		if len(m.Fixes) == 0 && len(found[i].Fixes) > 0 {
			m.Help = "once the fault that hides this is mended: " + found[i].Fixes[0].Title
		}
	}
	return mapped
}

// mapFindings copies findings with their spans moved. A fix with an edit that cannot be moved is left out.
func mapFindings(found []finding, move func(model.Span) (model.Span, bool)) []finding {
	if len(found) == 0 {
		return nil
	}
	moved := slices.Clone(found)
	copies := map[*model.Fix]*model.Fix{}
	for i := range moved {
		m := &moved[i]
		m.Span, _ = move(m.Span)
		m.Fixes = nil
		for _, fix := range found[i].Fixes {
			if _, done := copies[fix]; !done {
				copies[fix] = moveFix(fix, move)
			}
			if copies[fix] != nil {
				m.Fixes = append(m.Fixes, copies[fix])
			}
		}
	}
	return moved
}

func moveFix(fix *model.Fix, move func(model.Span) (model.Span, bool)) *model.Fix {
	moved := *fix
	moved.Edits = slices.Clone(fix.Edits)
	for i := range moved.Edits {
		span, ok := move(moved.Edits[i].Span)
		if !ok {
			return nil
		}
		moved.Edits[i].Span = span
	}
	return &moved
}
