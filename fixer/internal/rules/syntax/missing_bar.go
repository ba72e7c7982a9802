package syntax

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MissingBar finds an embedded file that is read as YAML.
var MissingBar = &rule.Rule{
	Name:    "missing-block-indicator",
	Summary: "An embedded file has no `|` before it.",
	Explanation: "Text under a key is read as YAML unless `|` says otherwise. It then becomes a map where a string belongs, " +
		"or its lines are folded into one.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "cannot unmarshal object into Go struct field … of type string")},
	Example: rule.Example{For: "kubectl", Bad: sample.ConfigMap + "data:\n  app.yaml:\n    port: 80\n    debug: false\n", Was: "app.yaml:", Becomes: "app.yaml: |"},
	Checks: []rule.Check{
		rule.DamageCheck{Cause: layout.MissingBar},
		rule.ValueCheck{Of: rule.Root(), Visit: findMissingBar},
	},
}

func findMissingBar(d *rule.Document, _ *tree.Node) {
	for _, o := range d.Objects {
		for _, n := range slices.Concat(o.Root.Own("data").Entries(), o.Root.Own("stringData").Entries()) {
			// A file's name has a dot; any other value may have been folded on purpose.
			if !o.Is("ConfigMap", "Secret") || n.Kind != tree.Scalar || n.Style != tree.Plain || n.InFlow() || !strings.Contains(n.Name(), ".") {
				continue
			}
			colon := d.Span(n.Key).End + 1
			if strings.Contains(d.Raw(n), "\n") && strings.TrimSpace(d.Text[colon:tree.LineEnd(d.Text, colon)]) == "" {
				d.Report(rule.Problem{Span: d.Head(n), Message: "the text under " + rule.Show(n.Name()) + " has no `|` before it, so its lines are joined into one",
					Effects: []rule.Effect{rule.Tolerates(model.Kubectl)}, Fixes: rule.Review("add `|` to keep the lines", tree.Splice(colon, colon, " |").Touching(n))})
			}
		}
	}
}
