package syntax

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// UnknownAlias finds an alias that names no anchor.
var UnknownAlias = &rule.Rule{
	Name:    "unknown-alias",
	Summary: "An alias names no anchor of its document.",
	Explanation: "An anchor ends with its document, and must come before its alias. The fix offers the anchor with the nearest name, " +
		"a copy of what an earlier document anchored, or quotes where the `*` was meant as text.",
	Effects: unparsable("unknown anchor '…' referenced", "reference to undefined anchor"),
	Example: rule.Example{For: "kubectl", Bad: sample.ConfigMap + "  labels: &team\n    team: shop\n  annotations: *taem\n", Was: "*taem", Becomes: "*team"},
	File: func(f *rule.File) {
		if !slices.ContainsFunc(f.Pieces, func(p *rule.Piece) bool { return p.Dangling }) {
			return
		}
		earlier := map[string]anchored{}
		for _, p := range f.Pieces {
			if !p.Dangling && !strings.Contains(f.Text[p.Start:p.End], "&") {
				continue
			}
			d := f.Open(p)
			var names []string
			for _, n := range d.Nodes {
				if n.Kind == tree.Alias && n.Target == nil {
					reportAlias(f, p, n, names, earlier[n.Value])
				} else if n.Anchor != "" && len(names) < 1000 {
					names, earlier[n.Anchor] = append(names, n.Anchor), anchored{d, n}
				}
			}
		}
	},
}

type anchored struct {
	document *rule.Document
	node     *tree.Node
}

func reportAlias(f *rule.File, p *rule.Piece, alias *tree.Node, names []string, elsewhere anchored) {
	d := f.Open(p)
	problem := rule.Problem{Span: p.At(d.Span(alias)), Message: "no anchor " + rule.Show("&"+alias.Value) + " stands above this alias", Help: "define the anchor above, or write the value out"}
	offer := func(title string, change tree.Change) {
		problem.Fixes = append(problem.Fixes, &rule.Fix{Title: title, Parts: []rule.Part{p.Change(change)}})
	}
	if source := elsewhere.node; source != nil {
		problem.Message = "the anchor " + rule.Show("&"+alias.Value) + " belongs to an earlier document, and ends with it"
		switch {
		case source.Kind == tree.Scalar && !strings.Contains(elsewhere.document.Raw(source), "\n"):
			offer("write the value out", d.SetRaw(alias, elsewhere.document.Raw(source)))
		case alias.IsMerge() && source.Kind == tree.Map:
			offer("write the entries out", d.ExpandMerge(alias, elsewhere.document.Tree, source.Entries()))
		case alias.Parent != nil:
			offer("write the value out", d.Replace(alias, elsewhere.document.Copy(d.RawKey(alias), source)))
		}
	}
	for _, name := range spell.Near(alias.Value, names) {
		offer("write "+rule.Show("*"+name), d.SetRaw(alias, "*"+name))
	}
	if problem.Fixes == nil && names == nil && alias.Type.Is(schema.String) && !strings.Contains(d.Text, "&"+alias.Value) {
		offer("put it in quotes, as text", d.SetRaw(alias, tree.Quote("*"+alias.Value)))
	}
	f.Report(problem)
}
