// Package upgrade holds the rules on API versions that a release does not serve, and converts objects between versions.
package upgrade

import (
	"fmt"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

const oldDeployment = "apiVersion: extensions/v1beta1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n"

// RemovedAPI finds a version that the target no longer serves.
var RemovedAPI = &rule.Rule{
	Name:    "removed-api",
	Summary: "The `apiVersion` was removed.",
	Explanation: "The fix converts the whole object in place, with its comments and order, and writes no default in. Where a changed default would change what runs, " +
		"it keeps the old behaviour explicitly; the preview names lesser changes. A kubeadm file is converted as a whole, since timeouts move between its documents. " +
		"It is safe where only the version changes, the old one is no alpha, and the new one asks for nothing more.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "no matches for kind \"…\" in version"), rule.Rejects(model.Kubeadm, "uses an old API spec")},
	Example: rule.Example{For: "kubectl@1.34", Bad: oldDeployment + sample.Template, Was: oldDeployment,
		Becomes: "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  selector:\n    matchLabels:\n      app: web\n"},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Version, Run: findRemovedAPIInDocument},
		rule.FileCheck{Run: findRemovedAPIInFile},
	},
	SelfContained: true,
}

func findRemovedAPIInDocument(d *rule.Shape) { reportOld(d.Document, true) }

func findRemovedAPIInFile(f *rule.File) { reportOldKubeadm(f, true) }

// isOld reports whether a version is removed in some release of a range or, for removed false, only deprecated there.
func isOld(kind *schema.Kind, target model.Target, removed bool) bool {
	if kind.Removed > 0 && kind.Removed <= target.To {
		return removed
	}
	return !removed && kind.Deprecated > 0 && kind.Deprecated <= target.To
}

func oldProblem(kind *schema.Kind, span model.Span, removed bool) rule.Problem {
	reader, product := kind.Reader(), "Kubernetes"
	says, warns := fmt.Sprintf("no matches for kind %q in version %q", kind.Name, kind.APIVersion), "is deprecated in"
	if reader == model.Kubeadm {
		product, says, warns = "kubeadm", "uses an old API spec", "uses a deprecated API spec"
	}
	problem := rule.Problem{Span: span, Message: fmt.Sprintf("%s in %s was removed in %s %s", kind.Name, rule.Show(kind.APIVersion), product, kind.Removed),
		Effects: []rule.Effect{rule.Tolerates(reader, warns).Between(kind.Deprecated, 0)}}
	if removed {
		problem.Effects = append(problem.Effects, rule.Rejects(reader, says).Between(kind.Removed, 0))
	} else if problem.Message = fmt.Sprintf("%s in %s is deprecated", kind.Name, rule.Show(kind.APIVersion)); kind.Removed > 0 {
		problem.Message += fmt.Sprintf(", and %s %s drops it", product, kind.Removed)
	}
	return problem
}

func reportOld(d *rule.Document, removed bool) {
	for _, o := range d.Objects {
		if !o.IsBuiltIn() || o.Guessed || o.Schema.Reader() != model.Kubectl || o.Schema.Deprecated+o.Schema.Removed == 0 {
			continue
		}
		target := d.Range(model.Kubectl)
		if !isOld(o.Schema, target, removed) {
			continue
		}
		problem := oldProblem(o.Schema, d.Place(o.VersionNode), removed)
		successors := schema.Versions(o.Kind)
		if group := schema.Group(o.APIVersion); group != "extensions" {
			successors = slices.DeleteFunc(slices.Clone(successors), func(k *schema.Kind) bool { return schema.Group(k.APIVersion) != group })
		}
		switch next := schema.Preferred(successors, target.To); {
		case o.Kind == "PodSecurityPolicy":
			problem.Help = "nothing takes its place: label each namespace for Pod Security Admission, as with pod-security.kubernetes.io/enforce=baseline"
		case next == nil || next == o.Schema:
			problem.Help = "no other version of this kind is served in " + target.To.String()
		default:
			problem.Fixes, problem.Help = convert(d, o, next, removed)
		}
		d.Report(problem)
	}
}
