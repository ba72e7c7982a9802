package values

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UntypedSchema finds the gaps that keep a CRD's schema from being structural.
var UntypedSchema = &rule.Rule{
	Name:    "untyped-crd-schema",
	Summary: "A part of a CRD's schema has no `type`.",
	Explanation: "apiextensions.k8s.io/v1 demands a structural schema, " +
		"in which the root, every property and every item says its type. " +
		"The fix adds the type that the schema's own keys imply, or else lets the value be anything.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "type: Required value: must not be empty")},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.FleetCRD + `        properties:
          size: {type: integer}
`,
		Was:     "        properties",
		Becomes: "        type: object\n        properties",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.MapsOf("CustomResourceValidation"), Visit: checkValidation}},
}

// isTyped reports whether a schema says what it takes. A `$ref` and a `false` are refused as what they are.
func isTyped(n *tree.Node) bool {
	return !n.Get("type").IsEmpty() || n.Get("x-kubernetes-int-or-string").True() ||
		n.Get("x-kubernetes-preserve-unknown-fields") != nil || n.Get("$ref") != nil
}

func checkValidation(d *rule.Document, validation *tree.Node) {
	if !d.Partial && validation.Type.ID == "apiextensions.v1.CustomResourceValidation" {
		checkStructural(d, d.Child(validation, "openAPIV3Schema"))
	}
}

// checkStructural checks a schema, and those of its items and properties.
func checkStructural(d *rule.Document, n *tree.Node) {
	if n == nil || n.Kind != tree.Map {
		return
	}
	if !isTyped(n) {
		d.Separately(func() { reportUntyped(d, n) })
	}
	checkStructural(d, d.Child(n, "items"))
	checkStructural(d, d.Child(n, "additionalProperties"))
	for property := range d.Children(n.Own("properties")) {
		checkStructural(d, property)
	}
}

func reportUntyped(d *rule.Document, n *tree.Node) {
	d.Need(n)
	entry := tree.Pair("x-kubernetes-preserve-unknown-fields", "true")
	if n.Own("properties") != nil || n.Name() == "openAPIV3Schema" {
		entry = tree.Pair("type", "object")
	} else if n.Own("items") != nil {
		entry = tree.Pair("type", "array")
	}
	change := d.Append(n, entry)
	if empty := n.Own("type"); empty != nil {
		change = d.Replace(empty, entry)
	} else if len(n.Children) > 0 {
		change = d.InsertBefore(n.Children[0], entry)
	}
	d.Report(rule.Problem{
		Span:    d.Head(n),
		Message: "the schema of " + rule.Show(n.Label()) + " has no `type`",
		Fixes:   rule.Review("say what it takes", change),
	})
}
