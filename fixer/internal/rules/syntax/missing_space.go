package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// MissingSpace finds a colon or dash that is glued to what follows.
var MissingSpace = &rule.Rule{
	Name:        "missing-space",
	Summary:     "A colon or a dash has no space after it.",
	Explanation: "`key:value` is one word and `-name` is a key, so neither is the syntax that it looks like.",
	Effects:     unparsable(mappingValues, expectedColon, expectedDash, expectedKey, cannotDecode, unknownField),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Service + "  - port:80\n",
		Was:     ":80",
		Becomes: ": 80",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.MissingSpace}},
}
