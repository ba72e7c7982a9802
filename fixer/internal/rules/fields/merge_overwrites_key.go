package fields

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MergeOverwritesKey finds a key that a later `<<` replaces.
var MergeOverwritesKey = &rule.Rule{
	Name:    "merge-overwrites-key",
	Summary: "`<<` overwrites a key that is written above it.",
	Explanation: "In YAML a map's own keys win over merged ones. In kubectl and Terraform whatever comes later wins, " +
		"so a key above `<<` is lost. The fix moves the key below it.",
	Effects: []rule.Effect{
		rule.Misreads(model.Kubectl),
		rule.Misreads(model.Terraform),
		rule.Misreads(model.TerraformSplit),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `  labels: &base
    tier: web
data:
  tier: cache
  <<: *base
`,
		Was:     "  tier: cache\n  <<: *base\n",
		Becomes: "  <<: *base\n  tier: cache\n",
	},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findOverwrittenKeys}},
}

func findOverwrittenKeys(d *rule.Shape) {
	for merge, merged := range merges(d) {
		var lost []*tree.Node
		var moved []tree.Draft
		for _, own := range merge.Parent.Children[:merge.Index()] {
			winner := merged[own.Name()]
			if winner != nil && !tree.Equal(winner, own) {
				lost = append(lost, own)
				moved = append(moved, d.Carry(d.RawKey(own), own))
			}
		}
		if lost == nil {
			continue
		}
		change := tree.Join(d.RemoveAllMoved(lost, moved), d.InsertAfter(merge, moved...))
		d.Report(rule.Problem{
			Span:    d.Head(merge),
			Message: "this `<<` overwrites " + rule.Show(lost[0].Name()) + ", which stands above it",
			Fixes:   rule.Review("move the key below `<<`", change),
		})
	}
}
