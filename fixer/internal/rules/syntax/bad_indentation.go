package syntax

import (
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// BadIndentation finds lines that stand at the wrong column.
var BadIndentation = &rule.Rule{
	Name:    "bad-indentation",
	Summary: "A line or a block stands at the wrong column.",
	Explanation: "The parser names the line where it gave up, which is the faulty one about a third of the " +
		"time, and a block that is a whole level off may parse. yamend tries each place that the lines could have, " +
		"and lets the schema choose. This covers an editor's auto-indent staircase, a paste that lost all " +
		"indentation, and text left of the first key, which consumers drop. Moving data that parses is for review.",
	Effects: unparsable(
		mappingValues,
		expectedKey,
		expectedDash,
		expectedColon,
		unknownField,
		"kind not set",
		"apiVersion not set",
		"invalid Yaml document separator",
		"did not find expected <document start>",
		cannotDecode,
	),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Pod + "     image: nginx:1.27\n",
		Was:     "     image",
		Becomes: "    image",
	},
	Checks: []rule.Check{rule.DamageCheck{Cause: layout.Indentation}, rule.RenderCheck{Cause: mend.LineShifted}},
}
