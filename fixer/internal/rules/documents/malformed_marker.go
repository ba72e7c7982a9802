package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

var markerSays = []string{
	badSeparator,
	"invalid document separator",
	"could not find expected ':'",
	"did not find expected node content",
	"mapping values are not allowed in this context",
	"did not find expected key",
	"already set in map",
}

// MalformedMarker finds markers that are not three dashes alone at the margin.
var MalformedMarker = &rule.Rule{
	Name:    "malformed-marker",
	Summary: "A `---` is indented, glued to other text, or has the wrong number of dashes.",
	Explanation: "A marker is exactly three dashes at the start of a line of their own. Anything else is a " +
		"syntax error or, worse, joins the value above it, so that two objects merge and the later one wins. " +
		"Joining files that lack a final newline, or that start with a byte order mark, has this result. The fix " +
		"is safe where the line has only one of these faults, stands between two whole objects or above the first " +
		"data, and no consumer took the text as it was. Dashes that are both indented and miscounted may be what " +
		"is left of a list item, and those at the end may show that the file was cut short.",
	Effects: []rule.Effect{rule.Refuses(rule.Everyone, markerSays...)},
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Namespace + "----\n" + sample.ConfigMap,
		Was:     "----",
		Becomes: "---",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findMalformedMarker}},
}

func findMalformedMarker(f *rule.File) {
	for i, p := range f.Pieces {
		problem := rule.Problem{Span: p.Cut}
		cut := f.Text[p.Cut.Start:p.Cut.End]
		dashes, _, _ := strings.Cut(cut, "#")
		straighten := tree.Splice(p.Cut.Start, p.Cut.Start+len(strings.TrimRight(dashes, " \t")), "---")
		switch p.Form {
		case split.WrongDashes:
			problem.Message = "a marker is three plain dashes, not " + rule.Show(strings.TrimSpace(dashes))
			problem.Fixes = rule.Cosmetic(isSurelyMarker(f, i), "write `---`", straighten)
		case split.Indented:
			problem.Message = "this `---` is indented, so it does not end the document"
			problem.Fixes = rule.Cosmetic(isSurelyMarker(f, i), "move it to the margin", straighten)
		case split.BehindBOM:
			problem.Message = "a byte order mark stands before this `---` and hides it"
			problem.Fixes = rule.Cosmetic(partsDocuments(f, i), "remove the byte order mark", straighten)
		case split.AfterText:
			problem.Message = "this `---` is glued to the end of a line, so it does not end the document"
			newLine := tree.Splice(p.Cut.Start, p.Cut.Start, "\n")
			problem.Fixes = rule.Cosmetic(isSurelyMarker(f, i), "put it on a line of its own", newLine)
			// The data above may change, since a block scalar gains its line end.
			problem.Fixes[0].Parts = []rule.Part{{Piece: f.Pieces[i-1], Gone: true}}
		case split.BeforeText:
			problem.Message = "text stands behind this `---` on its line"
			problem.Effects = textBehindEffects(cut, p.Cut.Start == 0)
			safe := partsDocuments(f, i) && startsDocument(f.Text[p.Start:p.Cut.End])
			newLine := tree.Splice(p.Cut.Start+len("---"), p.Start, "\n")
			problem.Fixes = rule.Cosmetic(safe, "start a new line after the marker", newLine)
		default:
			continue
		}
		f.Report(problem)
	}
}

// isSurelyMarker reports whether a malformed cut can only be a marker, and no consumer took it for something else.
//
// The evidence is a document that starts below it, and a line that is one slip away from a marker.
// With nothing below, the dashes may be where the file was cut short, and a fix would hide that loss.
// Where both their column and their number are wrong, they are as close to a list item or to the argument `--`.
func isSurelyMarker(f *rule.File, index int) bool {
	p := f.Pieces[index]
	isIndented := strings.IndexByte(" \t", f.Text[p.Cut.Start]) >= 0
	hasTwoSlips := p.Form == split.WrongDashes && isIndented
	if !p.Filled || hasTwoSlips {
		return false
	}
	return partsDocuments(f, index) && !mergesSilently(f, index)
}

// startsDocument reports whether the text behind a marker is a comment or the start of a document, and no title.
func startsDocument(text string) bool {
	return outline.Parse(text).HasKey || strings.ContainsAny(text[:1], "#{[!&|>")
}

// textBehindEffects says who trips on a marker's line with text behind the dashes.
func textBehindEffects(line string, isFirstLine bool) []rule.Effect {
	separator := allRefuse(badSeparator)
	switch {
	case outline.IsMarker(line) && isFirstLine:
		return except(separator, model.Kustomize, model.Terraform, model.TerraformSplit, model.Helm)
	case outline.IsMarker(line):
		return except(separator, model.Terraform, model.TerraformSplit, model.Helm)
	case isFirstLine:
		return []rule.Effect{rule.Refuses(rule.Everyone, "mapping values are not allowed in this context")}
	case strings.HasPrefix(line, "---#"):
		return []rule.Effect{
			rule.Refuses(model.Kustomize, "could not find expected ':'").Between(0, lastExactSplit),
			rule.Refuses(model.Terraform),
		}
	}
	return except(separator, model.TerraformSplit, model.Helm)
}
