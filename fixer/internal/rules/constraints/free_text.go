package constraints

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// longestPath bounds how far above a value the type stands that has a constraint on it.
const longestPath = 3

// RefusesText reports whether a constraint's form or closed set refuses a string.
// The rule on placeholders asks, so that it is the one to report `${NAME}` there.
func RefusesText(d *rule.Document, n *tree.Node) bool {
	var path []string
	for below := n; below.Parent != nil && len(path) < longestPath; below = below.Parent {
		if below.Key == nil {
			continue
		}
		path = slices.Insert(path, 0, below.Name())
		if holderRefuses(d, below.Parent, path, n.Value) {
			return true
		}
	}
	return false
}

func holderRefuses(d *rule.Document, holder *tree.Node, path []string, text string) bool {
	if holder.Type == nil {
		return false
	}
	isSameKey := func(wanted, key string) bool { return wanted == key || wanted == constraint.Each }
	leadsThere := func(wanted constraint.Path) bool { return slices.EqualFunc(wanted, path, isSameKey) }
	for _, each := range holder.Type.Constraints {
		isLenient := each.OnlyWarns || each.To != 0
		if isLenient || !slices.ContainsFunc(each.Paths, leadsThere) || !failsOn(each.Test, text) {
			continue
		}
		c := demand{Document: d, Constraint: each, holder: holder, object: d.ObjectAt(holder.Start)}
		applies := false
		d.Separately(func() { applies = c.applies() })
		if applies {
			return true
		}
	}
	return false
}

func failsOn(test constraint.Test, text string) bool {
	switch test := test.(type) {
	case constraint.Shape:
		return !test.OfKeys && test.Form.Fault(text) != ""
	case constraint.Choice:
		return !slices.Contains(test.Values, text)
	}
	return false
}

// isCiphertext reports whether SOPS has encrypted a value, so that nothing is known of it.
func (c demand) isCiphertext(n *tree.Node) bool {
	return c.Encrypted && n.Is(tree.Scalar) && n.Type == nil
}
