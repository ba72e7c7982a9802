package describe

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/schema"
)

// constraintsOn lists the constraints that test the end of a way: those of its own type, and those of the types
// further out whose paths lead there.
func constraintsOn(way []step, typ *schema.Type) []*constraint.Constraint {
	var found []*constraint.Constraint
	var keys []string
	collect := func(from *schema.Type) {
		if from == nil {
			return
		}
		for _, each := range from.Constraints {
			if slices.ContainsFunc(each.Paths, func(path constraint.Path) bool { return leadsAlong(path, keys) }) {
				found = append(found, each)
			}
		}
	}
	collect(typ)
	for _, each := range slices.Backward(way) {
		if each.key != "" {
			keys = slices.Insert(keys, 0, each.key)
			collect(each.owner)
		}
	}
	return found
}

func leadsAlong(path constraint.Path, keys []string) bool {
	return slices.EqualFunc(path, keys, func(part, key string) bool { return part == key || part == constraint.Each })
}

// appendDemand adds a constraint in words, unless it is one that only a finding can explain.
func appendDemand(demands []string, c *constraint.Constraint) []string {
	words := wordsOf(c)
	when, isTold := conditionsOf(c)
	if words == "" || !isTold || c.OnlyWarns {
		return demands
	}
	words += when
	if c.From != 0 {
		words += ", from " + c.From.String()
	}
	if c.To != 0 {
		words += ", up to " + c.To.String()
	}
	if slices.Contains(demands, words) {
		return demands
	}
	return append(demands, words)
}

func wordsOf(c *constraint.Constraint) string {
	switch test := c.Test.(type) {
	case constraint.Presence:
		return "required"
	case constraint.Absence:
		return "not allowed"
	case constraint.Choice:
		return "one of " + strings.Join(test.Values, ", ")
	case constraint.Bounds:
		return test.Words("")
	case constraint.Length:
		return lengthWords(test)
	case constraint.Shape:
		if test.OfKeys {
			return "each key " + test.Form.Is
		}
		return test.Form.Is
	case constraint.Uniqueness:
		if test.Keys == nil {
			return "no item twice"
		}
		return "no two items with the same " + joinPaths(test.Keys, " and ")
	case constraint.Order:
		if test.MayBeEqual {
			return fmt.Sprintf("%s not above %s", c.Paths[0], c.Paths[1])
		}
		return fmt.Sprintf("%s below %s", c.Paths[0], c.Paths[1])
	case constraint.Alternatives:
		return alternativesWords(test) + joinPaths(c.Paths, ", ")
	case constraint.Expression:
		return "the rule " + strings.Join(strings.Fields(test.Rule), " ")
	}
	return ""
}

func lengthWords(test constraint.Length) string {
	switch {
	case test.Most == math.MaxInt && test.Least == 1:
		return "not empty"
	case test.Most == math.MaxInt:
		return fmt.Sprintf("a length of at least %d", test.Least)
	case test.Least == 0:
		return fmt.Sprintf("a length of at most %d", test.Most)
	}
	return fmt.Sprintf("a length from %d to %d", test.Least, test.Most)
}

func alternativesWords(test constraint.Alternatives) string {
	switch {
	case test.AtLeastOne && test.AtMostOne:
		return "exactly one of "
	case test.AtLeastOne:
		return "at least one of "
	}
	return "at most one of "
}

func joinPaths(paths []constraint.Path, separator string) string {
	var names []string
	for _, path := range paths {
		names = append(names, path.String())
	}
	return strings.Join(names, separator)
}

// conditionsOf puts a constraint's conditions into words. It fails for one that has no short ones.
func conditionsOf(c *constraint.Constraint) (string, bool) {
	var parts []string
	for _, each := range c.Conditions {
		verb := " is "
		if each.Negated {
			verb = " is not "
		}
		values := slices.Clone(each.Values)
		if unset := slices.Index(values, ""); unset >= 0 {
			values[unset] = "unset"
		}
		switch {
		case each.Unsaid:
		case each.Question == constraint.Equals:
			parts = append(parts, each.Path.String()+verb+strings.Join(values, " or "))
		case each.Question == constraint.IsSet:
			parts = append(parts, each.Path.String()+verb+"set")
		case each.Question == constraint.OfKind:
			parts = append(parts, "the kind"+verb+strings.Join(values, " or "))
		default:
			return "", false
		}
	}
	if parts == nil {
		return "", true
	}
	return " where " + strings.Join(parts, " and "), true
}
