package layout

import (
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// source is a document as lines.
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

// lineRange holds the indexes of the first and the last of some lines.
type lineRange struct{ first, last int }

// span covers lines from the first character that is not a plain space.
func (s *source) span(first, last int) model.Span {
	indent := len(s.written[first]) - len(strings.TrimLeft(s.written[first], " "))
	return model.Span{Start: s.offsets[first] + indent, End: s.offsets[last] + len(s.written[last])}
}

// lineOf returns the index of the line that holds an offset.
func (s *source) lineOf(at int) int { return max(0, sort.SearchInts(s.offsets, at+1)-1) }

// draft is the document as a reading leaves it, with an entry for each written line.
type draft struct {
	// lines holds what each line becomes. That is several lines where one was parted, or gained one above it.
	lines []string
	// joined is true for a line that goes to the end of the one above.
	joined []bool
}

func newDraft(lines []string) draft { return draft{slices.Clone(lines), make([]bool, len(lines))} }

func (d draft) clone() draft { return draft{slices.Clone(d.lines), slices.Clone(d.joined)} }

// take makes some lines as another draft has them.
func (d draft) take(other draft, first, last int) {
	copy(d.lines[first:last+1], other.lines[first:])
	copy(d.joined[first:last+1], other.joined[first:])
}

// bodyLines says of each line whether it stands within a block scalar.
func (d draft) bodyLines() []bool {
	body := make([]bool, len(d.lines))
	var scanner outline.Scanner
	for i, lines := range d.lines {
		for line := range strings.SplitSeq(lines, "\n") {
			body[i] = scanner.Next(line).Role == outline.Body
		}
	}
	return body
}

// edits returns the least edit of each of some lines that a draft changes.
func (s *source) edits(text draft, first, last int) []model.Edit {
	var edits []model.Edit
	for i := first; i <= last; i++ {
		old := s.written[i]
		if text.joined[i] {
			start := s.offsets[i-1] + len(strings.TrimRight(s.written[i-1], " \t"))
			end := s.offsets[i] + len(old) - len(strings.TrimLeft(old, " \t"))
			edits = append(edits, model.Edit{Span: model.Span{Start: start, End: end}})
		} else if text.lines[i] != old {
			edits = append(edits, leastEdit(s.offsets[i], old, text.lines[i]))
		}
	}
	return edits
}

// leastEdit turns a line that stands at an offset into another, leaving the characters that they start and end with.
func leastEdit(offset int, old, line string) model.Edit {
	edit := model.LeastEdit(old, line)
	edit.Start += offset
	edit.End += offset
	return edit
}
