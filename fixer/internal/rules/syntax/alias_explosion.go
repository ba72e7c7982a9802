package syntax

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// AliasExplosion finds aliases that no consumer can expand.
var AliasExplosion = &rule.Rule{
	Name:    "alias-explosion",
	Summary: "Aliases refer to themselves, or expand to millions of values.",
	Explanation: "Every consumer expands aliases, and refuses a document that grows without end or out of all proportion. " +
		"yamend counts what they would expand to, and never expands them.",
	Effects: unparsable("document contains excessive aliasing", "value contains itself"),
	Example: rule.Example{Bad: "loop: &loop [*loop]\n"},
	Checks:  []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findAliasExplosion}},
}

func findAliasExplosion(d *rule.Shape) {
	const most = 2_000_000
	// sizes holds what each anchor expands to, and too much while it is being counted.
	var sizes map[*tree.Node]int
	var size func(*tree.Node) int
	size = func(n *tree.Node) int {
		n = n.Resolve()
		if known, ok := sizes[n]; ok {
			return known
		}
		if n.Anchor != "" {
			sizes[n] = most
		}
		total := 1
		for _, child := range n.Children {
			total = min(most, total+size(child))
		}
		if n.Anchor != "" {
			sizes[n] = total
		}
		return total
	}
	total := 0
	for _, n := range d.Nodes {
		if n.Target == nil {
			continue
		}
		if sizes == nil {
			sizes = map[*tree.Node]int{}
		}
		if total += size(n); total >= most {
			d.Report(rule.Problem{Span: d.Span(n), Message: rule.Show("*"+n.Value) + " holds itself, or makes the document expand to millions of values", Help: "write the values out"})
			return
		}
	}
}
