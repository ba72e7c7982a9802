package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DashesAtMargin finds text that a consumer takes for a marker.
var DashesAtMargin = &rule.Rule{
	Name:    "dashes-at-margin",
	Summary: "A line of a value starts with `---` at the margin.",
	Explanation: "Consumers cut at every line that starts with three dashes, even within quotes, as at the end " +
		"of a certificate. Indenting the line does not change the value.",
	Effects: except(
		allRefuse(badSeparator, "invalid document separator", "found unexpected end of stream"),
		model.Terraform,
	),
	Example: rule.Example{
		For: "terraform-split",
		Bad: sample.ConfigMap + `data:
  rule: "above
-----
    below"
`,
		Was:     "\n-----",
		Becomes: "\n    -----",
	},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Structure, Run: findDashesAtMargin}},
}

func findDashesAtMargin(d *rule.Shape) {
	if !strings.Contains(d.Text, "\n---") {
		return
	}
	for _, n := range d.Nodes {
		if n.Kind != tree.Scalar || !strings.Contains(n.Value, "---") {
			continue
		}
		span := d.Span(n)
		for at := tree.NextLine(d.Text, span.Start); at < span.End; at = tree.NextLine(d.Text, at) {
			if !strings.HasPrefix(d.Text[at:], "---") {
				continue
			}
			indent := strings.Repeat(" ", d.Column(d.Entry(n).Start)+d.Habits().Step)
			d.Report(rule.Problem{
				Span:    tree.LineSpan(d.Text, at),
				Message: "this line of " + rule.Show(n.Label()) + " starts with `---`, so the file is cut here",
				Fixes:   rule.Cosmetic(true, "indent the line", tree.Splice(at, at, indent)),
			})
		}
	}
}
