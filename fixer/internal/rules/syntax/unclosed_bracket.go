package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// UnclosedBracket finds brackets and braces that do not pair.
var UnclosedBracket = &rule.Rule{
	Name:    "unclosed-bracket",
	Summary: "A bracket or brace has no partner.",
	Explanation: "The fix closes the collection after its last value. Where collections are nested, the bracket " +
		"may have been lost further in, so it is for review.",
	Effects: unparsable(expectedComma, expectedKey, "did not find expected node content", "unexpected EOF"),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    args: [--quiet
    tty: true
`,
		Was:     "--quiet",
		Becomes: "--quiet]",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.UnclosedBracket}},
}
