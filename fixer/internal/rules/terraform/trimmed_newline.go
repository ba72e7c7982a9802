package terraform

import (
	"strings"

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
	Example: rule.Example{For: "terraform-split", Bad: sample.ConfigMap + "data:\n  crontab: |\n    15 3 * * * rotate\n"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findTrimmedNewline}},
}

func findTrimmedNewline(d *rule.Document, _ *tree.Node) {
	if d.Root == nil || d.Target.Consumer != model.TerraformSplit {
		return
	}
	last := d.Nodes[len(d.Nodes)-1]
	if (last.Style == tree.Literal || last.Style == tree.Folded) && strings.HasSuffix(last.Value, "\n") && strings.TrimSpace(d.Text[d.Span(last).End:]) == "" {
		d.Report(rule.Problem{Span: d.Place(last), Message: rule.Show(last.Label()) + " ends the document, so trimming takes its last line end",
			Help: "drop trimspace() from the module, or put another key or a comment after the text"})
	}
}
