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
	"github.com/yamend/yamend/model/outline"
)

// UnquotedAction finds an action that prints a number or a boolean where a string belongs.
var UnquotedAction = &rule.Rule{
	Name:    "unquoted-action",
	Summary: "An action prints a number or a boolean into a label, an annotation, an env value or ConfigMap data.",
	Explanation: "`helm template` accepts it, and the install then fails at the API server. It is reported only " +
		"where the type is known: from the release's own numbers, a function that returns one, or the default in " +
		"values.yaml.",
	Effects: []rule.Effect{rule.Misreads(model.Helm, "cannot unmarshal … into Go struct field … of type string")},
	Example: rule.Example{
		For: "helm",
		Bad: sample.ConfigMap + `data:
  revision: {{ .Release.Revision }}
`,
		Was:     " }}",
		Becomes: " | quote }}",
	},
	Checks: append(rendering(mend.NotQuoted), rule.TextCheck{Language: classify.HelmTemplate, Run: findUnquotedAction}),
}

// The functions, and the fields of a release, that give a number or a boolean.
var (
	nonStringFunctions = strings.Fields("int int64 float64 add add1 sub mul div len not eq ne")
	nonStringFields    = []string{".Release.Revision", ".Release.IsInstall", ".Release.IsUpgrade"}
)

func findUnquotedAction(f *rule.Text) {
	values := lazyValues(f)
	for line := range actionLines(f.Text) {
		action := line.actions[0]
		value := model.Span{Start: line.Offset + line.Value, End: line.Offset + line.ValueEnd}
		isWholeValue := line.Role == outline.Content && action.Span == value
		if !isWholeValue || !needsString(line.path) || !printsNonString(action, values) {
			continue
		}
		end := action.Start + strings.LastIndex(f.Text[action.Start:action.End], action.Body) + len(action.Body)
		f.Report(rule.Problem{
			Span:    action.Span,
			Message: "this action prints a number or a boolean, and a string is needed here",
			Fixes:   rule.Review("pipe it through `quote`", tree.Splice(end, end, " | quote")),
		})
	}
}

// needsString reports whether the value at a path must be a string. An item's step has no key.
func needsString(path []outline.Step) bool {
	if len(path) < 2 {
		return false
	}
	above := path[:len(path)-2]
	parent, own := path[len(path)-2].Key, path[len(path)-1].Key
	switch parent {
	case "annotations", "labels", "matchLabels", "nodeSelector":
		return true
	case "data", "stringData":
		return len(above) == 0
	case "args", "command":
		return own == ""
	case "":
		return own == "value" && len(above) > 0 && above[len(above)-1].Key == "env"
	}
	return false
}

// printsNonString reports whether an action is known to print a number or a boolean.
// The last command of its pipeline decides.
func printsNonString(action gotmpl.Action, values func() *tree.Node) bool {
	pipeline := strings.Split(withoutStrings(action.Body), "|")
	command := words(pipeline[len(pipeline)-1])
	if len(command) == 0 {
		return false
	}
	name, arguments := command[0], command[1:]
	switch {
	case slices.Contains(nonStringFunctions, name):
		return true
	case name == "default" && len(pipeline) == 2 && len(arguments) > 0:
		return !tree.Classify(arguments[0]).IsString()
	case len(pipeline) > 1 || len(arguments) > 0:
		return false
	}
	keys := valuesPath(name)
	if keys == nil {
		return slices.Contains(nonStringFields, strings.TrimPrefix(name, "$"))
	}
	byDefault := values().Get(keys...).Text()
	return byDefault != "" && !tree.Classify(byDefault).IsString()
}
