package expressions

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// findNegationsReadAsTags claims each expression whose `!` YAML takes for a tag. What is left of it is not what
// the author wrote, so nothing else is said of it.
func findNegationsReadAsTags(d *rule.Shape) {
	for _, n := range d.Nodes {
		if n.Kind != tree.Scalar || n.Field == nil || !strings.HasPrefix(d.Text[n.Start:], "!") {
			continue
		}
		// Before quotes or a block, a tag is no slip of this kind.
		if n.Style != tree.Plain || n.Tag() == "!!str" || !holdsExpression(n) || d.Claimed(n) {
			continue
		}
		d.Claim(n)
		d.Report(describeNegation(d, n))
	}
}

func holdsExpression(n *tree.Node) bool {
	if n.In("ValidationRule") {
		return n.Field.Name == "rule" || n.Field.Name == "messageExpression"
	}
	_, isKnown := siteOf(n)
	return isKnown
}

func describeNegation(d *rule.Shape, n *tree.Node) rule.Problem {
	end := d.Span(n).End
	problem := rule.Problem{
		Span:    model.Span{Start: n.Start, End: min(end, tree.LineEnd(d.Text, n.Start))},
		Message: rule.Show(n.Name()) + " starts with `!`, so YAML reads all of it as a tag, and the value is empty",
		Effects: refusal("Required value"),
	}
	meant := d.Text[n.Start:end]
	if n.Value != "" {
		tag := strings.Fields(meant)[0]
		meant = tag + " " + n.Value
		problem.Message = rule.Show(n.Name()) + " loses its " + rule.Show(tag) + ", which YAML reads as a tag"
		if tag == "!" {
			// What is left compiles as well as the whole does, and says the opposite.
			problem.Effects = []rule.Effect{rule.Tolerates(model.Kubectl), rule.Tolerates(model.APIServer)}
		} else {
			problem.Effects = refusal(compilationFailed)
		}
	}
	// An empty expression is refused, so there the quotes change nothing that has worked.
	change := tree.Splice(n.Start, end, tree.Quote(meant)).Touching(n)
	problem.Fixes = rule.Offer(n.Value == "" && !n.InFlow(), "put it in quotes", change)
	return problem
}
