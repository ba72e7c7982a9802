package fields

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// KeyNotString finds keys that are read as numbers, booleans or dates.
var KeyNotString = &rule.Rule{
	Name:    "key-not-string",
	Summary: "An unquoted key is read as a number, a boolean or null.",
	Explanation: "kubectl and Terraform resolve a key like a value and turn it back into text, " +
		"so `on` is stored as `true` and `1.10` as `1.1`. " +
		"kustomize refuses any key that is not a string, even a port number. The fix quotes the key as it was typed.",
	Effects: []rule.Effect{
		keyInKustomize,
		nullKeyInKubectl,
		rule.Misreads(model.Kubeadm),
		nullKeyInTerraform,
		rule.Misreads(model.TerraformSplit),
	},
	Example: rule.Example{
		For: "kustomize",
		Bad: sample.ConfigMap + `data:
  5432: postgres
`,
		Was:     `5432`,
		Becomes: `"5432"`,
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findKeysThatAreNoStrings}},
	SelfContained: true,
}

var (
	keyInKustomize     = rule.Refuses(model.Kustomize, notAStringKey)
	nullKeyInKubectl   = rule.Refuses(model.Kubectl, "unsupported map key")
	nullKeyInTerraform = rule.Refuses(model.Terraform, "mapping key cannot be null")
)

func findKeysThatAreNoStrings(d *rule.Shape) {
	for _, n := range d.Nodes {
		key := n.Key
		if key != nil && key.Class != tree.String && key.Value != "" && key.Tag() == "" {
			reportKey(d, n)
		}
	}
}

func reportKey(d *rule.Shape, n *tree.Node) {
	key := n.Key
	readAs := key.Class.String()
	if key.Class == tree.Date {
		readAs = "a date"
	}
	problem := rule.Problem{
		Span:    d.Span(key),
		Message: "the key " + rule.Show(key.Value) + " is read as " + readAs,
		Effects: []rule.Effect{},
	}
	stored := tree.Reading(key.Value)
	if key.Class == tree.Null {
		problem.Effects = []rule.Effect{nullKeyInKubectl, nullKeyInTerraform, rule.Refuses(model.TerraformSplit)}
	} else if stored != key.Value {
		problem.Message += ", and stored as " + rule.Show(stored)
		problem.Effects = []rule.Effect{
			rule.Misreads(model.Kubectl),
			rule.Misreads(model.Kubeadm),
			rule.Misreads(model.Terraform),
			rule.Misreads(model.TerraformSplit),
		}
	}
	if !key.IsOldBool() && !d.Kustomization {
		problem.Effects = append(problem.Effects, keyInKustomize)
	}
	// Quotes are safe only where the key is refused without them. And nobody names a key `null`:
	// some tool has more likely written it for a name that was missing.
	safe := d.Asked && d.Target.Consumer == model.Kustomize && key.Class != tree.Null
	quoted := tree.Change{Edits: d.SetRaw(key, `"`+key.Value+`"`).Edits}
	problem.Fixes = rule.Offer(safe, "put the key in quotes", quoted.Touching(n))
	d.Report(problem)
}
