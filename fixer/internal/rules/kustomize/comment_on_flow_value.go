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
	Explanation: "A comment after a bare dash or an anchor attaches to the first key below it. " +
		"If that key's value is a flow list or map, kustomize before 4.1.3 prints broken YAML, " +
		"and then fails on reading its own output, at a line that is not in your file. " +
		"The fix moves the comment one line up.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kustomize, "could not find expected ':'").Between(0, lastWithBrokenComments),
	},
	Example: rule.Example{
		For: "kustomize@4.0",
		Bad: `apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
- # for the report
  apiGroups: [batch]
  resources: [jobs]
  verbs: [list]
`,
		Was:     "- # for the report\n  ",
		Becomes: "# for the report\n- ",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Styled(tree.Flow), Visit: checkCommentsOfFlowValue}},
}

const lastWithBrokenComments = 400

func checkCommentsOfFlowValue(d *rule.Document, n *tree.Node) {
	if n.Key == nil || n.InFlow() {
		return
	}
	if !d.Concerns(model.Kustomize) || d.Kustomization {
		return
	}
	line, start := lineAt(d, n.Key.Start)
	if hasComment(line) && !hasValue(line) {
		reportComment(d, line, start, moveCommentUp(line, start))
	}
	if n.Parent.Parent != nil && n.Parent.Children[0] == n {
		checkCommentAboveFirstKey(d, n)
	}
}

// checkCommentAboveFirstKey looks at the line of the dash, anchor or tag that opens an entry's map.
func checkCommentAboveFirstKey(d *rule.Document, entry *tree.Node) {
	owner := entry.Parent
	opening := owner.Start
	isBareItem := owner.Anchor() == "" && owner.Tag() == "" && owner.Key == nil
	if isBareItem {
		if opensIndentedList(d, owner) {
			return
		}
		opening = d.Dash(owner)
	}
	line, start := lineAt(d, opening)
	isAboveKey := start < tree.LineStart(d.Text, entry.Key.Start)
	if !isAboveKey || line.Bare() != "" || !hasComment(line) {
		return
	}
	isBareDash := line.Dashes > 0 && !line.HasKey && !hasValue(line)
	if isBareDash {
		reportComment(d, line, start, joinDashWithKey(d, line, start, entry.Key.Start))
	} else {
		reportComment(d, line, start, moveCommentUp(line, start))
	}
}

// opensIndentedList reports whether an item is the first of a list that stands right of its key.
// A comment after that dash does not attach to the item's key, and kustomize takes it.
func opensIndentedList(d *rule.Document, item *tree.Node) bool {
	list := item.Parent
	return list.Children[0] == item && (list.Key == nil || d.Column(d.Dash(item)) > d.Column(list.Key.Start))
}

// lineAt returns the line that holds an offset, and where that starts.
func lineAt(d *rule.Document, at int) (outline.Line, int) {
	span := tree.LineSpan(d.Text, at)
	return outline.Parse(d.Text[span.Start:span.End]), span.Start
}

func hasComment(line outline.Line) bool { return line.Comment < len(line.Text) }

func hasValue(line outline.Line) bool { return line.Value != line.ValueEnd }

func withoutComment(line outline.Line) string {
	return strings.TrimRight(line.Text[:line.Comment], " \t")
}

// moveCommentUp puts a line's comment on a line of its own, above it.
func moveCommentUp(line outline.Line, start int) tree.Change {
	comment := line.Text[:line.Indent] + line.Text[line.Comment:]
	return tree.Splice(start, start+len(line.Text), comment+"\n"+withoutComment(line))
}

// joinDashWithKey moves every comment between a bare dash and the item's first key above the dash,
// which then takes that key onto its line.
func joinDashWithKey(d *rule.Document, line outline.Line, start, key int) tree.Change {
	var text strings.Builder
	for comment := range strings.Lines(tree.Comments(d.Text[start:key])) {
		text.WriteString(line.Text[:line.Indent] + comment)
	}
	dash := withoutComment(line)
	text.WriteString(dash + strings.Repeat(" ", max(1, d.Column(key)-len(dash))))
	return tree.Splice(start, key, text.String())
}

func reportComment(d *rule.Document, line outline.Line, start int, move tree.Change) {
	d.Report(rule.Problem{
		Span: model.Span{Start: start + line.Comment, End: start + len(line.Text)},
		Message: "this comment attaches to a key whose value is in brackets, " +
			"which kustomize 4.0 writes back as broken YAML",
		Fixes: rule.Cosmetic(true, "move the comment above", move),
	})
}
