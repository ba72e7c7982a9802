package constraints

import (
	"fmt"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// WrongLength finds a string, a list or a map that is too long or too short.
var WrongLength = &rule.Rule{
	Name:        "wrong-length",
	Summary:     "A string, a list or a map is too long or too short.",
	Explanation: "The finding gives the limit. What to leave out or add is the author's choice, so there is no fix.",
	Effects:     effects("Too long", "Too many"),
	Validates:   true,
	Example: rule.Example{
		Bad: sample.SchedulerConfig + `profiles:
- plugins:
    queueSort:
      enabled:
      - name: PrioritySort
      - name: Coscheduling
`,
	},
	Checks: []rule.Check{checkOf(checkLength), dataSizeCheck, pairsSizeCheck},
}

func checkLength(c demand, test constraint.Length) {
	for n := range c.targets(false) {
		length, unit, words := measure(n)
		if unit == "" {
			continue
		}
		problem := rule.Problem{Span: c.Head(n), Askable: n.Kind == tree.Scalar}
		if problem.Askable {
			problem.Span = c.Place(n)
		}
		mayYetGrow := c.Partial && !n.Is(tree.Scalar)
		switch {
		case length > test.Most:
			problem.Message = fmt.Sprintf("%s may have at most %s, and has %d", subject(n), count(test.Most, unit), length)
			c.report(problem, words)
		case length < test.Least && !mayYetGrow:
			problem.Message = fmt.Sprintf("%s needs at least %s, and has %d", subject(n), count(test.Least, unit), length)
			c.report(problem, fmt.Sprintf("at least %d", test.Least))
		}
	}
}

// measure returns a node's length, what that counts, and the server's words for too much of it.
// The unit is "" for a value that has no length.
func measure(n *tree.Node) (length int, unit, tooMuch string) {
	switch {
	case n.Is(tree.List):
		return len(n.Items()), "item", "Too many"
	case n.Is(tree.Map):
		return len(n.Entries()), "key", "Too many"
	case n.IsString():
		return utf8.RuneCountInString(n.Text()), "character", "Too long"
	}
	return 0, "", ""
}

func count(number int, unit string) string {
	if number == 1 {
		return "1 " + unit
	}
	return fmt.Sprintf("%d %ss", number, unit)
}
