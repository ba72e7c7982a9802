package fields

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/model"
)

const (
	noMatches   = "no matches for kind \"…\" in version"
	unknownAPIs = "unknown configuration APIs"
)

// UnknownKind finds a header that names no kind which the consumer has.
var UnknownKind = &rule.Rule{
	Name:    "unknown-kind",
	Summary: "The `kind` or `apiVersion` is misspelt, or the two do not go together.",
	Explanation: "kubectl blames missing CRDs, and `kubeadm init` may only warn and ignore the whole document. The fix writes the nearest kind, " +
		"or the version that has it, and the fields are checked as that kind's. A kind in a group of its own is a custom resource, and no fault.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, noMatches, "no kind \"…\" is registered for version"),
		rule.Rejects(model.Kubeadm, unknownAPIs, "no kind \"…\" is registered for version", "unknown configuration", "uses an old API spec", "experimental API spec", kubeadmNoKind),
		rule.Rejects(model.Kustomize, "kind should be Kustomization or Component", "apiVersion for … should be")},
	Example:       rule.Example{For: "kubectl", Bad: "apiVersion: v1\nkind: namespace\nmetadata:\n  name: shop\n", Was: "namespace", Becomes: "Namespace"},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Version, Run: findUnknownKind}},
	SelfContained: true,
}

func findUnknownKind(d *rule.Shape) {
	for _, o := range d.Objects {
		switch {
		case o.Guessed:
			reportGuess(d, o)
		case o.Kind == "" || o.APIVersion == "":
		case d.Target.Consumer == model.Kubeadm && (!o.IsBuiltIn() || o.Schema.Reader() != model.Kubeadm):
			d.Report(rule.Problem{Span: d.Place(o.KindNode), Message: "kubeadm has no kind " + rule.Show(o.Kind) + " in " + rule.Show(o.APIVersion) + ", and init ignores the document",
				Help: "move the document to a file of its own", Effects: []rule.Effect{rule.Refuses(model.Kubeadm, unknownAPIs)}})
		case o.Schema != nil:
		case o.Served != nil:
			reportUnserved(d, o)
		case d.Asked && !d.Patch && schema.BuiltinGroup(schema.Group(o.APIVersion)):
			d.Report(rule.Problem{Span: d.Place(o.KindNode), Message: rule.Show(o.APIVersion) + " has no kind " + rule.Show(o.Kind)})
		}
	}
}

const kubeadmNoKind = "kind and apiVersion is mandatory"

func reportGuess(d *rule.Shape, o *rule.Object) {
	meant := o.Schema
	// init ignores a document that it does not know, so naming it rightly changes the cluster.
	revives := meant.Reader() == model.Kubeadm
	if o.Kind != "" && o.Kind != meant.Name {
		d.Report(rule.Problem{Span: d.Place(o.KindNode), Message: "there is no kind " + rule.Show(o.Kind) + "; the nearest is " + rule.Show(meant.Name),
			Fixes: rule.Offer(strings.EqualFold(o.Kind, meant.Name) && !revives, "write "+rule.Show(meant.Name), d.SetString(o.KindNode, meant.Name))})
	}
	if o.APIVersion != "" && o.APIVersion != meant.APIVersion {
		revives = revives && schema.Group(o.APIVersion) != schema.Group(meant.APIVersion) && strings.HasPrefix(meant.Name, "Kube")
		safe := !revives && versionIsEvident(o) && layout.Misfits(d.Tree, d.Partial) == 0
		fix := rule.Offer(safe, "write "+rule.Show(meant.APIVersion), d.SetString(o.VersionNode, meant.APIVersion))
		fix[0].Since = meant.From
		d.Report(rule.Problem{Span: d.Place(o.VersionNode), Message: meant.Name + " is in " + rule.Show(meant.APIVersion) + ", not in " + rule.Show(o.APIVersion), Fixes: fix})
	}
}

// versionIsEvident reports whether the kind is sure, and the version as written is no nearer to another of its
// versions. A damaged `policy/v1beta1` needs the conversion, and not only the new name.
func versionIsEvident(o *rule.Object) bool {
	if !strings.EqualFold(o.Kind, o.Schema.Name) && o.Kind != "" {
		return false
	}
	const farthest = 3
	distance := spell.Distance(o.APIVersion, o.Schema.APIVersion, farthest)
	return !slices.ContainsFunc(schema.Versions(o.Schema.Name), func(other *schema.Kind) bool {
		return spell.Distance(o.APIVersion, other.APIVersion, farthest) < distance
	})
}

func reportUnserved(d *rule.Shape, o *rule.Object) {
	var served []string
	for _, version := range o.Served {
		served = append(served, version.APIVersion)
	}
	slices.Sort(served)
	problem := rule.Problem{Span: d.Place(o.VersionNode), Message: "the CRD of " + o.Kind + " does not serve " + rule.Show(o.APIVersion), Help: "it serves " + rule.OneOf(served), Tentative: true}
	for _, version := range served {
		problem.Fixes = append(problem.Fixes, rule.Review("write "+rule.Show(version), d.SetString(o.VersionNode, version))...)
	}
	d.Report(problem)
}
