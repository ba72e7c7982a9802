package document

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// Header is what the first keys of a document say that it is. It is read without parsing, whatever slips
// its lines have, and is the one answer to that question for text that may not parse.
type Header struct {
	APIVersion, Kind string
	// OwnKeys counts the keys that every object has, among those at the document's top level.
	OwnKeys int
}

// IsObject reports whether the document was meant to be an object, however broken it is.
func (h Header) IsObject() bool { return h.OwnKeys >= 2 }

// mostKinds is how many lines with a `kind` are weighed. References to other objects have such lines too.
const mostKinds = 4

// sighting is the value of a header's key, and how far in that key stands.
type sighting struct {
	word  string
	depth int
}

// headerReader takes a document's keys in order.
type headerReader struct {
	version *sighting
	kinds   []sighting
	ownKeys []string
	// margin is the depth of the first key, and leading is true until a key is none of the header's.
	margin  int
	leading bool
}

// ReadHeader reads a document as far as it must to know its header.
func ReadHeader(text string) Header {
	r := headerReader{margin: -1, leading: true}
	if strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), "{") {
		r.readBraces(text)
	} else {
		r.readLines(text)
	}
	return r.header()
}

func (r *headerReader) readLines(text string) {
	for line := range strings.Lines(text) {
		if line[0] == '#' || !r.leading && !mayHaveHeaderKey(line) {
			continue
		}
		line = withoutDecoration(line)
		body := strings.TrimLeft(line, " \t\u00a0\ufeff")
		if strings.TrimSpace(body) == "" || body[0] == '#' || strings.HasPrefix(body, "---") {
			continue
		}
		// A stray dash or brace hides no header's value, but an item's keys are not the document's own.
		entry := strings.TrimLeft(body, ` -{"`)
		r.take(entry, len(line)-len(entry), body[0] != '-' && body[0] != '{')
		if r.isDone() {
			return
		}
	}
}

// mayHaveHeaderKey tells by a line's first letter whether it is worth a closer look.
// A long `data` often comes before the `kind`.
func mayHaveHeaderKey(line string) bool {
	for at := range len(line) {
		switch lower := line[at] | 0x20; {
		case lower == 'a', lower == 'k', lower == 'm', lower == 's', line[at] == '\x1b':
			return true
		case lower >= 'a' && lower <= 'z':
			return false
		}
	}
	return false
}

// readBraces reads JSON, or a flow map, whose keys are told apart by their brackets and not by their lines.
func (r *headerReader) readBraces(text string) {
	depth, atKey := 0, false
	for at := 0; at < len(text) && !r.isDone(); at++ {
		switch char := text[at]; {
		case char == '{' || char == '[':
			depth++
			atKey = char == '{'
		case char == '}' || char == ']':
			depth--
		case char == ',' || char == '\n':
			atKey = true
		case char <= ' ':
		default:
			if atKey && depth == 1 {
				r.take(strings.TrimPrefix(text[at:], `"`), depth, true)
			}
			atKey = false
			if char == '"' {
				at += quotedLength(text[at:]) - 1
			}
		}
	}
}

// quotedLength measures a string. One that is never closed ends with its line, so that it does not hide the rest.
func quotedLength(text string) int {
	end, _ := outline.QuoteEnd(text, 0)
	if lineEnd := strings.IndexByte(text[:end], '\n'); lineEnd >= 0 {
		return lineEnd
	}
	return end
}

// take looks at the text from a key on.
func (r *headerReader) take(entry string, depth int, isOwn bool) {
	if r.margin < 0 {
		r.margin = depth
	}
	key, value := headerEntryOf(entry)
	// Many files have a `spec`, so it counts only after another of the keys.
	counts := key != "" && isOwn && (key != "spec" || len(r.ownKeys) > 0)
	// The first lines count wherever they stand, since their indentation may be the fault.
	if counts && (r.leading || depth <= r.margin) && !slices.Contains(r.ownKeys, key) {
		r.ownKeys = append(r.ownKeys, key)
	}
	r.leading = r.leading && counts
	switch {
	case value == "":
	case key == "apiVersion" && r.version == nil:
		r.version = &sighting{value, depth}
	case key == "kind" && len(r.kinds) < mostKinds:
		r.kinds = append(r.kinds, sighting{value, depth})
	}
}

// headerEntryOf returns the header's key that a text starts with, in any case, and the word after it.
func headerEntryOf(text string) (key, value string) {
	for _, key := range []string{"apiVersion", "kind", "metadata", "spec"} {
		if len(text) < len(key) || text[0]|0x20 != key[0] || !strings.EqualFold(text[:len(key)], key) {
			continue
		}
		rest := text[len(key):]
		value := strings.TrimLeft(rest, ":： \t\"'\u00a0")
		isLongerWord := len(value) == len(rest) && rest != "" && rest[0] != '\r' && rest[0] != '\n'
		if isLongerWord {
			return "", ""
		}
		if end := strings.IndexAny(value, " \t\r\n\"',}"); end >= 0 {
			value = value[:end]
		}
		return key, value
	}
	return "", ""
}

func (r *headerReader) isDone() bool {
	if r.version == nil || len(r.kinds) == 0 || len(r.ownKeys) < 2 {
		return false
	}
	return len(r.kinds) == mostKinds || r.kinds[len(r.kinds)-1].depth == r.version.depth
}

// header takes the first apiVersion, and the first kind that stands at its depth or exists in that version.
func (r *headerReader) header() Header {
	header := Header{OwnKeys: len(r.ownKeys)}
	if len(r.kinds) > 0 {
		header.Kind = r.kinds[0].word
	}
	if r.version == nil {
		return header
	}
	header.APIVersion = r.version.word
	for _, kind := range r.kinds {
		if kind.depth == r.version.depth || schema.Lookup(header.APIVersion, kind.word) != nil {
			header.Kind = kind.word
			break
		}
	}
	return header
}

// withoutDecoration strips what a paste can put into a line: colour codes, a line number or a diff's sign.
func withoutDecoration(line string) string {
	if strings.IndexByte(line, '\x1b') >= 0 {
		line = ansi.Strip(line)
	}
	text := strings.TrimLeft(line, " ")
	if text != "" && text[0] >= '0' && text[0] <= '9' {
		return strings.TrimLeft(strings.TrimLeft(text, "0123456789"), ":|.\t ")
	}
	// A minus with a space behind it is the dash of an item.
	removed, hasMinus := strings.CutPrefix(line, "-")
	if key, _ := headerEntryOf(removed); hasMinus && key != "" {
		return removed
	}
	return strings.TrimPrefix(line, "+")
}
