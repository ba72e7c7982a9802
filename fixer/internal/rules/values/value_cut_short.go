package values

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ValueCutShort finds text that YAML takes for a comment, an anchor or a tag.
var ValueCutShort = &rule.Rule{
	Name:    "value-cut-short",
	Summary: "Part of a value is read as a comment, an anchor or a tag.",
	Explanation: "Without quotes, ` #` starts a comment, `&word` is an anchor on nothing and `!word` is a tag. " +
		"The consumer accepts what is left. Passwords, colours and ticket numbers are the usual victims.",
	Effects: []rule.Effect{
		rule.Tolerates(model.Kubectl),
		rule.Tolerates(model.Kubeadm),
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  accent: #ff8800
`,
		Was:     "#ff8800",
		Becomes: `"#ff8800"`,
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Shaped(schema.String), Visit: checkValueIsWhole}},
}

func checkValueIsWhole(d *rule.Document, n *tree.Node) {
	isUnquoted := n.Kind == tree.Scalar && n.Style == tree.Plain
	if !isUnquoted || !isFreeText(n) || n.InFlow() {
		return
	}
	span := model.Span{Start: n.Start, End: d.Span(n).End}
	rest := d.Text[span.End:tree.LineEnd(d.Text, span.End)]
	switch {
	case n.Tag() != "" && !strings.HasPrefix(n.Tag(), "!!"):
		reportCutShort(d, n, span, "starts with `!`, so its first word is read as a tag and dropped")
	case n.Anchor() != "" && n.Value == "" && !strings.Contains(d.Text, "*"+n.Anchor()):
		reportCutShort(d, n, span, "starts with `&`, so it is read as an anchor and the value is empty")
	case continuesValue(n, rest):
		span.End += len(strings.TrimRight(rest, " \t"))
		if n.Value == "" {
			// An empty value starts at the space before the sign.
			span.Start++
		}
		reportCutShort(d, n, span, "is cut short at ` #`, which starts a comment")
	}
}

// isFreeText reports whether a string is one that people fill with arbitrary text.
func isFreeText(n *tree.Node) bool {
	return n.Field == nil || n.Name() == "value"
}

// continuesValue tells `#42` and `#ff8800` from a comment, which has a space after its sign or is a word.
func continuesValue(n *tree.Node, rest string) bool {
	after, isCut := strings.CutPrefix(rest, " #")
	if !isCut || after == "" {
		return false
	}
	if after[0] == ' ' || after[0] == '#' {
		return false
	}
	words := strings.Fields(after)
	if len(words) == 0 {
		return false
	}
	isNumber := after[0] >= '0' && after[0] <= '9'
	isWholeValue := n.Value == "" && n.Key != nil && len(words) == 1
	isColour := len(words[0]) == len("rrggbb") && strings.Trim(words[0], "0123456789abcdefABCDEF") == ""
	return isNumber || isWholeValue || isColour
}

// reportCutShort offers to quote the span that the value was meant to have.
func reportCutShort(d *rule.Document, n *tree.Node, span model.Span, fault string) {
	problem := rule.Problem{
		Span:    span,
		Message: "the value of " + rule.Show(n.Label()) + " " + fault,
		Help:    "put the value in quotes",
	}
	text := d.Text[span.Start:span.End]
	quoted := tree.Quote(text)
	needsNoEscape := len(quoted) == len(text)+len(`""`)
	if needsNoEscape {
		quote := quoted[:1]
		change := tree.Join(tree.Splice(span.Start, span.Start, quote), tree.Splice(span.End, span.End, quote))
		problem.Fixes = rule.Review("put it in quotes", change.Touching(n))
	}
	d.Report(problem)
}
