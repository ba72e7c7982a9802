package cluster

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/constraints"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// ConflictingItems finds two items of which only one may be there.
var ConflictingItems = &rule.Rule{
	Name:    "conflicting-items",
	Summary: "Two items of a list exclude each other.",
	Explanation: "In a webhook's rule `*` must stand alone, and so must the access mode `ReadWriteOncePod`. " +
		"An object has one controller, and a ConfigMap has each key in either `data` or `binaryData`. " +
		"The fix offers to remove either side.",
	Effects: refusal(
		"is present, must not specify",
		"may not use ReadWriteOncePod with other access modes",
		"conflicting scopes",
		"must not contain both Deny and Warn",
		oneController,
		inBothMaps,
	),
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
spec:
  scopes: [Terminating, NotTerminating]
`,
		Was: ", NotTerminating",
	},
	Checks: []rule.Check{
		constraints.SeparationCheck,
		served(rule.MapsOf("RuleWithOperations", "NamedRuleWithOperations"), checkResourceWildcards),
		served(rule.AllObjects(), checkControllers),
		served(rule.Kinds("ConfigMap"), checkBinaryKeys),
	},
}

const (
	oneController = "Only one reference can have Controller set to true"
	inBothMaps    = "duplicate of key present in binaryData"
)

// checkResourceWildcards follows validateResources, which minds only a wildcard that comes first.
func checkResourceWildcards(d *rule.Document, admissionRule *tree.Node) {
	seen := map[string]bool{}
	var covered []*tree.Node
	var wildcards []string
	var lastWhole *tree.Node
	for n := range d.Strings(admissionRule, "resources") {
		resource, sub, hasSub := strings.Cut(n.Value, "/")
		switch {
		case !hasSub:
			lastWhole = n
		case seen[resource+"/*"]:
			covered, wildcards = append(covered, n), append(wildcards, resource+"/*")
		case seen["*/"+sub]:
			covered, wildcards = append(covered, n), append(wildcards, "*/"+sub)
		}
		seen[n.Value] = true
	}
	if seen["*/*"] {
		return // a row reports that
	}
	if seen["*"] && lastWhole.Value != "*" {
		covered, wildcards = append(covered, lastWhole), append(wildcards, "*")
	}
	for i, n := range covered {
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: rule.Show(n.Value) + " cannot follow " + rule.Show(wildcards[i]) + ", which covers it",
			Effects: refusal("if '" + wildcards[i] + "' is present, must not specify"),
			Fixes:   rule.Review("remove "+rule.Show(n.Value), d.Remove(n)),
		})
	}
}

func checkControllers(d *rule.Document, root *tree.Node) {
	hasOne := false
	for owner := range items(d, root.Own("metadata"), "ownerReferences") {
		flag := d.Child(owner, "controller")
		if flag == nil || !flag.True() {
			continue
		}
		if hasOne {
			d.Report(rule.Problem{
				Span:    d.Head(flag),
				Message: "an earlier owner is the controller already, and an object has only one",
				Effects: refusal(oneController),
				Fixes:   rule.Review("remove `controller`", d.Remove(flag)),
			})
		}
		hasOne = true
	}
}

func checkBinaryKeys(d *rule.Document, root *tree.Node) {
	binary := d.Child(root, "binaryData")
	if binary == nil {
		return
	}
	for entry := range items(d, root, "data") {
		twin := binary.Own(entry.Name())
		// A patch moves a key by setting it to null on one side.
		if !entry.IsNull() && !twin.IsNull() && !entry.IsMerge() {
			d.Report(rule.Problem{
				Span:    d.Head(entry),
				Message: "the key " + rule.Show(entry.Name()) + " is in `binaryData` too",
				Help:    "keep one of the two",
				Effects: refusal(inBothMaps),
			})
		}
	}
}
