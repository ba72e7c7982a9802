package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// Misfits counts the places where a parsed document has the wrong shape.
func Misfits(doc *tree.Tree, partial bool) (count int) {
	for _, n := range doc.Nodes {
		count += misfit(doc, n, partial)
	}
	return count
}

func misfit(doc *tree.Tree, n *tree.Node, partial bool) (count int) {
	switch {
	case isUnknownKey(n):
		return 1 + len(n.Children) // what it holds is lost with it
	case n.Kind == tree.Scalar && (!n.Type.Known() || n.Type.Shape.IsScalar()):
		if swallowsItem(doc, n) || hasLostText(doc, n) {
			return 1
		}
	case !n.Fits(n.Type):
		return 1 + len(n.Children)
	case n.Kind == tree.Map:
		for range n.Duplicates {
			count++
		}
		if n.Type != nil && !partial {
			count += missing(n)
		}
	case n.Kind == tree.Scalar && !partial && isDemanded(n):
		return 1
	}
	return count
}

// hasLostText reports whether a block scalar is empty, and may not be meant so. A file of settings often leaves one
// for its user to fill. So where no schema speaks, only a line that follows at once and opens no block is a sign.
func hasLostText(doc *tree.Tree, n *tree.Node) bool {
	if n.Value != "" || n.Style != tree.Literal && n.Style != tree.Folded {
		return false
	}
	if n.Type.Known() {
		return true
	}
	start := tree.NextLine(doc.Text, n.Start)
	next := outline.Parse(doc.Text[start:tree.LineEnd(doc.Text, start)])
	return next.Role == outline.Content && !next.OpensBlock()
}

func isUnknownKey(n *tree.Node) bool {
	if n.Key == nil || n.Field != nil {
		return false
	}
	return n.Parent.Type.Closed() && !n.IsMerge() && !strings.HasPrefix(n.Key.Value, "$")
}

// isDemanded reports whether a node is a field that the server cannot do without.
func isDemanded(n *tree.Node) bool {
	return n.Field != nil && (n.Field.Need == schema.Demanded || n.Key.Value == "metadata" && n.Parent.Parent == nil)
}

func missing(n *tree.Node) (count int) {
	for _, field := range n.Type.Demands {
		if n.Get(field.Name) == nil {
			count++
		}
	}
	if n.Parent == nil && n.Type.Name != "Kustomization" && (n.Own("kind") == nil || n.Own("apiVersion") == nil) {
		count++
	}
	needsName := n.Type.Name == "ObjectMeta" && n.Parent != nil && n.Parent.Parent == nil
	if needsName && n.Get("name") == nil && n.Get("generateName") == nil {
		count++
	}
	return count
}

// swallowsItem reports whether a plain scalar runs on into a line that starts with a dash, or is a list item
// of one word a line. A sentence may well be wrapped before a dash, so under a key that counts only after one word.
func swallowsItem(doc *tree.Tree, n *tree.Node) bool {
	if n.Parent == nil || n.InFlow() || n.Style != tree.Plain || strings.HasPrefix(doc.Text[n.Start:], n.Value) {
		return false
	}
	raw := doc.Raw(n)
	first, rest, runsOn := strings.Cut(raw, "\n")
	intoItem := runsOn && strings.HasPrefix(strings.TrimLeft(rest, " "), "- ")
	if n.Key != nil {
		return intoItem && !strings.Contains(strings.TrimSpace(first), " ")
	}
	return intoItem || runsOn && strings.Count(raw, "\n") == strings.Count(n.Value, " ")
}
