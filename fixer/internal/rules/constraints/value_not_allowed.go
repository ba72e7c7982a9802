package constraints

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ValueNotAllowed finds a value that its field has, but not where it stands.
var ValueNotAllowed = &rule.Rule{
	Name:    "value-not-allowed",
	Summary: "A field may not have this value, given what else the object says.",
	Explanation: "A Job's pods may not restart always, and a Deployment's must. " +
		"The finding names the other field, since either may be the wrong one. " +
		"The fix offers the values that would do.",
	Effects:   []rule.Effect{rule.Rejects(model.Kubectl, "Unsupported value", "valid values:", "may not be 0 when")},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: batch/v1
kind: Job
metadata:
  name: once
spec:
` + sample.Template + "      restartPolicy: Always\n",
		Was:     "Always",
		Becomes: "OnFailure",
	},
	Checks: []rule.Check{checkOf(checkExclusion)},
}

func checkExclusion(c demand, test constraint.Exclusion) {
	for n := range c.targets(true) {
		if !n.Is(tree.Scalar) || !slices.Contains(test.Values, reading(n)) {
			continue
		}
		problem := rule.Problem{
			Span:    c.Place(n),
			Message: subject(n) + " cannot be " + rule.Show(n.Text()),
			Askable: true,
		}
		for _, value := range test.Instead {
			change := c.SetRaw(n, value)
			if n.IsString() {
				change = c.SetString(n, value)
			}
			problem.Fixes = append(problem.Fixes, rule.Review("write "+rule.Show(value), change)...)
		}
		c.report(problem, "Invalid value")
	}
}
