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
	scopes := slices.Concat(
		slices.Collect(d.Strings(spec, "scopes")),
		slices.Collect(d.Strings(spec, "scopeSelector", "matchExpressions", "scopeName")),
	)
	isChecked := map[string]bool{}
	for _, scope := range scopes {
		if covered[scope.Value] != nil && !isChecked[scope.Value] {
			checkScope(d, spec, scope)
		}
		isChecked[scope.Value] = true
	}
	for entry := range items(d, spec, "hard") {
		checkCount(d, entry)
	}
}

// checkScope reports a scope once, however many resources lie outside it.
func checkScope(d *rule.Document, spec, scope *tree.Node) {
	var outside []string
	for entry := range items(d, spec, "hard") {
		name := entry.Name()
		if !entry.IsNull() && constraint.IsQuotaResource(name) && !slices.Contains(covered[scope.Value], name) {
			outside = append(outside, name)
		}
	}
	if outside != nil {
		d.Report(rule.Problem{
			Span:    d.Place(scope),
			Message: "a quota with the scope " + rule.Show(scope.Value) + " cannot limit " + rule.OneOf(outside),
			Help:    "that scope takes " + rule.OneOf(covered[scope.Value]),
			Effects: refusal(outOfScope),
		})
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
