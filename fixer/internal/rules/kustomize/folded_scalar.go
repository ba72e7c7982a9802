package kustomize

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// FoldedScalar finds a folded scalar that kustomize changes.
var FoldedScalar = &rule.Rule{
	Name:    "folded-scalar-gains-line",
	Summary: "kustomize adds an empty line to a `>` scalar before each line that is indented further.",
	Explanation: "In a script, the empty line ends a command that a backslash continued. " +
		"The fix writes the same text as a `|` scalar, which kustomize leaves alone.",
	Effects: []rule.Effect{rule.Misreads(model.Kustomize)},
	Example: rule.Example{For: "kustomize", Bad: sample.ConfigMap + "data:\n  run.sh: >\n    backup \\\n      --all\n", Was: ">", Becomes: "|"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findFoldedScalar}},
}

func findFoldedScalar(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Style != tree.Folded || d.Kustomization || strings.HasPrefix(n.Value, " ") || !strings.Contains(n.Value, "\n ") {
			continue
		}
		span := d.Span(n)
		body := tree.NextLine(d.Text, span.Start)
		first := strings.TrimLeft(d.Text[body:], "\r\n")
		indent := first[:len(first)-len(strings.TrimLeft(first, " "))]
		var literal []string
		for line := range strings.SplitSeq(strings.TrimRight(n.Value, "\n"), "\n") {
			if line != "" {
				line = indent + line
			}
			literal = append(literal, line)
		}
		change := tree.Splice(span.Start, span.Start+1, "|")
		// Lines that the fold joined have to be joined in the text too.
		if text := strings.Join(literal, "\n"); text != strings.ReplaceAll(d.Text[body:span.End], "\r", "") {
			change = tree.Join(change, tree.Splice(body, tree.LineEnd(d.Text, span.End), text))
		}
		d.Report(rule.Problem{Span: d.Place(n), Message: "kustomize adds an empty line before each further indented line of " + rule.Show(n.Label()),
			Fixes: rule.Review("write it as a `|` scalar", change)})
	}
}
