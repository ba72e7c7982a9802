package model

import (
	"unicode/utf8"
)

// LeastEdit returns the shortest single edit that turns one text into another. It never cuts a character in two.
func LeastEdit(from, to string) Edit {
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
	return Edit{Span: Span{Start: start, End: fromEnd}, Text: to[start:toEnd]}
}
