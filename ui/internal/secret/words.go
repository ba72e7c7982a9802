package secret

import (
	"encoding/base64"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// A message may quote any part of a secret, from any line, and as a key, an alias or a tag.
// So a secret is looked for word by word, and not only as a whole.
const (
	// shortestWord is the length below which a word is too common to tell a secret by.
	shortestWord = 4
	// shortestCut is the least that is left of a long word which a message has cut short.
	shortestCut = 6
	// longestWord is as much of a word as is compared.
	longestWord = 40
)

// words yields each run of letters and digits. An escape such as `\n` counts as a gap, since tools quote text that way.
func words(text string) iter.Seq2[model.Span, string] {
	return func(yield func(model.Span, string) bool) {
		start, skipTo := -1, 0
		for at, c := range text {
			inWord := at >= skipTo && isWordCharacter(c)
			if c == '\\' {
				skipTo = at + escapeLength(text[at:])
			}
			switch {
			case inWord && start < 0:
				start = at
			case !inWord && start >= 0:
				if !yield(model.Span{Start: start, End: at}, text[start:at]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(model.Span{Start: start, End: len(text)}, text[start:])
		}
	}
}

func escapeLength(text string) int {
	switch {
	case strings.HasPrefix(text, `\u00`):
		return len(`\u0000`)
	case strings.HasPrefix(text, `\n`), strings.HasPrefix(text, `\t`), strings.HasPrefix(text, `\r`):
		return len(`\n`)
	}
	return 1
}

func normal(word string) string { return strings.ToLower(word[:min(len(word), longestWord)]) }

// holds reports whether a word, or a longer one that starts with it, is among some sorted words.
func holds(sorted []string, word string) bool {
	word = normal(word)
	index, found := slices.BinarySearch(sorted, word)
	return found || len(word) >= shortestCut && index < len(sorted) && strings.HasPrefix(sorted[index], word)
}

// privateWords lists the words of the secrets, less those that the rest of the file shows anyway.
func (s *Secrets) privateWords() []string {
	if len(s.spans) == 0 {
		return nil
	}
	private := map[string]bool{}
	for _, span := range s.spans {
		for _, text := range spellings(s.text[span.Start:span.End]) {
			for _, word := range words(text) {
				if len(word) >= shortestWord {
					private[normal(word)] = true
				}
			}
		}
	}
	done := 0
	for _, span := range append(slices.Clip(s.spans), model.Span{Start: len(s.text)}) {
		for _, word := range words(s.text[done:span.Start]) {
			delete(private, normal(word))
		}
		done = span.End
	}
	return slices.Sorted(maps.Keys(private))
}

// spellings returns a secret as it is written, and as a tool may print it: with base64 added or taken off.
func spellings(written string) []string {
	const longestRecoded = 1000
	if len(written) > longestRecoded {
		return []string{written}
	}
	value := outline.Unquote(strings.TrimSuffix(written, ","))
	all := []string{written, base64.StdEncoding.EncodeToString([]byte(value))}
	decoded, err := base64.StdEncoding.DecodeString(value)
	if err == nil {
		all = append(all, string(decoded))
	}
	return all
}

func (s *Secrets) isPrivate(word string) bool {
	return len(word) >= shortestWord && (holds(s.words, word) || holds(s.inherited, word))
}

var quotation = pattern("`[^`]*`|\"[^\"`]*\"")

// MaskMessage hides the secrets in one of yamend's own messages, which is about a span of whole lines.
func (s *Secrets) MaskMessage(message string, about model.Span) string {
	// These bound the time that one message takes.
	const mostSecrets, longestCompared = 200, 4000
	var nearby []string
	spans := s.within(about.Start, about.End)
	for _, span := range spans[:min(len(spans), mostSecrets)] {
		nearby = append(nearby, s.text[span.Start:min(span.End, span.Start+longestCompared)])
	}
	hidden := selfEvident(message)
	if len(s.spans) == 0 && len(s.inherited) == 0 {
		return hide(message, hidden)
	}
	for _, match := range quotation().FindAllStringIndex(message, -1) {
		inner := model.Span{Start: match[0] + 1, End: match[1] - 1}
		if s.quotesSecret(message[inner.Start:inner.End], nearby) {
			hidden = append(hidden, inner)
		}
	}
	// Outside quotes, a plain word is the message's own, even if a secret has it too.
	for span, word := range words(message) {
		isPlain := !strings.ContainsFunc(word[1:], func(c rune) bool { return unicode.IsUpper(c) || unicode.IsDigit(c) })
		if !isPlain && s.isPrivate(word) {
			hidden = append(hidden, span)
		}
	}
	for _, secret := range nearby {
		if strings.ContainsFunc(secret, func(c rune) bool { return !unicode.IsLower(c) }) {
			hidden = appendOccurrences(hidden, message, outline.Unquote(secret))
		}
	}
	return hide(message, hidden)
}

// quotesSecret reports whether a quotation has a secret word, or is a part of a secret on the message's own lines.
func (s *Secrets) quotesSecret(quoted string, nearby []string) bool {
	hasWord := false
	for _, word := range words(quoted) {
		if s.isPrivate(word) {
			return true
		}
		hasWord = true
	}
	quoted = strings.TrimLeft(strings.TrimSuffix(quoted, "..."), "&*")
	return slices.ContainsFunc(nearby, func(secret string) bool {
		return hasWord && strings.Contains(secret, quoted) || outline.Unquote(secret) == quoted
	})
}

func appendOccurrences(spans []model.Span, text, secret string) []model.Span {
	for done := 0; len(secret) >= shortestWord; {
		next := strings.Index(text[done:], secret)
		if next < 0 {
			break
		}
		done += next + len(secret)
		spans = append(spans, model.Span{Start: done - len(secret), End: done})
	}
	return spans
}

// MaskWords hides each secret word in a text that is no message, such as a name, a path or the text of an edit.
func (s *Secrets) MaskWords(text string) string { return hide(text, s.privateSpans(text)) }

func (s *Secrets) privateSpans(text string) []model.Span {
	spans := selfEvident(text)
	for span, word := range words(text) {
		if s.isPrivate(word) {
			spans = append(spans, span)
		}
	}
	return spans
}

// MaskAnswer hides the secrets in what another program printed. A short one is hidden only in quotes.
func (s *Secrets) MaskAnswer(output string) string {
	hidden := s.privateSpans(output)
	for _, span := range s.spans {
		secret := outline.Unquote(strings.TrimSuffix(s.text[span.Start:span.End], ","))
		hidden = appendOccurrences(hidden, output, secret)
		if len(secret) < shortestWord {
			hidden = appendOccurrences(hidden, output, `:"`+secret+`"`)
		}
	}
	return hide(output, hidden)
}
