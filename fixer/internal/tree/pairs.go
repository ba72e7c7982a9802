package tree

import "strings"

// PairsToItems rewrites a map of scalars as a list of `name` and `value`, pair by pair.
func (t *Tree) PairsToItems(n *Node) Change {
	item := func(entry *Node) Draft {
		value := t.Carry("value", entry)
		if entry.IsNull() {
			value = Pair("value", `""`)
		}
		return Nest("", Pair("name", t.RawKey(entry)), value)
	}
	switch {
	case len(n.Children) == 0:
		return t.SetRaw(n, "[]")
	case n.Style == Flow:
		var items []Draft
		for _, entry := range n.Children {
			items = append(items, item(entry))
		}
		return t.SetRaw(n, "["+t.Habits().flow(items)+"]")
	}
	// The dashes go where the document's other lists have theirs, unless comments would then stand out of line.
	outdent := 0
	if t.Habits().DashStep == 0 && Comments(t.Text[t.colon(n):t.Span(n).End]) == "" {
		outdent = t.Column(n.Children[0].Begin()) - t.Column(n.Key.Start)
	}
	change := Change{Touched: []*Node{n}}
	for _, entry := range n.Children {
		start, end := entry.Begin()-outdent, LineEnd(t.Text, t.Span(entry).End)
		column := t.Column(start)
		text := t.Habits().Block(column, item(entry))
		text = commentLines(t.Text[start:end], column, text) + text
		change.Edits = append(change.Edits, Splice(start, end, strings.TrimSuffix(text[column:], "\n")).Edits...)
	}
	return change
}

// ItemsToPairs is the reverse of PairsToItems. It fails where a name is repeated, or an item holds more.
func (t *Tree) ItemsToPairs(n *Node) (Change, bool) {
	var pairs []Draft
	seen := map[string]bool{}
	for _, item := range n.Children {
		name, value := item.Own("name"), item.Own("value")
		if name.Text() == "" || value == nil || len(item.Children) != 2 || seen[name.Text()] {
			return Change{}, false
		}
		seen[name.Text()] = true
		pair := t.Carry(t.Raw(name), value)
		pair.above = t.Move("", item).above
		pairs = append(pairs, pair)
	}
	return t.Replace(n, Nest(t.RawKey(n), pairs...)), true
}
