package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// source is a document as lines. Every repair rewrites lines in place, and adds or drops none.
type source struct {
	// written holds the lines as they are in the file, and lines those that the search reads.
	written, lines []string
	offsets        []int
}

func newSource(text string) *source {
	count := strings.Count(text, "\n") + 1
	s := &source{written: make([]string, 0, count), offsets: make([]int, 0, count)}
	offset := 0
	for line := range strings.Lines(text) {
		s.written = append(s.written, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
		s.offsets = append(s.offsets, offset)
		offset += len(line)
	}
	s.lines = slices.Clone(s.written)
	return s
}

// span covers lines from the first character that is not a plain space.
func (s *source) span(first, last int) model.Span {
	indent := len(s.written[first]) - len(strings.TrimLeft(s.written[first], " "))
	return model.Span{Start: s.offsets[first] + indent, End: s.offsets[last] + len(s.written[last])}
}

// edits returns the least edit of each line that differs.
func (s *source) edits(lines []string) []model.Edit {
	var edits []model.Edit
	for i, line := range lines {
		old := s.written[i]
		if line == old {
			continue
		}
		start, oldEnd, newEnd := 0, len(old), len(line)
		for start < oldEnd && start < newEnd && old[start] == line[start] {
			start++
		}
		for start > 0 && start < len(old) && !utf8.RuneStart(old[start]) {
			start--
		}
		for start < oldEnd && start < newEnd && old[oldEnd-1] == line[newEnd-1] {
			oldEnd, newEnd = oldEnd-1, newEnd-1
		}
		for oldEnd < len(old) && !utf8.RuneStart(old[oldEnd]) {
			oldEnd, newEnd = oldEnd+1, newEnd+1
		}
		edits = append(edits, model.Edit{Span: model.Span{Start: s.offsets[i] + start, End: s.offsets[i] + oldEnd}, Text: line[start:newEnd]})
	}
	return edits
}

// Header finds a document's apiVersion and kind without parsing it, whatever slips their lines have.
// It takes the first apiVersion, and the first kind that stands at its column or exists in that version.
func Header(text string) (apiVersion, kind string) {
	const mostKinds = 4
	type sighting struct {
		word   string
		column int
	}
	var kinds []sighting
	column := -1
	for line := range strings.Lines(text) {
		body := strings.TrimLeft(line, " \t-{\"\u00a0\ufeff")
		if word, ok := headerWord(body, "apiVersion"); ok && column < 0 {
			apiVersion, column = word, len(line)-len(body)
		} else if word, ok := headerWord(body, "kind"); ok && len(kinds) < mostKinds {
			kinds = append(kinds, sighting{word, len(line) - len(body)})
		}
		if column >= 0 && (len(kinds) == mostKinds || len(kinds) > 0 && kinds[len(kinds)-1].column == column) {
			break
		}
	}
	for _, k := range kinds {
		if k.column == column || schema.Lookup(apiVersion, k.word) != nil {
			return apiVersion, k.word
		}
	}
	return apiVersion, append(kinds, sighting{})[0].word
}

func headerWord(line, key string) (string, bool) {
	if len(line) <= len(key) || !strings.EqualFold(line[:len(key)], key) {
		return "", false
	}
	rest := line[len(key):]
	value := strings.TrimLeft(rest, ":： \t\"'\u00a0")
	words := strings.Fields(value)
	if len(value) == len(rest) || len(words) == 0 {
		return "", false
	}
	return strings.TrimRight(outline.Unquote(words[0]), `"',`), true
}
