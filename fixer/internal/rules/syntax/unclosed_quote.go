package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// UnclosedQuote finds a quote with no partner.
var UnclosedQuote = &rule.Rule{
	Name:    "unclosed-quote",
	Summary: "A quote is never closed.",
	Explanation: "The string runs on to the next quote or to the end of the file, and the parser reports that " +
		"place, which may be many lines later.",
	Effects: unparsable(endOfStream, expectedKey, expectedDash, expectedComma, "found unexpected document indicator"),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  size: "500
  mode: "fast"
`,
		Was:     "500",
		Becomes: `500"`,
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.UnclosedQuote}},
}
