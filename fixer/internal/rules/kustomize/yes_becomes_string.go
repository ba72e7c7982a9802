package kustomize

import (
	"fmt"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// YesBecomesString finds a boolean that kustomize turns into text.
var YesBecomesString = &rule.Rule{
	Name:    "yes-becomes-string",
	Summary: "`yes`, `no`, `on` or `off` stands in a boolean field, and kustomize makes a string of it.",
	Explanation: "kubectl reads these as booleans. " +
		"kustomize reads YAML 1.2, prints them in quotes, and the API server then refuses the object.",
	Effects: []rule.Effect{
		rule.Misreads(model.Kustomize, "cannot unmarshal string into Go struct field … of type bool"),
	},
	Example: rule.Example{
		For:     "kustomize",
		Bad:     sample.Container + "    tty: yes\n",
		Was:     "yes",
		Becomes: "true",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Shaped(schema.Bool), Visit: checkBoolean}},
}

func checkBoolean(d *rule.Document, n *tree.Node) {
	if !n.IsOldBool() || d.Kustomization {
		return
	}
	meant := tree.Reading(n.Value)
	const format = "kustomize turns %s into a string, and %s must be a boolean"
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: fmt.Sprintf(format, rule.Show(n.Value), rule.Show(n.Label())),
		Fixes:   rule.Review("write "+rule.Show(meant), d.SetRaw(n, meant)),
	})
}
