package pods

import (
	"math"
	"strings"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// RequestBeyondLimit finds a request that is greater than what bounds it.
var RequestBeyondLimit = &rule.Rule{
	Name:    "request-beyond-limit",
	Summary: "A container asks for more of a resource than its limit, or than its pod has.",
	Explanation: "A request may not exceed its limit. Where the pod has `resources` of its own, no container's limit " +
		"may exceed the pod's, and the pod must request at least what its containers do together.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl,
		"must be less than or equal to … limit",
		"must be greater than or equal to aggregate container",
	)},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources:
      requests: {memory: 2Gi}
      limits: {memory: 1Gi}
`,
	},
	Checks: []rule.Check{onMapsOf(checkRequests, "ResourceRequirements"), onMapsOf(checkPodResources, "PodSpec")},
}

// amountOf returns a resource's quantity in thousandths, rounded up as the server does.
// A negative quantity is a fault of its own, and counts as none.
func amountOf(n *tree.Node) (thousandths float64, isKnown bool) {
	// The float of 0.1 lies just above it, and must not be rounded up for that.
	const noise = 1e-14
	amount, isQuantity := quantity.Parse(tree.Reading(n.Text()))
	return math.Ceil(amount * thousand * (1 - noise)), isQuantity && amount >= 0
}

const thousand = 1000

// exceeds reports whether one amount is the greater. Two spellings of one quantity may differ as floats.
func exceeds(amount, bound float64) bool {
	const rounding = 1e-13
	return amount > bound*(1+rounding)
}

func checkRequests(d *rule.Document, resources *tree.Node) {
	limits := resources.Get("limits")
	for request := range d.Entries(resources.Get("requests")) {
		name := request.Name()
		wanted, hasRequest := amountOf(request)
		limit, hasLimit := amountOf(limits.Get(name))
		if !hasRequest || !hasLimit || !exceeds(wanted, limit) || isIndivisible(name) {
			continue
		}
		// Such a limit has lost its unit, and memory-in-millibytes says so.
		if name == "memory" && quantity.LacksByteUnit(limits.Get(name).Text()) {
			continue
		}
		d.Report(rule.Problem{
			Span:     d.Place(request),
			Message:  "the request for " + rule.Show(name) + " is above its limit",
			Effects:  refused("must be less than or equal to " + name + " limit"),
			Askable:  true,
			Formerly: constraint.InvalidCombination,
		})
	}
}

func checkPodResources(d *rule.Document, spec *tree.Node) {
	own := spec.Get("resources")
	if own == nil {
		return
	}
	for _, name := range []string{"cpu", "memory"} {
		checkPodTotal(d, spec, "requests", name)
		checkContainerLimits(d, spec, name)
	}
	// No machine has more sizes of pages. Each is sought in every container, so the bound keeps the time linear.
	const mostPageSizes = 16
	sizes := 0
	for limit := range d.Entries(own.Get("limits")) {
		if strings.HasPrefix(limit.Name(), names.HugePages) && sizes < mostPageSizes {
			sizes++
			checkPodTotal(d, spec, "limits", limit.Name())
		}
	}
}

// checkPodTotal holds a pod's own request or limit against what its containers need at their busiest.
func checkPodTotal(d *rule.Document, spec *tree.Node, sort, name string) {
	own := spec.Get("resources", sort, name)
	bound, isKnown := amountOf(own)
	if !isKnown || !exceeds(peakOf(spec, sort, name), bound) {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(own),
		Message: "the pod has less " + rule.Show(name) + " in its " + rule.Show(sort) + " than its containers together",
		Effects: refused("must be greater than or equal to aggregate container " + sort),
		Askable: true,
	})
}

// peakOf adds up what runs at one time. An init container runs beside only the sidecars that stand above it.
func peakOf(spec *tree.Node, sort, name string) float64 {
	var running, peak float64
	initCount := len(spec.Get("initContainers").Items())
	for i, container := range containersOf(spec) {
		written := container.Get("resources", sort, name)
		if written == nil && spec.In("Pod") {
			// A Pod's request is its limit by default.
			written = container.Get("resources", "limits", name)
		}
		amount, isKnown := amountOf(written)
		if !isKnown {
			continue
		}
		peak = max(peak, running+amount)
		if i >= initCount || container.Get("restartPolicy").Text() == "Always" {
			running += amount
		}
	}
	return peak
}

func checkContainerLimits(d *rule.Document, spec *tree.Node, name string) {
	bound, hasBound := amountOf(spec.Get("resources", "limits", name))
	for _, container := range spec.Get("containers").Items() {
		limit := container.Get("resources", "limits", name)
		amount, isKnown := amountOf(limit)
		if hasBound && isKnown && exceeds(amount, bound) {
			d.Report(rule.Problem{
				Span:    d.Place(limit),
				Message: "the limit for " + rule.Show(name) + " is above that of the pod",
				Effects: refusedSince(firstWithPodResources, "must be less than or equal to pod limits"),
				Askable: true,
			})
		}
	}
}

// firstWithPodResources is the first release that keeps a pod's own resources by default.
const firstWithPodResources = 134
