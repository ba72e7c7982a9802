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
	Explanation: "A key is a name of at most 63 characters, with an optional DNS prefix and one `/`. " +
		"A label's value is such a name too, or empty. " +
		"Free text and URLs belong in an annotation's value.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"a valid label must be an empty string or consist of",
			"name part must",
			"prefix part",
			"a qualified name must consist of",
			"a valid label key must consist of",
			"must be no more than 63",
		),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Namespace + `  labels:
    team: web shop
`,
		Was:     "web shop",
		Becomes: "web-shop",
	},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.Fields("labels", "matchLabels", "selector", "nodeSelector"), Visit: checkLabels},
		rule.ValueCheck{Of: rule.Fields("annotations"), Visit: checkAnnotations},
	},
	SelfContained: true,
}

func checkLabels(d *rule.Document, labels *tree.Node) {
	if labels.Kind != tree.Map || !isLabels(labels) {
		return
	}
	for label := range d.Children(labels) {
		checkQualifiedKey(d, label, label.Name())
		if !isSetByServer(d, label) {
			checkLabelValue(d, label)
		}
	}
}

// isSetByServer reports whether the server writes a label's value itself, over what the file says.
func isSetByServer(d *rule.Document, label *tree.Node) bool {
	if label.Name() != "kubernetes.io/metadata.name" {
		return false
	}
	o := d.ObjectAt(label.Start)
	return o != nil && o.Is("Namespace")
}

func checkAnnotations(d *rule.Document, annotations *tree.Node) {
	if annotations.Kind != tree.Map || !annotations.In("ObjectMeta") {
		return
	}
	for annotation := range d.Children(annotations) {
		// The server puts an annotation's key in lower case before it checks it.
		checkQualifiedKey(d, annotation, strings.ToLower(annotation.Name()))
	}
}

func isLabels(n *tree.Node) bool {
	switch n.Name() {
	case "labels":
		return n.In("ObjectMeta")
	case "matchLabels":
		// An autoscaler's selector picks series of a metric, and the server lets those have any labels.
		return n.In("LabelSelector") && !n.Within("metrics")
	case "selector":
		return n.In("ServiceSpec") || n.In("ReplicationControllerSpec")
	case "nodeSelector":
		return n.In("PodSpec") || n.In("Scheduling")
	}
	return false
}

func checkQualifiedKey(d *rule.Document, entry *tree.Node, key string) {
	if names.IsQualified(key) || entry.IsMerge() || isPatchDirective(key) {
		return
	}
	problem := rule.Problem{
		Span: d.Head(entry),
		Message: "the key " + rule.Show(entry.Name()) + " must be a name of " + names.LabelValue.Rule +
			", with at most one DNS prefix and `/`",
		Effects: refusedWith(names.QualifiedComplaint(key)),
		Askable: true,
	}
	nearest := names.NearestQualified(entry.Name())
	if nearest != "" {
		problem.Fixes = rule.OfferKeys(d, entry, nearest)
	}
	d.Report(problem)
}

// isPatchDirective reports whether a key is one such as `$patch`, which never reaches the server.
func isPatchDirective(key string) bool { return strings.HasPrefix(key, "$") }

func checkLabelValue(d *rule.Document, label *tree.Node) {
	if !isWrittenString(label) || label.Value == "" || names.LabelValue.Allows(label.Value) {
		return
	}
	problem := rule.Problem{
		Span:    d.Place(label),
		Message: "the value of the label " + rule.Show(label.Name()) + " " + names.LabelValue.Fault(label.Value),
		Help:    "an annotation can hold any text",
		Effects: refusedWith(names.LabelValue.Complaint(label.Value)),
		Askable: true,
	}
	nearest := names.LabelValue.Nearest(label.Value)
	if nearest != "" {
		problem.Fixes = rule.OfferValues(d, label, nearest)
	}
	d.Report(problem)
}
