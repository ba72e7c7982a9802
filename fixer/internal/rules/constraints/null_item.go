package constraints

import (
	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
)

// NullItemCheck finds a dash with nothing after it, in a custom resource. It belongs to the rule wrong-type.
var NullItemCheck = checkOf(checkNoItemIsNull)

func checkNoItemIsNull(c demand, _ constraint.NoNullItem) {
	for item := range c.Children(c.holder) {
		if item.Key != nil || !item.IsNull() {
			continue
		}
		problem := rule.Problem{
			Span:    c.Place(item),
			Message: subject(item) + " must be " + item.Type.Shape.String() + ", but is empty",
			Help:    "fill it in or remove it",
		}
		if len(c.holder.Children) > 1 {
			problem.Fixes = rule.Review("remove the empty item", c.Remove(item))
		}
		c.report(problem, "must be of type")
	}
}
