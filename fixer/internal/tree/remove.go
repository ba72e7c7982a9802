package tree

import (
	"slices"
	"strings"
)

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

// removeLines deletes an entry of a block. Its heir is a sibling that stays, or nil. Comments that the moved text
// holds are not kept again.
func (t *Tree) removeLines(n, heir *Node, moved string) Change {
	lines, opening := t.Lines(n), t.opening(n)
	lead := t.Text[lines.Start:opening]
	kept := commentLines(t.Text[opening:lines.End], len(lead), moved)
	above := t.CommentsAbove(n)
	commentsMoveToo := moved != "" && CommentsBeyond(t.Text[above:lines.Start], moved) == ""
	if commentsMoveToo {
		lines.Start = above
	}
	empty := map[Kind]string{Map: "{}", List: "[]"}[n.Parent.Kind]
	afterDash := strings.TrimSpace(lead) != ""
	switch {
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
