package constraints

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// holds reports whether a condition is known to hold. In a partial file, a field that is absent may yet be added.
func (c demand) holds(condition constraint.Condition) bool {
	var answer bool
	switch condition.Question {
	case constraint.OfKind:
		// A patch may be aimed at objects of another kind than its own.
		if c.Patch {
			return false
		}
		answer = c.object.Is(condition.Values...)
	case constraint.Under:
		answer = slices.ContainsFunc(condition.Values, c.holder.Within)
	case constraint.HasSiblings:
		answer = c.holder.Parent.Is(tree.List) && len(c.holder.Parent.Children) > 1
	default:
		n := c.field(condition.Path)
		if n == nil && !c.isWhole() || c.isCiphertext(n) {
			return false
		}
		answer = answerOf(condition, n)
	}
	return answer != condition.Negated
}

// answerOf answers a question about one field.
func answerOf(condition constraint.Condition, n *tree.Node) bool {
	isAmongValues := func(n *tree.Node) bool { return slices.Contains(condition.Values, reading(n)) }
	switch {
	case condition.Question == constraint.HasForm:
		return n.IsString() && condition.Form.Fault(n.Text()) == ""
	case condition.Question == constraint.IsSet:
		return isSet(n)
	case len(n.Items()) > 0:
		return slices.ContainsFunc(n.Items(), isAmongValues)
	}
	return isAmongValues(n)
}

// field returns the entry at a path, through aliases and merges, for a fault that rests on what is there or is not.
// The path may start further out than the holder.
func (c demand) field(path constraint.Path) *tree.Node {
	start := c.holder
	for ; len(path) > 0 && (path[0] == constraint.Root || path[0] == constraint.Parent); path = path[1:] {
		if path[0] == constraint.Root {
			start = c.object.Root
		} else {
			start = mapAround(start)
		}
	}
	return c.Need(start, path...)
}

func mapAround(n *tree.Node) *tree.Node {
	for n != nil {
		n = n.Parent
		if n.Is(tree.Map) {
			return n
		}
	}
	return nil
}

// isSet reports whether a reader in Go sees a field. It sees an empty struct, and no other empty value.
func isSet(n *tree.Node) bool {
	return (!n.IsEmpty() || n.Is(tree.Map) && !n.Type.Is(schema.Map)) && !isDeletion(n)
}

// isDeletion reports whether a map of a patch only asks for its field to be removed, as a null does.
func isDeletion(n *tree.Node) bool { return n.Own("$patch").Text() == "delete" }

// reading returns a scalar as its reader takes it, so that `yes` is "true".
func reading(n *tree.Node) string {
	if n.Is(tree.Scalar) && !n.IsString() && !n.IsNull() {
		return tree.Reading(n.Text())
	}
	return n.Text()
}

// circumstances ends a message with the conditions under which the demand is made.
func (c demand) circumstances() string {
	var clauses []string
	for _, condition := range c.Conditions {
		if clause := c.describe(condition); clause != "" {
			clauses = append(clauses, clause)
		}
	}
	if clauses == nil {
		return ""
	}
	return ", since " + strings.Join(clauses, " and ")
}

// describe says what the file has, rather than all that would meet the condition.
func (c demand) describe(condition constraint.Condition) string {
	switch {
	case condition.Unsaid:
		return ""
	case condition.Question == constraint.OfKind:
		return "the kind is " + c.object.Kind
	case condition.Question == constraint.HasSiblings:
		return "there are several"
	case condition.Question == constraint.Under && condition.Negated:
		return ""
	case condition.Question == constraint.Under:
		key := condition.Values[slices.IndexFunc(condition.Values, c.holder.Within)]
		return "it stands under " + rule.Show(key)
	}
	name := rule.Show(condition.Path.String())
	n := c.field(condition.Path)
	switch {
	case !isSet(n):
		return name + " is not set"
	case condition.Question == constraint.IsSet:
		return name + " is set"
	case n.Is(tree.List) && condition.Negated:
		return name + " lacks " + rule.OneOf(condition.Values)
	case n.Is(tree.List):
		return name + " has " + rule.OneOf(condition.Values)
	}
	return name + " is " + rule.Show(n.Text())
}
