package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Misfits counts the places where a parsed document has the wrong shape.
func Misfits(doc *tree.Tree, partial bool) int {
	refused, silent := countMisfits(doc, partial)
	return refused + silent
}

// Refused reports whether a parsed document has a shape that its consumer refuses.
func Refused(doc *tree.Tree, partial bool) bool {
	refused, _ := countMisfits(doc, partial)
	return refused > 0
}

func countMisfits(doc *tree.Tree, partial bool) (refused, silent int) {
	for _, n := range doc.Nodes {
		switch {
		case n.Key != nil && n.Field == nil && n.Parent.Type.Closed() && !n.IsMerge() && !strings.HasPrefix(n.Key.Value, "$"):
			refused++
			refused += len(n.Children) // what it holds is lost with it
		case n.Kind == tree.Scalar && (!n.Type.Known() || n.Type.Shape.IsScalar()):
			if swallowsItem(doc, n) || n.Value == "" && (n.Style == tree.Literal || n.Style == tree.Folded) {
				silent++
			}
		case !n.Fits(n.Type):
			refused += 1 + len(n.Children)
		case n.Kind == tree.Map:
			for range n.Duplicates {
				silent++
			}
			if n.Type != nil && !partial {
				refused += missing(n)
			}
		case n.Kind == tree.Scalar && !partial && n.Field != nil && (n.Field.Need == schema.Demanded || n.Key.Value == "metadata" && n.Parent.Parent == nil):
			refused++
		}
	}
	return refused, silent
}

func missing(n *tree.Node) (count int) {
	for _, field := range n.Type.Demands {
		if n.Get(field.Name) == nil {
			count++
		}
	}
	if n.Type.Name == "ObjectMeta" && n.Parent != nil && n.Parent.Parent == nil && n.Get("name") == nil && n.Get("generateName") == nil {
		count++
	}
	return count
}

// swallowsItem reports whether a plain list item runs on into a line that starts with a dash.
func swallowsItem(doc *tree.Tree, n *tree.Node) bool {
	if n.Key != nil || n.Parent == nil || n.Style != tree.Plain || !strings.Contains(n.Value, " - ") {
		return false
	}
	_, rest, _ := strings.Cut(doc.Raw(n), "\n")
	return strings.HasPrefix(strings.TrimLeft(rest, " "), "- ")
}
