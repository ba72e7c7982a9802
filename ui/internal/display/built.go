package display

import (
	"fmt"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
	"github.com/yamend/yamend/ui/internal/secret"
)

// BuiltLine is a line of what a chart or a kustomization builds. Its number counts within that one document.
type BuiltLine struct {
	Number int
	Text   string
	// IsAtFault is true where the fault shows on this line.
	IsAtFault bool
}

// BuiltLines returns the lines at which a fault shows in what is built, with some around them, and with their
// secrets hidden unless they are revealed. It returns none where the line at fault is just as the file has it.
func (s *Source) BuiltLines(f model.Finding, around int, reveal bool) []BuiltLine {
	const mostAtFault = 3
	if f.Built == nil {
		return nil
	}
	lines := model.IndexLines(f.Built.Text)
	first := lines.At(f.Built.Start)
	if lines.Text(first) == s.Text(f.Line) {
		return nil
	}
	last := min(lines.At(max(f.Built.Start, f.Built.End-1)), first+mostAtFault-1)
	secrets := secret.Find(f.Built.Text, []int{0}).Knowing(s.secrets)
	var shown []BuiltLine
	for number := max(first-around, 1); number <= min(last+around, lines.Count()); number++ {
		line := Line{Line: outline.Line{Text: lines.Text(number)}}
		if !reveal {
			line.Secrets = secrets.OnLine(lines.Start(number), lines.Start(number)+len(line.Text))
		}
		text, _ := line.Masked()
		shown = append(shown, BuiltLine{number, cutShort(text), number >= first && number <= last})
	}
	return shown
}

func cutShort(text string) string {
	const longest = 160
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}

// String writes the line with its number, and a mark if it is at fault. The text is not yet escaped.
func (l BuiltLine) String() string {
	mark := ' '
	if l.IsAtFault {
		mark = '>'
	}
	return fmt.Sprintf("%c%4d | %s", mark, l.Number, l.Text)
}

// knowingBuilt returns a file's secrets, together with the words that are secret in what is built from it.
// A value is often a secret only by where a template puts it.
func knowingBuilt(secrets *secret.Secrets, findings []model.Finding) *secret.Secrets {
	seen := map[string]bool{}
	for _, f := range findings {
		if f.Built != nil && !seen[f.Built.Text] {
			seen[f.Built.Text] = true
			secrets = secrets.Knowing(secret.Find(f.Built.Text, []int{0}))
		}
	}
	return secrets
}
