package tree

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// SetRaw replaces a value with text that is already spelt as YAML. A JSON document gets the same data as JSON.
func (t *Tree) SetRaw(n *Node, text string) Change {
	span := t.Span(n)
	text = t.Habits().inJSON(text)
	if span.Start == span.End {
		text = " " + text
	}
	return Splice(span.Start, span.End, text).Touching(n)
}

// SetString gives a scalar another string, in the quotes that it has.
func (t *Tree) SetString(n *Node, value string) Change {
	switch {
	case n.Style == DoubleQuoted:
		return t.SetRaw(n, doubleQuote(value))
	case n.Style == SingleQuoted && !strings.ContainsAny(value, "'\n"):
		return t.SetRaw(n, "'"+value+"'")
	case n.Style == Plain && !n.InFlow() && isPlainInBlock(value):
		return t.SetRaw(n, value)
	}
	return t.SetRaw(n, Spell(value))
}

// Rename gives an entry another key.
func (t *Tree) Rename(n *Node, key string) Change {
	return Change{Edits: t.SetString(n.Key, key).Edits}.Touching(n)
}

// Replace writes drafts in place of an entry or item. Comments on its lines survive
// where a draft carries the node; otherwise they go above.
func (t *Tree) Replace(n *Node, drafts ...Draft) Change {
	if n.InFlow() {
		entry := t.Entry(n)
		return Splice(entry.Start, entry.End, t.Habits().flow(drafts)).Touching(n)
	}
	start, end := t.opening(n), LineEnd(t.Text, t.Span(n).End)
	column := t.Column(start)
	text := t.Habits().Block(column, drafts...)
	text = commentLines(t.Text[start:end], column, text) + text
	return Splice(start, end, strings.TrimSuffix(text[column:], "\n")).Touching(n)
}

// commentLines returns, as lines at a column, the comments of old text that new text lacks.
func commentLines(old string, column int, kept string) string {
	var lines strings.Builder
	for line := range outline.All(strings.Repeat(" ", column) + old) {
		if comment := line.Text[line.Comment:]; comment != "" && !strings.Contains(kept, comment) {
			lines.WriteString(strings.Repeat(" ", column) + comment + "\n")
		}
	}
	return lines.String()
}

// Comments returns the comments of a text as lines at the margin, for a fix that removes the rest.
func Comments(text string) string { return commentLines(text, 0, "") }

// CommentsBeyond is Comments without those that another text keeps.
func CommentsBeyond(text, kept string) string { return commentLines(text, 0, kept) }

// ExpandMerge writes entries of a source in place of a `<<` entry, but for those whose key the map has itself.
func (t *Tree) ExpandMerge(merge *Node, source *Tree, entries []*Node) Change {
	var drafts []Draft
	for _, entry := range entries {
		if merge.Parent.Own(entry.Name()) == nil {
			drafts = append(drafts, source.Copy(source.RawKey(entry), entry))
		}
	}
	if drafts == nil {
		return t.Remove(merge)
	}
	return t.Replace(merge, drafts...)
}
