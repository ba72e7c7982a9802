package upgrade

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// HalfUpgraded finds fields of an old version under a new `apiVersion`.
var HalfUpgraded = &rule.Rule{
	Name:    "half-upgraded",
	Summary: "The `apiVersion` was raised, but fields still have their old form.",
	Explanation: "Changing the version line is not enough for an Ingress, an autoscaler, a CRD or a kubeadm file. " +
		"The fix finishes the conversion that `removed-api` would have made.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "unknown field \"…\""), rule.Rejects(model.Kubeadm, "unknown field \"…\"")},
	Example: rule.Example{For: "kubectl", Bad: "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata:\n  name: web\nspec:\n  defaultBackend:\n    serviceName: web\n    servicePort: 80\n",
		Was: "serviceName: web\n    servicePort: 80", Becomes: "service:\n      name: web\n      port:\n        number: 80"},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Form, Run: findHalfUpgraded},
		rule.FileCheck{Run: findHalfUpgradedInFile},
	},
	SelfContained: true,
}

func findHalfUpgraded(d *rule.Shape) {
	for _, o := range d.Objects {
		if !o.IsBuiltIn() || o.Guessed {
			continue
		}
		if o.Schema.Reader() == model.Kubeadm {
			for _, n := range leftovers(d.Document, o.Schema) {
				if n.Field == nil && d.Target.Consumer == model.Kubeadm {
					d.Claim(n) // the file check reports it
				}
			}
		} else if converter := converters[o.Schema.Name]; converter != nil && o.Schema.Removed == 0 && o.APIVersion != "autoscaling/v1" && o.APIVersion != "v1" {
			reportHalf(d, o, converter)
		}
	}
}

func findHalfUpgradedInFile(f *rule.File) {
	for _, p := range kubeadmDocuments(f) {
		d := f.Open(p)
		kind := d.Objects[0].Schema
		for _, n := range leftovers(d, kind) {
			if n.Field != nil {
				continue
			}
			problem := rule.Problem{Span: p.At(d.Head(n)), Message: rule.Show(n.Path()) + " is gone in " + rule.Show(kind.APIVersion)}
			fix := &rule.Fix{Title: "remove it", Safe: true}
			if name := timeoutNames[n.Name()]; name != "" {
				problem.Message = rule.Show(n.Path()) + " moved to " + rule.Show("timeouts."+name) + " in " + rule.Show(kind.APIVersion)
				fix.Title = "move it there"
			}
			retireField(f, p, n, kind, fix)
			problem.Fixes = []*rule.Fix{fix}
			f.Report(problem)
		}
	}
}

func reportHalf(d *rule.Shape, o *rule.Object, converter func(*conversion)) {
	c := &conversion{Document: d.Document, root: o.Root, from: o.APIVersion, to: o.APIVersion}
	converter(c)
	if len(c.stale) == 0 || c.blocker != "" {
		return
	}
	fix := []*rule.Fix{{Title: "finish the conversion", Change: c.change(), Remarks: c.remarks}}
	for _, n := range c.stale {
		d.Claim(n)
		d.Report(rule.Problem{Span: d.Head(n), Message: rule.Show(n.Name()) + " is a field of an older version than " + rule.Show(o.APIVersion), Fixes: fix})
	}
	d.Claim(o.Root) // what else is missing shows once the fields stand where they belong
}
