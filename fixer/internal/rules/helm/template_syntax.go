// Package helm holds the rules on a chart. Some read a template's text. The others lend their names to what the
// engine finds when it renders the chart.
package helm

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// TemplateSyntax reports a template that Helm cannot parse.
var TemplateSyntax = &rule.Rule{
	Name:    "template-syntax",
	Summary: "A chart's template does not parse.",
	Explanation: "yamend parses it with Go's own template parser and the names of Helm's functions. Where Helm " +
		"blames the end of the file or a later line, the finding is on the action or block that was left open. " +
		"A missing `end` is put where the blocks then fit the columns of the actions and the entries of the YAML.",
	Effects: []rule.Effect{
		rule.Refuses(model.Helm,
			"parse error at",
			"unexpected EOF",
			"unclosed action",
			`function "…" not defined`,
			"bad character",
		),
	},
	Example: rule.Example{
		For: "helm",
		Bad: sample.ConfigMap + `{{- if .Values.frozen }}
immutable: true
`,
		Was:     "true\n",
		Becomes: "true\n{{- end }}\n",
	},
	Checks: append(rendering(mend.Unparsable),
		rule.TextCheck{Language: classify.HelmTemplate, Run: findTemplateSyntax},
		rule.TextCheck{Language: classify.HelmText, Run: findTemplateSyntax},
	),
}

func findTemplateSyntax(f *rule.Text) {
	actions := gotmpl.Actions(f.Text)
	findHelm4Functions(f, actions)
	// The rendering of a chart finds the same, and can tell which repair is right.
	if f.IsRendered {
		return
	}
	if len(foreignActions(f.Text, actions)) > 0 {
		f.Unreadable = true // another rule names the cause
		return
	}
	err := chart.Parse(f.Text)
	if err == nil {
		return
	}
	f.Unreadable = true
	cause, repairs := mend.OfSyntax(&chart.Template{Text: f.Text}, err)
	problem := rule.Problem{
		Span:    cause.Span,
		Message: cause.Message,
		Effects: []rule.Effect{rule.Refuses(model.Helm, "parse error at (…): "+chart.ParseReason(err))},
	}
	for _, repair := range repairs {
		if repair.Span == repairs[0].Span && repair.Price <= repairs[0].Price+mend.Margin {
			problem.Span, problem.Message = repair.Span, repair.Message
			problem.Fixes = append(problem.Fixes, rule.Review(repair.Title, tree.Change{Edits: repair.Edits})...)
		}
	}
	f.Report(problem)
}

func findHelm4Functions(f *rule.Text, actions []gotmpl.Action) {
	if !strings.Contains(f.Text, "mustTo") && !strings.Contains(f.Text, "duration") {
		return
	}
	for _, action := range actions {
		for _, word := range words(withoutStrings(action.Body)) {
			if action.IsComment() || chart.Functions()[word] == nil || !chart.NeedsHelm4(word) {
				continue
			}
			f.Report(rule.Problem{
				Span:    action.Span,
				Message: "only Helm 4 has the function " + rule.Show(word),
				Effects: []rule.Effect{rule.Refuses(model.Helm, `function "`+word+`" not defined`).Between(0, model.Helm3)},
			})
		}
	}
}
