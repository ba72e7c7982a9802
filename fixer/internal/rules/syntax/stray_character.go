package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// StrayCharacter finds one character that is doubled, stray, or stands for another.
var StrayCharacter = &rule.Rule{
	Name:    "stray-character",
	Summary: "A character is doubled, stray, or typed in place of another.",
	Explanation: "A second closing quote, a colon after a value, a dot for a dash and `* name` for an alias are " +
		"common. Quotes around the whole value would make it parse too, and keep the slip in the data. The fix is " +
		"safe only where the rest of the file shows what was meant.",
	Effects: unparsable(mappingValues, expectedKey, expectedColon, endOfStream, badToken),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  tier: "web""
`,
		Was:     `""`,
		Becomes: `"`,
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.StrayCharacter}},
}
