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
	Explanation: "A manifest is a map with an `apiVersion` and a `kind`. Several objects go in documents of their own, " +
		"or under `items` of a `kind: List`.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "invalid object to validate", "cannot unmarshal array into Go value"),
		rule.Refuses(model.Kubeadm, "could not interpret GroupVersionKind"), rule.Refuses(model.Kustomize, "missing Resource metadata", "wrong node kind")},
	Example: rule.Example{For: "kubectl", Bad: "- apiVersion: v1\n  kind: Namespace\n  metadata:\n    name: shop\n",
		Was: "- api", Becomes: "apiVersion: v1\nkind: List\nitems:\n- api"},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findNotAnObject}},
}

func findNotAnObject(d *rule.Shape) {
	if !d.Manifest || d.Patch || d.Root.IsNull() || d.Root.Kind == tree.Map {
		return
	}
	problem := rule.Problem{Span: d.Place(d.Root), Message: "this document is plain text, not an object", Help: "remove it, or make it a comment"}
	if text := d.Raw(d.Root); d.Root.Kind == tree.Scalar && d.Root.Style == tree.Plain && !strings.Contains(text, "\n") {
		problem.Fixes = rule.Review("make it a comment", tree.Splice(d.Root.Start, d.Root.Start, "# ").Touching(d.Root))
	}
	if d.Root.Kind == tree.List {
		problem.Message, problem.Help = "this document is a list, not an object", "give each object a document of its own"
		if items := d.Root.Children; len(items) > 0 && items[0].Get("kind") != nil && d.Reader() == model.Kubectl {
			span := d.Span(d.Root)
			wrap := tree.Splice(tree.LineStart(d.Text, span.Start), tree.LineStart(d.Text, span.Start), "apiVersion: v1\nkind: List\nitems:\n")
			if d.Root.Style == tree.Flow {
				wrap = tree.Join(tree.Splice(span.Start, span.Start, `{"apiVersion": "v1", "kind": "List", "items": `), tree.Splice(span.End, span.End, "}"))
			}
			problem.Fixes = rule.Review("make it the items of a List", wrap.Touching(d.Root))
		}
	}
	d.Report(problem)
}
