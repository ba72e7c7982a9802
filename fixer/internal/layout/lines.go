package layout

import (
	"github.com/yamend/yamend/model/outline"
)

// This file finds the lines around a line.

// previousContent returns the last line above that is neither blank nor a comment, or -1.
func (s *search) previousContent(index int) int {
	for index--; index >= 0 && s.rows[index].role != outline.Content; {
		index--
	}
	return index
}

// lineAt returns a line in its parts. There is a blank line before the first and after the last.
func (s *search) lineAt(index int) outline.Line {
	if index < 0 || index >= len(s.lines) {
		return outline.Line{}
	}
	return s.rows[index].line
}

// hasChildren reports whether the next line stands where it would if it belonged to a line's key.
func (s *search) hasChildren(index int, line outline.Line) bool {
	next := s.nextContent(index)
	if next == len(s.rows) {
		return false
	}
	if s.rows[next].tabs != s.rows[index].tabs {
		return s.rows[next].tabs > s.rows[index].tabs
	}
	below := s.lineAt(next)
	return below.Indent > line.Start || below.Indent == line.Start && below.Dashes > 0
}

// nextFilled returns the next line that is not blank, or the number of lines.
func (s *search) nextFilled(index int) int {
	for index++; index < len(s.rows) && s.rows[index].role == outline.Blank; {
		index++
	}
	return index
}

// nextContent returns the next line that is neither blank nor a comment, or the number of lines.
func (s *search) nextContent(index int) int {
	for index++; index < len(s.rows) && s.rows[index].role != outline.Content; {
		index++
	}
	return index
}
