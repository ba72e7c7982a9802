package fields

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// KeyNotString finds keys that are read as numbers, booleans or dates.
var KeyNotString = &rule.Rule{
	Name:    "key-not-string",
	Summary: "An unquoted key is read as a number, a boolean or null.",
	Explanation: "kubectl and Terraform resolve a key like a value and turn it back into text, so `on` is stored as `true` and `1.10` as `1.1`. " +
		"kustomize refuses any key that is not a string, even a port number. The fix quotes the key as it was typed.",
	Effects: []rule.Effect{rule.Refuses(model.Kustomize, "json: unsupported type: map[interface {}]interface {}"), rule.Refuses(model.Kubectl, "unsupported map key"),
		rule.Misreads(model.Kubeadm), rule.Refuses(model.Terraform, "mapping key cannot be null"), rule.Misreads(model.TerraformSplit)},
	Example:       rule.Example{For: "kustomize", Bad: sample.ConfigMap + "data:\n  5432: postgres\n", Was: "5432", Becomes: "\"5432\""},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findKeyNotString}},
	SelfContained: true,
}

func findKeyNotString(d *rule.Shape) {
	for _, n := range d.Nodes {
		key := n.Key
		if key == nil || key.Class == tree.String || key.Value == "" || key.Tag != "" {
			continue
		}
		effects, message := []rule.Effect{}, "the key "+rule.Show(key.Value)+" is read as "+strings.Replace(key.Class.String(), "a string", "a date", 1)
		if stored := tree.Reading(key.Value); key.Class == tree.Null {
			effects = append(effects, rule.Refuses(model.Kubectl, "unsupported map key"), rule.Refuses(model.Terraform, "mapping key cannot be null"), rule.Refuses(model.TerraformSplit))
		} else if stored != key.Value {
			message += ", and stored as " + rule.Show(stored)
			effects = append(effects, rule.Misreads(model.Kubectl), rule.Misreads(model.Kubeadm), rule.Misreads(model.Terraform), rule.Misreads(model.TerraformSplit))
		}
		if !key.IsOldBool() && !d.Kustomization {
			effects = append(effects, rule.Refuses(model.Kustomize, "json: unsupported type: map[interface {}]interface {}"))
		}
		// Nobody names a key `null`: some tool has more likely written it for a name that was missing.
		refused := key.Class != tree.Null && d.Target.Consumer == model.Kustomize && d.Asked
		d.Report(rule.Problem{Span: d.Span(key), Message: message, Effects: effects,
			Fixes: rule.Offer(refused, "put the key in quotes", tree.Change{Edits: d.SetRaw(key, `"`+key.Value+`"`).Edits}.Touching(n))})
	}
}
