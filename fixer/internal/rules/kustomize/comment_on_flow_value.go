// Package kustomize holds the rules on kustomizations, and on what kustomize refuses or changes in their resources.
package kustomize

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// CommentOnFlowValue finds the comments that kustomize 4.0 writes back as broken YAML.
var CommentOnFlowValue = &rule.Rule{
	Name:    "comment-on-flow-value",
	Summary: "A comment attaches to a key whose value is in brackets, and kustomize 4.0 cannot write that back.",
	Explanation: "A comment after a bare dash or an anchor attaches to the first key below it. If that key's value is a flow list or map, " +
		"kustomize before 4.1.3 prints broken YAML, and then fails on reading its own output, at a line that is not in your file. The fix moves the comment one line up.",
	Effects: []rule.Effect{rule.Refuses(model.Kustomize, "could not find expected ':'").Between(0, 400)},
	Example: rule.Example{For: "kustomize@4.0", Bad: "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata:\n  name: reader\nrules:\n- # for the report\n  apiGroups: [batch]\n  resources: [jobs]\n  verbs: [list]\n",
		Was: "- # for the report\n  ", Becomes: "# for the report\n- "},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findCommentOnFlowValue}},
}

func findCommentOnFlowValue(d *rule.Document, _ *tree.Node) {
	if !d.Concerns(model.Kustomize) || d.Kustomization {
		return
	}
	for _, n := range d.Nodes {
		if n.Style != tree.Flow || n.Key == nil || n.InFlow() {
			continue
		}
		if line, start := lineAt(d, n.Key.Start); line.Value == line.ValueEnd && line.Comment < len(line.Text) {
			reportComment(d, line, start, -1)
		}
		if owner := n.Parent; owner.Parent != nil && owner.Children[0] == n {
			opening := owner.Start
			if owner.Anchor == "" && owner.Tag == "" && owner.Key == nil {
				if opensIndentedList(d, owner) {
					continue
				}
				opening = d.Dash(owner)
			}
			if line, start := lineAt(d, opening); start < tree.LineStart(d.Text, n.Key.Start) && line.Bare() == "" && line.Comment < len(line.Text) {
				reportComment(d, line, start, n.Key.Start)
			}
		}
	}
}

// opensIndentedList reports whether an item is the first of a list that stands right of its key. A comment after that
// dash does not attach to the item's key, and kustomize takes it.
func opensIndentedList(d *rule.Document, item *tree.Node) bool {
	list := item.Parent
	return list.Children[0] == item && (list.Key == nil || d.Column(d.Dash(item)) > d.Column(list.Key.Start))
}

func lineAt(d *rule.Document, at int) (outline.Line, int) {
	span := tree.LineSpan(d.Text, at)
	return outline.Parse(d.Text[span.Start:span.End]), span.Start
}

// reportComment moves a line's comment above it. A bare dash then takes the item's first key, which stands at an offset, onto its line.
func reportComment(d *rule.Document, line outline.Line, start, firstKey int) {
	indent, lead := line.Text[:line.Indent], strings.TrimRight(line.Text[:line.Comment], " \t")
	end := start + len(line.Text)
	text := indent + line.Text[line.Comment:] + "\n" + lead
	if line.Dashes > 0 && !line.HasKey && line.Value == line.ValueEnd {
		end, text = firstKey, ""
		for comment := range strings.Lines(tree.Comments(d.Text[start:firstKey])) {
			text += indent + comment
		}
		text += lead + strings.Repeat(" ", max(1, d.Column(firstKey)-len(lead)))
	}
	d.Report(rule.Problem{Span: model.Span{Start: start + line.Comment, End: start + len(line.Text)},
		Message: "this comment attaches to a key whose value is in brackets, which kustomize 4.0 writes back as broken YAML",
		Fixes:   rule.Cosmetic(true, "move the comment above", tree.Splice(start, end, text))})
}
