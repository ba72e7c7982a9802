// Package edits holds what both the repair search and the app need to know of a change to a line.
package edits

import (
	"unicode/utf8"

	"github.com/yamend/yamend/model"
)

// Least returns the one edit that turns a text into another, and leaves the characters that both start and end with.
func Least(from, to string) model.Edit {
	start, fromEnd, toEnd := 0, len(from), len(to)
	for start < fromEnd && start < toEnd && from[start] == to[start] {
		start++
	}
	for start > 0 && start < len(from) && !utf8.RuneStart(from[start]) {
		start--
	}
	for start < fromEnd && start < toEnd && from[fromEnd-1] == to[toEnd-1] {
		fromEnd--
		toEnd--
	}
	for fromEnd < len(from) && !utf8.RuneStart(from[fromEnd]) {
		fromEnd++
		toEnd++
	}
	return model.Edit{Span: model.Span{Start: start, End: fromEnd}, Text: to[start:toEnd]}
}
