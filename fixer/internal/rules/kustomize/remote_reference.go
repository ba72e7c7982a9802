package kustomize

import (
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// RemoteReference says that a part of a kustomization was not checked.
var RemoteReference = &rule.Rule{
	Name:        "remote-reference",
	Summary:     "A kustomization names a URL, which was not followed.",
	Explanation: "yamend uses no network, so whatever the URL holds is not checked. This is always a note.",
	Effects:     []rule.Effect{{Consumer: model.Kustomize, Severity: model.Note}},
	Example: rule.Example{
		Path: "kustomization.yaml",
		Bad: `resources:
- https://example.com/shop.yaml
`,
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Kinds("Kustomization", "Component"), Visit: findRemoteReferences}},
}

func findRemoteReferences(d *rule.Document, root *tree.Node) {
	if !d.Kustomization {
		return
	}
	for _, reference := range index.References(root) {
		if reference.Remote() {
			d.Report(rule.Problem{
				Span:    d.Place(reference.Node),
				Message: "this is remote, so it was not followed and not checked",
			})
		}
	}
}
