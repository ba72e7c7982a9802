package syntax

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MergeConflict finds the markers that git leaves.
var MergeConflict = &rule.Rule{
	Name:        "merge-conflict",
	Summary:     "A merge conflict was never resolved.",
	Explanation: "Either side is offered for review. Comments of the other side are kept.",
	Effects:     unparsable(expectedColon, mappingValues, expectedKey),
	Example: rule.Example{For: "kubectl", Bad: sample.Pod + "<<<<<<< HEAD\n    image: nginx:1.27\n=======\n    image: nginx:1.28\n>>>>>>> bump\n",
		Was: "<<<<<<< HEAD\n    image: nginx:1.27\n=======\n    image: nginx:1.28\n>>>>>>> bump\n", Becomes: "    image: nginx:1.27\n"},
	Checks: []rule.Check{rule.TextCheck{Language: classify.YAML, Layer: rule.ConflictMarkers, Run: findMergeConflict}},
}

func findMergeConflict(f *rule.Text) {
	if !strings.Contains(f.Text, "<<<<<<<") {
		return
	}
	start, base, middle := -1, -1, -1
	for at := 0; at < len(f.Text); at = tree.NextLine(f.Text, at) {
		switch line := f.Text[at:]; {
		case strings.HasPrefix(line, "<<<<<<<"):
			start, base, middle = at, -1, -1
		case strings.HasPrefix(line, "|||||||") && start >= 0 && middle < 0:
			base = at
		case strings.HasPrefix(line, "=======") && start >= 0:
			if middle = at; base < 0 {
				base = at
			}
		case strings.HasPrefix(line, ">>>>>>>") && middle >= 0:
			end := tree.NextLine(f.Text, at)
			ours, theirs := f.Text[tree.NextLine(f.Text, start):base], f.Text[tree.NextLine(f.Text, middle):at]
			keep := func(title, side string) []*rule.Fix {
				return rule.Review(title, tree.Splice(start, end, tree.CommentsBeyond(f.Text[start:end], side)+side))
			}
			f.Report(rule.Problem{Span: model.Span{Start: start, End: tree.LineEnd(f.Text, at)}, Message: "a merge conflict was never resolved",
				Fixes: slices.Concat(keep("keep the upper side", ours), keep("keep the lower side", theirs))})
			start, middle = -1, -1
		}
	}
}
