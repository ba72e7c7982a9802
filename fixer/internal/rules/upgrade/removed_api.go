// Package upgrade holds the rules on API versions that a release does not serve, and converts objects between versions.
package upgrade

import (
	"fmt"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

const oldDeployment = `apiVersion: extensions/v1beta1
kind: Deployment
metadata:
  name: web
spec:
`

// notServed is what kubectl says of a version that the server lacks.
const notServed = `no matches for kind "…" in version`

// notRegistered is what a program says of a version of its own file that it lacks.
const notRegistered = `no kind "…" is registered for version`

// RemovedAPI finds a version that the target no longer serves.
var RemovedAPI = &rule.Rule{
	Name:    "removed-api",
	Summary: "The `apiVersion` was removed.",
	Explanation: "The fix converts the whole object in place, with its comments and order, and writes no " +
		"default in. Where a changed default would change what runs, it keeps the old behaviour explicitly; the " +
		"preview names lesser changes. A kubeadm file is converted as a whole, since timeouts move between its " +
		"documents. It is safe where only the version changes, the old one is no alpha, and the new one asks for " +
		"nothing more.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, notServed),
		rule.Rejects(model.Kubeadm, "uses an old API spec"),
		rule.Rejects(model.APIServer, notRegistered),
		rule.Rejects(model.Scheduler, notRegistered),
	},
	Example: rule.Example{
		For: "kubectl@1.34",
		Bad: oldDeployment + sample.Template,
		Was: oldDeployment,
		Becomes: `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
`,
	},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Version, Run: findRemovedVersions},
		rule.FileCheck{Run: findRemovedKubeadmVersions},
	},
	SelfContained: true,
}

func findRemovedVersions(d *rule.Shape) { reportOld(d.Document, removed) }

func findRemovedKubeadmVersions(f *rule.File) { reportOldKubeadm(f, removed) }

// age is what has become of an API version in the latest release of a target.
type age uint8

const (
	current age = iota
	deprecated
	removed
)

func ageOf(kind *schema.Kind, target model.Target) age {
	switch {
	case kind.Removed > 0 && kind.Removed <= target.To:
		return removed
	case kind.Deprecated > 0 && kind.Deprecated <= target.To:
		return deprecated
	}
	return current
}

// reportOld reports the objects, other than kubeadm's, whose version has an age.
func reportOld(d *rule.Document, wanted age) {
	for _, o := range d.Objects {
		if !o.IsBuiltIn() || o.Guessed || o.Schema.Reader() != model.Kubectl && !o.Schema.IsProgramFile() {
			continue
		}
		target := d.Range(o.Schema.Reader())
		if ageOf(o.Schema, target) != wanted {
			continue
		}
		problem := oldProblem(o.Schema, d.Place(o.VersionNode), wanted)
		next := successor(o, target)
		switch {
		case o.Kind == "PodSecurityPolicy":
			problem.Help = "nothing takes its place: label each namespace for Pod Security Admission, " +
				"as with pod-security.kubernetes.io/enforce=baseline"
		case next == nil || next == o.Schema:
			problem.Help = "no other version of this kind is served in " + target.To.String()
		default:
			problem.Fixes, problem.Help = convert(d, o, next, wanted)
		}
		d.Report(problem)
	}
}

// oldProblem says that a version is deprecated or removed, in the words of the consumer that reads it.
func oldProblem(kind *schema.Kind, span model.Span, found age) rule.Problem {
	product := "Kubernetes"
	refusal := fmt.Sprintf("no matches for kind %q in version %q", kind.Name, kind.APIVersion)
	warning := "is deprecated in"
	if kind.Reader() == model.Kubeadm {
		product = "kubeadm"
		refusal = "uses an old API spec"
		warning = "uses a deprecated API spec"
	}
	if kind.IsProgramFile() {
		refusal = fmt.Sprintf("no kind %q is registered for version %q", kind.Name, kind.APIVersion)
	}
	subject := kind.Name + " in " + rule.Show(kind.APIVersion)
	problem := rule.Problem{
		Span:    span,
		Message: subject + " is deprecated",
		Effects: []rule.Effect{rule.Tolerates(kind.Reader(), warning).Between(kind.Deprecated, 0)},
	}
	if found == removed {
		problem.Message = fmt.Sprintf("%s was removed in %s %s", subject, product, kind.Removed)
		problem.Effects = append(problem.Effects, rule.Rejects(kind.Reader(), refusal).Between(kind.Removed, 0))
	} else if kind.Removed > 0 {
		problem.Message += fmt.Sprintf(", and %s %s drops it", product, kind.Removed)
	}
	return problem
}

// successor returns the version of an object's kind that a target prefers, or nil.
// Only the kinds of `extensions` moved to other groups. Elsewhere, the same name in another group is another kind.
func successor(o *rule.Object, target model.Target) *schema.Kind {
	group := schema.Group(o.APIVersion)
	var versions []*schema.Kind
	for _, version := range schema.Versions(o.Kind) {
		if group == "extensions" || schema.Group(version.APIVersion) == group {
			versions = append(versions, version)
		}
	}
	return schema.Preferred(versions, target.To)
}
