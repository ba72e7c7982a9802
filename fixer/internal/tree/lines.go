package tree

import (
	"strings"

	"github.com/yamend/yamend/model"
)

// LineStart returns the start of the line that holds an offset.
func LineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// NextLine returns the start of the line after the one that holds an offset.
func NextLine(text string, at int) int {
	if next := strings.IndexByte(text[at:], '\n'); next >= 0 {
		return at + next + 1
	}
	return len(text)
}

// LineEnd returns the end of the line that holds an offset, before its line end.
func LineEnd(text string, at int) int {
	return max(at, len(strings.TrimSuffix(strings.TrimSuffix(text[:NextLine(text, at)], "\n"), "\r")))
}

// LineSpan returns the line that holds an offset, without its line end.
func LineSpan(text string, at int) model.Span {
	return model.Span{Start: LineStart(text, at), End: LineEnd(text, at)}
}

// Column returns how many bytes stand before an offset on its line.
func (t *Tree) Column(at int) int { return at - LineStart(t.Text, at) }
