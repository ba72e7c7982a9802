package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// WrappedLine finds the rest of a long value on a line of its own.
var WrappedLine = &rule.Rule{
	Name:    "wrapped-line",
	Summary: "A long value was wrapped onto the next line.",
	Explanation: "Terminals and mail wrap long lines, and so does `base64` without `-w0`. The fix joins the parts. " +
		"Whether a space stood between them is unknown, so it is for review.",
	Effects: unparsable(expectedColon),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Pod + `    image: registry.example.com/shop/web-
frontend:1.27
`,
		Was:     "-\nfront",
		Becomes: "-front",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.WrappedLine}},
}
