package values

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnknownResource finds a request or limit for a resource that does not exist.
var UnknownResource = &rule.Rule{
	Name:        "unknown-resource",
	Summary:     "A request or limit names no resource.",
	Explanation: "A container's resources are `cpu`, `memory`, `ephemeral-storage`, huge pages, or a name with a domain. A claim's is `storage`.",
	Effects:     []rule.Effect{rule.Rejects(model.Kubectl, "must be a standard resource", "resources[storage]: Required value", "spec.capacity: Unsupported value")},
	Example:     rule.Example{For: "kubectl", Bad: sample.Container + "    resources:\n      limits: {CPU: 1}\n", Was: "CPU", Becomes: "cpu"},
	Checks:      []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findUnknownResource}},
}

func findUnknownResource(d *rule.Document, _ *tree.Node) {
	compute := []string{"cpu", "memory", "ephemeral-storage"}
	for _, resources := range d.Typed("ResourceRequirements") {
		checkResources(d, resources.Own("requests"), compute)
		checkResources(d, resources.Own("limits"), compute)
	}
	for _, claim := range d.Typed("PersistentVolumeClaimSpec") {
		// A claim may hold other names too, as long as it has this one.
		if requests := claim.Own("resources").Own("requests"); requests.Get("storage") == nil {
			checkResources(d, requests, []string{"storage"})
		}
	}
	for _, volume := range d.Typed("PersistentVolumeSpec") {
		checkResources(d, volume.Own("capacity"), []string{"storage"})
	}
}

func checkResources(d *rule.Document, list *tree.Node, known []string) {
	for _, entry := range list.Entries() {
		name := entry.Name()
		if slices.Contains(known, name) || strings.Contains(name, "/") || strings.HasPrefix(name, "hugepages-") || strings.HasPrefix(name, "$") || d.Claimed(entry) {
			continue
		}
		problem := rule.Problem{Span: d.Head(entry), Message: rule.Show(name) + " is not a resource here", Help: "use " + rule.OneOf(known)}
		for _, near := range spell.Near(name, known) {
			if list.Get(near) == nil {
				problem.Fixes = rule.Offer(strings.EqualFold(name, near), "write "+rule.Show(near), d.Rename(entry, near))
			}
		}
		d.Report(problem)
	}
}
