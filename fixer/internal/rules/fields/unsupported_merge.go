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

// notAStringKey is what kustomize says of a map with any key that is no string.
const notAStringKey = "json: unsupported type: map[interface {}]interface {}"

var (
	mergeInKustomize = rule.Refuses(model.Kustomize, notAStringKey).Between(0, lastWithoutMerges)
	mergeInKubeadm   = rule.Refuses(model.Kubeadm, `key "…" already set in map`)
	mergeInTerraform = []rule.Effect{
		rule.Refuses(model.Terraform, "cannot merge tuple into mapping"),
		rule.Refuses(model.TerraformSplit, "cannot merge tuple into mapping"),
	}
)

// UnsupportedMerge finds a `<<` that the consumer cannot do.
var UnsupportedMerge = &rule.Rule{
	Name:    "unsupported-merge",
	Summary: "The consumer cannot merge with `<<` in this way.",
	Explanation: "kustomize before 4.4 takes no merge key. Terraform merges one map, but no list of maps. " +
		"`kubeadm config validate` refuses a key that overrides a merged one. " +
		"The fix writes the merged entries out, so the data stays as YAML defines it.",
	Effects: append([]rule.Effect{mergeInKustomize, mergeInKubeadm}, mergeInTerraform...),
	Example: rule.Example{
		For: "kustomize@4.0",
		Bad: sample.ConfigMap + `  labels: &base
    tier: web
data:
  <<: *base
`,
		Was:     "<<: *base",
		Becomes: "tier: web",
	},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findUnsupportedMerges}},
}

func findUnsupportedMerges(d *rule.Shape) {
	if !d.Concerns(model.Kustomize, model.Kubeadm, model.Terraform, model.TerraformSplit) {
		return
	}
	for merge, merged := range merges(d) {
		problem := rule.Problem{
			Span:    d.Head(merge),
			Message: "this `<<` is a merge that the consumer cannot do",
			Effects: mergeEffects(d, merge, merged),
		}
		// What is no map merges nothing, and the fix would simply drop it.
		isNoMap := func(source *tree.Node) bool { return !source.Is(tree.Map) }
		if !slices.ContainsFunc(merge.MergeSources(), isNoMap) {
			change := d.ExpandMerge(merge, d.Tree, merge.Parent.Entries())
			problem.Fixes = rule.Safe("write the merged entries out", change)
		}
		d.Report(problem)
	}
}

// mergeEffects lists the consumers that refuse one merge. The list is never nil, which would stand for all of them.
func mergeEffects(d *rule.Shape, merge *tree.Node, merged map[string]*tree.Node) []rule.Effect {
	effects := []rule.Effect{}
	if !d.Kustomization {
		effects = append(effects, mergeInKustomize)
	}
	if merge.Kind == tree.List {
		effects = append(effects, mergeInTerraform...)
	}
	overrides := func(own *tree.Node) bool { return own != merge && merged[own.Name()] != nil }
	if slices.ContainsFunc(merge.Parent.Children, overrides) {
		effects = append(effects, mergeInKubeadm)
	}
	return effects
}
