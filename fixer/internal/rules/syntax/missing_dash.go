package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// MissingDash finds a list item with no dash.
var MissingDash = &rule.Rule{
	Name:    "missing-dash",
	Summary: "A list item has lost its dash.",
	Explanation: "Without its dash, the first item makes a map of the list, and a later one merges into the " +
		"item above, whose repeated keys are then silently replaced.",
	Effects: unparsable("cannot unmarshal object into", expectedKey, expectedDash, mappingValues),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Service + "    port: 80\n",
		Was:     "    port",
		Becomes: "  - port",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.MissingDash}},
}
