package cluster

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// ContradictoryLimits follows ValidateLimitRange, in Kubernetes 1.25 to 1.37.
var ContradictoryLimits = &rule.Rule{
	Name:    "contradictory-limits",
	Summary: "The amounts of a LimitRange are out of order.",
	Explanation: "For each resource, `min`, `defaultRequest`, `default` and `max` must rise in that order, " +
		"and `maxLimitRequestRatio` may not exceed `max` over `min`. " +
		"For huge pages and extended resources, the two defaults must be equal.",
	Effects:   refusal(outOfOrder, ratioTooHigh, unequalDefaults),
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: v1
kind: LimitRange
metadata:
  name: containers
spec:
  limits:
  - type: Container
    defaultRequest: {cpu: 500m}
    default: {cpu: 100m}
`,
		Was:     "500m}\n    default: {cpu: 100m",
		Becomes: "100m}\n    default: {cpu: 500m",
	},
	Checks: []rule.Check{served(rule.MapsOf("LimitRangeItem"), checkLimits)},
}

const (
	outOfOrder      = "value … is greater than … value"
	ratioTooHigh    = "is greater than max/min"
	unequalDefaults = "must equal to defaultRequest value"
	// rounding is the share by which two spellings of one quantity may differ, once they are floats.
	rounding = 1e-9
)

// amount is one quantity of a LimitRange. Its node is nil where there is none.
type amount struct {
	*tree.Node
	field string
	size  float64
}

func amountOf(d *rule.Document, item *tree.Node, field, resource string) amount {
	n := d.Child(item.Own(field), resource)
	size, isValid := quantity.Parse(n.Text())
	if !isValid {
		return amount{}
	}
	return amount{Node: n, field: field, size: size}
}

func (a amount) exceeds(size float64) bool { return a.size-size > rounding*max(size, -size) }

func checkLimits(d *rule.Document, item *tree.Node) {
	rising := []string{"min", "defaultRequest", "default", "max"}
	if item.Get("type").Text() == "Pod" {
		rising = []string{"min", "max"}
	}
	done := map[string]bool{}
	for _, field := range rising {
		for entry := range items(d, item, field) {
			if !done[entry.Name()] && checkRising(d, item, entry.Name(), rising) {
				checkRatio(d, item, entry.Name())
				checkEqualDefaults(d, item, entry.Name())
			}
			done[entry.Name()] = true
		}
	}
}

// checkRising reports the first amount of a resource that exceeds the next. It returns false if there is one.
func checkRising(d *rule.Document, item *tree.Node, resource string, fields []string) bool {
	var low amount
	for _, field := range fields {
		high := amountOf(d, item, field, resource)
		if high.Node == nil {
			continue
		}
		if low.Node != nil && low.exceeds(high.size) {
			reportDisorder(d, low, high)
			return false
		}
		low = high
	}
	return true
}

// reportDisorder blames a default rather than a bound, as the server does.
func reportDisorder(d *rule.Document, low, high amount) {
	blamed, other, relation := low, high, "above"
	if low.field == "min" && high.field != "max" {
		blamed, other, relation = high, low, "below"
	}
	swap := tree.Join(d.SetRaw(low.Node, d.Raw(high.Node)), d.SetRaw(high.Node, d.Raw(low.Node)))
	d.Report(rule.Problem{
		Span: d.Place(blamed.Node),
		Message: "the " + rule.Show(blamed.field) + " of " + rule.Show(blamed.Name()) + " is " + relation + " its " +
			rule.Show(other.field) + ", " + rule.Show(other.Text()),
		Effects: refusal(outOfOrder),
		Askable: true,
		Fixes:   rule.Review("swap the two values", swap),
	})
}

func checkRatio(d *rule.Document, item *tree.Node, resource string) {
	ratio := amountOf(d, item, "maxLimitRequestRatio", resource)
	low, high := amountOf(d, item, "min", resource), amountOf(d, item, "max", resource)
	if ratio.Node != nil && high.Node != nil && low.size > 0 && ratio.exceeds(high.size/low.size) {
		d.Report(rule.Problem{
			Span:    d.Place(ratio.Node),
			Message: "the ratio for " + rule.Show(resource) + " may not exceed its `max` over its `min`",
			Effects: refusal(ratioTooHigh),
			Askable: true,
		})
	}
}

func checkEqualDefaults(d *rule.Document, item *tree.Node, resource string) {
	kind := item.Get("type").Text()
	mayOvercommit := !names.IsExtendedResource(resource) && !strings.HasPrefix(resource, names.HugePages)
	if mayOvercommit || kind == "Pod" {
		return
	}
	request, limit := amountOf(d, item, "defaultRequest", resource), amountOf(d, item, "default", resource)
	// A container's `max` is its default limit, unless it has another.
	if limit.Node == nil && kind == "Container" && !d.Partial {
		limit = amountOf(d, item, "max", resource)
	}
	if request.Node != nil && limit.Node != nil && limit.exceeds(request.size) {
		d.Report(rule.Problem{
			Span:    d.Place(request.Node),
			Message: rule.Show(resource) + " cannot be overcommitted, so its default request and limit must be equal",
			Effects: refusal(unequalDefaults),
			Askable: true,
			Fixes:   rule.Review("write "+rule.Show(limit.Text()), d.SetRaw(request.Node, d.Raw(limit.Node))),
		})
	}
}
