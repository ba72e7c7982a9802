package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// NotAnObject finds a document that is a list or a bare value.
var NotAnObject = &rule.Rule{
	Name:    "not-an-object",
	Summary: "A document is a list or plain text, where an object belongs.",
	Explanation: "A manifest is a map with an `apiVersion` and a `kind`. Several objects go in documents of " +
		"their own, or under `items` of a `kind: List`.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "invalid object to validate", "cannot unmarshal array into Go value"),
		rule.Refuses(model.Kubeadm, "could not interpret GroupVersionKind"),
		rule.Refuses(model.Kustomize, "missing Resource metadata", "wrong node kind"),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: `- apiVersion: v1
  kind: Namespace
  metadata:
    name: shop
`,
		Was: "- api",
		Becomes: `apiVersion: v1
kind: List
items:
- api`,
	},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findNotAnObject}},
}

func findNotAnObject(d *rule.Shape) {
	mustBeObject := d.Manifest && !d.Patch
	if !mustBeObject || d.Root.IsNull() || d.Root.Kind == tree.Map {
		return
	}
	if d.Root.Kind == tree.List {
		d.Report(rule.Problem{
			Span:    d.Place(d.Root),
			Message: "this document is a list, not an object",
			Help:    "give each object a document of its own",
			Fixes:   wrapInList(d),
		})
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(d.Root),
		Message: "this document is plain text, not an object",
		Help:    "remove it, or make it a comment",
		Fixes:   commentOut(d),
	})
}

// wrapInList offers to make a List of a list of objects, which only the cluster's kinds have.
func wrapInList(d *rule.Shape) []*rule.Fix {
	items := d.Root.Children
	if len(items) == 0 || items[0].Get("kind") == nil || d.Reader() != model.Kubectl {
		return nil
	}
	span := d.Span(d.Root)
	top := tree.LineStart(d.Text, span.Start)
	wrap := tree.Splice(top, top, "apiVersion: v1\nkind: List\nitems:\n")
	if d.Root.Style == tree.Flow {
		wrap = tree.Join(
			tree.Splice(span.Start, span.Start, `{"apiVersion": "v1", "kind": "List", "items": `),
			tree.Splice(span.End, span.End, "}"),
		)
	}
	return rule.Review("make it the items of a List", wrap.Touching(d.Root))
}

// commentOut offers to make a comment of a document that is one line of plain text.
func commentOut(d *rule.Shape) []*rule.Fix {
	root := d.Root
	if root.Kind != tree.Scalar || root.Style != tree.Plain || strings.Contains(d.Raw(root), "\n") {
		return nil
	}
	return rule.Review("make it a comment", tree.Splice(root.Start, root.Start, "# ").Touching(root))
}
