package fields

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnknownField finds a key that its map does not have in any release.
var UnknownField = &rule.Rule{
	Name:    "unknown-field",
	Summary: "A key is miscased, misspelt, or in a map that has no such field.",
	Explanation: "The fix writes the nearest field that also fits the value, or moves the entry with its comments to the map above or beside it that has the field. " +
		"Only a change of case is safe. `kubeadm init` merely warns and drops the field, so there every repair changes the cluster and is for review.",
	Effects: decoders("unknown field \"…\"", "field not declared in schema"),
	Example: rule.Example{For: "kubectl", Bad: sample.Container + "    imagePulPolicy: Always\n", Was: "PulP", Becomes: "PullP"},
	Document: func(d *rule.Document) {
		for _, n := range d.Nodes {
			if n.Field == nil && n.Key != nil && n.Parent.Type.Closed() && !n.IsMerge() && !isPatchDirective(d, n) && !d.Claimed(n) {
				reportUnknown(d, n)
			}
		}
	},
}

func isPatchDirective(d *rule.Document, n *tree.Node) bool {
	return strings.HasPrefix(n.Name(), "$") && (d.Partial || !d.Asked)
}

func reportUnknown(d *rule.Document, n *tree.Node) {
	owner, reader := n.Parent.Type, d.Reader()
	problem := rule.Problem{Span: d.Head(n), Message: "unknown field " + rule.Show(n.Name()) + where(n.Parent), Effects: decoders("unknown field " + strconv.Quote(n.Path()))}
	var fitting, all []string
	for _, field := range owner.Fields {
		if all = append(all, field.Name); roughlyFits(n, field.Type()) && field.To == 0 {
			fitting = append(fitting, field.Name)
		}
	}
	near := spell.Near(n.Name(), fitting)
	miscased := len(near) > 0 && strings.EqualFold(near[0], n.Name())
	if miscased && reader == model.Kustomize {
		d.Assume(n, owner.Field(near[0])) // kustomize matches names without regard to case
		return
	}
	for _, name := range near {
		if n.Parent.Own(name) == nil {
			problem.Fixes = append(problem.Fixes, rule.Offer(miscased && reader != model.Kubeadm, "write "+rule.Show(name), d.Rename(n, name))...)
		}
	}
	switch {
	case len(problem.Fixes) > 0:
		problem.Message += "; the nearest is " + rule.Show(near[0])
		d.Assume(n, owner.Field(near[0]))
	case reader == model.Kubeadm && n.Name() == "metadata" && n.Parent.Parent == nil:
		problem.Message, problem.Fixes = "kubeadm's kinds have no `metadata`", rule.Safe("remove it", d.Remove(n))
	case n.Anchor != "" && n.Parent.Parent == nil:
		problem.Help = "a key that only holds an anchor is still a field; put the anchor where it is first used"
	default:
		problem.Help = "the fields here are " + rule.OneOf(all)
		if home, fixes := relocate(d, n); fixes != nil {
			problem.Message, problem.Help, problem.Fixes = rule.Show(n.Name())+" belongs "+home+", not"+where(n.Parent), "", fixes
		} else if other := otherVersion(d, n); other != "" {
			problem.Help = rule.Show(other) + " has this field"
		}
	}
	if n.IsNull() && reader == model.Kubectl {
		problem.Effects = []rule.Effect{rule.Tolerates(model.Kubectl, "unknown field \"…\"")} // apply drops a null before the server sees it
	}
	d.Report(problem)
}

func where(n *tree.Node) string {
	switch {
	case n.Parent == nil:
		return " at the top level"
	case n.Key == nil:
		return " in an item of " + rule.Show(n.Label())
	}
	return " in " + rule.Show(n.Name())
}

// roughlyFits allows for a scalar of the wrong type, which another rule mends.
func roughlyFits(n *tree.Node, typ *schema.Type) bool {
	return n.Fits(typ) || n.Is(tree.Scalar) && typ.Shape.IsScalar() && (typ.Shape.IsText() || !tree.Classify(n.Text()).IsString())
}

// otherVersion returns a version of the document's kind that has a field at the node's path.
func otherVersion(d *rule.Document, n *tree.Node) string {
	var typeAt func(*tree.Node, *schema.Type) *schema.Type
	typeAt = func(n *tree.Node, root *schema.Type) *schema.Type {
		if n.Parent == nil {
			return root
		}
		parent := typeAt(n.Parent, root)
		if parent.Is(schema.List) {
			return parent.Elem
		}
		return parent.Child(n.Name())
	}
	for _, kind := range slices.Backward(schema.Versions(d.Root.Get("kind").Text())) {
		if typeAt(n, kind.Type()) != nil {
			return kind.APIVersion
		}
	}
	return ""
}
