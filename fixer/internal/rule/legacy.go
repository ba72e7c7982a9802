package rule

import "github.com/yamend/yamend/fixer/internal/tree"

// Claimed reports whether a shape rule has explained the node, or a node that holds it.
// It is for the value rules that still walk the document themselves.
func (d *Document) Claimed(n *tree.Node) bool { return d.isClaimed(n) }

// Typed returns the maps of a schema type, such as "Container". It is for the same rules.
func (d *Document) Typed(name string) []*tree.Node {
	if d.byType == nil {
		d.byType = map[string][]*tree.Node{}
		for _, n := range d.Nodes {
			d.byType[n.TypeName()] = append(d.byType[n.TypeName()], n)
		}
	}
	return d.byType[name]
}
