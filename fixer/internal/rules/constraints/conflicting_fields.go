package constraints

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
)

const mayNotSpecify = "may not specify more than"

// ConflictingFields finds two fields of which only one may be set.
var ConflictingFields = &rule.Rule{
	Name:        "conflicting-fields",
	Summary:     "Two fields are set that exclude each other.",
	Explanation: "Only the author knows which of the two was meant, so the fix offers to remove either.",
	Effects:     effects(mayNotSpecify, "can't both be set", "are both specified for", "more than one provider"),
	Validates:   true,
	Example: rule.Example{
		Bad: sample.AuditPolicy + `- level: None
  namespaces: [shop]
  nonResourceURLs: [/healthz]
`,
		Was: "  nonResourceURLs: [/healthz]\n",
	},
	Checks: []rule.Check{checkOf(checkOnlyOneIsGiven)},
}

func checkOnlyOneIsGiven(c demand, test constraint.Alternatives) {
	if !test.AtMostOne {
		return
	}
	var given []*tree.Node
	for _, path := range c.Paths {
		if n := c.holder.Get(path...); c.counts(n) && c.field(path) != nil {
			given = append(given, n)
		}
	}
	if len(given) < 2 {
		return
	}
	slices.SortFunc(given, func(a, b *tree.Node) int { return a.Start - b.Start })
	first, second := given[0], given[1]
	c.report(rule.Problem{
		Span:    c.Head(second),
		Message: rule.Show(second.Name()) + " cannot be set together with " + rule.Show(first.Name()),
		Help:    "keep one of the two",
		Fixes:   slices.Concat(c.removal(second), c.removal(first)),
	}, mayNotSpecify)
}

// removal offers to remove an entry, unless that comes from an anchor or is all that its map has.
func (c demand) removal(n *tree.Node) []*rule.Fix {
	holds := c.Span(c.holder)
	if n.Start < holds.Start || n.Start > holds.End || len(n.Parent.Children) == 1 {
		return nil
	}
	return rule.Review("remove "+rule.Show(n.Name()), c.Remove(n))
}
