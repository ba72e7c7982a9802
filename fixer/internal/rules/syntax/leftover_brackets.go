package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// LeftoverBrackets finds an empty default above the lines that replace it.
var LeftoverBrackets = &rule.Rule{
	Name:    "leftover-brackets",
	Summary: "`{}` or `[]` is left behind a key that has lines under it.",
	Explanation: "Charts and samples write an empty value and comment the example out below it. " +
		"Whoever fills it in must take the brackets away, and the parser names a later line.",
	Effects: unparsable(expectedKey, expectedDash),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    resources: {}
      limits:
        memory: 64Mi
`,
		Was:     " {}",
		Becomes: "",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.LeftoverBrackets}},
}
