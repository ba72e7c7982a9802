package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// NeedsQuotes finds plain text that YAML takes for syntax.
var NeedsQuotes = &rule.Rule{
	Name:    "needs-quotes",
	Summary: "An unquoted value holds `: `, or starts with a character that is syntax.",
	Explanation: "Cron schedules, wildcard hosts and sentences often do. The fix quotes the value exactly as it " +
		"was typed.",
	Effects: unparsable(
		mappingValues,
		badToken,
		"did not find expected alphabetic or numeric character",
		expectedKey,
		expectedDash,
		"block sequence entries are not allowed",
		"did not find expected comment or line break",
		"cannot unmarshal object into",
	),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  hosts: *.example.com
`,
		Was:     "*.example.com",
		Becomes: `"*.example.com"`,
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.NeedsQuotes}},
}
