// Package model holds the values that the checker, the reports and the app share,
// and reads and writes files without changing a byte that nobody asked to change.
package model

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Span is a half-open range of bytes in a file's Text.
type Span struct{ Start, End int }

// Edit replaces the bytes of a span with Text. An empty span inserts.
type Edit struct {
	Span
	Text string
}

// ErrBadEdits reports edits that overlap or lie outside the text.
var ErrBadEdits = errors.New("edits overlap or lie outside the text")

// SortEdits returns the edits in the order of the text.
// Insertions at one place keep the order that they were given in.
func SortEdits(edits []Edit) []Edit {
	sorted := slices.Clone(edits)
	slices.SortStableFunc(sorted, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	return sorted
}

// Apply returns text with the edits made. Every edit refers to the text as it was given.
func Apply(text string, edits []Edit) (string, error) {
	var out strings.Builder
	out.Grow(len(text) + 16*len(edits))
	done := 0
	for _, edit := range SortEdits(edits) {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(text) {
			return "", ErrBadEdits
		}
		out.WriteString(text[done:edit.Start])
		out.WriteString(edit.Text)
		done = edit.End
	}
	out.WriteString(text[done:])
	return out.String(), nil
}
