package display

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// scan finds the secrets of a document by key names and indentation, so that it need not parse.
type scan struct {
	lines   []Line
	scanner outline.Scanner
	path    outline.Path
	// isSecret is true where the document is a Secret, and holdsSecret also where it may have one within it.
	isSecret, holdsSecret bool
}

func newScan(text, kind string) *scan {
	holds := couldBeSecret(kind) || mentionsSecret(text)
	return &scan{isSecret: couldBeSecret(kind) || holds && kind == "", holdsSecret: holds}
}

func (s *scan) add(text string) {
	line := s.scanner.Next(text)
	secrets := credentials(text)
	if s.holdsSecret {
		entry := line
		if line.Role == outline.Continuation {
			entry = outline.Parse(text) // a line of JSON reads like one of YAML
		}
		if s.path.Advance(entry); isData(s.path.Steps, entry, s.isSecret) {
			secrets = dataSpans(entry)
		}
	}
	s.lines = append(s.lines, Line{line, secrets})
}

// couldBeSecret reports whether a kind is a misspelling of Secret.
func couldBeSecret(kind string) bool {
	return len(kind) >= 5 && len(kind) <= 7 && strings.Trim(strings.ToLower(kind), "secrt") == ""
}

func mentionsSecret(text string) bool {
	for {
		before, after, found := strings.Cut(text, "Secret")
		if !found {
			return false
		}
		lead := before[max(0, len(before)-20):]
		if strings.Contains(strings.ToLower(lead), "kind") && !strings.HasSuffix(lead, "Sealed") && (after == "" || !unicode.IsLetter(rune(after[0]))) {
			return true
		}
		text = after
	}
}

// isData reports whether a line holds a Secret's data. In a document that is a Secret, all
// is data but the header, since a slip may have put the data at any depth.
func isData(path []outline.Step, line outline.Line, isSecret bool) bool {
	for _, step := range path {
		if step.Key == "data" || step.Key == "stringData" || strings.HasSuffix(step.Key, "last-applied-configuration") {
			return true
		}
	}
	if inline := line.ValueText(); strings.Contains(inline, `data"`) || strings.Contains(inline, "ata: ") || strings.Contains(inline, `Data"`) {
		return true
	}
	if !isSecret || line.Role == outline.Comment {
		return false
	}
	if len(path) == 0 || !line.HasKey && line.Role == outline.Content && line.Dashes == 0 {
		return true
	}
	header := []string{"apiVersion", "kind", "metadata", "type", "immutable", "name", "namespace"}
	if path[0].Key == "metadata" && len(path) == 2 && line.Bare() != "" {
		return !slices.Contains(append(header, "uid", "resourceVersion", "creationTimestamp", "generateName", "labels", "annotations"), path[1].Key)
	}
	return !slices.Contains(header, path[0].Key)
}

func dataSpans(line outline.Line) []model.Span {
	switch value := line.ValueText(); {
	case line.Role == outline.Comment:
		if colon := strings.Index(line.Text, ": "); colon >= 0 {
			return []model.Span{{Start: colon + 2, End: len(line.Text)}}
		}
	case line.Role == outline.Marker || line.Role != outline.Body && (line.OpensBlock() || strings.Trim(value, "{}[],") == "" && line.Comment == len(line.Text)):
	case value != "" && strings.HasPrefix(line.Text[line.Comment:], "# "):
		return []model.Span{{Start: line.Value, End: line.ValueEnd}}
	case line.Value < len(line.Text) && !strings.HasPrefix(line.Text[line.Value:], "# "):
		return []model.Span{{Start: line.Value, End: len(line.Text)}} // a ` #` with no space may be more of the value
	}
	return nil
}

var credentialKeys = []string{"token", "tlsBootstrapToken", "certificateKey", "client-key-data"}

// credentials finds the values of the keys that hold one, and anything of the form of a bootstrap token.
func credentials(text string) []model.Span {
	spans := tokens(text)
	for _, key := range credentialKeys {
		at := strings.Index(text, key)
		if at < 0 || strings.Trim(text[:at], " \t\u00a0-#+0123456789") != "" && !strings.ContainsAny(text[max(0, at-2):at], `{,"`) {
			continue
		}
		rest := text[at+len(key):]
		value := strings.TrimLeft(rest, `":： `+"\t\u00a0")
		start := len(text) - len(value)
		end := start + strings.IndexAny(value+" ", ` ,}"`)
		isProse := !strings.Contains(rest[:len(rest)-len(value)], ":") && strings.TrimSpace(text[end:]) != ""
		if len(value) < len(rest) && end > start && !isProse && !strings.ContainsAny(value[:1], "#|>") &&
			!slices.ContainsFunc(spans, func(s model.Span) bool { return s.Start < end && start < s.End }) {
			spans = append(spans, model.Span{Start: start, End: end})
		}
	}
	slices.SortFunc(spans, func(a, b model.Span) int { return a.Start - b.Start })
	return spans
}

func tokens(text string) []model.Span {
	const id, secret = 6, 16
	inWord := func(at int) bool {
		return at >= 0 && at < len(text) && (text[at] >= 'a' && text[at] <= 'z' || text[at] >= '0' && text[at] <= '9')
	}
	var spans []model.Span
	for dot := id; dot+secret < len(text); dot++ {
		if text[dot] != '.' || inWord(dot-id-1) || inWord(dot+secret+1) {
			continue
		}
		span := model.Span{Start: dot - id, End: dot + secret + 1}
		if word := text[span.Start:dot] + text[dot+1:span.End]; strings.Trim(word, "0123456789abcdefghijklmnopqrstuvwxyz") == "" && strings.ContainsAny(word, "0123456789") {
			spans, dot = append(spans, span), span.End+id
		}
	}
	return spans
}

// MaskTokens hides whatever has the form of a bootstrap token.
func MaskTokens(text string) string {
	masked, _ := Line{Line: outline.Line{Text: text}, Secrets: tokens(text)}.Masked()
	return masked
}
