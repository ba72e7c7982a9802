package helm

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ForeignAction finds braces that are meant for another program.
var ForeignAction = &rule.Rule{
	Name:    "foreign-template-action",
	Summary: "Helm evaluates braces that were meant for Prometheus, Alertmanager or Grafana.",
	Explanation: "`{{ $labels.host }}` is an undefined variable to Helm, and `{{ .Status }}` renders as nothing. " +
		"The fix puts the action in a raw string, which Helm prints as it is.",
	Effects: []rule.Effect{
		rule.Refuses(model.Helm,
			`undefined variable "…"`,
			`function "…" not defined`,
			"nil pointer evaluating interface",
		),
	},
	Example: rule.Example{
		For: "helm",
		Bad: sample.ConfigMap + `data:
  summary: "{{ $labels.host }} is down"
`,
		Was:     "{{ $labels.host }}",
		Becomes: "{{`{{ $labels.host }}`}}",
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.HelmTemplate, Run: findForeignAction}},
}

// The variables of Prometheus's templates, and the fields of its own and Alertmanager's.
var (
	alertVariables = []string{"$labels", "$value", "$externalLabels", "$externalURL"}
	alertFields    = []string{
		"Labels", "Annotations", "Alerts", "Status", "CommonLabels",
		"CommonAnnotations", "GroupLabels", "ExternalURL", "Receiver", "Value",
	}
)

func findForeignAction(f *rule.Text) {
	for _, action := range foreignActions(f.Text, gotmpl.Actions(f.Text)) {
		problem := rule.Problem{
			Span:    action.Span,
			Message: "Helm evaluates this action itself, and has nothing of that name",
			Help:    "put the whole of the other program's template in a raw string: {{`…`}}",
		}
		if action.Prints() && !strings.Contains(action.Body, "`") {
			rawString := tree.Join(
				tree.Splice(action.Start, action.Start, "{{`"),
				tree.Splice(action.End, action.End, "`}}"),
			)
			problem.Fixes = rule.Review("make Helm print it as it is", rawString)
		}
		// One unknown field renders as nothing. Only a field of that field stops Helm.
		if strings.HasPrefix(action.Body, ".") && strings.Count(action.Word(), ".") == 1 {
			problem.Effects = []rule.Effect{rule.Misreads(model.Helm)}
		}
		if isUnknownWord(action) {
			problem.Effects = []rule.Effect{rule.Refuses(model.Helm, `function "`+action.Body+`" not defined`)}
		}
		f.Report(problem)
	}
}

// foreignActions returns those of a template's actions that are meant for another program.
func foreignActions(text string, actions []gotmpl.Action) []gotmpl.Action {
	var foreign []gotmpl.Action
	declared := map[string]bool{}
	legends := legendFinder{text: text}
	for _, action := range actions {
		if action.IsComment() {
			continue
		}
		code := withoutStrings(action.Body)
		names, _, declares := strings.Cut(code, ":=")
		if declares {
			for _, name := range words(names) {
				declared[name] = true
			}
		}
		isForeign := func(word string) bool { return isAlertWord(word, action, declared) }
		isGrafanaLegend := isUnknownWord(action) && legends.isOnLineBefore(action.Start)
		if isGrafanaLegend || slices.ContainsFunc(words(code), isForeign) {
			foreign = append(foreign, action)
		}
	}
	return foreign
}

// isAlertWord reports whether a word is a variable or a field of an alert, and cannot be the chart's own.
// Within `with` or `range`, the dot may have any field.
func isAlertWord(word string, action gotmpl.Action, declared map[string]bool) bool {
	variable, fields, _ := strings.Cut(word, ".")
	if variable != "" {
		return slices.Contains(alertVariables, variable) && !declared[variable]
	}
	field, _, _ := strings.Cut(fields, ".")
	return !action.Scoped && slices.Contains(alertFields, field)
}

// isUnknownWord reports whether an action is one bare word that is no function.
func isUnknownWord(action gotmpl.Action) bool {
	word := action.Body
	isBareWord := word != "" && word == action.Word() && unicode.IsLetter(rune(word[0]))
	return isBareWord && action.Prints() && chart.Functions()[word] == nil
}

// legendFinder takes offsets in ascending order, and reads each byte once. A whole dashboard may be one line.
type legendFinder struct {
	text string
	// found is the answer for the offset that was last asked about.
	offset int
	found  bool
}

// isOnLineBefore reports whether the word "legend" stands before an offset on its line.
func (l *legendFinder) isOnLineBefore(offset int) bool {
	passed := l.text[l.offset:offset]
	lineEnd := strings.LastIndexByte(passed, '\n')
	if lineEnd >= 0 {
		passed = passed[lineEnd:]
		l.found = false
	}
	l.offset = offset
	l.found = l.found || strings.Contains(passed, "legend") || strings.Contains(passed, "Legend")
	return l.found
}
