package documents

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DuplicateKey finds a key that a map has twice.
var DuplicateKey = &rule.Rule{
	Name:    "duplicate-key",
	Summary: "A map has the same key twice.",
	Explanation: "kubectl and Terraform keep the later value without a word, and replace a repeated list or map whole. kustomize refuses the file, " +
		"and so does `kubeadm config validate`. There, removing an exact repeat is safe. Otherwise the fix offers to join the two, or to keep either.",
	Effects: []rule.Effect{rule.Refuses(model.Kubeadm, "key \"…\" already set in map"), rule.Refuses(model.Kustomize, "mapping key \"…\" already defined"), rule.Misreads(rule.Everyone)},
	Example: rule.Example{For: "kubectl", Bad: sample.Container + "    args: [--quiet]\n    args: [--verbose]\n", Was: "[--quiet]\n    args: [--verbose]", Becomes: "[--quiet, --verbose]"},
	Document: func(d *rule.Document) {
		for _, n := range d.Nodes {
			for earlier, later := range n.Duplicates {
				problem := rule.Problem{Span: d.Head(later), Message: rule.Show(later.Name()) + " is set a second time, and only this value counts",
					Help: "keep one of the two", Fixes: duplicateFixes(d, earlier, later)}
				if d.Kustomization {
					problem.Effects = []rule.Effect{rule.Misreads(rule.Everyone)}
				}
				d.Report(problem)
			}
		}
	},
}

func duplicateFixes(d *rule.Document, earlier, later *tree.Node) []*rule.Fix {
	if len(earlier.Parent.Children) > 1000 {
		return nil // each fix looks through the whole map
	}
	if tree.Equal(earlier, later) {
		// Where the file works as it is, the repeat may be a paste that was meant to be edited.
		return rule.Offer(d.Target.Consumer == model.Kubeadm || d.Target.Consumer == model.Kustomize, "remove the repeat", d.Remove(later))
	}
	var fixes []*rule.Fix
	overlaps := slices.ContainsFunc(later.Children, func(n *tree.Node) bool { return n.Key != nil && earlier.Own(n.Name()) != nil })
	if earlier.Kind == later.Kind && len(earlier.Children) > 0 && len(later.Children) > 0 && !overlaps && later.Name() != "command" {
		var moved []tree.Draft
		for _, child := range later.Children {
			moved = append(moved, d.Move(d.RawKey(child), child))
		}
		fixes = rule.Review("join the two", tree.Join(d.Append(earlier, moved...), d.RemoveMoved(later, moved...)))
	}
	return slices.Concat(fixes, rule.Review("remove the earlier one", d.Remove(earlier)), rule.Review("remove this one", d.Remove(later)))
}
