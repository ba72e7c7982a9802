package terraform

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// UnsupportedTag finds a tag that yamldecode does not know.
var UnsupportedTag = &rule.Rule{
	Name:        "unsupported-tag",
	Summary:     "`yamldecode` refuses a tag that kubectl ignores.",
	Explanation: "Only the standard tags are allowed. A value that merely starts with `!` needs quotes; a real tag can be dropped, as kubectl drops it.",
	Effects:     both(rule.Refuses, "unsupported tag", "can't interpret … as"),
	Example:     rule.Example{For: "terraform", Bad: "filter: !internal\n", Was: "!internal", Becomes: "\"!internal\""},
	Checks:      []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findUnsupportedTag}},
}

func findUnsupportedTag(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Tag == "" || slices.Contains(strings.Fields("!!str !!int !!float !!bool !!null !!map !!seq !!binary !!timestamp !!merge"), n.Tag) {
			continue
		}
		at := n.Start + max(0, strings.IndexByte(d.Text[n.Start:tree.LineEnd(d.Text, n.Start)], '!'))
		end := outline.SkipProperties(d.Text, at)
		problem := rule.Problem{Span: model.Span{Start: at, End: end}, Message: "`yamldecode` does not know the tag " + rule.Show(n.Tag)}
		if n.Kind == tree.Scalar && n.Value == "" {
			problem.Fixes = rule.Review("put it in quotes, as text", tree.Splice(at, d.Span(n).End, tree.Quote(d.Text[at:d.Span(n).End])).Touching(n))
		} else {
			problem.Fixes = rule.Review("remove the tag", tree.Splice(at, end, "").Touching(n))
		}
		d.Report(problem)
	}
}
