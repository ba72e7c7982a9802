package helm

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// ForeignAction finds braces that are meant for another program.
var ForeignAction = &rule.Rule{
	Name:    "foreign-template-action",
	Summary: "Helm evaluates braces that were meant for Prometheus, Alertmanager or Grafana.",
	Explanation: "`{{ $labels.host }}` is an undefined variable to Helm, and `{{ .Status }}` renders as nothing. " +
		"The fix puts the action in a raw string, which Helm prints as it is.",
	Effects: []rule.Effect{rule.Refuses(model.Helm, "undefined variable \"…\"", "function \"…\" not defined", "nil pointer evaluating interface")},
	Example: rule.Example{For: "helm", Bad: sample.ConfigMap + "data:\n  summary: \"{{ $labels.host }} is down\"\n", Was: "{{ $labels.host }}", Becomes: "{{`{{ $labels.host }}`}}"},
	Checks:  []rule.Check{rule.TextCheck{Language: classify.HelmTemplate, Run: findForeignAction}},
}

func findForeignAction(f *rule.Text) {
	for _, a := range foreignActions(f.Text, gotmpl.Actions(f.Text)) {
		problem := rule.Problem{Span: a.Span, Message: "Helm evaluates this action itself, and has nothing of that name", Help: "put the whole of the other program's template in a raw string: {{`…`}}"}
		if a.Prints() && !strings.Contains(a.Body, "`") {
			problem.Fixes = rule.Review("make Helm print it as it is", tree.Join(tree.Splice(a.Start, a.Start, "{{`"), tree.Splice(a.End, a.End, "`}}")))
		}
		if strings.HasPrefix(a.Body, ".") && strings.Count(a.Word(), ".") == 1 {
			problem.Effects = []rule.Effect{rule.Misreads(model.Helm)}
		}
		f.Report(problem)
	}
}

var (
	alertVariables = []string{"$labels", "$value", "$externalLabels", "$externalURL"}
	alertFields    = []string{"Labels", "Annotations", "Alerts", "Status", "CommonLabels", "CommonAnnotations", "GroupLabels", "ExternalURL", "Receiver", "Value"}
)

func foreignActions(text string, actions []gotmpl.Action) []gotmpl.Action {
	var foreign []gotmpl.Action
	declared := map[string]bool{}
	for _, a := range actions {
		if strings.HasPrefix(a.Body, "/*") {
			continue
		}
		code := withoutStrings(a.Body)
		if names, _, declares := strings.Cut(code, ":="); declares {
			for _, word := range words(names) {
				declared[word] = true
			}
		}
		isForeign := func(word string) bool {
			head, rest, _ := strings.Cut(word, ".")
			field, _, _ := strings.Cut(rest, ".")
			return slices.Contains(alertVariables, head) && !declared[head] || head == "" && !a.Scoped && slices.Contains(alertFields, field)
		}
		// A Grafana legend is one bare word that is no function, within a string.
		legend := a.Prints() && a.Body == a.Word() && functions()[a.Body] == nil && a.Body != "" && unicode.IsLetter(rune(a.Body[0])) &&
			strings.Contains(text[tree.LineStart(text, a.Start):a.Start], "egend")
		if legend || slices.ContainsFunc(words(code), isForeign) {
			foreign = append(foreign, a)
		}
	}
	return foreign
}

func words(code string) []string {
	return strings.FieldsFunc(code, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("(|,", c) })
}

func withoutStrings(code string) string {
	var kept strings.Builder
	for at := 0; at < len(code); at++ {
		switch code[at] {
		case '"':
			at, _ = outline.QuoteEnd(code, at)
			at--
		case '`':
			at += 1 + max(0, strings.IndexByte(code[at+1:], '`'))
		default:
			kept.WriteByte(code[at])
		}
	}
	return kept.String()
}
