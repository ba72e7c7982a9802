// Package secret finds the secrets of a file, by what they are and by where they stand, and hides them in other text.
// It parses nothing, because the files that are shown most are the broken ones. In doubt it hides.
package secret

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/yamend/yamend/model"
)

// Hidden stands in for a secret.
const Hidden = "<hidden>"

// Secrets holds the secrets of one version of a file. It never changes.
type Secrets struct {
	text string
	// spans are in order, do not overlap, and lie within one line each.
	spans []model.Span
	// words holds the words that stand in a secret and nowhere else in the file, sorted and in lower case.
	words []string
	// inherited holds such words of other versions of the file.
	inherited []string
}

// namingAction matches a template's action that only names a value and pipes it through functions. It holds no secret,
// and to hide it would hide the fixes of it too.
var namingAction = pattern(`^["']?\{\{-? *((b64enc|quote|toYaml) +)?\$?(\.[A-Za-z_]\w*)+( *\| *\w+)* *-?\}\}["']?$`)

// Find reads a file. The offsets say where its documents start, in order.
func Find(text string, starts []int) *Secrets {
	var spans []model.Span
	for _, part := range parts(text, starts) {
		spans = part.findData(spans)
		spans = part.findLiterals(spans)
		spans = part.findCredentials(spans)
		spans = part.findHandedOn(spans)
	}
	spans = slices.DeleteFunc(merged(spans), func(span model.Span) bool {
		return namingAction().MatchString(text[span.Start:span.End])
	})
	s := &Secrets{text: text, spans: spans}
	s.words = s.privateWords()
	return s
}

// Knowing returns the same secrets, together with the words that are secret in another version of the file.
// A fix may move a secret to where nothing marks it as one, or may only then show that it is one.
func (s *Secrets) Knowing(other *Secrets) *Secrets {
	wiser := *s
	wiser.inherited = slices.Concat(s.inherited, other.inherited, other.words)
	slices.Sort(wiser.inherited)
	wiser.inherited = slices.Compact(wiser.inherited)
	return &wiser
}

// OnLine returns the secrets of one line of the file, in order and relative to its start.
func (s *Secrets) OnLine(start, end int) []model.Span {
	var spans []model.Span
	for _, span := range s.within(start, end) {
		spans = append(spans, model.Span{Start: span.Start - start, End: min(span.End, end) - start})
	}
	if len(s.inherited) == 0 {
		return spans
	}
	for span, word := range words(s.text[start:end]) {
		if len(word) >= shortestWord && holds(s.inherited, word) {
			spans = append(spans, span)
		}
	}
	return merged(spans)
}

func (s *Secrets) within(start, end int) []model.Span {
	first := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].Start >= start })
	last := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].Start >= end })
	return s.spans[first:max(first, last)]
}

// merged sorts spans, joins those that touch, and drops the empty ones.
func merged(spans []model.Span) []model.Span {
	slices.SortFunc(spans, func(a, b model.Span) int { return a.Start - b.Start })
	var out []model.Span
	for _, span := range spans {
		last := len(out) - 1
		switch {
		case span.Start >= span.End:
		case last >= 0 && span.Start <= out[last].End:
			out[last].End = max(out[last].End, span.End)
		default:
			out = append(out, span)
		}
	}
	return out
}

func hide(text string, spans []model.Span) string {
	var out strings.Builder
	done := 0
	for _, span := range merged(spans) {
		out.WriteString(text[done:span.Start] + Hidden)
		done = span.End
	}
	return out.String() + text[done:]
}

// pattern compiles a regular expression on first use, since most runs show no line of a file.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
