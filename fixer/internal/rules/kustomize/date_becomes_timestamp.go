package kustomize

import (
	"time"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DateBecomesTimestamp finds a date that is rewritten on its way to the cluster.
var DateBecomesTimestamp = &rule.Rule{
	Name:    "date-becomes-timestamp",
	Summary: "An unquoted date is rewritten as a timestamp.",
	Explanation: "kubectl keeps `2025-03-09` as it is. " +
		"kustomize and Terraform read a point in time, and write `2025-03-09T00:00:00Z`.",
	Effects: []rule.Effect{
		rule.Misreads(model.Kustomize),
		rule.Misreads(model.Terraform),
		rule.Misreads(model.TerraformSplit),
	},
	Example: rule.Example{
		For: "kustomize",
		Bad: sample.ConfigMap + `data:
  since: 2025-03-09
`,
		Was:     "2025-03-09",
		Becomes: `"2025-03-09"`,
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Classed(tree.Date), Visit: checkDate}},
}

func checkDate(d *rule.Document, n *tree.Node) {
	if n.Type.Is(schema.Time) || d.Kustomization {
		return
	}
	moment, _ := tree.ParseDate(n.Value)
	rewritten := moment.Format(time.RFC3339)
	if rewritten == n.Value {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: "the date in " + rule.Show(n.Label()) + " is rewritten as " + rule.Show(rewritten),
		Fixes:   rule.Review("put it in quotes", d.SetRaw(n, `"`+n.Value+`"`)),
	})
}
