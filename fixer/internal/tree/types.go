package tree

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/schema"
)

// This file holds what a node knows of its schema.

// Bind records at each node what the schema expects there.
func (n *Node) Bind(typ *schema.Type) {
	n.Type = typ
	if !typ.Known() || n.Kind == List && typ.Shape != schema.List {
		return
	}
	for _, child := range n.Children {
		switch {
		case n.Kind == List:
			child.Field = nil
			child.Bind(typ.Elem)
		case child.IsMerge():
			for _, source := range child.MergeSources() {
				source.Bind(typ)
			}
		default:
			child.Field = typ.Field(child.Key.Value)
			child.Bind(typ.ChildOf(child.Field))
		}
	}
}

// Meant is Get for one key, but also finds an entry whose key was meant to be that field.
func (n *Node) Meant(field string) *Node {
	if entry := n.Get(field); entry != nil {
		return entry
	}
	for _, entry := range n.Entries() {
		if entry.Field != nil && entry.Field.Name == field {
			return entry
		}
	}
	return nil
}

// HasStrays reports whether a map holds a key that its type lacks, so that a look-up by name may miss.
func (n *Node) HasStrays() bool {
	return n != nil && n.Type.Closed() && slices.ContainsFunc(n.Children, func(entry *Node) bool {
		return entry.Key != nil && !entry.IsMerge() && (entry.Field == nil || entry.Field.Name != entry.Key.Value)
	})
}

// TypeName returns the name of the schema type of a map that stands for itself, such as "Container". It is ""
// for any other node, for a map that is only merged into another, and for one whose type need not be whole.
func (n *Node) TypeName() string {
	if n.Kind != Map || n.Type == nil || n.Type.Loose || n.IsMerge() {
		return ""
	}
	return n.Type.Name
}

// In reports whether the node is a field of the named schema type.
func (n *Node) In(typeName string) bool {
	return n.Field != nil && n.Parent.Type != nil && n.Parent.Type.Name == typeName
}

// Fits reports whether the node itself can be decoded as a type. It does not look at children.
func (n *Node) Fits(typ *schema.Type) bool {
	n = n.Resolve()
	switch {
	case !typ.Known() || n.IsNull() || n.Kind == Alias:
		return true
	case n.Kind == Map:
		return typ.Shape.IsMapping()
	case n.Kind == List:
		return typ.Shape == schema.List
	}
	_, whole := n.Int()
	switch shape := typ.Shape; {
	case shape.IsText():
		return n.Class.IsString()
	case shape.IsInteger():
		return whole
	case shape == schema.Number:
		return n.Class >= Int
	case shape == schema.IntOrString:
		return whole || n.Class.IsString()
	case shape == schema.Quantity:
		return n.Class != Bool
	}
	return n.Class == Bool && (typ.Shape == schema.Bool || typ.Loose)
}
