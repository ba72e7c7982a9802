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

// UnquotedAction finds an action that prints a number or a boolean where a string belongs.
var UnquotedAction = &rule.Rule{
	Name:    "unquoted-action",
	Summary: "An action prints a number or a boolean into a label, an annotation, an env value or ConfigMap data.",
	Explanation: "`helm template` accepts it, and the install then fails at the API server. It is reported only where the type is known: " +
		"from the release's own numbers, a function that returns one, or the default in values.yaml.",
	Effects: []rule.Effect{rule.Misreads(model.Helm, "cannot unmarshal … into Go struct field … of type string")},
	Example: rule.Example{For: "helm", Bad: sample.ConfigMap + "data:\n  revision: {{ .Release.Revision }}\n", Was: " }}", Becomes: " | quote }}"},
	Checks:  []rule.Check{rule.TextCheck{Language: classify.HelmTemplate, Run: findUnquotedAction}},
}

func findUnquotedAction(f *rule.Text) {
	values := sync.OnceValue(func() *tree.Node { return chartValues(f) })
	actionLines(f.Text, func(line outline.Line, path []outline.Step, actions []gotmpl.Action) {
		a := actions[0]
		if line.Role != outline.Content || a.Span != (model.Span{Start: line.Offset + line.Value, End: line.Offset + line.ValueEnd}) || !needsString(path) || !printsNonString(a, values) {
			return
		}
		end := a.Start + strings.LastIndex(f.Text[a.Start:a.End], a.Body) + len(a.Body)
		f.Report(rule.Problem{Span: a.Span, Message: "this action prints a number or a boolean, and a string is needed here", Fixes: rule.Review("pipe it through `quote`", tree.Splice(end, end, " | quote"))})
	})
}

func needsString(path []outline.Step) bool {
	key := func(back int) string {
		if back >= len(path) {
			return "?"
		}
		return path[len(path)-1-back].Key
	}
	switch key(1) {
	case "annotations", "labels", "matchLabels", "nodeSelector":
		return true
	case "data", "stringData":
		return len(path) == 2
	case "args", "command":
		return key(0) == ""
	}
	return key(0) == "value" && key(1) == "" && key(2) == "env"
}

func printsNonString(a gotmpl.Action, values func() *tree.Node) bool {
	stages := strings.Split(withoutStrings(a.Body), "|")
	last := append(words(stages[len(stages)-1]), "")
	if slices.Contains(strings.Fields("int int64 float64 add add1 sub mul div len not eq ne"), last[0]) {
		return true
	}
	if last[0] == "default" && len(stages) == 2 && len(last) > 2 {
		return !tree.Classify(last[1]).IsString()
	}
	if len(stages) > 1 || len(last) > 2 {
		return false
	}
	if keys := valuesPath(last[0]); keys != nil {
		text := values().Get(keys...).Text()
		return text != "" && !tree.Classify(text).IsString()
	}
	return slices.Contains([]string{".Release.Revision", ".Release.IsInstall", ".Release.IsUpgrade"}, strings.TrimPrefix(last[0], "$"))
}
