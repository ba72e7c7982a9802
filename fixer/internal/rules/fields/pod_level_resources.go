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
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, `unknown field "…resources"`).Between(0, lastWithoutPodResources),
		rule.Tolerates(model.Kubectl),
	},
	Example: rule.Example{
		For: "kubectl@1.34",
		Bad: sample.Container + `  resources:
    limits: {memory: 64Mi}
`,
		Was:     "  resources:\n  ",
		Becomes: "    resources:\n    ",
	},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Keys, Run: findPodLevelResources}},
}

const lastWithoutPodResources = 131

func findPodLevelResources(d *rule.Shape) {
	for _, spec := range d.Nodes {
		if spec.TypeName() != "PodSpec" {
			continue
		}
		resources := spec.Own("resources")
		container := ownerOf(resources, spec.Own("containers"))
		if container == nil {
			continue
		}
		// It is reported here, and so not again as a field that only newer releases have.
		d.Assume(resources, schema.NewField("resources", resources.Type))
		moved := d.Move("resources", resources)
		change := tree.Join(d.RemoveMoved(resources, moved), d.Append(container, moved))
		d.Report(rule.Problem{
			Span:    d.Head(resources),
			Message: "`resources` belongs to the pod here, and the container above has none",
			Fixes:   rule.Review("move it into the container", change),
		})
	}
}

// ownerOf returns the container that a pod's resources seem to have slid out of, or nil.
func ownerOf(resources, containers *tree.Node) *tree.Node {
	if resources.IsEmpty() || containers == nil || len(containers.Children) == 0 {
		return nil
	}
	if resources.Index() != containers.Index()+1 {
		return nil
	}
	hasOwn := func(container *tree.Node) bool { return container.Get("resources") != nil }
	// With several containers and no resources in any, sharing the pod's is what the field is for.
	areShared := len(containers.Children) > 1 && !slices.ContainsFunc(containers.Children, hasOwn)
	last := containers.Children[len(containers.Children)-1]
	if last.Kind != tree.Map || hasOwn(last) || areShared {
		return nil
	}
	return last
}
