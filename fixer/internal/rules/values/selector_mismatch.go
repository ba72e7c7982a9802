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
		"The second changes the selector.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "`selector` does not match template `labels`")},
	Example: rule.Example{For: "kubectl", Bad: "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: shop\nspec:\n  selector:\n    matchLabels: {app: shop}\n" + sample.Template, Was: "app: web", Becomes: "app: shop"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findSelectorMismatch}},
}

func findSelectorMismatch(d *rule.Document, _ *tree.Node) {
	for _, o := range d.Objects {
		spec := o.Root.Own("spec")
		selector, template := spec.Get("selector", "matchLabels"), spec.Own("template")
		if o.Is("ReplicationController") {
			selector = spec.Get("selector")
		} else if !o.Is("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet") {
			continue
		}
		if !d.Partial && template.Is(tree.Map) && !template.HasStrays() && !template.Get("metadata").HasStrays() && len(selector.Entries()) < 100 {
			checkSelector(d, o, selector, template)
		}
	}
}

func checkSelector(d *rule.Document, o *rule.Object, selector, template *tree.Node) {
	labels := template.Get("metadata", "labels")
	var absent []tree.Draft
	for _, wanted := range selector.Entries() {
		label := labels.Get(wanted.Name())
		switch {
		case d.Claimed(labels) || label != nil && label.Text() == wanted.Text():
		case label == nil && reportMisspeltLabel(d, selector, labels, wanted):
		case label == nil:
			absent = append(absent, d.Copy(d.RawKey(wanted), wanted))
		default:
			fixes := slices.Concat(rule.Review("give the template the selector's value", d.SetString(label, wanted.Text())),
				rule.Review("give the selector the template's value", d.SetString(wanted, label.Text())))
			if label.Text() == o.Root.Get("metadata", "name").Text() && wanted.Text() != o.Root.Get("metadata", "labels", wanted.Name()).Text() {
				slices.Reverse(fixes) // the template agrees with the rest of the object, so the slip is in the selector
				label = wanted
			}
			d.Report(rule.Problem{Span: d.Place(label), Fixes: fixes,
				Message: fmt.Sprintf("the selector wants %s to be %s, but the template has %s", rule.Show(wanted.Name()), rule.Show(wanted.Text()), rule.Show(labels.Get(wanted.Name()).Text()))})
		}
	}
	if absent == nil {
		return
	}
	change := d.Put(template, []string{"metadata", "labels"}, absent...)
	if template.Own("metadata") == nil && len(template.Children) > 0 {
		change = d.InsertBefore(template.Children[0], tree.Nest("metadata", tree.Nest("labels", absent...)))
	}
	d.Report(rule.Problem{Span: d.Head(cmp.Or(labels, template)), Message: "the template lacks a label that the selector asks for", Fixes: rule.Review("add the selector's labels to the template", change)})
}

// reportMisspeltLabel finds a label that is the selector's but for a slip in one of the two keys.
func reportMisspeltLabel(d *rule.Document, selector, labels, wanted *tree.Node) bool {
	for _, label := range labels.Entries() {
		if label.Text() != wanted.Text() || selector.Get(label.Name()) != nil || spell.Near(label.Name(), []string{wanted.Name()}) == nil {
			continue
		}
		// The spelling that the rest of the document uses is the one that was meant.
		wrong, right := label, wanted
		if strings.Count(d.Text, " "+label.Name()+":") > strings.Count(d.Text, " "+wanted.Name()+":") {
			wrong, right = wanted, label
		}
		d.Report(rule.Problem{Span: d.Head(wrong), Message: "the selector has " + rule.Show(wanted.Name()) + ", but the template has " + rule.Show(label.Name()),
			Fixes: slices.Concat(rule.Review("write "+rule.Show(right.Name()), d.Rename(wrong, right.Name())), rule.Review("write "+rule.Show(wrong.Name())+" in the other", d.Rename(right, wrong.Name())))})
		return true
	}
	return false
}
