package helm

import (
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// The rules of this file lend their names to slips in an action that spoil the YAML which a chart renders.
// The engine finds the fault in that YAML, and the slip by rendering again with each repair.

var spoilsYAML = []rule.Effect{
	rule.Refuses(model.Helm, "YAML parse error on", "error converting YAML to JSON", "unable to build kubernetes objects"),
}

// WrongIndent reports an action whose lines end up in the wrong column.
var WrongIndent = &rule.Rule{
	Name:    "wrong-action-indent",
	Summary: "An action's `indent` or `nindent` is missing, has the wrong number, or is the wrong one of the two.",
	Explanation: "Helm names a line of the rendered text, which nobody sees. yamend finds where the rendered lines " +
		"belong, and puts that into the action's own terms. The column in which the action stands counts as evidence.",
	Effects: spoilsYAML,
	Example: sample.InChart(sample.ConfigMap+`data:
  {{- toYaml .Values.relay | nindent 0 }}
`, "nindent 0", "nindent 2"),
	Checks: rendering(mend.WrongIndent),
}

// WrongTrim reports a dash that joins two lines.
var WrongTrim = &rule.Rule{
	Name:        "wrong-trim",
	Summary:     "The dash of `{{-` or `-}}` trims a line break or a space that the YAML needs.",
	Explanation: "A dash takes out all white space on its side, the line break and the next line's indent too.",
	Effects:     spoilsYAML,
	Example: sample.InChart(sample.ConfigMap+`data:
  host: {{ .Values.relay.host -}}
  user: shop
`, " -}}", " }}"),
	Checks: rendering(mend.WrongTrim),
}

// MisplacedEnd reports an `end` that closes its block too early or too late.
var MisplacedEnd = &rule.Rule{
	Name:    "misplaced-end",
	Summary: "An `end` stands on the wrong line, so a block leaves out a part of what it guards, or takes in more.",
	Explanation: "The template parses, and fails only with some values. The fix moves the `end` to where the block " +
		"holds whole entries of the YAML.",
	Effects: spoilsYAML,
	Example: sample.InChart(sample.ConfigMap+`  {{- if .Values.labelled }}
  labels:
  {{- end }}
    tier: mail
`, "  {{- end }}\n    tier: mail\n", "    tier: mail\n  {{- end }}\n"),
	Checks: rendering(mend.MisplacedEnd),
}

// NotConverted reports a map or a list that is printed without toYaml.
var NotConverted = &rule.Rule{
	Name:        "missing-to-yaml",
	Summary:     "An action prints a map or a list without `toYaml`.",
	Explanation: "Go then writes it as `map[host:mail]`, or a function such as `nindent` refuses it.",
	Effects:     append(spoilsYAML[:1:1], rule.Refuses(model.Helm, "wrong type for value; expected string")),
	Example: sample.InChart(sample.ConfigMap+`data:
  {{- .Values.relay | nindent 2 }}
`, ".Values", "toYaml .Values"),
	Checks: rendering(mend.NotConverted),
}
