package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// BadEscape finds a backslash that double quotes do not allow.
var BadEscape = &rule.Rule{
	Name:    "bad-escape",
	Summary: "A double-quoted string holds an escape that YAML lacks.",
	Explanation: "In double quotes a backslash starts an escape, so a regular expression or a Windows path " +
		"fails. In single quotes it is only a backslash.",
	Effects: unparsable("found unknown escape character", "did not find expected hexdecimal number"),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  pattern: "^\d+$"
`,
		Was:     `"^\d+$"`,
		Becomes: `'^\d+$'`,
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.BadEscape}},
}
