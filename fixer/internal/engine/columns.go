package engine

import (
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/model"
)

// columnCounter counts on from the last offset, so that many findings on one long line stay linear.
type columnCounter struct {
	text           string
	lines          *model.Lines
	offset, column int
}

func (c *columnCounter) at(offset int) int {
	start := c.lines.Start(c.lines.At(offset))
	switch {
	case c.offset < start || c.offset-offset > offset-start:
		c.column = utf8.RuneCountInString(c.text[start:offset])
	case c.offset <= offset:
		c.column += utf8.RuneCountInString(c.text[c.offset:offset])
	case strings.Contains(c.text[offset:c.offset], "\n"):
		c.column = utf8.RuneCountInString(c.text[start:offset])
	default:
		c.column -= utf8.RuneCountInString(c.text[offset:c.offset])
	}
	c.offset = offset
	return c.column + 1
}
