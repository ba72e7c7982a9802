package pods

import (
	"cmp"
	"math"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// IndivisibleResource finds a request for devices or huge pages that no node could grant.
var IndivisibleResource = &rule.Rule{
	Name:    "indivisible-resource",
	Summary: "A device or huge pages are asked for in part, or without an equal limit.",
	Explanation: "A resource with a domain, such as `nvidia.com/gpu`, is handed out whole and is never shared. " +
		"So it needs a limit, any request must equal that, and both are whole numbers. " +
		"Huge pages are the same, in multiples of their size, and also need `cpu` or `memory` beside them.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl,
		needsLimit, "must be equal to … limit", notWhole, notWholePages, needsCompute,
	)},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources:
      requests:
        nvidia.com/gpu: 1
`,
		Was:     "gpu: 1\n",
		Becomes: "gpu: 1\n      limits:\n        nvidia.com/gpu: 1\n",
	},
	Checks: []rule.Check{
		onMapsOf(checkWholeAmounts, "ResourceRequirements", "PodSpec"),
		onMapsOf(checkEqualLimits, "ResourceRequirements"),
		onMapsOf(checkHugePagesHaveCompany, "ResourceRequirements"),
	},
}

const (
	needsLimit    = "Limit must be set for non overcommitable resources"
	notWhole      = "must be an integer"
	notWholePages = "is not positive integer multiple of"
	needsCompute  = "HugePages require cpu or memory"
)

// isIndivisible is false for a name that is no resource's, which unknown-resource reports.
func isIndivisible(name string) bool {
	isWhole := names.IsExtendedResource(name) || strings.HasPrefix(name, names.HugePages)
	return isWhole && names.ResourceFault(name) == ""
}

// checkWholeAmounts takes a container's resources, or a pod for its overhead.
func checkWholeAmounts(d *rule.Document, holder *tree.Node) {
	for _, sort := range []string{"requests", "limits", "overhead"} {
		for entry := range d.Children(holder.Own(sort)) {
			if isIndivisible(entry.Name()) {
				checkWholeAmount(d, entry)
			}
		}
	}
}

func checkWholeAmount(d *rule.Document, entry *tree.Node) {
	amount, isQuantity := quantity.Parse(tree.Reading(entry.Text()))
	if !isQuantity || amount < 0 {
		return
	}
	problem := rule.Problem{Span: d.Place(entry), Askable: true}
	sizeText, isPages := strings.CutPrefix(entry.Name(), names.HugePages)
	size, hasSize := quantity.Parse(sizeText)
	switch {
	case !isPages && amount != math.Trunc(amount):
		problem.Message = rule.Show(entry.Name()) + " must be a whole number"
		problem.Effects = refused(notWhole)
	case isPages && (!hasSize || size < 1):
		problem.Span = d.Head(entry)
		problem.Message = rule.Show(entry.Name()) + " must end in the size of a page, as `hugepages-2Mi` does"
		problem.Effects = refused(notWholePages)
	case isPages && math.Mod(math.Ceil(amount), size) != 0:
		problem.Message = rule.Show(entry.Name()) + " must be a multiple of " + rule.Show(sizeText)
		problem.Help = "it is an amount of memory, and not a number of pages"
		problem.Effects = refused(notWholePages)
	default:
		return
	}
	d.Report(problem)
}

func checkEqualLimits(d *rule.Document, resources *tree.Node) {
	for request := range d.Entries(resources.Get("requests")) {
		if isIndivisible(request.Name()) {
			d.Separately(func() { checkEqualLimit(d, resources, request) })
		}
	}
}

func checkEqualLimit(d *rule.Document, resources, request *tree.Node) {
	name := request.Name()
	limit := d.Need(resources, "limits", name)
	wanted, hasRequest := amountOf(request)
	bound, hasLimit := amountOf(limit)
	// A Pod's own limit for huge pages is taken from its containers.
	mayBeAdded := d.Partial || resources.In("PodSpec")
	switch {
	case limit == nil && !mayBeAdded:
		addition := d.Put(resources, []string{"limits"}, d.Copy(d.RawKey(request), request))
		d.Report(rule.Problem{
			Span:    d.Head(cmp.Or(resources.Own("limits"), request)),
			Message: "a request for " + rule.Show(name) + " needs a limit of the same amount",
			Effects: refused(needsLimit),
			Fixes:   rule.Review("add the limit", addition),
		})
	case hasRequest && hasLimit && (exceeds(wanted, bound) || exceeds(bound, wanted)):
		d.Report(rule.Problem{
			Span:    d.Place(request),
			Message: "the request for " + rule.Show(name) + " must equal its limit",
			Effects: refused("must be equal to " + name + " limit"),
			Fixes:   rule.Review("request the limit", d.SetRaw(request, d.Raw(limit))),
			Askable: true,
		})
	}
}

func checkHugePagesHaveCompany(d *rule.Document, resources *tree.Node) {
	var pages *tree.Node
	for _, sort := range []string{"requests", "limits"} {
		for _, entry := range d.Need(resources, sort).Entries() {
			name := entry.Name()
			// A name that is no resource's may be a slip for one of the two.
			if name == "cpu" || name == "memory" || names.ResourceFault(name) != "" {
				return
			}
			if strings.HasPrefix(name, names.HugePages) {
				pages = entry
			}
		}
	}
	// A Pod's own requests are filled in from its containers.
	if pages == nil || d.Partial || resources.In("PodSpec") {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Head(pages),
		Message: "huge pages need a request or limit for `cpu` or `memory` beside them",
		Help:    "add one",
		Effects: refused(needsCompute),
	})
}
