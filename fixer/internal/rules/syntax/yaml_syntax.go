package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// YAMLSyntax reports damage for which no repair is plausible.
var YAMLSyntax = &rule.Rule{
	Name:    "yaml-syntax",
	Summary: "A document does not parse, and no repair is plausible.",
	Explanation: "yamend names the first line that has no place in the document, or else the parser's line " +
		"counted in the whole file. It offers no fix, because a wrong repair that then checks clean is worse than " +
		"none. Slips on other lines still get theirs, and the other documents are still checked.",
	Effects: unparsable(
		"error converting YAML to JSON",
		"yaml: line",
		"MalformedYAMLError",
		"could not interpret GroupVersionKind",
	),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Namespace + "{quota} [x\n",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.Unexplained}},
}
