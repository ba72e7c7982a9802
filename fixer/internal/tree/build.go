package tree

import "gopkg.in/yaml.v3"

// This file turns yaml.v3's nodes into those of a Tree.

// measure counts nodes and values, so that the builder allocates once.
func measure(node *yaml.Node, depth int) (nodes, values int, deep bool) {
	nodes, values = 1, 1
	if depth > maxDepth {
		return 0, 0, true
	}
	for _, child := range node.Content {
		childNodes, childValues, deep := measure(child, depth+1)
		if deep {
			return 0, 0, true
		}
		nodes, values = nodes+childNodes, values+childValues
	}
	if node.Kind == yaml.MappingNode {
		values -= len(node.Content) / 2
	}
	return nodes, values, false
}

type builder struct {
	tree     *Tree
	nodes    []Node
	links    []*Node
	anchors  map[*yaml.Node]*Node
	dangling map[int]bool
	cursor   cursor
}

// build makes a node and all below it. They are listed in Tree.Nodes unless they are part of a key.
func (b *builder) build(source *yaml.Node, parent *Node, listed bool) *Node {
	node := &b.nodes[0]
	b.nodes = b.nodes[1:]
	node.Parent, node.Value, node.Style = parent, source.Value, styleOf(source.Style)
	node.Start = b.cursor.seek(source.Line, source.Column)
	if listed {
		b.tree.Nodes = append(b.tree.Nodes, node)
	}
	if source.Style&yaml.TaggedStyle != 0 {
		node.rare = &rarities{anchor: source.Anchor, tag: source.Tag}
	} else if source.Anchor != "" {
		node.rare = &rarities{anchor: source.Anchor}
	}
	if source.Anchor != "" {
		if b.anchors == nil {
			b.anchors = map[*yaml.Node]*Node{}
		}
		b.anchors[source] = node
		if b.dangling[node.Start] {
			b.tree.Dangling = append(b.tree.Dangling, node)
		}
	}
	switch source.Kind {
	case yaml.AliasNode:
		node.Kind, node.Target = Alias, b.anchors[source.Alias]
	case yaml.SequenceNode:
		node.Kind, node.Children = List, b.take(len(source.Content))
		for i, item := range source.Content {
			node.Children[i] = b.build(item, node, listed)
		}
	case yaml.MappingNode:
		node.Kind, node.Children = Map, b.take(len(source.Content)/2)
		for i := range node.Children {
			key := b.build(source.Content[2*i], node, false)
			node.Children[i] = b.build(source.Content[2*i+1], node, listed)
			node.Children[i].Key = key
			node.mayMerge = node.mayMerge || key.Value == "<<"
		}
	default:
		b.finishScalar(node)
	}
	return node
}

func (b *builder) take(count int) []*Node {
	taken := b.links[:count:count]
	b.links = b.links[count:]
	return taken
}

func (b *builder) finishScalar(node *Node) {
	switch tag := node.Tag(); {
	case b.dangling[node.Start] && node.Value != "" && node.Anchor() == "":
		node.Kind, node.Value = Alias, node.Value[1:]
		b.tree.Dangling = append(b.tree.Dangling, node)
	case tag == "" && node.Style == Plain, tag == "!!int", tag == "!!float", tag == "!!bool", tag == "!!null":
		node.Class = Classify(node.Value)
	}
}

func styleOf(style yaml.Style) Style {
	switch style &^ yaml.TaggedStyle {
	case yaml.SingleQuotedStyle:
		return SingleQuoted
	case yaml.DoubleQuotedStyle:
		return DoubleQuoted
	case yaml.LiteralStyle:
		return Literal
	case yaml.FoldedStyle:
		return Folded
	case yaml.FlowStyle:
		return Flow
	}
	return Plain
}
