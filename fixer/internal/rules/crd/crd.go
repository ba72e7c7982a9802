// Package crd checks a CustomResourceDefinition itself, as k8s.io/apiextensions-apiserver does from 1.25 to 1.37.
// What a table can say of one is in package constraint.
package crd

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// The keys that Kubernetes adds to a schema.
const (
	preservesUnknown = "x-kubernetes-preserve-unknown-fields"
	intOrString      = "x-kubernetes-int-or-string"
	embedded         = "x-kubernetes-embedded-resource"
	listType         = "x-kubernetes-list-type"
	listKeys         = "x-kubernetes-list-map-keys"
	mapType          = "x-kubernetes-map-type"
	validations      = "x-kubernetes-validations"
)

// fleets is the start of each rule's example, up to the properties of its one version.
const fleets = sample.FleetCRD + `        type: object
        properties:
`

// current makes a check of the maps of a type in apiextensions.k8s.io/v1. An older CRD is converted first.
func current(typeName string, visit func(*rule.Document, *tree.Node)) rule.ValueCheck {
	return rule.ValueCheck{
		Of: rule.MapsOf(typeName),
		Visit: func(d *rule.Document, n *tree.Node) {
			if !d.Patch && n.Type.ID == "apiextensions.v1."+typeName {
				visit(d, n)
			}
		},
	}
}

// rootSchema returns the schema that a version has written, or nil.
func rootSchema(d *rule.Document, version *tree.Node) *tree.Node {
	return d.Child(version.Own("schema"), "openAPIV3Schema")
}

// fault is a problem whose place is a node, with the server's words for it.
type fault struct {
	message, words, help string
	fixes                []*rule.Fix
}

func report(d *rule.Document, n *tree.Node, f fault) {
	problem := rule.Problem{
		Span:    d.Head(n),
		Message: f.message,
		Help:    f.help,
		Fixes:   f.fixes,
		Effects: []rule.Effect{rule.Rejects(model.Kubectl, f.words)},
	}
	if n.Kind == tree.Scalar && n.Key == nil {
		problem.Span = d.Place(n)
	}
	d.Report(problem)
}

// reportLack reports what a map lacks, unless a patch may add it or a misspelt key may be it.
func reportLack(d *rule.Document, n *tree.Node, f fault) {
	if d.Partial {
		return
	}
	d.Separately(func() {
		d.Need(n.Resolve())
		report(d, n, f)
	})
}

func removal(d *rule.Document, n *tree.Node) []*rule.Fix {
	if len(n.Parent.Children) == 1 {
		return nil
	}
	return rule.Review("remove "+rule.Show(n.Name()), d.Remove(n))
}

func setting(d *rule.Document, holder *tree.Node, key, value string) []*rule.Fix {
	title := "write " + rule.Show(key+": "+value)
	switch old := holder.Own(key); {
	case holder.Kind != tree.Map || len(holder.Children) == 0:
		return nil
	case old != nil:
		return rule.Review(title, d.SetRaw(old, value))
	}
	return rule.Review(title, d.InsertBefore(holder.Children[0], tree.Pair(key, value)))
}

func isTrue(n *tree.Node) bool { return n.Is(tree.Scalar) && n.Resolve().True() }

// needsNoType reports whether a schema says in another way what its value may be.
func needsNoType(schema *tree.Node) bool {
	return isTrue(schema.Get(preservesUnknown)) || isTrue(schema.Get(intOrString))
}

// isGiven reports whether the server sees a key of a schema. It takes an empty value and `false` for none.
func isGiven(n *tree.Node) bool {
	isFalse := n.Is(tree.Scalar) && n.Resolve().Class == tree.Bool && !isTrue(n)
	return !n.IsEmpty() && !isFalse
}
