package tree

import "strings"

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
