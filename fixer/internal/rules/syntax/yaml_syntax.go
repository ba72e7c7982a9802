package syntax

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// YAMLSyntax reports damage for which no repair is plausible.
var YAMLSyntax = &rule.Rule{
	Name:    "yaml-syntax",
	Summary: "A document does not parse, and no repair is plausible.",
	Explanation: "yamend names the first line that has no place in the document, or else the parser's line counted in the whole file. " +
		"It offers no fix, because a wrong repair that then checks clean is worse than none. The other documents are still checked.",
	Effects: unparsable("error converting YAML to JSON", "yaml: line", "MalformedYAMLError", "could not interpret GroupVersionKind"),
	Example: rule.Example{For: "kubectl", Bad: sample.Namespace + "@@ and then the quota\n"},
	Document: func(d *rule.Document) {
		if d.Repair == nil || len(d.Repair.Readings) > 0 {
			return
		}
		problem := rule.Problem{Span: d.Repair.Stuck, Help: "mend it by hand; no repair is plausible enough to offer", Effects: damageEffects(d)}
		switch {
		case d.Broken == nil:
			problem.Message = "the text from here on is not part of the document, and is dropped"
			if problem.End == 0 {
				problem.Span = tree.LineSpan(d.Text, d.Lines(d.Root).End)
			}
		case problem.End > 0:
			problem.Message = "this line is not YAML that fits here: " + d.Broken.Message
		default:
			start := model.IndexLines(d.Text).Start(d.Broken.Line)
			problem.Span = tree.LineSpan(d.Text, tree.LineStart(d.Text, min(start, len(d.Text)-1)))
			problem.Message = "the document does not parse, at or near this line: " + d.Broken.Message
		}
		d.Report(problem)
	},
}
