package values

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file holds the further checks of selector-mismatch: a selector's expressions, and the selector of a Job.

// hasOwnSelector reports whether a workload is whole, and has a selector that its author wrote for its template.
func hasOwnSelector(d *rule.Document, root *tree.Node) bool {
	isGenerated := d.ObjectAt(root.Start).Is("Job") && !root.Get("spec", "manualSelector").True()
	return !d.Partial && !isGenerated && root.Own("spec").Own("template").Is(tree.Map)
}

func checkSelectorExpressions(d *rule.Document, root *tree.Node) {
	expressions := root.Own("spec").Own("selector").Own("matchExpressions")
	if expressions == nil || !hasOwnSelector(d, root) {
		return
	}
	template := root.Get("spec", "template")
	d.Need(template)
	d.Need(template.Get("metadata"))
	labels := entriesByName(d.Need(template, "metadata", "labels"))
	for expression := range d.Children(expressions) {
		d.Separately(func() {
			key := d.Need(expression, "key").Text()
			// A key that no label may have is a fault of its own.
			if !names.IsQualified(key) || !excludes(d, expression, labels[key]) {
				return
			}
			d.Report(rule.Problem{
				Span:    d.Head(cmp.Or(labels[key], template.Get("metadata", "labels"), template)),
				Message: "the template's labels do not meet the selector's expression on " + rule.Show(key),
				Help:    "change the template's labels: a selector cannot be changed once the object exists",
			})
		})
	}
}

// excludes reports whether an expression keeps out a pod that has a label, or that lacks it where that is nil.
func excludes(d *rule.Document, expression, label *tree.Node) bool {
	values := d.Need(expression, "values").Items()
	isListed := label != nil && slices.ContainsFunc(values, func(n *tree.Node) bool { return n.Text() == label.Text() })
	switch d.Need(expression, "operator").Text() {
	case "In":
		return len(values) > 0 && !isListed
	case "NotIn":
		return isListed
	case "Exists":
		return label == nil
	case "DoesNotExist":
		return label != nil
	}
	return false
}

// checkGeneratedSelector finds what gets in the way of the selector and the labels that the server gives a Job.
func checkGeneratedSelector(d *rule.Document, root *tree.Node) {
	spec := root.Own("spec")
	if d.Need(spec, "manualSelector").True() {
		return
	}
	name := root.Get("metadata", "name").Text()
	selector := d.Child(spec, "selector")
	if selectsOthers(d, selector, name) {
		d.Report(rule.Problem{
			Span:    d.Head(selector),
			Message: "the server makes a Job's selector, and takes no other without `manualSelector: true`",
			Effects: []rule.Effect{rule.Rejects(model.Kubectl, "`selector` not auto-generated")},
			// A Job that was read from a cluster can be applied to that cluster again.
			Tentative: isExported(root),
			Fixes:     rule.Review("remove the selector", d.Remove(selector)),
		})
	}
	for label := range d.Children(spec.Own("template").Own("metadata").Own("labels")) {
		key := strings.TrimPrefix(label.Name(), jobLabelPrefix)
		// An overlay may yet give the Job the name that the label has.
		isOtherName := key == "job-name" && name != "" && label.Text() != name && !d.Partial
		if key != "controller-uid" && !isOtherName {
			continue
		}
		d.Report(rule.Problem{
			Span:      d.Head(label),
			Message:   "the server sets the label " + rule.Show(label.Name()) + " itself, to another value",
			Effects:   []rule.Effect{rule.Rejects(model.Kubectl, "spec.template.metadata.labels[…]: Invalid value")},
			Tentative: isExported(root),
			Fixes:     rule.Review("remove the label", d.Remove(label)),
		})
	}
}

const jobLabelPrefix = "batch.kubernetes.io/"

func isExported(root *tree.Node) bool { return root.Get("metadata", "uid") != nil }

// selectsOthers reports whether a selector asks for more than the labels that the server gives a Job's pods.
func selectsOthers(d *rule.Document, selector *tree.Node, jobName string) bool {
	for _, label := range selector.Get("matchLabels").Entries() {
		if strings.TrimPrefix(label.Name(), jobLabelPrefix) != "job-name" || label.Text() != jobName {
			return true
		}
	}
	return slices.ContainsFunc(selector.Get("matchExpressions").Items(), func(expression *tree.Node) bool {
		key := strings.TrimPrefix(expression.Get("key").Text(), jobLabelPrefix)
		return key != "job-name" && key != "controller-uid" && excludes(d, expression, nil)
	})
}
