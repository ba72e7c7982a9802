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
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Container + `    args: ["--quiet" "--once"]` + "\n",
		Was:     `" "`,
		Becomes: `", "`,
	},
	Checks: []rule.Check{
		rule.DamageCheck{Cause: layout.MissingComma},
		rule.ValueCheck{Of: rule.Styled(tree.Flow), Visit: findTrailingComma},
	},
}

func findTrailingComma(d *rule.Document, n *tree.Node) {
	if len(n.Children) == 0 || d.Root.Style != tree.Flow {
		return
	}
	afterLast := d.Text[d.Span(n.Children[len(n.Children)-1]).End:]
	rest := strings.TrimLeft(afterLast, " \t\r\n")
	// kubectl takes a text for JSON only where the bracket is the first thing in it.
	if !strings.HasPrefix(rest, ",") || !d.Habits().JSON || strings.TrimSpace(d.Text[:d.Root.Start]) != "" {
		return
	}
	comma := len(d.Text) - len(rest)
	d.Report(rule.Problem{
		Span:    model.Span{Start: comma, End: comma + 1},
		Message: "JSON takes no comma after the last value",
		Effects: []rule.Effect{
			rule.Refuses(model.Kubectl, "invalid character … looking for beginning of").Between(0, lastStrictJSON),
			rule.Misreads(model.Kubectl),
		},
		Fixes: rule.Cosmetic(true, "remove the comma", tree.Splice(comma, comma+1, "")),
	})
}
