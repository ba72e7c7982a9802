package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(\d+)( ?[|│]|[:.]|)(\t|$| |)`) })

// reportLineNumbers finds a gutter of consecutive numbers, as from `cat -n` or an editor.
func reportLineNumbers(f *rule.Text, lines []outline.Line) bool {
	var change tree.Change
	expected, spare, bareColons := -1, 1<<30, true
	for _, line := range lines {
		match := lineNumber().FindStringSubmatch(line.Text)
		if match == nil {
			if line.Role != outline.Blank {
				return false
			}
			continue
		}
		number, _ := strconv.Atoi(match[1])
		if expected >= 0 && number != expected {
			return false
		}
		expected = number + 1
		gutter := len(strings.TrimSuffix(match[0], " "))
		if rest := line.Text[gutter:]; strings.TrimSpace(rest) != "" {
			spare = min(spare, len(rest)-len(strings.TrimLeft(rest, " ")))
			bareColons = bareColons && match[2] == ":" && !strings.Contains(rest, ":")
		}
		change.Edits = append(change.Edits, tree.Splice(line.Offset, line.Offset+gutter, "").Edits...)
	}
	if len(change.Edits) < 3 || bareColons || !f.Manifest {
		return false // a map with numbers for keys
	}
	for i := range change.Edits {
		edit := &change.Edits[i]
		edit.End = min(edit.End+spare, tree.LineEnd(f.Text, edit.End))
	}
	f.Report(rule.Problem{
		Span:    tree.LineSpan(f.Text, change.Edits[0].Start),
		Message: "line numbers were pasted with the YAML",
		Fixes:   []*rule.Fix{{Title: "remove the line numbers", Safe: true, Unwraps: true, Change: change}},
	})
	return true
}
