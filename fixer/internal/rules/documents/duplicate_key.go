package documents

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const alreadySet = `key "…" already set in map`

// The consumers that refuse a repeated key.
var (
	repeatInKubeadm   = rule.Refuses(model.Kubeadm, alreadySet)
	repeatInKustomize = rule.Refuses(model.Kustomize, `mapping key "…" already defined`)
)

// DuplicateKey finds a key that a map has twice.
var DuplicateKey = &rule.Rule{
	Name:    "duplicate-key",
	Summary: "A map has the same key twice.",
	Explanation: "kubectl and Terraform keep the later value without a word, and replace a repeated list or map " +
		"whole. kustomize refuses the file, and so does `kubeadm config validate`. An exact repeat is only a note " +
		"where it is accepted. It is safe to remove where it directly follows the first, and no lost line above " +
		"it, such as `- name:` or `limits:`, could have given it a map of its own. Otherwise the fix offers to " +
		"join the two, or to keep either.",
	Effects: []rule.Effect{
		rule.Misreads(rule.Everyone),
		repeatInKubeadm,
		repeatInKustomize,
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    args: [--quiet]
    args: [--verbose]
`,
		Was:     "[--quiet]\n    args: [--verbose]",
		Becomes: "[--quiet, --verbose]",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findDuplicateKey}},
	SelfContained: true,
}

func findDuplicateKey(d *rule.Shape) {
	for _, n := range d.Nodes {
		for earlier, later := range n.Duplicates {
			reportDuplicateKey(d, earlier, later)
		}
	}
}

func reportDuplicateKey(d *rule.Shape, earlier, later *tree.Node) {
	problem := rule.Problem{
		Span: d.Head(later),
		Help: "keep one of the two",
	}
	accepted := rule.Misreads(rule.Everyone)
	if tree.Equal(earlier, later) {
		accepted.Severity = model.Note
		problem.Message = rule.Show(later.Name()) + " is set a second time, to the same value"
		problem.Fixes = rule.Offer(isDoubled(d, earlier, later), "remove the repeat", d.Remove(later))
	} else {
		problem.Message = rule.Show(later.Name()) + " is set a second time, and only this value counts"
		problem.Fixes = slices.Concat(
			joinValues(d, earlier, later),
			rule.Review("remove the earlier one", d.Remove(earlier)),
			rule.Review("remove this one", d.Remove(later)),
		)
	}
	problem.Effects = []rule.Effect{accepted}
	if !d.Kustomization {
		problem.Effects = append(problem.Effects, repeatInKubeadm, repeatInKustomize)
	}
	if d.IsProgramFile() && d.StrictFrom(later) > 0 {
		problem.Effects = append(problem.Effects, rule.Refuses(d.Reader(), alreadySet).Between(d.StrictFrom(later), 0))
	}
	d.Report(problem)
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
	return !opensItem && !absentSiblingTakes(holder, later.Name())
}

// absentSiblingTakes reports whether a field that could stand beside a map, and does not, may have a key.
func absentSiblingTakes(holder *tree.Node, key string) bool {
	return slices.ContainsFunc(holder.Parent.Type.Fields, func(sibling *schema.Field) bool {
		isAbsent := sibling != holder.Field && holder.Parent.Own(sibling.Name) == nil
		return isAbsent && takesKey(sibling.Type(), key)
	})
}

// takesKey reports whether a value of a type may have a key.
func takesKey(typ *schema.Type, key string) bool {
	if !typ.Known() {
		return true
	}
	return typ.Shape.IsMapping() && (!typ.Closed() || typ.Field(key) != nil)
}

// joinValues offers to make one collection of two that share no key. Two commands do not add up to one.
func joinValues(d *rule.Shape, earlier, later *tree.Node) []*rule.Fix {
	areCollections := earlier.Kind == later.Kind && len(earlier.Children) > 0 && len(later.Children) > 0
	if !areCollections || later.Name() == "command" {
		return nil
	}
	var moved []tree.Draft
	for _, child := range later.Children {
		if child.Key != nil && earlier.Own(child.Name()) != nil {
			return nil
		}
		moved = append(moved, d.Move(d.RawKey(child), child))
	}
	return rule.Review("join the two", tree.Join(d.Append(earlier, moved...), d.RemoveMoved(later, moved...)))
}
