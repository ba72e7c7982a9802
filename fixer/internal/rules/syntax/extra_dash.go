package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// ExtraDash finds a dash that starts no item.
var ExtraDash = &rule.Rule{
	Name:        "extra-dash",
	Summary:     "A dash starts a list item where none belongs.",
	Explanation: "The dash makes a list of a map, or splits one item into two that each lack a required field.",
	Effects:     unparsable("Required value", "cannot unmarshal array into", expectedKey, mappingValues),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Pod + "  - image: nginx:1.27\n",
		Was:     "- image",
		Becomes: "  image",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.ExtraDash}},
}
