package constraints

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

const requiredValue = "Required value"

// RequiredChecks find what a constraint demands and a map lacks. They belong to the rule missing-field.
var RequiredChecks = []rule.Check{checkOf(checkPresence), checkOf(checkAnyIsGiven)}

func checkPresence(c demand, test constraint.Presence) {
	if !c.isWhole() {
		return
	}
	for _, path := range c.Paths {
		c.Separately(func() {
			n := c.field(path)
			isExcused := test.MayBeEmpty && !n.IsNull() || test.MayBeNull && n != nil || test.MayBeAbsent && n == nil
			if isSet(n) || isExcused {
				return
			}
			name := rule.Show(path.String())
			c.report(rule.Problem{
				Span:    c.Head(c.deepest(path)),
				Message: name + " is required" + within(c.holder),
				Help:    "add " + name,
				Missing: strings.TrimPrefix(c.holder.Path()+"."+path.String(), "."),
			}, requiredValue)
		})
	}
}

func checkAnyIsGiven(c demand, test constraint.Alternatives) {
	if !test.AtLeastOne || !c.isWhole() {
		return
	}
	var names []string
	// A field that is there but empty shows which was meant.
	var empty *tree.Node
	for _, path := range c.Paths {
		n := c.field(path)
		if c.counts(n) {
			return
		}
		empty = cmp.Or(empty, n)
		names = append(names, path.String())
	}
	problem := rule.Problem{
		Span:    c.Head(c.deepest(c.Paths[0])),
		Message: "one of " + rule.OneOf(names) + " is required" + within(c.holder),
		Help:    "add one of them",
	}
	if empty != nil {
		problem.Span = c.Head(empty)
		problem.Help = rule.Show(empty.Name()) + " has no value, and so does not count"
		problem.Fixes = fillEmptyMap(c, empty)
	}
	c.report(problem, requiredValue)
}

// fillEmptyMap offers `{}` for a field that needs nothing in it, such as `identity:`.
func fillEmptyMap(c demand, n *tree.Node) []*rule.Fix {
	if n.Kind != tree.Scalar || !n.IsNull() || !n.Type.Closed() {
		return nil
	}
	return rule.Review("write "+rule.Show(n.Name()+": {}"), c.SetRaw(n, "{}"))
}

// deepest returns the last node on a path that the holder has, or else the holder.
func (c demand) deepest(path constraint.Path) *tree.Node {
	n := c.holder
	for _, key := range path {
		next := n.Own(key)
		if next == nil {
			break
		}
		n = next
	}
	return n
}

func within(holder *tree.Node) string {
	if holder.Parent == nil {
		return " at the top level"
	}
	return " in " + subject(holder)
}
