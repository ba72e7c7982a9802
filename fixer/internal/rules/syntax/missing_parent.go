package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// MissingParent finds lines whose key is gone.
var MissingParent = &rule.Rule{
	Name:    "missing-parent",
	Summary: "The key that some lines belong under is missing.",
	Explanation: "The lines stand one level too deep for their neighbours, and are the fields of a key that the " +
		"schema has there. The fix adds that key, for review. With no schema, nothing can name it.",
	Effects: unparsable(mappingValues, expectedKey, unknownField),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `      limits:
        memory: 64Mi
`,
		Was:     "      limits",
		Becomes: "    resources:\n      limits",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.MissingParent}},
}
