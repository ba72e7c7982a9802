package tree

import (
	"slices"
	"strings"
)

// Draft is an entry or item that is yet to be written. It takes the layout of the place that it goes to.
type Draft struct {
	key, text string
	children  []Draft
	isList    bool
	// source is a node whose value is carried over as written, with the comments in it.
	source *Node
	from   *Tree
	// above holds comment lines, without indentation, that go above the entry.
	above []string
	// quoted is true where the source is a number or a boolean that is to become a string.
	quoted bool
}

// Pair drafts `key: text`, where text is already spelt as YAML. An empty key makes a list item.
func Pair(key, text string) Draft { return Draft{key: key, text: text} }

// Nest drafts a map under a key. An empty key makes a list item.
func Nest(key string, entries ...Draft) Draft {
	return Draft{key: key, text: "{}", children: entries}
}

// Sequence drafts a list under a key.
func Sequence(key string, items ...Draft) Draft {
	return Draft{key: key, text: "[]", children: items, isList: true}
}

// Under drafts entries at the end of a path of keys. With no keys, they stay as they are.
func Under(path []string, entries ...Draft) []Draft {
	for _, key := range slices.Backward(path) {
		entries = []Draft{Nest(key, entries...)}
	}
	return entries
}

// Carry drafts a node's value, as written, under another key.
func (t *Tree) Carry(key string, n *Node) Draft { return Draft{key: key, source: n, from: t} }

// Move is Carry with the comment lines above the node. It goes with RemoveMoved.
func (t *Tree) Move(key string, n *Node) Draft {
	draft := t.Carry(key, n)
	if !n.InFlow() {
		for line := range strings.Lines(t.Text[t.CommentsAbove(n):t.Lines(n).Start]) {
			draft.above = append(draft.above, strings.TrimSpace(line))
		}
	}
	return draft
}

// AsString makes a carried number or boolean a string, as it was typed. Any other value stays as it is.
func (d Draft) AsString() Draft {
	n := d.source
	d.quoted = n != nil && n.Kind == Scalar && n.Class >= Bool && n.Anchor() == "" && n.Tag() == ""
	return d
}

// inQuotes puts the quotes that AsString asks for into the carried text.
func (d Draft) inQuotes(carried string) string {
	if !d.quoted {
		return carried
	}
	return strings.Replace(carried, d.source.Value, doubleQuote(d.source.Value), 1)
}

// mostCopied bounds the nodes of a copy, since aliases can make it far larger than its source.
const mostCopied = 1000

// Copy drafts a node's data without its comments and anchors, since the original keeps those.
func (t *Tree) Copy(key string, n *Node) Draft {
	budget := mostCopied
	return t.copy(key, n, &budget)
}

func (t *Tree) copy(key string, n *Node, budget *int) Draft {
	n = n.Resolve()
	*budget--
	if *budget < 0 {
		return Pair(key, "[") // does not parse, so the proof withdraws the fix
	}
	var children []Draft
	for _, entry := range n.Entries() {
		children = append(children, t.copy(t.Raw(entry.Key), entry, budget))
	}
	for _, item := range n.Items() {
		children = append(children, t.copy("", item, budget))
	}
	switch raw := t.Raw(n); {
	case n.Kind == Map:
		return Nest(key, children...)
	case n.Kind == List:
		return Sequence(key, children...)
	case strings.Contains(raw, "\n"):
		return Pair(key, doubleQuote(n.Value))
	default:
		return Pair(key, raw)
	}
}

// Block writes drafts as lines at a column, each with its line end.
func (h Habits) Block(column int, drafts ...Draft) string {
	var out strings.Builder
	for _, draft := range drafts {
		h.block(&out, column, draft)
	}
	return out.String()
}

func (h Habits) block(out *strings.Builder, column int, d Draft) {
	indent := strings.Repeat(" ", column)
	for _, comment := range d.above {
		out.WriteString(indent + comment + "\n")
	}
	head := d.key + ":"
	if d.key == "" {
		head = "-"
	}
	switch {
	case d.source != nil:
		out.WriteString(indent + head + d.inQuotes(d.from.carried(d.source, column, d.key == "")) + "\n")
	case len(d.children) == 0:
		out.WriteString(strings.TrimRight(indent+head+" "+d.text, " ") + "\n")
	case d.key == "":
		inner := h.Block(column+2, d.children...)
		out.WriteString(indent + "- " + inner[column+2:])
	case d.isList:
		out.WriteString(indent + head + "\n" + h.Block(column+h.DashStep, d.children...))
	default:
		out.WriteString(indent + head + "\n" + h.Block(column+h.Step, d.children...))
	}
}

// carried returns what follows a node's colon or dash, for an owner at another column.
func (t *Tree) carried(n *Node, column int, asItem bool) string {
	if n.InFlow() {
		return " " + t.Text[n.Start:t.Span(n).End]
	}
	owner := t.opening(n)
	start := owner + 1
	if n.Key != nil {
		start = t.colon(n)
	}
	text := Shift(t.Text[start:LineEnd(t.Text, max(start, t.Span(n).End))], column-t.Column(owner))
	isBlock := n.Style == Plain && (n.Kind == Map || n.Kind == List)
	if isBlock && n.Key == nil && !asItem {
		return "\n" + strings.Repeat(" ", column+1) + text // a block cannot start on its key's line
	}
	return text
}

// Shift moves every line but the first by some columns. Blank lines stay as they are.
func Shift(text string, columns int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if body := strings.TrimLeft(line, " "); strings.TrimSpace(body) != "" {
			lines[i+1] = strings.Repeat(" ", max(0, len(line)-len(body)+columns)) + body
		}
	}
	return strings.Join(lines, "\n")
}

// flow writes drafts for a place within brackets.
func (h Habits) flow(drafts []Draft) string {
	parts := make([]string, len(drafts))
	for i, d := range drafts {
		var value string
		switch {
		case d.source != nil:
			value = h.inJSON(d.inQuotes(d.from.Text[d.source.Start:d.from.Span(d.source).End]))
		case d.isList:
			value = "[" + h.flow(d.children) + "]"
		case len(d.children) > 0:
			value = "{" + h.flow(d.children) + "}"
		default:
			value = h.inJSON(d.text)
		}
		parts[i] = value
		if d.key != "" {
			parts[i] = h.keyInJSON(d.key) + ": " + value
		}
	}
	return strings.Join(parts, ", ")
}
