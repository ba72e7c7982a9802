package helm

import (
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// ActionInComment finds an action that a YAML comment does not switch off.
var ActionInComment = &rule.Rule{
	Name:    "action-in-comment",
	Summary: "A line is commented out with `#`, but Helm still runs its action.",
	Explanation: "Helm renders first and reads YAML after. The action fails if its value is gone from values.yaml, and if it prints several lines, only the first is a comment. " +
		"The fix turns it into a template comment. An action that merely prints a value into a comment is left alone.",
	Effects: []rule.Effect{rule.Refuses(model.Helm, "nil pointer evaluating interface", "error converting YAML to JSON", "error calling include")},
	Example: rule.Example{For: "helm", Bad: sample.ConfigMap + "# host: {{ .Values.relay.host }}\n", Was: "{{ .Values.relay.host }}", Becomes: "{{/* .Values.relay.host */}}"},
	Checks:  []rule.Check{rule.TextCheck{Language: classify.HelmTemplate, Run: findActionInComment}},
}

func findActionInComment(f *rule.Text) {
	values := sync.OnceValue(func() *tree.Node { return chartValues(f) })
	actionLines(f.Text, func(line outline.Line, _ []outline.Step, actions []gotmpl.Action) {
		for _, a := range actions {
			if a.Start < line.Offset+line.Comment || !a.Prints() || strings.Contains(a.Body, "*/") {
				continue
			}
			problem := rule.Problem{Span: a.Span, Fixes: rule.Review("make it a template comment", tree.Splice(a.Start, a.End, "{{/* "+a.Body+" */}}"))}
			code := words(withoutStrings(a.Body))
			switch {
			case a.Depth == 0 && slices.ContainsFunc(code, func(word string) bool { return reachesNil(values(), valuesPath(word)) }):
				problem.Message = "`#` does not stop this action, and the value that it reads is not in values.yaml"
			case slices.Contains(code, "nindent") || slices.Contains(code, "toYaml") || slices.Contains(code, "required") || slices.Contains(code, "fail"):
				problem.Message, problem.Effects = "`#` does not stop this action, and hides only the first line that it prints", []rule.Effect{rule.Misreads(model.Helm)}
			default:
				continue
			}
			f.Report(problem)
		}
	})
}

// reachesNil reports whether a path asks for a field of something that the values lack.
func reachesNil(values *tree.Node, keys []string) bool {
	return len(keys) > 1 && keys[0] != "global" && values.Get(keys[:len(keys)-1]...).IsNull()
}
