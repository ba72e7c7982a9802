package fields

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/constraints"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var unsupported = []string{"Unsupported value: \"…\": supported values", "Invalid value"}

// InvalidEnum finds a value outside a closed set.
var InvalidEnum = &rule.Rule{
	Name:    "invalid-enum",
	Summary: "A value is not one of those that its field allows.",
	Explanation: "The fix writes the nearest allowed value, and is safe where only the case differs. " +
		"A value that only other releases allow is reported as such, and left alone.",
	Effects:   decoders(unsupported...),
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Service + `  - port: 53
    protocol: udp
`,
		Was:     "udp",
		Becomes: "UDP",
	},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Literals, Run: findInvalidEnums},
		constraints.ChoiceCheck,
		constraints.WholeChoiceCheck,
	},
	SelfContained: true,
}

func findInvalidEnums(d *rule.Shape) {
	for _, n := range d.Nodes {
		isEnum := n.Field != nil && n.Field.Enum != nil
		if !isEnum || rule.IsIgnoredByServer(n) || !n.Fits(n.Type) {
			continue
		}
		for value := range d.Strings(n) {
			checkEnum(d, value, n.Field)
		}
		// An empty string is no value for a field, but in a list it is still an item.
		for item := range d.Children(n) {
			if item.Kind == tree.Scalar && item.IsString() && item.Value == "" && d.Reader() == model.Kubectl {
				checkEnum(d, item, n.Field)
			}
		}
	}
}

func checkEnum(d *rule.Shape, n *tree.Node, field *schema.Field) {
	index := slices.IndexFunc(field.Enum, func(choice schema.Choice) bool { return choice.Value == n.Value })
	if index < 0 {
		reportUnknownChoice(d, n, field)
		return
	}
	life := field.Enum[index].Life
	if life != (schema.Life{}) {
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: rule.Show(n.Value) + " " + describeLife(life, d.Reader()),
			Effects: refusedOutside(life, d.Reader(), unsupported...),
		})
	}
}

func reportUnknownChoice(d *rule.Shape, n *tree.Node, field *schema.Field) {
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: rule.Show(n.Value) + " is not a value of " + rule.Show(n.Label()),
		Help:    "use " + rule.OneOf(field.Choices()),
		Askable: true,
	}
	if d.Reader() == model.Kubeadm {
		problem.Effects = effectsOnKubeadm(n)
	}
	for _, near := range spell.Near(n.Value, field.Choices()) {
		safe := spell.IsMiscased(n.Value, near, field.Choices())
		problem.Fixes = append(problem.Fixes, rule.Offer(safe, "write "+rule.Show(near), d.SetString(n, near))...)
	}
	d.Claim(n)
	d.Report(problem)
}

// firstToCheckPullPolicy is the first kubeadm that validates a node's `imagePullPolicy`.
const firstToCheckPullPolicy = 130

// effectsOnKubeadm returns the effects of a value that some kubeadm takes unchecked, and nil for any other.
func effectsOnKubeadm(n *tree.Node) []rule.Effect {
	switch {
	case n.In("Taint"):
		return []rule.Effect{rule.Tolerates(model.Kubeadm)}
	case n.In("NodeRegistrationOptions"):
		return []rule.Effect{
			rule.Tolerates(model.Kubeadm).Between(0, firstToCheckPullPolicy-1),
			rule.Rejects(model.Kubeadm, "invalid pull policy").Between(firstToCheckPullPolicy, 0),
		}
	}
	return nil
}
