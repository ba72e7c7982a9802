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
	Example: rule.Example{
		For: "kustomize",
		Bad: sample.ConfigMap + `data:
  run.sh: >
    backup \
      --all
`,
		Was:     ">",
		Becomes: "|",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Styled(tree.Folded), Visit: checkFoldedScalar}},
}

func checkFoldedScalar(d *rule.Document, n *tree.Node) {
	if d.Kustomization {
		return
	}
	if strings.HasPrefix(n.Value, " ") || !strings.Contains(n.Value, "\n ") {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: "kustomize adds an empty line before each further indented line of " + rule.Show(n.Label()),
		Fixes:   rule.Review("write it as a `|` scalar", asLiteral(d, n)),
	})
}

// asLiteral rewrites a folded scalar as a literal one with the same value.
func asLiteral(d *rule.Document, n *tree.Node) tree.Change {
	span := d.Span(n)
	body := tree.NextLine(d.Text, span.Start)
	fromFirstLine := strings.TrimLeft(d.Text[body:], "\r\n")
	indent := fromFirstLine[:len(fromFirstLine)-len(strings.TrimLeft(fromFirstLine, " "))]
	var lines []string
	for line := range strings.SplitSeq(strings.TrimRight(n.Value, "\n"), "\n") {
		if line != "" {
			line = indent + line
		}
		lines = append(lines, line)
	}
	literal := strings.Join(lines, "\n")
	indicator := tree.Splice(span.Start, span.Start+1, "|")
	if literal == strings.ReplaceAll(d.Text[body:span.End], "\r", "") {
		return indicator
	}
	// Lines that the fold joined have to be joined in the text too.
	return tree.Join(indicator, tree.Splice(body, tree.LineEnd(d.Text, span.End), literal))
}
