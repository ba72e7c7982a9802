package values

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UntypedSchema finds the gaps that keep a CRD's schema from being structural.
var UntypedSchema = &rule.Rule{
	Name:    "untyped-crd-schema",
	Summary: "A part of a CRD's schema has no `type`.",
	Explanation: "apiextensions.k8s.io/v1 demands a structural schema, in which the root, every property and every item says its type. " +
		"The fix adds the type that the schema's own keys imply, or else lets the value be anything.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "type: Required value: must not be empty")},
	Example: rule.Example{For: "kubectl", Bad: "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: fleets.example.com\nspec:\n  group: example.com\n  scope: Cluster\n" +
		"  names: {kind: Fleet, plural: fleets}\n  versions:\n  - name: v1\n    served: true\n    storage: true\n    schema:\n      openAPIV3Schema:\n        properties:\n          size: {type: integer}\n",
		Was: "        properties", Becomes: "        type: object\n        properties"},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findUntypedSchema}},
}

func findUntypedSchema(d *rule.Document, _ *tree.Node) {
	for _, validation := range d.Typed("CustomResourceValidation") {
		if !d.Partial && validation.Type.ID == "apiextensions.v1.CustomResourceValidation" && !d.Claimed(validation) {
			checkStructural(d, validation.Own("openAPIV3Schema"))
		}
	}
}

func checkStructural(d *rule.Document, n *tree.Node) {
	if n == nil || n.Kind != tree.Map {
		return
	}
	properties, items := n.Own("properties"), n.Own("items")
	if n.Get("type") == nil && n.Get("x-kubernetes-preserve-unknown-fields") == nil && n.Get("x-kubernetes-int-or-string") == nil && !n.HasStrays() {
		entry := tree.Pair("x-kubernetes-preserve-unknown-fields", "true")
		if properties != nil || n.Name() == "openAPIV3Schema" {
			entry = tree.Pair("type", "object")
		} else if items != nil {
			entry = tree.Pair("type", "array")
		}
		change := d.Append(n, entry)
		if len(n.Children) > 0 {
			change = d.InsertBefore(n.Children[0], entry)
		}
		d.Report(rule.Problem{Span: d.Head(n), Message: "the schema of " + rule.Show(n.Label()) + " has no `type`", Fixes: rule.Review("say what it takes", change)})
	}
	checkStructural(d, items)
	checkStructural(d, n.Own("additionalProperties"))
	if properties != nil {
		for _, property := range properties.Children {
			checkStructural(d, property)
		}
	}
}
