package constraints

import (
	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// FieldNotAllowed finds a field that its type has, but that may not be set where it stands.
var FieldNotAllowed = &rule.Rule{
	Name:    "field-not-allowed",
	Summary: "A field may not be set here, given what else the object says.",
	Explanation: "The finding names the other field, since either may be the wrong one. " +
		"The fix offers to remove this one.",
	Effects:   effects("Forbidden", "may only be specified when", "may not be specified when"),
	Validates: true,
	Example: rule.Example{
		Bad: sample.Kubeconfig + `    certificate-authority: /etc/kubernetes/pki/ca.crt
    insecure-skip-tls-verify: true
`,
		Was: "    insecure-skip-tls-verify: true\n",
	},
	Checks: []rule.Check{checkOf(checkAbsence)},
}

func checkAbsence(c demand, test constraint.Absence) {
	for n := range c.targets(false) {
		if !test.EvenEmpty && isZero(n) {
			continue
		}
		problem := rule.Problem{
			Span:    c.Head(n),
			Message: subject(n) + " is not allowed here",
			Help:    "remove it",
			Fixes:   c.removal(n),
		}
		if c.OnlyWarns {
			problem.Message = subject(n) + " should not be set here"
		}
		c.report(problem, "Forbidden")
	}
}

// isZero reports whether a reader in Go cannot tell a value from none.
func isZero(n *tree.Node) bool {
	return !isSet(n) || !n.IsString() && (reading(n) == "false" || reading(n) == "0")
}
