package helm

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ActionInComment finds an action that a YAML comment does not switch off.
var ActionInComment = &rule.Rule{
	Name:    "action-in-comment",
	Summary: "A line is commented out with `#`, but Helm still runs its action.",
	Explanation: "Helm renders first and reads YAML after. The action fails if its value is gone from " +
		"values.yaml, and if it prints several lines, only the first is a comment. The fix turns it into a " +
		"template comment. An action that merely prints a value into a comment is left alone.",
	Effects: []rule.Effect{
		rule.Refuses(model.Helm,
			"nil pointer evaluating interface",
			"error converting YAML to JSON",
			"error calling include",
		),
	},
	Example: rule.Example{
		For:     "helm",
		Bad:     sample.ConfigMap + "# host: {{ .Values.relay.host }}\n",
		Was:     "{{ .Values.relay.host }}",
		Becomes: "{{/* .Values.relay.host */}}",
	},
	Checks: append(rendering(mend.InComment), rule.TextCheck{Language: classify.HelmTemplate, Run: findActionInComment}),
}

// loudFunctions print several lines, or stop the rendering.
var loudFunctions = []string{"nindent", "toYaml", "required", "fail"}

func findActionInComment(f *rule.Text) {
	if !strings.Contains(f.Text, "#") {
		return
	}
	values := lazyValues(f)
	for line := range actionLines(f.Text) {
		for _, action := range line.actions {
			isInComment := action.Start >= line.Offset+line.Comment
			if isInComment && action.Prints() && !strings.Contains(action.Body, "*/") {
				checkCommentedAction(f, action, values)
			}
		}
	}
}

func checkCommentedAction(f *rule.Text, action gotmpl.Action, values func() *tree.Node) {
	code := words(withoutStrings(action.Body))
	// A field of something in parentheses is nothing where that is nothing, and so is no fault.
	readsNil := func(word string) bool { return !strings.Contains(word, ").") && reachesNil(values(), valuesPath(word)) }
	isLoud := func(word string) bool { return slices.Contains(loudFunctions, word) }
	comment := tree.Splice(action.Start, action.End, "{{/* "+action.Body+" */}}")
	problem := rule.Problem{
		Span:  action.Span,
		Fixes: rule.Review("make it a template comment", comment),
	}
	switch {
	case !f.IsRendered && action.Depth == 0 && slices.ContainsFunc(code, readsNil):
		problem.Message = "`#` does not stop this action, and the value that it reads is not in values.yaml"
	case slices.ContainsFunc(code, isLoud):
		problem.Message = "`#` does not stop this action, and hides only the first line that it prints"
		problem.Effects = []rule.Effect{rule.Misreads(model.Helm)}
	default:
		return
	}
	f.Report(problem)
}

// reachesNil reports whether a path asks for a field of something that the values lack.
// The values under `global` may come from a parent chart.
func reachesNil(values *tree.Node, keys []string) bool {
	return len(keys) > 1 && keys[0] != "global" && values.Get(keys[:len(keys)-1]...).IsNull()
}
