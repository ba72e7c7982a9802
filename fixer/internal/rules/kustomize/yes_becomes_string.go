package kustomize

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// YesBecomesString finds a boolean that kustomize turns into text.
var YesBecomesString = &rule.Rule{
	Name:        "yes-becomes-string",
	Summary:     "`yes`, `no`, `on` or `off` stands in a boolean field, and kustomize makes a string of it.",
	Explanation: "kubectl reads these as booleans. kustomize reads YAML 1.2, prints them in quotes, and the API server then refuses the object.",
	Effects:     []rule.Effect{rule.Misreads(model.Kustomize, "cannot unmarshal string into Go struct field … of type bool")},
	Example:     rule.Example{For: "kustomize", Bad: sample.Container + "    tty: yes\n", Was: "yes", Becomes: "true"},
	Checks:      []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findYesBecomesString}},
}

func findYesBecomesString(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.IsOldBool() && n.Type.Is(schema.Bool) && !d.Kustomization {
			d.Report(rule.Problem{Span: d.Place(n), Message: "kustomize turns " + rule.Show(n.Value) + " into a string, and " + rule.Show(n.Label()) + " must be a boolean",
				Fixes: rule.Review("write "+rule.Show(tree.Reading(n.Value)), d.SetRaw(n, tree.Reading(n.Value)))})
		}
	}
}
