package tree

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"
)

// cursor turns yaml.v3's positions into offsets. Those count characters, and take a lone CR,
// NEL, U+2028 and U+2029 for line breaks. Nodes come in order, so it only moves forward.
type cursor struct {
	text                 string
	offset, line, column int
	// simple is true where LF is the only line break to look for, and isASCII where each byte is a column as well.
	simple, isASCII bool
}

var rareLineEnds = []string{"\u0085", "\u2028", "\u2029"}

func newCursor(text string) cursor {
	c := cursor{text: text, offset: len(text) - len(strings.TrimPrefix(text, "\ufeff")), line: 1, column: 1}
	if strings.Contains(text, "\r") && strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		return c
	}
	c.isASCII = IsASCII(text)
	isInText := func(end string) bool { return strings.Contains(text, end) }
	c.simple = c.isASCII || !slices.ContainsFunc(rareLineEnds, isInText)
	return c
}

// IsASCII reports whether a text is all ASCII. Most files are, and that spares them several passes over their bytes.
// It looks at eight bytes at a time.
func IsASCII(text string) bool {
	const highBits = 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		if binary.LittleEndian.Uint64([]byte(text[:8]))&highBits != 0 {
			return false
		}
	}
	return !strings.ContainsFunc(text, func(char rune) bool { return char >= utf8.RuneSelf })
}

func (c *cursor) seek(line, column int) int {
	for c.simple && c.line < line {
		next := strings.IndexByte(c.text[c.offset:], '\n')
		if next < 0 {
			return len(c.text)
		}
		c.offset, c.line, c.column = c.offset+next+1, c.line+1, 1
	}
	if c.isASCII && c.line == line && c.column < column {
		c.offset, c.column = min(c.offset+column-c.column, len(c.text)), column
	}
	for c.offset < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		char, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset, c.column = c.offset+size, c.column+1
		if char == '\n' || !c.simple && isRareLineEnd(char, c.text[c.offset:]) {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset
}

// isRareLineEnd reports whether the parser ends a line at a character that is no line feed, given what follows it.
func isRareLineEnd(char rune, rest string) bool {
	return char == '\u0085' || char == '\u2028' || char == '\u2029' || char == '\r' && !strings.HasPrefix(rest, "\n")
}
