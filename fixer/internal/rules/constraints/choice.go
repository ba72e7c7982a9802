package constraints

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// These checks find a value outside a constraint's closed set. They belong to the rule invalid-enum.
var (
	ChoiceCheck      = checkOf(checkChoice)
	WholeChoiceCheck = checkOf(checkWholeChoice)
)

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

func checkWholeChoice(c demand, test constraint.WholeChoice) {
	written, isFit := c.written()
	if !isFit || c.Encrypted {
		return
	}
	stored := c.asStored(written)
	if c.StepsLeft() == 0 {
		c.LeaveOut(overBudget)
		return
	}
	allowed := make([]string, len(test.Values))
	for i, value := range test.Values {
		allowed[i] = asJSON(value)
		c.Spend(len(allowed[i]))
	}
	if slices.Contains(allowed, asJSON(stored)) || c.awaitsValues(c.rawText()) {
		return
	}
	problem := rule.Problem{
		Message: subject(c.holder) + " is none of the values that its CRD allows",
		Help:    "use " + rule.OneOf(allowed),
	}
	c.place(&problem, c.holder)
	c.report(problem, "Unsupported value")
}

// asJSON gives equal data the same text: the keys are sorted, and a whole number is written alike whatever its type.
func asJSON(data any) string {
	text, _ := json.Marshal(data) // this fails only for a number such as `.nan`, which no `enum` can hold
	return string(text)
}
