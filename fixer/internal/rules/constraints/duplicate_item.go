package constraints

import (
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// DuplicateItem finds an item that a list may have only once.
var DuplicateItem = &rule.Rule{
	Name:    "duplicate-item",
	Summary: "Two items of a list have the same value, or the same name.",
	Explanation: "The finding stands on the later item. Where that is an exact copy, the fix offers to remove it. " +
		"It is for review, since a copy is often an item that was meant to be edited.",
	Effects:   effects("Duplicate value", "duplicate name"),
	Validates: true,
	Example: rule.Example{
		Bad: sample.SchedulerConfig + `profiles:
- schedulerName: batch
- schedulerName: batch
`,
		Was:     "batch\n- schedulerName: batch",
		Becomes: "batch",
	},
	Checks: []rule.Check{checkOf(checkUniqueness), checkOf(checkDistinction)},
}

func checkUniqueness(c demand, test constraint.Uniqueness) {
	for list := range c.targets(false) {
		if list.Kind != tree.List || len(list.Children) < 2 {
			continue
		}
		first := map[string]*tree.Node{}
		for item := range c.Children(list) {
			c.Separately(func() { compareItem(c, item, test, first) })
		}
	}
}

// compareItem holds an item against the first of each identity so far.
func compareItem(c demand, item *tree.Node, test constraint.Uniqueness, first map[string]*tree.Node) {
	identity, isKnown := identify(c, item, test)
	// An item with a directive, such as `$patch: delete`, never reaches the server.
	if !isKnown || item.Own("$patch") != nil {
		return
	}
	earlier := first[identity]
	if earlier == nil {
		first[identity] = item
		return
	}
	problem := rule.Problem{
		Span:    c.Place(item),
		Message: rule.Show(item.Label()) + " has this item twice",
		Help:    "remove or change one of the two",
	}
	if len(test.Keys) > 0 {
		var names []string
		for _, key := range test.Keys {
			names = append(names, rule.Show(key.String()))
		}
		shared := strings.Join(names, " and ")
		problem.Message = "an earlier item of " + rule.Show(item.Label()) + " has the same " + shared
		problem.Span = c.Head(item)
		if own := item.Own(test.Keys[0][0]); own != nil {
			problem.Span = c.Place(own)
		}
	}
	if tree.Equal(earlier, item) {
		problem.Fixes = rule.Review("remove the copy", c.Remove(item))
	}
	c.report(problem, "Duplicate value")
}

// identify returns a text that two items share if they count as the same. It fails for one that has none of the keys.
func identify(c demand, item *tree.Node, test constraint.Uniqueness) (string, bool) {
	if len(test.Keys) == 0 {
		return fingerprint(item), true
	}
	var parts []string
	hasAny := test.ComparesAll
	for i, key := range test.Keys {
		n := c.Need(item, key...)
		switch {
		case i == 0 && test.NeedsFirstKey && isZero(n):
			return "", false
		case !n.IsEmpty() || c.TestsEmpty && !n.IsNull():
			hasAny = true
			parts = append(parts, fingerprint(n))
		case i < len(test.Defaults):
			hasAny = hasAny || c.TestsEmpty && test.Defaults[i] != ""
			parts = append(parts, test.Defaults[i])
		default:
			parts = append(parts, "")
		}
	}
	return strings.Join(parts, "\x00"), hasAny
}

func fingerprint(n *tree.Node) string {
	if n.Is(tree.Scalar) {
		return reading(n)
	}
	return "\x01" + strconv.FormatUint(tree.Digest(n.Resolve()), 16)
}

func checkDistinction(c demand, test constraint.Distinction) {
	firstPath := map[string]int{}
	for i, path := range c.Paths {
		for _, n := range c.scalarsAt(c.holder, path) {
			earlier, isTaken := firstPath[n.Text()]
			if !isTaken {
				firstPath[n.Text()] = i
			}
			if !isTaken || test.Across && earlier == i {
				continue
			}
			c.report(rule.Problem{
				Span:    c.Place(n),
				Message: rule.Show(n.Text()) + " is already in " + rule.Show(c.Paths[earlier].String()),
				Help:    "change one of the two",
				Askable: true,
			}, "Duplicate value")
		}
	}
}
