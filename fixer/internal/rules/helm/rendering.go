package helm

import (
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// The rules of this file lend their names to what keeps a chart from being rendered. The engine finds those faults.

const (
	nilPointer = "nil pointer evaluating interface"
	noField    = "can't evaluate field … in type"
)

func rendering(cause mend.Cause) []rule.Check { return []rule.Check{rule.RenderCheck{Cause: cause}} }

// InvalidChart reports a chart that Helm cannot load.
var InvalidChart = &rule.Rule{
	Name:    "invalid-chart",
	Summary: "Helm cannot load the chart.",
	Explanation: "Chart.yaml lacks a name or a version that Helm can read, a file of values is no map, " +
		"values.schema.json is no JSON, or a packaged subchart is damaged. A `kubeVersion` that allows none of the " +
		"releases that are checked for counts too. A subchart that has not been fetched is no fault, and is shown as not checked.",
	Effects: []rule.Effect{
		rule.Refuses(model.Helm, "validation: chart.metadata", "cannot load Chart.yaml", "cannot load values.yaml",
			"chart requires kubeVersion", "missing in charts/ directory"),
	},
	Example: rule.Example{
		Path: "Chart.yaml",
		Bad: `apiVersion: v2
name: shop
version: latest
`,
	},
	Checks: rendering(mend.Unloadable),
}

// RenderFailure reports an action that fails, where no slip explains that.
var RenderFailure = &rule.Rule{
	Name:    "render-failure",
	Summary: "An action of a chart fails as it is rendered.",
	Explanation: "The finding stands on the action that fails, within a helper too, and has Go's reason. " +
		"A chart that asks for a value with `required` or `fail` is no fault, and is shown as not checked. " +
		"The same holds where the action needs a subchart that has not been fetched.",
	Effects: []rule.Effect{
		rule.Refuses(model.Helm, nilPointer, "error calling", "wrong type for value", "executing … at", "execution error at"),
	},
	Example: sample.InChart(sample.ConfigMap+`data:
  relay: {{ .Values.mail.relay }}
`, "", ""),
	Checks: rendering(mend.Failed),
}

// RenderLimit reports a chart that does not come to an end.
var RenderLimit = &rule.Rule{
	Name:    "render-limit",
	Summary: "A chart calls itself without end, or renders more than any cluster would take.",
	Explanation: "A chart may come from a stranger, so yamend bounds its steps, its text and the depth of its calls. " +
		"The finding stands on the action at which the limit was reached.",
	Effects: []rule.Effect{
		rule.Refuses(model.Helm, "rendering template has a nested reference name", "exceeded maximum template depth"),
	},
	Example: sample.InChart(`{{- define "again" }}{{ include "again" . }}{{ end }}
{{- include "again" . }}
`, "", ""),
	Checks: rendering(mend.OverLimit),
}

// FileOutsideChart reports a file that .Files cannot give.
var FileOutsideChart = &rule.Rule{
	Name:    "file-outside-chart",
	Summary: "A template reads a file that does not lie within its chart.",
	Explanation: "Helm gives an empty text for a path that leads out of the chart, and says nothing. " +
		"It does follow a link, wherever that leads; yamend reads no such file.",
	Effects: []rule.Effect{rule.Misreads(model.Helm)},
	Example: sample.InChart(sample.ConfigMap+`data:
  motd: {{ .Files.Get "../motd.txt" | quote }}
`, "", ""),
	Checks: rendering(mend.OutsideChart),
}

// UnknownValue reports a value or a built-in object whose name is misspelt.
var UnknownValue = &rule.Rule{
	Name:    "unknown-value",
	Summary: "An action misspells a value, or one of Helm's own objects.",
	Explanation: "A value that does not exist is no fault in itself. It is reported where the chart then fails " +
		"or gives what the server refuses, and the near name mends that. A change of case alone is safe.",
	Effects: []rule.Effect{rule.Refuses(model.Helm, nilPointer, noField)},
	Example: sample.InChart(sample.ConfigMap+`data:
  host: {{ .values.relay.host }}
`, ".values", ".Values"),
	Checks: rendering(mend.UnknownValue),
}

// UnknownHelper reports an `include` or a `template` whose name is misspelt.
var UnknownHelper = &rule.Rule{
	Name:    "unknown-helper",
	Summary: "An action calls a helper that nothing defines.",
	Explanation: "The fix writes the nearest name that is defined, or the same helper under this chart's own name, " +
		"as after a template was copied from another chart.",
	Effects: []rule.Effect{rule.Refuses(model.Helm, `no template "…" associated with template`, `template "…" not defined`)},
	Example: sample.InChart(`{{- define "shop.host" }}mail{{ end }}
`+sample.ConfigMap+`data:
  host: {{ include "shop.hots" . }}
`, "hots", "host"),
	Checks: rendering(mend.UnknownHelper),
}

// WrongScope reports a dot that was meant for the root.
var WrongScope = &rule.Rule{
	Name:    "lost-root",
	Summary: "Within `range` or `with`, an action takes the dot for the root.",
	Explanation: "There the dot is the item, and only `$` has `.Values` and `.Release`. " +
		"Where a helper fails because it was handed the wrong dot, the finding stands on the call.",
	Effects: []rule.Effect{rule.Refuses(model.Helm, noField, nilPointer)},
	Example: sample.InChart(sample.ConfigMap+`data:
  {{- with .Values.relay }}
  host: {{ .host }}.{{ .Release.Namespace }}
  {{- end }}
`, " .Release", " $.Release"),
	Checks: rendering(mend.WrongScope),
}
