package tree

import (
	"hash/maphash"
	"slices"
)

// Keeps reports whether a change left the data alone wherever it does not claim to touch it.
func Keeps(before, after *Node, change Change) bool {
	c := comparison{map[*Node]bool{}, map[*Node]bool{}}
	for _, n := range change.Touched {
		c.touched[n], c.grown[n.Parent] = true, true
	}
	for _, n := range change.Grown {
		c.grown[n] = true
	}
	return c.same(before, after)
}

// Equal reports whether two nodes hold the same data. Aliases are compared by name.
func Equal(a, b *Node) bool { return comparison{}.same(a, b) }

type comparison struct{ touched, grown map[*Node]bool }

func (c comparison) same(a, b *Node) bool {
	switch {
	case c.touched[a]:
		return true
	case a == nil || b == nil:
		return a.IsNull() && b.IsNull()
	case a.Kind != b.Kind:
		return false
	case a.Kind == Map:
		return c.sameEntries(a, b)
	case a.Kind == List:
		return c.sameItems(a, b)
	}
	return a.Value == b.Value && a.Class == b.Class || a.Class == Null && b.Class == Null
}

func (c comparison) sameEntries(a, b *Node) bool {
	if !c.grown[a] && len(a.Children) != len(b.Children) {
		return false
	}
	var byKey map[string][]*Node
	for i, entry := range a.Children {
		if c.touched[entry] {
			continue
		}
		if !c.grown[a] && b.Children[i].Key.Value == entry.Key.Value {
			if !c.same(entry, b.Children[i]) {
				return false
			}
			continue
		}
		if byKey == nil {
			byKey = make(map[string][]*Node, len(b.Children))
			for _, other := range b.Children {
				byKey[other.Key.Value] = append(byKey[other.Key.Value], other)
			}
		}
		twins := byKey[entry.Key.Value]
		match := slices.IndexFunc(twins, func(other *Node) bool { return c.same(entry, other) })
		if match < 0 {
			return false
		}
		byKey[entry.Key.Value] = twins[match+1:]
	}
	return true
}

func (c comparison) sameItems(a, b *Node) bool {
	if !c.grown[a] {
		return slices.EqualFunc(a.Children, b.Children, c.same)
	}
	rest := b.Children
	for _, item := range a.Children {
		if c.touched[item] {
			continue
		}
		match := slices.IndexFunc(rest, func(other *Node) bool { return c.same(item, other) })
		if match < 0 {
			return false
		}
		rest = rest[match+1:]
	}
	return true
}

var seed = maphash.MakeSeed()

// Digest sums up a node's data, whatever its layout and the order of its keys. Null is 0.
func Digest(n *Node) uint64 {
	if n == nil || n.Kind == Scalar && n.Class == Null {
		return 0
	}
	const prime = 0x9e3779b97f4a7c15
	sum := maphash.String(seed, n.Value) + uint64(n.Kind)<<8 + uint64(n.Class)
	for _, child := range n.Children {
		if n.Kind == List {
			sum = sum*prime + Digest(child)
		} else {
			mixed := (maphash.String(seed, child.Key.Value) ^ Digest(child)) * prime
			sum += mixed ^ mixed>>29
		}
	}
	return sum
}
