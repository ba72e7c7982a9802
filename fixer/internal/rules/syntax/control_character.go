package syntax

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

var terminalCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z~]|\x1b\(B|[\x01-\x08\x0b\x0c\x0e-\x1f\x7f\x{80}-\x{84}\x{86}-\x{9f}]`)
})

// ControlCharacter finds what a terminal left in the text.
var ControlCharacter = &rule.Rule{
	Name:    "control-character",
	Summary: "The text holds colour codes or other control characters.",
	Explanation: "They come from saving coloured output, or from a paste into a terminal. No YAML parser takes them anywhere, and none names a line. " +
		"Within a quoted or block scalar they may be meant, so removing only those is for review.",
	Effects: unparsable("control characters are not allowed"),
	Example: rule.Example{For: "kubectl", Bad: sample.ConfigMap + "\x1b[36mimmutable\x1b[0m: true\n", Was: "\x1b[36mimmutable\x1b[0m", Becomes: "immutable"},
	Text: func(f *rule.File) {
		if !hasControl(f.Text) {
			return
		}
		fix := &rule.Fix{Title: "remove the control characters"}
		var spans []model.Span
		index, previous := 0, -1
		for line := range outline.All(f.Text) {
			index++
			if !hasControl(line.Text) {
				continue
			}
			for _, match := range terminalCode().FindAllStringIndex(line.Text, -1) {
				fix.Change.Edits = append(fix.Change.Edits, tree.Splice(line.Offset+match[0], line.Offset+match[1], "").Edits...)
				quoted := match[0] > line.Value && match[0] < line.ValueEnd && strings.ContainsAny(line.ValueText()[:1], `"'`)
				fix.Safe = fix.Safe || line.Role != outline.Body && !quoted
			}
			if index != previous+1 {
				spans = append(spans, model.Span{Start: line.Offset})
			}
			spans[len(spans)-1].End, previous = line.Offset+len(line.Text), index
		}
		for _, span := range spans {
			f.Report(rule.Problem{Span: span, Message: "colour codes or other control characters stand in the text", Fixes: []*rule.Fix{fix}})
		}
	},
}

func hasControl(text string) bool {
	for i := range len(text) {
		if c := text[i]; c-' ' >= 0x7f-' ' && (c < ' ' && c != '\n' && c != '\r' && c != '\t' || c == 0x7f ||
			c == 0xc2 && i+1 < len(text) && text[i+1] >= 0x80 && text[i+1] < 0xa0 && text[i+1] != 0x85) {
			return true
		}
	}
	return false
}
