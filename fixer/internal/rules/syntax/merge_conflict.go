package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// conflictingImages is no raw string, because git would take its lines for a conflict in this file.
const conflictingImages = "<<<<<<< HEAD\n" +
	"    image: nginx:1.27\n" +
	"=======\n" +
	"    image: nginx:1.28\n" +
	">>>>>>> bump\n"

// MergeConflict finds the markers that git leaves.
var MergeConflict = &rule.Rule{
	Name:        "merge-conflict",
	Summary:     "A merge conflict was never resolved.",
	Explanation: "Either side is offered for review. Comments of the other side are kept.",
	Effects:     unparsable(expectedColon, mappingValues, expectedKey),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Pod + conflictingImages,
		Was:     conflictingImages,
		Becomes: "    image: nginx:1.27\n",
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.YAML, Layer: rule.ConflictMarkers, Run: findMergeConflict}},
}

func findMergeConflict(f *rule.Text) {
	if !strings.Contains(f.Text, "<<<<<<<") {
		return
	}
	var open *conflict
	for at := 0; at < len(f.Text); at = tree.NextLine(f.Text, at) {
		line := f.Text[at:]
		if strings.HasPrefix(line, "<<<<<<<") {
			open = &conflict{start: at}
		}
		if open == nil {
			continue
		}
		switch {
		case strings.HasPrefix(line, "|||||||") && open.divider == 0:
			open.base = at
		case strings.HasPrefix(line, "======="):
			open.base = cmp.Or(open.base, at)
			open.divider = at
		case strings.HasPrefix(line, ">>>>>>>") && open.divider > 0:
			open.last = at
			reportConflict(f, open)
			open = nil
		}
	}
}

// conflict holds the offsets of a conflict's marker lines. Those that have not been met yet are 0.
type conflict struct {
	start int
	// base ends the upper side. It is the divider, unless git has written the common ancestor's lines too.
	base          int
	divider, last int
}

func reportConflict(f *rule.Text, c *conflict) {
	end := tree.NextLine(f.Text, c.last)
	keep := func(title, side string) []*rule.Fix {
		otherComments := tree.CommentsBeyond(f.Text[c.start:end], side)
		return rule.Review(title, tree.Splice(c.start, end, otherComments+side))
	}
	upper := f.Text[tree.NextLine(f.Text, c.start):c.base]
	lower := f.Text[tree.NextLine(f.Text, c.divider):c.last]
	f.Report(rule.Problem{
		Span:    model.Span{Start: c.start, End: tree.LineEnd(f.Text, c.last)},
		Message: "a merge conflict was never resolved",
		Fixes:   slices.Concat(keep("keep the upper side", upper), keep("keep the lower side", lower)),
	})
}
