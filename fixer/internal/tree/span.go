package tree

import (
	"sort"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Span returns the node's value, without its anchor and tag.
func (t *Tree) Span(n *Node) model.Span {
	start := n.Start
	if n.Anchor() != "" || n.Tag() != "" {
		start = outline.SkipProperties(t.Text, start)
		if n.Kind == Scalar && n.Value == "" && n.Style == Plain {
			end := n.Start + len(strings.TrimRight(t.Text[n.Start:start], " \t"))
			return model.Span{Start: end, End: end}
		}
		start = t.skipSpace(start)
	}
	return model.Span{Start: start, End: max(start, t.end(n, start))}
}

// Raw returns the node's value as it is written.
func (t *Tree) Raw(n *Node) string {
	span := t.Span(n)
	return t.Text[span.Start:span.End]
}

// Head returns the part of an entry to point at: its key, or the first line of an item.
func (t *Tree) Head(n *Node) model.Span {
	switch {
	case n.Key != nil:
		return t.Span(n.Key)
	case n.Kind == Map && len(n.Children) > 0:
		return t.Head(n.Children[0])
	}
	return t.Place(n)
}

// Place returns the part of a value to point at: its first line, or its key where it has no text there.
func (t *Tree) Place(n *Node) model.Span {
	if n.Key != nil && n.Style == Plain && n.Value == "" {
		return t.Span(n.Key)
	}
	span := t.Span(n)
	if line := strings.IndexAny(t.Text[span.Start:span.End], "\r\n"); line >= 0 {
		span.End = span.Start + line
	}
	return span
}

// Entry returns a node with its key.
func (t *Tree) Entry(n *Node) model.Span { return model.Span{Start: n.Begin(), End: t.Span(n).End} }

// skipSpace skips white space and comments.
func (t *Tree) skipSpace(at int) int {
	for at < len(t.Text) {
		switch t.Text[at] {
		case '#':
			at = NextLine(t.Text, at)
		case ' ', '\t', '\r', '\n':
			at++
		default:
			return at
		}
	}
	return at
}

func (t *Tree) end(n *Node, start int) int {
	switch {
	case start >= len(t.Text):
		return start
	case n.Kind == Alias:
		return start + 1 + len(n.Value)
	case n.Style == SingleQuoted || n.Style == DoubleQuoted:
		end, _ := outline.QuoteEnd(t.Text, start)
		return end
	case n.Style == Literal || n.Style == Folded:
		header := outline.Parse(t.Text[start:LineEnd(t.Text, start)]).ValueText()
		return t.textEnd(n.Value, NextLine(t.Text, start), start+len(header))
	case n.Style == Flow && (t.Text[start] == '[' || t.Text[start] == '{'):
		end, _ := outline.FlowEnd(t.Text, start)
		return end
	case len(n.Children) > 0:
		return t.Span(n.Children[len(n.Children)-1]).End
	case strings.HasPrefix(t.Text[start:], n.Value):
		return start + len(n.Value)
	}
	return t.textEnd(n.Value, start, start)
}

// textEnd finds the end of a scalar that differs from its source in white space alone.
func (t *Tree) textEnd(value string, at, ifEmpty int) int {
	end := ifEmpty
	for word := range strings.FieldsSeq(value) {
		next := strings.Index(t.Text[at:], word)
		if next < 0 {
			break
		}
		at += next + len(word)
		end = at
	}
	return end
}

// colon returns the offset after the colon of an entry.
func (t *Tree) colon(n *Node) int {
	end := t.Span(n.Key).End
	return end + strings.IndexByte(t.Text[end:], ':') + 1
}

// Dash returns the offset of the dash of a block list's item.
func (t *Tree) Dash(item *Node) int {
	if index := item.Index(); index > 0 {
		return t.skipSpace(t.Span(item.Parent.Children[index-1]).End)
	}
	return t.Span(item.Parent).Start
}

// opening returns the offset of what opens an entry: its key, or its dash.
func (t *Tree) opening(n *Node) int {
	if n.Key == nil && n.Parent != nil && n.Parent.Style != Flow {
		return t.Dash(n)
	}
	return n.Begin()
}

// Lines returns the whole lines that an entry or item stands on.
func (t *Tree) Lines(n *Node) model.Span {
	return model.Span{Start: LineStart(t.Text, t.opening(n)), End: NextLine(t.Text, t.Span(n).End)}
}

// CommentsAbove returns the start of the comment lines that stand directly above an entry, at its column.
func (t *Tree) CommentsAbove(n *Node) int {
	start, floor := LineStart(t.Text, t.opening(n)), 0
	if n.Parent == nil || n.Parent.Parent == nil && n.Index() == 0 {
		return start // those speak of the document
	}
	if index := n.Index(); index > 0 {
		floor = t.Span(n.Parent.Children[index-1]).End
	}
	prefix := strings.Repeat(" ", t.opening(n)-start) + "#"
	for start > 0 {
		above := LineStart(t.Text, start-1)
		if above < floor || !strings.HasPrefix(t.Text[above:], prefix) {
			break
		}
		start = above
	}
	return start
}

// InFlow reports whether the node stands within brackets or braces.
func (n *Node) InFlow() bool { return n.Parent != nil && n.Parent.Style == Flow }

// LastBegunBy returns the last entry or item that begins at or before an offset, or nil. Of several that begin
// in one place, that is the innermost.
func (t *Tree) LastBegunBy(offset int) *Node {
	next := sort.Search(len(t.Nodes), func(i int) bool { return t.Nodes[i].Begin() > offset })
	if next == 0 {
		return nil
	}
	return t.Nodes[next-1]
}

// RawKey returns an entry's key as written, or "" for an item.
func (t *Tree) RawKey(n *Node) string {
	if n.Key == nil {
		return ""
	}
	return t.Raw(n.Key)
}
