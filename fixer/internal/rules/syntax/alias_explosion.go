package syntax

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// AliasExplosion finds aliases that no consumer can expand.
var AliasExplosion = &rule.Rule{
	Name:    "alias-explosion",
	Summary: "Aliases refer to themselves, or expand to millions of values.",
	Explanation: "Every consumer expands aliases, and refuses a document that grows without end or out of all " +
		"proportion. yamend counts what they would expand to, and never expands them.",
	Effects: unparsable("document contains excessive aliasing", "value contains itself"),
	Example: rule.Example{Bad: "loop: &loop [*loop]\n"},
	Checks:  []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findAliasExplosion}},
}

// tooManyValues is the size of an expansion that gets the finding. Counting stops there, so that it cannot overflow.
const tooManyValues = 2_000_000

func findAliasExplosion(d *rule.Shape) {
	sizes := expandedSizes{}
	total := 0
	for _, n := range d.Nodes {
		if n.Target == nil {
			continue
		}
		total += sizes.of(n)
		if total >= tooManyValues {
			d.Report(rule.Problem{
				Span:    d.Span(n),
				Message: rule.Show("*"+n.Value) + " holds itself, or makes the document expand to millions of values",
				Help:    "write the values out",
			})
			return
		}
	}
}

// expandedSizes holds the number of values that each anchor expands to.
type expandedSizes map[*tree.Node]int

// of counts the values that a node expands to, up to tooManyValues.
func (sizes expandedSizes) of(n *tree.Node) int {
	n = n.Resolve()
	if size, isKnown := sizes[n]; isKnown {
		return size
	}
	if n.Anchor() != "" {
		sizes[n] = tooManyValues // an alias that is met while its own anchor is counted expands without end
	}
	size := 1
	for _, child := range n.Children {
		size = min(tooManyValues, size+sizes.of(child))
	}
	if n.Anchor() != "" {
		sizes[n] = size
	}
	return size
}
