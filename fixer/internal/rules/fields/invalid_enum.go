package fields

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var unsupported = []string{"Unsupported value: \"…\": supported values", "Invalid value"}

// InvalidEnum finds a value outside a closed set.
var InvalidEnum = &rule.Rule{
	Name:          "invalid-enum",
	Summary:       "A value is not one of those that its field allows.",
	Explanation:   "The fix writes the nearest allowed value, and is safe where only the case differs. A value that only other releases allow is reported as such, and left alone.",
	Effects:       decoders(unsupported...),
	Example:       rule.Example{For: "kubectl", Bad: sample.Service + "  - port: 53\n    protocol: udp\n", Was: "udp", Becomes: "UDP"},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Literals, Run: findInvalidEnum}},
	SelfContained: true,
}

func findInvalidEnum(d *rule.Shape) {
	for _, n := range d.Nodes {
		if n.Field == nil || n.Field.Enum == nil || ignored(n) || !n.Fits(n.Type) {
			continue
		}
		for value := range d.Strings(n) {
			checkEnum(d, value, n.Field)
		}
	}
}

func checkEnum(d *rule.Shape, n *tree.Node, field *schema.Field) {
	reader := d.Reader()
	if index := slices.IndexFunc(field.Enum, func(c schema.Choice) bool { return c.Value == n.Value }); index >= 0 {
		if life := field.Enum[index].Life; life != (schema.Life{}) {
			d.Report(rule.Problem{Span: d.Place(n), Message: rule.Show(n.Value) + " " + describeLife(life, reader), Effects: outside(life, reader, unsupported...)})
		}
		return
	}
	problem := rule.Problem{Span: d.Place(n), Message: rule.Show(n.Value) + " is not a value of " + rule.Show(n.Label()), Help: "use " + rule.OneOf(field.Choices()), Askable: true}
	// kubeadm passes these on unchecked.
	silent := reader == model.Kubeadm && n.In("Taint")
	if silent {
		problem.Effects = []rule.Effect{rule.Tolerates(model.Kubeadm)}
	}
	for _, near := range spell.Near(n.Value, field.Choices()) {
		problem.Fixes = append(problem.Fixes, rule.Offer(strings.EqualFold(near, n.Value), "write "+rule.Show(near), d.SetString(n, near))...)
	}
	d.Claim(n)
	d.Report(problem)
}
