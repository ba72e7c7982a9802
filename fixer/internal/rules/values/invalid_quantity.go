package values

import (
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidQuantity finds a unit that Kubernetes does not have.
var InvalidQuantity = &rule.Rule{
	Name:    "invalid-quantity",
	Summary: "A quantity has a unit that does not exist.",
	Explanation: "`512MB`, `512mi` and `512 Mi` are refused, and the message names no field. " +
		"The fix writes the unit as Kubernetes spells it. " +
		"`MB` could be `Mi` or `M`, so both are offered for review.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"quantities must match the regular expression",
			"unable to parse quantity's suffix",
		),
		rule.Rejects(model.Kubeadm, "quantities must match the regular expression"),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources:
      limits: {memory: 512mi}
`,
		Was:     "mi}",
		Becomes: "Mi}",
	},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Shaped(schema.Quantity), Visit: checkQuantity}},
	SelfContained: true,
}

func checkQuantity(d *rule.Document, n *tree.Node) {
	if !isWrittenString(n) {
		return
	}
	_, valid := quantity.Parse(n.Value)
	if valid && quantity.LacksNumber(n.Value) {
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: rule.Show(n.Value) + " has no number, and is read as 0",
			Effects: []rule.Effect{rule.Tolerates(d.Reader())},
			Askable: true,
		})
	}
	if valid {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: rule.Show(n.Value) + " is not a quantity",
		Help:    "write a number with a unit such as `m`, `Mi` or `Gi`",
		Askable: true,
		Fixes:   quantityFixes(d, n),
	})
}

func quantityFixes(d *rule.Document, n *tree.Node) []*rule.Fix {
	number, written := quantity.Split(strings.ReplaceAll(n.Value, " ", ""))
	_, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return nil
	}
	units, sure := quantity.UnitsMeant(n.Name(), written)
	// Digits that a space parts may be two values.
	safe := sure && strings.HasPrefix(n.Value, number)
	var fixes []*rule.Fix
	for _, unit := range units {
		text := number + unit
		fixes = append(fixes, rule.Offer(safe, "write "+rule.Show(text), d.SetString(n, text))...)
	}
	return fixes
}
