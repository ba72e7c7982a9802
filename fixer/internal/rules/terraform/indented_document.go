package terraform

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// IndentedDocument finds a document that trimming breaks.
var IndentedDocument = &rule.Rule{
	Name:    "indented-document",
	Summary: "A whole document is indented, and a module that trims each piece breaks it.",
	Explanation: "`trimspace` takes the indentation off the first line alone, so that the second stands deeper than its sibling. " +
		"The fix moves the whole document to the margin.",
	Effects: []rule.Effect{rule.Refuses(model.TerraformSplit, "mapping values are not allowed in this context", "did not find expected key")},
	Example: rule.Example{For: "terraform-split", Bad: "  region: north\n  zone: a\n", Was: "  region: north\n  ", Becomes: "region: north\n"},
	Checks:  []rule.Check{rule.FileCheck{Run: findIndentedDocument}},
}

func findIndentedDocument(f *rule.File) {
	for _, p := range f.Pieces {
		text := f.Text[p.Start:p.End]
		first := strings.TrimLeft(text, " \r\n")
		start := len(text) - len(first)
		// A marker on the file's first line, or a comment, stays in the piece and shields the indentation.
		shielded := p.Form == split.Marker && (p.Cut.Start == 0 || strings.Contains(f.Text[p.Cut.Start:p.Cut.End], "#"))
		if !p.Filled || p.Broken || start == tree.LineStart(text, start) || first[0] == '#' || shielded || !f.Concerns(model.TerraformSplit) {
			continue
		}
		if root := f.Open(p).Root; root == nil || root.Style == tree.Flow || len(root.Children) < 2 || f.Open(p).Dropped {
			continue
		}
		var change tree.Change
		for line := range outline.All(text) {
			change.Edits = append(change.Edits, tree.Splice(line.Offset, line.Offset+min(line.Indent, start-tree.LineStart(text, start)), "").Edits...)
		}
		f.Report(rule.Problem{Span: p.At(tree.LineSpan(text, start)), Message: "this document is indented, and trimming it moves only its first line",
			Fixes: []*rule.Fix{{Title: "move the document to the margin", Safe: true, Parts: []rule.Part{p.Change(change)}}}})
	}
}
