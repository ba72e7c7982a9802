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
	Explanation: "`trimspace` takes the indentation off the first line alone, " +
		"so that the second stands deeper than its sibling. " +
		"The fix moves the whole document to the margin.",
	Effects: []rule.Effect{
		rule.Refuses(model.TerraformSplit,
			"mapping values are not allowed in this context",
			"did not find expected key",
		),
	},
	Example: rule.Example{
		For: "terraform-split",
		Bad: `  region: north
  zone: a
`,
		Was:     "  region: north\n  ",
		Becomes: "region: north\n",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findIndentedDocuments}},
}

func findIndentedDocuments(f *rule.File) {
	if !f.Concerns(model.TerraformSplit) {
		return
	}
	for _, p := range f.Pieces {
		if p.Filled && !p.Broken {
			checkIndentation(f, p)
		}
	}
}

func checkIndentation(f *rule.File, p *rule.Piece) {
	text := f.Text[p.Start:p.End]
	trimmed := strings.TrimLeft(text, " \r\n")
	start := len(text) - len(trimmed)
	indent := start - tree.LineStart(text, start)
	if indent == 0 {
		return
	}
	// What stays in the piece above its first entry takes the trimming in that entry's place.
	if strings.HasPrefix(trimmed, "#") || markerLeavesText(f, p) || !hasSiblingLines(f.Open(p)) {
		return
	}
	var change tree.Change
	for line := range outline.All(text) {
		removal := tree.Splice(line.Offset, line.Offset+min(line.Indent, indent), "")
		change.Edits = append(change.Edits, removal.Edits...)
	}
	f.Report(rule.Problem{
		Span:    p.At(tree.LineSpan(text, start)),
		Message: "this document is indented, and trimming it moves only its first line",
		Fixes: []*rule.Fix{{
			Title: "move the document to the margin",
			Safe:  true,
			Parts: []rule.Part{p.Change(change)},
		}},
	})
}

// markerLeavesText reports whether a part of a document's marker stays in the piece that a module cuts:
// the marker itself on the file's first line, or a comment after it.
func markerLeavesText(f *rule.File, p *rule.Piece) bool {
	if p.Form != split.Marker {
		return false
	}
	return p.Cut.Start == 0 || strings.Contains(f.Text[p.Cut.Start:p.Cut.End], "#")
}

// hasSiblingLines reports whether a document has a second entry that must line up with its first.
func hasSiblingLines(d *rule.Document) bool {
	isBlock := d.Root != nil && d.Root.Style != tree.Flow
	return isBlock && len(d.Root.Children) > 1 && !d.Dropped
}
