package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// JoinedLines finds two lines that became one.
var JoinedLines = &rule.Rule{
	Name:    "joined-lines",
	Summary: "Two lines were joined into one.",
	Explanation: "A lost line end leaves a key or an item within the value before it. " +
		"The fix parts the two, and the schema or the lines below give the second its column.",
	Effects: unparsable(mappingValues, expectedKey, "block sequence entries are not allowed"),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Container + "    tty: true stdin: true\n",
		Was:     "true stdin",
		Becomes: "true\n    stdin",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.JoinedLines}},
}
