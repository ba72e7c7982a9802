package engine

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/model"
)

// mapBack moves the findings of a repaired copy to the text as it is. A fix comes along only where the repair
// is certain, and the fix rewrites part of one line that the repair left alone. The others are offered once it is made.
func mapBack(found []finding, repair []model.Edit, certain bool) []finding {
	through := offsets.Through(repair)
	mapped := mapFindings(found, func(span model.Span) (model.Span, bool) {
		return through.SpanBack(span), certain && span.End > span.Start && through.Untouched(span)
	})
	for i := range mapped {
		m := &mapped[i]
		m.Fixes = slices.DeleteFunc(m.Fixes, mayMoveLines)
		if len(m.Fixes) == 0 && len(found[i].Fixes) > 0 {
			m.Help = "once the fault that hides this is mended: " + found[i].Fixes[0].Title
		}
	}
	return mapped
}

func mayMoveLines(fix *model.Fix) bool {
	return slices.ContainsFunc(fix.Edits, func(edit model.Edit) bool {
		return edit.Text == "" || strings.Contains(edit.Text, "\n")
	})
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
