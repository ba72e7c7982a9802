package syntax

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// lastStrictJSON is the last kubectl that does not try YAML on a file that fails as JSON.
const lastStrictJSON = 132

// MisplacedComma finds a comma too few or too many.
var MisplacedComma = &rule.Rule{
	Name:    "misplaced-comma",
	Summary: "JSON or a flow collection has a comma too few or too many.",
	Explanation: "Values within brackets need one comma between them. JSON takes none after the last; " +
		"from 1.33, kubectl forgives that by reading the file as YAML.",
	Effects: unparsable(expectedComma, "invalid character"),
	Example: rule.Example{For: "kubectl", Bad: sample.Container + "    args: [\"--quiet\" \"--once\"]\n", Was: "\" \"", Becomes: "\", \""},
	Checks: []rule.Check{
		rule.DamageCheck{Cause: layout.MissingComma},
		rule.ValueCheck{Of: rule.Root(), Visit: findMisplacedComma},
	},
}

func findMisplacedComma(d *rule.Document, _ *tree.Node) {
	if d.Root == nil || d.Root.Style != tree.Flow || !d.Habits().JSON || strings.TrimSpace(d.Text[:d.Root.Start]) != "" {
		return
	}
	for _, n := range d.Nodes {
		if len(n.Children) == 0 {
			continue
		}
		last := d.Span(n.Children[len(n.Children)-1]).End
		if comma := len(d.Text) - len(strings.TrimLeft(d.Text[last:], " \t\r\n")); strings.HasPrefix(d.Text[comma:], ",") {
			d.Report(rule.Problem{Span: model.Span{Start: comma, End: comma + 1}, Message: "JSON takes no comma after the last value",
				Effects: []rule.Effect{rule.Refuses(model.Kubectl, "invalid character … looking for beginning of").Between(0, lastStrictJSON), rule.Misreads(model.Kubectl)},
				Fixes:   rule.Cosmetic(true, "remove the comma", tree.Splice(comma, comma+1, ""))})
		}
	}
}
