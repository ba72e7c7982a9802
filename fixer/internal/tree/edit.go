package tree

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Change is some edits, with the claim that the engine proves: the data changes only
// at the Touched nodes, and only the Grown collections and the parents of those gain entries.
// Its text ends lines with LF; the engine gives them the file's own line end.
type Change struct {
	Edits          []model.Edit
	Touched, Grown []*Node
}

// Join makes one change of several.
func Join(changes ...Change) Change {
	var joined Change
	for _, change := range changes {
		joined.Edits = append(joined.Edits, change.Edits...)
		joined.Touched = append(joined.Touched, change.Touched...)
		joined.Grown = append(joined.Grown, change.Grown...)
	}
	return joined
}

// Splice replaces bytes, and claims that no data changes.
func Splice(start, end int, text string) Change {
	return Change{Edits: []model.Edit{{Span: model.Span{Start: start, End: end}, Text: text}}}
}

// Touching adds nodes to those whose data may change.
func (c Change) Touching(nodes ...*Node) Change {
	c.Touched = append(slices.Clone(c.Touched), nodes...)
	return c
}

// Shifted returns the change for a text in which the document starts at an offset.
func (c Change) Shifted(offset int) Change {
	edits := make([]model.Edit, len(c.Edits))
	for i, edit := range c.Edits {
		edits[i] = model.Edit{Span: model.Span{Start: edit.Start + offset, End: edit.End + offset}, Text: edit.Text}
	}
	return Change{Edits: edits}
}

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
	case n.Style == Plain && !n.InFlow() && !strings.HasPrefix(value, ",") && isPlain(strings.ReplaceAll(value, ",", "x")):
		return t.SetRaw(n, value) // a comma is syntax only within brackets
	}
	return t.SetRaw(n, Spell(value))
}

func isPlain(text string) bool { return Spell(text) == text }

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

// Remove deletes entries or items and keeps their comments. A collection that would be
// left with nothing is written as `{}` or `[]`.
func (t *Tree) Remove(nodes ...*Node) Change { return t.remove(nodes, "") }

// RemoveMoved deletes an entry whose parts are written elsewhere as drafts,
// and keeps only the comments that those do not carry.
func (t *Tree) RemoveMoved(n *Node, drafts ...Draft) Change {
	return t.RemoveAllMoved([]*Node{n}, drafts)
}

// RemoveAllMoved is RemoveMoved for several entries.
func (t *Tree) RemoveAllMoved(nodes []*Node, drafts []Draft) Change {
	return t.remove(nodes, t.Habits().Block(0, drafts...))
}

// RemoveOthers is RemoveAllMoved for entries that are regrouped in place of an earlier sibling, which thus stays.
func (t *Tree) RemoveOthers(first *Node, others []*Node, drafts []Draft) Change {
	change := Change{Touched: others}
	moved := t.Habits().Block(0, drafts...)
	for _, n := range others {
		if n.InFlow() {
			change.Edits = append(change.Edits, t.removeInFlow(n, false).Edits...)
		} else {
			change.Edits = append(change.Edits, t.removeLines(n, first, moved).Edits...)
		}
	}
	return change
}

// RawKey returns an entry's key as written, or "" for an item.
func (t *Tree) RawKey(n *Node) string {
	if n.Key == nil {
		return ""
	}
	return t.Raw(n.Key)
}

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

// Outermost returns the highest entry that holds nothing but the node.
func Outermost(n *Node) *Node {
	for len(n.Parent.Children) == 1 && n.Parent.Key != nil {
		n = n.Parent
	}
	return n
}

func (t *Tree) remove(nodes []*Node, moved string) Change {
	gone := map[*Node]bool{}
	for _, n := range nodes {
		gone[n] = true
	}
	change := Change{Touched: nodes}
	for _, n := range nodes {
		siblings, index := n.Parent.Children, n.Index()
		survives := func(sibling *Node) bool { return !gone[sibling] }
		var heir *Node // the first later sibling that stays
		if next := slices.IndexFunc(siblings[index:], survives); next >= 0 {
			heir = siblings[index+next]
		}
		if n.InFlow() {
			change.Edits = append(change.Edits, t.removeInFlow(n, heir != nil).Edits...)
		} else {
			change.Edits = append(change.Edits, t.removeLines(n, heir, moved).Edits...)
		}
	}
	return change
}

func (t *Tree) removeInFlow(n *Node, followed bool) Change {
	siblings, index, span := n.Parent.Children, n.Index(), t.Entry(n)
	if followed {
		span.End = siblings[index+1].Begin()
	} else if index > 0 {
		span.Start = t.Span(siblings[index-1]).End
	}
	return Splice(span.Start, span.End, "")
}

func (t *Tree) removeLines(n, heir *Node, moved string) Change {
	lines, opening := t.Lines(n), t.opening(n)
	lead := t.Text[lines.Start:opening]
	kept := commentLines(t.Text[opening:lines.End], len(lead), moved)
	if above := t.CommentsAbove(n); moved != "" && commentLines(t.Text[above:lines.Start], 0, moved) == "" {
		lines.Start = above
	}
	empty := map[Kind]string{Map: "{}", List: "[]"}[n.Parent.Kind]
	switch afterDash := strings.TrimSpace(lead) != ""; {
	case afterDash && heir != nil:
		next := LineStart(t.Text, t.opening(heir)) // the heir takes over the item's dash
		return Join(Splice(lines.Start, lines.End, kept), Splice(next, next+len(lead), lead))
	case afterDash:
		return Splice(lines.Start, lines.End, kept+lead+empty+"\n")
	case heir == nil && n.Index() == 0 && n.Parent.Key != nil:
		at := t.colon(n.Parent)
		if n.Parent.Anchor() != "" {
			at = n.Parent.Start + 1 + len(n.Parent.Anchor())
		}
		return Join(Splice(at, at, " "+empty), Splice(lines.Start, lines.End, kept))
	}
	return Splice(lines.Start, lines.End, kept)
}

// InsertAfter writes drafts as the next siblings of a node.
func (t *Tree) InsertAfter(n *Node, drafts ...Draft) Change {
	at := t.Span(n).End
	text := ", " + t.Habits().flow(drafts)
	if !n.InFlow() {
		// At the start of the next line, so that the same fix may remove the node's last line.
		at, text = NextLine(t.Text, at), t.Habits().Block(t.Column(t.opening(n)), drafts...)
		if !strings.HasSuffix(t.Text[:at], "\n") {
			text = "\n" + strings.TrimSuffix(text, "\n")
		}
	}
	return Change{Edits: Splice(at, at, text).Edits, Grown: []*Node{n.Parent}}
}

// InsertBefore writes drafts as the siblings before a node.
func (t *Tree) InsertBefore(n *Node, drafts ...Draft) Change {
	if index := n.Index(); index > 0 {
		return t.InsertAfter(n.Parent.Children[index-1], drafts...)
	}
	at, text := t.opening(n), t.Habits().flow(drafts)+", "
	if !n.InFlow() {
		column := t.Column(at)
		text = t.Habits().Block(column, drafts...)[column:] + strings.Repeat(" ", column)
	}
	return Change{Edits: Splice(at, at, text).Edits, Grown: []*Node{n.Parent}}
}

// Append adds drafts at the end of a collection, which may be empty or null.
func (t *Tree) Append(parent *Node, drafts ...Draft) Change {
	switch {
	case len(parent.Children) > 0:
		return t.InsertAfter(parent.Children[len(parent.Children)-1], drafts...)
	case parent.Parent == nil:
		return t.SetRaw(parent, "{"+t.Habits().flow(drafts)+"}")
	}
	return t.Replace(parent, Draft{key: t.RawKey(parent), children: drafts, isList: drafts[0].key == ""})
}

// Put adds drafts at the end of a path of keys under a map, writing the keys that are absent.
func (t *Tree) Put(parent *Node, path []string, drafts ...Draft) Change {
	for len(path) > 0 && parent.Own(path[0]) != nil {
		parent, path = parent.Own(path[0]), path[1:]
	}
	return t.Append(parent, Under(path, drafts...)...)
}
