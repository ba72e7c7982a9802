package tree

// Duplicates yields each entry of a map whose key an earlier entry has, with the nearest such entry.
func (n *Node) Duplicates(yield func(earlier, later *Node) bool) {
	if n.Kind != Map {
		return
	}
	var latest map[string]*Node
	if len(n.Children) > smallMap {
		latest = make(map[string]*Node, len(n.Children))
	}
	for i, entry := range n.Children {
		var earlier *Node
		if latest != nil {
			earlier, latest[entry.Key.Value] = latest[entry.Key.Value], entry
		}
		for j := i - 1; latest == nil && earlier == nil && j >= 0; j-- {
			if n.Children[j].Key.Value == entry.Key.Value {
				earlier = n.Children[j]
			}
		}
		if earlier != nil && entry.Key.Kind == Scalar && !entry.IsMerge() && !yield(earlier, entry) {
			return
		}
	}
}
