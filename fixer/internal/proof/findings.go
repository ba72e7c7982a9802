package proof

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/yamend/yamend/model"
)

// findingIndex finds findings by their place and by their words.
type findingIndex struct {
	byStart []*Finding
	counts  map[wording]int
}

type wording struct{ rule, message string }

func indexFindings(findings []Finding) *findingIndex {
	index := &findingIndex{counts: map[wording]int{}}
	for i := range findings {
		found := &findings[i]
		index.byStart = append(index.byStart, found)
		index.counts[wording{found.Rule, found.Message}]++
	}
	slices.SortStableFunc(index.byStart, func(a, b *Finding) int { return a.Start - b.Start })
	return index
}

// any reports whether a finding that starts within a span, or at it, passes a test.
func (index *findingIndex) any(span model.Span, test func(*Finding) bool) bool {
	first := sort.Search(len(index.byStart), func(i int) bool { return index.byStart[i].Start >= span.Start })
	for _, found := range index.byStart[first:] {
		if found.Start >= max(span.End, span.Start+1) {
			break
		}
		if test(found) {
			return true
		}
	}
	return false
}

// mendsFindings fails a fix whose finding is still there, no less grave.
func (t *trial) mendsFindings() verdict {
	remaining := indexFindings(t.after.Findings)
	for _, c := range t.judged {
		for _, mended := range c.mends {
			place := t.through.SpanForward(mended.Span)
			isSame := func(still *Finding) bool {
				sameFault := still.Start == place.Start || still.Message == mended.Message
				return still.Rule == mended.Rule && sameFault && still.Severity >= mended.Severity
			}
			if place.End > place.Start && remaining.any(place, isSame) {
				return fails
			}
		}
	}
	return holds
}

// causesNothing fails a fix that trades its finding for another as grave, and doubts one that trades it for a lesser.
func (t *trial) causesNothing() verdict {
	if t.earlier == nil {
		t.earlier = indexFindings(t.Before.Findings)
	}
	least, hides := model.Error, false
	for _, c := range t.judged {
		least = min(least, c.mends[0].Severity)
	}
	for _, c := range t.made {
		hides = hides || c.mends[0].Stage.Hides()
	}
	worst := holds
	counts := indexFindings(t.after.Findings).counts
	for i := range t.after.Findings {
		found := &t.after.Findings[i]
		words := wording{found.Rule, found.Message}
		switch {
		case found.Severity < model.Warning, counts[words] <= t.earlier.counts[words], t.stoodThere(found):
		case t.wasHidden(found, hides):
		case found.Severity >= least:
			return fails
		default:
			worst = needsReview
		}
	}
	return worst
}

// stoodThere reports whether the same rule had a finding in the same place before, in whatever words.
func (t *trial) stoodThere(found *Finding) bool {
	return t.earlier.any(t.through.SpanBack(found.Span), func(old *Finding) bool { return old.Rule == found.Rule })
}

// wasHidden reports whether a new finding is about the author's own text, which could not be checked before.
// That is so on text that the fixes left alone, if one of their findings hides others. It is also so on a
// value that a fix only quoted, trimmed or moved: its first fault kept the second from showing.
func (t *trial) wasHidden(found *Finding, hides bool) bool {
	if t.through.Untouched(found.Span) {
		return hides
	}
	written := lettersOf(t.text[found.Start:min(found.End, len(t.text))])
	isTheAuthors := func(span model.Span) bool {
		return strings.Contains(lettersOf(t.Text[span.Start:min(span.End, len(t.Text))]), written)
	}
	if isTheAuthors(t.through.SpanBack(found.Span)) {
		return true
	}
	// The text may have come from another edit of the same fix.
	at := t.through.Back(found.Start)
	wroteIt := func(edit model.Edit) bool { return edit.Start <= at && at <= edit.End }
	for _, c := range t.made {
		if slices.ContainsFunc(c.fix.Edits, wroteIt) {
			return slices.ContainsFunc(c.fix.Edits, func(edit model.Edit) bool { return isTheAuthors(edit.Span) })
		}
	}
	return true // a stand-in wrote it
}

func isWordRune(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// lettersOf returns the letters and digits of a text.
func lettersOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return !isWordRune(char) }), "")
}
