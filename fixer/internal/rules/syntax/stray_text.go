package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// StrayText finds a line that is no YAML.
var StrayText = &rule.Rule{
	Name:    "stray-text",
	Summary: "A line is prose or junk, or a comment that lost its `#`.",
	Explanation: "A colon would make a key of it, and hide that it is stray. The fix makes it a comment, so no " +
		"word is lost. The line may also be all that is left of some data, so the fix is for review.",
	Effects: unparsable(expectedColon, mappingValues, expectedKey, badToken),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  # The shop reads these when it starts,
  and never again after that.
  tier: web
`,
		Was:     "and never",
		Becomes: "# and never",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.StrayText}},
}
