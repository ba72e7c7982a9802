// Package offsets follows places in a text through some edits, and tells which edits fit together.
package offsets

import (
	"sort"

	"github.com/yamend/yamend/model"
)

// Map relates a text to the same text after some edits.
type Map struct {
	edits []model.Edit
	// starts holds where each edit's text begins afterwards.
	starts []int
}

// Through makes the map of some edits, which must not overlap.
func Through(edits []model.Edit) Map {
	m := Map{edits: model.SortEdits(edits)}
	grown := 0
	for _, edit := range m.edits {
		m.starts = append(m.starts, edit.Start+grown)
		grown += len(edit.Text) - (edit.End - edit.Start)
	}
	return m
}

// Back maps an offset of the edited text to the original. One within new text maps to the start of its edit.
func (m Map) Back(at int) int {
	i := sort.SearchInts(m.starts, at+1) - 1
	if i < 0 {
		return at
	}
	beyond := at - m.starts[i] - len(m.edits[i].Text)
	if beyond >= 0 {
		return m.edits[i].End + beyond
	}
	return m.edits[i].Start
}

// SpanBack maps a span of the edited text to the original, widening it over each edit that it shares bytes with.
func (m Map) SpanBack(span model.Span) model.Span {
	start := m.Back(span.Start)
	if span.End <= span.Start {
		return model.Span{Start: start, End: start}
	}
	i := sort.SearchInts(m.starts, span.End) - 1
	if i >= 0 && span.End <= m.starts[i]+len(m.edits[i].Text) {
		return model.Span{Start: start, End: m.edits[i].End}
	}
	return model.Span{Start: start, End: m.Back(span.End-1) + 1}
}

// SpanForward maps a span of the original to the edited text, widening it in the same way.
func (m Map) SpanForward(span model.Span) model.Span {
	return model.Span{Start: m.forward(span.Start, false), End: m.forward(span.End, true)}
}

func (m Map) forward(at int, isEnd bool) int {
	i := sort.Search(len(m.edits), func(i int) bool { return m.edits[i].Start >= at }) - 1
	switch {
	case i < 0:
		return at
	case at >= m.edits[i].End:
		return m.starts[i] + len(m.edits[i].Text) + at - m.edits[i].End
	case isEnd:
		return m.starts[i] + len(m.edits[i].Text)
	}
	return m.starts[i]
}

// Untouched reports whether a span of the edited text holds none of the new text,
// and no place where text was taken out.
func (m Map) Untouched(span model.Span) bool {
	i := sort.SearchInts(m.starts, span.End) - 1
	return i < 0 || m.starts[i]+len(m.edits[i].Text) <= span.Start
}
