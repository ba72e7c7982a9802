package cluster

import (
	"math"
	"slices"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// InvalidQuota follows ValidateResourceQuotaSpec, in Kubernetes 1.25 to 1.37.
var InvalidQuota = &rule.Rule{
	Name:    "invalid-quota",
	Summary: "A ResourceQuota limits what its scope does not cover, or counts in fractions.",
	Explanation: "A scope picks some pods or claims, so a quota that has one can limit only what those use. " +
		"Any other resource needs a ResourceQuota of its own.",
	Effects:   refusal(outOfScope, notWhole),
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: v1
kind: ResourceQuota
metadata:
  name: spare
spec:
  scopes: [BestEffort]
  hard:
    pods: 10
    services: 2
`,
	},
	Checks: []rule.Check{served(rule.MapsOf("ResourceQuotaSpec"), checkQuota)},
}

const (
	outOfScope = "unsupported scope applied to resource"
	notWhole   = "must be an integer"
)

var usedByPods = []string{"pods", "cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"}

// covered holds the resources that each scope can limit, of those that have no domain.
var covered = map[string][]string{
	"BestEffort":                {"pods"},
	"NotBestEffort":             usedByPods,
	"Terminating":               usedByPods,
	"NotTerminating":            usedByPods,
	"PriorityClass":             usedByPods,
	"CrossNamespacePodAffinity": usedByPods,
	"VolumeAttributesClass":     {"persistentvolumeclaims", "requests.storage"},
}

func checkQuota(d *rule.Document, spec *tree.Node) {
	var scopes []string
	written := slices.Concat(
		slices.Collect(d.Strings(spec, "scopes")),
		slices.Collect(d.Strings(spec, "scopeSelector", "matchExpressions", "scopeName")),
	)
	for _, scope := range written {
		if covered[scope.Value] != nil && !slices.Contains(scopes, scope.Value) {
			scopes = append(scopes, scope.Value)
		}
	}
	for entry := range items(d, spec, "hard") {
		if !entry.IsNull() {
			checkScope(d, entry, scopes)
			checkCount(d, entry)
		}
	}
}

func checkScope(d *rule.Document, entry *tree.Node, scopes []string) {
	for _, scope := range scopes {
		if constraint.IsQuotaResource(entry.Name()) && !slices.Contains(covered[scope], entry.Name()) {
			d.Report(rule.Problem{
				Span:    d.Head(entry),
				Message: "a quota with the scope " + rule.Show(scope) + " cannot limit " + rule.Show(entry.Name()),
				Help:    "that scope takes " + rule.OneOf(covered[scope]),
				Effects: refusal(outOfScope),
			})
			return
		}
	}
}

func checkCount(d *rule.Document, entry *tree.Node) {
	isCounted := slices.Contains(constraint.CountedObjects, entry.Name()) || constraint.IsWholeResource(entry.Name())
	count, isValid := quantity.Parse(entry.Text())
	// The server rounds up to thousandths first.
	const thousandth = 0.001
	fraction := math.Ceil(count) - count
	if isCounted && isValid && count > 0 && fraction >= thousandth && fraction < 1-rounding {
		d.Report(rule.Problem{
			Span:    d.Place(entry),
			Message: rule.Show(entry.Name()) + " is counted, so it must be a whole number",
			Effects: refusal(notWhole),
			Askable: true,
		})
	}
}
