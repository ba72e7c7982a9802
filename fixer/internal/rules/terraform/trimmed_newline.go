package terraform

import (
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// TrimmedNewline finds a block scalar that loses its last line end.
var TrimmedNewline = &rule.Rule{
	Name:    "trimmed-final-newline",
	Summary: "A block scalar ends its document, and trimming the piece takes its last line end.",
	Explanation: "A crontab or a private key with no final newline is refused by the program that reads it. " +
		"The cure belongs in the Terraform code: decode the piece without `trimspace`.",
	Effects: []rule.Effect{rule.Misreads(model.TerraformSplit).OnlyWhenAsked()},
	Example: rule.Example{
		For: "terraform-split",
		Bad: sample.ConfigMap + `data:
  crontab: |
    15 3 * * * rotate
`,
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Styled(tree.Literal, tree.Folded), Visit: checkFinalNewline}},
}

func checkFinalNewline(d *rule.Document, n *tree.Node) {
	if d.Target.Consumer != model.TerraformSplit || !strings.HasSuffix(n.Value, "\n") {
		return
	}
	endsDocument := strings.TrimLeftFunc(d.Text[d.Span(n).End:], unicode.IsSpace) == ""
	if endsDocument {
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: rule.Show(n.Label()) + " ends the document, so trimming takes its last line end",
			Help:    "drop trimspace() from the module, or put another key or a comment after the text",
		})
	}
}
