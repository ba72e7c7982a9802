// Package tree parses one YAML document into nodes that know their bytes, their parent and
// their schema type, and writes the byte edits that change a node in the file's own style.
package tree

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
)

// Kind is the form of a node.
type Kind uint8

// The kinds of node.
const (
	Scalar Kind = iota
	Map
	List
	Alias
)

// Style is how a node is written.
type Style uint8

// The styles. A collection is Plain when it is written as a block.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal
	Folded
	Flow
	// Styles is how many there are.
	Styles
)

// Node is a value. The entry of a map is its value's node, which points to its Key.
// The methods that only look things up take a nil node, so that look-ups chain.
type Node struct {
	Kind  Kind
	Style Style
	// Class is how kubectl reads a scalar.
	Class Class
	// mayMerge is true for a map with a `<<` key. Without one, a key that the map lacks is not looked for twice.
	mayMerge bool
	// Start is the offset of the node, or of its anchor or tag.
	Start int
	// Value is a scalar's text, or an alias's name.
	Value       string
	Key, Parent *Node
	Children    []*Node
	// Target is what an alias refers to. It is nil where no anchor has the name.
	Target *Node
	// Type and Field are what the schema expects here, or nil.
	Type  *schema.Type
	Field *schema.Field

	// rare is nil in nearly all nodes. That makes a tree a quarter smaller.
	rare *rarities
}

// rarities is what few nodes have.
type rarities struct {
	anchor, tag string
	// byKey is made on the first look-up in a large map, which would otherwise cost a scan each time.
	byKey map[string]*Node
}

// Anchor returns the name of the node's anchor, or "".
func (n *Node) Anchor() string {
	if n.rare == nil {
		return ""
	}
	return n.rare.anchor
}

// Tag returns the tag that is written on the node, or "".
func (n *Node) Tag() string {
	if n.rare == nil {
		return ""
	}
	return n.rare.tag
}

// Name returns the node's key, or "" for a list item or a root.
func (n *Node) Name() string {
	if n == nil || n.Key == nil {
		return ""
	}
	return n.Key.Value
}

// Resolve returns the node that an alias refers to, or else the node itself.
func (n *Node) Resolve() *Node {
	if n != nil && n.Target != nil {
		return n.Target
	}
	return n
}

// Is reports whether the node exists and, behind any alias, has the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Resolve().Kind == kind }

// IsNull reports whether the node is absent or has no value.
func (n *Node) IsNull() bool { return n == nil || n.Is(Scalar) && n.Resolve().Class == Null }

// IsEmpty reports whether the node is null, an empty string or an empty collection.
func (n *Node) IsEmpty() bool {
	return n.IsNull() || n.Resolve().Value == "" && len(n.Resolve().Children) == 0
}

// IsString reports whether kubectl reads the node as a string.
func (n *Node) IsString() bool { return n.Is(Scalar) && n.Resolve().Class.IsString() }

// IsMerge reports whether the node is the value of a `<<` key.
func (n *Node) IsMerge() bool { return n.Key != nil && n.Key.Value == "<<" && n.Key.Style == Plain }

// Text returns a scalar's text, or "" for a null or anything else.
func (n *Node) Text() string {
	if !n.Is(Scalar) || n.IsNull() {
		return ""
	}
	return n.Resolve().Value
}

// smallMap is the size up to which comparing keys beats hashing them.
const smallMap = 16

// Own returns the last entry with a key that the map itself holds, or nil.
func (n *Node) Own(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	if len(n.Children) > smallMap {
		return n.byKey()[key]
	}
	for _, child := range slices.Backward(n.Children) {
		if child.Key.Value == key {
			return child
		}
	}
	return nil
}

func (n *Node) byKey() map[string]*Node {
	if n.rare == nil {
		n.rare = &rarities{}
	}
	if n.rare.byKey == nil {
		n.rare.byKey = make(map[string]*Node, len(n.Children))
		for _, child := range n.Children {
			n.rare.byKey[child.Key.Value] = child
		}
	}
	return n.rare.byKey
}

// Get follows keys through maps, aliases and merges. It returns nil where one is absent.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.Resolve()
		own := n.Own(key)
		if own == nil && n != nil && n.mayMerge {
			for _, entry := range n.Entries() {
				if entry.Key.Value == key {
					own = entry
				}
			}
		}
		n = own
	}
	return n
}

// Items returns the items of a list, or nil.
func (n *Node) Items() []*Node {
	if !n.Is(List) {
		return nil
	}
	return n.Resolve().Children
}

// Index returns the node's place among its parent's children.
func (n *Node) Index() int {
	byOffset := func(child *Node, at int) int { return child.Begin() - at }
	index, _ := slices.BinarySearchFunc(n.Parent.Children, n.Begin(), byOffset)
	return index
}

// Begin is the offset of the entry: that of its key, where it has one.
func (n *Node) Begin() int {
	if n.Key != nil {
		return n.Key.Start
	}
	return n.Start
}

// Label names the node for a message: its key, or that of the list that holds it.
func (n *Node) Label() string {
	for ; n != nil; n = n.Parent {
		if n.Key != nil {
			return n.Key.Value
		}
	}
	return ""
}

// Path returns the way from the root, as in `spec.containers[0].image`.
func (n *Node) Path() string {
	switch {
	case n.Parent == nil:
		return ""
	case n.Key == nil:
		return n.Parent.Path() + "[" + strconv.Itoa(n.Index()) + "]"
	}
	return strings.TrimPrefix(n.Parent.Path()+"."+n.Key.Value, ".")
}

// Within reports whether the node lies at any depth under a key.
func (n *Node) Within(key string) bool {
	for ; n != nil; n = n.Parent {
		if n.Name() == key {
			return true
		}
	}
	return false
}

// Walk yields the node and all below it. It does not follow aliases.
func (n *Node) Walk() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}
