package engine

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

const ignoreDirective = "yamend:ignore"

// suppressions are the rules that `# yamend:ignore RULE` comments switch off.
type suppressions struct {
	byLine, byDocument map[int][]string
}

// newSuppressions reads the comments. One after data covers its line; one on a line of its own
// covers the next line, or the whole document if it stands above all of that document's data.
func newSuppressions(text string, lines *model.Lines, documents []model.Document) suppressions {
	if !strings.Contains(text, ignoreDirective) {
		return suppressions{}
	}
	s := suppressions{map[int][]string{}, map[int][]string{}}
	var pending []string
	document, started := 0, false
	for line := range outline.All(text) {
		for document < len(documents)-1 && line.Offset >= documents[document].End {
			document, started = document+1, false
		}
		names := namesIn(line.Text[line.Comment:])
		pending = append(pending, names...)
		if names != nil && !started && line.Role != outline.Content {
			s.byDocument[document] = append(s.byDocument[document], names...)
		}
		if line.Role != outline.Blank && line.Role != outline.Comment {
			if pending != nil {
				s.byLine[lines.At(line.Offset)], pending = pending, nil
			}
			started = started || line.Role == outline.Content
		}
	}
	return s
}

// namesIn returns the rules that a comment switches off, or nil.
func namesIn(comment string) []string {
	rest, isDirective := strings.CutPrefix(strings.TrimLeft(comment, "# "), ignoreDirective)
	if !isDirective {
		return nil
	}
	return strings.FieldsFunc(rest, func(c rune) bool { return c == ',' || c == ' ' || c == '\t' })
}

// covers reports whether a comment switches a rule off where a finding stands.
func (s suppressions) covers(f model.Finding, name string) bool {
	return slices.Contains(s.byLine[f.Line], name) ||
		slices.Contains(s.byLine[f.EndLine], name) ||
		slices.Contains(s.byDocument[f.Document], name)
}
