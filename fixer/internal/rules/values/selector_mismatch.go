package values

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// SelectorMismatch finds a workload that would not select its own pods.
var SelectorMismatch = &rule.Rule{
	Name:    "selector-mismatch",
	Summary: "A workload's selector does not match its template's labels.",
	Explanation: "A selector cannot be changed once the object exists, so the first fix changes the template. " +
		"The second changes the selector. " +
		"A Job's selector is made by the server, unless it has `manualSelector: true`.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "`selector` does not match template `labels`")},
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels: {app: shop}
` + sample.Template,
		Was:     "app: web",
		Becomes: "app: shop",
	},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.Kinds(selectingKinds...), Visit: checkSelector},
		rule.ValueCheck{Of: rule.Kinds(selectingKinds...), Visit: checkSelectorExpressions},
		outsidePatches(rule.Kinds("Job"), checkGeneratedSelector),
	},
}

var selectingKinds = []string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job"}

func checkSelector(d *rule.Document, root *tree.Node) {
	spec := root.Own("spec")
	template := spec.Own("template")
	if !hasOwnSelector(d, root) {
		return
	}
	selector := spec.Get("selector")
	if !d.ObjectAt(root.Start).Is("ReplicationController") {
		selector = selector.Get("matchLabels")
	}
	// An unknown key in the template or in its metadata may be a label that has slipped out of its place.
	d.Need(template)
	d.Need(template.Get("metadata"))
	labels := d.Need(template, "metadata", "labels")

	podLabels := entriesByName(labels)
	ownLabels := entriesByName(root.Get("metadata", "labels"))
	var absent []*tree.Node
	for _, wanted := range selector.Entries() {
		label := podLabels[wanted.Name()]
		if label == nil {
			absent = append(absent, wanted)
		} else if label.Text() != wanted.Text() {
			// Where only the template agrees with the rest of the object, the slip is in the selector.
			isObjectsName := label.Text() == root.Get("metadata", "name").Text()
			blameSelector := isObjectsName && wanted.Text() != ownLabels[wanted.Name()].Text()
			reportOtherValue(d, wanted, label, blameSelector)
		}
	}
	if len(absent) == 0 {
		return
	}

	unselected := unselectedLabels(labels, selector)
	isUnfilled := func(label *tree.Node) bool { return d.Awaits(label.Name()) }
	if slices.ContainsFunc(slices.Concat(absent, unselected), isUnfilled) {
		return
	}
	var lacking []tree.Draft
	for i, wanted := range absent {
		var misspelt *tree.Node
		if i < mostSuggestions {
			misspelt = labelLike(wanted, unselected)
		}
		if misspelt != nil {
			reportMisspeltLabel(d, root, wanted, misspelt)
		} else {
			lacking = append(lacking, d.Copy(d.RawKey(wanted), wanted))
		}
	}
	if len(lacking) > 0 {
		reportLackingLabels(d, template, lacking)
	}
}

func entriesByName(n *tree.Node) map[string]*tree.Node {
	byName := map[string]*tree.Node{}
	for _, entry := range n.Entries() {
		byName[entry.Name()] = entry
	}
	return byName
}

func reportOtherValue(d *rule.Document, wanted, label *tree.Node, blameSelector bool) {
	problem := rule.Problem{
		Span: d.Place(label),
		Message: fmt.Sprintf("the selector wants %s to be %s, but the template has %s",
			rule.Show(wanted.Name()), rule.Show(wanted.Text()), rule.Show(label.Text())),
		Fixes: slices.Concat(
			rule.Review("give the template the selector's value", d.SetString(label, wanted.Text())),
			rule.Review("give the selector the template's value", d.SetString(wanted, label.Text())),
		),
	}
	if blameSelector {
		problem.Span = d.Place(wanted)
		slices.Reverse(problem.Fixes)
	}
	d.Report(problem)
}

// unselectedLabels returns the labels whose keys the selector does not have.
func unselectedLabels(labels, selector *tree.Node) []*tree.Node {
	selected := entriesByName(selector)
	var unselected []*tree.Node
	for _, label := range labels.Entries() {
		if selected[label.Name()] == nil {
			unselected = append(unselected, label)
		}
	}
	return unselected
}

// labelLike returns the label that is the wanted one but for a slip in one of the two keys, or nil.
func labelLike(wanted *tree.Node, labels []*tree.Node) *tree.Node {
	for _, label := range labels {
		if label.Text() == wanted.Text() && spell.Near(label.Name(), []string{wanted.Name()}) != nil {
			return label
		}
	}
	return nil
}

func reportMisspeltLabel(d *rule.Document, root, wanted, label *tree.Node) {
	// The spelling that the rest of the object uses is the one that was meant.
	uses := func(entry *tree.Node) int { return strings.Count(d.Raw(root), " "+entry.Name()+":") }
	wrong, right := label, wanted
	if uses(label) > uses(wanted) {
		wrong, right = wanted, label
	}
	d.Report(rule.Problem{
		Span:    d.Head(wrong),
		Message: "the selector has " + rule.Show(wanted.Name()) + ", but the template has " + rule.Show(label.Name()),
		Fixes: slices.Concat(
			rule.OfferKeys(d, wrong, right.Name()),
			rule.Review("write "+rule.Show(wrong.Name())+" in the other", d.Rename(right, wrong.Name())),
		),
	})
}

func reportLackingLabels(d *rule.Document, template *tree.Node, lacking []tree.Draft) {
	change := d.Put(template, []string{"metadata", "labels"}, lacking...)
	if template.Own("metadata") == nil && len(template.Children) > 0 {
		change = d.InsertBefore(template.Children[0], tree.Nest("metadata", tree.Nest("labels", lacking...)))
	}
	d.Report(rule.Problem{
		Span:    d.Head(cmp.Or(template.Get("metadata", "labels"), template)),
		Message: "the template lacks a label that the selector asks for",
		Fixes:   rule.Review("add the selector's labels to the template", change),
	})
}
