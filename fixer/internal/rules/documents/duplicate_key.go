package documents

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var repeatRefused = []rule.Effect{rule.Refuses(model.Kubeadm, "key \"…\" already set in map"), rule.Refuses(model.Kustomize, "mapping key \"…\" already defined")}

// DuplicateKey finds a key that a map has twice.
var DuplicateKey = &rule.Rule{
	Name:    "duplicate-key",
	Summary: "A map has the same key twice.",
	Explanation: "kubectl and Terraform keep the later value without a word, and replace a repeated list or map whole. kustomize refuses the file, " +
		"and so does `kubeadm config validate`. An exact repeat is safe to remove, and only a note where it is accepted. Otherwise the fix offers to join the two, or to keep either.",
	Effects: append([]rule.Effect{rule.Misreads(rule.Everyone)}, repeatRefused...),
	Example: rule.Example{For: "kubectl", Bad: sample.Container + "    args: [--quiet]\n    args: [--verbose]\n", Was: "[--quiet]\n    args: [--verbose]", Becomes: "[--quiet, --verbose]"},
	Document: func(d *rule.Document) {
		for _, n := range d.Nodes {
			for earlier, later := range n.Duplicates {
				problem := rule.Problem{Span: d.Head(later), Message: rule.Show(later.Name()) + " is set a second time, and only this value counts",
					Help: "keep one of the two", Fixes: duplicateFixes(d, earlier, later)}
				problem.Effects = []rule.Effect{rule.Misreads(rule.Everyone)}
				if tree.Equal(earlier, later) {
					problem.Message, problem.Effects[0].Severity = rule.Show(later.Name())+" is set a second time, to the same value", model.Note
				}
				if !d.Kustomization {
					problem.Effects = append(problem.Effects, repeatRefused...)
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
		return rule.Safe("remove the repeat", d.Remove(later))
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
