package values

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidLabel finds label and annotation keys, and label values, that the API server refuses.
var InvalidLabel = &rule.Rule{
	Name:    "invalid-label",
	Summary: "A label's key or value, or an annotation's key, is not allowed.",
	Explanation: "A key is a name of at most 63 characters, with an optional DNS prefix and one `/`. A label's value is such a name too, or empty. " +
		"Free text and URLs belong in an annotation's value.",
	Effects:       []rule.Effect{rule.Rejects(model.Kubectl, "a valid label must be an empty string or consist of", "name part must", "prefix part", "a qualified name must consist of", "a valid label key must consist of", "must be no more than 63")},
	Example:       rule.Example{For: "kubectl", Bad: sample.Namespace + "  labels:\n    team: web shop\n", Was: "web shop", Becomes: "web-shop"},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findInvalidLabel}},
	SelfContained: true,
}

func findInvalidLabel(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Kind != tree.Map || n.Field == nil || !isLabels(n) && (n.Name() != "annotations" || !n.In("ObjectMeta")) || d.Claimed(n) {
			continue
		}
		for _, entry := range n.Children {
			checkLabel(d, entry, isLabels(n))
		}
	}
}

func isLabels(n *tree.Node) bool {
	switch n.Key.Value {
	case "labels":
		return n.In("ObjectMeta")
	case "matchLabels":
		// An autoscaler's selector picks series of a metric, and the server lets those have any labels.
		return n.In("LabelSelector") && !n.Within("metrics")
	case "selector":
		return n.In("ServiceSpec") || n.In("ReplicationControllerSpec")
	case "nodeSelector":
		return n.In("PodSpec")
	}
	return false
}

func checkLabel(d *rule.Document, entry *tree.Node, isLabel bool) {
	key := entry.Name()
	if !isLabel {
		key = strings.ToLower(key)
	}
	if !names.IsQualified(key) && !entry.IsMerge() && !strings.HasPrefix(key, "$") {
		problem := rule.Problem{Span: d.Head(entry), Message: "the key " + rule.Show(entry.Name()) + " must be a name of " + names.LabelValue.Rule + ", with at most one DNS prefix and `/`", Askable: true}
		if nearest := names.NearestQualified(entry.Name()); nearest != "" {
			problem.Fixes = rule.Review("write "+rule.Show(nearest), d.Rename(entry, nearest))
		}
		d.Report(problem)
	}
	if isLabel && entry.Kind == tree.Scalar && entry.IsString() && entry.Value != "" && !names.LabelValue.Allows(entry.Value) && !d.Claimed(entry) {
		problem := rule.Problem{Span: d.Place(entry), Message: "the value of the label " + rule.Show(key) + " " + names.LabelValue.Fault(entry.Value),
			Help: "an annotation can hold any text", Askable: true}
		if nearest := names.LabelValue.Nearest(entry.Value); nearest != "" {
			problem.Fixes = rule.Review("write "+rule.Show(nearest), d.SetString(entry, nearest))
		}
		d.Report(problem)
	}
}
