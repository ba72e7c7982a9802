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
	noMatches     = `no matches for kind "…" in version`
	notRegistered = `no kind "…" is registered for version`
	unknownAPIs   = "unknown configuration APIs"
)

// UnknownKind finds a header that names no kind which the consumer has.
var UnknownKind = &rule.Rule{
	Name:    "unknown-kind",
	Summary: "The `kind` or `apiVersion` is misspelt, or the two do not go together.",
	Explanation: "kubectl blames missing CRDs, and `kubeadm init` may only warn and ignore the whole document. " +
		"The fix writes the nearest kind, or the version that has it, and the fields are checked as that kind's. " +
		"A kind in a group of its own is a custom resource, and no fault.",
	Effects: append(rule.ProgramsReject(notRegistered),
		rule.Rejects(model.Kubectl, noMatches, notRegistered),
		rule.Rejects(model.Kubeadm,
			unknownAPIs,
			notRegistered,
			"unknown configuration",
			"uses an old API spec",
			"experimental API spec",
			"kind and apiVersion is mandatory",
		),
		rule.Rejects(model.Kustomize, "kind should be Kustomization or Component", "apiVersion for … should be"),
	),
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: v1
kind: namespace
metadata:
  name: shop
`,
		Was:     "namespace",
		Becomes: "Namespace",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Version, Run: findUnknownKinds}},
	SelfContained: true,
}

func findUnknownKinds(d *rule.Shape) {
	for _, o := range d.Objects {
		checkKind(d, o)
	}
}

func checkKind(d *rule.Shape, o *rule.Object) {
	if o.KindNode != nil && d.Claimed(o.KindNode) {
		return
	}
	if o.Guessed {
		reportMisspeltKind(d, o)
		reportWrongVersion(d, o)
		return
	}
	if o.Kind == "" || o.APIVersion == "" {
		return // other rules report what is missing
	}
	isKubeadms := o.IsBuiltIn() && o.Schema.Reader() == model.Kubeadm
	switch {
	case d.Target.Consumer == model.Kubeadm && !isKubeadms:
		d.Report(rule.Problem{
			Span: d.Place(o.KindNode),
			Message: "kubeadm has no kind " + rule.Show(o.Kind) + " in " + rule.Show(o.APIVersion) +
				", and init ignores the document",
			Help:    "move the document to a file of its own",
			Effects: []rule.Effect{rule.Refuses(model.Kubeadm, unknownAPIs)},
		})
	case o.Schema == nil && schema.Lookup(o.APIVersion, o.Kind) != nil:
		reportProgramFile(d, o)
	case o.Served != nil:
		reportUnserved(d, o)
	case o.Schema == nil && d.Asked && !d.Patch && schema.BuiltinGroup(schema.Group(o.APIVersion)):
		d.Report(rule.Problem{
			Span:    d.Place(o.KindNode),
			Message: rule.Show(o.APIVersion) + " has no kind " + rule.Show(o.Kind),
		})
	}
}

// reportProgramFile reports a document that a program would read from the disk, in a file that goes elsewhere.
func reportProgramFile(d *rule.Shape, o *rule.Object) {
	program := schema.Lookup(o.APIVersion, o.Kind).Reader()
	d.Report(rule.Problem{
		Span:      d.Place(o.KindNode),
		Message:   "no cluster has the kind " + rule.Show(o.Kind) + ": " + string(program) + " reads it from a file",
		Help:      "move the document to a file of its own",
		Effects:   []rule.Effect{rule.Rejects(model.Kubectl, noMatches)},
		Tentative: true,
	})
}

func reportMisspeltKind(d *rule.Shape, o *rule.Object) {
	meant := o.Schema.Name
	if o.Kind == "" || o.Kind == meant {
		return
	}
	// kubeadm init ignores a document that it does not know, so naming it rightly changes the cluster.
	safe := strings.EqualFold(o.Kind, meant) && o.Schema.Reader() != model.Kubeadm
	d.Report(rule.Problem{
		Span:    d.Place(o.KindNode),
		Message: "there is no kind " + rule.Show(o.Kind) + "; the nearest is " + rule.Show(meant),
		Fixes:   rule.Offer(safe, "write "+rule.Show(meant), d.SetString(o.KindNode, meant)),
	})
}

func reportWrongVersion(d *rule.Shape, o *rule.Object) {
	meant := o.Schema
	if o.APIVersion == "" || o.APIVersion == meant.APIVersion {
		return
	}
	// kubeadm init also ignores the configuration of the kubelet or kube-proxy under a wrong group.
	isComponent := meant.Reader() == model.Kubeadm && strings.HasPrefix(meant.Name, "Kube")
	wasIgnored := isComponent && schema.Group(o.APIVersion) != schema.Group(meant.APIVersion)
	fix := &rule.Fix{
		Title:  "write " + rule.Show(meant.APIVersion),
		Safe:   !wasIgnored && versionIsEvident(o) && layout.Misfits(d.Tree, d.Partial) == 0,
		Change: d.SetString(o.VersionNode, meant.APIVersion),
		Since:  meant.From,
	}
	d.Report(rule.Problem{
		Span:    d.Place(o.VersionNode),
		Message: meant.Name + " is in " + rule.Show(meant.APIVersion) + ", not in " + rule.Show(o.APIVersion),
		Fixes:   []*rule.Fix{fix},
	})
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
	d.Report(rule.Problem{
		Span:      d.Place(o.VersionNode),
		Message:   "the CRD of " + o.Kind + " does not serve " + rule.Show(o.APIVersion),
		Help:      "it serves " + rule.OneOf(served),
		Fixes:     rule.OfferValues(d.Document, o.VersionNode, served...),
		Tentative: true,
	})
}
