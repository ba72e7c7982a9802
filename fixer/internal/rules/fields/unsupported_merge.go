package fields

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// lastWithoutMerges is the last kustomize that does not expand anchors on reading.
const lastWithoutMerges = 403

var (
	mergeInKustomize = rule.Refuses(model.Kustomize, "json: unsupported type: map[interface {}]interface {}").Between(0, lastWithoutMerges)
	mergeInKubeadm   = rule.Refuses(model.Kubeadm, "key \"…\" already set in map")
	mergeInTerraform = []rule.Effect{rule.Refuses(model.Terraform, "cannot merge tuple into mapping"), rule.Refuses(model.TerraformSplit, "cannot merge tuple into mapping")}
)

// UnsupportedMerge finds a `<<` that the consumer cannot do.
var UnsupportedMerge = &rule.Rule{
	Name:    "unsupported-merge",
	Summary: "The consumer cannot merge with `<<` in this way.",
	Explanation: "kustomize before 4.4 takes no merge key. Terraform merges one map, but no list of maps. `kubeadm config validate` " +
		"refuses a key that overrides a merged one. The fix writes the merged entries out, so the data stays as YAML defines it.",
	Effects: append([]rule.Effect{mergeInKustomize, mergeInKubeadm}, mergeInTerraform...),
	Example: rule.Example{For: "kustomize@4.0", Bad: sample.ConfigMap + "  labels: &base\n    tier: web\ndata:\n  <<: *base\n", Was: "<<: *base", Becomes: "tier: web"},
	Checks:  []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findUnsupportedMerge}},
}

func findUnsupportedMerge(d *rule.Shape) {
	for _, merge := range d.Nodes {
		if !merge.IsMerge() || !d.Concerns(model.Kustomize, model.Kubeadm, model.Terraform, model.TerraformSplit) || len(merge.Parent.Children) > 1000 {
			continue
		}
		problem := rule.Problem{Span: d.Head(merge), Message: "this `<<` is a merge that the consumer cannot do", Effects: []rule.Effect{}}
		if !d.Kustomization {
			problem.Effects = append(problem.Effects, mergeInKustomize)
		}
		if merge.Kind == tree.List {
			problem.Effects = append(problem.Effects, mergeInTerraform...)
		}
		if slices.ContainsFunc(merge.Parent.Children, func(own *tree.Node) bool { return own != merge && mergedEntry(merge, own.Name()) != nil }) {
			problem.Effects = append(problem.Effects, mergeInKubeadm)
		}
		// What is no map merges nothing, and the fix would simply drop it.
		if !slices.ContainsFunc(merge.MergeSources(), func(source *tree.Node) bool { return !source.Is(tree.Map) }) {
			change := d.ExpandMerge(merge, d.Tree, merge.Parent.Entries())
			problem.Fixes = rule.Safe("write the merged entries out", change)
		}
		d.Report(problem)
	}
}
