package fields

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/constraints"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	requiredValue = "Required value"
	emptyName     = "resource name may not be empty"
)

// MissingField finds what the API server demands and the object lacks.
var MissingField = &rule.Rule{
	Name:    "missing-field",
	Summary: "A field that the API server, or a program of the node, really requires is absent or empty.",
	Explanation: "The list comes from what the server refuses, not from OpenAPI's `required`. " +
		"A workload's selector is made from its template's labels. A file that a kustomization patches with, " +
		"or completes, is partial by design and is not asked for anything but a name.",
	Effects: append(rule.ProgramsReject(requiredValue, "provider does not contain any", "policy with 0 rules"),
		rule.Rejects(model.Kubectl, requiredValue, emptyName, "missing required field", "must specify"),
		noNameInKustomize,
	),
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
` + sample.Template,
		Was: "  template",
		Becomes: `  selector:
    matchLabels:
      app: web
  template`,
	},
	Checks: append(
		[]rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findMissingFields}},
		constraints.RequiredChecks...,
	),
}

// otherWords holds what the server says of the fields whose absence it does not call that.
var otherWords = map[string]string{
	"CertificateSigningRequestSpec.request": "PEM block type must be CERTIFICATE REQUEST",
	"CustomResourceDefinitionSpec.versions": "must have exactly one version marked as storage version",
	"CustomResourceDefinitionVersion.name":  "a DNS-1035 label must consist of",
	"HTTPIngressPath.backend":               "resource or service backend is required",
	"HTTPIngressPath.path":                  "must be an absolute path",
	"Ingress.spec":                          "either `defaultBackend` or `rules` must be specified",
	"RoleRef.kind":                          "Unsupported value",
	"RuntimeClass.handler":                  "a lowercase RFC 1123 label",
	"ServicePort.port":                      "must be between 1 and 65535",
	"Subject.kind":                          "Unsupported value",
}

var noNameInKustomize = rule.Refuses(model.Kustomize, "missing metadata.name")

func findMissingFields(d *rule.Shape) {
	if d.Reader() != model.Kubectl {
		return
	}
	for _, o := range d.Objects {
		if needsName(d, o) {
			checkName(d, o)
		}
		// A version that has been removed had other defaults, and is judged once it is converted.
		isOldVersion := o.IsBuiltIn() && o.Schema.Removed > 0
		if d.Partial || isOldVersion {
			continue
		}
		for n := range o.Root.Walk() {
			if mustBeWhole(n) {
				checkDemands(d, o, n)
			} else if o.IsBuiltIn() {
				checkEmptyItem(d, n)
			}
		}
	}
}

// needsName reports whether the consumer is known to want a name. A review is only sent, and never stored.
func needsName(d *rule.Shape, o *rule.Object) bool {
	if d.Patch || o.Kind == "" || strings.HasSuffix(o.Kind, "Review") {
		return false
	}
	return o.Checked() || d.Target.Consumer == model.Kustomize
}

func checkName(d *rule.Shape, o *rule.Object) {
	metadata := o.Root.Meant("metadata")
	if !metadata.Meant("name").IsEmpty() || d.Claimed(metadata) {
		return
	}
	generated := metadata.Get("generateName")
	if !generated.IsEmpty() {
		d.Report(rule.Problem{
			Span:    d.Head(generated),
			Message: "kustomize needs a `name`, and does not take `generateName` in its place",
			Help:    "give it a name",
			Effects: []rule.Effect{noNameInKustomize},
		})
		return
	}
	effect := rule.Rejects(model.Kubectl, emptyName)
	if o.Is("LimitRange") {
		// The server makes up a name for this one kind, so only `kubectl apply` minds.
		effect.Severity = model.Warning
	}
	d.Report(rule.Problem{
		Span:    d.Head(cmp.Or(metadata, o.Root)),
		Message: "this object has no `metadata.name`",
		Help:    "give it a name",
		Effects: []rule.Effect{noNameInKustomize, effect},
	})
}

// mustBeWhole reports whether a node is a map that has to hold its type's required fields by itself.
func mustBeWhole(n *tree.Node) bool {
	return n.Kind == tree.Map && n.Type.Is(schema.Object) && !n.Type.Loose && !rule.IsMergedIn(n)
}

func checkDemands(d *rule.Shape, o *rule.Object, n *tree.Node) {
	for _, field := range n.Type.Demands {
		demand(d, o, n, field.Name)
	}
	if o.IsBuiltIn() {
		for _, name := range conditionalDemands(d, o, n) {
			demand(d, o, n, name)
		}
	}
}

// demand reports a field unless the map has it.
func demand(d *rule.Shape, o *rule.Object, n *tree.Node, name string) {
	entry := n.Meant(name)
	if isGiven(o, entry) || rule.IsIgnoredByServer(n) || d.Claimed(cmp.Or(entry, n)) || standsFurtherOut(n, name) {
		return
	}
	if entry == nil && name == "restartPolicy" && o.IsBuiltIn() && liftRestartPolicy(d, n) {
		return
	}
	if mayBePatchedIn(d, o, n) {
		d.LeaveOut(rule.Show(name) + ", which it lacks and a patch elsewhere may add")
		return
	}
	d.Report(rule.Problem{
		Span:    d.Head(cmp.Or(entry, n)),
		Message: rule.Show(name) + " is required" + where(n),
		Help:    "add " + rule.Show(name),
		Missing: strings.TrimPrefix(n.Path()+"."+name, "."),
		Effects: []rule.Effect{rule.Rejects(model.Kubectl, cmp.Or(otherWords[n.Type.Name+"."+name], requiredValue))},
		Fixes:   supply(d, n, name),
	})
}

// mayBePatchedIn reports whether a field of a custom resource's `spec` may come from a patch that selects its kind.
// Flux repositories commonly give every HelmRelease its `interval` in that way, from another folder.
// Any field may come from a patch of the Flux Kustomization that is known to apply the file.
func mayBePatchedIn(d *rule.Shape, o *rule.Object, n *tree.Node) bool {
	if d.Asked {
		return false
	}
	kinds := d.Parser.Kinds
	return o.IsCustom() && n.Parent == o.Root && kinds.IsPatched(o.Kind) || kinds.IsPatchedByFlux(o.Kind)
}

// isGiven reports whether the server counts an entry as there. For a built-in kind an empty value is none,
// but an empty map is one. A CRD's schema takes anything but a null.
func isGiven(o *rule.Object, entry *tree.Node) bool {
	switch {
	case o.IsCustom():
		return !entry.IsNull()
	case !entry.IsEmpty():
		return true
	}
	return entry.Is(tree.Map)
}

// standsFurtherOut reports whether one of the two nodes around a map has an unknown key of the missing field's name.
// That key is then the finding.
func standsFurtherOut(n *tree.Node, name string) bool {
	const levels = 2
	outer := n.Parent
	for level := 0; outer != nil && level < levels; level++ {
		stray := outer.Own(name)
		if stray != nil && stray.Field == nil && outer.Type.Closed() {
			return true
		}
		outer = outer.Parent
	}
	return false
}
