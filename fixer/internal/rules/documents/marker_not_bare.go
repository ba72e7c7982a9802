package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// lastExactSplit is the last kustomize to split at the exact text "\n---\n" (ByteReader.Read, kyaml v0.11.0).
const lastExactSplit = 402

// MarkerNotBare finds the markers that old kustomize does not see.
var MarkerNotBare = &rule.Rule{
	Name:    "marker-not-bare",
	Summary: "A `---` has a comment or a space behind it, and old kustomize drops the document after it.",
	Explanation: "Up to 4.2, kustomize splits only at a line that is exactly `---`, and reads one document of " +
		"each piece. The object after any other marker is left out of the build without a word.",
	Effects: []rule.Effect{rule.Refuses(model.Kustomize).Between(0, lastExactSplit)},
	Example: rule.Example{
		For:     "kustomize@4.0",
		Bad:     sample.Namespace + "--- # settings\n" + sample.ConfigMap,
		Was:     "--- #",
		Becomes: "---\n#",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findMarkerNotBare}},
}

func findMarkerNotBare(f *rule.File) {
	// started is true once the piece that kustomize sees has a document, even an empty one.
	started := false
	for _, p := range f.Pieces {
		hasMore := p.Form == split.Marker && p.Cut.End-p.Cut.Start > len("---")
		if hasMore {
			if started && p.Filled {
				reportMarkerNotBare(f, p)
			}
			started = true
		} else if p.Separates() {
			started = p.Cut.Start == 0
		}
		started = started || p.Filled
	}
}

func reportMarkerNotBare(f *rule.File, p *rule.Piece) {
	afterDashes := p.Cut.Start + len("---")
	comment := strings.TrimSpace(f.Text[afterDashes:p.Cut.End])
	title, replacement := "remove the space", ""
	if comment != "" {
		title, replacement = "move the comment to the next line", "\n"+comment
	}
	f.Report(rule.Problem{
		Span:    p.Cut,
		Message: "this `---` is not alone on its line, so the document after it is dropped",
		Fixes:   rule.Cosmetic(false, title, tree.Splice(afterDashes, p.Cut.End, replacement)),
	})
}
