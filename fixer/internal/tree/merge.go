package tree

import "slices"

// Entries returns the entries of a map with merges expanded, or nil. The map's own keys win.
func (n *Node) Entries() []*Node {
	entries, _ := n.AllEntries()
	return entries
}

// AllEntries is Entries, and also reports whether every merge was followed. That stops at mergeBudget maps.
func (n *Node) AllEntries() (entries []*Node, complete bool) {
	n = n.Resolve()
	if !n.Is(Map) {
		return nil, true
	}
	if !n.mayMerge {
		return n.Children, true
	}
	m := merger{visited: map[*Node]bool{}, named: map[string]bool{}}
	m.add(n)
	slices.SortFunc(m.entries, func(a, b *Node) int { return a.Start - b.Start })
	return m.entries, !m.gaveUp
}

// merger gathers the entries of a map and of those that it merges.
type merger struct {
	entries []*Node
	// Visiting each map once ends cycles, and keeps a bomb of merges linear.
	visited map[*Node]bool
	named   map[string]bool
	gaveUp  bool
}

func (m *merger) add(source *Node) {
	if m.visited[source] || source.Kind != Map {
		return
	}
	if len(m.visited) > mergeBudget {
		m.gaveUp = true
		return
	}
	m.visited[source] = true
	for _, child := range slices.Backward(source.Children) {
		if !child.IsMerge() && !m.named[child.Key.Value] {
			m.named[child.Key.Value] = true
			m.entries = append(m.entries, child)
		}
	}
	for _, child := range source.Children {
		for _, merged := range child.MergeSources() {
			m.add(merged.Resolve())
		}
	}
}

// mergeBudget is how many maps one map may merge, directly or not.
const mergeBudget = 64

// MergeSources returns what a `<<` entry merges, or nil for any other node.
func (n *Node) MergeSources() []*Node {
	switch {
	case !n.IsMerge():
		return nil
	case n.Kind == List:
		return n.Children
	}
	return []*Node{n}
}
