package kustomize

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// findSwallowedItems finds a path that YAML reads as the rest of the value above it. That is so where it stands
// too far right, or where the key of its list is lost.
func findSwallowedItems(d *rule.Shape) {
	if !d.Kustomization {
		return
	}
	for _, n := range d.Nodes {
		if n.Kind != tree.Scalar || n.Style != tree.Plain || !strings.Contains(n.Value, "- ") || n.Parent == nil {
			continue
		}
		span := d.Span(n)
		rest := d.Text[min(tree.NextLine(d.Text, span.Start), span.End):span.End]
		dash := span.End - len(strings.TrimLeft(rest, " \r\n"))
		if !strings.HasPrefix(d.Text[dash:span.End], "- ") {
			continue
		}
		start := tree.LineStart(d.Text, dash)
		problem := rule.Problem{Span: model.Span{Start: dash, End: min(span.End, tree.LineEnd(d.Text, dash))}}
		switch {
		case n.Key == nil && !n.InFlow():
			problem.Message = "this item stands too far right, so it is read as the rest of the one above"
			margin := strings.Repeat(" ", d.Column(d.Dash(n)))
			problem.Fixes = rule.Review("move it into line", tree.Splice(start, dash, margin))
		case n.Parent == d.Root:
			problem.Message = "this item has no list, so it is read as the rest of " + rule.Show(n.Name())
			if d.Root.Own("resources") == nil {
				problem.Fixes = rule.Review("add `resources:`", tree.Splice(start, start, "resources:\n"))
			}
		default:
			continue
		}
		for _, fix := range problem.Fixes {
			fix.Rereads = true
		}
		d.Claim(n)
		d.Report(problem)
	}
}
