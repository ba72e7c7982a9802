package syntax

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// TabIndentation finds tabs where YAML takes only spaces.
var TabIndentation = &rule.Rule{
	Name:    "tab-indentation",
	Summary: "A line is indented with a tab.",
	Explanation: "YAML takes only spaces before a line's text, even on a comment line. How wide the author saw " +
		"a tab is unknown, so the schema and the neighbouring lines choose the column.",
	Effects: unparsable(badToken, "found a tab character"),
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "networking:\n\tpodSubnet: 10.244.0.0/16\n",
		Was:     "\t",
		Becomes: "  ",
	},
	Checks: []rule.Check{
		rule.DamageCheck{Cause: layout.Tab},
		rule.TextCheck{Language: classify.HelmTemplate, Run: findTabsInTemplate},
	},
}

func findTabsInTemplate(f *rule.Text) {
	for _, line := range gotmpl.LiteralLines(f.Text) {
		if !strings.Contains(line.Text[:line.Indent], "\t") {
			continue
		}
		// With no tree to go by, the width of a tab is a guess.
		spaces := strings.Repeat(" ", gotmpl.LikelyIndent(f.Text, line))
		f.Report(rule.Problem{
			Span:    model.Span{Start: line.Offset, End: line.Offset + len(line.Text)},
			Message: "this line is indented with a tab, and YAML takes only spaces",
			Fixes:   rule.Review("indent with spaces", tree.Splice(line.Offset, line.Offset+line.Indent, spaces)),
		})
	}
}
