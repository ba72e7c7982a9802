package documents

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MissingMarker finds two objects in one document.
var MissingMarker = &rule.Rule{
	Name:    "missing-marker",
	Summary: "Two objects run together with no `---` between them.",
	Explanation: "Without a marker the two are one map with repeated keys. kubectl keeps the later value of each, " +
		"exits with 0 and never sends the first object. The fix brings that object back, so it is for review.",
	Effects: []rule.Effect{
		repeatInKubeadm,
		repeatInKustomize,
		rule.Refuses(rule.Everyone),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Namespace + sample.ConfigMap,
		Was: "shop\n",
		Becomes: `shop
---
`,
	},
	Checks: []rule.Check{rule.FileCheck{Run: findMissingMarker}},
}

func findMissingMarker(f *rule.File) {
	// kubectl reads a file of nothing but JSON objects as a stream, which needs no markers.
	jsonStream := !slices.ContainsFunc(f.Pieces[1:], func(p *rule.Piece) bool { return p.Form != split.NextJSON })
	for _, p := range f.Pieces {
		if p.Form != split.Lost && p.Form != split.NextJSON {
			continue
		}
		problem := rule.Problem{
			Span:    lostSpan(f.Text, p),
			Message: "a second object starts here with no `---` before it",
			Fixes:   rule.Cosmetic(false, "add `---`", tree.Splice(p.Start, p.Start, "---\n")),
		}
		if jsonStream {
			problem.Effects = except(consumersRefuse(), model.Kubectl)
		}
		f.Report(problem)
	}
}

// lostSpan covers the place where the marker goes, and the comments on either side that it may have stood among.
func lostSpan(text string, p *rule.Piece) model.Span {
	if p.Form == split.NextJSON {
		return tree.LineSpan(text, p.Start)
	}
	const linesAbove = 6
	start := p.Start
	for range linesAbove {
		if start > p.Cut.Start {
			start = tree.LineStart(text, start-1)
		}
	}
	return fewLines(text, model.Span{Start: start, End: p.Cut.End})
}
