// Package constraints is the one validator of the constraints that types carry, be those built in or a CRD's.
// Each sort of test is a rule of its own, or a further check of an older rule.
package constraints

import (
	"cmp"
	"iter"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// demand is one constraint, on one node whose type has it.
type demand struct {
	*rule.Document
	*constraint.Constraint
	holder *tree.Node
	object *rule.Object
}

// checkOf makes the check of every constraint whose test has a type.
func checkOf[T constraint.Test](check func(demand, T)) rule.Check {
	visit := func(d *rule.Document, holder *tree.Node) {
		for _, each := range holder.Type.Constraints {
			test, isWanted := each.Test.(T)
			if !isWanted || hasNothingToTest(holder, each) {
				continue
			}
			c := demand{Document: d, Constraint: each, holder: holder, object: d.ObjectAt(holder.Start)}
			d.Separately(func() {
				if c.applies() {
					check(c, test)
				}
			})
		}
	}
	hasTest := func(each *constraint.Constraint) bool {
		_, has := each.Test.(T)
		return has
	}
	return rule.ValueCheck{Of: rule.Constrained(hasTest), Visit: visit}
}

// hasNothingToTest reports whether a constraint tests only values that are written, and the holder has none of them.
// That is so of most rows on most maps, and spares their conditions.
func hasNothingToTest(holder *tree.Node, each *constraint.Constraint) bool {
	switch each.Test.(type) {
	case constraint.Absence, constraint.Bounds, constraint.Choice, constraint.Exclusion, constraint.Length,
		constraint.Shape, constraint.Uniqueness:
	default:
		return false
	}
	for _, path := range each.Paths {
		if holder.Kind != tree.Map || len(path) == 0 || path[0] == constraint.Each || holder.Own(path[0]) != nil {
			return false
		}
	}
	return true
}

// applies reports whether the document's reader makes the demand here.
func (c demand) applies() bool {
	if c.object == nil || c.holder.IsNull() || c.Constraint.Reader != c.Document.Reader() {
		return false
	}
	if c.AwaitsConversion(c.object) || rule.IsIgnoredByServer(c.holder) {
		return false
	}
	for _, condition := range c.Conditions {
		if !c.holds(condition) {
			return false
		}
	}
	return true
}

// isWhole reports whether the holder must meet its demands for fields by itself.
// A patch need not, and neither need a map that is only merged into another.
func (c demand) isWhole() bool {
	return c.holder.Kind == tree.Map && !rule.IsMergedIn(c.holder) && !c.Partial
}

// targets yields the nodes at the constraint's paths that the holder itself has written. What it takes from an
// anchor is tested there. A list at the end of a path stands for its items if asItems is true.
func (c demand) targets(asItems bool) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		for _, path := range c.Paths {
			// A list that has the constraint itself is never taken for its items.
			if !c.descend(c.holder, path, asItems && len(path) > 0, yield) {
				return
			}
		}
	}
}

// descend returns false once the caller wants no more.
func (c demand) descend(n *tree.Node, path constraint.Path, asItems bool, yield func(*tree.Node) bool) bool {
	if n.IsNull() || isDeletion(n) || c.isCiphertext(n) {
		return true
	}
	isList := n.Kind == tree.List && (len(path) > 0 || asItems)
	isEach := n.Kind == tree.Map && len(path) > 0 && path[0] == constraint.Each
	switch {
	case isList || isEach:
		if isEach {
			path = path[1:]
		}
		for child := range c.Children(n) {
			if !c.descend(child, path, asItems, yield) {
				return false
			}
		}
		return true
	case len(path) > 0:
		return c.descend(c.Child(n, path[0]), path[1:], asItems, yield)
	}
	return yield(n)
}

// isUnset reports whether the reader cannot tell a string from none.
// It can in a list or a map, where an empty string is still an item.
func (c demand) isUnset(n *tree.Node) bool {
	return n.Text() == "" && n.Field != nil && !c.TestsEmpty
}

// report completes a problem with the constraint's help and effects. The words are the usual ones for its test.
func (c demand) report(problem rule.Problem, words string) {
	if problem.Askable && c.awaitsValues(c.Text[problem.Start:problem.End]) {
		return
	}
	effect := rule.Rejects(c.Document.Reader(), cmp.Or(c.Words, words))
	if c.OnlyWarns || c.IsInUnusedEntry(c.holder) {
		effect.Severity = model.Warning
	}
	problem.Effects = []rule.Effect{effect.Between(c.From, c.To)}
	if c.WarnsBefore {
		problem.Effects = append(problem.Effects, rule.Tolerates(c.Document.Reader()).Between(0, c.From-1))
	}
	problem.Help = cmp.Or(c.Help, problem.Help)
	problem.Formerly = c.FormerRule
	problem.Message += c.circumstances()
	c.Report(problem)
}

// awaitsValues reports whether a text that fails a test has a variable, which Flux or envsubst may yet fill in.
// The document is then not checked in full. With --for, the text is judged as it stands.
func (c demand) awaitsValues(text string) bool {
	awaits := c.AwaitsValues() && c.Document.Reader() == model.Kubectl && rule.HasVariable(text)
	if awaits {
		c.LeaveOut(rule.AwaitedValues)
	}
	return awaits
}

// counts reports whether a field counts as given.
func (c demand) counts(n *tree.Node) bool { return isSet(n) || c.TestsEmpty && !n.IsNull() }

// effects lists who refuses a fault of these rules, for a rule's manual.
func effects(says ...string) []rule.Effect {
	return append(rule.ProgramsReject(says...), rule.Rejects(model.Kubectl, says...))
}

// subject names an entry or an item for a message.
func subject(n *tree.Node) string {
	switch {
	case n.Parent == nil:
		return "this object"
	case n.Key == nil:
		return "an item of " + rule.Show(n.Label())
	}
	return rule.Show(n.Name())
}
