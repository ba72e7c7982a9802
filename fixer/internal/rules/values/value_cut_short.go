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
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl), rule.Tolerates(model.Kubeadm)},
	Example: rule.Example{For: "kubectl", Bad: sample.ConfigMap + "data:\n  accent: #ff8800\n", Was: "#ff8800", Becomes: "\"#ff8800\""},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findValueCutShort}},
}

func findValueCutShort(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Kind != tree.Scalar || n.Style != tree.Plain || !n.Type.Is(schema.String) || n.InFlow() || !isFreeText(n) {
			continue
		}
		end := d.Span(n).End
		start, rest := n.Start, d.Text[end:tree.LineEnd(d.Text, end)]
		var message string
		switch {
		case n.Tag != "" && !strings.HasPrefix(n.Tag, "!!"):
			message = "starts with `!`, so its first word is read as a tag and dropped"
		case n.Anchor != "" && n.Value == "" && !strings.Contains(d.Text, "*"+n.Anchor):
			message = "starts with `&`, so it is read as an anchor and the value is empty"
		case continuesValue(n, rest):
			message = "is cut short at ` #`, which starts a comment"
			if end += len(strings.TrimRight(rest, " \t")); n.Value == "" {
				start++
			}
		default:
			continue
		}
		problem := rule.Problem{Span: model.Span{Start: start, End: end}, Message: "the value of " + rule.Show(n.Label()) + " " + message, Help: "put the value in quotes"}
		if text := d.Text[start:end]; len(tree.Quote(text)) == len(text)+2 {
			quote := tree.Quote(text)[:1]
			problem.Fixes = rule.Review("put it in quotes", tree.Join(tree.Splice(start, start, quote), tree.Splice(end, end, quote)).Touching(n))
		}
		d.Report(problem)
	}
}

// isFreeText reports whether a string is one that people fill with arbitrary text.
func isFreeText(n *tree.Node) bool {
	return n.Field == nil || n.Name() == "value"
}

// continuesValue tells `#42` and `#ff8800` from a comment, which has a space after its sign or is a word.
func continuesValue(n *tree.Node, rest string) bool {
	after, cut := strings.CutPrefix(rest, " #")
	if !cut || after == "" || after[0] == ' ' || after[0] == '#' {
		return false
	}
	word := strings.Fields(after + " x")[0]
	return after[0] >= '0' && after[0] <= '9' || n.Value == "" && n.Key != nil && word == strings.TrimSpace(after) ||
		len(word) == 6 && strings.Trim(word, "0123456789abcdefABCDEF") == ""
}
