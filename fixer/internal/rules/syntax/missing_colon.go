package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// MissingColon finds a key with no colon.
var MissingColon = &rule.Rule{
	Name:    "missing-colon",
	Summary: "A key has lost its colon.",
	Explanation: "Without its colon a key is plain text. The parser complains a line later, or takes the text " +
		"for the value of the key above.",
	Effects: unparsable(expectedColon, mappingValues, cannotDecode),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources
      limits:
        memory: 64Mi
`,
		Was:     "resources",
		Becomes: "resources:",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.MissingColon}},
}
