package syntax

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

const quoteTitle = "put it in quotes, as text"

// guesses returns the likely accounts of a missing anchor, best first.
// Where the name itself stands in the file, that is better evidence than any likeness of names or keys.
func (m *missingAnchor) guesses() []anchorGuess {
	if slices.ContainsFunc(m.aliases, isRootOrKey) {
		return nil
	}
	named := slices.Concat(m.gluedAnchor(), m.anchorBelow(), m.anchorInComment())
	if len(named) > 0 {
		return slices.Concat(named, m.nearAnchors(), m.earlierDocument())
	}
	guesses := slices.Concat(m.nearAnchors(), m.earlierDocument(), m.likelyPlaces())
	if len(guesses) > 0 {
		return guesses
	}
	return m.starAsText()
}

func isRootOrKey(n *tree.Node) bool {
	return n.Parent == nil || n.Parent.Kind == tree.Map && n.Key == nil
}

// isAbove reports whether a value ends before the first alias, so that an anchor on it would serve them all.
func (m *missingAnchor) isAbove(n *tree.Node) bool {
	first := m.aliases[0]
	if n.Start >= first.Start {
		return false
	}
	for holder := first.Parent; holder != nil && len(n.Children) > 0; holder = holder.Parent {
		if holder == n {
			return false
		}
	}
	return true
}

// rewrite replaces each alias with the same text.
func (m *missingAnchor) rewrite(text string) tree.Change {
	changes := make([]tree.Change, len(m.aliases))
	for i, alias := range m.aliases {
		changes[i] = m.SetRaw(alias, text)
	}
	return tree.Join(changes...)
}

// anchorSpan returns where a value's anchor is written, which may be behind its tag.
func (m *missingAnchor) anchorSpan(n *tree.Node) model.Span {
	start := n.Start + max(0, strings.Index(m.Text[n.Start:], "&"+n.Anchor()))
	return model.Span{Start: start, End: start + len("&") + len(n.Anchor())}
}

// gluedAnchor finds `&limit10G` for `&limit 10G`: an anchor that starts with the name and has no value.
func (m *missingAnchor) gluedAnchor() []anchorGuess {
	for _, n := range m.Nodes {
		value, hasName := strings.CutPrefix(n.Anchor(), m.name)
		isLonger := hasName && value != ""
		hasNoValue := n.Kind == tree.Scalar && n.Style == tree.Plain && n.Value == ""
		if !isLonger || !hasNoValue || !m.isAbove(n) {
			continue
		}
		span := m.anchorSpan(n)
		at := span.End - len(value)
		return []anchorGuess{{
			title:  "put a space after " + m.anchor(),
			change: tree.Splice(at, at, " ").Touching(n).Touching(m.aliases...),
			cause:  "the anchor " + m.anchor() + " is glued to its value " + rule.Show(value),
			place:  span,
		}}
	}
	return nil
}

// anchorBelow finds the anchor further down. A value of one line changes places with the first alias.
func (m *missingAnchor) anchorBelow() []anchorGuess {
	first := m.aliases[0]
	index := slices.IndexFunc(m.Nodes, func(n *tree.Node) bool { return n.Anchor() == m.name && n.Start > first.Start })
	if index < 0 {
		return nil
	}
	n := m.Nodes[index]
	guess := anchorGuess{cause: "the anchor " + m.anchor() + " stands below its first alias", place: m.anchorSpan(n)}
	end := m.Span(n).End
	text := m.Text[n.Start:end]
	if n.Kind == tree.Scalar && !strings.Contains(text, "\n") {
		guess.title = "move the anchor and its value up to the first alias"
		guess.change = tree.Join(m.SetRaw(first, text), tree.Splice(n.Start, end, "*"+m.name).Touching(n))
	} else {
		guess.title = "write the value out"
		guess.change = m.copyOf(anchored{m.Document, n})
	}
	return []anchorGuess{guess}
}

// anchorInComment finds the anchor on a line that was commented out, with its whole value.
func (m *missingAnchor) anchorInComment() []anchorGuess {
	var guesses []anchorGuess
	for line := range outline.All(m.Text[:m.aliases[0].Start]) {
		if line.Role != outline.Comment {
			continue
		}
		former := outline.Parse(strings.TrimLeft(line.Text, "# \t"))
		if !strings.HasPrefix(former.ValueText(), "&"+m.name+" ") || former.OpensBlock() {
			continue
		}
		// The nearest such comment replaces any before it.
		guesses = []anchorGuess{{
			title:  "write out the value that the comment has",
			change: m.rewrite(former.Bare()),
			cause:  "the anchor " + m.anchor() + " is commented out, but " + m.alias() + " is still in use",
			place:  model.Span{Start: line.Offset + line.Indent, End: line.Offset + len(line.Text)},
		}}
	}
	return guesses
}

// nearAnchors finds the anchors whose name differs by a slip of the hand.
func (m *missingAnchor) nearAnchors() []anchorGuess {
	var names []string
	byName := map[string]*tree.Node{}
	for _, n := range m.Nodes {
		if n.Anchor() != "" && !n.IsNull() && m.isAbove(n) {
			names = append(names, n.Anchor())
			byName[n.Anchor()] = n
		}
	}
	var guesses []anchorGuess
	used := usedAnchors(m.Document)
	for _, name := range spell.Near(m.name, names) {
		either := m.joinNames(byName[name], used)
		// Several aliases, or an alias and a key, outvote the anchor's spelling.
		if len(m.aliases) > 1 || stem(m.name) == stem(byName[name].Label()) {
			slices.Reverse(either)
		}
		guesses = append(guesses, either...)
	}
	return guesses
}

// joinNames gives the aliases and an anchor one name. Where no alias uses that anchor, either may be the wrong one.
func (m *missingAnchor) joinNames(n *tree.Node, used map[*tree.Node]bool) []anchorGuess {
	useAnchor := anchorGuess{title: "write " + rule.Show("*"+n.Anchor()), change: m.rewrite("*" + n.Anchor())}
	if used[n] || !tree.IsAnchorName(m.name) {
		return []anchorGuess{useAnchor}
	}
	span := m.anchorSpan(n)
	rename := anchorGuess{
		title:  "rename " + rule.Show("&"+n.Anchor()) + " to " + m.anchor(),
		change: tree.Splice(span.Start, span.End, "&"+m.name).Touching(m.aliases...),
		cause:  "no alias uses " + rule.Show("&"+n.Anchor()) + ", and " + m.alias() + " below may mean it",
		place:  span,
	}
	return []anchorGuess{useAnchor, rename}
}

// earlierDocument copies what an earlier document anchored. If this document is of the same kind, it was probably
// copied from that one, and then its own value in the same place comes first.
func (m *missingAnchor) earlierDocument() []anchorGuess {
	source := m.earlier
	if source.node == nil {
		return nil
	}
	copied := anchorGuess{title: "write the value out", change: m.copyOf(source)}
	if m.aliases[0].IsMerge() {
		copied.title = "write the entries out"
	}
	counterpart := samePlace(m.Root, source.node)
	sameKind := m.Root.Get("kind").Text() == source.document.Root.Get("kind").Text()
	lacksAnchor := counterpart != nil && counterpart.Anchor() == ""
	if sameKind && lacksAnchor && m.canAnchor(counterpart) {
		return []anchorGuess{m.addAnchor(counterpart), copied}
	}
	return []anchorGuess{copied}
}

// samePlace returns the value under a root that has the same keys above it as a value of another document, or nil.
func samePlace(root, other *tree.Node) *tree.Node {
	switch {
	case other.Parent == nil:
		return root
	case other.Key == nil:
		return nil
	}
	return samePlace(root, other.Parent).Own(other.Name())
}

// copyOf writes a value out in place of each alias.
func (m *missingAnchor) copyOf(source anchored) tree.Change {
	raw := source.document.Raw(source.node)
	if source.node.Kind == tree.Scalar && !strings.Contains(raw, "\n") {
		return m.rewrite(raw)
	}
	changes := make([]tree.Change, len(m.aliases))
	for i, alias := range m.aliases {
		if alias.IsMerge() && source.node.Kind == tree.Map {
			changes[i] = m.ExpandMerge(alias, source.document.Tree, source.node.Entries())
		} else {
			changes[i] = m.Replace(alias, source.document.Copy(m.RawKey(alias), source.node))
		}
	}
	return tree.Join(changes...)
}

// starAsText quotes a string that starts with a star, in a document that has no anchor at all.
func (m *missingAnchor) starAsText() []anchorGuess {
	hasAnchors := slices.ContainsFunc(m.Nodes, func(n *tree.Node) bool { return n.Anchor() != "" })
	if hasAnchors || !m.aliases[0].Type.Is(schema.String) || strings.Contains(m.Text, "&"+m.name) {
		return nil
	}
	return []anchorGuess{{title: quoteTitle, change: m.rewrite(tree.Quote("*" + m.name))}}
}
