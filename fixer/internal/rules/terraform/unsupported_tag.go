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
	Name:    "unsupported-tag",
	Summary: "`yamldecode` refuses a tag that kubectl ignores.",
	Explanation: "Only the standard tags are allowed. " +
		"A value that merely starts with `!` needs quotes; a real tag can be dropped, as kubectl drops it.",
	Effects: inBothModes(rule.Refuses, "unsupported tag", "can't interpret … as"),
	Example: rule.Example{
		For:     "terraform",
		Bad:     "filter: !internal\n",
		Was:     "!internal",
		Becomes: `"!internal"`,
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.AllNodes(), Visit: checkTags}},
}

var standardTags = []string{
	"!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!binary", "!!timestamp",
}

func checkTags(d *rule.Document, n *tree.Node) {
	// A key may have one too: yq writes `!!merge <<`.
	if n.Key != nil {
		checkTag(d, n.Key, n.Parent)
	}
	checkTag(d, n, n)
}

// checkTag looks at a key or a value. Its fix may change the data of the holder.
func checkTag(d *rule.Document, n, holder *tree.Node) {
	if n.Tag() == "" || slices.Contains(standardTags, n.Tag()) {
		return
	}
	// An anchor may stand before the tag.
	firstLine := d.Text[n.Start:tree.LineEnd(d.Text, n.Start)]
	start := n.Start + max(0, strings.IndexByte(firstLine, '!'))
	tag := model.Span{Start: start, End: outline.SkipProperties(d.Text, start)}
	d.Report(rule.Problem{
		Span:    tag,
		Message: "`yamldecode` does not know the tag " + rule.Show(n.Tag()),
		Fixes:   tagFixes(d, n, holder, tag),
	})
}

func tagFixes(d *rule.Document, n, holder *tree.Node, tag model.Span) []*rule.Fix {
	tagsNothing := n.Kind == tree.Scalar && n.Value == ""
	if tagsNothing {
		end := d.Span(n).End
		quoted := tree.Splice(tag.Start, end, tree.Quote(d.Text[tag.Start:end]))
		return rule.Review("put it in quotes, as text", quoted.Touching(holder))
	}
	return rule.Review("remove the tag", tree.Splice(tag.Start, tag.End, "").Touching(holder))
}
