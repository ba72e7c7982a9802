// Package split cuts a file into the documents that its author meant, by lines and before
// any YAML is parsed. It records each cut as it was written, so that rules can tell where a
// consumer would cut differently.
package split

import (
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Form is how a cut is written.
type Form uint8

// The forms.
const (
	// Start is the top of the file, which is no cut.
	Start Form = iota
	// Marker is `---`, perhaps with spaces or a comment after it.
	Marker
	// End is `...`.
	End
	// Directive is a line such as `%YAML 1.1`.
	Directive
	// WrongDashes is a line of two, or four or more, or typographic dashes.
	WrongDashes
	// Indented is a marker that does not stand at the margin.
	Indented
	// BehindBOM is a marker behind the byte order mark of a file that was appended.
	BehindBOM
	// AfterText is a marker at the end of a line, as when files with no final newline are joined.
	AfterText
	// BeforeText is a marker that has text behind it.
	BeforeText
	// Lost is where a second object starts with no marker.
	Lost
	// NextJSON is where a second JSON object starts.
	NextJSON
)

// Piece is a document, with the cut that opens it.
type Piece struct {
	model.Span
	Form Form
	// Cut is the text of the cut, without its line end.
	// For Lost it runs from the end of the last object to the first key.
	Cut model.Span
	// Filled is true where the piece holds more than comments and blank lines.
	Filled bool
}

// Separates reports whether the piece is opened by a cut that was meant as `---`.
func (p Piece) Separates() bool { return p.Form != Start && p.Form != End && p.Form != Directive }

type cutter struct {
	text   string
	pieces []Piece
	// margin is the indent of the current piece's first line, and top its keys at that indent.
	margin int
	top    []topKey
	// nested is true once the piece has a line beyond its margin, and json where it starts with a brace.
	nested, json bool
	// blockOwner is the column of the key whose block scalar is open, or -1.
	blockOwner int
	// lastEnd is the start of the line after the last one that held data.
	lastEnd int
}

// Cut returns the pieces of a text. There is always at least one.
func Cut(text string) []Piece {
	c := cutter{text: text, pieces: []Piece{{}}, blockOwner: -1}
	for at := 0; at < len(text); {
		raw, _, _ := strings.Cut(text[at:], "\n")
		next := min(at+len(raw)+1, len(text))
		c.line(strings.TrimSuffix(raw, "\r"), at, next)
		at = next
	}
	c.finish(len(text))
	return c.pieces
}

func (c *cutter) current() *Piece { return &c.pieces[len(c.pieces)-1] }

// cut ends the current piece at a cut that is written from start to end. The next piece starts at resume.
func (c *cutter) cut(form Form, start, end, resume int) {
	c.finish(start)
	written := model.Span{Start: start, End: end}
	c.pieces = append(c.pieces, Piece{Span: model.Span{Start: resume}, Form: form, Cut: written})
	c.top, c.nested, c.json, c.blockOwner = c.top[:0], false, false, -1
}

func (c *cutter) finish(end int) {
	c.current().End = end
	c.cutAtLostMarkers()
}

// line takes one line without its line end. It starts at one offset, and the next line at another.
func (c *cutter) line(line string, at, next int) {
	body, indent := trimmed(line)
	if body == "" {
		return
	}
	if mayBeCut(body) {
		form, resume := c.classify(line, body, indent, next, c.isInBlock(indent))
		if form != Start {
			c.cut(form, at, at+len(line), next)
			if form != BeforeText {
				return
			}
			// What follows a marker on its line is never another one.
			at += resume
			line, body, indent = line[resume:], body[resume:], 0
			c.current().Start = at
		}
	}
	inBlock := c.isInBlock(indent)
	isComment := body[0] == '#' && !inBlock
	if !isComment {
		if !inBlock {
			c.content(line, body, indent, at)
		}
		c.lastEnd = next
	}
	endsInMarker := strings.HasSuffix(body, "---") && !(isComment && isRuledComment(body))
	if endsInMarker && c.restarts(next) {
		c.cut(AfterText, at+indent+len(body)-len("---"), at+len(line), next)
	}
}

// trimmed returns a line without the blanks at its ends, and its indent. strings.Trim is too slow for every line.
func trimmed(line string) (body string, indent int) {
	end := len(line)
	for indent < end && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	for indent < end && (line[end-1] == ' ' || line[end-1] == '\t') {
		end--
	}
	return line[indent:end], indent
}

// isInBlock reports whether a line of some indent is text of a block scalar.
func (c *cutter) isInBlock(indent int) bool { return c.blockOwner >= 0 && indent > c.blockOwner }

// isRuledComment reports whether the dashes at the end of a comment are its decoration, and no marker that ran into it.
func isRuledComment(comment string) bool {
	hasWords := strings.Trim(comment, "#- ") != ""
	return !hasWords || strings.HasSuffix(comment, " ---") || strings.HasSuffix(comment, "----")
}

// mayBeCut spares nearly every line a closer look, an ordinary item of a list too.
func mayBeCut(body string) bool {
	isItem := len(body) > 2 && body[1] == ' ' && body[2] != '-'
	return body[0] == '-' && !isItem || body[0] == '.' || body[0] == '%' || body[0] >= utf8.RuneSelf
}

// classify says what kind of cut a line is, or Start for none. For BeforeText it also says where the text starts.
func (c *cutter) classify(line, body string, indent, next int, inBlock bool) (form Form, resume int) {
	dashes, _, _ := strings.Cut(body, "#")
	dashes = strings.TrimRight(dashes, " \t")
	switch {
	case indent == 0 && dashes != "---" && c.blockGoesOn(next):
		return Start, 0
	case indent == 0 && dashes == "..." && outline.IsMarker(line):
		return End, 0
	case indent == 0 && dashes == "---" && outline.IsMarker(line):
		return Marker, 0
	case indent == 0 && (strings.HasPrefix(body, "%YAML ") || strings.HasPrefix(body, "%TAG ")):
		return Directive, 0
	case indent == 0 && dashes == "\ufeff---":
		return BehindBOM, 0
	case dashes == "---" && indent > 0:
		if c.restarts(next) || !inBlock && (c.opensObject(next) || c.nothingFollows(next)) {
			return Indented, 0
		}
	case areWrongDashes(dashes):
		if c.restarts(next) || indent == 0 && c.partsDocuments(dashes, next) {
			return WrongDashes, 0
		}
	case indent == 0 && strings.HasPrefix(body, "---") && body[3] != '-':
		rest := strings.TrimLeft(body[3:], " \t")
		if outline.IsMarker(line) || rest[0] == '#' || isHeaderKey(keyOf(rest)) {
			return BeforeText, len(body) - len(rest)
		}
	}
	return Start, 0
}

// areWrongDashes reports whether a text is nothing but dashes, and yet neither a marker nor an empty item.
func areWrongDashes(text string) bool {
	switch text {
	case "", "-", "---":
		return false
	case "- - -":
		return true
	}
	return strings.Trim(text, "-–—−") == ""
}

// partsDocuments reports whether what follows some wrong dashes at the margin shows that they were meant as a cut.
func (c *cutter) partsDocuments(dashes string, next int) bool {
	switch {
	case c.opensObject(next):
		return true
	case c.blockOwner >= 0:
		return false
	}
	return len(dashes) > len("--") && c.keyFollows(next) || c.nothingFollows(next)
}

// endsInBrace reports whether the current piece's data so far ends as a JSON object does.
func (c *cutter) endsInBrace() bool {
	data := strings.TrimRight(c.text[c.current().Start:c.lastEnd], " \t\r\n")
	return strings.HasSuffix(data, "}")
}

// content takes a line that holds data, and is no text of a block scalar.
func (c *cutter) content(line, body string, indent, at int) {
	if c.json && indent == 0 && body[0] == '{' && c.endsInBrace() {
		c.cut(NextJSON, at, at, at)
	}
	piece := c.current()
	if !piece.Filled {
		piece.Filled, c.margin, c.json = true, indent, body[0] == '{'
	}
	if indent > c.margin {
		c.nested = true
	} else if key := keyOf(body); key != "" {
		c.top = append(c.top, topKey{name: key, start: at, end: at + len(line), gap: c.lastEnd})
	}
	c.blockOwner = -1
	if strings.IndexByte(body, '|') >= 0 || strings.IndexByte(body, '>') >= 0 {
		if parsed := outline.Parse(line); parsed.OpensBlock() {
			c.blockOwner = parsed.Owner()
		}
	}
}

// keyOf returns the key that a line starts with, given without its indent, or "".
func keyOf(body string) string {
	key, rest, found := strings.Cut(strings.TrimPrefix(body, "\ufeff"), ":")
	if !found || body[0] == '-' || rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		return ""
	}
	return outline.Unquote(key)
}

func isHeaderKey(key string) bool { return key == "apiVersion" || key == "kind" || key == "metadata" }
