package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// KeyTwice finds a key that was pasted along with its value.
var KeyTwice = &rule.Rule{
	Name:        "key-pasted-twice",
	Summary:     "A key stands twice on its line.",
	Explanation: "It comes from pasting a whole `key: value` over the value. The fix removes the second key.",
	Effects:     unparsable(mappingValues),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Pod + "    image: image: nginx:1.27\n",
		Was:     "image: image",
		Becomes: "image",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.KeyTwice}},
}
