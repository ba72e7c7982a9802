package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// CommentBeforeMarker is the fault that yamend began with.
var CommentBeforeMarker = &rule.Rule{
	Name:    "comment-before-marker",
	Summary: "A comment or blank line stands above the first `---`.",
	Explanation: "kubeadm, and Terraform modules that split at `\\n---`, cut the file before they parse it. " +
		"Whatever stands above the first marker becomes a document of its own, with nothing in it. The marker is " +
		"not needed there, so the fix removes it.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubeadm, kubeadmNoKind),
		rule.Refuses(model.TerraformSplit, terraformNoDoc),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: `# The first control-plane node.
---
` + sample.Cluster,
		Was: "---\n",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findCommentBeforeMarker}},
}

func findCommentBeforeMarker(f *rule.File) {
	for _, g := range gaps(f) {
		if !g.isBelowText() {
			continue
		}
		what := "blank line"
		if strings.Contains(f.Text[:g.markers[0].Cut.Start], "#") {
			what = "comment"
		}
		f.Report(rule.Problem{
			Span:    fewLines(f.Text, g.span()),
			Message: "this `---` cuts off the " + what + " above it as a document with nothing in it",
			Effects: g.effects(),
			Fixes:   rule.Cosmetic(true, "remove the `---`", g.removal(f.Text)),
		})
	}
}
