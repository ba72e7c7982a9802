package constraints

import (
	"slices"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// ChoiceCheck finds a value outside a constraint's closed set. It belongs to the rule invalid-enum.
var ChoiceCheck = checkOf(checkChoice)

func checkChoice(c demand, test constraint.Choice) {
	for n := range c.targets(true) {
		if !n.Is(tree.Scalar) || c.isUnset(n) || slices.Contains(test.Values, reading(n)) {
			continue
		}
		problem := rule.Problem{
			Span:    c.Place(n),
			Message: rule.Show(n.Text()) + " is not a value of " + rule.Show(n.Label()),
			Help:    "use " + rule.OneOf(test.Values),
			Askable: true,
		}
		if n.Kind == tree.Scalar && n.IsString() {
			problem.Fixes = nearChoices(c, n, test.Values)
		}
		c.report(problem, "Unsupported value: "+strconv.Quote(n.Text()))
	}
}

func nearChoices(c demand, n *tree.Node, values []string) []*rule.Fix {
	near := spell.Near(n.Value, values)
	if len(values) == 1 {
		near = values
	}
	var fixes []*rule.Fix
	for _, value := range near {
		safe := spell.IsMiscased(n.Value, value, values)
		fixes = append(fixes, rule.Offer(safe, "write "+rule.Show(value), c.SetString(n, value))...)
	}
	return fixes
}
