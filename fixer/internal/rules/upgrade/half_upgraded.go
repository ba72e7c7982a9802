package upgrade

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// HalfUpgraded finds fields of an old version under a new `apiVersion`.
var HalfUpgraded = &rule.Rule{
	Name:    "half-upgraded",
	Summary: "The `apiVersion` was raised, but fields still have their old form.",
	Explanation: "Changing the version line is not enough for an Ingress, an autoscaler, a CRD or a kubeadm file. " +
		"The fix finishes the conversion that `removed-api` would have made.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, `unknown field "…"`),
		rule.Rejects(model.Kubeadm, `unknown field "…"`),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  defaultBackend:
    serviceName: web
    servicePort: 80
`,
		Was: "serviceName: web\n    servicePort: 80",
		Becomes: `service:
      name: web
      port:
        number: 80`,
	},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Form, Run: findOldFields},
		rule.FileCheck{Run: findOldKubeadmFields},
	},
	SelfContained: true,
}

func findOldFields(d *rule.Shape) {
	for _, o := range d.Objects {
		if !o.IsBuiltIn() || o.Guessed {
			continue
		}
		if o.Schema.Reader() == model.Kubeadm {
			claimOldKubeadmFields(d, o)
		} else if isConversionTarget(o) {
			reportOldFields(d, o)
		}
	}
}

// claimOldKubeadmFields keeps other rules from the fields that findOldKubeadmFields reports.
func claimOldKubeadmFields(d *rule.Shape, o *rule.Object) {
	if d.Target.Consumer != model.Kubeadm {
		return
	}
	for _, n := range retiredFields(d.Document, o.Schema) {
		if n.Field == nil {
			d.Claim(n)
		}
	}
}

// isConversionTarget reports whether an object has a version that a converter leads to.
// The first autoscaler and the core group's Event share their kind's name with such versions, but not the fields.
func isConversionTarget(o *rule.Object) bool {
	hasOtherFields := o.APIVersion == "autoscaling/v1" || o.APIVersion == "v1"
	return converters[o.Schema.Name] != nil && o.Schema.Removed == 0 && !hasOtherFields
}

func reportOldFields(d *rule.Shape, o *rule.Object) {
	c := &conversion{Document: d.Document, root: o.Root, from: o.APIVersion, to: o.APIVersion}
	converters[o.Schema.Name](c)
	if len(c.stale) == 0 || c.blocker != "" {
		return
	}
	fixes := []*rule.Fix{{Title: "finish the conversion", Change: c.change(), Remarks: c.remarks}}
	for _, n := range c.stale {
		d.Claim(n)
		d.Report(rule.Problem{
			Span:    d.Head(n),
			Message: rule.Show(n.Name()) + " is a field of an older version than " + rule.Show(o.APIVersion),
			Fixes:   fixes,
		})
	}
	d.Claim(o.Root) // what else is missing shows once the fields stand where they belong
}

// findOldKubeadmFields is a file check, because a timeout moves to another document.
func findOldKubeadmFields(f *rule.File) {
	documents := kubeadmDocuments(f)
	if len(documents) == 0 {
		return
	}
	homes := timeoutHomes(f)
	for _, p := range documents {
		for _, n := range retiredFields(f.Open(p), objectOf(f, p).Schema) {
			if n.Field == nil {
				f.Report(retiredFieldProblem(homes, p, n))
			}
		}
	}
}

func retiredFieldProblem(homes *rule.File, p *rule.Piece, n *tree.Node) rule.Problem {
	kind := objectOf(homes, p).Schema
	fix := &rule.Fix{Title: "remove it", Safe: true}
	fate := "is gone"
	if timeout, isTimeout := movedTimeouts[n.Name()]; isTimeout {
		fix.Title = "move it there"
		fate = "moved to " + rule.Show("timeouts."+timeout.name)
	}
	retireField(homes, p, n, kind, fix)
	return rule.Problem{
		Span:    p.At(homes.Open(p).Head(n)),
		Message: rule.Show(n.Path()) + " " + fate + " in " + rule.Show(kind.APIVersion),
		Fixes:   []*rule.Fix{fix},
	}
}
