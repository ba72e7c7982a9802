// Package outline scans YAML line by line and never fails. It serves where a parsed tree
// cannot: broken documents, exact byte ranges, comments and syntax colour.
package outline

import "strings"

// Role says what a line is to the lines around it.
type Role uint8

const (
	// Blank holds nothing but white space.
	Blank Role = iota
	// Comment holds nothing but a comment.
	Comment
	// Marker is `---` or `...` at the margin.
	Marker
	// Content starts a list item, a key or a value.
	Content
	// Body is text within a block scalar.
	Body
	// Continuation carries on a quoted scalar or a flow collection.
	Continuation
)

// Line is one line, cut into its parts. The offsets index Text, and never decrease:
//
//	··- - key:  value  # comment
//	  ^Indent ^Start ^KeyEnd ^Value ^ValueEnd ^Comment
type Line struct {
	// Text is the line without its line end, and Offset is where it starts in the scanned text.
	Text   string
	Offset int
	Role   Role
	Dashes int
	// HasKey is true where Text[KeyEnd:] starts with the key's colon, perhaps after spaces.
	HasKey bool

	Indent, Start, KeyEnd, Value, ValueEnd, Comment int
}

// Key returns the key as written, or "".
func (l Line) Key() string { return l.Text[l.Start:l.KeyEnd] }

// Name returns the key without its quotes.
func (l Line) Name() string { return Unquote(l.Key()) }

// ValueText returns the value as written, with its anchor and tag but not its comment.
func (l Line) ValueText() string { return l.Text[l.Value:l.ValueEnd] }

// Bare returns the value without its anchor and tag.
func (l Line) Bare() string {
	return l.Text[SkipProperties(l.Text[:l.ValueEnd], l.Value):l.ValueEnd]
}

// OpensBlock reports whether the value is the header of a block scalar.
func (l Line) OpensBlock() bool {
	bare := l.Bare()
	return bare != "" && (bare[0] == '|' || bare[0] == '>') && len(bare) <= 3 && strings.Trim(bare[1:], "+-123456789") == ""
}

// Owner returns the column of the key or dash that owns the line's value.
func (l Line) Owner() int {
	if l.HasKey || l.Dashes == 0 {
		return l.Start
	}
	return strings.LastIndexByte(l.Text[:l.Start], '-')
}

// Unquote strips one pair of quotes, and interprets nothing.
func Unquote(text string) string {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// endsToken reports whether white space or the end of the text stands at an offset.
func endsToken(text string, at int) bool {
	return at >= len(text) || isBlank(text[at]) || text[at] == '\n' || text[at] == '\r'
}

func skipBlanks(text string, at int) int {
	for at < len(text) && isBlank(text[at]) {
		at++
	}
	return at
}

// SkipProperties returns the offset after any anchor and tag that start at an offset.
func SkipProperties(text string, at int) int {
	for at < len(text) && (text[at] == '&' || text[at] == '!') {
		for !endsToken(text, at) {
			at++
		}
		at = skipBlanks(text, at)
	}
	return at
}

// IsMarker reports whether a line is a document marker to a YAML parser.
func IsMarker(text string) bool {
	return (strings.HasPrefix(text, "---") || strings.HasPrefix(text, "...")) && endsToken(text, 3)
}

// Parse cuts one line into its parts, with no regard to the lines around it.
func Parse(text string) Line {
	at := skipBlanks(text, 0)
	line := Line{Text: text, Role: Content, Indent: at}
	switch {
	case at == len(text):
		line.Role = Blank
	case text[at] == '#':
		line.Role = Comment
	case IsMarker(text):
		line.Role, at = Marker, skipBlanks(text, 3)
	}
	for line.Role == Content && at < len(text) && text[at] == '-' && endsToken(text, at+1) {
		line.Dashes++
		at = skipBlanks(text, at+1)
	}
	line.Start, line.KeyEnd = at, at
	if colon := keyColon(text, at); colon >= 0 {
		line.HasKey, line.KeyEnd = true, at+len(strings.TrimRight(text[at:colon], " \t"))
		at = skipBlanks(text, colon+1)
	}
	line.Value = at
	line.cutValue(skipEnclosed(text, SkipProperties(text, at)))
	return line
}

// cutValue ends the value at the first comment from an offset on.
func (l *Line) cutValue(from int) {
	l.Comment = commentStart(l.Text, from)
	l.ValueEnd = l.Value + len(strings.TrimRight(l.Text[l.Value:l.Comment], " \t"))
}

func commentStart(text string, at int) int {
	for {
		next := strings.IndexByte(text[at:], '#')
		if next < 0 {
			return len(text)
		}
		if at += next; at == 0 || isBlank(text[at-1]) {
			return at
		}
		at++
	}
}

// keyColon returns the offset of the colon that makes a key of the text at an offset, or -1.
func keyColon(text string, at int) int {
	at = SkipProperties(text, at)
	if at == len(text) {
		return -1
	}
	switch text[at] {
	case '"', '\'':
		if end, closed := QuoteEnd(text, at); closed {
			if end = skipBlanks(text, end); end < len(text) && text[end] == ':' && endsToken(text, end+1) {
				return end
			}
		}
		return -1
	case '#', '[', '{':
		return -1
	}
	for i := at; i < len(text); i++ {
		if text[i] == ':' && endsToken(text, i+1) {
			return i
		}
		if text[i] == '#' && isBlank(text[i-1]) {
			break
		}
	}
	return -1
}

// skipEnclosed returns the end of the quoted scalar or flow collection at an offset, or where a comment interrupts it.
func skipEnclosed(text string, at int) int {
	var state flow
	if !opensEnclosure(text, at) {
		return at
	}
	return state.scan(text, at)
}

func opensEnclosure(text string, at int) bool {
	return at < len(text) && (text[at] == '"' || text[at] == '\'' || text[at] == '[' || text[at] == '{')
}
