package fields

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// PodLevelResources finds a container's resources that slid up to the pod.
var PodLevelResources = &rule.Rule{
	Name:    "pod-level-resources",
	Summary: "`resources` stands at the pod's level, directly after a container that has none.",
	Explanation: "Up to 1.31 that is an unknown field. From 1.32 the server takes it for the pod's own resources, " +
		"and the container runs without any. The fix moves the block into the container.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "unknown field \"…resources\"").Between(0, 131), rule.Tolerates(model.Kubectl)},
	Example: rule.Example{For: "kubectl@1.34", Bad: sample.Container + "  resources:\n    limits: {memory: 64Mi}\n", Was: "  resources:\n  ", Becomes: "    resources:\n    "},
	Checks:  []rule.Check{rule.ShapeCheck{Step: rule.Keys, Run: findPodLevelResources}},
}

func findPodLevelResources(d *rule.Shape) {
	for _, spec := range d.Typed("PodSpec") {
		resources, containers := spec.Own("resources"), spec.Own("containers")
		if resources.IsEmpty() || containers == nil || len(containers.Children) == 0 || resources.Index() != containers.Index()+1 {
			continue
		}
		last := containers.Children[len(containers.Children)-1]
		// With several containers and no resources in any, sharing the pod's is what the field is for.
		shared := len(containers.Children) > 1 && !slices.ContainsFunc(containers.Children, func(c *tree.Node) bool { return c.Get("resources") != nil })
		if last.Kind != tree.Map || last.Get("resources") != nil || shared {
			continue
		}
		moved := d.Move("resources", resources)
		resources.Field = schema.NewField("resources", resources.Type) // said here, so not again as a field that is too new
		d.Report(rule.Problem{Span: d.Head(resources), Message: "`resources` belongs to the pod here, and the container above has none",
			Fixes: rule.Review("move it into the container", tree.Join(d.RemoveMoved(resources, moved), d.Append(last, moved)))})
	}
}
