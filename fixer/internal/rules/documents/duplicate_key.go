package documents

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var repeatRefused = []rule.Effect{rule.Refuses(model.Kubeadm, "key \"…\" already set in map"), rule.Refuses(model.Kustomize, "mapping key \"…\" already defined")}

// DuplicateKey finds a key that a map has twice.
var DuplicateKey = &rule.Rule{
	Name:    "duplicate-key",
	Summary: "A map has the same key twice.",
	Explanation: "kubectl and Terraform keep the later value without a word, and replace a repeated list or map whole. kustomize refuses the file, " +
		"and so does `kubeadm config validate`. An exact repeat is only a note where it is accepted. " +
		"It is safe to remove where it directly follows the first, and no lost line above it, such as `- name:` or " +
		"`limits:`, could have given it a map of its own. Otherwise the fix offers to join the two, or to keep either.",
	Effects:       append([]rule.Effect{rule.Misreads(rule.Everyone)}, repeatRefused...),
	Example:       rule.Example{For: "kubectl", Bad: sample.Container + "    args: [--quiet]\n    args: [--verbose]\n", Was: "[--quiet]\n    args: [--verbose]", Becomes: "[--quiet, --verbose]"},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findDuplicateKey}},
	SelfContained: true,
}

func findDuplicateKey(d *rule.Shape) {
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
}

func duplicateFixes(d *rule.Shape, earlier, later *tree.Node) []*rule.Fix {
	if len(earlier.Parent.Children) > 1000 {
		return nil // each fix looks through the whole map
	}
	if tree.Equal(earlier, later) {
		return rule.Offer(isDoubled(d, earlier, later), "remove the repeat", d.Remove(later))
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

// isDoubled reports whether an entry can only have been written twice. A repeat further down may have slid out of
// another map, and one directly below may be all that is left of the next item or the next key's map.
func isDoubled(d *rule.Shape, earlier, later *tree.Node) bool {
	first, second := d.Entry(earlier), d.Entry(later)
	if later.Index() != earlier.Index()+1 || d.Text[first.Start:first.End] != d.Text[second.Start:second.End] {
		return false
	}
	holder := later.Parent
	if holder.Parent == nil {
		return true
	}
	if holder.Field == nil || !holder.Parent.Type.Closed() {
		return false
	}
	opensItem := holder.Index() == 0 && holder.Parent.Key == nil && holder.Parent.Parent != nil
	return !opensItem && !slices.ContainsFunc(holder.Parent.Type.Fields, func(sibling *schema.Field) bool {
		isAbsent := sibling != holder.Field && holder.Parent.Own(sibling.Name) == nil
		return isAbsent && takesKey(sibling.Type(), later.Name())
	})
}

// takesKey reports whether a value of a type may have a key.
func takesKey(typ *schema.Type, key string) bool {
	return !typ.Known() || typ.Shape.IsMapping() && (!typ.Closed() || typ.Field(key) != nil)
}
