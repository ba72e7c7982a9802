package values

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnknownResource finds a request or limit for a resource that does not exist.
var UnknownResource = &rule.Rule{
	Name:    "unknown-resource",
	Summary: "A request or limit names no resource.",
	Explanation: "A container's resources are `cpu`, `memory`, `ephemeral-storage`, huge pages, " +
		"or a name with a domain. A claim's is `storage`.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl,
			"must be a standard resource",
			"resources[storage]: Required value",
			"spec.capacity: Unsupported value",
		),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources:
      limits: {CPU: 1}
`,
		Was:     "CPU",
		Becomes: "cpu",
	},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.MapsOf("ResourceRequirements"), Visit: checkComputeResources},
		rule.ValueCheck{Of: rule.MapsOf("PodSpec"), Visit: checkOverhead},
		rule.ValueCheck{Of: rule.MapsOf("PersistentVolumeClaimSpec"), Visit: checkClaimResources},
		rule.ValueCheck{Of: rule.MapsOf("PersistentVolumeSpec"), Visit: checkCapacity},
	},
}

var storageResources = []string{"storage"}

func checkComputeResources(d *rule.Document, resources *tree.Node) {
	known := names.ComputeResources
	if resources.In("PodSpec") {
		known = []string{"cpu", "memory"}
	}
	checkResources(d, resources.Own("requests"), known)
	checkResources(d, resources.Own("limits"), known)
}

func checkOverhead(d *rule.Document, spec *tree.Node) {
	checkResources(d, spec.Own("overhead"), names.ComputeResources)
}

func checkClaimResources(d *rule.Document, claim *tree.Node) {
	requests := claim.Own("resources").Own("requests")
	// A claim may hold other names too, as long as it has this one.
	if requests.Get("storage") == nil {
		checkResources(d, requests, storageResources)
	}
}

func checkCapacity(d *rule.Document, volume *tree.Node) {
	checkResources(d, volume.Own("capacity"), storageResources)
}

func checkResources(d *rule.Document, resources *tree.Node, known []string) {
	for entry := range d.Entries(resources) {
		name := entry.Name()
		words := resourceFault(resources, name, known)
		if words == "" || isPatchDirective(name) || rule.IsIgnoredByServer(resources) {
			continue
		}
		problem := rule.Problem{
			Span:    d.Head(entry),
			Message: rule.Show(name) + " is not a resource here",
			Help:    "use " + rule.OneOf(known),
			Effects: []rule.Effect{rule.Rejects(model.Kubectl, words)},
		}
		if slices.Equal(known, names.ComputeResources) {
			problem.Help += ", or a name with a domain, such as `nvidia.com/gpu`"
		}
		for _, near := range spell.Near(name, known) {
			if resources.Get(near) == nil {
				safe := strings.EqualFold(name, near)
				problem.Fixes = rule.Offer(safe, "write "+rule.Show(near), d.Rename(entry, near))
			}
		}
		d.Report(problem)
	}
}

// resourceFault returns the server's words for a name that a list of resources may not have, or "".
func resourceFault(resources *tree.Node, name string, known []string) string {
	switch {
	case slices.Contains(known, name):
		return ""
	case resources.Name() == "capacity":
		return "spec.capacity: Unsupported value"
	case slices.Equal(known, storageResources):
		return "resources[storage]: Required value"
	case resources.Parent.In("PodSpec") && resources.Name() != "overhead" && !strings.HasPrefix(name, names.HugePages):
		return "Unsupported value"
	}
	return names.ResourceFault(name)
}
