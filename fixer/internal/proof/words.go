package proof

import (
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// deletesWord reports whether a fix takes a word out of text whose data cannot be compared.
// There the words are all that shows what the data is.
func (p *prover) deletesWord(c *candidate) bool {
	if c.proposal.Unwraps {
		return false
	}
	for _, edit := range c.fix.Edits {
		document := documentAt(p.Before.Documents, edit.Start)
		compared := !c.proposal.Rereads && !document.Opaque && !(document.Unreadable && edit.End > document.Start)
		if compared || !strings.ContainsFunc(p.Text[edit.Start:edit.End], isWordRune) {
			continue
		}
		before := p.Text[tree.LineStart(p.Text, edit.Start):edit.Start]
		after := p.Text[edit.End:tree.LineEnd(p.Text, edit.End)]
		left := before + edit.Text + after
		partsWords := func(char rune) bool { return !isWordRune(char) }
		for word := range strings.FieldsFuncSeq(p.Text[edit.Start:edit.End], partsWords) {
			if !strings.Contains(left, word) {
				return true
			}
		}
	}
	return false
}

// keepsComments reports whether each comment that the edits remove is written again by them.
func (p *prover) keepsComments(edits []model.Edit) bool {
	text := p.Text
	removing := slices.DeleteFunc(model.SortEdits(edits), func(edit model.Edit) bool {
		return edit.End > len(text) || edit.Start >= edit.End || !strings.Contains(text[edit.Start:edit.End], "#")
	})
	if len(removing) == 0 {
		return true
	}
	written := map[string]int{}
	for _, edit := range edits {
		for line := range strings.Lines(edit.Text) {
			for at := strings.IndexByte(line, '#'); at >= 0; at = strings.IndexByte(line, '#') {
				written[strings.TrimSpace(line[at:])]++
				line = line[at+1:]
			}
		}
	}
	comments := p.comments()
	for _, edit := range removing {
		first := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= edit.Start })
		for _, span := range comments[first:] {
			if span.Start >= edit.End {
				break
			}
			comment := strings.TrimSpace(text[span.Start:min(edit.End, span.End)])
			written[comment]--
			if written[comment] < 0 {
				return false
			}
		}
	}
	return true
}

// commentsOf returns the comments of a text, in order.
func commentsOf(text string) []model.Span {
	var comments []model.Span
	for line := range outline.All(text) {
		if line.Comment < len(line.Text) {
			span := model.Span{Start: line.Offset + line.Comment, End: line.Offset + len(line.Text)}
			comments = append(comments, span)
		}
	}
	return comments
}
