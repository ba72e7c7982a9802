package constraints

import (
	"math"
	"strconv"
	"time"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// OutOfRange finds a number that its field does not take.
var OutOfRange = &rule.Rule{
	Name:    "out-of-range",
	Summary: "A number, quantity or duration is too small or too large.",
	Explanation: "The finding gives the range. Only the author knows the value that was meant, so there is no fix, " +
		"except that two which must be in order can be swapped.",
	Effects:   effects("must be greater than", "must be between", "must be less than", "not in valid range"),
	Validates: true,
	Example: rule.Example{
		Bad: sample.SchedulerConfig + `podInitialBackoffSeconds: 20
podMaxBackoffSeconds: 5
`,
		Was:     "20\npodMaxBackoffSeconds: 5",
		Becomes: "5\npodMaxBackoffSeconds: 20",
	},
	Checks: []rule.Check{checkOf(checkBounds), checkOf(checkOrder)},
}

func checkBounds(c demand, test constraint.Bounds) {
	for n := range c.targets(true) {
		number, isNumber := amount(n)
		if !isNumber || number == 0 && test.AllowsZero || isWithin(test, number) {
			continue
		}
		unit := ""
		if n.Type.Is(schema.Duration) {
			unit = "s"
		}
		allowed := test.Words(unit)
		problem := rule.Problem{Span: c.Place(n), Message: subject(n) + " must be " + allowed, Askable: true}
		if test.Low == test.High {
			problem.Fixes = rule.Review("write "+rule.Show(allowed), c.SetRaw(n, allowed))
		}
		c.report(problem, "must be "+allowed)
	}
}

func isWithin(test constraint.Bounds, number float64) bool {
	isTooLow := number < test.Low || number == test.Low && test.ExcludesLow
	isTooHigh := number > test.High || number == test.High && test.ExcludesHigh
	return !isTooLow && !isTooHigh && (test.Step == 0 || isWhole(number/test.Step))
}

// isWhole allows for the rounding of a decimal step such as 0.1.
func isWhole(number float64) bool {
	const tolerance = 1e-9
	return math.Abs(number-math.Round(number)) <= tolerance*max(1, math.Abs(number))
}

// amount returns what a number, a quantity or a duration in seconds stands for.
func amount(n *tree.Node) (float64, bool) {
	switch {
	case !n.Is(tree.Scalar) || n.IsNull():
		return 0, false
	case n.Type.Is(schema.Duration):
		period, err := time.ParseDuration(n.Text())
		return period.Seconds(), err == nil
	case n.Type.Is(schema.Quantity):
		return quantity.Parse(reading(n))
	case n.IsString():
		return 0, false
	}
	number, err := strconv.ParseFloat(reading(n), 64)
	return number, err == nil
}

func checkOrder(c demand, test constraint.Order) {
	lowNode, highNode := c.field(c.Paths[0]), c.field(c.Paths[1])
	low, hasLow := amount(lowNode)
	high, hasHigh := amount(highNode)
	// A zero duration, as a program prints its own configuration, asks for the default.
	isDefault := hasLow && lowNode.Type.Is(schema.Duration) && (low == 0 || high == 0)
	if !hasLow || !hasHigh || isDefault || low < high || low == high && test.MayBeEqual {
		return
	}
	blamed, relation, other := lowNode, "less than", highNode
	if test.BlamesHigh {
		blamed, relation, other = highNode, "greater than", lowNode
	}
	if test.MayBeEqual {
		relation += " or equal to"
	}
	problem := rule.Problem{
		Span:    c.Place(blamed),
		Message: subject(blamed) + " must be " + relation + " " + subject(other),
		Askable: true,
	}
	if low != high && lowNode.Parent == highNode.Parent {
		swap := tree.Join(c.SetRaw(lowNode, c.Raw(highNode)), c.SetRaw(highNode, c.Raw(lowNode)))
		problem.Fixes = rule.Review("swap the two values", swap)
	}
	c.report(problem, "must be "+relation)
}
