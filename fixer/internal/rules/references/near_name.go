package references

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
)

// MisspeltReference finds the name of an object that is not there, beside one of nearly that name.
var MisspeltReference = &rule.Rule{
	Name:    "misspelt-reference",
	Summary: "An object refers to one that is not here, and one of nearly that name is.",
	Explanation: "This covers ConfigMaps, Secrets, claims, service accounts, Services, roles and the target of an " +
		"autoscaler. A name that could well be another object's counts only if nothing uses the near one. " +
		"A name that a custom resource mentions may be made by its operator, and is left alone.",
	Effects: accepted(`configmap "…" not found`, `secret "…" not found`, `persistentvolumeclaim "…" not found`,
		`serviceaccount "…" not found`, `service "…" not found`, "FailedGetScale"),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    envFrom:
    - configMapRef: {name: setings}
---
` + sample.ConfigMap,
		Was:     "setings",
		Becomes: "settings",
	},
	Checks: []rule.Check{rule.LinkCheck{Run: findMisspeltReferences}},
}

func findMisspeltReferences(l *rule.Links) {
	for object := range sureObjects(l) {
		for _, reference := range object.References {
			reference.Kind = checkKind(l, object, reference)
			checkName(l, object, reference)
		}
	}
}

// scalable are the built-in kinds that an autoscaler can point at.
var scalable = []string{"Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"}

// checkKind reports a kind in the wrong case, and returns the kind that was meant.
func checkKind(l *rule.Links, object link.Placed, reference link.Reference) string {
	if schema.Versions(reference.Kind) != nil {
		return reference.Kind
	}
	for _, kind := range scalable {
		if strings.EqualFold(kind, reference.Kind) {
			at := object.At(reference.KindWord)
			l.Report(rule.LinkProblem{
				At:       at,
				Message:  "there is no kind " + rule.Show(reference.Kind) + ", so this points at nothing",
				Rewrites: []rule.Rewrite{{At: at, Text: kind}},
			})
			return kind
		}
	}
	return reference.Kind
}

func checkName(l *rule.Links, object link.Placed, reference link.Reference) {
	found, isKnown := l.Named(reference)
	if !isKnown || len(found) > 0 {
		return
	}
	near, isFound := l.Nearest(reference)
	if !isFound || l.IsMentioned(reference.Name.Text) {
		return
	}
	// An optional object is often meant to be absent, so only a plain slip counts.
	if reference.IsOptional && link.Compare(reference.Kind, reference.Name.Text, near.Name.Text) != link.Slip {
		return
	}
	at := object.At(reference.Name)
	problem := rule.LinkProblem{
		At:       at,
		Message:  "there is no " + reference.Kind + " " + rule.Show(at.Text) + " here, but there is " + rule.Show(near.Name.Text),
		Other:    near.At(near.Name),
		OtherIs:  describe(near),
		Rewrites: []rule.Rewrite{{At: at, Text: near.Name.Text}},
	}
	if !l.IsUsed(near) {
		problem.Rewrites = append(problem.Rewrites, rule.Rewrite{At: problem.Other, Text: at.Text})
	}
	l.Report(problem)
}
